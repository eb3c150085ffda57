"""The margins lab's widgets."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit import margin_table
from statlearn_app.labkit.alpha_table import AlphaTable
from statlearn_app.labkit.linear_examples import LINEAR_EXAMPLES
from statlearn_app.labkit.point_lab import PointLabView
from statlearn_app.labs.margins import best_line, model, narration, picture
from statlearn_app.labs.margins.capacity import figures, sentences
from statlearn_app.labs.margins.capacity.page import CapacityPage
from statlearn_app.labs.margins.model import (
    BEST_PAGE,
    CAPACITY_PAGE,
    PROJECTION_PAGE,
    TABLE_PAGE,
    Best,
    Result,
    State,
)
from statlearn_app.text.markup import Markup, Verdict
from statlearn_app.widgets.controls.form import Form, caption
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.layout import column, scrolling
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.typeset.formula import Formula
from statlearn_app.widgets.typeset.labels import FittedLabel, RichLabel
from statlearn_app.widgets.typeset.statements import Statements
from statlearn_core.arrays import Floats
from statlearn_core.exact.separation import Gap
from statlearn_core.hypotheses.base import Witness

_ARROW = 80  # pixels
_MOST_NAMED = 12
_MARGINS = (0, 6, 0, 0)
_RIVALS = {
    "show_best": ("The maximal-margin line", narration.about_best),
    "show_hulls": ("The two convex hulls", narration.about_hulls),
    "show_perceptron": ("The perceptron's answer", narration.about_perceptron),
}


class View(PointLabView[State, Result]):
    scale_matters = True

    def __init__(self) -> None:
        super().__init__(model, LINEAR_EXAMPLES)
        self.canvas.handle_moved.connect(self._drag_handle)
        self.canvas.selection_changed.connect(self._choose_selected)
        self.canvas.view_changed.connect(self._draw_plane)
        pages = self._table_page(), self._projection_page(), self._compare_page(), self._best_page()
        self.capacity = CapacityPage(self)
        self.pages = self.paged(model.PAGES, *pages, self.capacity.widget)
        self.pages.currentChanged.connect(self.keep_in_view)
        self.arrange_around_canvas(column(self._settings_form(), (self.pages, 1), gap=2))

    def _settings_form(self) -> Form:
        self.fields = {field: self.number(field, 3.5) for field in ("w1", "w2", "b")}
        stops = [tenths / 10 for tenths in range(1, 10 * picture.LARGEST_SLID_SCALE + 1)]
        self.scale = self.slider("scale", stops)
        self.equation = FittedLabel()
        form = self.form("points")
        w1, w2, b = self.fields.values()
        self._line_rows = (
            form.add("w", (w1, 1), (w2, 1), caption(" b"), (b, 1)),
            form.add("Rescale ×", self.scale),
            form.add("gives", self.equation),
        )
        return form

    def _table_page(self) -> QWidget:
        self.charts = Chart("Functional margins"), Chart("Geometric margins")
        for chart in self.charts:
            chart.setMinimumHeight(80)
        self.table = Table("Margins")
        self.table.setToolTip(margin_table.EXPLANATION)
        return column(
            *((chart, 1) for chart in self.charts), (self.table, 2), margins=_MARGINS, gap=4
        )

    def _projection_page(self) -> QWidget:
        formula, self.projection = Formula(latex=narration.PROJECTION_FORMULA), RichLabel()
        advice = RichLabel(Markup("Click a point to make it x."), "muted")
        return scrolling(column(formula, self.projection, advice, None, margins=_MARGINS, gap=10))

    def _compare_page(self) -> QWidget:
        self.switches = {field: self.switch(field, title) for field, (title, _) in _RIVALS.items()}
        self.notes = {field: FittedLabel(2) for field in _RIVALS}
        parts = [
            widget for field in _RIVALS for widget in (self.switches[field], self.notes[field])
        ]
        note = RichLabel(narration.ONLY_GEOMETRIC, "muted")
        own = self.switch("show_margins")
        return scrolling(column(*parts, own, note, None, margins=(0, 10, 0, 0)))

    def _best_page(self) -> QWidget:
        self.canonical, self.unit = Statements(4, "best"), Statements(3, "best")
        self.alphas, self.about_alphas = AlphaTable(), FittedLabel(2, 0.93)
        parts = self.canonical, self.unit, (self.alphas, 1), self.about_alphas
        return column(*parts, margins=_MARGINS)

    def present(self, state: State, result: Result | None) -> Verdict:
        self._draw_plane()
        self.equation.show_markup(narration.scaled_equation(state))
        for line in self._line_rows:  # the last two pages have lines of their own
            line.set_shown(state.page not in (BEST_PAGE, CAPACITY_PAGE))
        self.capacity.show(state, result.census if result else None)
        if state.page == CAPACITY_PAGE:
            return sentences.verdict(state, result.census if result else None)
        if state.page == BEST_PAGE:
            self._show_best(state, result.rivals.solution if result else None)
            hopeless = result is not None and isinstance(result.rivals.best, Witness)
            self.alphas.setVisible(state.points.has_both_labels and not hopeless)
            return best_line.verdict(state, result)
        if state.page == TABLE_PAGE:
            self._show_margins(state, result)
        elif state.page == PROJECTION_PAGE:
            self.projection.show_markup(
                narration.projection(state, result.margins) if result and state.side else Markup("")
            )
        else:
            for field, (_, describe) in _RIVALS.items():
                self.notes[field].show_markup(
                    describe(state, result) if result and getattr(state, field) else Markup("")
                )
        return narration.verdict(state, result)

    def _draw_plane(self) -> None:
        state, result = self.state, self.result
        if state.page == CAPACITY_PAGE:
            self.canvas.handle_line = None
            self.draw(figures.plane(state, result.census if result else None))
            return
        foot, handles = model.foot(state), np.empty((0, 2))
        own = state.page != BEST_PAGE
        if foot is not None and state.side and own:
            handles = np.array([foot, foot + np.array(state.side[:2]) * _ARROW * self._pixel])
        named = [result.weakest, state.chosen_point] if result else []
        best = result.rivals.best if result else None
        if not own:
            named = list(best.support[:_MOST_NAMED]) if isinstance(best, Gap) else []
        if (state.show_best or not own) and isinstance(best, Witness):
            named += best.indices
        self.canvas.handle_line = state.side if own else None
        self.draw(picture.scene(state, result, handles), named, handles=handles)

    def _show_margins(self, state: State, result: Result | None) -> None:
        specs = picture.distributions(state, result) if result else (None, None)
        for chart, spec in zip(self.charts, specs, strict=True):
            chart.show_chart(spec)
        if result is None:
            self.table.clear_rows()
            return
        rows = partial(margin_table.row, state.points, result.margins)
        self.table.show_rows(
            margin_table.HEADERS, len(state.points), rows, result.weakest, margin_table.WIDTHS
        )

    def _show_best(self, state: State, best: Best | None) -> None:
        digits = best_line.digits_needed(state, best) if best else 0
        self.canonical.show_lines(best_line.canonical(best, digits) if best else [])
        self.unit.show_lines(best_line.unit(best, digits) if best else [])
        self.about_alphas.show_markup(best_line.about_alphas(best) if best else Markup(""))
        alphas = best.alphas if best else {}
        self.alphas.show_alphas(state.points, list(alphas), list(alphas.values()))

    @property
    def _pixel(self) -> float:
        return float(1 / self.canvas.frame.scale[0])

    def with_new_points(self, points: PointSet) -> State:
        return model.with_points(self.state, points)

    def worth_seeing(self) -> Floats:
        xy = self.state.points.xy
        if self.state.page == CAPACITY_PAGE:
            return figures.worth_seeing(xy)
        return np.vstack([xy, [0, 0]]) if self.state.page == PROJECTION_PAGE else xy

    def _drag_handle(self, index: int, to: Floats, gesture: object) -> None:
        state = self.state
        if index == 0:
            moved = model.through(state, (state.w1, state.w2), to, self._pixel)
            self.document.edit(moved, "Move line", gesture)
        else:
            self.document.edit(model.turned(state, to, self._pixel), "Turn line", gesture)

    def _choose_selected(self) -> None:
        if len(self.canvas.selection) == 1:
            self.browse(chosen=int(self.canvas.selection[0]))
