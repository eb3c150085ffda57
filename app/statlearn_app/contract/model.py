"""What a lab's `model` module offers."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import msgspec

from statlearn_app.text.numbers import Range

S = TypeVar("S", bound=msgspec.Struct)
R = TypeVar("R")


@dataclass(frozen=True)
class KnownAnswer(Generic[S]):
    """An edit, and words that the verdict must then hold. `--self-test` checks it."""

    edit: Callable[[S], S]
    expected: str


class LabModel(Protocol[S, R]):
    @property
    def CONTROLS(self) -> Mapping[str, str]:
        """What a scene can offer, mostly fields of the state, and their captions."""

    @property
    def RANGES(self) -> Mapping[str, Range]:
        """What each numeric field of the state may hold."""

    @property
    def CODE(self) -> Mapping[str, str]:
        """The textbook's modules that it teaches, each with the page that opens on it, if any."""

    def initial(self) -> S: ...

    def check(self, state: S) -> None:
        """Raise InputError unless the lab can show this state, which came from a file."""

    def inputs(self, state: S) -> object:
        """What the analysis depends on. While this stays equal, the result is kept."""

    def analyse(self, state: S, previous: R | None) -> Iterator[R]:
        """Ever more complete results, the quick part first. Runs on a worker thread.

        `previous` is the last result shown, from which unchanged parts may be taken.
        """

    def known_answer(self) -> KnownAnswer[S]: ...


def finished(results: Iterable[R]) -> R:
    """The last that an analysis gives, without holding on to the others."""
    return deque(results, maxlen=1)[0]
