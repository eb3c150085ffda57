"""The types of a lab's state and result, and the answer by which a lab is checked."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

S = TypeVar("S", bound=msgspec.Struct)
R = TypeVar("R")


@dataclass(frozen=True)
class KnownAnswer(Generic[S]):
    """An edit, and words that the verdict must then hold. `--self-test` checks it."""

    edit: Callable[[S], S]
    expected: str


def finished(results: Iterable[R]) -> R:
    """The last that an analysis gives, without holding on to the others."""
    return deque(results, maxlen=1)[0]
