"""Lets a caller watch and interrupt long work without an argument on every function."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, islice
from typing import TypeVar

Watcher = Callable[[float | None], None]

_Item = TypeVar("_Item")
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Interrupted(Exception):
    """What a watcher raises to stop the work."""


def report(fraction: float | None = None) -> None:
    """Tell the watcher how far the work is, if that is known. The watcher may raise to stop it."""
    watcher = _watcher.get()
    if watcher is not None:
        watcher(fraction)


def batches(items: Iterable[_Item], size: int = 2000) -> Iterator[list[_Item]]:
    """The items, some at a time, with a report after each full batch."""
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch
        if len(batch) == size:
            report()


def paced(items: Iterable[_Item], every: int = 2000) -> Iterator[_Item]:
    """The items, with a report now and then, so that a long loop over them can be stopped."""
    return chain.from_iterable(batches(items, every))


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
