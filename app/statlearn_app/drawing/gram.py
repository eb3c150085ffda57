"""The dual form, as the perceptron and the kernel perceptron both show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, localcontext
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from statlearn_app.drawing.points import PointSet
from statlearn_app.text.digits import present
from statlearn_app.text.markup import Cell
from statlearn_app.text.numbers import as_shown
from statlearn_core.arrays import Floats, Ints
from statlearn_core.exact.points import ExactPoints

if TYPE_CHECKING:
    from statlearn_core.kernels import Kernel

_BLOCK = 100
_MOST_IN_DECIMALS = 30 * 30 * 2  # coordinates times points, since decimals are slow
MOST_NUMBERED = 8  # points, beyond which the cells show only colours


@dataclass(frozen=True, eq=False)
class GramBlock:
    values: Floats
    names: list[str]
    lit: int | None
    caption: str
    kernel: "Kernel"
    xy: Floats
    first: int = 0  # the position of its first row in the whole matrix
    # By their titles: rows of cells above a numbered matrix, and columns after it.
    above: Mapping[str, Sequence[Cell]] = field(default_factory=dict)
    after: Mapping[str, Sequence[Cell]] = field(default_factory=dict)
    texts: Sequence[Sequence[str]] = ()  # of a numbered matrix, if floats cannot give them
    marked: Sequence[tuple[int, int]] = ()  # entries, by row and column, that a proof uses
    chosen: tuple[int, int] | None = None

    def is_exact_to(self, digits: int) -> bool:
        """Whether the values, rounded to so many digits, are the kernel's own."""
        points = ExactPoints(self.xy)
        if not (whole := self.kernel.in_integers(points.scale)):
            return False
        of_rows, unit = whole
        return all(
            Fraction(as_shown(value, digits)) == Fraction(of_rows(x, z), unit)
            for x, row in zip(points.rows, self.values.tolist(), strict=True)
            for z, value in zip(points.rows, row, strict=True)
        )


def kernel_values(kernel: "Kernel", X: Floats, Z: Floats) -> Floats:
    """K for each pair. Floats lose digits where terms cancel, so on request decimals are used."""
    if not present().decimals or X.size * len(Z) > _MOST_IN_DECIMALS:
        return kernel.matrix(X, Z)
    first, second = (np.vectorize(lambda v: Decimal(repr(float(v))), "O")(one) for one in (X, Z))
    with localcontext(prec=50):
        values: Floats = kernel.in_decimals(first, second).astype(float)
    return values


def gram_block(points: PointSet, among: Ints, kernel: "Kernel", active: int | None) -> GramBlock:
    """Of the points `among`; or if they are many, of the hundred around position `active`."""
    start = max(0, min((active or 0) // _BLOCK * _BLOCK, len(among) - _BLOCK))
    shown = among[start : start + _BLOCK]
    names = [points.name(index) for index in shown.tolist()]
    caption = f"Gram matrix, {names[0]} to {names[-1]}"
    xy = points.xy[shown]
    return GramBlock(
        kernel_values(kernel, xy, xy),
        names,
        None if active is None else active - start,
        caption,
        kernel,
        xy,
        start,
    )


def sizes_by_alpha(counts: Ints, largest: int) -> Floats:
    """Factors on the markers' radius, by which their area grows with α."""
    sizes: Floats = np.sqrt(0.4 + 2.6 * counts / max(largest, 1))
    return sizes
