"""Takes a lab to the stops of its run, or plays the rest of a long one."""

from PySide6.QtCore import QObject, QTimer, Signal

from statlearn_app.labkit.view import AnyLabView
from statlearn_app.teaching.beats import Run

_PLAY_MS, _SLOWEST_STEP_MS, _FRAME_MS = 5000, 450, 40


class RunPlayer(QObject):
    played = Signal()  # the run has moved on by itself

    def __init__(self, view: AnyLabView) -> None:
        super().__init__(view)
        self.run: Run | None = None  # as it was last measured
        self._view = view
        self._stride = 1
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._play_on)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def forget(self) -> None:
        self.stop()
        self.run = None

    def measure(self, has_begun: bool, round_up: bool = False) -> int:
        """Measure the run as the lab has it now, and count the presses that lead to its stop.

        A run that has not begun starts wherever the lab is.
        """
        stops = self._view.clicker_stops()
        if stops is None:
            start = self.run.start if self.run else 0
            self.run = Run(start, start)
            return 0
        start = min(self.run.start, stops.at) if self.run and has_begun else stops.at
        self.run = Run(start, max(stops.last, stops.at), stops.presses_per_step)
        return self.run.presses_to(stops.at, round_up)

    def seek(self, presses: int) -> None:
        """Go straight to the stop that so many presses lead to."""
        assert self.run
        self.stop()
        stops, stop = self._view.clicker_stops(), self.run.stop_after(presses)
        if stops and stop != stops.at:
            stops.go(stop)

    def play(self) -> None:
        """Play to the end, within a few seconds."""
        if (stops := self._view.clicker_stops()) and (left := stops.last - stops.at) > 0:
            self._stride = -(-left * _FRAME_MS // _PLAY_MS)
            self._timer.start(min(max(_PLAY_MS // left, _FRAME_MS), _SLOWEST_STEP_MS))
            self._play_on()

    def stop(self) -> None:
        """Stop playing, and stay at the present stop."""
        self._timer.stop()

    def finish(self) -> None:
        """Stop playing, and go to the end."""
        self.stop()
        if (stops := self._view.clicker_stops()) and stops.at != stops.last:
            stops.go(stops.last)
        self.played.emit()

    def _play_on(self) -> None:
        if self._view.lab.jobs.busy:
            return
        stops = self._view.clicker_stops()
        if stops is None or stops.at + self._stride >= stops.last:
            self.finish()
        else:
            stops.go(stops.at + self._stride)
            self.played.emit()
