from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from scipy.optimize import minimize, nnls

from statlearn_core import InputError
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.separation import Gap, separate
from statlearn_core.hypotheses.base import labels_of
from statlearn_core.learners.padding import Padding, sign_bits
from statlearn_core.theory.margin_capacity import (
    most_shattered,
    shattering_margin_squared,
    smallest_circle,
    widest_hyperplanes,
)


def margins(rows):
    rows = np.array(rows).astype(object)
    found = widest_hyperplanes(rows @ rows.T, Fraction(1))
    return {labelling: best.margin_squared for labelling, best in found.items()}


@pytest.mark.sample(1)
@pytest.mark.parametrize("dimension", [1, 2, 3, 6])
def test_margins_equal_those_of_the_nearest_point_search_on_a_crowded_grid(dimension):
    for seed in range(6):
        rows = np.random.default_rng(seed).integers(-1, 2 + seed % 2, (6, dimension))
        points = ExactPoints(rows.astype(float))
        gaps = {
            labelling: separate(points, labels_of(labelling, 6)) for labelling in range(2, 64, 2)
        }
        assert margins(rows) == {k: g.gamma_squared for k, g in gaps.items() if isinstance(g, Gap)}


@pytest.mark.parametrize("features", [1, 3, 64])
def test_padded_margins_equal_least_squares_on_the_written_out_points(features):
    xy = np.random.default_rng(features).uniform(-2, 2, (6, 2)).round(2)
    words = [int(sign_bits(1, at, features)[0]) for at in range(6)]
    signs = np.array([[2 * (word >> k & 1) - 1 for k in range(features)] for word in words])
    padded = np.hstack([xy, signs * 0.7 / features**0.5])
    found = widest_hyperplanes(*Padding(features, 0.7, 1).gram(ExactPoints(xy)))
    for labelling in range(2, 64, 2):
        y = labels_of(labelling, 6)
        system = np.vstack([padded.T * y, 1e4 * (y > 0), 1e4 * (y < 0)])
        _, distance = nnls(system, [0] * (2 + features) + [1e4, 1e4])
        margin = float(found[labelling].margin_squared) ** 0.5 if labelling in found else 0
        assert margin == pytest.approx(distance / 2, abs=1e-5)


@pytest.mark.parametrize("count", range(2, 9))
def test_a_regular_simplex_reaches_the_bound_exactly(count):
    radius_squared, least = 1 - Fraction(1, count), min(margins(np.eye(count, dtype=int)).values())
    assert least == shattering_margin_squared(count) * radius_squared
    assert most_shattered(radius_squared, least) == count
    assert most_shattered(radius_squared, least + Fraction(1, 10**30)) == count - 1


def test_an_odd_number_of_points_can_exceed_the_plain_formula():
    # An equilateral triangle in the unit circle has height 3/2, and 1/0.75² + 1 is only 2.78.
    assert most_shattered(Fraction(1), Fraction(9, 16)) == 3
    assert most_shattered(Fraction(0), Fraction(1)) == 1


def test_no_random_set_is_shattered_beyond_the_bound():
    for seed, count in product(range(10), range(2, 7)):
        rows = 30 * np.eye(count, dtype=int) + np.random.default_rng(seed).integers(
            -3, 4, (count,) * 2
        )
        radius_squared = Fraction(int(((count * rows - rows.sum(0)) ** 2).sum(1).max()), count**2)
        assert most_shattered(radius_squared, min(margins(rows).values())) >= count


def test_the_smallest_circle_is_that_of_a_numerical_search():
    for seed in range(25):
        xy = np.random.default_rng(seed).integers(-2, 3, (1 + seed % 9, 2))
        _, squared = smallest_circle([tuple(map(Fraction, row)) for row in xy.tolist()])
        inside = {"type": "ineq", "fun": lambda c, xy=xy: c[2] - ((xy - c[:2]) ** 2).sum(1)}
        assert squared == pytest.approx(
            minimize(lambda c: c[2], [0, 0, 9], constraints=inside).fun, abs=1e-4
        )


def test_too_many_points_are_refused():
    with pytest.raises(InputError, match="up to 12 points"):
        margins(list(combinations(range(6), 2)))
