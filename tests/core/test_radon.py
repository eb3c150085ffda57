from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

from statlearn_core.theory.radon import hyperplane_for, partition, tidy_points


def test_the_hyperplane_gives_every_labelling_of_the_origin_and_the_unit_vectors():
    points = np.vstack([np.zeros(4), np.eye(4)])
    for labels in product([-1, 1], repeat=5):
        w, b = hyperplane_for(labels)
        assert tuple(points @ w + b) == labels


def test_a_squares_diagonals_meet_in_its_middle():
    found = partition([(0, 0), (1, 0), (1, 1), (0, 1)])
    assert (found.weights, found.common) == ((1, -1, 1, -1), (Fraction(1, 2),) * 2)


@pytest.mark.parametrize(("dimension", "seed"), list(product([1, 2, 3, 5, 30], range(3))))
def test_no_hyperplane_gives_the_signs_of_the_weights(dimension, seed):
    crowded = np.random.default_rng(seed).integers(0, 2, (dimension + 2, dimension)).tolist()
    for points in (tidy_points(dimension, seed), crowded):
        found, x = partition(points), np.array(points, dtype=object)
        weights = np.array(found.weights, dtype=object)
        for side in (np.maximum(weights, 0), np.maximum(-weights, 0)):
            assert tuple(side @ x * Fraction(1, side.sum())) == found.common
        signed = (np.sign(weights)[:, None] * np.insert(x, 0, 1, axis=1))[weights != 0]
        search = linprog([0] * (dimension + 1), -signed, [-1] * len(signed), bounds=(None, None))
        assert search.status == 2  # infeasible


def test_drawn_points_have_small_weights():
    assert all(max(map(abs, partition(tidy_points(5, seed)).weights)) <= 3 for seed in range(20))
