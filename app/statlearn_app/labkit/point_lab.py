"""The frame of a lab whose picture is the point canvas."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from statlearn_app.contract.model import LabModel, R
from statlearn_app.contract.presentation import Presentation
from statlearn_app.drawing import scales
from statlearn_app.drawing.point_files import points_as_csv, points_as_svmlight
from statlearn_app.drawing.points import Example, PointEdit, PointSet, PointState
from statlearn_app.drawing.shapes import Picture, Rings, marker_radius
from statlearn_app.labkit.example_picker import ExamplePicker
from statlearn_app.labkit.file_bar import FileBar
from statlearn_app.labkit.lab_view import LabView
from statlearn_app.labkit.scale_offer import ScaleOffer
from statlearn_app.lesson.scene import SavedLab
from statlearn_app.runtime.desktop import with_native_keys
from statlearn_app.text.markup import escape, label_colour, tint
from statlearn_app.widgets.canvas.canvas import PointCanvas, class_legend
from statlearn_app.widgets.canvas.point_table import PointTable
from statlearn_app.widgets.canvas.tools import CanvasTools
from statlearn_app.widgets.describing import points_as_drawn
from statlearn_app.widgets.layout import column, row
from statlearn_app.widgets.typeset.labels import FittedLabel, Hint, Readout
from statlearn_core import InputError
from statlearn_core.arrays import Bools, Floats

_TYPING_HINT = (
    "Type the points in the table (T), or paste them (Ctrl+V) · drag a row by its name to reorder"
)

P = TypeVar("P", bound=PointState)


class _EitherKind(type(QWidget)):  # type: ignore[misc]  # TRANSITIONAL
    def __instancecheck__(cls, view: object) -> bool:
        return hasattr(view, "point_table")


class PointLabView(LabView[P, R], metaclass=_EitherKind):
    scale_matters = False  # whether stretching one feature changes what is learnt

    def __init__(
        self,
        model: LabModel[P, R],
        examples: Sequence[Example],
        labelled: bool = True,
        beyond_the_plane: QWidget | None = None,
    ) -> None:
        """`beyond_the_plane` takes the canvas's place where there are not two features."""
        super().__init__(model)
        self._beyond = beyond_the_plane or QWidget()
        self._beyond.hide()
        self.canvas = PointCanvas(labelled)
        self.tools = CanvasTools(self.canvas)
        self.point_table = PointTable(self.canvas, any_dimension=beyond_the_plane is not None)
        self.point_table.hide()
        self.pictures = QStackedWidget()  # the canvas, and any picture that can take its place
        self.examples = ExamplePicker(examples)
        self.controls |= {"points": self.examples, "tools": self.tools}
        self.file_bar = FileBar()
        self.hint = Hint()
        self._pointer = Readout()
        self._pointer.setFixedWidth(170)
        self._hint_returns = QTimer(self, singleShot=True, interval=6000)
        self.menu_actions = self.tools.menu_actions
        self.note = FittedLabel(colour="warning")
        self.note.hide()
        self.scale_offer = ScaleOffer(self._standardise)
        add = partial(self.add_export, only_points=True)
        add("Points as CSV", "points.csv", lambda: points_as_csv(self.state.points, labelled))
        if labelled:
            add("Points as SVMlight", "points.svm", lambda: points_as_svmlight(self.state.points))
        self.canvas.edited.connect(self.edit_points)
        self.canvas.pointed.connect(self._show_pointer)
        self.tools.tool_changed.connect(self._show_hint)
        self.tools.fit_requested.connect(self.fit)
        self.point_table.typed.connect(self._follow_typing)
        self.tools.table.toggled.connect(self._show_table)
        self.examples.picked.connect(self._load_example)
        self.document.reframed.connect(self.fit)
        self._hint_returns.timeout.connect(self._show_hint)
        self._show_hint()

    def arrange_around_canvas(self, side: QWidget, bar: QWidget | None = None) -> None:
        picture = column((self.canvas, 1), (self._beyond, 1), self.note, gap=0)
        points = row(self.tools, (picture, 1), self.point_table, gap=0)
        self.pictures.insertWidget(0, column((points, 1), self.scale_offer, self.file_bar, gap=0))
        hints = self.hints = row((self.hint, 1), self._pointer)
        self.arrange(self.pictures, side, column(bar, hints, gap=0) if bar else hints)

    def draw(
        self,
        picture: Picture,
        named: Sequence[int] = (),
        radii: Floats | None = None,
        handles: ArrayLike = (),
        hollow: Bools | None = None,
    ) -> None:
        points, flat = self.state.points, self.state.points.dimension == 2
        if flat == self.canvas.isHidden():
            was_typing = self._table_has_the_keys
            self._beyond.setVisible(not flat)
            self.canvas.setVisible(flat)
            self.tools.show_buttons(flat and not self._on_stage)
            self._laid_out = None
            self.tools.table.setChecked(
                self.tools.table.isChecked() or not (flat or self._on_stage)
            )
            if self._table_has_the_keys and not was_typing:  # or a stray key would edit the data
                self.setFocus()
            self._show_hint()
        self.canvas.show_handles(np.reshape(handles, (-1, 2)).astype(float))
        # The picture first, since the points' names keep clear of its legend.
        self.canvas.draw([*class_legend(points), *picture])
        self.canvas.show_points(points.in_the_plane, named, radii, hollow)
        if not self._on_stage:
            self.file_bar.show_for(points.caption)
        self.note.show_markup(escape(points.caption.note))
        self.note.setVisible(bool(points.caption.note))
        self.examples.show_caption(points.caption)
        if self.scale_matters and not self._on_stage:
            self.scale_offer.show_for(points)
        if not self.point_table.isHidden():
            self.point_table.refresh(points)

    @property
    def shows_points(self) -> bool:
        return self.pictures.currentIndex() == 0

    @property
    def _table_has_the_keys(self) -> bool:
        focused = self.window().focusWidget()
        return focused is not None and self.point_table.isAncestorOf(focused)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.canvas.isHidden():
            self.canvas.setFocus()  # a focus proxy would hide the tools from the Tab key

    def light(self, objects: Collection[str], points: Sequence[int]) -> None:
        super().light(objects, points)
        shown = self.state.points.in_the_plane
        radius = marker_radius(len(shown)) + 14
        halos: Picture = [
            Rings(shown.xy[[at]], radius, colour=label_colour(shown.labels[at]), width=0, fill=1)
            for at in points
        ]
        self.canvas.light(objects, halos)

    def settings_in_sight(self) -> list[str]:
        points = points_as_drawn(self.state.points) if self.shows_points else []
        return [*points, *super().settings_in_sight()]

    def saved(self) -> SavedLab:
        return SavedLab(self.state, self.canvas.saved_window)

    def restore(self, saved: SavedLab | None) -> None:
        self._let_go_of_points()
        super().restore(saved)
        if saved and saved.window:
            self.canvas.show_window(saved.window)

    def adopt(self, saved: SavedLab, text: str) -> None:
        self._let_go_of_points()
        super().adopt(saved, text)
        if saved.window:
            self.canvas.show_window(saved.window)

    def with_new_points(self, points: PointSet) -> P:
        """The state after the whole set is replaced, by an example or a file."""
        return replace(self.state, points=points)

    def with_edited_points(self, points: PointSet) -> P:
        return replace(self.state, points=points)

    def receive(self, handed: Any) -> None:
        self.load(handed if self.state.any_dimension else handed.in_the_plane, "Receive points")

    def worth_seeing(self) -> Floats:
        return self.state.points.xy

    def load(self, points: PointSet, text: str, gesture: object = None) -> None:
        self._let_go_of_points()
        self.document.edit(self.with_new_points(points), text, gesture, reframe=True)

    def fit(self) -> None:
        self.canvas.fit(self.worth_seeing())

    def keep_in_view(self) -> None:
        frame = self.canvas.frame
        if not frame.shows(frame.to_pixels(self.worth_seeing())).all():
            self.fit()

    def edit_points(
        self, edit: PointEdit, text: str, gesture: object = None, reframe: bool = False
    ) -> None:
        try:
            points = edit(self.state.points)
        except InputError as error:
            self.hint.show_markup(tint(escape(str(error)), "bad"))
            self._hint_returns.start()
        else:
            self.document.edit(self.with_edited_points(points), text, gesture, reframe)

    def _lay_out(self, wanted: Presentation, has_hints: bool = False) -> None:
        drawing = "tools" in wanted.controls and self.shows_points
        self.canvas.adds_points = wanted.adds_points
        self._pointer.setVisible(not wanted.is_narrow)  # the hint needs its room
        self.tools.show_buttons(drawing and not self.canvas.isHidden())
        self.hints.setVisible(drawing and wanted.is_exercise)
        super()._lay_out(wanted, drawing and wanted.is_exercise)

    def _let_go_of_points(self) -> None:
        """Before others take their place."""
        self.point_table.forget_typing()
        self.canvas.select([])

    def _standardise(self) -> None:
        self.load(scales.standardised(self.state.points), "Standardise")
        self.setFocus()  # the button goes, and Ctrl+Z must not end up in a field

    def _follow_typing(self, xy: Floats) -> None:
        frame = self.canvas.frame
        pixel = frame.to_pixels(xy)
        if not ((pixel > 0).all() and (pixel < (frame.width, frame.height)).all()):
            self.fit()

    def _load_example(self, points: PointSet, gesture: object) -> None:
        self.load(points, "Load example", gesture)

    def _show_pointer(self, text: str) -> None:
        self._pointer.show_text(text)

    def _show_hint(self) -> None:
        hint = self.tools.hint if self.state.points.dimension == 2 else _TYPING_HINT
        self.hint.show_markup(with_native_keys(hint))

    def _show_table(self, shown: bool) -> None:
        self.point_table.setVisible(shown)
        self.point_table.refresh(self.state.points)
        (self.point_table if shown else self.canvas).setFocus()
