"""Threads that can be closed without waiting for them for ever."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

_closed: list[threading.Thread] = []


class Worker(ThreadPoolExecutor):
    def __init__(self, purpose: str) -> None:
        self._name = f"statlearn-{purpose}-{id(self)}-"
        super().__init__(1, self._name)

    def close(self) -> None:
        self.shutdown(wait=False, cancel_futures=True)
        _closed.extend(t for t in threading.enumerate() if t.name.startswith(self._name))


def wait_for_closed(seconds: float = 0.7) -> bool:
    """Whether they all ended in that time."""
    deadline = time.monotonic() + seconds
    for thread in _closed:
        thread.join(max(0, deadline - time.monotonic()))
    _closed[:] = [thread for thread in _closed if thread.is_alive()]
    return not _closed
