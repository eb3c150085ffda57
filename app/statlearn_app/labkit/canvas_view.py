"""The view of a lab whose pages can show the point canvas."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from statlearn_app.contract import commands
from statlearn_app.contract.commands import Command, Export
from statlearn_app.contract.lab import TOOLS, LabModel
from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.parts import TABLE_IS_OPEN, Blank, Part
from statlearn_app.contract.presentation import Presentation
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing import scales
from statlearn_app.drawing.callouts import Callout
from statlearn_app.drawing.point_files import points_as_csv, points_as_svmlight
from statlearn_app.drawing.points import PointEdit, PointSet, PointState
from statlearn_app.labkit.asking import Asking
from statlearn_app.labkit.building.holders import Mount
from statlearn_app.labkit.emphasis import at_its_points, halos
from statlearn_app.labkit.file_bar import FileBar
from statlearn_app.labkit.look_ahead import LookAhead, Step
from statlearn_app.labkit.scale_offer import ScaleOffer
from statlearn_app.labkit.side_by_side import SideBySide
from statlearn_app.labkit.view import LabView
from statlearn_app.lesson.scene import SavedLab
from statlearn_app.runtime.desktop import with_native_keys
from statlearn_app.text import digits
from statlearn_app.text.markup import Markup, escape, tint
from statlearn_app.widgets.canvas.canvas import PointCanvas, class_legend
from statlearn_app.widgets.canvas.point_table import PointTable
from statlearn_app.widgets.canvas.tools import CanvasTools
from statlearn_app.widgets.describing import points_as_drawn
from statlearn_app.widgets.layout import column, insert, row
from statlearn_app.widgets.typeset.labels import FittedLabel, Hint, Readout
from statlearn_core import InputError
from statlearn_core.arrays import Floats

_TYPING_HINT = (
    "Type the points in the table (T), or paste them (Ctrl+V) · drag a row by its name to reorder"
)

P = TypeVar("P", bound=PointState)


class CanvasView(LabView[P]):
    def __init__(self, model: LabModel[P]) -> None:
        super().__init__(model)
        self._drawn = Canvas()
        self._hint_returns = QTimer(self, singleShot=True, interval=6000)
        self._hint_returns.timeout.connect(self._show_hint)
        self._look_ahead = LookAhead(self.lab, self._second_job, lambda: self.now)
        self._runners.append(self._look_ahead.jobs)
        self._look_ahead.lags.connect(self.canvas.show_lag)
        self.canvas.carried.connect(self._carry)
        self.canvas.let_go.connect(self._look_ahead.catch_up)
        self.canvas.edited.connect(self.edit_points)
        self.canvas.pointed.connect(self._show_pointer)
        self.canvas.view_changed.connect(self.redraw_canvas)
        self.canvas.handle_moved.connect(self._drag_handle)
        self.canvas.point_clicked.connect(self._click)
        self.canvas.selection_changed.connect(self._select)
        self.tools.tool_changed.connect(self._show_hint)
        self.tools.fit_requested.connect(self.fit)
        self.tools.table.toggled.connect(self._show_table)
        self.point_table.closed.connect(self.tools.table.toggle)
        self.point_table.typed.connect(self._follow_typing)
        self.document.reframed.connect(self.fit)
        self._show_hint()

    def _surround(self, picture: QWidget, footer: QWidget) -> tuple[QWidget, QWidget]:
        self.canvas = PointCanvas(self.model.labelled)
        self.tools = CanvasTools(self.canvas)
        self.menu_actions = self.tools.menu_actions
        self.point_table = PointTable(self.canvas, self.model.state.any_dimension)
        self.note, self._beyond = FittedLabel(colour="warning"), Mount(self)
        for widget in (self.point_table, self.note, self._beyond.box):
            widget.hide()
        self.scale_offer, self.file_bar = ScaleOffer(self._standardise), FileBar()
        plane = column((self.canvas, 1), (self._beyond.box, 1), self.note, gap=0)
        self._beside = Mount(self)
        self._both = SideBySide(plane, self._beside.box, self.tools)
        self.asking = Asking(
            self.canvas, self.tools, self.document, self.keep_in_view, self.redraw_canvas
        )
        drawing = row(self.tools, (column((self._both, 1), self.asking.bar, gap=0), 1), gap=0)
        drawing.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._by_the_picture = points = row((drawing, 1), self.point_table, gap=0)
        self._pictures = QStackedWidget()
        self._pictures.addWidget(column((points, 1), self.scale_offer, self.file_bar, gap=0))
        self._pictures.addWidget(picture)
        self.hint, self._pointer = Hint(), Readout()
        self._pointer.setFixedWidth(170)
        self.hints = row((footer, 1), (self.hint, 1), self._pointer)
        return self._pictures, self.hints

    @property
    def now(self) -> Showing[P, Any]:
        selection = tuple(self.canvas.selection.tolist())
        return replace(super().now, frame=self.canvas.frame, selection=selection)

    @property
    def awaits_result(self) -> bool:
        return super().awaits_result or self._look_ahead.is_behind

    @property
    def shows_points(self) -> bool:
        return self._pictures.currentIndex() == 0

    def settings_in_sight(self) -> list[str]:
        points = points_as_drawn(self.state.points) if self.shows_points else []
        return [*points, *super().settings_in_sight()]

    def saved(self) -> SavedLab:
        return SavedLab(self.state, self.canvas.saved_window)

    def restore(self, saved: SavedLab | None) -> None:
        with self._turning_to(saved):
            super().restore(saved)

    def reset(self) -> None:
        lost, model = self.state.points, self.model
        super().reset()
        examples = (model.opening(page).points for page in model.pages)
        if len(lost) and lost != self.state.points and lost not in examples:
            note = "The example has taken the place of your points. Ctrl+Z brings them back."
            self.notified.emit(with_native_keys(note), False)

    def adopt(self, saved: SavedLab, text: str) -> None:
        with self._turning_to(saved):
            super().adopt(saved, text)

    def show_saved(self, saved: SavedLab) -> None:
        with self._turning_to(saved):
            super().show_saved(saved)

    @contextmanager
    def _turning_to(self, saved: SavedLab | None) -> Iterator[None]:
        """Let go of the old points first, and show the saved window once the new ones are there."""
        self._let_go_of_points()
        yield
        if saved and saved.window:
            self.canvas.show_window(saved.window)

    def receive(self, handed: Any) -> None:
        if isinstance(handed, PointSet):
            self.load(self.state.loadable(handed), "Receive points")
        else:
            super().receive(handed)

    def light(self, objects: Collection[str], points: Sequence[int]) -> None:
        super().light(objects, points)
        self.canvas.light(objects, halos(self.canvas.as_drawn, points))

    def show_callouts(self, callouts: Sequence[Callout]) -> None:
        shown = self._on_canvas
        super().show_callouts([at_its_points(one, shown) for one in callouts])

    def perform(self, command: Command, gesture: object = None) -> None:
        match command:
            case commands.LoadPoints(points, text):
                self.load(points, text, gesture)
            case commands.TogglePointTable():
                self.tools.table.toggle()
            case commands.ClearPoints():
                self.canvas.clear()
                if self.point_table.isVisible():
                    self.point_table.begin_typing()
            case commands.Edit(framing="keep in view"):
                super().perform(command, gesture)
                self.keep_in_view()
            case _:
                super().perform(command, gesture)

    def open_page(self, page: Page[P, Any]) -> None:
        points, before = self.state.points, self.worth_seeing()
        super().open_page(page)
        self.canvas.fit_legend()
        if self.state.points != points:
            self._let_go_of_points()
            self.fit()
        elif not np.array_equal(before, self.worth_seeing()):
            self.fit() if self.canvas.is_fitted else self.keep_in_view()

    # The points.

    def load(self, points: PointSet, text: str, gesture: object = None) -> None:
        self._let_go_of_points()
        self.document.edit(self.model.with_new_points(self.now, points), text, gesture, True)

    def edit_points(
        self, edit: PointEdit, text: str, gesture: object = None, reframe: bool = False
    ) -> None:
        try:
            points = edit(self.state.points)
            self._refuse_unseen_flip(points)
        except InputError as error:
            self.hint.show_markup(tint(escape(str(error)), "bad"))
            self._hint_returns.start()
        else:
            state = self.model.with_edited_points(self.now, points)
            self.document.edit(state, text, gesture, reframe)

    def worth_seeing(self) -> Floats:
        wider = self.page.worth_seeing
        xy = wider(self.state) if wider else self.state.points.xy
        wanted = self.presentation
        is_alone = self._drawn.beside is None or "evidence" in wanted.hidden
        if wanted.places and is_alone and xy.shape[1] == 2:
            xy = np.vstack([xy, wanted.places])
        return self.asking.with_query(xy) if self.page.scoring else xy

    def fit(self) -> None:
        self.canvas.fit(self.worth_seeing())

    def keep_in_view(self) -> None:
        frame = self.canvas.frame
        pixels = frame.to_pixels(self.canvas.seen(self.worth_seeing()))
        if not ((pixels >= 0).all() and (pixels <= (frame.width, frame.height)).all()):
            self.fit()

    # Drawing.

    def redraw_canvas(self) -> None:
        """Only the picture, as when the canvas's window has moved."""
        if self.shows_points:
            self._second_job.follow(self.page.second_job, self.now)
            with digits.following(self.lab.precision):
                self._show_picture(self.page.picture(self.now))

    def _show_picture(self, picture: Canvas | Part) -> None:
        """The canvas keeps up with the points even out of sight, since its commands edit them."""
        is_canvas = isinstance(picture, Canvas)
        if isinstance(picture, Part):
            self._picture.show_part(self._staged(picture))
        elif not self.shows_points:
            self._show_beside(picture)
        # The canvas comes into sight last, or its plot keeps the size that it had for a moment.
        self.hint.setVisible(is_canvas)
        self._footer.box.setVisible(not is_canvas)
        self._pictures.setCurrentIndex(0 if is_canvas else 1)
        unseen = Canvas(on_a_line=self.canvas.is_line)
        self._draw(picture if isinstance(picture, Canvas) else unseen)

    def _draw(self, drawn: Canvas) -> None:
        last, self._drawn, points = self._drawn, drawn, self.state.points
        if drawn.hint != last.hint:
            self._show_hint()
        if (points.dimension == 2) == self.canvas.isHidden():
            self._change_dimension(is_flat=points.dimension == 2)
        self.canvas.show_as_line(drawn.on_a_line)
        self._beyond.show_part(drawn.beyond_the_plane)
        self._show_beside(drawn)
        self.canvas.handle_line = drawn.handle_line
        self.canvas.needs_labels = self.page.needs_labels
        self.canvas.names_all = drawn.names_all
        self.canvas.show_handles(np.reshape(drawn.handles, (-1, 2)).astype(float))
        scoring = self.page.scoring if self.shows_points else None
        asked = self.asking.work_out(scoring, self.now, self.lab.jobs.busy)
        # The picture first, since the points' names keep clear of its rings.
        classes = class_legend(points) if drawn.labels is None else []
        self.canvas.draw([*classes, *drawn.picture, *asked])
        self.canvas.show_points(
            self._on_canvas, drawn.named, drawn.sizes, drawn.hollow, drawn.labels
        )
        self.note.show_markup(escape(points.caption.note))
        self.note.setVisible(bool(points.caption.note))
        if not self._on_stage:
            self.file_bar.show_for(points.caption)
            if self.model.scale_matters:
                self.scale_offer.show_for(points)
        self._place_table()
        self.asking.show()

    def _place_table(self) -> None:
        """In the side, so that the pictures keep their size, unless a lone chart leaves it room."""
        table, is_open = self.point_table, self.tools.table.isChecked()
        self._unsaved[TABLE_IS_OPEN] = is_open
        is_shown = is_open and self.shows_points
        has_room = self.canvas.isHidden() and self._drawn.beside is None
        in_side = is_shown and self.frame.has_side and not has_room
        if is_open:
            table.refresh(self._in_table)
        if in_side == self._by_the_picture.isAncestorOf(table):
            focused = self.window().focusWidget()
            if not in_side:
                insert(self._by_the_picture, -1, table)
            self.frame.hold_table(table if in_side else None)
            table.fill_width(in_side)
            table.setVisible(is_shown)
            self.made.rearranged()
            if focused and focused.isVisible():  # a widget loses the keys when it is moved
                focused.setFocus()
        elif is_shown == table.isHidden():
            table.setVisible(is_shown)

    @property
    def _on_canvas(self) -> PointSet:
        points = self.state.points
        return points.on_the_line if self.canvas.is_line else points.in_the_plane

    @property
    def _in_table(self) -> PointSet:
        return self.state.points.first_feature if self.canvas.is_line else self.state.points

    def _show_beside(self, drawn: Canvas) -> None:
        """A concealed picture keeps its room, so that the canvas is still when it is revealed.

        In an exercise that would take too long, so there the points get the room.
        """
        wanted = self.presentation
        is_absent = "evidence" in wanted.hidden or (wanted.concealed and wanted.is_exercise)
        beside = None if is_absent else drawn.beside
        self._show_beside_picture(
            self._beside, beside and (Blank() if wanted.concealed else self._staged(beside))
        )
        self._both.share(drawn.share_beside if beside else 0)

    def _change_dimension(self, is_flat: bool) -> None:
        was_typing = self._table_has_the_keys
        self._beyond.box.setVisible(not is_flat)
        self.canvas.setVisible(is_flat)
        self.tools.show_buttons(is_flat and not self._on_stage)
        self._laid_out_for = None
        opens = not (is_flat or self._on_stage or self.tools.table.isChecked())
        if opens:
            with QSignalBlocker(self.tools.table):  # since this is the middle of a redraw
                self.tools.table.setChecked(True)
        if opens or (self._table_has_the_keys and not was_typing):
            self.setFocus()  # or a stray key would edit the data
        self._show_hint()

    def _lay_out(self, wanted: Presentation, has_hints: bool = False) -> None:
        drawing = TOOLS in wanted.controls and self.shows_points
        self.canvas.adds_points = wanted.adds_points
        self._pointer.setVisible(not wanted.is_narrow)  # the hint needs its room
        self.tools.show_buttons(drawing and not self.canvas.isHidden(), on_stage=True)
        self.hints.setVisible(drawing and wanted.is_exercise)
        super()._lay_out(wanted, drawing and wanted.is_exercise)
        self._place_table()

    @cached_property
    def _exports_of_points(self) -> Sequence[Export]:
        labelled = self.model.labelled
        as_csv = Export(
            "Points as CSV",
            "points.csv",
            lambda now: points_as_csv(now.state.points, labelled),
            lambda _now: True,
        )
        as_svmlight = Export(
            "Points as SVMlight",
            "points.svm",
            lambda now: points_as_svmlight(now.state.points),
            lambda _now: True,
        )
        return (as_csv, as_svmlight) if labelled else (as_csv,)

    # Events.

    @property
    def _key_taker(self) -> QWidget:
        return self.canvas if self.canvas.isVisibleTo(self) else super()._key_taker

    @property
    def _table_has_the_keys(self) -> bool:
        focused = self.window().focusWidget()
        return focused is not None and self.point_table.isAncestorOf(focused)

    def _refuse_unseen_flip(self, edited: PointSet) -> None:
        """The table of points shows every label, so a flip in it is always seen."""
        refusal, points = self._drawn.flip_refusal, self.state.points
        if not refusal or self._table_has_the_keys:
            return
        if np.array_equal(edited.xy, points.xy) and (edited.labels != points.labels).any():
            raise InputError(refusal)

    def _carry(self, edit: PointEdit, request: Callable[[], None]) -> None:
        def state() -> P | None:
            try:
                return self.model.with_edited_points(self.now, edit(self.state.points))
            except InputError:  # which the request reports
                return None

        self._look_ahead.follow(Step(state, request))

    def _drag_handle(self, index: int, to: Floats, gesture: object) -> None:
        if self._drawn.drag_handle:
            self.perform(self._drawn.drag_handle(index, to), gesture)

    def _click(self, index: int) -> None:
        if self._drawn.click:
            self.canvas.select([])
            self.perform(self._drawn.click(index))

    def _select(self) -> None:
        if self._drawn.select:
            self.perform(self._drawn.select(self.now.selection))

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

    def _show_pointer(self, text: str) -> None:
        self._pointer.show_text(text)

    def _show_hint(self) -> None:
        hint = self.tools.hint if self.state.points.dimension == 2 else _TYPING_HINT
        if self._drawn.hint and self.canvas.tool == "add":
            hint = self._drawn.hint
        self.hint.show_markup(Markup(with_native_keys(hint)))

    def _show_table(self, shown: bool) -> None:
        self.redraw()
        if shown:
            self.point_table.begin_typing()
        else:
            self.canvas.setFocus()
