"""How long the lecture has lasted."""

from time import monotonic


class Stopwatch:
    def __init__(self) -> None:
        self._before = 0.0  # seconds, up to the last pause
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def text(self) -> str:
        minutes, seconds = divmod(int(self._seconds), 60)
        hours, minutes = divmod(minutes, 60)
        return f"{hours}:{minutes:02}:{seconds:02}"

    def run(self, running: bool) -> None:
        self._before, self._since = self._seconds, monotonic() if running else None

    def reset(self) -> None:
        self._before, self._since = 0, monotonic() if self.running else None

    @property
    def _seconds(self) -> float:
        return self._before + (0 if self._since is None else monotonic() - self._since)
