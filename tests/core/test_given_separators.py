"""A limit on the passes, the bound for a given separator, and weights from counts."""

import random
from fractions import Fraction

import numpy as np
import pytest

from statlearn_core import InputError
from statlearn_core.perceptron import mistake_bound, train, weights_after

RULES = pytest.mark.parametrize("bias", ["radius", "unit", "none"])


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def by_hand(X, y, bias, passes):
    """The point of each update, and the last w and b."""
    step = {"radius": max(dot(x, x) for x in X), "unit": 1, "none": 0}[bias]
    w, b, mistakes = [0] * len(X[0]), 0, []
    for at in [*range(len(X))] * passes:
        if y[at] * (dot(w, X[at]) + b) <= 0:
            w, b = [a + y[at] * x for a, x in zip(w, X[at], strict=True)], b + y[at] * step
            mistakes.append(at)
    return mistakes, w, b


def some_points(draw):
    size = draw.randint(1, 4)
    return [[draw.randint(-3, 3) for _ in range(size)] for _ in range(draw.randint(1, 6))]


@RULES
def test_so_many_passes_and_their_counts_give_the_weights_of_a_plain_loop(bias):
    draw = random.Random(1)
    for _ in range(40):
        X, passes = some_points(draw), draw.randint(0, 6)
        y = [draw.choice([1, -1]) for _ in X]
        mistakes, w, b = by_hand(X, y, bias, passes)
        run = train(X, y, bias=bias, max_passes=passes)
        assert (run.mistakes.tolist(), run.w.tolist(), run.b) == (mistakes, w, b)
        assert run.converged or run.history.checks == passes * len(X)
        summed = weights_after(X, y, np.bincount(mistakes, minlength=len(X)), bias=bias)
        assert (summed.w.tolist(), summed.b) == (w, b)


@RULES
def test_no_run_exceeds_the_bound_of_any_separator(bias):
    draw, tried = random.Random(2), 0
    for _ in range(150):
        X, b = some_points(draw), draw.choice([0, 0, 1, -2, 9])
        w = [draw.randint(-2, 2) for _ in X[0]]
        if not any(w):
            continue
        scores = [dot(w, x) + b for x in X]
        y = [1 if score > 0 else -1 for score in scores]
        found, least = mistake_bound(X, y, w, b, bias), min(map(abs, scores))
        assert found.gamma_squared == (Fraction(least**2, dot(w, w)) or None)
        assert found.radius_squared == max(dot(x, x) for x in X)
        is_stuck = bias == "none" or (bias == "radius" and not found.radius_squared)
        assert (found.bound is None) == (not least or (is_stuck and b != 0))
        if found.bound is not None:
            run, tried = train(X, y, bias=bias), tried + 1
            assert run.converged and len(run.mistakes) <= found.bound
    assert tried > 20


def test_a_far_separator_of_one_label_does_not_get_the_usual_formula():
    """For x + 100 = 0, (2R/γ)² is 4/9801, and yet the first point is always a mistake."""
    found = mistake_bound([[1], [-1]], [1, 1], [1], 100)
    assert found.bound == Fraction(2 * (1 + 100**2), 99**2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda X, y: mistake_bound(X, y, [0, 0]), "an entry that is not 0"),
        (lambda X, y: mistake_bound(X, y, [1]), r"w must have shape \(2,\)"),
        (lambda X, y: weights_after(X, y, [1]), r"counts must have shape \(2,\)"),
        (lambda X, y: weights_after(X, y, [1, -1]), "each of counts"),
        (lambda X, y: weights_after(X, y, [1, 0.5]), "each of counts"),
        (lambda X, y: train(X, y, max_passes=-1), "max_passes"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call([[1, 2], [3, 4]], [1, -1])
