"""The shattering lab's widgets."""

from functools import partial

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from statlearn_app.contract.handover import VcDimension
from statlearn_app.contract.timeline import Stops
from statlearn_app.drawing.points import Caption, PointSet
from statlearn_app.labkit.point_lab import PointLabView
from statlearn_app.labs.shattering import model, narration, picture
from statlearn_app.labs.shattering.classes import SHOWN
from statlearn_app.labs.shattering.examples import EXAMPLES, OPENING
from statlearn_app.labs.shattering.feature_field import MEANING, FeatureField
from statlearn_app.labs.shattering.model import (
    GALLERY_PAGE,
    GROWTH_PAGE,
    MOST_IN_GALLERY,
    SPACE_PAGE,
    TABLE_PAGE,
    Result,
    State,
)
from statlearn_app.labs.shattering.pages import DimensionPage, GalleryPage, GrowthPage
from statlearn_app.labs.shattering.space.page import SpacePage
from statlearn_app.labs.shattering.table import study
from statlearn_app.labs.shattering.table.editor import TableEditor
from statlearn_app.labs.shattering.table.presets import presets
from statlearn_app.labs.shattering.table.study import TableStudy
from statlearn_app.labs.shattering.table_page import TablePage
from statlearn_app.text.markup import Verdict
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.fields import Choice, NumberField, Switch
from statlearn_app.widgets.controls.form import Form
from statlearn_app.widgets.controls.slider import NumberSlider
from statlearn_app.widgets.layout import column, row
from statlearn_app.widgets.typeset.labels import Hint
from statlearn_core.arrays import Floats
from statlearn_core.hypotheses.base import labelling_of
from statlearn_core.hypotheses.intervals import MOST_INTERVALS
from statlearn_core.theory.finite_classes import MOST_POINTS

_TITLES = {family: shown.listed_as or shown.title for family, shown in SHOWN.items()}


class View(PointLabView[State, Result]):
    def __init__(self) -> None:
        super().__init__(model, EXAMPLES)
        classes = Choice("Class", {**_TITLES, TABLE_PAGE: "your own table…"})
        self.family = self.bind(classes, "family", edit=self._with_family, shows="listed")
        self.family.chosen.connect(self.keep_in_view)
        self.k = NumberSlider(model.RANGES["k"], range(1, MOST_INTERVALS + 1))
        self.features = FeatureField()
        self.bind(self.k, "k", edit=lambda state, k: self._retried(replace(state, k=k)))
        self.bind(self.features, "phi", edit=self._with_features)
        self.trying = self.controls["attempt"] = Switch("Try it")
        self.trying.setToolTip("Drag a hypothesis of this class yourself")
        self.trying.chosen.connect(self._try)
        self.canvas.handle_moved.connect(self._drag_handle)
        form = self._form = self.setting(Form())
        form.add("Class", (self.family, 1), self.trying)
        meaning = Hint()
        meaning.show_markup(MEANING)
        self._parameters = [
            *(
                (field, form.add(model.CONTROLS[field], self.controls[field]))
                for field in ("k", "phi")
            ),
            ("phi", form.add("", meaning)),
        ]
        form.add("Example", self.examples)
        self.labellings = GalleryPage(self.setting(self._gallery_controls()), self.runner())
        self.labellings.gallery.chosen.connect(self._choose)
        self.carry = Action(self, "Use in PAC bound", self._carry)
        buttons = text_button(self.carry), self._shattered_set()
        self.dimension_page = DimensionPage(*map(self.setting, buttons))
        self.rival = self.choice("rival", {"": "no second class", **_TITLES})
        self.growth = GrowthPage(self.form("rival"), self.switch("as_table"), self.setting)
        self.space, self.table = SpacePage(self), self._table_page()
        self._pages = self.labellings, self.dimension_page, self.growth, self.space, self.table
        self.pages = self.paged(model.PAGES, *(page.widget for page in self._pages))
        self.arrange_around_canvas(column(form, (self.pages, 1), gap=2))
        self.pictures.addWidget(self.space.picture)
        self.pictures.addWidget(self.table.picture)
        self.pictures.addWidget(self.growth.picture)

    def _gallery_controls(self) -> QWidget:
        self.filter = self.switch("only_impossible")
        self._impossible_steps = [
            Action(self, "Next impossible (N)", partial(self._step, 1, True), "N"),
            Action(self, "Previous impossible", partial(self._step, -1, True), "Shift+N"),
        ]
        return row(self.filter, None, text_button(self._impossible_steps[0]))

    def _shattered_set(self) -> QWidget:
        self.shatter = Action(self, "", self._load_shattered)
        self.circle_size = NumberField(model.RANGES["circle_size"])
        self.bind(self.circle_size, "circle_size", "Points on a circle", self._with_circle)
        self.circle_size.chosen.connect(self.fit)
        form = Form()
        self._circle_row = form.add("Points on the circle", self.circle_size)
        return column(row(text_button(self.shatter), None), form, gap=4)

    def _table_page(self) -> TablePage:
        self.editor = self.bind(TableEditor(), "table", "Type table", shows="table_text")
        self.preset = self.bind(Choice("Preset", presets()), "table", shows="table_text")
        self.preset.setPlaceholderText("Your own table")
        self.swap = Action(self, "Swap rows and columns", self._swap)
        buttons = row(text_button(self.swap), None, text_button(self.carry))
        return TablePage(self.form("table"), self.editor, buttons, self.setting)

    @property
    def busy(self) -> bool:
        return super().busy or self.labellings.gallery.waiting

    def present(self, state: State, result: Result | None) -> Verdict:
        verdict = self._draw_plane(state, result if state.on_canvas else None)
        labellings, vc_dim = result.labellings if result else None, state.shown.maths.vc_dim
        some_impossible = labellings is not None and not labellings.shattered
        for action in self._impossible_steps:
            action.setEnabled(some_impossible and not self.presentation.is_exercise)
        self.filter.setEnabled(len(state.points) <= MOST_IN_GALLERY)
        self.trying.show_value(state.attempt is not None)
        self.carry.setEnabled(bool(self._vc_dimension()))
        typed = result.table if result else None
        self.swap.setEnabled(
            isinstance(typed, TableStudy) and len(typed.table.labels) <= MOST_POINTS
        )
        in_use = state.family, state.rival if state.page == GROWTH_PAGE else ""
        parameters = [SHOWN[family].field for family in in_use if family]
        for field, line in self._parameters:
            line.set_shown(field in parameters and state.on_canvas)
        self.shatter.setText(
            f"Show {counted(vc_dim or state.circle_size, 'point')} that it shatters"
        )
        self._circle_row.set_shown(vc_dim is None)
        alone = state.growth_alone and self._on_stage
        pictures = {SPACE_PAGE: 1, TABLE_PAGE: 2, GROWTH_PAGE: 3 if alone else 0}
        self.pictures.setCurrentIndex(pictures.get(state.page, 0))
        self._form.setEnabled(state.page != SPACE_PAGE)
        for control in (self.trying, self.examples):
            control.setEnabled(state.page != TABLE_PAGE)
        self.hint.setVisible(state.on_canvas)
        self.space.follow(state)
        self._pages[self.pages.currentIndex()].show(state, result)
        if state.page == TABLE_PAGE:
            return study.verdict(typed)
        return verdict if state.on_canvas else self.space.verdict

    def _draw_plane(self, state: State, result: Result | None) -> Verdict:
        points = state.points
        if state.attempt is not None:
            wrong = state.wrong
            drawn = picture.attempt(points, state.shown, state.attempt, wrong)
            self.draw(drawn, wrong[:8], handles=state.attempt)
            return narration.attempt_verdict(state, tuple(wrong))
        witness = result and result.explanation.witness
        proof = picture.proof(points, result.explanation, state.shown) if result else []
        opening = np.array_equal(points.xy, OPENING.points().xy) and state.page == GALLERY_PAGE
        if opening and result and result.shattered and not self._on_stage:
            proof += picture.invitation()
        self.draw(proof, named=witness.indices if witness else ())
        return narration.verdict(state, result)

    def clicker_stops(self) -> Stops | None:
        labellings, state = self.result.labellings if self.result else None, self.state
        listable = 0 < len(state.points) <= MOST_IN_GALLERY
        if not labellings or not listable or not state.on_canvas:
            return None
        listed = labellings.gallery(state.only_impossible).tolist()
        now = labelling_of(state.points.labels)
        at = listed.index(now) if now in listed else -1
        return Stops(at, len(listed) - 1, lambda stop: self._choose(listed[stop]))

    def with_new_points(self, points: PointSet) -> State:
        page = self.state.page if self.state.on_canvas else GALLERY_PAGE
        return self._retried(replace(self.state, points=points, page=page))

    def worth_seeing(self) -> Floats:
        return self.state.shown.worth_seeing(self.state.points.xy)

    def step(self, count: int) -> None:
        if self.state.on_canvas:
            self._step(count, self.state.only_impossible)
        self.space.step(count)

    def event(self, event: QEvent) -> bool:
        """On the table's page, what is pasted is a table of hypotheses, and not of points."""
        if (
            isinstance(event, QKeyEvent)
            and event.matches(QKeySequence.StandardKey.Paste)
            and self.editor.isVisible()
        ):
            if event.type() == QEvent.Type.KeyPress:
                self.editor.selectAll()
                self.editor.paste()
            event.accept()
            return True
        return super().event(event)

    def _with_family(self, state: State, listed: str) -> State:
        if listed == TABLE_PAGE:
            return replace(state, page=TABLE_PAGE)
        page = GALLERY_PAGE if state.page == TABLE_PAGE else state.page
        return self._retried(replace(state, family=listed, page=page))

    def _with_features(self, state: State, text: str) -> State:
        return self._retried(replace(state, phi=text))

    def _retried(self, state: State) -> State:
        """With new handles, if the user is trying a hypothesis."""
        if state.attempt is None:
            return state
        return replace(state, attempt=state.shown.first_handles(state.points.xy))

    def _try(self, trying: bool) -> None:
        attempt = self.state.shown.first_handles(self.state.points.xy) if trying else None
        self.document.edit(replace(self.state, attempt=attempt), "Try it")

    def _drag_handle(self, index: int, to: Floats, gesture: object) -> None:
        state = self.state
        if state.attempt is not None:
            attempt = state.shown.dragged(state.attempt, index, to)
            self.document.edit(replace(state, attempt=attempt), "Move handle", gesture)

    def _shattered(self, circle_size: int) -> PointSet:
        shown = self.state.shown
        xy = shown.shattered_set(shown.maths.vc_dim or circle_size)
        return PointSet.of(xy, np.resize([1, -1], len(xy)), Caption(f"Shattered by {shown.title}"))

    def _load_shattered(self) -> None:
        self.load(self._shattered(self.state.circle_size), "Load example")

    def _with_circle(self, _state: State, size: int) -> State:
        return replace(self.with_new_points(self._shattered(size)), circle_size=size)

    def _carry(self) -> None:
        if vc_dim := self._vc_dimension():
            self.handed_over.emit(VcDimension(vc_dim))

    def _vc_dimension(self) -> int | None:
        if self.state.page != TABLE_PAGE:
            return self.state.shown.maths.vc_dim
        typed = self.result.table if self.result else None
        return typed.found.dimension if isinstance(typed, TableStudy) else None

    def _swap(self) -> None:
        if self.result and isinstance(typed := self.result.table, TableStudy):
            swapped = replace(self.state, table=typed.table.swapped().written())
            self.document.edit(swapped, self.swap.text())

    def _step(self, step: int, impossible: bool) -> None:
        skips = impossible and not self.presentation.withholds
        skipping = self.result.labellings if self.result and skips else None
        self._relabel(model.stepped(self.state, step, skipping))

    def _choose(self, labelling: int) -> None:
        self._relabel(model.with_labelling(self.state, labelling))

    def _relabel(self, state: State) -> None:
        self.document.edit(state, "Choose labelling", gesture="labelling")
