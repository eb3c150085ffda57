"""Lets a caller watch and interrupt long work without an argument on every function."""

import math
import time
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
def as_one_step(fraction: float, most_seconds: float = math.inf) -> Iterator[None]:
    """Work that is one step of a longer job: whatever it reports, the watcher hears `fraction`.

    Raises TimeoutError at the first report after `most_seconds`.
    """
    outer, deadline = _watcher.get(), time.monotonic() + most_seconds

    def pass_on(_own: float | None = None) -> None:
        if outer is not None:
            outer(fraction)
        if time.monotonic() > deadline:
            raise TimeoutError(f"it takes more than {most_seconds:g} s")

    if outer is not None:
        outer(fraction)
    with watching(pass_on):
        yield


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
