"""A start, a tie rule and any dimension, against a plain loop in fractions."""

import itertools
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog

from statlearn_core import InputError, perceptron
from statlearn_core.exact.points import ExactPoints
from statlearn_core.learners.novikoff import guarantee


def exact(value):
    return Fraction(str(value))


def is_mistake(x, y, w, b, ties):
    score = sum(a * c for a, c in zip(w, x, strict=True)) + b
    if score == 0:
        return ties == "mistake" or (ties == "positive") != (y > 0)
    return (score > 0) != (y > 0)


def by_hand(X, y, eta, bias, w0, b0, ties, most):
    X, eta = [list(map(exact, x)) for x in X], exact(eta)
    step = {"radius": max(sum(v * v for v in x) for x in X), "unit": 1, "none": 0}[bias]
    w, b, log, clean = list(map(exact, w0)), exact(b0), [], 0
    for i in itertools.cycle(range(len(X))):
        if clean == len(X) or len(log) == most:
            break
        clean += 1
        if is_mistake(X[i], y[i], w, b, ties):
            w = [a + eta * y[i] * c for a, c in zip(w, X[i], strict=True)]
            b += eta * y[i] * step
            wrong = [is_mistake(x, label, w, b, ties) for x, label in zip(X, y, strict=True)]
            log.append((i, tuple(w), b, wrong))
            clean = 0
    return log


@pytest.mark.sample(1)
@pytest.mark.parametrize("ties", ["mistake", "negative", "positive"])
@pytest.mark.parametrize("bias", ["radius", "unit", "none"])
def test_every_update_is_the_plain_loops(bias, ties):
    rng = np.random.default_rng(5)
    updates = 0
    for _ in range(60):
        n, d = rng.choice([2, 5, 30]), rng.integers(1, 5)
        X, y = (rng.integers(-3, 4, (n, d)) / 10).tolist(), rng.choice([-1, 1], n).tolist()
        *w0, b0 = (rng.integers(-2, 3, d + 1) * rng.choice([0, 1, 10]) / 100).tolist()
        eta = rng.choice([1, 0.1, 0.3, 7]).item()
        run = perceptron.train(X, y, eta, bias, 12, w0=w0, b0=b0, ties=ties)
        log = by_hand(X, y, eta, bias, w0, b0, ties, 12)
        assert (run.state(0).w.tolist(), run.state(0).b) == (w0, b0)
        assert run.outcome == "repeated" or len(run.mistakes) == len(log)
        assert run.outcome != "repeated" or len(log) == 12
        for k, (point, w, b, wrong) in enumerate(log[: len(run.mistakes)], start=1):
            assert run.mistakes[k - 1] == point
            assert run.history.hyperplane(k) == (w, b)
            assert run.history.wrong(k).tolist() == wrong
        assert run.w == pytest.approx(w0 + (run.alpha * y) @ np.array(X), abs=1e-12)
        updates += len(run.mistakes)
    assert updates > 300


def test_a_tie_rule_can_accept_the_start():
    run = perceptron.train([[1, 2], [3, 1]], [-1, -1], ties="negative")
    assert (run.converged, len(run.mistakes)) == (True, 0)
    assert not run.history.wrong(0).any()


def test_with_b_held_a_run_can_loop_though_a_solution_exists():
    # w = −0.4 would do, but w only goes 0, −3, −1, 1, −2, 0.
    run = perceptron.train([[3], [2]], [-1, 1], bias="none", b0=1)
    assert run.outcome == "repeated"
    assert (
        guarantee(ExactPoints(np.array([[3.0], [2.0]])), np.array([-1, 1]), "none", 1).witness
        is None
    )
    shuffled = perceptron.train([[3], [2]], [-1, 1], 1, "none", 50, order="shuffled", b0=1)
    assert shuffled.outcome == "budget"


def test_a_witness_against_a_held_b_is_given_just_where_no_w_exists():
    rng, seen = np.random.default_rng(2), set()

    def solvable(X, y, b0):
        sign = (1, None) if b0 > 0 else (None, -1)
        rows = -y[:, None] * np.column_stack([X, np.ones(len(y))])
        free = [(None, None)] * X.shape[1]
        return linprog(
            np.zeros(rows.shape[1]), rows, -np.ones(len(y)), bounds=[*free, sign]
        ).success

    for _ in range(150):
        n, b0 = rng.integers(1, 5), rng.choice([-2, 0.5])
        X, y = rng.integers(-2, 3, (n, 2)).astype(float), rng.choice([-1, 1], n)
        found = guarantee(ExactPoints(X), y, "none", b0)
        assert (found.witness is None) == solvable(X, y, b0)
        if found.witness:
            named = list(found.witness.indices)
            assert not solvable(X[named], y[named], b0)
        seen.add((found.witness is None, found.needs_free_bias))
    assert len(seen) == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"w0": [1]}, r"w0 must have shape \(2,\)"),
        ({"w0": 3}, r"w0 must have shape \(2,\)"),
        ({"w0": ["a", 1]}, "w0 must be numbers"),
        ({"w0": [np.nan, 1]}, "w0"),
        ({"b0": np.inf}, "b0 must be a finite number"),
        ({"ties": "zero"}, "ties"),
        ({"w0": [1e90, 0], "eta": 1e-90}, "1e150 times eta"),
    ],
)
def test_a_bad_start_or_rule_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        perceptron.train([[0, 1]], [1], **options)
