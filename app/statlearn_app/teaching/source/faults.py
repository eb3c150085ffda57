"""What is wrong in a source, and where."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from statlearn_app.text.markup import listing
from statlearn_app.text.numbers import counted
from statlearn_core import InputError

_MOST_LISTED = 12


class Fault(NamedTuple):
    path: Path
    line: int  # from 1
    cause: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {sentence(self.cause)}"


class LineError(InputError):
    """A fault in the file that is being read."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """An error that has no line yet gets this one."""
    try:
        yield
    except LineError:
        raise
    except InputError as error:
        raise LineError(line, str(error)) from None


def sentence(cause: str) -> str:
    """On one line, and with a full stop. Its first word may be a key, so it keeps its case."""
    cause = " ".join(cause.split())
    return cause if cause.endswith((".", "?")) else f"{cause}."


def first_of(faults: Sequence[Fault], folder: Path) -> str:
    """For a notice, with the file named as seen from the lesson's folder."""
    first = faults[0]._replace(path=faults[0].path.relative_to(folder))
    more = f" There {'are' if faults[2:] else 'is'} {counted(len(faults) - 1, 'more fault')}."
    return f"{first}{more if faults[1:] else ''}"


def unknown(kind: str, name: str, known: Collection[str]) -> str:
    """Offers the nearest name, or else all of them if they are few."""
    said = f"There is no {kind} called “{name[:40]}”."
    if near := get_close_matches(name[:40].lower(), known, 1, 0.7):
        return f"{said} Do you mean “{near[0]}”?"
    return (
        f"{said} The choices are {listing(list(known))}."
        if 1 < len(known) <= _MOST_LISTED
        else said
    )
