"""Numbers that no float holds. Most tests shrink a small grid until floats merge its points."""

import random
from decimal import Decimal
from fractions import Fraction
from itertools import product

import numpy as np
import pandas
import pytest

from statlearn_core import InputError
from statlearn_core.hypotheses import CLASSES
from statlearn_core.margins import max_margin
from statlearn_core.perceptron import train
from statlearn_core.shattering import dichotomies, explain
from support import needed_by

XS, YS = ["0.1", "0.2", "0.3"], ["0.3", "0.4", "0.5"]
PAIRS = list(zip(XS, YS, strict=True))
IN_A_ROW = {
    "thirds": [[0, 0], [Fraction(1, 3), 1], [1, 3]],
    "a float32 among floats": [[np.float32(x), float(y)] for x, y in PAIRS],
    "a float16 among floats": [[np.float16(x), float(y)] for x, y in PAIRS],
    "rows of two widths": [np.float32(PAIRS[0]), np.float64(PAIRS[1]), np.float32(PAIRS[2])],
    "objects": np.array([[np.float32(x), Decimal(y)] for x, y in PAIRS], dtype=object),
    "long decimals": [[Decimal(x + "0" * 20 + x[-1]), k] for k, x in enumerate(XS)],
    "long doubles": np.array(PAIRS, dtype=np.longdouble),
    "int64": np.array([[2**62 + k, k] for k in range(3)]),
    "uint64": np.array([[2**63 + k, k] for k in range(3)], dtype=np.uint64),
    "large integers among floats": [[2**53 + k, k + 0.5] for k in range(3)],
}
MOVES = {
    "past 2**53": (2**60, 1),
    "thirds": (Fraction(1, 3), Fraction(1, 7 * 10**30)),
    "below every float": (0, Fraction(1, 3 * 10**400)),
}


def assert_in_a_row(points):
    assert dichotomies(points).count == 6
    assert explain(points, [1, -1, 1]).witness.indices == (0, 1, 2)
    assert not max_margin(points, [1, -1, 1]).separable
    assert explain(points, [1, 1, -1]).hypothesis.predict(points).tolist() == [1, 1, -1]


@pytest.mark.parametrize("kind", IN_A_ROW)
def test_three_points_in_a_row(kind):
    assert_in_a_row(IN_A_ROW[kind])


@pytest.mark.parametrize("kind", ["float32", "Float32"])
def test_a_data_frame_with_columns_of_two_widths(kind):

    frame = pandas.DataFrame(np.float64(PAIRS), columns=["x", "y"])
    assert_in_a_row(frame.astype({"x": kind}))
    assert_in_a_row(frame.assign(x=[2**60, 2**60 + 1, 2**60 + 2]))


def grid_points(seed, count=5):
    rng = random.Random(seed)
    return [[rng.randint(-2, 2), rng.randint(-2, 2)] for _ in range(count)]


def moved(points, shift, factor):
    return [[shift + factor * value for value in point] for point in points]


@pytest.mark.sample(9)
@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("family", CLASSES)
def test_moving_and_shrinking_changes_no_verdict(family, move):
    (shift, factor), needed = MOVES[move], needed_by(family)
    for seed in range(2):
        grid = grid_points(seed)
        points = moved(grid, 0 if family.startswith(("origin", "features")) else shift, factor)
        possible = dichotomies(grid, family, **needed).labellings
        assert dichotomies(points, family, **needed).labellings == possible
        for bits in range(32):
            labels = [1 if bits >> i & 1 else -1 for i in range(5)]
            result = explain(points, labels, family, **needed)
            assert result.realisable == (bits in possible)
            if result.realisable:
                assert result.hypothesis.predict(points).tolist() == labels
            else:
                mask = sum(1 << i for i in result.witness.indices)
                assert all((other ^ bits) & mask for other in possible)


def test_a_region_with_float_corners_tells_fractions_apart():
    triangle = explain([[0, 0], [0.1, 0], [0, 0.1]], [1, 1, 1], "convex").hypothesis
    edge, hair = Fraction(1, 20), Fraction(1, 10**40)
    assert triangle.predict([[edge, edge], [edge, edge + hair]]).tolist() == [1, -1]
    ray = explain([[1, 0], [1.0000000000000002, 0]], [-1, 1], "rays").hypothesis
    limit = Fraction(repr(ray.boxes[0].left))
    assert ray.predict([[limit, 0], [limit - hair, 0]]).tolist() == [1, -1]


@pytest.mark.parametrize(("move", "bias"), list(product(MOVES, ["radius", "unit", "none"])))
def test_the_perceptron_agrees_with_fractions(move, bias):
    points, labels, eta = moved(grid_points(3), *MOVES[move]), [1, -1, 1, 1, -1], Fraction(1, 3)
    step = {"radius": max(x * x + y * y for x, y in points), "unit": 1, "none": 0}[bias]
    run = train(points, labels, eta, bias, max_updates=40)
    w1, w2, b, mistakes = 0, 0, 0, []
    for index in [*range(5)] * 40:
        (x, y), label = points[index], labels[index]
        if label * (w1 * x + w2 * y + b) <= 0 and len(mistakes) < len(run.mistakes):
            w1, w2, b = w1 + eta * label * x, w2 + eta * label * y, b + eta * label * step
            mistakes.append(index)
    assert run.mistakes.tolist() == mistakes != []
    assert (*run.w, run.b) == (float(w1), float(w2), float(b))


@pytest.mark.parametrize(
    ("eta", "w"), [(Fraction(1, 3), 1), (np.float32(0.1), 0.3), (Decimal("0.1"), 0.3)]
)
def test_the_learning_rate_is_exact(eta, w):
    assert train([[3]], [1], eta).w.tolist() == [w]


def test_the_margin_between_integers_that_share_a_float():
    best = max_margin([[2**60, 0], [2**60 + 3, 4], [2**60 + 4, 4]], [-1, 1, 1])
    assert (best.gamma, best.w.tolist(), best.support.tolist()) == (2.5, [0.6, 0.8], [0, 1])


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (Decimal("NaN"), "finite"),
        (Decimal("1e-999999999"), "at least 1e-5000"),
        (Fraction(10**101), "at most 1e\\+100"),
        (10**400, "must be numbers"),
        (None, "finite"),
        (1j, "must be numbers"),
    ],
)
def test_numbers_that_cannot_be_used(value, message):
    with pytest.raises(InputError, match=message):
        dichotomies([[value, Fraction(1, 3)]])
