"""The kernel of a typed feature map, its hyperplanes, and their zeros on a line."""

import math
from fractions import Fraction

import numpy as np
import pytest

from statlearn_core import InputError, kernels, svm
from statlearn_core.exact.feature_text import read_features
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.zeros import Zero, zeros
from statlearn_core.learners.dual_perceptron import train_dual
from statlearn_core.learners.feature_space import Separator

ROOT_2 = math.sqrt(2)
QUADRATIC = "1, √2x1, sqrt(2)*x2, x1^2, \\sqrt{2} x_1 x_2, x₂²"


def by_hand(X):
    x, y = X.T
    return np.column_stack([x**0, ROOT_2 * x, ROOT_2 * y, x * x, ROOT_2 * x * y, y * y])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("√2x", 3 * ROOT_2),
        ("x√2", 3 * ROOT_2),
        ("x/√2", 3 / ROOT_2),
        ("2√(1/2)(x + 1)", 4 * ROOT_2),
        ("√8x − √2", 5 * ROOT_2),
        ("√2√6x", 3 * math.sqrt(12)),
        ("(√2x)^2 + 1", 19),
        ("sqrt(0)x + √9", 3),
    ],
)
def test_a_root_may_multiply_a_feature(text, value):
    assert kernels.Features(text).mapped([[3]])[0, 0] == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("√x", "only of a plain number"),
        ("sqrt(x)", "only of a plain number"),
        ("sqrt(-1)", "only of a plain number"),
        ("sqrt", "only of a plain number"),
        ("1 + √2x", "must multiply all of it"),
        ("√1000003", "above 1,000,000"),
        ("x^√2", "whole numbers"),
        ("sqrt()", "empty brackets"),
        ("__import__('os')", "Use only"),
    ],
)
def test_a_map_that_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        kernels.Features(text)


@pytest.mark.parametrize(("text", "X"), [("x1, x2", [[1]]), ("x", [[1, 2, 3]])])
def test_the_points_must_suit_the_map(text, X):
    with pytest.raises(InputError, match="columns"):
        kernels.Features(text)(X, X)


@pytest.mark.parametrize(("count", "C"), [(6, math.inf), (12, 0.5), (60, 10), (400, 1)])
def test_the_svm_is_the_linear_one_on_the_mapped_points(count, C):
    rng = np.random.default_rng(count)
    X, y = rng.normal(size=(count, 2)).round(2), np.resize([1, -1], count)
    X[y > 0] *= 2
    typed = svm.fit(X, y, kernels.Features(QUADRATIC), C)
    plain = svm.fit(by_hand(X), y, kernels.Linear(), C)
    assert typed.converged and typed.w[0] == pytest.approx(0, abs=1e-9)
    assert typed.w == pytest.approx(plain.w, abs=1e-3)
    assert typed.decision_function(X) == pytest.approx(by_hand(X) @ typed.w + typed.b, abs=1e-6)


def test_a_map_that_folds_two_labels_together_has_no_hard_margin():
    with pytest.raises(InputError, match=r"rows \[0, 1\]"):
        svm.fit([[1], [-1], [3]], [1, -1, 1], kernels.Features("x^2"), math.inf)


@pytest.mark.parametrize("bias", ["radius", "unit", "none"])
def test_the_perceptron_settles_ties_as_the_polynomial_kernel_does(bias):
    rng = np.random.default_rng(1)
    for _ in range(10):
        X, y = rng.integers(-2, 3, (6, 2)) / 10, np.resize([1, -1], 6)
        same = kernels.Features(QUADRATIC), kernels.Polynomial(2, 1, 1)
        first, second = (train_dual(X, y, kernel, 60, bias).mistakes.tolist() for kernel in same)
        assert first == second


def test_a_hyperplane_has_roots_in_its_weights_and_none_in_its_curve():
    points = ExactPoints(np.array([[0.0], [2.0]]))
    beta = {0: Fraction(-1, 12), 1: Fraction(1, 12)}
    plane = Separator.summed(kernels.Features("1, √2x, x^2"), points, beta, Fraction(-1))
    assert plane.w == pytest.approx([0, ROOT_2 / 6, 1 / 3])
    assert plane.length_squared == Fraction(1, 6)
    assert (plane.score,) == read_features("x^2/3 + x/3 - 1")
    assert plane.scores(points) == [-1, 1]


def test_zeros_are_found_once_each_and_exactly_where_they_are_simple():
    (product,) = read_features("(3x − 1)^2 (x^2 − 2x − 1)(x^3 − 2)(x^2 + 1) x")
    found = zeros(product)
    wanted = [1 - ROOT_2, 0, 1 / 3, 2 ** (1 / 3), 1 + ROOT_2]
    assert [zero.near for zero in found] == pytest.approx(wanted)
    forms = [(1, 2), (0, 0), (Fraction(1, 3), 0), (None, 0), (1, 2)]
    assert [(zero.middle, zero.square) for zero in found] == forms
    assert [zeros(each) for each in read_features("x^2 + 1, 3, 0, x^2")] == [
        [],
        [],
        [],
        [Zero(0, 0)],
    ]
