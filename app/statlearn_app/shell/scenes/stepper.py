"""Moves through the steps of one scene: its answer, its further views, and then its run."""

from PySide6.QtCore import QObject, QTimer, Signal

from statlearn_app.lesson.scene import Scene
from statlearn_app.values.timeline import Course
from statlearn_app.widgets.lab_view import AnyLabView

_MOST_PRESSES = 9  # a longer course is shown by a few presses, and then plays to its end
_FIRST_PRESSES = 4
_PLAY_MS, _SLOWEST_STEP_MS, _FRAME_MS = 5000, 450, 40


class Stepper(QObject):
    """`forward` and `back` say whether the scene had such a step. They act on the live state."""

    moved = Signal()

    def __init__(self, view: AnyLabView) -> None:
        super().__init__(view)
        self._view = view
        self.scene: Scene | None = None
        self.revealed = False
        self._shown = 0  # which view
        self._start: int | None = None  # where the course began
        self._stride = 1
        self._player = QTimer(self)
        self._player.timeout.connect(self._play_on)

    @property
    def playing(self) -> bool:
        return self._player.isActive()

    @property
    def answered(self) -> bool:
        """Whether the scene's written answer is due."""
        assert self.scene
        if not self.revealed or self._shown < self._last_view:
            return False
        if self.scene.conceals or not self._walks:
            return True
        course = self._view.course()
        return course.at >= course.last if course else not self._view.lab.jobs.busy

    @property
    def needs_result(self) -> bool:
        """Whether the next step can be taken only once the lab has computed."""
        return self._walks and self._shown == self._last_view and self._view.lab.jobs.busy

    def begin(self, scene: Scene, at_end: bool = False) -> None:
        self.scene = scene
        self.reveal((at_end and not scene.exercise) or not self._has_secret)
        self._show(self._last_view if at_end else 0)

    def reveal(self, revealed: bool = True) -> None:
        assert self.scene
        self.revealed = revealed
        self._view.concealed = self.scene.conceals and not revealed
        self._view.redraw()
        self.moved.emit()

    def stop(self) -> None:
        self._player.stop()

    def finish(self) -> None:
        self.stop()
        if course := self._course():
            self._go(course, course.last)

    def forward(self) -> bool:
        assert self.scene
        if self.scene.exercise:
            return False
        course = self._course()
        if self.playing:
            self.finish()
        elif not self.revealed:
            self.reveal()
        elif self._shown < self._last_view:
            self._show(self._shown + 1)
        elif course is None or course.at >= course.last:
            return False
        elif course.at < self._last_press(course):
            self._go(course, course.at + 1)
        else:
            self._play(course)
        return True

    def back(self) -> bool:
        assert self.scene
        if self.scene.exercise:
            return False
        self.stop()
        course = self._course()
        if course and self._start is not None and course.at > self._start:
            stop = min(course.at - 1, self._last_press(course))
            self._go(course, stop) if stop >= 0 else self._show(self._shown)
        elif self._shown:
            self._show(self._shown - 1)
        elif self.revealed and self._has_secret:
            self.reveal(False)
        else:
            return False
        return True

    @property
    def _last_view(self) -> int:
        assert self.scene
        return 0 if self.scene.exercise else len(self.scene.views) - 1

    @property
    def _walks(self) -> bool:
        return bool(self.scene and self.scene.walks and not self.scene.exercise)

    @property
    def _has_secret(self) -> bool:
        """A written answer takes a press of its own only where no other step would bring it."""
        assert self.scene
        alone = not (self._last_view or self._walks or self.scene.exercise)
        return self.scene.conceals or (alone and bool(self.scene.answer))

    def _course(self) -> Course | None:
        walking = self._walks and self.revealed and self._shown == self._last_view
        course = self._view.course() if walking else None
        if course and self._start is None:
            self._start = course.at
        return course

    def _last_press(self, course: Course) -> int:
        start = self._start or 0
        return course.last if course.last - start <= _MOST_PRESSES else start + _FIRST_PRESSES

    def _show(self, number: int) -> None:
        assert self.scene
        self.stop()
        self._shown, self._start = number, None
        self._view.restore(self.scene.views[number])
        self.moved.emit()

    def _go(self, course: Course, stop: int) -> None:
        if stop != course.at:
            course.go(stop)
        self.moved.emit()

    def _play(self, course: Course) -> None:
        left = course.last - course.at
        self._stride = -(-left * _FRAME_MS // _PLAY_MS)
        self._player.start(min(max(_PLAY_MS // left, _FRAME_MS), _SLOWEST_STEP_MS))
        self._play_on()

    def _play_on(self) -> None:
        if self._view.lab.jobs.busy:
            return
        course = self._course()
        if course is None or course.at + self._stride >= course.last:
            self.finish()
        else:
            self._go(course, course.at + self._stride)
