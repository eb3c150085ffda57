"""The kernel values in a score Σ αⱼyⱼK(xⱼ, x) + b, one by one."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from statlearn_core.arrays import Floats, InputError
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import Kernel, Rbf

MOST_EXACT = 40  # centres


def kernel_values(
    kernel: Kernel, centres: Floats, x: Sequence[Fraction]
) -> list[Fraction] | list[float]:
    """K(xⱼ, x) for each centre: in Fractions if the kernel is rational and the centres are few."""
    place = np.array([x], dtype=float)
    together = np.vstack([centres, place])
    kernel.ceiling(together)
    if len(centres) <= MOST_EXACT:
        rows = [[*map(decimal_value, row)] for row in centres.tolist()]
        points = ExactPoints(together, np.array([*rows, x], dtype=object))
        if integers := kernel.in_integers(points.scale):
            (value, unit), last = integers, points.row(len(centres))
            return [Fraction(value(points.row(at), last), unit) for at in range(len(centres))]
    if isinstance(kernel, Rbf):  # whose `matrix` stops falling at e⁻⁶⁰⁰
        values = np.exp(-kernel.gamma * ((centres - place) ** 2).sum(axis=1))
    else:
        values = kernel.matrix(centres, place)[:, 0]
    if not np.isfinite(values).all():
        raise InputError("the kernel has no value there")
    found: list[float] = values.tolist()
    return found
