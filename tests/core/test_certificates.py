"""Each solver is spoilt, and must then raise NotSolved where it gave an answer before."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
import scipy.special

from statlearn_core import bounds, perceptron, regression, shattering
from statlearn_core.arrays import NotSolved
from statlearn_core.estimation import binomial_interval
from statlearn_core.exact import separation
from statlearn_core.exact.digits import precision
from statlearn_core.exact.nearest_point import ExactHull, FloatHull
from statlearn_core.exact.points import ExactPoints
from statlearn_core.hypotheses import CLASSES, conflicts
from statlearn_core.hypotheses.base import Witness
from statlearn_core.hypotheses.regions import EMPTY
from statlearn_core.kernels import Linear, Polynomial, Rbf
from statlearn_core.learners import dual_perceptron, novikoff, padding, ridge
from statlearn_core.learners.dual_perceptron import train_dual
from statlearn_core.learners.perceptron_passes import Learner
from statlearn_core.learners.precise_fit import PreciseFit
from statlearn_core.learners.update_sums import UpdateSums
from statlearn_core.margins import max_margin
from statlearn_core.theory import margin_capacity, radon, structural_risk
from statlearn_core.theory.bounds import BOUNDS, base
from support import AND, XOR, needed_by
from switching import each_view, spoil

CLOUD = np.random.default_rng(0).normal(size=(40, 2)).round(2)
SPLIT = CLOUD, np.where(CLOUD @ [1, 2] > 0.2, 1, -1)
MIXED = CLOUD, np.resize([1, -1], 40)


@pytest.fixture
def refused(monkeypatch):
    def check(solve, owner, name, change):
        solve()
        spoil(monkeypatch, owner, name, change)
        with pytest.raises(NotSolved, match="failed its check"):
            solve()

    return check


SPOILT_GAPS = {
    "b": lambda gap: replace(gap, b=gap.b + gap.gamma_squared / 10**20),
    "w": lambda gap: replace(gap, w=gap.w[::-1]),
    "the side": lambda gap: replace(gap, w=tuple(-value for value in gap.w), b=-gap.b),
    "the margin": lambda gap: replace(gap, gamma_squared=gap.gamma_squared * Fraction("1.000001")),
    "a support vector too few": lambda gap: replace(gap, support=gap.support[1:]),
    "too many": lambda gap: replace(gap, support=tuple(range(40))),
    "no gap": lambda gap: None,
}


@each_view
@pytest.mark.parametrize("fault", SPOILT_GAPS)
def test_a_widest_line(view, fault, refused):
    refused(lambda: max_margin(*view.of(*SPLIT)), separation, "_gap", SPOILT_GAPS[fault])


def test_a_line_that_separates_but_is_not_the_widest(refused, monkeypatch):
    """Both searches stop at the first pair of points, and the looser test of floats is passed."""
    X, y = [[0, 0], [10, 1], [10, -1]], [-1, 1, 1]
    monkeypatch.setattr(separation, "_MARGIN_PARTS", 1)
    monkeypatch.setattr(FloatHull, "better_corner", lambda *_: None)
    refused(lambda: max_margin(X, y), ExactHull, "better_corner", lambda _: None)


def test_a_widest_line_in_floats(refused):
    X, y = np.vstack([np.diag(np.arange(2, 22)), np.zeros(20)]), [1] * 20 + [-1]
    refused(
        lambda: max_margin(X, y), separation, "_gap", lambda g: replace(g, b=g.b * 1000001 / 10**6)
    )


@each_view
@pytest.mark.parametrize("through_origin", [False, True])
def test_an_overlap(view, through_origin, refused):
    X, y = view.of(*MIXED)
    refused(
        lambda: separation.separate(ExactPoints(X), y, through_origin),
        ExactHull,
        "search",
        lambda found: replace(found, weights=found.weights[::-1]),
    )


def test_the_conflict_beside_a_perceptron(refused):
    def solve():
        return novikoff.guarantee(ExactPoints(CLOUD), MIXED[1], "unit")

    refused(solve, conflicts, "_between_conflict", lambda _: Witness("between", ((0,), (1, 3))))


@pytest.mark.parametrize("family", CLASSES)
def test_a_hypothesis(family, refused):
    def solve():
        assert shattering.explain([[1, 2]], [1], family, **needed_by(family)).realisable

    refused(solve, type(CLASSES[family]), "explain", lambda _: EMPTY)


@pytest.mark.sample(16)
@each_view
@pytest.mark.parametrize("family", CLASSES)
def test_a_conflict_that_lacks_a_point(view, family, refused):
    def lacking(witness):
        *parts, last = witness.parts
        if hasattr(witness, "weights"):
            parts, weights = witness.parts, witness.weights
            return replace(witness, weights=(tuple(2 * w for w in weights[0]), weights[1]))
        gone = (last or parts[0])[-1]
        return replace(witness, parts=tuple(tuple(set(p) - {gone}) for p in witness.parts))

    def solve():
        assert shattering.explain(*view.of(*MIXED), family, **needed_by(family)).witness

    refused(solve, type(CLASSES[family]), "explain", lacking)


@pytest.mark.parametrize("family", ["two_halfplanes", "three_halfplanes"])
def test_the_turning_line_agrees_with_the_count_on_every_labelling(family):
    xy = np.array([[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2], [2, 0]])
    points, whole = ExactPoints(xy * 1.0), Witness("too_few_lines", (tuple(range(9)),))
    possible = shattering.dichotomies(xy, family).labellings
    for bits in range(512):
        labels = np.where(bits >> np.arange(9) & 1, 1, -1)
        assert CLASSES[family].confirms(whole, points, labels) == (bits not in possible)


def test_a_count(refused):
    def solve():
        return shattering.dichotomies(XOR[0])

    refused(solve, type(CLASSES["halfplanes"]), "labellings", lambda _: set(range(16)))


@pytest.mark.parametrize("points", [(0, 2), (0,)], ids=["not shattered", "not the largest"])
def test_a_tables_dimension(points, refused):
    table = [[1, 1, 1], [1, -1, 1], [-1, 1, -1], [-1, -1, -1]]

    def solve():
        return shattering.vc_dimension(table)

    refused(solve, shattering, "growth_and_shattered", lambda found: (found[0], points))


@each_view
@pytest.mark.parametrize("entry", [0, 2], ids=["w", "b"])
def test_a_perceptrons_weights(view, entry, refused):
    def off(weights):
        return tuple(
            value + (at == entry) * (abs(value) // 50 + 1) for at, value in enumerate(weights)
        )

    refused(lambda: perceptron.train(*view.of(*MIXED), max_updates=9), UpdateSums, "weights", off)


def test_a_perceptron_that_overlooks_a_tie(refused):
    refused(lambda: perceptron.train(*AND), Learner, "_is_mistake", lambda _: False)


@pytest.mark.parametrize("since", [0, 2], ids=["too early", "empty"])
def test_a_perceptrons_loop(since, refused):
    def solve():
        run = perceptron.train([[1], [2]], [1, -1], bias="none", w0=[2])
        assert run.repeats_pass

    def other(run):
        passes = run.history.checks // 2
        return replace(run, repeats_pass=passes if since else 0)

    refused(solve, perceptron, "_learn", other)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2, 1, 1), Rbf(1)])
def test_a_dual_perceptron(kernel, refused):
    def solve():
        assert train_dual(*SPLIT, kernel, 10_000).converged

    # With these rows, the first update seems to get every point right.
    refused(solve, dual_perceptron, "GramRows", lambda _: 100.0 * np.outer(SPLIT[1], SPLIT[1]))


def test_a_padded_perceptron(refused):
    def solve():
        assert padding.Padding(50, 1, 0).updates(ExactPoints(CLOUD), SPLIT[1], "unit", 10_000)

    refused(solve, padding.np, "outer", np.abs)


@pytest.mark.parametrize(
    "change",
    [
        lambda bits, pulls, strength: (bits, pulls, strength + 1),
        lambda bits, pulls, strength: (bits, {at: -pull for at, pull in pulls.items()}, strength),
        lambda bits, pulls, strength: (bits ^ 4 if bits in (2, 6) else bits, pulls, strength),
    ],
    ids=["margin", "pulls", "labelling"],
)
def test_the_margin_of_each_labelling(change, refused):
    rows = np.array([[0, 0], [4, 0], [-1, 3], [-2, -3]], dtype=object)
    refused(
        lambda: margin_capacity.widest_hyperplanes(rows @ rows.T, Fraction(1)),
        margin_capacity,
        "_optima",
        lambda optima: [change(*each) for each in optima],
    )


@pytest.mark.parametrize("circle", [((2, 0), 3), ((2, 0), 5), ((2, 1), 5)])
def test_the_smallest_circle(circle, refused):
    points = [(Fraction(x), Fraction(y)) for x, y in [(0, 0), (4, 0), (2, 1)]]

    def solve():
        return margin_capacity.smallest_circle(points)

    refused(solve, margin_capacity, "_circle_through", lambda _: circle)


def test_radons_partition(refused):
    refused(lambda: radon.partition(XOR[0]), radon, "dependence", lambda _: (1, 1, -1, -1))


def test_the_best_unions(refused):
    def solve():
        return structural_risk.study(200, 3, 0.1, 0.05, 0, "vapnik")

    refused(solve, structural_risk, "best_unions", lambda unions: [unions[0], *unions[:-1]])


@pytest.mark.parametrize("k", [1, 2])
def test_the_check_of_a_union_passes_only_the_best(k):
    x, cuts = (np.arange(6) + 0.5) / 6, np.arange(7) / 6
    unions = [np.array(ends) for size in range(k + 1) for ends in combinations(cuts, 2 * size)]
    for labels in map(np.array, product([1, -1], repeat=6)):
        errors = np.array([(structural_risk.classify(u, x) != labels).sum() for u in unions])
        passed = [structural_risk._errs_least(ends, k, x, labels) for ends in unions]
        assert passed == (errors == errors.min()).tolist()


def with_weight_off(degree):
    return lambda fit: replace(fit, weights=fit.weights + 0.01 * (np.arange(6) == degree))


@each_view
@pytest.mark.parametrize("degree", [0, 1])
@pytest.mark.parametrize("strength", [0, 0.1])
def test_a_fitted_line(view, strength, degree, refused):
    x, y = view.of(*CLOUD.T)
    learner = ridge.Ridge(strength, x.min(), x.max())
    solver = (ridge.Ridge, "_penalised") if strength else (ridge, "fit_up_to")
    refused(lambda: learner.fit(x, y + 10**6, 5), *solver, with_weight_off(degree))


def test_a_fit_stops_below_a_degree_that_fails(monkeypatch):
    x, y = np.append(CLOUD[1:, 0], 9), CLOUD[:, 1]
    spoil(monkeypatch, ridge, "fit_up_to", with_weight_off(4))
    fitted = ridge.NO_RIDGE.fit(x, y, 5).by_degree(x)
    assert fitted[-1] == pytest.approx(np.polyval(np.polyfit(x, y, 3), x))


def test_a_prediction_takes_more_digits_and_then_gives_up(monkeypatch, refused):
    x, y = CLOUD.T
    spoil(monkeypatch, regression, "fit_up_to", with_weight_off(5))

    def solve():
        found = regression.fit_polynomial(x, y, 5).predict(x)
        assert found == pytest.approx(np.polyval(np.polyfit(x, y, 5), x))

    refused(solve, PreciseFit, "_fit", lambda terms: terms[:-1])


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("unknown", ["n", "capacity"])
@pytest.mark.parametrize(
    "bound", [*BOUNDS.values(), BOUNDS["consistent"].tighter], ids=lambda b: b.id
)
def test_a_sample_size_or_capacity_that_is_out_by_one(bound, unknown, step, refused):
    n, epsilon, ln_delta, c = map(Decimal, (10**6, "0.1", "-3.01", 5))
    with precision(50):
        if unknown == "n":
            solver = base, "ceiling" if bound.real_size(epsilon, ln_delta, c) else "_first"
            refused(lambda: bound.sample_size(epsilon, ln_delta, c), *solver, lambda n: n + step)
        else:
            solver = (base, "_first") if bound.uses_vc_dim else (base.Bound, "linear_capacity")
            refused(lambda: bound.capacity(n, epsilon, ln_delta), *solver, lambda c: c + step)


@pytest.mark.parametrize("factor", [Decimal("0.999999999999"), Decimal("1.000000000001")])
@pytest.mark.parametrize("unknown", ["epsilon", "ln_delta"])
@pytest.mark.parametrize("name", BOUNDS)
def test_an_epsilon_or_delta_that_is_slightly_out(name, unknown, factor, refused):
    def solve():
        if unknown == "epsilon":
            capacity = {"vc_dim" if BOUNDS[name].uses_vc_dim else "ln_h": 5}
            return bounds.epsilon(name, n=10**6, delta=0.05, **capacity)
        with precision(50):
            return BOUNDS[name].checked_ln_delta(Decimal(10**6), Decimal("0.1"), Decimal(5))

    refused(solve, type(BOUNDS[name]), unknown, lambda value: value * factor)


def test_an_interval(refused):
    refused(lambda: binomial_interval(7, 50), scipy.special, "betainc", lambda _: np.nan)
