from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given

from statlearn_core import InputError
from statlearn_core.shattering import dichotomies, explain
from support import grid_points, labelled, separable_by_lp


def test_a_hundred_points_in_general_position_follow_covers_count():
    parabola = [[k / 10, k * k / 100] for k in range(100)]
    assert dichotomies(parabola).count == 100 * 99 + 2


def test_seventeen_digit_coordinates_are_counted_exactly():
    assert dichotomies(np.random.default_rng(1).normal(size=(12, 2))).count == 12 * 11 + 2


def test_single_precision_input_means_what_it_prints_as():
    assert dichotomies(np.float32([[0.1, 0.3], [0.2, 0.4], [0.3, 0.5]])).count == 6


def test_no_points_are_shattered():
    assert dichotomies([]).count == 1
    assert explain([], []).realisable


@pytest.mark.sample(1)
@pytest.mark.parametrize("dimension", [1, 3, 5])
def test_every_separator_separates_and_every_witness_is_a_minimal_conflict(dimension):
    @given(labelled(grid_points(most=dimension + 6, dimension=dimension)))
    def check(data):
        points, labels = data
        result = explain(points, labels)
        if result.realisable:
            assert (result.hypothesis.predict(points) == labels).all()
            return
        indices = list(result.witness.indices)
        assert not separable_by_lp(points[indices], labels[indices])
        for rest in map(list, combinations(indices, len(indices) - 1)):
            assert separable_by_lp(points[rest], labels[rest])

    check()


@given(labelled(grid_points(least=4, most=6, reach=2)))
def test_no_conflict_is_smaller_than_the_witness(data):
    points, labels = data
    witness = explain(points, labels).witness
    size = len(witness.indices) - 1 if witness else len(points)
    for part in map(list, combinations(range(len(points)), size)):
        assert separable_by_lp(points[part], labels[part])


@pytest.mark.parametrize(
    ("points", "labels", "kind", "parts"),
    [
        ([[1, 1], [5, 0], [1, 1]], [1, 1, -1], "same_place", ((0,), (2,))),
        ([[0.1, 0.3], [0.2, 0.4], [0.3, 0.5]], [1, -1, 1], "between", ((1,), (0, 2))),
        ([[1, 1], [-1, 1], [-1, -1], [1, -1]], [1, -1, 1, -1], "crossing", ((0, 2), (1, 3))),
        ([[0, 0], [4, 0], [2, 4], [2, 1]], [-1, -1, -1, 1], "inside", ((3,), (0, 1, 2))),
    ],
)
def test_conflicts_are_named(points, labels, kind, parts):
    witness = explain(points, labels).witness
    assert (witness.kind, witness.parts) == (kind, parts)


@pytest.mark.parametrize(
    "points",
    [
        [[0, 0], [1, 1.000000000001], [2, 2]],
        [[0, 0], [1e-300, 2e-300], [3e-300, 1e-300]],
        [[-1e12, 0], [0, 1e-12], [1e12, 0]],
        [[999999999999.1, 5], [999999999999.2, 5.1], [999999999999.3, 5]],
    ],
)
def test_extreme_triangles_are_shattered(points):
    for labels in product([1, -1], repeat=3):
        assert tuple(explain(points, labels).hypothesis.predict(points)) == labels


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dichotomies([[0, np.nan]]), "finite.*nan in row 0"),
        (lambda: dichotomies([[0, 1], [2]]), "must be numbers of shape"),
        (lambda: dichotomies([["a", "b"]]), "must be numbers"),
        (lambda: dichotomies([[1j, 0]]), "must be numbers"),
        (lambda: dichotomies([1, 2]), r"got shape \(2,\)"),
        (lambda: dichotomies([[0, 0]], "blobs"), "one of 'halfplanes'.*got 'blobs'"),
        (lambda: dichotomies(np.zeros((101, 2))), "at most 100.*got 101"),
        (lambda: explain([[0, 0]], [0]), r"\+1 or -1, got 0"),
        (lambda: explain([[0, 0]], [1, 1]), r"shape \(1,\)"),
        (lambda: explain([[0, 0]], [1]).hypothesis.predict([[1, 2, 3]]), r"\(n, 2\)"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(InputError, match=message):
        call()
