"""A kernel on strings, which are no vectors."""

import reprlib
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass
from typing import Any

import numpy as np

from statlearn_core.arrays import Floats, InputError, as_whole
from statlearn_core.progress import paced, report

MOST_CHARACTERS = 5_000_000  # in a list, so that every value is a whole number that floats hold
MOST_STRINGS = 5000  # a matrix has at most its square of values
_AT_ONCE = 100_000


@dataclass(frozen=True)
class Spectrum:
    """K(s, t) = Σ (times u occurs in s)·(times u occurs in t), over all strings u of length p.

    From Leslie, Eskin and Noble (2002). Occurrences may overlap. Capitals differ from small
    letters, but an accent is the same whether it is composed with its letter or follows it.

    >>> Spectrum(p=3)(["banana", "bandana"], ["ananas", "an"]).tolist()
    [[5.0, 0.0], [2.0, 0.0]]
    """

    p: int = 3

    def __post_init__(self) -> None:
        object.__setattr__(self, "p", as_whole(self.p, "p", least=1, most=100))

    def __call__(self, X: Collection[str], Z: Collection[str]) -> Floats:
        """K(x, z), of shape (n, m), for a list X of n strings and a list Z of m."""
        first, second = as_strings(X, "X"), as_strings(Z, "Z")
        if len(first) * len(second) > MOST_STRINGS**2:
            raise InputError(
                f"the matrix may have {MOST_STRINGS**2:,} values, "
                f"got {len(first):,} × {len(second):,}"
            )
        return self.matrix([*map(self.counts, paced(first))], [*map(self.counts, paced(second))])

    def counts(self, text: str) -> Counter[str]:
        """The spectrum itself: how often each substring of length p occurs."""
        text = unicodedata.normalize("NFC", text)
        starts, found = range(len(text) - self.p + 1), Counter[str]()
        for first in starts[::_AT_ONCE]:
            report()
            found.update(text[at : at + self.p] for at in starts[first : first + _AT_ONCE])
        return found

    @staticmethod
    def matrix(first: list[Counter[str]], second: list[Counter[str]]) -> Floats:
        """Of spectra. Sparse, since a string holds few of all the substrings."""
        from scipy.sparse import csr_array

        columns: dict[str, int] = {}

        def rows(spectra: list[Counter[str]]) -> Any:
            places = [columns.setdefault(u, len(columns)) for one in paced(spectra) for u in one]
            counts = [count for one in spectra for count in one.values()]
            return np.array(counts, float), places, np.cumsum([0, *map(len, spectra)])

        parts, values = (rows(first), rows(second)), np.zeros((len(first), len(second)))
        if columns and values.size:
            left, right = (csr_array(part, (len(part[2]) - 1, len(columns))) for part in parts)
            right, step = right.T.tocsr(), _AT_ONCE // len(second) + 1
            for start in range(0, len(first), step):
                report()
                values[start : start + step] = (left[start : start + step] @ right).toarray()
        return values


def as_strings(values: object, name: str) -> list[str]:
    expected = f"{name} must be a list of strings for the spectrum kernel"
    if isinstance(values, str):
        raise InputError(f"{expected}, got one string: write [{reprlib.repr(values)}]")
    unordered = isinstance(values, bytes | Mapping | Set) or getattr(values, "ndim", 1) != 1
    if unordered or not isinstance(values, Collection):
        raise InputError(f"{expected}, got {reprlib.repr(values)}")
    for index, value in enumerate(values):
        if not isinstance(value, str):
            raise InputError(f"{expected}, got {reprlib.repr(value)} at index {index}")
    if (size := sum(map(len, values))) > MOST_CHARACTERS:
        raise InputError(f"{name} may hold {MOST_CHARACTERS:,} characters in all, got {size:,}")
    return [*map(str, values)]


def refuse_strings(values: Any, name: str) -> None:
    """For the kernels on vectors."""
    listed = isinstance(values, list | tuple) or getattr(values, "ndim", 0) == 1
    if isinstance(values, str) or (listed and isinstance(next(iter(values), None), str)):
        raise InputError(
            f"{name} must be numbers for this kernel, got {reprlib.repr(values)}. "
            "Lists of strings need kernels.Spectrum()"
        )
