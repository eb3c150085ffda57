"""Polynomial fits on unkind data, against the normal equations solved in fractions."""

from fractions import Fraction

import numpy as np
import pytest

from statlearn_core import regression
from statlearn_core.learners.cross_validation import cross_validate
from statlearn_core.learners.polynomials import fit_up_to
from statlearn_core.regression import fit_polynomial

EVEN = np.arange(24) / 8
XS = {
    "even": EVEN,
    "years": np.arange(2000.0, 2024),
    "an outlier": np.append(EVEN, 100),
    "a far outlier": np.append(EVEN, 1e9),
    "repeated outliers": np.append(EVEN, [-50, -50, -50, 1000]),
    "two clusters": np.append(EVEN[:12] / 1000, 5 + EVEN[:12] / 1000).round(6),
    "three clusters": np.concatenate([EVEN[:9], 40 + EVEN[:8] / 100, 900 + EVEN[:7]]).round(6),
    "doubling": 2.0 ** np.arange(24),
}


def on_paper(value):
    return Fraction(str(value))


def least_squares(x, y, degree):
    x, y, size = [*map(on_paper, x)], [*map(on_paper, y)], degree + 1
    sums = [sum(a**k for a in x) for k in range(2 * size)]
    rows = [
        [*sums[k : k + size], sum(a**k * b for a, b in zip(x, y, strict=True))] for k in range(size)
    ]
    for k in range(size):
        rows[k] = [value / rows[k][k] for value in rows[k]]
        for i in set(range(size)) - {k}:
            rows[i] = [a - rows[i][k] * b for a, b in zip(rows[i], rows[k], strict=True)]
    return lambda at: [
        float(sum(row[-1] * on_paper(t) ** k for k, row in enumerate(rows))) for t in at
    ]


def noise(size):
    return np.random.default_rng(size).normal(size=size).round(2)


def test_a_line_at_degree_200():
    fit = fit_polynomial(range(300), range(300), 200)
    assert fit.predict([5.5, 0, 150.25, -7]) == pytest.approx([5.5, 0, 150.25, -7], abs=1e-9)


@pytest.mark.sample(8)
@pytest.mark.parametrize("degree", [3, 11, 20])
@pytest.mark.parametrize("kind", XS)
def test_noise_on_unkind_x(kind, degree):
    x = XS[kind]
    y, ordered = noise(len(x)), np.sort(x)
    at = np.concatenate([x, (ordered[1:] + ordered[:-1]) / 2, [x.min() - 1, 3 * x.max()]])
    expected = least_squares(x, y, degree)(at)
    assert fit_polynomial(x, y, degree).predict(at) == pytest.approx(expected, rel=1e-8)
    drawn = fit_up_to(x, y, 20).by_degree(at)[degree]
    assert drawn == pytest.approx(expected, rel=1e-5, abs=1e-5)


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("x", "y", "degree", "at"),
    [
        (range(60), noise(60), 45, [0, 0.5, 1, 29.5, 59, 70]),
        (range(40), [k**12 for k in range(40)], 14, [1.5, 2, 1000]),
        (range(10), [k / 10 for k in range(10)], 8, [1e6]),
        ([0, 1e-200, 2e-200, 1], [1, 2, 5, 3], 3, [0, 3e-200, 1]),
        ([2**60 + k for k in range(5)], [1, 4, 2, 8, 5], 3, [2**60 + 1, 2**60 + 9]),
        ([0, Fraction(1, 3), 1], [0, 1, 3], 2, [10**20]),
    ],
)
def test_answers_that_floats_cannot_give(x, y, degree, at):
    expected = least_squares(x, y, degree)(at)
    assert fit_polynomial(x, y, degree).predict(at) == pytest.approx(expected, rel=1e-8)


def test_kind_data_need_no_more_digits(monkeypatch):
    monkeypatch.delattr(regression, "PreciseFit")
    x = np.linspace(-3, 3, 5001)
    assert fit_polynomial(x, np.sin(x), 20).predict(x) == pytest.approx(np.sin(x), abs=1e-12)


def test_leaving_one_out_beside_an_outlier():
    x, y = np.append(EVEN[:13], 100), noise(14)
    expected = [
        (least_squares(np.delete(x, i), np.delete(y, i), 9)([x[i]])[0] - y[i]) ** 2
        for i in range(14)
    ]
    assert cross_validate(x, y, np.arange(14), 9).errors[9] == pytest.approx(expected, rel=1e-6)
