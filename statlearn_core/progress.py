"""Lets a caller watch and interrupt long work without an argument on every function."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

__all__: list[str] = []

Watcher = Callable[[float | None], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Interrupted(Exception):
    """What a watcher raises to stop the work."""


def report(fraction: float | None = None) -> None:
    """Tell the watcher how far the work is, if that is known. The watcher may raise to stop it."""
    watcher = _watcher.get()
    if watcher is not None:
        watcher(fraction)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
