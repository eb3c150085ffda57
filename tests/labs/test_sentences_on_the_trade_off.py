"""What the overfitting lab says of bias, variance, repeated folds and the largest gap."""

import math
import re

import numpy as np
import pytest

from labs.judging import result_of, verdict_on
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Polygon
from statlearn_app.labs.overfitting import bias_variance
from statlearn_app.labs.overfitting.gap import Gaps, _precision
from statlearn_app.labs.overfitting.lab import LAB
from statlearn_app.labs.overfitting.state import State
from statlearn_core import InputError
from statlearn_core.draws import Draws
from statlearn_core.experiments.repeated_validation import Method

NONE = PointSet.of([])
GAP = {"points": NONE, "page": "srm", "srm_topic": "gap"}
LINE = "Straight line"  # 2x − 1 from 0 to 1, with noise of variance 0.09


def said(**fields):
    state = State(fit_topic="parts", **fields)
    return verdict_on("overfitting", state).text


def test_the_parts_of_a_line_through_two_points_by_hand():
    ends = {"points": PointSet.of([[0, 5], [1, 7]]), "source": LINE}
    assert "bias² 0.333 + variance 0.045 + noise 0.09 ≈ 0.468" in said(degree=0, **ends)
    assert "bias² (about 0) + variance 0.06 + noise 0.09 ≈ 0.15" in said(degree=1, **ends)
    # λ = 4 leaves a third of the slope: bias² (2/3)²/3, and variance 0.045 + 0.015/9.
    assert "bias² 0.148 + variance 0.0467" in said(degree=1, ridge=4, **ends)
    assert "bias dominates" in said(degree=0, **ends)
    assert "noise is the error's largest part" in said(degree=1, **ends)
    close = PointSet.of([[0.4, 0], [0.6, 0]])  # the variance is 0.045 + 0.09/(12·0.02)
    assert "variance dominates" in said(degree=1, points=close, source=LINE)
    assert "variance 0.42 " in said(degree=1, points=close, source=LINE)
    assert "not determined" in said(degree=2, **ends)
    assert "cannot be known" in said(degree=1, points=ends["points"])


@pytest.mark.parametrize("ridge", [0, 1e-9, 1e6])
@pytest.mark.parametrize("x", [[0.5], [0, 0], [-1e12, 0, 1e-9], np.arange(21) * 1e-30])
def test_odd_points_get_numbers_and_a_band(x, ridge):
    points = PointSet.of(np.column_stack([x, np.arange(len(x))]))
    for degree in (0, 2, 20):
        state = State(points=points, source=LINE, fit_topic="parts", degree=degree, ridge=ridge)
        fits = result_of("overfitting", state)
        assert not re.search("undefined|−", verdict_on("overfitting", state, fits).headline)
        canvas = bias_variance.PAGE.picture(Showing(state, fits, Frame((-1, 2, -3, 3), 750, 600)))
        bands = [shape for shape in canvas.picture if isinstance(shape, Polygon)]
        assert all(np.isfinite(band.corners).all() for band in bands)
        assert bands or degree > fits.fit.degree


def test_learning_curves_start_where_the_fit_is_determined():
    def text(**fields):
        state = State(points=NONE, source=LINE, fit_topic="learning", degree=1, **fields)
        return verdict_on("overfitting", state).text

    assert "error 0.0643 and true error 0.116" in text(size=7)  # 0.09·5/7, 0.09(8/7 + 7/48)
    assert "towards 0.09." in text() and "limit is the noise." in text()
    assert "needs 2 points" in text(size=1)
    assert "error 0 and true error 0.513" in text(size=1, ridge=1)  # 1/3 + 2·0.09


@pytest.mark.parametrize(
    ("shared", "claim", "times"),
    [(0, "about right", "about as much"), (0.1**0.5, "too short", "1.4")],
)
def test_only_a_measured_dependence_is_claimed(shared, claim, times):
    errors = Draws(3).normal(1, (5000, 10)) + Draws(4).normal(shared, (5000, 1))
    state = State(points=NONE, page="validation", validation_topic="overlap")
    verdict = verdict_on("overfitting", state, [Method(errors, np.zeros(5000))] * 3)
    assert claim in verdict.headline and f"varies {times}" in verdict.text
    assert "only 36 of 40" in verdict.text and "share 32 training points" in verdict.text


@pytest.mark.parametrize(
    ("true", "claim", "bias"),
    [
        (0.3, "shows no bias", "+0.000"),
        (0.28, "10-fold slightly overestimates", "+0.020"),
        (0.2, "10-fold overestimates", "+0.100"),
        (0.4, "10-fold underestimates", "−0.100"),
    ],
)
def test_only_a_measured_bias_is_claimed(true, claim, bias):
    errors = np.tile([[0.2], [0.4]], (2500, 10))  # estimates of 0.3 ± 0.1
    state = State(points=NONE, page="validation", validation_topic="bias")
    verdict = verdict_on("overfitting", state, [Method(errors, np.full(5000, true))] * 3)
    assert claim in verdict.headline and f"(bias {bias})" in verdict.text


def test_failures_of_the_bound_are_counted_at_all_of_delta():
    phi = math.sqrt((6 * (math.log(2000 / 6) + 1) - math.log(0.05 / 4)) / 1000)
    gaps = Gaps({1000: phi * np.repeat([0.999, 1.001], [93, 7]), 10: np.ones(100)})
    assert "failed on 7 of them" in verdict_on("overfitting", State(**GAP), gaps).text
    precision = _precision(Showing(State(**GAP), gaps, Frame((0, 1, 0, 1), 750, 600)))
    assert "7 failures in 100, the bound's chance of failing is 2.8% to 14%" in precision
    assert "the bound says nothing" in verdict_on("overfitting", State(**GAP, n=10), gaps).text


@pytest.mark.sample(1)
@pytest.mark.parametrize("n", [10, 38, 12_000])
def test_any_n_gets_its_largest_gap(n):
    state = State(**GAP, n=n, k=1)
    assert f"samples of {n:,} examples" in verdict_on("overfitting", state).text


@pytest.mark.parametrize("field", [{"ridge": 1e-12}, {"repeated_size": 25}, {"srm_topic": "parts"}])
def test_a_file_s_new_fields_are_checked(field):
    with pytest.raises(InputError):
        LAB.check(State(points=NONE, **field))
