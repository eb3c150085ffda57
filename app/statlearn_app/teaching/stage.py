"""Shows the scene and the beat that the situation names."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QResizeEvent, QWhatsThisClickedEvent
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy, QWidget

from statlearn_app.lesson.scene import Scene, Scenes
from statlearn_app.runtime import theme
from statlearn_app.runtime.motion import Move
from statlearn_app.teaching import talk
from statlearn_app.teaching.beats import LAST, beat_after, clicker_reveals, counts_at
from statlearn_app.teaching.current import Current
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.exercises.name_bar import NameBar
from statlearn_app.teaching.exercises.panel import ExercisePanel
from statlearn_app.teaching.exercises.progress import Progress
from statlearn_app.teaching.footer import Footer
from statlearn_app.teaching.frame_hold import FrameHold
from statlearn_app.teaching.heading import Heading
from statlearn_app.teaching.lab_scene import LabScene
from statlearn_app.teaching.reading.contents import Contents
from statlearn_app.teaching.reading.reader import Reader
from statlearn_app.teaching.scene_stack import SceneStack
from statlearn_app.teaching.scene_view import SceneView
from statlearn_app.teaching.situation import Overlay, Place, Situation, Way
from statlearn_app.teaching.steering import Steering
from statlearn_app.teaching.trim import Trim
from statlearn_app.text.notations import Markdown
from statlearn_app.widgets.controls.actions import Action
from statlearn_app.widgets.layout import row, stack
from statlearn_app.widgets.screen_reader import Announcer
from statlearn_app.widgets.typeset.definition import Definition
from statlearn_app.widgets.typeset.note import Note

_COLUMN_EMS, _COLUMN_SHARE = 35, 0.45
_UNSIGNED = Markdown("Type your name above, and press Return.")


class _Blank(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("blank")
        self.setCursor(Qt.CursorShape.BlankCursor)


class Stage(QWidget):
    """Shows a lesson. Its commands change the situation, and `follow` shows the change."""

    entered = Signal()  # a scene has been begun
    moved = Signal()  # the same, or the scene shows something else
    appearance_changed = Signal()  # the same, or the stage is blanked or has another size
    notified = Signal(str, bool)
    section_wanted = Signal(str)
    return_wanted = Signal()  # from the section to which a link has led

    def __init__(
        self,
        progress: Progress,
        attempts: Attempts,
        commands: list[Action],
        current: Current | None = None,
    ) -> None:
        """`commands` become buttons in the heading. Without `current`, it stands alone."""
        super().__init__()
        self.current = current or Current(self)
        self.progress, self._attempts = progress, attempts
        self.stack = SceneStack(attempts)
        self.reader = Reader(self, self.stack, progress, attempts)
        self.chapters, self.name_bar = Contents(progress, attempts), NameBar(attempts)
        self._unsigned = Note(1.4, "muted", centred=True, text=_UNSIGNED)
        self.has_heading = True
        self.is_watched = False  # by a hall, for which a lecture's frames are prepared and held
        self.tool_in_hand = ""  # the presenter's, which the heading names
        self._followed = Situation()
        self._is_following = False
        self._covers: list[QWidget] = []
        self._hold = FrameHold(self)
        steering = Steering(self, self, attempts)
        steering.acted.connect(self._hold_frame)
        self._presses, self.back, self.forward = steering.presses, steering.back, steering.forward
        self.restore, self.blanking = steering.restore, steering.blanking
        self.listing = Action(self, "Chapters", self.list_chapters)
        turning = self.back, self.forward
        self.heading = Heading(progress, attempts, turning, self.listing, [self.restore, *commands])
        self.title, self.count = self.heading.title, self.heading.count
        self._body = row(self.reader.column, (self.stack, 1), gap=0)
        self._body.setObjectName("paper")
        pages = self._body, self.chapters, self._unsigned
        self.footer = Footer()
        stack(self, self.heading, self.name_bar, *((page, 1) for page in pages), self.footer)
        for part in (self.reader.column, self.name_bar, self.footer, *pages[1:]):
            part.hide()
        self.trim = Trim(self, turning, self.heading.contents)
        self.moved.connect(self._follow_controls)
        self.moved.connect(self._show_caveat)
        self.blank = _Blank()
        self.cover_with(self.blank)
        self.moved.connect(self.appearance_changed)
        self._announcer = Announcer(self, lambda: [self.title, *self.findChildren(Note)])
        self.moved.connect(self._announcer.announce_soon)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.stack.created.connect(self._take_on)
        self.reader.panel_added.connect(self._take_on_panel)
        self.heading.chosen.connect(self.jump_to)
        self.chapters.chosen.connect(self._open_chapter)
        self.name_bar.signed.connect(self._begin_anew)
        self.current.changed.connect(self.follow)
        attempts.changed.connect(self._count_answers)
        theme.active.changed.connect(self._size_column)

    @property
    def situation(self) -> Situation:
        return self.current.situation

    @property
    def scenes(self) -> Scenes:
        """The scenes that it shows, which are none after `clear`."""
        return self._followed.scenes

    @property
    def place(self) -> Place:
        return self._followed.place

    @property
    def number(self) -> int:
        return self.place.scene

    @property
    def scene(self) -> Scene:
        return self._followed.scene

    @property
    def is_reading(self) -> bool:
        """Whether its scene was begun for a reader, with the words in the column."""
        return self.stack.wordless

    @property
    def shown(self) -> SceneView:
        assert self.stack.shown
        return self.stack.shown

    @property
    def panel(self) -> ExercisePanel | None:
        if self.is_reading:
            return self.reader.panel
        return self.shown.exercise if self.scene.exercise else None

    @property
    def beat_count(self) -> int:
        """How many beats the scene has, with an exercise's answer if a press may reveal it."""
        return len(self.shown.beats) + self._answer_is_a_beat

    @property
    def beat_shown(self) -> int:
        if (panel := self.panel) and self.shown.is_asked:
            return self.shown.index + (self._answer_is_a_beat and panel.tracker.is_revealed)
        return self.shown.index

    @property
    def busy(self) -> bool:
        coming = self.shown.busy or self.reader.column.busy
        return self._presses.are_waiting or coming or self._hold.active

    @property
    def moves(self) -> list[Move]:
        return [move for move in self.shown.findChildren(Move) if move.running]

    @property
    def at_rest(self) -> bool:
        return not (self.busy or self.moves)

    def cover_with(self, cover: QWidget) -> None:
        """Take a widget that is hidden at first, and always has the stage's size."""
        cover.setParent(self)
        cover.hide()
        cover.setGeometry(self.rect())
        self._covers.append(cover)

    def beat_in(self, edited: Scene) -> int:
        """Find the present beat in another version of the scene. A changed question is hidden."""
        if edited.exercise:
            return 0
        if self.shown.is_finished and self.shown.index:
            return LAST
        return beat_after(edited, *counts_at(self.scene, self.place.beat))

    # Commands.

    def show_scenes(self, scenes: Scenes, number: int = 0, beat: int = 0, title: str = "") -> None:
        self.clear()
        self.current.become(self.situation.entitle(title).open(scenes, Place(number, beat)))

    def go_to(self, number: int, beat: int = 0) -> None:
        self.current.become(self.situation.go_to(Place(number, beat)))

    def jump_to(self, number: int) -> None:
        self._presses.clear()
        self.current.become(self.situation.jump_to(number, self.shown.what_if))

    def jump_back(self) -> None:
        self._presses.clear()
        if self.situation.detour_from and not self.situation.departure:
            self.return_wanted.emit()
        else:
            self.current.become(self.situation.jump_back(self.shown.what_if))

    def list_chapters(self) -> None:
        """List the chapters, or go back from their list."""
        if not self._attempts.awaits_name:
            self.current.become(self.situation.list_chapters(not self.situation.lists_chapters))

    def toggle_editing(self) -> None:
        self.current.become(self.situation.edit(not self.situation.is_editing))

    def show_overlay(self, overlay: Overlay | None) -> None:
        self.current.become(self.situation.cover(overlay))

    def clear(self) -> None:
        """Let go of the lesson, so that its exercise cannot write to the next one's attempts."""
        self._presses.clear()
        self.reader.close()
        self.stack.preparation.prepare(None)
        self.stack.leave_scene(())
        if self.stack.shown:
            self.shown.exercise.end()
        self._followed = Situation()

    def shut_down(self) -> None:
        self._presses.clear()
        self.reader.close()
        self.stack.shut_down()

    # Showing the situation.

    def follow(self) -> None:
        """Show what has changed in the situation since this was last called."""
        before, now = self._followed, self.situation
        if now is before:
            return
        is_begun = now.arrival.serial != before.arrival.serial
        if not now.scenes or not (before.scenes or now.is_on_stage):
            if before.scenes:
                self.clear()
            return
        self._followed, index = now, self.stack.shown.index if self.stack.shown else 0
        self._show_lecture(before, now)
        if is_begun:
            self._begin_scene(before, now)
            return
        if not now.is_on_stage:
            self.shown.stop_playing()
        is_other_lesson = now.scenes is not before.scenes or now.own_title != before.own_title
        if now.lists_chapters != before.lists_chapters:
            self._show_page()
        elif is_other_lesson or now.lecture != before.lecture:
            self.show_heading()
        if shift := self.shown.index - index:  # a question's breaks are beats only in a talk
            self.current.become(now.at_beat(max(now.place.beat + shift, 0)))
        elif now.is_on_stage and now.place.beat != self.beat_shown:
            self._show_beat(now.place.beat)
        self._prepare_next()
        if now.place != before.place or now.scenes is not before.scenes:
            self.moved.emit()

    def show_heading(self, status: str = "") -> None:
        now = self._followed
        if now.lists_chapters:
            self.heading.show_chapters()
        else:
            status = status or self.tool_in_hand or ("Editing" if now.is_editing else "")
            self.heading.show_scene(self.scenes, self.number, self.is_reading, status)
        is_untitled = now.is_presenting and not talk.has_heading(self.scene)
        self.heading.setVisible(self.has_heading and not is_untitled)
        self.footer.show_for(self._followed, self.count.text())
        if layout := self.layout():
            layout.activate()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QWhatsThisClickedEvent):
            Definition(self, event.href())
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for cover in self._covers:
            cover.resize(self.size())
        self._size_column()
        self.trim.place_buttons()
        self.appearance_changed.emit()

    @property
    def _is_before_hall(self) -> bool:
        return self.is_watched and self._followed.is_presenting and self._followed.is_on_stage

    @property
    def _answer_is_a_beat(self) -> bool:
        """Whether a press reveals the exercise's answer, which it cannot once the user gave it."""
        panel, is_presenting = self.panel, self._followed.is_presenting
        if panel is None or (panel.tracker.is_settled and not panel.tracker.is_revealed):
            return False
        return clicker_reveals(self.scene, is_presenting, self._attempts.is_homework)

    def _show_lecture(self, before: Situation, now: Situation) -> None:
        self.heading.set_presented(now.is_presenting)
        self.trim.set_presented(now.is_presenting)
        self.blanking.setEnabled(now.is_presenting)
        self.stack.set_manner(now.is_presenting, now.is_editing or not now.is_presenting)
        self._follow_controls()
        self.blank.setVisible(now.is_blank)
        if now.is_blank != before.is_blank:
            self.blank.raise_()
            self.appearance_changed.emit()

    def _begin_scene(self, before: Situation, now: Situation) -> None:
        is_other_lesson = now.scenes is not before.scenes
        if is_other_lesson:
            self._presses.clear()
            self.name_bar.refresh()
        self.stack.leave_scene(now.scenes)
        self._is_following = True
        try:
            if is_other_lesson or now.is_reading != self.is_reading:
                self.reader.close()
                self.stack.wordless = now.is_reading
                self.reader.column.setVisible(now.is_reading)
            self.name_bar.turn_to(now.scene)
            self._show_page()
            if now.is_reading:
                self.reader.show_scene(now.scenes, now.place, now.arrival.way is not Way.SCROLL)
            else:
                scene = self.stack.carrying.scenes[now.place.scene]
                self.stack.show_scene(scene, *now.place, now.arrival.what_if)
                if now.place.beat > self.shown.index and self.panel and self._answer_is_a_beat:
                    self.panel.tracker.reveal()
        finally:
            self._is_following = False
        self._give_focus(by_hand=now.arrival.way is Way.SCROLL)
        self._prepare_next()
        self._hold_frame()
        self.entered.emit()
        self._follow_scene()
        self._presses.take()

    def _show_beat(self, beat: int) -> None:
        self._is_following = True
        try:
            panel, shown = self.panel, self.shown
            if panel and beat < len(shown.beats) and self.beat_shown > shown.index:
                shown.begin(shown.scene, beat, shown.what_if)  # which takes the answer back
            elif panel is None or min(beat, len(shown.beats) - 1) != shown.index:
                shown.show_beat(beat)
            if panel and beat >= len(shown.beats) and self._answer_is_a_beat:
                panel.tracker.reveal()
                (self.shown.view or self).setFocus()  # or the next key would edit the answer
        finally:
            self._is_following = False
        self._follow_scene()

    def _show_page(self) -> None:
        lists_chapters = self._followed.lists_chapters
        in_scene = self._unsigned if self._attempts.awaits_name else self._body
        for page in (self._body, self.chapters, self._unsigned):
            page.setVisible(page is (self.chapters if lists_chapters else in_scene))
        self.listing.setText("Read" if lists_chapters else "Chapters")
        self.show_heading()
        if lists_chapters:
            self.shown.stop_playing()
            self.chapters.list_chapters(self.scenes, self.number)

    def _give_focus(self, by_hand: bool) -> None:
        focus = QApplication.focusWidget()
        if self._attempts.awaits_name:
            self.name_bar.field.setFocus()
        elif not (by_hand and focus and self.reader.column.section.isAncestorOf(focus)):
            panel = None if self._followed.is_presenting else self.panel  # whose keys are a talk's
            typing = not by_hand and panel and not panel.tracker.is_revealed and panel.focus()
            if not typing:
                (self.shown.view or self).setFocus()

    def _size_column(self) -> None:
        wanted = max(theme.em(_COLUMN_EMS), round(self.width() * 0.36))
        self.reader.column.setFixedWidth(min(wanted, round(self.width() * _COLUMN_SHARE)))

    def _hold_frame(self) -> None:
        if self._is_before_hall:
            self._hold.until_finished(self.shown)

    def _prepare_next(self) -> None:
        following = self.scenes[self.number + 1 :] if self._is_before_hall else ()
        self.stack.preparation.prepare(following[0] if following else None)

    # What its parts report.

    def _take_on_panel(self, panel: ExercisePanel) -> None:
        panel.tracker.solved.connect(self._note_solved)
        panel.answered.connect(self._follow_answer)
        panel.section_wanted.connect(self.section_wanted, Qt.ConnectionType.QueuedConnection)

    def _take_on(self, shown: SceneView) -> None:
        shown.changed.connect(self._follow_view)
        shown.retied.connect(self._announcer.announce_soon)
        shown.retied.connect(self._show_caveat)
        self._take_on_panel(shown.exercise)
        if isinstance(shown, LabScene):
            shown.view.notified.connect(self.notified)
            shown.view.redrawn.connect(self._follow_controls)
            queued = Qt.ConnectionType.QueuedConnection
            shown.view.lab.jobs.busy_changed.connect(self._presses.take, queued)

    def _follow_controls(self) -> None:
        self.trim.follow(self.stack.shown)

    def _show_caveat(self) -> None:
        self.footer.show_caveat(self.stack.shown.caveat if self.stack.shown else "")

    def _follow_view(self) -> None:
        if self.sender() is self.stack.shown and self.scenes and not self._is_following:
            self._follow_scene()

    def _follow_answer(self) -> None:
        if self.scenes and not self._is_following:
            self._note_beat()

    def _follow_scene(self) -> None:
        self._note_beat()
        if self.is_reading:
            self.reader.follow_beat()
        if self.shown.playing:  # and not in a drag, whose points must follow the mouse
            self._hold_frame()
        self.moved.emit()

    def _note_beat(self) -> None:
        """Put the beat that is really shown into the situation, as when it asked for the last."""
        is_up_to_date = self.situation is self._followed
        if is_up_to_date and (beat := self.beat_shown) != self.place.beat:
            self.current.become(self.situation.at_beat(beat))

    def _note_solved(self, scene: Scene) -> None:
        if not self._attempts.is_homework:
            self.progress.remember(scene)
            self.reader.show_ticks()
            self.show_heading()

    def _count_answers(self) -> None:
        if self._attempts.is_homework and self.scenes:
            self.show_heading()

    def _open_chapter(self, chapter: range) -> None:
        if self.number in chapter:
            self.current.become(self.situation.list_chapters(False))
        else:
            self.jump_to(self.reader.resumption(chapter, self.scenes))

    def _begin_anew(self) -> None:
        self.clear()
        self.current.become(self.situation.go_to(Place(self.situation.place.scene)))
