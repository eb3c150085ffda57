"""Both sides of each switch in the fits, the bounds, the intervals and the simulations."""

import math
import re
from decimal import Decimal
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import scipy.special
from scipy import stats

from statlearn_core import bounds, regression
from statlearn_core.draws import Draws
from statlearn_core.estimation import binomial_interval
from statlearn_core.exact.digits import precision
from statlearn_core.experiments import datasets, stream
from statlearn_core.experiments.boolean import BooleanGame
from statlearn_core.experiments.holdout import Holdout
from statlearn_core.learners.cross_validation import cross_validate
from statlearn_core.learners.precise_fit import PreciseFit
from statlearn_core.learners.ridge import NO_RIDGE, WEAKEST, Ridge
from statlearn_core.margins import max_margin
from statlearn_core.theory import largest_gap
from statlearn_core.theory.bounds import BOUNDS, base
from statlearn_core.theory.capacities import COUNTS
from statlearn_core.theory.structural_risk import NoisyUnion
from support import ROOT
from switching import each_view, spy

EVEN = np.arange(14) / 8
NOISE = np.random.default_rng(1).normal(size=40).round(2)


def test_the_manual_names_tests_that_exist():
    named = set(re.findall(r"`(test_\w+)`", (ROOT / "docs" / "solvers.md").read_text("utf-8")))
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    assert named
    assert named - set(re.findall(r"def (test_\w+)", sources)) == set()


def by_mpmath(x, y, degree, at, ridge=NO_RIDGE):
    """The normal equations, in so many digits that their condition does not matter."""
    with mpmath.workdps(600):
        low, high = (mpmath.mpf(str(end)) for end in (ridge.low, ridge.high))

        def powers(values):
            t = [(2 * mpmath.mpf(str(value)) - low - high) / (high - low) for value in values]
            return mpmath.matrix([[each**k for k in range(degree + 1)] for each in t])

        rows, penalty = powers(x), mpmath.diag([0] + [ridge.strength] * degree)
        w = mpmath.lu_solve(rows.T * rows + penalty, rows.T * mpmath.matrix([*map(str, y)]))
        return np.array([*map(float, powers(at) * w)])


@each_view
@pytest.mark.parametrize(("last", "pinned"), [(1.75, False), (3, True), (10**6, True)])
def test_a_fit_keeps_its_basis_at_an_outlier(view, last, pinned):
    x, y = view.of(np.append(EVEN, last), NOISE[:15])
    fit = NO_RIDGE.fit(x, y, 2 if last < 100 else 9)
    assert bool(fit.pinned) == pinned
    assert fit.by_degree(x)[-1] == pytest.approx(by_mpmath(x, y, fit.degree, x), abs=1e-7)


@pytest.mark.parametrize(("apart", "degree"), [(1e-9, 3), (1e-15, 2)])
def test_x_values_that_floats_can_tell_apart_or_not(apart, degree):
    x, y = np.array([1, 0, 2, 1 + apart]), NOISE[:4]
    fit = NO_RIDGE.fit(x, y, 3)
    assert fit.degree == degree
    assert fit.by_degree(x)[-1] == pytest.approx(by_mpmath(x, y, degree, x), abs=1e-6)


@each_view
@pytest.mark.parametrize("count", range(20, 28))
def test_copies_of_an_outlier_share_one_value(view, count):
    """Vector instructions round the last few entries of a row in their own way."""
    x, y = view.of(np.append(np.arange(count) / 8, [100, 100]), NOISE[: count + 2])
    fitted = NO_RIDGE.fit(x, y, 20).by_degree(x)[20]
    assert fitted[x == x.max()] == pytest.approx(NOISE[count : count + 2].mean())


@pytest.mark.sample(3)
@each_view
@pytest.mark.parametrize("strength", [0, WEAKEST, 1e6])
def test_a_fit_with_or_without_a_penalty(view, strength, monkeypatch):
    x, y = view.of(EVEN, NOISE[:14])
    ridge, factorings = Ridge(strength, x.min(), x.max()), spy(monkeypatch, np.linalg, "qr")
    fitted = ridge.fit(x, y, 12).by_degree(x)
    assert bool(factorings) == bool(strength)
    for degree in (0, 3, 12):
        assert fitted[degree] == pytest.approx(by_mpmath(x, y, degree, x, ridge), abs=1e-7)


@pytest.mark.sample(11)
@each_view
@pytest.mark.parametrize("strength", [0, 0.001])
@pytest.mark.parametrize(("count", "last", "fits"), [(15, 1.75, 1), (15, 50, 2), (14, 1.75, 14)])
def test_leaving_one_out_by_leverage_or_by_fitting_again(
    view, strength, count, last, fits, monkeypatch
):
    x, y, folds = view.of(np.append(EVEN, last), NOISE[:15], np.arange(15) % count)
    ridge, calls = Ridge(strength, x.min(), x.max()), spy(monkeypatch, Ridge, "fit")
    expected = [
        np.mean((by_mpmath(x[~held], y[~held], 2, x[held], ridge) - y[held]) ** 2)
        for held in (folds == fold for fold in range(count))
    ]
    assert cross_validate(x, y, folds, 2, ridge).errors[2] == pytest.approx(expected, rel=1e-7)
    assert len(calls) == fits


@pytest.mark.parametrize("count", [4, 14])
@pytest.mark.parametrize("shift", [0, 1000, 9 * 10**11])
def test_only_rounding_counts_as_no_error(shift, count):
    folds, curve = np.arange(14) % count, (8 * EVEN) ** 2 / 10
    exact = cross_validate(EVEN, (curve + shift).round(1), folds, 4)
    assert (exact.choice, exact.estimates[2]) == (2, 0)
    y = (curve + NOISE[:14] / 2).round(3)
    expected = [
        np.mean((by_mpmath(EVEN[~held], y[~held], 2, EVEN[held]) - y[held]) ** 2)
        for held in (folds == fold for fold in range(count))
    ]
    noisy = cross_validate(EVEN, y + shift, folds, 4)
    assert noisy.estimates[2] == pytest.approx(np.mean(expected), rel=0.005)


@pytest.mark.parametrize(
    ("shift", "factor", "degree", "digits"),
    [
        (0, 1, 3, []),
        (2000, 1, 3, []),
        (0, Fraction(1, 10**9), 3, []),
        (10**9, Fraction(1, 1000), 3, [50, 100]),
        (10**40, 1, 3, [100, 200]),
    ],
)
def test_a_prediction_in_floats_or_in_more_digits(shift, factor, degree, digits):
    x = [shift + factor * int(k) for k in np.random.default_rng(0).permutation(40)]
    at = [shift + factor * Fraction(k, 2) for k in (1, 31, 90)]
    fit = regression.fit_polynomial(x, NOISE, degree)
    assert fit.predict(at) == pytest.approx(by_mpmath(x, NOISE, degree, at), rel=1e-9)
    assert sorted(fit._precise._terms) == digits


def test_digits_are_doubled_until_two_results_agree(monkeypatch):
    x, rounds = [*range(9), 10**14], spy(monkeypatch, PreciseFit, "_fit")
    found = regression.fit_polynomial(x, NOISE[:10], 9).predict(x)
    assert found == pytest.approx(NOISE[:10], rel=1e-12)  # it passes through every point
    assert len(rounds) > 2


@pytest.mark.parametrize(("name", "searched"), [("vc_consistent", False), ("vapnik", True)])
@pytest.mark.parametrize("epsilon", ["0.9", "0.1", "1e-12", "1e-40"])
def test_a_sample_size_in_closed_form_or_by_search(name, searched, epsilon, monkeypatch):
    searches = spy(monkeypatch, base, "_first")
    n = bounds.sample_size(name, epsilon=float(epsilon), delta=0.25, vc_dim=3)
    assert bool(searches) == searched
    with mpmath.workdps(200):
        e, log = mpmath.mpf(epsilon), mpmath.log

        def suffices(n):
            if searched:
                return (3 * (log(mpmath.mpf(2 * n) / 3) + 1) + log(16)) / n <= e**2
            return n * e >= 4 * 3 + 8 * 3 * log(13 / e, 2)

        assert suffices(n) and not suffices(n - 1)


@pytest.mark.parametrize("d", [1, 40, 65, 66, 10**6])
def test_the_one_beside_a_large_power_is_dropped(d, monkeypatch):
    logarithms = spy(monkeypatch, base, "ln")
    with precision(50):
        found = base.ln_polynomial_growth(Decimal(10), Decimal(d))
    assert len(logarithms) == (2 if d <= 65 else 1)
    with mpmath.workdps(100):
        assert abs(mpmath.mpf(str(found)) / mpmath.log(mpmath.mpf(10) ** d + 1) - 1) < 1e-48


@pytest.mark.parametrize("exponent", [1, 20, 26, 60, 330])
def test_the_tight_bound_keeps_its_digits_at_any_size(exponent):
    with precision(50):
        found = BOUNDS["consistent"].tighter.epsilon(
            Decimal(7 * 10**exponent), Decimal(-3), Decimal(5)
        )
    with mpmath.workdps(100):
        expected = -mpmath.expm1(mpmath.mpf(-8) / (7 * 10**exponent))
        assert abs(mpmath.mpf(str(found)) / expected - 1) < 1e-47


@pytest.mark.sample(2)
@pytest.mark.parametrize("digits", range(50, 58))
def test_a_tie_suffices_whichever_way_it_is_rounded(digits):
    """With ε = 13/16 and δ = 2⁻ᵏ, Blumer's bound is n = 16(4 + 4k + 32d)/13 exactly."""
    bound, epsilon = BOUNDS["vc_consistent"], Decimal("0.8125")
    ties = [(k, d) for k in range(1, 9) for d in range(2, 30) if (1 + k + 8 * d) % 13 == 0]
    assert len(ties) > 10
    with precision(digits):
        for k, d in ties:
            n, ln_delta = 16 * (4 + 4 * k + 32 * d) // 13, (Decimal(2) ** -k).ln()
            assert bound.sample_size(epsilon, ln_delta, Decimal(d)) == n
            assert bound.capacity(Decimal(n), epsilon, ln_delta) == d
            assert bound.capacity(Decimal(n - 1), epsilon, ln_delta) == d - 1


def test_a_count_of_hypotheses_is_whole_up_to_15_digits():
    most = int(mpmath.floor(mpmath.exp(mpmath.mpf(34, dps=30), dps=30)))
    with precision(50):
        assert COUNTS.largest_k(Decimal(most).ln()) == most
        assert COUNTS.largest_k(Decimal(most + 1).ln()) is None


@pytest.mark.parametrize("guess", [None, 0.5, 0, math.nan])
def test_an_interval_from_scipys_guess_or_by_bisection(guess, monkeypatch):
    expected = stats.binomtest(7, 50).proportion_ci()
    if guess is not None:
        for name in ("betaincinv", "betainccinv"):
            monkeypatch.setattr(scipy.special, name, lambda *_: guess)
    tails = spy(monkeypatch, scipy.special, "betainc")
    assert binomial_interval(7, 50) == pytest.approx(expected, rel=1e-10)
    assert (len(tails) > 2) == (guess is not None)


def test_normal_numbers_do_not_depend_on_their_batches():
    singly = Draws(4)
    assert Draws(4).normal(1, 600).tolist() == [singly.normal(1, 1)[0] for _ in range(600)]


@pytest.mark.parametrize(("n", "batches"), [(200, 1), (201, 2), (700, 4)])
def test_every_sample_of_a_batch_gets_its_own_gap(n, batches, monkeypatch):
    """With one label, an interval's largest gap is Kuiper's statistic."""
    calls = spy(monkeypatch, largest_gap, "largest_gaps")
    gaps = largest_gap.sampled_gaps.__wrapped__(NoisyUnion((), 0), n, 1, 0)
    assert len(calls) == batches
    above = np.arange(1, n + 1) / n - np.sort(np.vstack([call[1] for call in calls]))
    assert gaps == pytest.approx(above.max(axis=1) + 1 / n - above.min(axis=1))


def test_examples_are_doubled_until_the_truth_table_is_full():
    game, filled = BooleanGame(8, 0.1, 0.1), []
    for number in range(40):
        rows = (stream(1, number, 0).random(20_000) * 256).astype(int)
        arrivals = np.unique(rows, return_index=True)[1] + 1
        assert game.trial(1, number).arrivals.tolist() == arrivals.tolist()
        filled.append(arrivals.max())
    assert min(filled) <= 8 * 256 < max(filled)


@pytest.mark.parametrize("n", [0, 10, 39, 41, 500])
def test_a_negligible_chance_of_failure_is_0(n):
    """Of two rows, the first may be unseen and wrong, or the second; after an example, not both."""
    chance = 0.5**n if n else 0.75
    expected = chance if chance > 1e-12 else 0
    assert BooleanGame(1, 0.1, 0.1).exact_failure(n) == pytest.approx(expected, rel=1e-9, abs=0)


@pytest.mark.parametrize("n", [10, 2000])
def test_coverage_leaves_out_only_negligible_counts(n):
    counts, rate = np.arange(n + 1), 0.2
    covered = np.minimum(stats.binom.cdf(counts, n, rate), stats.binom.sf(counts - 1, n, rate))
    chances = stats.binom.pmf(counts, n, rate)
    assert (chances.min() < 1e-15) == (n > 10)
    found = Holdout(10, n, 0, 0.95, "test").exact_coverage(rate)[0]
    assert found == pytest.approx(chances[covered >= 0.025].sum(), rel=1e-10)


@pytest.mark.parametrize(("count", "places"), [(30, 1), (31, 2)])
def test_a_separable_example_keeps_its_margin_however_it_is_rounded(count, places):
    for seed in range(10):
        X, y = datasets.separable(seed, count, 0.3)
        assert (X.round(places) == X).all() and (X.round(places - 1) != X).any()
        assert max_margin(X, y).gamma >= 0.3
