from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from statlearn_core import InputError
from statlearn_core.exact.points import ExactPoints
from statlearn_core.learners.novikoff import guarantee
from statlearn_core.perceptron import train
from support import (
    AND,
    XOR,
    as_fractions,
    grid_points,
    labelled,
    perceptron_in_fractions,
    reference,
    separable_by_lp,
)

rules = st.sampled_from(["radius", "unit", "none"])
orders = st.sampled_from(["cyclic", "shuffled", "random_mistake"])


@pytest.mark.parametrize("case", reference("perceptron"))
def test_reference_runs(case):
    run = train(case["X"], case["y"], eta=case["eta"], bias=case["bias"])
    assert run.converged == case["converged"]
    if run.converged:
        assert run.mistakes.tolist() == case["mistakes"]
        assert (run.w.tolist(), run.b) == (case["w"], case["b"])
        assert (run.alpha * case["y"]) @ np.array(case["X"]) == pytest.approx(case["w"])
    else:
        assert run.outcome == "repeated"


@given(labelled(grid_points()), rules)
def test_every_state_matches_pencil_and_paper(data, bias):
    run = train(*data, bias=bias, max_updates=150)
    mistakes, states = perceptron_in_fractions(*data, bias, len(run.mistakes))
    assert run.mistakes.tolist() == mistakes
    for k, (w, b) in enumerate(states, start=1):
        assert run.history.hyperplane(k) == (tuple(w), b)


@pytest.mark.parametrize("places", [1, 17])
def test_scanning_in_blocks_finds_the_same_mistakes(places):
    rng = np.random.default_rng(4)
    X = rng.uniform(-2, 2, (900, 2)).round(places)
    y = np.where(X @ [1, 2] > 0.45, 1, -1)
    mistakes, _ = perceptron_in_fractions(X, y, "unit", 200)
    assert train(X, y, bias="unit", max_updates=200).mistakes.tolist() == mistakes


@given(labelled(grid_points()), rules, orders)
def test_updates_never_exceed_the_bound(data, bias, order):
    points, labels = data
    promise = guarantee(ExactPoints(points), labels, bias)
    assert (promise.witness is None) == separable_by_lp(points, labels, bias == "none")
    run = train(
        points, labels, bias=bias, order=order, max_updates=300 if promise.witness else 10**5
    )
    if promise.bound is not None:
        assert run.converged
        assert len(run.mistakes) <= promise.bound
    if promise.witness:
        assert not run.converged


def test_bounds_worked_by_hand():
    # AND: R² = 2, γ² = 1/8, and the best line is 3/(2√2) from the origin.
    points, labels = ExactPoints(np.array(AND[0], float)), np.array(AND[1])
    assert guarantee(points, labels, "radius").bound == 64
    assert guarantee(points, labels, "unit").bound == 3 * (1 + Fraction(9, 8)) * 8
    pair = ExactPoints(np.array([[3.0, 4.0], [-3.0, 4.0]]))
    assert guarantee(pair, np.array([1, -1]), "none").bound == Fraction(25, 9)


@given(labelled(grid_points()), st.sampled_from(["radius", "none"]))
def test_learning_rate_and_scale_change_no_update(data, bias):
    points, labels = data
    plain = train(points, labels, bias=bias, max_updates=100)
    scaled = train((points * 70).round(), labels, eta=0.3, bias=bias, max_updates=100)
    assert scaled.mistakes.tolist() == plain.mistakes.tolist()


@given(labelled(grid_points()), orders, st.integers(0, 9))
def test_each_check_is_a_mistake_just_when_its_margin_says_so(data, order, seed):
    points, labels = data
    history = train(points, labels, order=order, seed=seed, max_updates=20).history
    exact = as_fractions(points)

    def wrong(point, updates):
        w, b = history.hyperplane(updates)
        return int(labels[point]) * (w[0] * exact[point][0] + w[1] * exact[point][1] + b) <= 0

    checks = [history.check(index) for index in range(history.checks)]
    assert [c.mistake for c in checks] == [wrong(c.point, c.updates_before) for c in checks]
    assert [c.point for c in checks if c.mistake] == history.mistakes.tolist()
    updates = np.arange(len(history.mistakes) + 1)
    expected = [sum(wrong(point, k) for point in range(len(points))) for k in updates]
    assert history.error_counts(updates).tolist() == expected


def test_a_shuffled_pass_meets_each_point_once_and_follows_the_seed():
    def passes(seed):
        history = train(*AND, order="shuffled", seed=seed).history
        points = [history.check(index).point for index in range(history.checks)]
        return [tuple(points[at : at + 4]) for at in range(0, len(points), 4)]

    assert {tuple(sorted(order)) for order in passes(1)} == {(0, 1, 2, 3)}
    assert len(set(passes(1))) > 1
    assert passes(1) == passes(1) != passes(2)


def test_xor_repeats_its_first_pass():
    run = train(*XOR)
    assert (run.outcome, run.repeats_pass, run.mistakes.tolist()) == ("repeated", 0, [0, 1, 2, 3])


def test_a_budget_that_just_suffices_converges():
    assert train(*AND, max_updates=17).converged
    short = train(*AND, max_updates=16)
    assert (short.outcome, len(short.mistakes)) == ("budget", 16)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"eta": 0}, "eta must be above 0, got 0"),
        ({"eta": "1"}, "eta must be a finite number"),
        ({"bias": "half"}, "bias must be one of"),
        ({"order": "any"}, "order must be one of"),
        ({"max_updates": 1.5}, "max_updates must be a whole number"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(InputError, match=message):
        train(*AND, **arguments)


def test_state_is_only_defined_within_the_run():
    with pytest.raises(InputError, match="from 0 to 17, got 18"):
        train(*AND).state(18)
