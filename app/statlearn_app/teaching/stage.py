"""Shows a list of scenes, one at a time, and takes the clicker's presses."""

from collections import deque
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QSizePolicy, QWidget

from statlearn_app.lesson.scene import Scene, Scenes
from statlearn_app.teaching.attempts import Attempts
from statlearn_app.teaching.progress import Progress
from statlearn_app.teaching.scene_view import SceneView
from statlearn_app.text.markup import escape, tint
from statlearn_app.widgets.controls.actions import Action, menu_button, text_button, tool_button
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.layout import insert, row, stack
from statlearn_app.widgets.typeset.labels import FittedLabel

_PATIENCE_MS = 4000  # a press waits this long for a run, and then goes on without it


class _Blank(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("blank")
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


class Stage(QWidget):
    entered = Signal()  # another scene is showing
    notified = Signal(str, bool)

    def __init__(self, progress: Progress, attempts: Attempts, commands: list[Action]) -> None:
        """`commands` are the window's, and become buttons in the heading."""
        super().__init__()
        self.scenes: Scenes = ()
        self.number = 0
        self.progress = progress
        self._views: dict[str, SceneView] = {}
        self._attempts = attempts
        self._presses: deque[Callable[[], None]] = deque()
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(partial(self._take_presses, impatient=True))
        self.back = Action(self, "Back", partial(self._press, self._back), "PgUp", "previous")
        self.forward = Action(self, "On", partial(self._press, self._forward), "PgDown", "next")
        self.restore = Action(self, "Restore", self._restore, "R")
        self.blanking = Action(self, "Blank the screen", self._toggle_blank, "B .")
        for action in (self.back, self.forward):  # even over an open list
            action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        self.title, self.count = FittedLabel(1, 1.45, bold=True), caption("")
        self.contents = QMenu("Scenes", self)
        self.contents.aboutToShow.connect(self._list_scenes)
        self._buttons = row(
            tool_button(self.back, 22),
            tool_button(self.forward, 22),
            menu_button(self.contents),
            *map(text_button, (self.restore, *commands)),
            margins=(8, 0, 0, 0),
        )
        heading = row((self.title, 1), self.count, self._buttons, margins=(20, 5, 14, 5))
        heading.setObjectName("heading")
        stack(self, heading)
        self.blank = _Blank(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def scene(self) -> Scene:
        return self.scenes[self.number]

    @property
    def shown(self) -> SceneView:
        return self._views[self.scene.lab]

    @property
    def busy(self) -> bool:
        return bool(self._presses) or self.shown.busy

    def show_scenes(self, scenes: Scenes, number: int = 0) -> None:
        self.scenes = scenes
        self._presses.clear()
        self._enter(number)

    def go_to(self, number: int, at_end: bool = False) -> None:
        self.shown.stepper.stop()
        self._enter(number, at_end)

    def set_presenting(self, presenting: bool) -> None:
        self._buttons.setVisible(not presenting)
        self.blanking.setEnabled(presenting)
        self.blank.hide()

    def show_for_print(self) -> None:
        self.shown.exercise.hide()
        self.count.setText(f"{self.number + 1} / {len(self.scenes)}")

    def shut_down(self) -> None:
        self._presses.clear()
        for shown in self._views.values():
            shown.stepper.stop()
            shown.view.shut_down()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.blank.resize(self.size())

    def _enter(self, number: int, at_end: bool = False) -> None:
        self.number, lab = number, self.scenes[number].lab
        if lab not in self._views:
            shown = self._views[lab] = SceneView(lab, self._attempts)
            insert(self, -1, shown, stretch=1)
            shown.view.notified.connect(self.notified)
            shown.view.lab.jobs.busy_changed.connect(
                self._take_presses, Qt.ConnectionType.QueuedConnection
            )
            shown.exercise.solved.connect(self._note_solved)
        for shown in sorted(self._views.values(), key=lambda shown: shown is self.shown):
            shown.setVisible(shown is self.shown)
        self.shown.begin(self.scene, at_end)
        if at_end:
            self._presses.appendleft(self.shown.stepper.finish)
        self.shown.exercise.focus()
        self._show_heading()
        self.entered.emit()
        self._take_presses()

    def _show_heading(self) -> None:
        tick = tint(" ✓", "good") * self.progress.has_solved(self.scene)
        self.title.show_markup(escape(self.scene.title) + tick)
        exercises = [scene for scene in self.scenes if scene.exercise]
        solved = sum(map(self.progress.has_solved, exercises))
        score = f"{solved} solved   ·   " if self.scene.exercise else ""
        self.count.setText(f"{score}{self.number + 1} / {len(self.scenes)}")

    def _note_solved(self) -> None:
        self.progress.remember(self.scene)
        self._show_heading()

    def _list_scenes(self) -> None:
        self.contents.clear()
        for number, scene in enumerate(self.scenes):
            tick = "  ✓" * self.progress.has_solved(scene)
            action = self.contents.addAction(
                f"{number + 1}.  {scene.title}{tick}".replace("&", "&&")
            )
            action.triggered.connect(lambda _checked=False, number=number: self.go_to(number))
            if number == self.number:
                self.contents.setActiveAction(action)

    def _press(self, step: Callable[[], None]) -> None:
        if popup := QApplication.activePopupWidget():
            popup.close()
        if self.blank.isVisible():
            self.blank.hide()
        else:
            self._presses.append(step)
            self._take_presses()

    def _take_presses(self, impatient: bool = False) -> None:
        """Presses that come before a run is computed are neither lost nor taken out of turn."""
        while self._presses and (impatient or not self.shown.stepper.needs_result):
            self._presses.popleft()()
        if not self._presses:
            self._patience.stop()
        elif not self._patience.isActive():
            self._patience.start()

    def _forward(self) -> None:
        if not self.shown.stepper.forward() and self.number + 1 < len(self.scenes):
            self.go_to(self.number + 1)

    def _back(self) -> None:
        if not self.shown.stepper.back() and self.number:
            self.go_to(self.number - 1, at_end=True)

    def _restore(self) -> None:
        self.blank.hide()
        self._presses.clear()
        if self.scene.exercise:
            self.shown.exercise.start_again()
        else:
            self._enter(self.number)

    def _toggle_blank(self) -> None:
        self.blank.setVisible(not self.blank.isVisible())
        self.blank.raise_()
