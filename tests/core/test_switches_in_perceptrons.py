"""Both sides of each switch in the perceptrons, against plain loops in exact arithmetic."""

from fractions import Fraction
from math import lcm

import numpy as np
import pytest

from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import Linear, Polynomial
from statlearn_core.learners import dual_perceptron
from statlearn_core.learners.mistakes import Examples
from statlearn_core.learners.padding import Padding, sign_bits
from statlearn_core.learners.perceptron_passes import Learner
from statlearn_core.learners.update_sums import UpdateSums
from statlearn_core.perceptron import train
from statlearn_core.textbook.kernel_perceptron import kernel_perceptron
from switching import each_view, on_paper, spy


def by_hand(X, y, bias, budget, passes=None):
    """Each update's check and point, and the weights (w, b) after 0, 1, 2, … of them."""
    exact = on_paper(X)
    unit = lcm(*(value.denominator for value in exact.flat))
    rows = np.vectorize(int, [object])(exact * unit)  # integers are quicker than fractions
    step = {"radius": (rows * rows).sum(axis=1).max(), "unit": unit**2, "none": 0}[bias]
    w, b, log, check = 0 * rows[0], 0, [], 0
    states = [(w, b)]
    while len(log) < budget:
        before = len(log)
        for at in next(passes) if passes else range(len(rows)):
            if len(log) < budget and int(y[at]) * (w @ rows[at] + b) <= 0:
                w, b = w + int(y[at]) * rows[at], b + int(y[at]) * step
                log.append((check, at))
                states.append((w, b))
            check += 1
        if len(log) == before:
            break
    return log, [(w * Fraction(1, unit), Fraction(b, unit**2)) for w, b in states]


def assert_same_run(X, y, bias, budget, passes=None, **options):
    run = train(X, y, bias=bias, max_updates=budget, **options)
    history, looped = run.history, run.outcome == "repeated"
    log, states = by_hand(X, y, bias, len(run.mistakes) if looped else budget, passes)
    assert list(zip(history.update_checks.tolist(), history.mistakes.tolist(), strict=True)) == log
    for k in {0, 1, 63, 64, 65, 128, len(log)} & {*range(len(log) + 1)}:
        assert history.hyperplane(k) == (tuple(states[k][0]), states[k][1])
    return history, states


def cloud(count, dimension, noise, places=3):
    rng = np.random.default_rng(count + dimension)
    X = rng.uniform(-1, 1, (count, dimension)).round(places)
    return X, np.where((X.sum(axis=1) > 0.1) != (rng.random(count) < noise), 1, -1)


@each_view
@pytest.mark.parametrize("count", [127, 128, 129, 700])
def test_plain_python_for_frequent_mistakes_and_numpy_for_rare_ones(view, count, monkeypatch):
    """With one label, the first update makes all right but the three on the origin's far side."""
    X = np.abs(cloud(count, 2, 0)[0]) + 1
    X[-3:] = [[-2.001, 2.5], [2.503, -2], [-2.3, 2.301]]
    (X,) = view.of(X.round(3))
    y = np.ones(count, int) if not view.shift else np.where(np.arange(count) == 5, -1, 1)
    scans = spy(monkeypatch, Learner, "_by_scanning")
    assert_same_run(X, y, "none", 40)
    assert bool(scans) == (count > 128)


@pytest.mark.sample(4)
@each_view
@pytest.mark.parametrize("bias", ["radius", "unit", "none"])
def test_a_pass_changes_between_python_and_numpy(view, bias, monkeypatch):
    """Long runs of one point, which is soon right, alternate with noise."""
    X, y = view.of(*cloud(200, 2, 0.4))
    times = np.where(np.arange(200) % 50 == 49, 900, 1)
    loops, scans = (spy(monkeypatch, Learner, name) for name in ("_one_by_one", "_by_scanning"))
    assert_same_run(X.repeat(times, axis=0), y.repeat(times), bias, 250)
    assert len(loops) > 2 and len(scans) > 2


@pytest.mark.sample(4)
@each_view
@pytest.mark.parametrize("dimension", [1, 3, 7, 8])
def test_scanning_rows_that_are_stored_either_way(view, dimension, monkeypatch):
    loops = spy(monkeypatch, Learner, "_one_by_one")
    history, _ = assert_same_run(*view.of(*cloud(700, dimension, 0.02)), "radius", 200)
    assert not loops
    assert history.examples.signed.flags.f_contiguous == (dimension < 8)


@pytest.mark.sample(3)
@each_view
@pytest.mark.parametrize("dimension", [2, 3])
@pytest.mark.parametrize(("count", "stretches"), [(1000, 1), (3000, 2)])
def test_floats_start_afresh_after_a_stretch(view, dimension, count, stretches, monkeypatch):
    X, y = view.of(*cloud(count, dimension, 0.5))
    budget = count * 2 // 5
    starts = spy(monkeypatch, Learner, "_one_by_one" if dimension == 2 else "_by_scanning")
    history, _ = assert_same_run(X, y, "radius", budget)
    assert history.update_checks[-1] < count
    assert len(starts) == stretches


@pytest.mark.parametrize("dimension", [2, 3])
def test_a_stretch_lasts_for_many_short_passes(dimension, monkeypatch):
    starts = spy(monkeypatch, Learner, "_begin_stretch")
    history, _ = assert_same_run(*cloud(12, dimension, 0.5, places=17), "radius", 1100)
    assert history.checks > 1200 and len(starts) == 2


@pytest.mark.parametrize("bias_update", [0, 7])
@pytest.mark.parametrize(("dimension", "parts"), [(1, 1), (4, 1), (799, 1), (800, 2)])
def test_the_sums_of_updates_in_any_dimension(dimension, parts, bias_update, monkeypatch):
    """Neighbouring weights of either sign must not spill into each other, even in a vast run."""
    X, y = cloud(6, dimension, 0.5, places=0)
    X, start, times = X * 255, tuple(range(-1, dimension)), 10**13
    sums = UpdateSums(ExactPoints(X), y, bias_update, start, 3)
    made = spy(monkeypatch, UpdateSums, "_side_by_side")
    total = times * sum(sums.steps(range(6)))
    gains = [*map(int, y @ X), bias_update * int(y.sum())]
    expected = [first + 3 * times * gain for first, gain in zip(start, gains, strict=True)]
    assert list(sums.weights(total)) == expected
    assert len(made) == parts


@pytest.mark.parametrize("dimension", [2, 3])
@pytest.mark.parametrize("places", [1, 17])
@pytest.mark.parametrize("factor", [1, 1e-170, 1e90])
def test_close_calls_are_settled_in_integers(dimension, places, factor, monkeypatch):
    """Ties are common on a grid, and so are near ties once it is scaled in floats."""
    X, y = cloud(300, dimension, 0.3, places)
    settled = spy(monkeypatch, Examples, "is_mistake")
    assert_same_run(X * factor, y, "none", 250)
    assert (len(settled) > 1) == (places == 1 or factor < 1)


@pytest.mark.parametrize("order", ["cyclic", "random_mistake"])
def test_a_coordinate_below_every_float_under_a_huge_weight(order):
    X, start = [[Fraction(1, 10**330), 0]], {"eta": 1e-50, "w0": [1e99, 0], "b0": -1e-240}
    run = train(X, [1], bias="none", max_updates=3, order=order, **start)
    assert (run.outcome, len(run.mistakes)) == ("converged", 0)  # 10⁻²³¹ − 10⁻²⁴⁰ > 0


@each_view
@pytest.mark.parametrize("dimension", [2, 3])
def test_shuffled_passes_forget_the_last_order(view, dimension):
    stream = np.random.PCG64(5)
    passes = iter(lambda: np.argsort(stream.random_raw(300)).tolist(), None)
    X, y = view.of(*cloud(300, dimension, 0.2))
    assert_same_run(X, y, "radius", 500, passes, order="shuffled", seed=5)


@pytest.mark.sample(5)
@each_view
@pytest.mark.parametrize("budget", [0, 63, 64, 65, 128])
def test_a_budget_that_ends_beside_a_snapshot(view, budget):
    history, _ = assert_same_run(*view.of(*cloud(500, 2, 0.4)), "radius", budget)
    assert len(history.mistakes) == budget


@pytest.mark.sample(2)
@each_view
@pytest.mark.parametrize(("updates", "batches"), [(2000, 1), (2001, 2)])
def test_error_counts_in_batches(view, updates, batches, monkeypatch):
    X, y = view.of(*cloud(12, 2, 0.5, places=6))
    history, states = assert_same_run(X, y, "radius", updates)
    calls = spy(monkeypatch, Examples, "wrong")
    counts, exact = history.error_counts(np.arange(1, updates + 1)), on_paper(X)
    assert len(calls) == batches
    for k in [*range(1, updates, 61), 2000, updates]:
        assert counts[k - 1] == (y * (exact @ states[k][0] + states[k][1]) <= 0).sum()


@pytest.mark.parametrize("factor", [1, Fraction(1, 1000), 700])
@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("close", [False, True])
def test_the_dual_form_decides_in_floats_or_integers(factor, degree, close, monkeypatch):
    """The first two updates leave a boundary through (0.3, 0.3)."""
    rows = [["0.1", "0.7"], ["0.7", "0.1"], ["0.3", "0.3" if close else "0.31"], ["0.2", "0.9"]]
    exact, y = on_paper(rows) * factor, [1, -1, 1, 1]
    alpha, b = kernel_perceptron(exact, y, lambda x, z: (x @ z) ** degree)
    settled = spy(monkeypatch, dual_perceptron._Scorer, "exact")
    kernel = Linear() if degree == 1 else Polynomial(2, 1, 0)
    run = dual_perceptron.train_dual(exact.astype(float), np.array(y), kernel, 1000)
    assert bool(settled) == close
    assert run.alpha(1000).tolist() == alpha
    scores = (exact @ exact.T) ** degree @ (np.array(alpha, object) * y) + b
    found = run.settled_scores(exact.astype(float), len(run.mistakes))
    assert found == pytest.approx(scores.astype(float), rel=1e-9, abs=0)


@each_view
@pytest.mark.parametrize("features", [63, 64, 65, 128])
def test_a_paddings_signs_fill_whole_words_or_not(view, features):
    (X,) = view.of(cloud(5, 2, 0)[0])
    words = [sign_bits(3, point, 128).tolist() for point in range(5)]
    signs = np.array([[1 - 2 * (w[k // 64] >> k % 64 & 1) for k in range(features)] for w in words])
    gram, unit = Padding(features, 0.5, 3).gram(ExactPoints(X))
    expected = on_paper(X) @ on_paper(X).T + (signs @ signs.T) * Fraction(1, 4 * features)
    assert (gram * unit == expected).all()
