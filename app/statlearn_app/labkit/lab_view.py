"""What every lab's view is made of. It declares its controls and parts, and the stage asks."""

import re
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeVar, cast

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QContextMenuEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from statlearn_app.contract.model import LabModel, R, S
from statlearn_app.contract.presentation import Presentation
from statlearn_app.contract.timeline import Stops
from statlearn_app.drawing.description import section, settings
from statlearn_app.labkit import copying
from statlearn_app.labkit.frame import LabFrame
from statlearn_app.labkit.playback import PlaybackBar
from statlearn_app.labkit.verdict import VerdictBanner
from statlearn_app.lesson.scene import SavedLab
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.runtime.lab import Lab
from statlearn_app.text.markup import Verdict, escape
from statlearn_app.widgets.controls.actions import Action
from statlearn_app.widgets.controls.fields import (
    Choice,
    Control,
    NumberField,
    Pages,
    Switch,
    number_field_of,
)
from statlearn_app.widgets.controls.form import Form
from statlearn_app.widgets.controls.seed import SeedField
from statlearn_app.widgets.controls.slider import NumberSlider
from statlearn_app.widgets.describing import parts_of
from statlearn_app.widgets.export import destination
from statlearn_app.widgets.export.figures import Figure
from statlearn_app.widgets.layout import stack
from statlearn_app.widgets.plot.plot import Plot
from statlearn_core import InputError
from statlearn_core.arrays import NotSolved

_STEPS = {Qt.Key.Key_Right: 1, Qt.Key.Key_PageDown: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_PageUp: -1}
_NOT_SOLVED = Verdict(
    "Not solved.",
    "The solver found no answer that passes its check on these numbers, so none is shown. "
    "Your work is kept.",
    "warning",
)

C = TypeVar("C", bound=Control)
W = TypeVar("W", bound=QWidget)


class LabView(QWidget, Generic[S, R]):
    """A subclass builds its widgets, calls `arrange`, and draws in `present`.

    While its presentation `withholds`, only what is in sight leaves it. Words and figures leave
    through `parts_of`, which finds nothing else, and every export but that of the points is absent.
    """

    handed_over = Signal(object)  # one of `contract.handover`, for whichever lab takes it
    notified = Signal(str, bool)  # a notice for the window, and whether it is a problem
    laid_out = Signal()  # anew, on the stage

    def __init__(self, model: LabModel[S, R]) -> None:
        super().__init__()
        self.lab = Lab(model, self)
        self.document = self.lab.document
        self.banner = VerdictBanner(self.lab.jobs)
        self.menu_actions: dict[str, list[QAction]] = {}
        self.controls: dict[str, QWidget] = {}  # by their names in the model's CONTROLS
        self.exports: dict[str, Callable[[], bytes]] = {}  # by the file names that they propose
        self.presentation = Presentation()
        self._on_stage = self._unsolved = False
        self._burst: tuple[object, S, S] | None = None  # a gesture, and the states around it
        self._laid_out: object = None
        self._bindings: list[tuple[Control, str]] = []
        self._export_actions: list[tuple[Action, bool]] = []  # and whether it holds only points
        self._settings: list[QWidget] = []
        self._evidence: list[QWidget] = []
        self._bars: list[PlaybackBar] = []
        self._runners = [self.lab.jobs]
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.lab.updated.connect(self.redraw)
        self.lab.jobs.failed.connect(self._report_unless_unsolved)
        self.banner.stop_requested.connect(self.lab.stop)
        self.banner.resume_requested.connect(self.lab.analyse)
        self.document.refused.connect(self.redraw)

    # What a subclass may override.

    def present(self, state: S, result: R | None) -> Verdict:
        """Draw the state and as much of its result as there is, and return the verdict."""
        raise NotImplementedError

    def outcome(self) -> Verdict:
        """The lab's answer, even while its headline speaks of a step on the way there."""
        return self.banner.verdict

    def receive(self, handed: Any) -> None:
        """Take a value of a type that the registry lists for this lab."""

    def clicker_stops(self) -> Stops | None:
        return self.shown_bar.clicker_stops() if self.shown_bar else None

    def step(self, count: int) -> None:
        """What ← and → do where there is no playback bar."""

    # How a subclass declares its parts.

    def bind(
        self,
        control: C,
        field: str,
        text: str = "",
        edit: Callable[[S, Any], S] | None = None,
        shows: str = "",
    ) -> C:
        """Keep a control showing a field of the state, and make its changes undoable edits.

        `shows` names a property of the state, to be shown in the field's place. A gesture that
        ends on the value that it began with, as refused typing does, leaves the state as it was.
        """

        caption = self.lab.model.CONTROLS.get(field, field)
        name = re.sub("^[A-Z](?=[a-z])", lambda first: first[0].lower(), caption)

        def apply(value: object, gesture: object) -> None:
            state = before = self._state_before(gesture)
            if value != getattr(before, shows or field):
                state = edit(self.state, value) if edit else replace(self.state, **{field: value})
            self.document.edit(state, text or f"Change {name}", gesture)
            self._burst = None if gesture is None else (gesture, before, self.state)

        control.chosen.connect(apply)
        self.controls[field] = cast(QWidget, control)
        self._bindings.append((control, shows or field))
        return control

    def number(self, field: str, width: float = 5) -> NumberField:
        return self.bind(NumberField(self.lab.model.RANGES[field], width), field)

    def slider(self, field: str, stops: Sequence[int | float]) -> NumberSlider:
        return self.bind(NumberSlider(self.lab.model.RANGES[field], stops), field)

    def choice(self, field: str, options: Mapping[Any, str]) -> Choice:
        return self.bind(Choice(self.lab.model.CONTROLS[field], options), field)

    def switch(self, field: str, text: str = "") -> Switch:
        return self.bind(Switch(text or self.lab.model.CONTROLS[field]), field)

    def seed_field(self) -> SeedField:
        return self.bind(SeedField(), "seed")

    def form(self, *names: str) -> Form:
        """Of these controls, which have been declared, under their captions."""
        form, captions = self.setting(Form()), self.lab.model.CONTROLS
        form.rows = {name: form.add(captions[name], self.controls[name]) for name in names}
        return form

    def setting(self, widget: W) -> W:
        """A part that the stage leaves out."""
        self._settings.append(widget)
        return widget

    def evidence(self, widget: W) -> W:
        """A part that a scene hides together with the side panel."""
        self._evidence.append(widget)
        return widget

    def paged(self, titles: Mapping[str, str], *pages: QWidget, field: str = "page") -> Pages:
        """Tabs whose name is a field of the state. Turning a page is no edit."""
        tabs = Pages(titles, pages)
        tabs.chosen.connect(lambda name: self.browse(**{field: name}))
        self._bindings.append((tabs, field))
        return tabs

    def playback_bar(
        self,
        field: str | Callable[[int | None], dict[str, object]],
        units: Mapping[str, str],
        speed: float = 2,
    ) -> PlaybackBar:
        """Its position is a field of the state, or gives several. Its keys work while it shows."""
        bar = PlaybackBar(units, speed)
        bar.moved.connect(lambda at: self.browse(**(field(at) if callable(field) else {field: at})))
        self._bars.append(bar)
        return bar

    def runner(self) -> JobRunner:
        """For work beside the analysis."""
        self._runners.append(JobRunner(self))
        self._runners[-1].failed.connect(self.report)
        return self._runners[-1]

    def add_export(
        self, text: str, proposed: str, make: Callable[[], bytes], only_points: bool = False
    ) -> Action:
        self.exports[proposed] = make
        action = Action(self, f"{text}…", partial(self.export, proposed, make))
        self.menu_actions.setdefault("Export", []).append(action)
        self._export_actions.append((action, only_points))
        self._offer_exports()
        return action

    def arrange(self, main: QWidget, side: QWidget, footer: QWidget, side_ems: float = 27) -> None:
        self.frame = LabFrame(self.banner, main, side, footer, side_ems)
        stack(self, self.frame)

    # What the window and the stage ask.

    @property
    def state(self) -> S:
        return self.document.state

    @property
    def result(self) -> R | None:
        """What may be shown."""
        return None if self.presentation.concealed or self._unsolved else self.lab.result

    @property
    def busy(self) -> bool:
        """Whether anything on screen is still to come."""
        return any(jobs.busy for jobs in self._runners)

    @property
    def shown_bar(self) -> PlaybackBar | None:
        return next((bar for bar in self._bars if not bar.isHidden()), None)

    @property
    def shows_points(self) -> bool:
        """Whether the picture shows something even without a result."""
        return False

    @property
    def figures(self) -> list[Figure]:
        """Those that are in sight, the largest first."""
        found: list[Figure] = [part for part in parts_of(self) if isinstance(part, Figure)]
        return sorted(found, key=lambda figure: -figure.size().width() * figure.size().height())

    def controls_in_sight(self) -> list[str]:
        found = {name: self.controls[name] for name in self.lab.model.CONTROLS if name != "tools"}
        return [name for name, one in found.items() if one.isVisibleTo(self) and one.isEnabled()]

    def settings_in_sight(self) -> list[str]:
        """A field that shows a result has no value of its own in sight."""
        fields = {name: number_field_of(self.controls[name]) for name in self.controls_in_sight()}
        names = {name for name, field in fields.items() if not (field and field.isReadOnly())}
        return copying.named_settings(self.state, names)

    def enter_stage(self, words: QWidget, exercise: QWidget) -> None:
        """For good: from now on it shows what `show_as` asks for."""
        self._on_stage = True
        for widget in self._settings:
            widget.hide()
        for control, _ in self._bindings:
            if isinstance(control, Pages):
                control.hide_tabs()
        captions = self.lab.model.CONTROLS.items()
        movable = {name: (text, self.controls[name]) for name, text in captions if name != "tools"}
        self.frame.enter_stage(words, movable, exercise)

    def show_as(self, presentation: Presentation) -> None:
        if presentation != self.presentation:
            self.presentation = presentation
            self.redraw()

    def light(self, objects: Collection[str], points: Sequence[int]) -> None:
        """Put a halo behind the shapes of these names and the points of these indices."""
        for plot in self.findChildren(Plot):
            plot.light(objects, [])

    def describe(self) -> list[str]:
        """On the stage, only what is in sight."""
        if self._on_stage:
            on_view = copying.as_text(parts_of(self)).splitlines()
            return [*section("Settings", self.settings_in_sight()), *section("On view", on_view)]
        outcome = self.outcome()
        parts = (
            p for p in parts_of(self) if p is not self.banner or outcome != self.banner.verdict
        )
        return [
            *section("Settings", settings(self.state)),
            *section("Outcome", outcome.lines),
            *section("On view", copying.as_text(parts).splitlines()),
        ]

    def copy_results(self, form: str) -> None:
        if copying.as_text(parts := list(parts_of(self))):
            copying.copy(parts, form)
            self.notified.emit(f"The results are on the clipboard, as {form}.", False)
        else:
            self.notified.emit("No result is on view in words, so nothing was copied.", False)

    def saved(self) -> SavedLab:
        return SavedLab(self.state)

    def restore(self, saved: SavedLab | None) -> None:
        """Begin anew, from a lesson or else as the lab starts."""
        self._forget_typing()
        self.document.undo_stack.clear()
        state = cast(S, saved.state) if saved else self.lab.model.initial()
        self.document.show(state, reframe=True)

    def adopt(self, saved: SavedLab, text: str) -> None:
        """Show a scene's state, as an edit that can be undone."""
        self._forget_typing()
        self.document.edit(cast(S, saved.state), text, reframe=True)

    def take(self, state: S, remark: str) -> None:
        """Adopt another lab's numbers, and say where they had to change."""
        self._forget_typing()
        self.document.edit(state, "Take numbers")
        if remark:
            self.notified.emit(remark, False)

    def browse(self, **fields: object) -> None:
        """Change what is looked at, which is no edit."""
        state = replace(self.state, **fields)
        if state != self.state and self.document.permits(state):
            self.document.show(state)

    def export(self, proposed: str, make: Callable[[], bytes]) -> None:
        try:
            if path := destination.export(self, proposed, make):
                self.notified.emit(f"Saved {path.name}.", False)
        except InputError as error:
            self.notified.emit(str(error), True)

    def shut_down(self) -> None:
        for jobs in self._runners:
            jobs.close()
        self.document.close()

    def redraw(self) -> None:
        for control, field in self._bindings:
            control.show_value(getattr(self.state, field))
        verdict = self._present_if_solved()
        self._forget_typing_out_of_reach()
        if self._unsolved:
            verdict = _NOT_SOLVED
        elif self.lab.error:
            cause = escape(f"{type(self.lab.error).__name__}: {self.lab.error}")
            verdict = Verdict("This could not be computed.", f"Your work is kept. {cause}", "bad")
        elif self.lab.stopped:
            so_far = "" if verdict.is_pending else f"So far: {verdict.headline} "
            detail = so_far + verdict.detail
            verdict = Verdict("Stopped before the answer was complete.", detail, "warning")
        self.banner.show_verdict(verdict, self.lab.stopped)
        layout = self.presentation, self.shows_points, self.shown_bar
        if self._on_stage and layout != self._laid_out:
            self._laid_out = layout
            self._lay_out(self.presentation)
            self._offer_exports()
            self.laid_out.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        plays = not self.presentation.withholds_playback
        if plays and self.shown_bar and self.shown_bar.handle_key(event):
            return
        if plays and (count := _STEPS.get(Qt.Key(event.key()))):
            self.step(count)
        elif event.key() == Qt.Key.Key_Escape and self.lab.jobs.busy:
            self.lab.stop()
        elif event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.setFocus()  # hands the keys back from a field to the picture
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        copying.menu_at(self, event.pos()).popup(event.globalPos())

    def report(self, error: Exception) -> None:
        if isinstance(error, NotSolved):
            self.notified.emit("A part of the picture was not solved, and is left out.", True)
        else:
            sys.excepthook(type(error), error, error.__traceback__)

    def _report_unless_unsolved(self, error: Exception) -> None:
        if not isinstance(error, NotSolved):  # the verdict says that
            self.report(error)

    def _present_if_solved(self) -> Verdict:
        """A solver can refuse in the analysis, or while the picture is made."""
        self._unsolved = isinstance(self.lab.error, NotSolved)
        try:
            return self.present(self.state, self.result)
        except NotSolved:
            self._unsolved = True
            return self.present(self.state, None)

    def _state_before(self, gesture: object) -> S:
        """Where the gesture began, unless something else has changed the state since."""
        if self._burst and self._burst[0] is gesture and self._burst[2] is self.state:
            return self._burst[1]
        return self.state

    def _lay_out(self, wanted: Presentation, has_hints: bool = False) -> None:
        for widget in self._evidence:
            widget.setVisible("evidence" not in wanted.hidden)
        playback = self.shown_bar is not None and "playback" not in wanted.hidden
        if self.shown_bar:
            self.shown_bar.show_buttons(playback)
        self.frame.lay_out(wanted, self.shows_points, playback or has_hints)

    def _offer_exports(self) -> None:
        withholds = self.presentation.withholds
        for action, only_points in self._export_actions:
            action.setVisible(not withholds or (only_points and self.shows_points))

    def _forget_typing(self) -> None:
        for field in self._number_fields():
            field.forget_typing()

    def _forget_typing_out_of_reach(self) -> None:
        """A field that is hidden or disabled cannot be corrected, so its error must go."""
        for field in self._number_fields():
            if field.problem and not (field.isVisibleTo(self) and field.isEnabled()):
                field.forget_typing()

    def _number_fields(self) -> list[NumberField]:
        controls = *self.controls.values(), *(bound for bound, _ in self._bindings)
        return [field for field in map(number_field_of, controls) if field]


AnyLabView = LabView[Any, Any]
