"""Keeps the screen from sleeping."""

import logging
import threading

_DELAY = 1.0  # seconds, in which the first frame has the interpreter to itself


class Awake:
    """On a thread of its own, since the desktop may be slow to answer."""

    def __init__(self) -> None:
        self._over = threading.Event()
        self.thread = threading.Thread(target=self._hold, name="awake", daemon=True)
        self.thread.start()

    def end(self) -> None:
        self._over.set()

    def _hold(self) -> None:
        if self._over.wait(_DELAY):
            return
        log = logging.getLogger("statlearn")
        try:
            from wakepy import keep

            with keep.presenting(on_fail="pass") as mode:
                if not mode.active:
                    log.warning("This desktop offers no way to keep the screen awake.")
                self._over.wait()
        except Exception as error:  # nothing here is worth interrupting a lecture for
            log.warning("Keeping the screen awake failed: %r", error)
