"""Moves through the steps of one scene: its answer, its further views, and then its run."""

from PySide6.QtCore import QObject, QTimer, Signal

from statlearn_app.contract.timeline import Stops
from statlearn_app.labkit.lab_view import AnyLabView
from statlearn_app.lesson.scene import Scene

_MOST_PRESSES = 9  # a longer run is shown by a few presses, and then plays to its end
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
        self._start: int | None = None  # where the stops began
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
        stops = self._view.clicker_stops()
        return stops.at >= stops.last if stops else not self._view.lab.jobs.busy

    @property
    def needs_result(self) -> bool:
        """Whether the next step can be taken only once the lab has computed."""
        return self._walks and self._shown == self._last_view and self._view.lab.jobs.busy

    def begin(self, scene: Scene, at_end: bool = False) -> None:
        self.scene = scene
        self.reveal((at_end and not scene.exercise) or not self._has_secret)
        self._show(self._last_view if at_end else 0)

    def reveal(self, revealed: bool = True) -> None:
        self.revealed = revealed
        self.moved.emit()

    def stop(self) -> None:
        self._player.stop()

    def finish(self) -> None:
        self.stop()
        if stops := self._clicker_stops():
            self._go(stops, stops.last)

    def forward(self) -> bool:
        assert self.scene
        if self.scene.exercise:
            return False
        stops = self._clicker_stops()
        if self.playing:
            self.finish()
        elif not self.revealed:
            self.reveal()
        elif self._shown < self._last_view:
            self._show(self._shown + 1)
        elif stops is None or stops.at >= stops.last:
            return False
        elif stops.at < self._last_press(stops):
            self._go(stops, stops.at + 1)
        else:
            self._play(stops)
        return True

    def back(self) -> bool:
        assert self.scene
        if self.scene.exercise:
            return False
        self.stop()
        stops = self._clicker_stops()
        if stops and self._start is not None and stops.at > self._start:
            stop = min(stops.at - 1, self._last_press(stops))
            self._go(stops, stop) if stop >= 0 else self._show(self._shown)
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

    def _clicker_stops(self) -> Stops | None:
        walking = self._walks and self.revealed and self._shown == self._last_view
        stops = self._view.clicker_stops() if walking else None
        if stops and self._start is None:
            self._start = stops.at
        return stops

    def _last_press(self, stops: Stops) -> int:
        start = self._start or 0
        few = stops.last - start <= _MOST_PRESSES * stops.presses_per_step
        return stops.last if few else start + _FIRST_PRESSES * stops.presses_per_step

    def _show(self, number: int) -> None:
        assert self.scene
        self.stop()
        self._shown, self._start = number, None
        self._view.restore(self.scene.views[number])
        self.moved.emit()

    def _go(self, stops: Stops, stop: int) -> None:
        if stop != stops.at:
            stops.go(stop)
        self.moved.emit()

    def _play(self, stops: Stops) -> None:
        left = stops.last - stops.at
        self._stride = -(-left * _FRAME_MS // _PLAY_MS)
        self._player.start(min(max(_PLAY_MS // left, _FRAME_MS), _SLOWEST_STEP_MS))
        self._play_on()

    def _play_on(self) -> None:
        if self._view.lab.jobs.busy:
            return
        stops = self._clicker_stops()
        if stops is None or stops.at + self._stride >= stops.last:
            self.finish()
        else:
            self._go(stops, stops.at + self._stride)
