"""The widgets of the page on R^N."""

from functools import partial

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QStackedWidget

from statlearn_app.labkit.lab_view import LabView
from statlearn_app.labs.shattering import growth_charts, model, narration
from statlearn_app.labs.shattering.model import (
    COORDINATE,
    COUNT_PART,
    RADON_PART,
    SIMPLEX_PART,
    Result,
    State,
)
from statlearn_app.labs.shattering.space import radon, simplex
from statlearn_app.text.markup import Markup, Verdict
from statlearn_app.text.notations import Latex
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.seed import SeedField
from statlearn_app.widgets.controls.slider import NumberSlider
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.controls.vector_field import VectorField
from statlearn_app.widgets.layout import column, row, scrolling
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.typeset.formula import Formula
from statlearn_app.widgets.typeset.labels import FittedLabel, Hint, RichLabel
from statlearn_core.exact.decimals import Row
from statlearn_core.theory.radon import partition

_MARGINS = (0, 6, 0, 0)
_REACH = 24  # pixels from a point within which a press takes hold of it
_HINTS = {
    SIMPLEX_PART: Markup(
        "Click a point or its row to flip its label · or choose with ← → and press F"
    ),
    RADON_PART: Markup("Drag a point · or choose one with ← → and type its coordinates"),
}


class SpacePage:
    def __init__(self, view: LabView[State, Result]) -> None:
        self._view, self.verdict = view, Verdict(Markup(""))
        self._drag: object = None
        self._held = False
        self.share, self.count = Chart("Share of possible labellings"), Chart("Cover's count")
        self.chart, self.table = Chart("Points in N dimensions", True), Table("The points", ems=35)
        self._hint = Hint()
        self.picture = QStackedWidget()
        self.picture.addWidget(self.share)
        parts = (self.chart, 3), (view.evidence(self.table), 2), view.setting(self._hint)
        self.picture.addWidget(column(*parts, margins=(8, 0, 8, 4), gap=4))
        self.chart.picked.connect(self._point_at)
        self.table.pressed.connect(self._press_row)
        self._declare_controls()
        formula, note = Formula(3.6, 1.1), FittedLabel(3)
        formula.show_latex(Latex(r"{\color{weight}{C(n, N)}} = 2\sum_{i=0}^{N}{n-1 \choose i}"))
        note.show_markup(narration.COVER_NOTE)
        flip = view.setting(row(view.controls["negative"], None))
        placing = view.form("space_seed", "moved")
        self.parts = view.paged(
            model.SPACE_PARTS,
            column(formula, note, (self.count, 1), margins=_MARGINS),
            column(flip, (scrolling(RichLabel(simplex.PROOF)), 1), margins=_MARGINS),
            column(placing, (scrolling(RichLabel(radon.PROOF)), 1), margins=_MARGINS),
            field="space_part",
        )
        self.widget = column(view.form("dimension"), (self.parts, 1), margins=_MARGINS)
        self._exports = {
            SIMPLEX_PART: view.add_export(
                "The N + 1 points as CSV", "simplex.csv", lambda: simplex.csv(view.state)
            ),
            RADON_PART: view.add_export("The N + 2 points as CSV", "radon.csv", self._radon_csv),
        }

    def _declare_controls(self) -> None:
        view = self._view
        slider = NumberSlider(model.RANGES["dimension"], [*range(1, 21), 25, 30, 50, 100, 200])
        self.dimensions = view.bind(
            slider, "dimension", edit=lambda state, n: replace(state, dimension=n, moved=())
        )
        self.seed = view.bind(
            SeedField(),
            "space_seed",
            "Draw points",
            lambda s, n: replace(s, space_seed=n, moved=()),
        )
        self.coordinates = view.bind(
            VectorField(COORDINATE), "moved", "Move point", _with_point_at, "ringed_coordinates"
        )
        self.flip = Action(self.chart, "Flip the ringed point (F)", self._flip, "F")
        view.controls["negative"] = text_button(self.flip)

    def follow(self, state: State) -> None:
        """Whichever page shows."""
        self.flip.setEnabled(state.part == SIMPLEX_PART)
        self.coordinates.setEnabled(state.part == RADON_PART)
        self.coordinates.dimension = state.dimension
        for part, action in self._exports.items():
            action.setEnabled(state.part == part and self._view.result is not None)

    def show(self, state: State, result: Result | None) -> None:
        self.picture.setCurrentIndex(state.part != COUNT_PART)
        self._hint.show_markup(_HINTS.get(state.space_part, Markup("")))
        rows = partial(self.table.show_rows, count=state.space_count, lit=state.ringed_point)
        if state.part == COUNT_PART:
            share, count = growth_charts.cover_charts(state.dimension)
            self.share.show_chart(share)
            self.count.show_chart(count)
            self.verdict = narration.space_verdict(state.dimension)
        elif state.part == SIMPLEX_PART:
            self.chart.show_chart(simplex.chart(state))
            rows(simplex.HEADERS, make=partial(simplex.row, state), widths={0: 4, 2: 5})
            self.verdict = simplex.verdict(state)
        else:
            found = result.radon if result else None
            self.chart.show_chart(radon.chart(state, found))
            rows(radon.HEADERS, make=partial(radon.row, state, found), widths={0: 4, 2: 9, 3: 5})
            self.verdict = radon.verdict(state, found)

    def step(self, count: int) -> None:
        state = self._view.state
        if state.part in _HINTS:
            self._view.browse(ringed=(state.ringed_point + count) % state.space_count)

    def _flip(self) -> None:
        state = self._view.state
        negative = tuple(sorted({*state.negative} ^ {state.ringed_point}))
        self._view.document.edit(replace(state, negative=negative), "Flip label")

    def _choose(self, at: int) -> None:
        self._view.browse(ringed=at)
        self._view.setFocus()
        if self._view.state.part == SIMPLEX_PART:
            self._flip()

    def _press_row(self, index: QModelIndex) -> None:
        self._choose(index.row())

    def _point_at(self, x: float, y: float, drag: object) -> None:
        state, pressed = self._view.state, drag is not self._drag
        self._drag = drag
        if state.part == SIMPLEX_PART:
            if pressed:
                self._choose(min(max(round(x), 0), state.dimension))
        elif pressed:
            to_pixels = self.chart.frame.to_pixels
            away = np.linalg.norm(to_pixels(radon.seen(state)) - to_pixels([x, y]), axis=1)
            self._held = bool(away.min() <= _REACH)
            if self._held:
                self._choose(int(away.argmin()))
        elif self._held and (point := state.ringed_coordinates):
            place = np.clip([x, y], float(COORDINATE.least), float(COORDINATE.most)).tolist()
            moved = (*map(round, place), *point[2:])[: state.dimension]
            self._view.document.edit(_with_point_at(state, moved), "Move point", drag)

    def _radon_csv(self) -> bytes:
        state, result = self._view.state, self._view.result
        return radon.csv(state, (result and result.radon) or partition(state.radon_points))


def _with_point_at(state: State, point: Row) -> State:
    if point == state.ringed_coordinates:
        return state
    moved = {**dict(state.moved), state.ringed_point: point}
    return replace(state, moved=tuple(sorted(moved.items())))
