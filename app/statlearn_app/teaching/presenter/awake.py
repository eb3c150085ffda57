"""Keeps the screen from sleeping."""

import logging
import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wakepy import DBusAdapter

_DELAY = 1.0  # seconds, in which the first frame has the interpreter to itself


def bus_adapter() -> "type[DBusAdapter] | None":
    """wakepy's own collects garbage as it closes, which off the window's thread can crash Qt."""
    try:
        from wakepy.dbus_adapters.jeepney import JeepneyDBusAdapter
    except ImportError:  # Windows and macOS have no D-Bus
        return None

    class Adapter(JeepneyDBusAdapter):
        def close_connections(self) -> None:
            while self._connections:
                self.close_connection(self._connections.popitem()[1])

    return Adapter


class Awake:
    """Keeps the screen awake from a thread of its own, since the desktop may answer slowly."""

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

            with keep.presenting(on_fail="pass", dbus_adapter=bus_adapter()) as mode:
                if not mode.active:
                    log.warning("This desktop offers no way to keep the screen awake.")
                self._over.wait()
        except Exception as error:  # nothing here is worth interrupting a lecture for
            log.warning("Keeping the screen awake failed: %r", error)
