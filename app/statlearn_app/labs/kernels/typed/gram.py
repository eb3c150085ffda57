"""A typed K on the user's points: its entries, and what they prove about it."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

import numpy as np

from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.kernels.typed.arithmetics import BOUNDS, as_on_paper
from statlearn_app.labs.kernels.typed.formula import Formula
from statlearn_app.labs.kernels.typed.function import LARGEST_VALUE, TypedKernel
from statlearn_app.text.expressions import Expression
from statlearn_app.text.reals import Real, TooLargeError, exactly
from statlearn_core import InputError
from statlearn_core.arrays import Floats
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.progress import report
from statlearn_core.theory import mercer

MOST_POINTS = 300

_MOST_MENDED = 2000  # entries that floats cannot give
_AGREEMENT = 1e-9  # of floats with the true entries, as a share of the largest

Entry = tuple[int, int]  # a row and a column


class Undefined(Exception):
    """K has no value that can be used at this pair of points."""

    def __init__(self, entry: Entry, cause: str) -> None:
        super().__init__(cause)
        self.entry, self.cause = entry, cause


@dataclass(frozen=True, eq=False)
class Entries:
    """K for any two of the points, worked out from their decimals when it is first asked for."""

    formula: Formula
    points: PointSet
    _known: dict[Entry, Real] = field(default_factory=dict)

    def value(self, row: int, column: int) -> Real:
        """As it would be written down. Raises Undefined."""
        return as_on_paper(Real(*self.bounds(row, column)))

    def bounds(self, row: int, column: int) -> tuple[Fraction, Fraction]:
        """They are close, and sure to enclose K. Raises Undefined."""
        if (entry := (row, column)) not in self._known:
            self._known[entry] = self._worked_out(entry)
        return self._known[entry].low, self._known[entry].high

    def part(self, part: Expression, entry: Entry) -> list[Real]:
        x, z = ([exactly(decimal_value(v)) for v in self.points.xy[at].tolist()] for at in entry)
        return self.formula.part_at(part, x, z, BOUNDS)

    def _worked_out(self, entry: Entry) -> Real:
        report()
        try:
            (found,) = self.part(self.formula.tree, entry)
        except TooLargeError:
            raise Undefined(entry, "A number in it has too many digits.") from None
        except InputError as error:
            raise Undefined(entry, str(error)) from None
        if (size := abs(middle(found))) > LARGEST_VALUE:
            raise Undefined(entry, "Its size is over 10¹⁵⁰.")
        if (found.high - found.low) * 10**20 > max(size, Fraction(1, 10**30)):
            raise Undefined(entry, "That cannot be worked out precisely enough.")
        return found


def middle(number: Real) -> Fraction:
    """0 if the bounds enclose that."""
    return Fraction(0) if number.low <= 0 <= number.high else (number.low + number.high) / 2


@dataclass(frozen=True, eq=False)
class Gram:
    entries: Entries
    matrix: Floats
    proof: mercer.Refutation | None
    eigenvalues: Floats | None  # None unless the matrix is symmetric
    suits_floats: bool  # whether the learners, which begin in floats, would see this matrix

    @property
    def is_in_doubt(self) -> bool:
        """Its rounded entries are no kernel's, but that could not be proved of the true ones."""
        return not self.proof and (self.eigenvalues is None or self.eigenvalues[-1] < 0)


@lru_cache(maxsize=2)
def examined(kernel: TypedKernel, points: PointSet) -> Gram:
    """There must be from one to `MOST_POINTS` points. Raises Undefined."""
    entries = Entries(kernel.formula, points)
    rough = kernel.matrix(points.xy, points.xy)
    matrix = _mended(rough, entries)
    proof = mercer.refutation(matrix, entries.bounds)
    rounding = _AGREEMENT * np.abs(matrix).max()
    is_lopsided = proof and proof.kind == "asymmetry"
    is_symmetric = not is_lopsided and np.abs(matrix - matrix.T).max() <= rounding
    eigenvalues = mercer.eigenvalues((matrix + matrix.T) / 2) if is_symmetric else None
    return Gram(entries, matrix, proof, eigenvalues, bool(np.abs(rough - matrix).max() <= rounding))


def _mended(rough: Floats, entries: Entries) -> Floats:
    """With the true entries in place of all of a few, and otherwise of those that floats lose."""
    matrix = rough.copy()
    wanted = np.isnan(rough) | (len(rough) <= mercer.FEW)
    for count, (row, column) in enumerate(np.argwhere(wanted)[: _MOST_MENDED + 1].tolist()):
        matrix[row, column] = middle(Real(*entries.bounds(row, column)))
        if count == _MOST_MENDED:
            raise Undefined((row, column), "With so many points, each step must stay below 10³⁰⁰.")
    return matrix
