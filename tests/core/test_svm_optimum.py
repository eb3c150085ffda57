"""The SVM's multipliers, and whether a hard margin exists."""

import math
from fractions import Fraction
from itertools import combinations_with_replacement

import mpmath
import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.svm import SVC

from statlearn_core import InputError, progress, svm
from statlearn_core.exact.points import ExactPoints
from statlearn_core.experiments import datasets
from statlearn_core.kernels import Linear, Polynomial, Rbf
from statlearn_core.learners.svm_dual import proofs
from statlearn_core.learners.svm_dual.training import hard_margin
from support import XOR, age_and_salary

RATIONAL = [(Linear(), 1, 0), (Polynomial(2, 1, 1), 2, 1), (Polynomial(2, 1, 0), 2, 0)]
RATIONAL += [(Polynomial(3, 1, 2), 3, 2)]
SEEDS = range(40)


def on_a_grid(seed):
    """Full of ties, copies and points in a row."""
    rng = np.random.default_rng(seed)
    X = rng.integers(-2, 3, (rng.integers(2, 25 if seed % 4 == 0 else 9), 2))
    y = np.where(X @ rng.integers(-1, 2, 2) + (X * X).sum(axis=1) * (seed % 2) > 1.5, 1, -1)
    y[:2] = (1, -1) if abs(y.sum()) == len(y) or seed % 3 == 0 else y[:2]
    return X, np.where(abs(y.sum()) == len(y), np.append(-y[0], y[1:]), y)


def separable(X, y, degree, offset):
    orders = range(1, degree + 1) if offset else [degree]
    terms = [(), *(t for n in orders for t in combinations_with_replacement((0, 1), n))]
    features = np.column_stack([X[:, list(term)].prod(axis=1) for term in terms])
    rows = -y[:, None] * features
    return linprog(np.zeros(len(terms)), rows, -np.ones(len(y)), bounds=(None, None)).success


def alphas_can_differ(gram, y, beta, C):
    """The optima are the feasible β with the same Kβ and the same Σα."""
    rows = np.vstack([gram, np.ones(len(y)), y]).astype(float)
    limits = [sorted((0, label * C)) for label in y]
    way = np.random.default_rng(0).normal(size=len(y))
    low, high = (linprog(s * way, A_eq=rows, b_eq=rows @ beta, bounds=limits).fun for s in (1, -1))
    return -high - low > 1e-6


@pytest.mark.sample(1)
@pytest.mark.parametrize(("kernel", "degree", "offset"), RATIONAL)
@pytest.mark.parametrize("C", [0.1, math.inf])
def test_the_optimality_conditions_hold_exactly(kernel, degree, offset, C):
    seen = set()
    for X, y in map(on_a_grid, SEEDS):
        if math.isinf(C) and not separable(X, y, degree, offset):
            with pytest.raises(InputError, match="no hard margin exists") as refusal:
                svm.fit(X, y, kernel, C)
            rows = list(refusal.value.indices)
            assert not separable(X[rows], y[rows], degree, offset)
            continue
        optimum, gram = svm.fit(X, y, kernel, C).optimum, (X @ X.T + offset) ** degree
        beta = np.array([optimum.beta.get(at, 0) for at in range(len(y))], dtype=object)
        most = C if math.isinf(C) else Fraction(str(C))
        assert optimum.exact and beta.sum() == 0
        for b in optimum.b_range:
            for alpha, margin in zip(beta * y, y * (gram @ beta + b), strict=True):
                assert 0 <= alpha <= most
                assert (alpha == 0 or margin <= 1) and (alpha == most or margin >= 1)
        assert optimum.length_squared == beta @ gram @ beta
        assert optimum.other_alphas == alphas_can_differ(gram, y, beta.astype(float), C)
        seen.add(optimum.other_alphas)
    assert seen == {True, False}


@pytest.mark.parametrize("C", [0.001, 1, math.inf])
@pytest.mark.parametrize(
    ("kernel", "theirs"),
    [
        (Linear(), {"kernel": "linear"}),
        (Polynomial(2, 0.5, 1), {"kernel": "poly", "degree": 2, "gamma": 0.5, "coef0": 1}),
        (Rbf(0.3), {"gamma": 0.3}),
    ],
)
def test_alpha_b_and_w_are_scaled_as_in_scikit_learn(kernel, theirs, C):
    y = np.tile([1, -1], 20)
    X = np.random.default_rng(1).normal(size=(40, 3)) + 1.5 * y[:, None] + 2
    ours, rival = svm.fit(X, y, kernel, C), SVC(C=min(C, 1e6), tol=1e-10, **theirs).fit(X, y)
    alpha = np.zeros(40)
    alpha[rival.support_] = abs(rival.dual_coef_[0])
    assert ours.alpha == pytest.approx(alpha, abs=1e-4 * alpha.max())
    assert ours.b == pytest.approx(rival.intercept_[0], abs=1e-4)
    assert ours.w == (pytest.approx(rival.coef_[0], abs=1e-4) if kernel == Linear() else None)


@pytest.mark.parametrize("gap", [1e-4, 1e-12])
@pytest.mark.parametrize("shift", [0, 1000])
def test_a_narrow_margin_is_found(gap, shift):
    X = [[shift, 0], [shift + 2, 0], [shift + 1, gap], [shift + 1, 5]]
    machine = svm.fit(X, [-1, -1, 1, 1], Linear(), math.inf)
    assert machine.w == pytest.approx([0, 2 / gap]) and machine.b == -1
    assert machine.alpha * gap**2 == pytest.approx([1, 1, 2, 0])
    assert machine.decision_function(X)[:3] == pytest.approx([-1, -1, 1])


@pytest.mark.parametrize("more", [0, 30])
def test_decimals_in_a_row_have_no_margin_though_their_floats_do(more):
    X = [[1e9 + 0.1, 0.3], [1e9 + 0.2, 0.4], [1e9 + 0.3, 0.5]] + [[1e9, 1 + n] for n in range(more)]
    with pytest.raises(InputError, match="no hard margin"):
        svm.fit(X, [1, -1, 1] + [1] * more, Linear(), math.inf)


@pytest.mark.parametrize("gamma", [1e-30, 1e-6, 0.5, 1e30])
def test_xor_under_any_width_of_rbf(gamma):
    machine = svm.fit(*XOR, Rbf(gamma), math.inf)
    assert machine.alpha == pytest.approx([math.expm1(-gamma) ** -2] * 4, rel=1e-9)
    assert machine.decision_function(XOR[0]) == pytest.approx(XOR[1])


@pytest.mark.parametrize(("scale", "gamma"), [(1, 1e-8), (1, 0.01), (1e6, 1), (1e-6, 1)])
def test_an_rbf_separates_noise_at_the_optimum(scale, gamma):
    X, y = datasets.noisy_clouds(1, 30, 0.2)
    optimum = svm.fit(X * scale, y, Rbf(gamma), math.inf).optimum
    with mpmath.workdps(150):
        places = [mpmath.matrix([repr(v) for v in row]) for row in (X * scale).tolist()]
        for at, x in enumerate(places):
            score = optimum.b + sum(
                mpmath.exp(-mpmath.mpf(repr(gamma)) * mpmath.norm(x - places[j]) ** 2) * beta
                for j, beta in optimum.beta.items()
            )
            assert 1 - 1e-6 < y[at] * score < (1 + 1e-6 if at in optimum.beta else math.inf)
    assert all(y[at] * beta > 0 for at, beta in optimum.beta.items())


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(), Rbf()])
def test_one_point_with_both_labels_is_named(kernel):
    with pytest.raises(InputError, match="rows 0 and 2 of X are one point"):
        svm.fit([[1, 2], [3, 4], [1, 2]], [1, 1, -1], kernel, math.inf)


def test_copies_of_a_support_vector_share_its_alpha():
    assert svm.fit([[0], [0], [1]], [1, 1, -1], Rbf(), math.inf).optimum.other_alphas
    assert not svm.fit([[0], [2], [1]], [1, 1, -1], Rbf(), math.inf).optimum.other_alphas


def test_the_quick_proof_for_a_high_degree_agrees_with_a_linear_programme(monkeypatch):
    X, y = datasets.noisy_clouds(1, 200, 0.3)
    verdicts, enclosed = [], proofs._enclosed

    def watched(search, exact, signs):
        spoilt = np.append(-signs[0], signs[1:])
        verdicts.append((enclosed(search, exact, signs), enclosed(search, exact, spoilt)))
        return verdicts[-1][0]

    monkeypatch.setattr(proofs, "_enclosed", watched)
    with pytest.raises(InputError, match="no hard margin") as refusal:
        svm.fit(X, y, Polynomial(5, 0.5, 1), math.inf)
    rows = list(refusal.value.indices)
    assert verdicts[-1] == (True, False) and not separable(X[rows], y[rows], 5, 1)


def test_running_out_of_work_claims_nothing():
    X, y = datasets.noisy_clouds(1, 100, 0.3)
    for kernel in (Rbf(0.01), Polynomial(4, 1, 1)):
        assert hard_margin(ExactPoints(X), y, kernel, most_work=1000) is None


def test_a_long_search_can_be_stopped():
    reports = []

    def watcher(_fraction):
        reports.append(1)
        if len(reports) == 1000:
            raise progress.Interrupted

    with progress.watching(watcher), pytest.raises(progress.Interrupted):
        svm.fit(np.random.default_rng(0).normal(size=(1000, 2)), [1, -1] * 500, Rbf(0.01), math.inf)


@pytest.mark.parametrize(
    ("X", "kernel", "C", "message"),
    [
        ([[0], [1e-200]], Linear(), math.inf, "exists, but is so narrow"),
        ([[0], [1]], Polynomial(2, 1, -1), math.inf, "needs coef0 ≥ 0"),
        ([[0], [1]], Linear(), -math.inf, "C must be"),
        ([[0], [1]], Linear(), math.nan, "C must be"),
        ([[0], [1]], Linear(), "inf", "C must be"),
    ],
)
def test_what_is_refused_is_told_apart(X, kernel, C, message):
    with pytest.raises(InputError, match=message):
        svm.fit(X, [1, -1], kernel, C)


@pytest.mark.sample(6)
@pytest.mark.parametrize(("count", "C"), [(60, 1), (60, 1000), (60, 0.001), (400, 1)])
@pytest.mark.parametrize("seed", range(3))
def test_unscaled_features_leave_no_gap_between_the_primal_and_the_dual(seed, count, C):
    X, y = age_and_salary(seed, count)
    machine = svm.fit(X, y, Linear(), C)
    alpha, w = machine.alpha, machine.w
    assert machine.converged and 0 <= alpha.min() <= alpha.max() <= C
    assert alpha @ y == pytest.approx(0, abs=1e-9 * C)
    primal = w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + machine.b)).sum()
    dual = alpha.sum() - (((alpha * y) @ (X - X.mean(axis=0))) ** 2).sum() / 2
    assert primal == pytest.approx(dual, rel=1e-7)


@pytest.mark.sample(5)
@pytest.mark.parametrize("C", [1e-3, 1e-6, 1e-9, 1e-30])
@pytest.mark.parametrize(("fewer", "more"), [(5, 7), (19, 21), (60, 70)])
def test_a_small_c_has_the_optimum_too(C, fewer, more):
    """Points far apart have K = I: the smaller class is bound, and the other shares that evenly."""
    X, y = 100 * np.arange(fewer + more)[:, None], [1] * fewer + [-1] * more
    alpha = svm.fit(X, y, Rbf(1), C).alpha
    assert alpha[:fewer].tolist() == [C] * fewer
    assert alpha[fewer:] / C == pytest.approx(fewer / more, rel=1e-5)
