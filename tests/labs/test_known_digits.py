"""Every digit that is shown on request is right, by references worked out in 60 digits."""

import re

import mpmath as mp
import numpy as np
import pytest
from msgspec.structs import replace

from labs.judging import showing
from labs.test_every_page import PAGES, opening, screen
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.experiments.common.cells import exactly
from statlearn_app.labs.kernels.svm import solution
from statlearn_app.text import exact_numbers
from statlearn_app.text.digits import Precision, following
from statlearn_core.draws import Draws
from statlearn_core.experiments.coins import Coins

NUMBER = r"(−?[\d,]*\d(?:\.\d+)?(?:×10[⁻⁰¹²³⁴-⁹]+)?)"


@pytest.fixture(autouse=True)
def twelve_decimals():
    with mp.workdps(60), following(Precision(12)):
        yield


def exact(value):
    return mp.mpf(repr(float(value)))


def right_digits(text, truth, slack=0.51):
    """How many digits the text has, once they are found to be the true value's."""
    text = text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ","))
    mantissa, _, power = text.partition("×10")
    unit = mp.mpf(10) ** (int(power or 0) - len(mantissa.partition(".")[2]))
    assert abs(mp.mpf(f"{mantissa}e{power or 0}") - truth) <= slack * unit, (text, truth)
    return len(mantissa.replace(".", "").lstrip("-0"))


def shown(name, **fields):
    lab, page = PAGES[name]
    now = showing(lab, replace(opening(lab, page), **fields))
    return now, " ".join(screen(page, now))


def after(words, text):
    return re.search(re.escape(words) + NUMBER, text)[1]


def clouds(seed, count, offset=0):
    rng, labels = Draws(seed), np.resize([1, -1], count)
    xy = rng.uniform(-2, 2, (count, 2)) + 0.5 * labels[:, None] + offset
    return PointSet.of(xy.round(2), labels)


@pytest.mark.sample(3)
@pytest.mark.parametrize("count", [6, 14, 30, 60])
@pytest.mark.parametrize(("gamma", "C", "offset"), [(0.5, 10, 0), (0.02, 1e3, 0), (2, 1, 5e3)])
def test_an_svm_with_the_rbf_kernel(count, gamma, C, offset):
    points = clouds(count, count, offset)
    now, text = shown(
        "kernels-svm-solution", points=points, kernel="rbf", gamma=gamma, C=C, hard=False
    )
    machine, xy = now.result.machine, [[*map(exact, row)] for row in points.xy]
    y, support = points.labels.tolist(), machine.support.tolist()
    free, bound = ([i for i in support if (machine.alpha[i] < C) == way] for way in (True, False))

    def k(i, j):
        return mp.exp(-exact(gamma) * sum((a - b) ** 2 for a, b in zip(xy[i], xy[j], strict=True)))

    system = mp.matrix([*([*(k(i, j) for j in free), 1] for i in free), [1] * len(free) + [0]])
    sides = [y[i] - sum(C * y[j] * k(i, j) for j in bound) for i in free]
    *solved, b = mp.lu_solve(system, [*sides, -C * sum(y[j] for j in bound)])
    beta = dict(zip(free, solved, strict=True)) | {j: C * y[j] for j in bound}
    margins = [y[i] * (sum(beta[j] * k(i, j) for j in beta) + b) for i in range(count)]
    assert all(margins[i] > 1 for i in range(count) if i not in beta), "it is the optimum"
    length = mp.sqrt(sum(beta[i] * beta[j] * k(i, j) for i in beta for j in beta))
    alphas = solution.alphas(machine)
    counts = [right_digits(exact_numbers.cell(alphas[i])[2:], abs(beta[i])) for i in free]
    right_digits(after("b ≈ ", text), b)
    right_digits(after("1/‖w‖ ≈ ", text), 1 / length)
    assert max(counts) == 12 or count > 16
    _, text = shown("kernels-svm-slacks", points=points, kernel="rbf", gamma=gamma, C=C, hard=False)
    if bound:
        right_digits(after("Σ ξ ≈ ", text), sum(1 - margins[j] for j in bound))


def value_at(coefficients, x):
    return sum(one * x**k for k, one in enumerate(coefficients))


def least_squares(xy, degree):
    x, y = ([*map(exact, column)] for column in xy.T)
    with mp.workdps(250):
        powers = mp.matrix([[one**k for k in range(degree + 1)] for one in x])
        weights = mp.lu_solve(powers.T * powers, powers.T * mp.matrix(y))
    return lambda at: value_at(weights, at), [*weights]


def squared_error(curve, xy):
    return sum((curve(exact(x)) - exact(y)) ** 2 for x, y in xy) / len(xy)


@pytest.mark.sample(2)
@pytest.mark.parametrize("degree", [1, 3, 8])
def test_a_fit_its_true_error_and_its_cross_validation(degree):
    now, text = shown("overfitting-fit-errors", degree=degree)
    xy = now.state.points.xy
    curve, _ = least_squares(xy, degree)
    true = mp.quad(lambda t: (curve(t) - mp.sin(2 * mp.pi * t)) ** 2, [0, 1]) + mp.mpf(1) / 16
    assert right_digits(after("training error ", text), squared_error(curve, xy)) >= 8
    assert right_digits(after("true error ", text), true) >= 8
    now, text = shown("overfitting-validation-folds", degree=degree)
    xy, folds = now.state.points.xy, now.result.validation.folds
    errors = [
        squared_error(least_squares(xy[folds != at], degree)[0], xy[folds == at])
        for at in range(folds.max() + 1)
    ]
    assert (
        right_digits(
            after(f"mean at degree {degree}: ", " ".join(text.split())),
            mp.fsum(errors) / len(errors),
        )
        >= 7
    )


@pytest.mark.sample(2)
@pytest.mark.parametrize(("offset", "least"), [(0, 10), (2000, 6), (1e9, 3)])
def test_a_fit_far_from_the_origin_shows_fewer_digits(offset, least):
    xy = np.column_stack([(offset + np.arange(7) * 0.7).round(1), [1, 3, 2, 5, 4, 8, 7.5]])
    _, text = shown("overfitting-fit-errors", points=PointSet.of(xy), source="", degree=2)
    curve, weights = least_squares(xy, 2)
    with mp.workdps(250):
        assert right_digits(after("training error ", text), squared_error(curve, xy)) >= least
    assert right_digits(after("y ≈ ", text), weights[2]) >= least


@pytest.mark.sweep
@pytest.mark.parametrize(("degree", "size"), [(3, 25), (9, 25), (15, 16), (19, 20), (19, 25)])
def test_the_learning_curves(degree, size):
    _, text = shown("overfitting-fit-learning", degree=degree, size=size)
    x = [(at + mp.mpf(0.5)) / size for at in range(size)]
    powers = mp.matrix([[one**k for k in range(degree + 1)] for one in x])
    inverse = (powers.T * powers) ** -1
    mean = inverse * powers.T * mp.matrix([mp.sin(2 * mp.pi * one) for one in x])
    bias = mp.quad(lambda t: (value_at(mean, t) - mp.sin(2 * mp.pi * t)) ** 2, [0, 1])
    orders = range(degree + 1)
    variance = sum(inverse[i, j] / (i + j + 1) for i in orders for j in orders) / 16
    assert right_digits(after("true error ", text), bias + variance + mp.mpf(1) / 16) >= 8


@pytest.mark.sample(2)
@pytest.mark.parametrize(("errors", "trials"), [(7, 50), (1, 3), (300, 10**4), (1000, 10**9)])
def test_the_ends_of_an_interval(errors, trials):
    now, text = shown("pac-interval", errors=errors, trials=trials)

    def at_most(count, p):
        return sum(
            mp.binomial(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(count + 1)
        )

    ends = re.search(f"between {NUMBER}% and {NUMBER}%", text).groups()
    for end, count, chance, way in zip(
        ends, (errors - 1, errors), ("0.975", "0.025"), (-1, 1), strict=True
    ):
        start = mp.mpf(now.result.low if way < 0 else now.result.high)
        starts = start, start * (1 + mp.mpf("1e-9"))
        true = 100 * mp.findroot(lambda p, c=count, t=chance: at_most(c, p) - mp.mpf(t), starts)
        assert right_digits(end, true, slack=1) >= 9
        assert way * (mp.mpf(end) - true) >= 0, "it is rounded outwards"


@pytest.mark.sample(2)
@pytest.mark.parametrize(("coins", "flips"), [(1000, 10), (50, 100), (10, 1000)])
def test_the_chances_of_the_coins(coins, flips):
    game, epsilon = Coins(coins=coins, flips=flips), 0.05 if flips > 10 else 0.35
    low = sum(
        mp.binomial(flips, k) for k in range(flips) if flips - 2 * k > 2 * flips * epsilon + 1e-9
    )
    low /= mp.mpf(2) ** flips
    first, lowest = game.exact_tails(epsilon)
    assert right_digits(exactly(first), 2 * low) >= 6
    assert right_digits(exactly(lowest), 1 - (1 - low) ** coins + low**coins) >= 6


def test_the_kernel_perceptrons_matrix_and_score_far_from_the_origin():
    points = PointSet.of([[1e5 + 0.1, 0], [1e5 + 0.8, 0.3], [1e5 + 1.7, 0]], [1, -1, 1])
    now, text = shown("kernels-perceptron", points=points, kernel="rbf", gamma=0.5)
    values = [mp.exp(-mp.mpf(square) / 2) for square in ("0", "0.58", "2.56")]
    run = now.result.run
    signed = (run.alpha(len(run.mistakes)) * points.labels).tolist()
    score = sum(a * k for a, k in zip(signed, values, strict=True)) + sum(signed)
    row = re.search(r"Σ y·α·K \+ b(.*?)≈\s" + NUMBER + r"(?![\d.·])", text)
    assert right_digits(re.findall("·" + NUMBER, row[1])[1], values[1]) == 12
    assert 5 <= right_digits(row[2], score) < 12
