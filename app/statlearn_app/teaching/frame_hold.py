"""Keeps the last frame on screen for a moment, in place of one that is not finished."""

from PySide6.QtCore import QDeadlineTimer, QObject, QTimer
from PySide6.QtWidgets import QWidget

from statlearn_app.teaching.scene_view import SceneView

_LONGEST_MS = 400  # slower work shows its progress


class FrameHold(QObject):
    """Stops the window's painting while a lab computes a beat that could not be prepared."""

    def __init__(self, stage: QWidget) -> None:
        super().__init__(stage)
        self._stage = stage
        self._view: SceneView | None = None
        self._deadline = QDeadlineTimer()
        self._timer = QTimer(self, interval=4)
        self._timer.timeout.connect(self._look)

    @property
    def active(self) -> bool:
        return self._timer.isActive()

    def until_finished(self, view: SceneView) -> None:
        self._view = view
        if not self.active and _is_unfinished(view):
            self._deadline.setRemainingTime(_LONGEST_MS)
            self._timer.start()
            self._stage.window().setUpdatesEnabled(False)

    def _look(self) -> None:
        assert self._view
        if self._deadline.hasExpired() or not _is_unfinished(self._view):
            self._timer.stop()
            self._stage.window().setUpdatesEnabled(True)
            self._stage.window().repaint()  # Qt has dropped its request, and makes no other


def _is_unfinished(shown: SceneView) -> bool:
    lab = shown.view and shown.view.lab
    return bool(lab and lab.jobs.busy and lab.result is None)
