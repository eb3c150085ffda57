"""The SVM is libsvm's on both sides of every switch, wherever the data lie and in any order."""

import math
from fractions import Fraction

import numpy as np
import pytest
from sklearn.svm import SVC

from statlearn_core import kernels, svm
from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import GramRows, Linear, Polynomial, Rbf
from statlearn_core.learners.svm_dual import active_set, arithmetic, pairs, scores, training

PROBES = np.random.default_rng(9).uniform(-2, 2, (25, 2)).round(2)


def overlapping(n, apart=0.6, dimension=2):
    """Two clouds of unequal size, whose centre is not the origin."""
    y = np.where(np.arange(n) % 5 < 3, 1, -1)
    X = np.random.default_rng(n).normal(size=(n, dimension)) + apart * y[:, None] + 0.5
    return X.round(2), y


def separable(n):
    X = np.random.default_rng(n).uniform(-2, 2, (n, 2)).round(3)
    side = X @ (2, 1) - 0.5
    return X[abs(side) > 0.2], np.sign(side[abs(side) > 0.2]).astype(int)


def libsvm(X, y, kernel, C):
    if isinstance(kernel, Polynomial):
        named = {"kernel": "poly", **vars(kernel)}
    else:
        named = {"kernel": type(kernel).__name__.lower(), **vars(kernel)}
    return SVC(C=min(C, 1e7), tol=1e-8, **named).fit(X, y)


def rescaled(kernel, C, scale):
    """The kernel and the C that give the same scores on points `scale` times as large."""
    if isinstance(kernel, Linear):
        return kernel, C / scale**2
    return type(kernel)(**vars(kernel) | {"gamma": kernel.gamma / scale**2}), C


@pytest.fixture
def route(monkeypatch):
    """The names of the paths that have been taken."""
    taken = set()

    def watch(owner, attribute, name, when=lambda *_: True):
        original = getattr(owner, attribute)

        def watched(*arguments):
            result = original(*arguments)
            if when(*arguments):
                taken.add(name)
            return result

        monkeypatch.setattr(owner, attribute, watched)

    watch(arithmetic.InFloats, "__init__", "floats")
    watch(arithmetic.InDecimals, "__init__", "decimals")
    watch(Polynomial, "monomials", "monomials")
    watch(kernels._LoweredRbf, "matrix", "lowered")
    watch(active_set.ActiveSet, "_admit_together", "together", lambda s, _: len(s.basis) > 1)
    watch(active_set.Crowded, "__init__", "crowded")
    watch(pairs, "optimise", "pairs")
    watch(pairs, "optimise", "pairs again", lambda *given: given[-1] != 200 + 3 * len(given[2]))
    watch(training, "soft_margin", "larger C")
    return taken


def ending(machine):
    if machine.optimum is None:
        return "ends in pairs"
    return "ends exact" if machine.optimum.exact else "ends rounded"


def case(name, data, kernel, C, taken, avoided=(), **limits):
    return pytest.param(data, kernel, C, set(taken), set(avoided), limits, id=name)


SQUARE, HARD = Polynomial(2, 0.5, 1), math.inf
CASES = [
    case("16 points", overlapping(16), Linear(), 1, ["decimals", "ends exact"], ["floats"]),
    case("17 points", overlapping(17), Linear(), 1, ["floats", "ends exact"], ["decimals"]),
    case("16, RBF", overlapping(16), Rbf(0.5), 1, ["decimals", "ends rounded"], ["floats"]),
    case("17, RBF", overlapping(17), Rbf(0.5), 1, ["together", "ends rounded"], ["decimals"]),
    case("short fractions", overlapping(100), Linear(), 1, ["floats", "ends exact"]),
    case("long fractions", overlapping(400), Linear(), 1, ["floats", "ends rounded"]),
    case("short, polynomial", overlapping(30), SQUARE, 1, ["floats", "ends exact"]),
    case("long, polynomial", overlapping(400), SQUARE, 1, ["floats", "ends rounded"]),
    case("no scalar product", overlapping(60), Polynomial(2, 0.5, -0.01), 0.1, ["ends in pairs"]),
    case("large C", overlapping(60), Linear(), 300, ["floats"], ["pairs again"]),
    case("small C", overlapping(200), Linear(), 1e-4, ["pairs"], ["larger C"]),
    case("one at a time", overlapping(300), Rbf(8), 1, ["floats", "ends rounded"], ["together"]),
    case("300 free", overlapping(420), Rbf(200), 10, ["ends in pairs"], ["floats"]),
    case("many steps", overlapping(200), Rbf(2), 300, ["pairs again"], _MOST_FREE=20),
    case("no polishing", overlapping(200), Linear(), 1, ["ends in pairs"], _POLISHING=0),
    case("hard, few", separable(40), Linear(), HARD, ["ends exact"], ["pairs"]),
    case("hard, many", separable(20_000), Linear(), HARD, ["ends rounded"], ["pairs"]),
    case("hard, RBF", separable(200), Rbf(2), HARD, ["ends rounded"], ["crowded"]),
    case("hard, crowded", overlapping(350), Rbf(300), HARD, ["crowded", "ends in pairs"]),
]


@pytest.mark.sample(15)
@pytest.mark.parametrize(("shift", "scale"), [(0, 1), (37, 1), (-5000, 1000), (0, 0.001)])
@pytest.mark.parametrize(("data", "kernel", "C", "taken", "avoided", "limits"), CASES)
def test_every_path_gives_the_whole_answer_of_libsvm(
    route, monkeypatch, data, kernel, C, taken, avoided, limits, shift, scale
):
    for name, value in limits.items():
        monkeypatch.setattr(training, name, value)
    X, y = data
    shift *= not isinstance(kernel, Polynomial)  # that kernel depends on the origin
    theirs, order = libsvm(X, y, kernel, C), np.random.default_rng(abs(shift)).permutation(len(y))
    moved, probes = ((points * scale + shift).round(9) for points in (X, PROBES))
    ours = svm.fit(moved[order], y[order], *rescaled(kernel, C, scale))

    route.add(ending(ours))
    assert ours.converged and taken <= route and not avoided & route
    close = 2e-3 if "ends in pairs" in route else 2e-4
    expected = theirs.decision_function(PROBES)
    assert ours.decision_function(probes) == pytest.approx(expected, rel=close, abs=close)
    alpha = np.zeros(len(y))
    alpha[theirs.support_] = abs(theirs.dual_coef_[0])
    if isinstance(kernel, Linear):
        assert ours.w * scale == pytest.approx(theirs.coef_[0], rel=close, abs=close)
        assert probes @ ours.w + ours.b == pytest.approx(expected, rel=close, abs=close)
        alpha /= scale**2
    else:
        assert ours.b == pytest.approx(theirs.intercept_[0], abs=close)
    assert ours.alpha == pytest.approx(alpha[order], abs=0.02 * alpha.max())


@pytest.mark.parametrize("shift", [0, 12, 1e6])
@pytest.mark.parametrize("n", [12, 600])
def test_where_no_line_is_worth_its_cost_w_is_zero_and_no_rounding(n, shift):
    """With a − and two + at every place, the best that f can do is to be 1 everywhere."""
    X = np.tile(overlapping(n // 3)[0] + shift, (3, 1)).round(2)
    machine = svm.fit(X, np.repeat([1, -1, 1], n // 3), Linear())
    assert machine.w.tolist() == [0, 0] and machine.b == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize("n", [16, 60, 400])
@pytest.mark.parametrize(("shift", "delicate"), [(1e6, False), (1e12, True)])
def test_far_from_the_origin_scores_are_worked_out_in_decimals(route, n, shift, delicate):
    X, y = overlapping(n)
    ours = svm.fit((X + shift).round(2), y, Linear())
    assert ours.converged and bool(ours.delicate) == delicate
    assert "decimals" in route or not delicate
    expected = libsvm(X, y, Linear(), 1).decision_function(PROBES)
    assert ours.decision_function((PROBES + shift).round(2)) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("n", "degree", "by_monomials"), [(8, 4, False), (120, 2, True)])
def test_decimal_scores_are_the_same_by_either_way_and_in_any_batch(
    route, monkeypatch, n, degree, by_monomials
):
    monkeypatch.setattr(scores, "_VALUES_AT_ONCE", 7)
    X, y = overlapping(n)
    X = (X + 1000).round(2)
    ours = svm.fit(X, y, Polynomial(degree, 1, 1))
    assert ours.delicate and ("monomials" in route) == by_monomials
    rows = np.array([[Fraction(str(value)) for value in row] for row in X.tolist()])
    beta = np.array([ours.optimum.beta.get(at, 0) for at in range(n)], dtype=object)
    margins = (y * ((rows @ rows.T + 1) ** degree @ beta + ours.optimum.b)).astype(float)
    assert y * ours.decision_function(X) == pytest.approx(margins, abs=1e-9)
    assert margins[ours.alpha < 1].min() > 1 - 1e-9 and margins[ours.alpha > 0].max() < 1 + 1e-9


@pytest.mark.parametrize("n", [60, 400])
@pytest.mark.parametrize(("gamma", "lowered"), [(1e-5, False), (1e-7, True), (1e-20, True)])
def test_a_wide_rbf_with_a_large_c_is_the_linear_machine(route, n, gamma, lowered):
    """exp(−γ‖x − z‖²) is then 2γ·x·z, plus terms that cancel because the αy sum to 0."""
    X, y = overlapping(n)
    ours = svm.fit(X, y, Rbf(gamma), 1 / (2 * gamma))
    assert ours.converged and ("lowered" in route) == lowered
    expected = libsvm(X, y, Linear(), 1).decision_function(PROBES)
    assert ours.decision_function(PROBES) == pytest.approx(expected, abs=5e-3)


@pytest.mark.sample(3)
@pytest.mark.parametrize("n", [15, 60, 400])
@pytest.mark.parametrize(
    ("kernel", "C", "faint"),
    [
        (Linear(), 1e-7, False),
        (Linear(), 1e-10, True),
        (Linear(), 1e-30, True),
        (Rbf(1e-14), 1, True),
        (Polynomial(2, 1e-14, 1), 1, True),
    ],
)
def test_where_scores_hardly_depend_on_alpha_the_support_vectors_are_still_right(
    route, n, kernel, C, faint
):
    """All of these are linear machines with so small a C that α/C has stopped changing."""
    X, y = overlapping(n)
    theirs = libsvm(X, y, Linear(), 1e-4)
    ours = svm.fit(X, y, kernel, C)
    assert ours.converged and ("larger C" in route) == faint
    assert (ours.alpha / C * y) @ X == pytest.approx(theirs.coef_[0] / 1e-4, rel=1e-3)


@pytest.mark.parametrize("kernel", [Linear(), SQUARE, Rbf(0.5)])
def test_full_caches_and_small_batches_change_nothing(monkeypatch, kernel):
    monkeypatch.setattr(GramRows, "_MOST_VALUES", 500)
    monkeypatch.setattr(pairs, "_MOST_KEPT", 500)
    monkeypatch.setattr(kernels, "_VALUES_AT_ONCE", 300)
    monkeypatch.setattr(arithmetic, "_BETWEEN_REPORTS", 1)
    monkeypatch.setattr(active_set, "_SHORTLIST", 2)
    X, y = overlapping(150)
    expected = libsvm(X, y, kernel, 1).decision_function(PROBES)
    assert svm.fit(X, y, kernel).decision_function(PROBES) == pytest.approx(expected, abs=1e-4)


@pytest.mark.sample(3)
@pytest.mark.parametrize("n", [30, 400])
@pytest.mark.parametrize("kernel", [Linear(), SQUARE, Rbf(0.5)])
@pytest.mark.parametrize("earlier_C", [0.01, 50])
def test_a_restart_from_other_points_and_another_c_ends_at_the_optimum(n, kernel, earlier_C):
    X, y = overlapping(n)
    last = svm.fit(X[:, ::-1] + 3, y, kernel, earlier_C)
    ours = training.soft_margin(ExactPoints(X), y, kernel, 1, last)
    expected = libsvm(X, y, kernel, 1).decision_function(PROBES)
    assert ours.converged and ours.decision_function(PROBES) == pytest.approx(expected, abs=1e-4)
