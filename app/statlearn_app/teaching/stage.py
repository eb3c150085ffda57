"""Shows a list of scenes, one at a time, and takes the clicker's presses.

A lesson with chapters is read instead, unless it is being presented.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent, QResizeEvent, QWhatsThisClickedEvent
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy, QWidget

from statlearn_app.lesson.scene import Scene, Scenes
from statlearn_app.runtime import theme
from statlearn_app.runtime.motion import Move
from statlearn_app.teaching import numbering
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.exercises.name_bar import NameBar
from statlearn_app.teaching.exercises.panel import ExercisePanel
from statlearn_app.teaching.exercises.progress import Progress
from statlearn_app.teaching.frame_hold import FrameHold
from statlearn_app.teaching.heading import Heading
from statlearn_app.teaching.reading.chapters import chapters_of
from statlearn_app.teaching.reading.contents import Contents
from statlearn_app.teaching.reading.reader import Reader
from statlearn_app.teaching.scene_view import END, START, LabScene, SceneView, Step
from statlearn_app.teaching.wings import Wings
from statlearn_app.widgets.controls.actions import Action
from statlearn_app.widgets.layout import row, stack
from statlearn_app.widgets.screen_reader import Announcer
from statlearn_app.widgets.typeset.definition import Definition
from statlearn_app.widgets.typeset.note import Note

_COLUMN_EMS, _COLUMN_SHARE = 35, 0.45
_UNSIGNED = "Type your name above, and press Return."
_PATIENCE_MS = 4000  # a press waits this long for a run, and then goes on without it


class Place(NamedTuple):
    number: int = 0
    step: Step = START


class _Blank(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("blank")
        self.setCursor(Qt.CursorShape.BlankCursor)


class Stage(QWidget):
    entered = Signal()  # another scene is showing
    moved = Signal()  # or another step of it
    stirred = Signal()  # or it is blanked, or has another size
    hidden = Signal()
    notified = Signal(str, bool)
    section_wanted = Signal(str)

    def __init__(self, progress: Progress, attempts: Attempts, commands: list[Action]) -> None:
        """`commands` are the window's, and become buttons in the heading."""
        super().__init__()
        self.scenes: Scenes = ()
        self.number = 0
        self.progress, self._attempts = progress, attempts
        self.wings = Wings(attempts)
        self.reader = Reader(self, self.wings, progress, attempts)
        self.chapters, self.name_bar = Contents(progress, attempts), NameBar(attempts)
        self._unsigned = Note(1.4, "muted", centred=True, text=_UNSIGNED)
        self.reading = False
        self.has_heading = True
        self.presenting = self.editing = False
        self.prepares = False  # the next scene
        self.held = ""  # the tool in the presenter's hand
        self._covers: list[QWidget] = []
        self._hold = FrameHold(self)
        self._left: Place | None = None  # by the last jump
        self._pressed_at: QPoint | None = None
        self._presses: deque[Callable[[], None]] = deque()
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(partial(self._take_presses, impatient=True))
        self.back = Action(self, "Back", partial(self._press, self._back), "PgUp", "previous")
        self.forward = Action(self, "On", partial(self._press, self._forward), "PgDown", "next")
        self.restore = Action(self, "Restore", self._restore, "R")
        self.blanking = Action(self, "Blank the screen", self._toggle_blank, "B .")
        for action in (self.back, self.forward):  # even over an open list
            action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        self.listing = Action(self, "Chapters", self.list_chapters)
        turning = self.back, self.forward
        self.heading = Heading(progress, attempts, turning, self.listing, [self.restore, *commands])
        self.title, self.count = self.heading.title, self.heading.count
        self._body = row(self.reader.column, (self.wings, 1), gap=0)
        self._body.setObjectName("paper")
        pages = self._body, self.chapters, self._unsigned
        stack(self, self.heading, self.name_bar, *((page, 1) for page in pages))
        for part in (self.reader.column, self.name_bar, *pages[1:]):
            part.hide()
        self.blank = _Blank()
        self.cover_with(self.blank)
        self.moved.connect(self.stirred)
        self.moved.connect(Announcer(self, lambda: [self.title, *self.findChildren(Note)]).stir)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.wings.created.connect(self._take_on)
        self.reader.panel_added.connect(self._take_on_panel)
        self.reader.column.turned.connect(partial(self.go_to, by_hand=True))
        self.reader.column.continued.connect(self._read_on)
        self.heading.chosen.connect(self.jump_to)
        self.chapters.chosen.connect(self._open_chapter)
        self.name_bar.signed.connect(self._begin_anew)
        attempts.changed.connect(self._count_answers)
        theme.active.changed.connect(self._size_column)

    @property
    def scene(self) -> Scene:
        return self.scenes[self.number]

    @property
    def shown(self) -> SceneView:
        assert self.wings.shown
        return self.wings.shown

    @property
    def panel(self) -> ExercisePanel | None:
        if self.reading:
            return self.reader.panel
        return self.shown.exercise if self.scene.exercise else None

    @property
    def place(self) -> Place:
        return Place(self.number, self.shown.step)

    @property
    def busy(self) -> bool:
        coming = self.shown.busy or self.reader.column.busy
        return bool(self._presses) or coming or self._hold.active

    @property
    def moves(self) -> list[Move]:
        return [move for move in self.shown.findChildren(Move) if move.running]

    @property
    def at_rest(self) -> bool:
        return not (self.busy or self.moves)

    def cover_with(self, cover: QWidget) -> None:
        """It is hidden at first, and always has the stage's size."""
        cover.setParent(self)
        cover.hide()
        cover.setGeometry(self.rect())
        self._covers.append(cover)

    def clear(self) -> None:
        """Before the attempts become another lesson's, which the exercise must not write to."""
        self.reader.close()
        if self.wings.shown:
            self.shown.exercise.end()
        self.scenes = ()

    def show_scenes(self, scenes: Scenes, number: int = 0, step: Step = START) -> None:
        self.scenes, self._left = scenes, None
        self._presses.clear()
        self.name_bar.refresh()
        self._choose_mode()
        self.go_to(number, step)

    def exchange(self, scenes: Scenes, number: int) -> None:
        """Another version of its lesson. A scene that is the same keeps what was tried in it."""
        is_same = scenes[number] is self.scene and not (self.reading or chapters_of(scenes))
        if is_same:
            self.scenes, self.number, self._left = scenes, number, None
            self._prepare_next()
            self.show_heading()
            self.moved.emit()
        else:
            step = END if self.shown.finished and self.shown.step != START else self.shown.step
            self.clear()
            self.show_scenes(scenes, number, step)

    def go_to(self, number: int, step: Step = START, by_hand: bool = False) -> None:
        """`by_hand` is a reader's scroll or click, which the column must not undo."""
        self.number = number
        self.name_bar.turn_to(self.scene)
        unsigned = self._attempts.is_homework and not self._attempts.student
        self._show_page(self._unsigned if unsigned else self._body)
        if self.reading:
            self.reader.show_scene(self.scenes, number, step, scrolls=not by_hand)
        else:
            self.wings.show_scene(self.scene, step)
        focus = QApplication.focusWidget()
        if unsigned:
            self.name_bar.field.setFocus()
        elif not (by_hand and focus and self.reader.column.section.isAncestorOf(focus)):
            typing = not by_hand and self.panel and self.panel.focus()
            if not typing:
                (self.shown.view or self).setFocus()
        self._prepare_next()
        self._hold_frame()
        self.entered.emit()
        self.moved.emit()
        self._take_presses()

    def jump_to(self, number: int, step: Step = START) -> None:
        self.blank.hide()
        self._presses.clear()
        self._left = self.place
        self.go_to(number, step)

    def jump_back(self) -> None:
        if self._left:
            self.jump_to(*self._left)

    def list_chapters(self) -> None:
        """Or back from them."""
        if not self.chapters.isHidden():
            self._show_page(self._body)
        elif self.reading and not self._body.isHidden():
            self.shown.stepper.stop()
            self._show_page(self.chapters)
            self.chapters.list_chapters(self.scenes, self.number)

    def set_presenting(self, presenting: bool, prepares: bool = False) -> None:
        self.heading.buttons.setVisible(not presenting)
        self.blanking.setEnabled(presenting)
        if (presenting, prepares) != (self.presenting, self.prepares):
            self.presenting, self.prepares = presenting, prepares
            self.blank.hide()
            if self.scenes and self.reading != self._is_for_reading:
                place = self.place
                self._choose_mode()
                self.go_to(*place)
            self.set_editing(False)
            self._prepare_next()

    def set_editing(self, editing: bool) -> None:
        """Whether a click adds a point, while presenting."""
        self.editing = editing
        for view in (view for views in self.wings.views.values() for view in views):
            view.editing = editing or not self.presenting
            if view.stepper.scene:
                view.arrange()
        if self.scenes:
            self.show_heading()

    def show_heading(self, status: str = "") -> None:
        if self.chapters.isHidden():
            status = status or self.held or "Editing" * self.editing
            self.heading.show_scene(self.scenes, self.number, self.reading, status)
        else:
            self.heading.show_chapters()
        is_untitled = self.presenting and "title" in self.scene.hidden
        self.heading.setVisible(self.has_heading and not is_untitled)
        if layout := self.layout():
            layout.activate()

    def show_for_print(self) -> None:
        self.shown.exercise.hide_help()
        self.count.setText(numbering.place(self.scenes, self.number))

    def shut_down(self) -> None:
        self._presses.clear()
        self.reader.close()
        self.wings.shut_down()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QWhatsThisClickedEvent):
            Definition(self, event.href())
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for cover in self._covers:
            cover.resize(self.size())
        self._size_column()
        self.stirred.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        self.hidden.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Only what no point and no control has taken gets here."""
        self._pressed_at = event.globalPosition().toPoint() if self.presenting else None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, self._pressed_at = self._pressed_at, None
        ways = {Qt.MouseButton.LeftButton: self.forward, Qt.MouseButton.RightButton: self.back}
        if start is not None and event.button() in ways:
            moved = (event.globalPosition().toPoint() - start).manhattanLength()
            if moved < QApplication.startDragDistance():
                ways[event.button()].trigger()

    @property
    def _is_for_reading(self) -> bool:
        return not self.presenting and bool(chapters_of(self.scenes))

    def _choose_mode(self) -> None:
        self.reader.close()
        self.reading = self.wings.wordless = self._is_for_reading
        self.reader.column.setVisible(self.reading)

    def _show_page(self, shown: QWidget) -> None:
        for page in (self._body, self.chapters, self._unsigned):
            page.setVisible(page is shown)
        self.listing.setText("Read" if shown is self.chapters else "Chapters")
        self.show_heading()

    def _size_column(self) -> None:
        wanted = max(theme.em(_COLUMN_EMS), round(self.width() * 0.36))
        self.reader.column.setFixedWidth(min(wanted, round(self.width() * _COLUMN_SHARE)))

    def _open_chapter(self, chapter: range) -> None:
        if self.number in chapter:
            self._show_page(self._body)
        else:
            self.jump_to(self.reader.resumption(chapter, self.scenes))

    def _read_on(self) -> None:
        if self.number != self.reader.column.last:
            self.go_to(self.reader.column.last)
        self.forward.trigger()

    def _begin_anew(self) -> None:
        self.show_scenes(self.scenes, self.number)

    def _count_answers(self) -> None:
        if self._attempts.is_homework and self.scenes:
            self.show_heading()

    def _take_on_panel(self, panel: ExercisePanel) -> None:
        panel.solved.connect(self._note_solved)
        panel.section_wanted.connect(self.section_wanted, Qt.ConnectionType.QueuedConnection)

    def _take_on(self, shown: SceneView) -> None:
        shown.editing = self.editing or not self.presenting
        shown.moved.connect(self._follow_step)
        self._take_on_panel(shown.exercise)
        if isinstance(shown, LabScene):
            shown.view.notified.connect(self.notified)
            queued = Qt.ConnectionType.QueuedConnection
            shown.view.lab.jobs.busy_changed.connect(self._take_presses, queued)

    def _follow_step(self) -> None:
        if self.sender() is not self.wings.shown or not self.scenes:
            return
        if self.reading:
            self.reader.follow_step()
        if self.reading or self.shown.stepper.scene is self.scene:
            if self.shown.stepper.playing:  # and not in a drag, whose points must follow the mouse
                self._hold_frame()
            self.moved.emit()

    def _hold_frame(self) -> None:
        if self.prepares:
            self._hold.until_finished(self.shown)

    def _prepare_next(self) -> None:
        following = self.scenes[self.number + 1 :] if self.prepares else ()
        self.wings.prepare(following[0] if following else None)

    def _note_solved(self, scene: Scene) -> None:
        if not self._attempts.is_homework:
            self.progress.remember(scene)
            self.reader.show_ticks()
            self.show_heading()

    def _press(self, step: Callable[[], None]) -> None:
        unseen = self.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)  # as a preview's is
        if not unseen and (popup := QApplication.activePopupWidget()):
            popup.close()
        if self.blank.isVisible():
            self.blank.hide()
        elif not self._body.isHidden():
            self._presses.append(step)
            self._take_presses()

    def _take_presses(self, impatient: bool = False) -> None:
        """Presses that come before a run is computed are neither lost nor taken out of turn."""
        while self._presses and (impatient or not self.shown.stepper.needs_result):
            self._presses.popleft()()
            self._hold_frame()
        if not self._presses:
            self._patience.stop()
        elif not self._patience.isActive():
            self._patience.start()

    def _forward(self) -> None:
        if (self.panel and self.panel.reveal_prediction()) or self.shown.forward():
            return
        if self.number + 1 < len(self.scenes):
            self.go_to(self.number + 1)
        else:
            self.list_chapters()

    def _back(self) -> None:
        if (self.reading or not self.shown.back()) and self.number:
            self.go_to(self.number - 1, END)

    def _restore(self) -> None:
        """Undoes a what-if, and stays at its step."""
        self.blank.hide()
        self._presses.clear()
        if self.panel:
            self.panel.start_again()
        else:
            self.shown.begin(self.shown.scene, self.shown.step)
            self._hold_frame()

    def _toggle_blank(self) -> None:
        self.blank.setVisible(not self.blank.isVisible())
        self.blank.raise_()
        self.stirred.emit()
