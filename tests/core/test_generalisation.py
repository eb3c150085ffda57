import json
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import quad
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score

from statlearn_core import InputError
from statlearn_core.experiments.noisy_curves import NoisyCurve
from statlearn_core.learners.cross_validation import cross_validate
from statlearn_core.learners.polynomials import fit_up_to
from statlearn_core.regression import fit_polynomial
from statlearn_core.tables import plotting, read_table
from statlearn_core.theory.folds import deal_folds
from statlearn_core.theory.structural_risk import best_unions, classify, study
from support import COURSE_FILES, needs_course_files

SINE = NoisyCurve(lambda t: np.sin(2 * np.pi * t), 0.25)
X, Y = SINE.sample(np.random.default_rng(0), 17).T


def read_pairs(path):
    table = read_table(path)
    choice = plotting.guess(table, labelled=False)
    assert plotting.is_plain(table, choice)
    return plotting.plot(table, choice)


@pytest.mark.parametrize("degree", range(8))
def test_fits_agree_with_numpy_where_that_is_stable(degree):
    probes = np.linspace(0, 1, 9)
    expected = np.polynomial.Chebyshev.fit(X, Y, degree)(probes)
    assert fit_polynomial(X, Y, degree).predict(probes) == pytest.approx(expected, abs=1e-8)


def test_coefficients():
    assert fit_up_to(X, Y, 6).coefficients(3)[::-1] == pytest.approx(np.polyfit(X, Y, 3))


def test_years_are_fitted_stably_up_to_degree_twenty():
    years = np.arange(2000, 2011)
    assert fit_polynomial(years, (years - 2005) ** 6, 6).predict(2005.5) == pytest.approx(0.015625)
    x = np.linspace(2000, 2010, 21)
    assert fit_polynomial(x, np.cos(x), 20).predict(x) == pytest.approx(np.cos(x), abs=1e-8)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 1, 2], [1, 2, 3], 2), "not determined: x must have 3 distinct values.*got 2"),
        (([], [], 0), "not determined"),
        (([1, 2], [1], 1), "as many values"),
        (([1, np.inf], [1, 2], 1), "finite"),
        (([1, 2], [1, 2], -1), "degree must be"),
    ],
)
def test_bad_fits(arguments, message):
    with pytest.raises(InputError, match=message):
        fit_polynomial(*arguments)


@pytest.mark.parametrize(
    "text", ["0 1 2 3\n5 6 8 9", "1\t0\t5\n1\t1\t6\n1\t2\t8\n1\t3\t9\n", "t,y\n0,5\n1,6\n2,8\n3,9"]
)
def test_forms_of_a_regression_file(tmp_path, text):
    (tmp_path / "xy.txt").write_text(text)
    assert read_pairs(tmp_path / "xy.txt").xy.tolist() == [[0, 5], [1, 6], [2, 8], [3, 9]]


@needs_course_files
@pytest.mark.parametrize("name", ["curvefitting.txt", "ex0.txt"])
def test_the_course_files_fits(name):
    manifest = json.loads((COURSE_FILES / "manifest.json").read_text("utf-8"))["files"]
    entry = next(entry for entry in manifest if entry["file"] == name)
    x, y = read_pairs(COURSE_FILES / name).xy.T
    for degree, coefficients in entry["least_squares_coefficients_low_to_high"].items():
        expected = np.polynomial.Polynomial(coefficients)(x)
        assert fit_up_to(x, y, 5).coefficients(int(degree)) == pytest.approx(coefficients, abs=1e-6)
        assert fit_polynomial(x, y, int(degree)).predict(x) == pytest.approx(expected, abs=3e-6)


def test_the_true_error_is_the_integral():
    fit = fit_polynomial(X, Y, 9)
    integral, _ = quad(lambda t: (fit.predict(t) - np.sin(2 * np.pi * t)) ** 2, 0, 1)
    assert SINE.true_errors(fit_up_to(X, Y, 9))[9] == pytest.approx(integral + 0.25**2)


@pytest.mark.sample(1)
@pytest.mark.parametrize("count", [2, 5, 17])
def test_cross_validation_agrees_with_scikit_learn(count):
    folds = deal_folds(17, count, seed=3)
    assert np.ptp(np.bincount(folds)) <= 1
    expected = [
        -cross_val_score(
            LinearRegression(),
            np.polynomial.chebyshev.chebvander(2 * X - 1, degree),
            Y,
            cv=PredefinedSplit(folds),
            scoring="neg_mean_squared_error",
        ).mean()
        for degree in range(6)
    ]
    validation = cross_validate(X, Y, folds, 5)
    assert validation.estimates == pytest.approx(expected, rel=1e-6)
    assert validation.choice == np.argmin(expected)


def test_leaving_one_out_lowers_the_highest_degree():
    assert len(cross_validate(X[:5], Y[:5], np.arange(5), 20).estimates) == 4


@given(st.lists(st.sampled_from([1, -1]), min_size=1, max_size=9))
def test_erm_over_intervals_is_exact(labels):
    labels, x = np.array(labels), (np.arange(len(labels)) + 0.5) / len(labels)
    cuts = np.arange(len(x) + 1) / len(x)
    for k, ends in enumerate(best_unions(x, labels, 3), start=1):
        every = [c for size in range(k + 1) for c in combinations(cuts, 2 * size)]
        least = min(np.sum(classify(np.array(c), x) != labels) for c in every)
        assert len(ends) <= 2 * k and np.sum(classify(ends, x) != labels) == least


def test_a_study_has_the_lectures_bound_and_honest_true_errors():
    result = study(3021, 3, 0.15, 0.05, 1, "vapnik")
    assert result.confidence[1] == pytest.approx(
        np.sqrt((4 * (np.log(3021 / 2) + 1) - np.log(0.05 / 20 / 4)) / 3021)
    )
    grid = (np.arange(10**6) + 0.5) / 10**6
    for k, truth in product((1, 20), [classify(result.target, grid)]):
        differ = np.mean(classify(result.unions[k - 1], grid) != truth)
        assert result.true[k - 1] == pytest.approx(0.15 * (1 - differ) + 0.85 * differ, abs=1e-4)
    assert (result.true <= result.guaranteed).all()
    assert result.choices["SRM"] == 3 < result.choices["ERM"]
    assert study(10, 3, 0.15, 0.05, 1, "vapnik").choices["SRM"] is None
