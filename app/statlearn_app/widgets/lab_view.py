"""The frame of every lab: verdict, picture, side panel and footer."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from statlearn_app.lesson.scene import SavedLab
from statlearn_app.runtime import theme
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.runtime.lab import Lab
from statlearn_app.values.description import section, settings
from statlearn_app.values.lab_model import LabModel, R, S
from statlearn_app.values.numbers import Range
from statlearn_app.values.text import Verdict, escape, plain_lines
from statlearn_app.values.timeline import Course
from statlearn_app.widgets import exporting
from statlearn_app.widgets.actions import Action
from statlearn_app.widgets.describing import describe_within
from statlearn_app.widgets.fields import Control, NumberField, Pages
from statlearn_app.widgets.formula import Formula
from statlearn_app.widgets.layout import column, row
from statlearn_app.widgets.playback import PlaybackBar
from statlearn_app.widgets.slider import NumberSlider
from statlearn_app.widgets.verdict import VerdictBanner
from statlearn_core import InputError

_STEPS = {Qt.Key.Key_Right: 1, Qt.Key.Key_PageDown: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_PageUp: -1}

C = TypeVar("C", bound=Control)
S_in = TypeVar("S_in", contravariant=True)
R_in = TypeVar("R_in", contravariant=True)


class Page(Protocol[S_in, R_in]):
    """One tab of a side panel. Only the visible one is asked to show."""

    @property
    def widget(self) -> QWidget: ...

    def show(self, state: S_in, result: R_in | None) -> None: ...


class Parts(NamedTuple):
    pane: QWidget  # the verdict, and the picture below it
    side: QWidget
    panel: QWidget  # what the side holds
    footer: QWidget


class LabView(QWidget, Generic[S, R]):
    """A subclass builds its widgets, calls `arrange`, and draws in `present`."""

    handed_over = Signal(str, object)  # another lab's id, and what it should receive
    told = Signal(str, bool)  # a notice for the window, and whether it is a problem

    def __init__(self, model: LabModel[S, R]) -> None:
        super().__init__()
        self.lab = Lab(model, self)
        self.document = self.lab.document
        self.banner = VerdictBanner(self.lab.jobs)
        self.menu_actions: dict[str, list[QAction]] = {}
        self._bindings: list[tuple[Control | Pages, str]] = []
        self.controls: dict[str, QWidget] = {}  # by their names in the model's CONTROLS
        self.exports: dict[str, Callable[[], bytes]] = {}  # by the file names that they propose
        self.concealed = False
        self.examining = False  # no key may then lead straight to an answer
        self._side_ems = 27.0
        self._bars: list[PlaybackBar] = []
        self.parts: Parts | None = None
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.lab.updated.connect(self.redraw)
        self.lab.jobs.failed.connect(self.report)
        self.banner.stop_requested.connect(self.lab.stop)
        self.banner.resume_requested.connect(self.lab.analyse)
        self.document.refused.connect(self.redraw)
        theme.active.changed.connect(self._size_side)

    @property
    def state(self) -> S:
        return self.document.state

    @property
    def result(self) -> R | None:
        """What may be shown."""
        return None if self.concealed else self.lab.result

    @property
    def busy(self) -> bool:
        """Whether anything on screen is still to come."""
        return any(jobs.busy for jobs in self.findChildren(JobRunner)) or any(
            formula.busy for formula in self.findChildren(Formula)
        )

    def present(self, state: S, result: R | None) -> Verdict:
        """Draw the state and as much of its result as there is, and return the verdict."""
        raise NotImplementedError

    def receive(self, gift: object) -> None:
        """Take what another lab hands over: points, or one of `values.handover`."""

    def course(self) -> Course | None:
        return self.shown_bar.course() if self.shown_bar else None

    def step(self, count: int) -> None:
        """What ← and → do where there is no playback bar."""

    @property
    def shown_bar(self) -> PlaybackBar | None:
        return next((bar for bar in self._bars if not bar.isHidden()), None)

    def playback_bar(self, field: str, units: Mapping[str, str], speed: float = 2) -> PlaybackBar:
        """Its position is a field of the state, and its keys work while it is shown."""
        bar = PlaybackBar(units, speed)
        bar.moved.connect(lambda position: self.browse(**{field: position}))
        self._bars.append(bar)
        return bar

    def take(self, state: S, remark: str) -> None:
        """Adopt another lab's numbers, and say where they had to change."""
        self._forget_typing()
        self.document.edit(state, "Take numbers")
        if remark:
            self.told.emit(remark, False)

    def arrange(self, main: QWidget, side: QWidget, footer: QWidget) -> None:
        left = column(self.banner, (main, 1), gap=0)
        beside = column((side, 1), margins=(11, 8, 10, 8))
        bottom = column(footer, margins=(8, 3, 10, 3))
        for widget, name in ((left, "paper"), (beside, "side"), (bottom, "footer")):
            widget.setObjectName(name)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(row((left, 1), beside, gap=0), 1)
        layout.addWidget(bottom)
        self.parts = Parts(left, beside, side, bottom)

    def describe(self) -> list[str]:
        verdict = self.banner.verdict
        return [
            *section("Settings", settings(self.state)),
            *section("Outcome", plain_lines(f"{verdict.headline}<br>{verdict.detail}")),
            *section("On view", describe_within(self)),
        ]

    def saved(self) -> SavedLab:
        return SavedLab(self.state)

    def restore(self, saved: SavedLab | None) -> None:
        """Begin anew, from a lesson or else as the lab starts."""
        self._forget_typing()
        self.document.undo_stack.clear()
        self.document.show(
            cast(S, saved.state) if saved else self.lab.model.initial(), reframe=True
        )

    def adopt(self, saved: SavedLab, text: str) -> None:
        """Show a scene's state, as an edit that can be undone."""
        self._forget_typing()
        self.document.edit(cast(S, saved.state), text, reframe=True)

    def export(self, proposed: str, make: Callable[[], bytes]) -> None:
        try:
            if path := exporting.export(self, proposed, make):
                self.told.emit(f"Saved {path.name}.", False)
        except InputError as error:
            self.told.emit(str(error), True)

    def add_export(self, text: str, proposed: str, make: Callable[[], bytes]) -> Action:
        self.exports[proposed] = make
        action = Action(self, f"{text}…", partial(self.export, proposed, make))
        self.menu_actions.setdefault("Export", []).append(action)
        return action

    def shut_down(self) -> None:
        for jobs in self.findChildren(JobRunner):
            jobs.close()
        self.document.close()

    def bind(
        self, control: C, field: str, text: str, edit: Callable[[S, Any], S] | None = None
    ) -> C:
        """Keep a control showing a field of the state, and make its changes undoable edits."""

        def apply(value: object, gesture: object) -> None:
            state = edit(self.state, value) if edit else replace(self.state, **{field: value})
            self.document.edit(state, text, gesture)

        control.chosen.connect(apply)
        self.controls[field] = cast(QWidget, control)
        self._bindings.append((control, field))
        return control

    def slider(self, field: str, allowed: Range, stops: Sequence[int | float]) -> NumberSlider:
        return self.bind(NumberSlider(allowed, stops), field, f"Change {field.replace('_', ' ')}")

    def paged(self, titled: dict[str, QWidget], field: str = "page") -> Pages:
        """Tabs whose index is a field of the state. Turning a page is no edit."""
        pages = Pages(titled)
        pages.currentChanged.connect(lambda index: self.browse(**{field: index}))
        self._bindings.append((pages, field))
        return pages

    def browse(self, **fields: object) -> None:
        """Change what is looked at, which is no edit."""
        state = replace(self.state, **fields)
        if state != self.state and self.document.permits(state):
            self.document.show(state)

    def redraw(self) -> None:
        for control, field in self._bindings:
            control.show_value(getattr(self.state, field))
        verdict = self.present(self.state, self.result)
        if self.lab.error:
            cause = escape(f"{type(self.lab.error).__name__}: {self.lab.error}")
            verdict = Verdict("This could not be computed.", f"Your work is kept. {cause}", "bad")
        elif self.lab.stopped:
            so_far = "" if verdict.headline.endswith("…") else f"So far: {verdict.headline} "
            verdict = Verdict(
                "Stopped before the answer was complete.", so_far + verdict.detail, "warning"
            )
        self.banner.show_verdict(verdict, self.lab.stopped)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_side()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.shown_bar and self.shown_bar.handle_key(event):
            return
        if count := _STEPS.get(Qt.Key(event.key())):
            self.step(count)
        elif event.key() == Qt.Key.Key_Escape and self.lab.jobs.busy:
            self.lab.stop()
        elif event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.setFocus()  # hands the keys back from a field to the picture
        else:
            event.ignore()

    def _forget_typing(self) -> None:
        for field in self.findChildren(NumberField):
            field.forget_typing()

    def set_side_width(self, ems: float) -> None:
        self._side_ems = ems
        self._size_side()

    def _size_side(self) -> None:
        if self.parts:
            wanted = max(theme.em(self._side_ems) + 50, round(self.width() * 0.3))
            self.parts.side.setFixedWidth(min(wanted, self.width() // 2))

    def report(self, error: Exception) -> None:
        sys.excepthook(type(error), error, error.__traceback__)


AnyLabView = LabView[Any, Any]
