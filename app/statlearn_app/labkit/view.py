"""The view of any lab. It carries out the open page's commands, and says what is on view."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from msgspec.structs import asdict
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from statlearn_app.contract import commands, openings
from statlearn_app.contract.commands import Command, Export
from statlearn_app.contract.lab import LabModel
from statlearn_app.contract.model import S
from statlearn_app.contract.page import Page
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.timeline import Stops
from statlearn_app.drawing.description import section, settings
from statlearn_app.labkit import copying
from statlearn_app.labkit.page_actions import ExportActions, ShortcutActions
from statlearn_app.labkit.page_view import PageView
from statlearn_app.labkit.preferences import Preferences
from statlearn_app.lesson.scene import SavedLab
from statlearn_app.runtime.desktop import with_native_keys
from statlearn_app.text import digits
from statlearn_app.text.markup import Verdict
from statlearn_app.widgets.controls.fields import number_field_of
from statlearn_app.widgets.describing import parts_of
from statlearn_app.widgets.export import destination
from statlearn_app.widgets.export.figures import Figure
from statlearn_core import InputError

_STEPS = {Qt.Key.Key_Right: 1, Qt.Key.Key_PageDown: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_PageUp: -1}


class LabView(PageView[S]):
    """While its presentation `withholds`, only what is in sight leaves it.

    Words and figures leave through `parts_of`, which finds nothing else, and every export but that
    of the points is absent.
    """

    handed_over = Signal(object)  # one of `contract.handover`, for whichever lab takes it
    section_wanted = Signal(str)  # the title of a scene of the course
    code_wanted = Signal()

    def __init__(self, model: LabModel[S]) -> None:
        super().__init__(model)
        self.preferences = Preferences(model)  # only a lab in a tab is given any that last
        exports = *self._exports_of_points, *self._exports_of_widgets, *model.exports
        self._exports = ExportActions(self, exports, self.perform)
        for action in self._exports.actions.values():
            self.menu_actions.setdefault("Export", []).append(action)
        shortcuts = (shortcut for page in model.pages for shortcut in page.shortcuts)
        self._shortcuts = ShortcutActions(
            self, shortcuts, lambda one: self.perform(one.press(self.now))
        )
        self.page_row.chosen.connect(lambda index: self.open_page(model.pages[index]))
        self.links.read.clicked.connect(lambda: self.section_wanted.emit(self.page.taught_in))
        self.links.code.clicked.connect(self.code_wanted)
        self.links.reset.clicked.connect(self.reset)

    # What can be read from it.

    @property
    def figures(self) -> list[Figure]:
        """Those that are in sight, the largest first."""
        found: list[Figure] = [part for part in parts_of(self) if isinstance(part, Figure)]
        return sorted(found, key=lambda figure: -figure.size().width() * figure.size().height())

    @property
    def controls(self) -> dict[str, QWidget]:
        """Those of the open page, by the names of their fields."""
        return self.made.controls

    @property
    def exports(self) -> dict[str, Callable[[], bytes]]:
        """Those that are ready, by the file names that they propose."""
        ready = self._exports.ready.values()
        return {export.file_name: partial(self._written, export, self.now) for export in ready}

    def outcome(self) -> Verdict:
        """The lab's answer, even while its headline speaks of a step on the way there."""
        return self.banner.verdict

    def clicker_stops(self) -> Stops | None:
        if self.playback:
            return self._bars.clicker_stops()
        if (walk := self.page.walk(self.now)) is None:
            return None
        return Stops(walk.at, walk.last, self._walk_to)

    def controls_in_sight(self) -> list[str]:
        shown = self.controls
        return [name for name in self.model.controls if name in shown and shown[name].isEnabled()]

    def settings_in_sight(self) -> list[str]:
        """A field that shows a result has no value of its own in sight."""
        shown = self.controls
        fields = {name: number_field_of(shown[name]) for name in self.controls_in_sight()}
        names = {name for name, field in fields.items() if not (field and field.isReadOnly())}
        return copying.named_settings(self.state, names)

    def describe(self) -> list[str]:
        """On the stage, only what is in sight."""
        if self._on_stage:
            on_view = copying.as_text(parts_of(self)).splitlines()
            return [*section("Settings", self.settings_in_sight()), *section("On view", on_view)]
        outcome = self.outcome()
        shown = (
            p for p in parts_of(self) if p is not self.banner or outcome != self.banner.verdict
        )
        return [
            *section("Settings", settings(self.state)),
            *section("Outcome", outcome.lines),
            *section("On view", copying.as_text(shown).splitlines()),
        ]

    def saved(self) -> SavedLab:
        return SavedLab(self.state)

    # What the window and the stage ask of it.

    def restore(self, saved: SavedLab | None) -> None:
        """Begin anew, from a lesson or else as the lab starts."""
        self.made.forget_typing()
        self._second_job.follow(None, self.now)
        self._unsaved.clear()
        self.document.undo_stack.clear()
        model = self.model
        if saved:
            state = cast(S, saved.state)
        else:
            state = self.preferences.applied_to(model.opening(model.page_of(model.initial())))
        self.document.show(state, reframe=True)

    def reset(self) -> None:
        """Put the open page back as it first opens, as an edit that can be undone."""
        self._unsaved.clear()
        fresh = self.preferences.applied_to(openings.reset(self.model, self.state))
        self.adopt(SavedLab(fresh), "Reset the page")
        self.frame.let_go_of_side()
        self.redraw()
        self.setFocus()

    def adopt(self, saved: SavedLab, text: str) -> None:
        """Show a scene's state, as an edit that can be undone."""
        self.made.forget_typing()
        self.document.edit(cast(S, saved.state), text, reframe=True)

    def show_saved(self, saved: SavedLab) -> None:
        """Show a scene's state, as no edit. Undo still leads to what was done before."""
        self.made.forget_typing()
        self.document.show(cast(S, saved.state), reframe=True)

    def receive(self, handed: Any) -> None:
        """Take a value of a type that the registry lists for this lab."""
        assert self.model.receive
        self.made.forget_typing()
        self.perform(self.model.receive(self.now, handed))

    def copy_results(self, form: str) -> None:
        if copying.as_text(shown := list(parts_of(self))):
            copying.copy(shown, form)
            self.notified.emit(f"The results are on the clipboard, as {form}.", False)
        else:
            self.notified.emit("No result is on view in words, so nothing was copied.", False)

    def export(self, proposed: str, make: Callable[[], bytes]) -> None:
        try:
            if path := destination.export(self, proposed, make):
                self.notified.emit(f"Saved {path.name}.", False)
        except InputError as error:
            self.notified.emit(str(error), True)

    # What its pages and their widgets ask of it.

    def perform(self, command: Command, gesture: object = None) -> None:
        match command:
            case commands.Edit(state, text, own_gesture, framing, loss):
                before = self.state
                self.document.edit(cast(S, state), text, own_gesture or gesture, framing == "fit")
                self.preferences.note(before, self.state)
                if loss and self.state != before:
                    self.notified.emit(f"{loss} {with_native_keys('Ctrl+Z undoes that.')}", False)
            case commands.Browse(fields):
                self.browse(**fields)
            case commands.Seek(mark) if self.playback:
                self.playback.seek(mark)
            case commands.HandOver(value):
                self.handed_over.emit(value)
            case commands.Notify(text, is_problem):
                self.notified.emit(text, is_problem)
            case commands.CopyText(text):
                QApplication.clipboard().setText(text)
            case Export():
                self.export(command.file_name, partial(self._written, command, self.now))
            case tuple():
                for one in command:
                    self.perform(one, gesture)
            case None:
                self.redraw()
            case _:
                raise TypeError(f"this page cannot carry out {command}")

    def open_page(self, page: Page[S, Any]) -> None:
        """Turn to a page, which is no edit."""
        if page is not self.page:
            self.browse(**asdict(openings.turned_to(self.model, self.state, page)))
            if page is self.page and page.on_opening:
                self.perform(page.on_opening(self.now))

    def step(self, count: int) -> None:
        """What ← and → do where there is no playback bar."""
        if step := self.page.step:
            self.perform(step(self.now, count))

    def _walk_to(self, stop: int) -> None:
        if walk := self.page.walk(self.now):
            self.perform(walk.to(stop))

    # Its actions.

    @property
    def _exports_of_points(self) -> Sequence[Export]:
        return ()

    @property
    def _exports_of_widgets(self) -> Sequence[Export]:
        """Those that only a view can make, such as an animation. Every page offers them."""
        return ()

    def _written(self, export: Export, now: Showing[S, Any]) -> bytes:
        with digits.following(self.lab.precision):
            return export.make(now)

    def _offer_actions(self) -> None:
        now, points = self.now, self._exports_of_points
        with digits.following(self.lab.precision):
            self._shortcuts.offer(self.page.shortcuts, now)
        own = [*points, *self._exports_of_widgets, *self.page.exports]
        self._exports.offer(own, points if self.shows_points else (), now)

    # Events.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        plays = not self.presentation.withholds_playback
        if plays and self.playback and self.playback.handle_key(event):
            return
        if plays and (count := _STEPS.get(Qt.Key(event.key()))):
            self.step(count)
        elif event.key() == Qt.Key.Key_Escape and self.lab.jobs.busy:
            self.lab.stop()
        elif event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.setFocus()  # hands the keys back from a field to the picture
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The picture gets the keys. A focus proxy would hide the tools from the Tab key."""
        self._key_taker.setFocus()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        copying.menu_at(self, event.pos()).popup(event.globalPos())


AnyLabView = LabView[Any]
