"""The view of any lab. It shows the open page, and carries out the page's commands."""

import sys
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, Generic, cast

from msgspec.structs import asdict, replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QContextMenuEvent, QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from statlearn_app.contract import commands, openings
from statlearn_app.contract.commands import Command, Export
from statlearn_app.contract.lab import LabModel
from statlearn_app.contract.model import S
from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.parts import Part
from statlearn_app.contract.presentation import Presentation
from statlearn_app.contract.showing import Showing, Unsaved
from statlearn_app.contract.timeline import Stops
from statlearn_app.drawing.callouts import Callout
from statlearn_app.drawing.description import section, settings
from statlearn_app.labkit import copying, staging
from statlearn_app.labkit.bars import PlaybackBars
from statlearn_app.labkit.building.holders import Mount
from statlearn_app.labkit.building.made import MadeWidgets
from statlearn_app.labkit.caution import Caution
from statlearn_app.labkit.emphasis import Emphasis
from statlearn_app.labkit.frame import LabFrame
from statlearn_app.labkit.glide import Glide
from statlearn_app.labkit.page_actions import ExportActions, ShortcutActions
from statlearn_app.labkit.page_row import PageLinks, PageRow
from statlearn_app.labkit.panel_width import FOR_CONTROLS, wanted_ems
from statlearn_app.labkit.playback import PlaybackBar
from statlearn_app.labkit.preferences import Preferences
from statlearn_app.labkit.second_job import SecondJobRunner
from statlearn_app.labkit.verdict import NOT_SOLVED, VerdictBanner, failed, stopped
from statlearn_app.lesson.scene import SavedLab
from statlearn_app.runtime.desktop import with_native_keys
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.runtime.lab import Lab
from statlearn_app.text import digits
from statlearn_app.text.markup import Verdict
from statlearn_app.widgets.controls.fields import number_field_of
from statlearn_app.widgets.describing import parts_of
from statlearn_app.widgets.export import destination
from statlearn_app.widgets.export.figures import Figure
from statlearn_app.widgets.layout import column, stack
from statlearn_app.widgets.typeset.labels import FittedLabel
from statlearn_core import InputError
from statlearn_core.arrays import NotSolved

_STEPS = {Qt.Key.Key_Right: 1, Qt.Key.Key_PageDown: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_PageUp: -1}


class LabView(QWidget, Generic[S]):
    """While its presentation `withholds`, only what is in sight leaves it.

    Words and figures leave through `parts_of`, which finds nothing else, and every export but that
    of the points is absent.
    """

    handed_over = Signal(object)  # one of `contract.handover`, for whichever lab takes it
    notified = Signal(str, bool)  # a notice for the window, and whether it is a problem
    laid_out = Signal()  # anew, on the stage
    redrawn = Signal()
    section_wanted = Signal(str)  # the title of a scene of the course
    code_wanted = Signal()

    def __init__(self, model: LabModel[S]) -> None:
        super().__init__()
        self.model = model
        self.lab: Lab[S, Any] = Lab(model, self)
        self.document = self.lab.document
        self.banner = VerdictBanner(self.lab.jobs)
        self.menu_actions: dict[str, list[QAction]] = {}
        self.presentation = Presentation()
        self.preferences = Preferences(model)  # only a lab in a tab is given any that last
        self.made = MadeWidgets(self)
        self._on_stage = self._is_unsolved = False
        self._emphasis = Emphasis(self)
        self._unsaved: dict[Unsaved[Any], Any] = {}
        self._laid_out_for: object = None
        self._runners = [self.lab.jobs]
        self._second_job = SecondJobRunner(self.runner(), self.redraw)
        self._bars = PlaybackBars(lambda fields: self.browse(**fields), self.made)
        self.glide = Glide(self, self.redraw)
        self._has_panel_for: object = None
        self.page_row, self.links = PageRow([page.title for page in model.pages]), PageLinks()
        self.question = FittedLabel(colour="muted", scale=1.05)
        self._picture, self._side = Mount(self), Mount(self)
        self._footer, self._offered = Mount(self), Mount(self)
        main, footer = self._surround(self._picture.box, self._footer.box)
        self.caution = Caution(model, self.runner())
        main = column((main, 1), self.caution, gap=0)
        footer = column(self._bars.box, footer, gap=0)
        self.frame = LabFrame(
            self.page_row, self.question, self.banner, main, self._side.box, self.links, footer
        )
        stack(self, self.frame)
        exports = *self._exports_of_points, *self._exports_of_widgets, *model.exports
        self._exports = ExportActions(self, exports, self.perform)
        for action in self._exports.actions.values():
            self.menu_actions.setdefault("Export", []).append(action)
        shortcuts = (shortcut for page in model.pages for shortcut in page.shortcuts)
        self._shortcuts = ShortcutActions(
            self, shortcuts, lambda one: self.perform(one.press(self.now))
        )
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.lab.updated.connect(self.redraw)
        self.lab.jobs.failed.connect(self._report_unless_unsolved)
        self.banner.stop_requested.connect(self.lab.stop)
        self.banner.resume_requested.connect(self.lab.analyse)
        self.document.refused.connect(self.redraw)
        self.page_row.chosen.connect(lambda index: self.open_page(model.pages[index]))
        self.links.read.clicked.connect(lambda: self.section_wanted.emit(self.page.taught_in))
        self.links.code.clicked.connect(self.code_wanted)
        self.links.reset.clicked.connect(self.reset)

    # What it shows.

    @property
    def state(self) -> S:
        return self.document.state

    @property
    def page(self) -> Page[S, Any]:
        return self.model.page_of(self.state)

    @property
    def result(self) -> Any:
        """What may be shown."""
        return None if self.presentation.concealed or self._is_unsolved else self.lab.result

    @property
    def now(self) -> Showing[S, Any]:
        return Showing(
            self.state,
            self.result,
            presentation=self.presentation,
            on_stage=self._on_stage,
            is_stopped=self.lab.stopped,
            permits=self.document.permits,
            unsaved=self._unsaved,
        )

    @property
    def busy(self) -> bool:
        """Whether anything on screen is still to come."""
        return self.awaits_result or self.caution.is_waiting or self.glide.running

    @property
    def awaits_result(self) -> bool:
        """Whether a part of the page's answer or of its pictures is still to come."""
        working = (jobs for jobs in self._runners if jobs is not self.caution.jobs)
        return self.made.is_waiting or any(jobs.busy for jobs in working)

    @property
    def playback(self) -> PlaybackBar | None:
        return self._bars.shown

    @property
    def is_playing(self) -> bool:
        return self.playback is not None and self.playback.playing

    @property
    def shows_points(self) -> bool:
        """Whether the picture shows something even without a result."""
        return False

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

    def receive(self, handed: Any) -> None:
        """Take a value of a type that the registry lists for this lab."""
        assert self.model.receive
        self.made.forget_typing()
        self.perform(self.model.receive(self.now, handed))

    def enter_stage(self, words: QWidget, exercise: QWidget) -> None:
        """For good, and before anything is drawn: from now on it shows what `show_as` asks for."""
        self._on_stage = self.made.keeps_hidden_parts = True
        self.frame.enter_stage(words, self._offered.box, exercise)

    def show_as(self, presentation: Presentation) -> None:
        if presentation != self.presentation:
            self.presentation = presentation
            self.redraw()

    def light(self, objects: Collection[str], points: Sequence[int]) -> None:
        """Put a halo behind the shapes of these names and the points of these indices."""
        self._emphasis.light(objects)

    def show_callouts(self, callouts: Sequence[Callout]) -> None:
        self._emphasis.show_callouts(callouts)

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

    def shut_down(self) -> None:
        self.glide.stop()
        for jobs in self._runners:
            jobs.close()
        self.document.close()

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

    def browse(self, **fields: object) -> None:
        """Change what is looked at, which is no edit."""
        state = replace(self.state, **fields)
        if state != self.state and self.document.permits(state):
            self.document.show(state)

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

    def runner(self) -> JobRunner:
        """For work beside the analysis."""
        self._runners.append(JobRunner(self))
        self._runners[-1].failed.connect(self.report)
        return self._runners[-1]

    def report(self, error: Exception) -> None:
        if isinstance(error, NotSolved):
            self.notified.emit("A part of the picture was not solved, and is left out.", True)
        else:
            sys.excepthook(type(error), error, error.__traceback__)

    # Drawing.

    def redraw(self) -> None:
        taker, focused = self._key_taker, self.window().focusWidget()
        self._is_unsolved = isinstance(self.lab.error, NotSolved)
        with digits.following(self.lab.precision):
            try:
                verdict = self._show_page()
            except NotSolved:  # a solver can refuse while the picture is made, too
                self._is_unsolved = True
                verdict = self._show_page()
        if self._is_unsolved:
            verdict = NOT_SOLVED
        elif self.lab.error:
            verdict = failed(self.lab.error)
        elif self.lab.stopped:
            verdict = stopped(verdict)
        self.banner.set_long(self.page.has_long_verdict(self.state))
        self.banner.show_verdict(verdict, self.lab.stopped)
        self.caution.follow(self.state, self.presentation.withholds)
        self._offer_exports()
        layout = self.presentation, self.shows_points, self.playback, self._shows_panel
        if self._on_stage and layout != self._laid_out_for:
            self._laid_out_for = layout
            self._lay_out(self.presentation)
            self.laid_out.emit()
        self.made.tidy()
        if taker is focused and taker is not self._key_taker:
            self._key_taker.setFocus()  # another picture has taken its place
        self.redrawn.emit()

    def _show_page(self) -> Verdict:
        page = self.page
        self._second_job.follow(page.second_job, self.now)
        now = self.now
        self.glide.follow(page, now, self.playback)
        verdict, picture, side = page.verdict(now), page.picture(now), page.side(now)
        footer = page.footer(now)
        self._show_picture(picture)
        self._bars.show(page.playback, now)
        self._shortcuts.offer(page.shortcuts, now)
        self._show_beside_picture(
            self._side, None if "evidence" in self.presentation.hidden else side
        )
        self._show(self._footer, footer)
        if self._on_stage:
            self._offer_controls(picture, side, footer)
            self._emphasis.omit(self.presentation.omitted)
        else:
            self._name_page(now.state)
            self.frame.make_room(page, wanted_ems(side))
            self.frame.show_footer(bool(footer or page.playback or self.shows_points))
        return verdict

    def _name_page(self, state: S) -> None:
        page = self.page
        self.page_row.show_page(self.model.pages.index(page))
        self.question.show_markup(page.question_for(state))
        self.links.read.setToolTip(f"In the course: {page.taught_in}")
        self.links.code.setVisible(bool(page.code))

    def _offer_controls(self, picture: Canvas | Part, side: Part, footer: Part | None) -> None:
        staged = staging.without_settings(side, self.model)
        if staging.has_content(staged):
            self._has_panel_for = self.page, self.presentation  # and it stays, during a drag too
        has_panel = self._has_panel_for == (self.page, self.presentation)
        self.frame.expects_panel = has_panel and "evidence" not in self.presentation.hidden
        self.frame.panel_is_prose = wanted_ems(staged) == FOR_CONTROLS
        shown = picture.beside if isinstance(picture, Canvas) else picture, side, footer
        is_strip = self.presentation.is_strip(self._shows_panel)
        offered = staging.offered_controls(self.presentation, shown, self.model, is_strip)
        self._offered.show_part(offered)

    @property
    def _shows_panel(self) -> bool:
        """On the stage, where a side that holds only controls is left out."""
        wanted = self.presentation
        return wanted.shows_panel and self._has_panel_for == (self.page, wanted)

    def _show(self, mount: Mount, part: Part | None) -> None:
        mount.show_part(staging.without_settings(part, self.model) if self._on_stage else part)

    def _show_beside_picture(self, mount: Mount, part: Part | None) -> None:
        if self.presentation.is_talk:
            part = staging.without_settings(part, self.model)
            part = staging.with_large_prose(part, self.presentation.has_words)
        self._show(mount, part)

    def _surround(self, picture: QWidget, footer: QWidget) -> tuple[QWidget, QWidget]:
        """The page's picture and footer, with whatever the view keeps beside them."""
        return picture, footer

    def _show_picture(self, picture: Canvas | Part) -> None:
        assert isinstance(picture, Part), "this lab has no canvas"
        self._show(self._picture, picture)

    def _lay_out(self, wanted: Presentation, has_hints: bool = False) -> None:
        plays = self.playback is not None and "playback" not in wanted.hidden
        if self.playback:
            self.playback.show_buttons(plays)
            self.playback.set_caption_first(wanted.is_talk)
        has_controls = bool(self._offered.widgets)
        has_footer = plays or has_hints
        self.frame.lay_out(wanted, self.shows_points, self._shows_panel, has_controls, has_footer)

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

    def _offer_exports(self) -> None:
        points = self._exports_of_points
        own = [*points, *self._exports_of_widgets, *self.page.exports]
        self._exports.offer(own, points if self.shows_points else (), self.now)

    # Events.

    @property
    def _key_taker(self) -> QWidget:
        return self.made.key_taker or self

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

    def _walk_to(self, stop: int) -> None:
        if walk := self.page.walk(self.now):
            self.perform(walk.to(stop))

    def _report_unless_unsolved(self, error: Exception) -> None:
        if not isinstance(error, NotSolved):  # the verdict says that
            self.report(error)


AnyLabView = LabView[Any]
