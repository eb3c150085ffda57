"""Turns between points with many digits, where floats decide all but the close calls."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from statlearn_core.exact.geometry import sides_from
from statlearn_core.exact.points import ExactPoints


@pytest.mark.parametrize("extra", [(0.5, 0.25), (1e-200, 3.0)])
def test_turns_and_directions_are_those_of_the_written_decimals(extra):
    along = np.random.default_rng(1).uniform(-3, 3, 12)
    nearly_in_line = np.column_stack([along, along / 3])
    xy = np.vstack([(0, 0), nearly_in_line, nearly_in_line[:, ::-1] * (1, -1), extra, extra])
    exact = [[Fraction(repr(value)) for value in row] for row in xy.tolist()]
    for pivot in (0, 1):
        sides, ahead = sides_from(ExactPoints(xy), pivot)
        offsets = [(x - exact[pivot][0], y - exact[pivot][1]) for x, y in exact]
        for (j, (a, b)), (k, (c, d)) in product(enumerate(offsets), repeat=2):
            assert sides[j, k] == (a * d > b * c) - (a * d < b * c)
            assert ahead[j, k] == (a * c + b * d > 0)
