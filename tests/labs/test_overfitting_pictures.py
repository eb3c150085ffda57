"""What the overfitting lab draws and says on its points, against numpy's polynomials."""

import numpy as np
import pytest
from msgspec.structs import replace
from numpy.polynomial import Polynomial

from labs.judging import showing, verdict_on
from statlearn_app.contract import parts as ui
from statlearn_app.contract.presentation import Presentation
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.description import picture_words
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Area, Region, Segments, Text
from statlearn_app.labs.overfitting import bias_variance, polynomial_fit, trust
from statlearn_app.labs.overfitting.cross_validation.page import PAGE as CROSS_VALIDATION
from statlearn_app.labs.overfitting.lab import LAB
from statlearn_app.labs.overfitting.state import State
from statlearn_core.draws import Draws
from statlearn_core.experiments.repeated_validation import Method


def canvas_of(state):
    return LAB.page_of(state).picture(showing("overfitting", state))


def chart_of(state, name):
    charts = (part for part in canvas_of(state).beside.within() if isinstance(part, ui.Chart))
    return next(chart.spec for chart in charts if chart.name == name)


def held_out_errors(xy, folds, degree):
    x, y = xy.T
    return [
        np.mean((Polynomial.fit(x[~held], y[~held], degree)(x[held]) - y[held]) ** 2)
        for held in (folds == fold for fold in np.unique(folds))
    ]


def test_the_lab_opens_on_a_curve_that_overfits():
    state, grid = LAB.opening(polynomial_fit.PAGE), (np.arange(20_000) + 0.5) / 20_000
    fits = (Polynomial.fit(*state.points.xy.T, degree) for degree in range(10))
    true = [np.mean((fit(grid) - np.sin(2 * np.pi * grid)) ** 2) + 0.25**2 for fit in fits]
    text = verdict_on("overfitting", state).text
    assert text.startswith("Degree 9 is too flexible: it overfits.")
    assert f"training error 0 on these points and true error {true[9]:.3g} on new" in text
    assert f"Degree {np.argmin(true)} does best, with {min(true):.3g}." in text
    picture = chart_of(state, "Errors by degree").picture
    shaded = [shape.sides for shape in picture if isinstance(shape, Region) and shape.fill]
    assert [(-left[2], right[2]) for left, right in shaded] == [(-0.5, 2.5), (3.5, 9.5)]


@pytest.mark.parametrize("page", [polynomial_fit.PAGE, bias_variance.PAGE], ids=["fit", "parts"])
@pytest.mark.parametrize("is_narrow", [False, True])
def test_a_scene_shows_the_chart_once(page, is_narrow):
    wanted = Presentation(has_words=True, is_narrow=is_narrow)
    state = LAB.opening(page)
    now = Showing(state, showing("overfitting", state).result, presentation=wanted, on_stage=True)
    is_in_side = any(isinstance(part, ui.Chart) for part in page.side(now).within())
    assert (page.picture(now).beside is not None, is_in_side) == (is_narrow, not is_narrow)


def test_without_a_source_a_degree_is_judged_by_its_held_out_error():
    xy = LAB.initial().points.xy
    errors = [np.mean(held_out_errors(xy, np.arange(25), degree)) for degree in range(10)]
    best = int(np.argmin(errors))
    for degree, looks in ((1, "too stiff"), (best, "right"), (9, "too flexible")):
        state = State(points=PointSet.of(xy), degree=degree, leave_one_out=True)
        text = verdict_on("overfitting", state).text
        assert f"looks {looks}" in text and f"estimated: {errors[degree]:.3g}." in text
    level = State(points=PointSet.of([[x, 2] for x in range(6)]), degree=1)
    assert "about as good as the pick, degree 0" in verdict_on("overfitting", level).text
    assert "too few to judge" in verdict_on("overfitting", replace(level, degree=5)).text


@pytest.mark.parametrize("ridge", [0, 2])
def test_the_thin_curves_are_fits_to_other_noise(ridge):
    """Their slopes are those of the closed form, on noise of the source's own size."""
    x = np.linspace(0, 1, 30)
    points = PointSet.of(np.column_stack([x, 0 * x]))
    state = State(points=points, source="Straight line", degree=1, ridge=ridge)
    picture = canvas_of(replace(state, **bias_variance.PAGE.where)).picture
    (broken,) = (one.points for one in picture if one.legend == "fits" and one.name != "fit")
    thin = broken[np.isfinite(broken[:, 0])].reshape(10, -1, 2)
    t, noises = 2 * x - 1, Draws(1).normal(0.3, (10, 30))
    slopes = 2 * (t + noises) @ t / (t @ t + ridge)
    assert [Polynomial.fit(*one.T, 1).convert().coef[1] for one in thin] == pytest.approx(slopes)


def test_the_diagram_gives_the_error_of_each_round_and_their_mean():
    state = replace(LAB.opening(CROSS_VALIDATION), fold=0)
    numbers = [shape for shape in canvas_of(state).picture if isinstance(shape, Text)]
    xy, folds = np.array([one.at for one in numbers]), np.array([int(one.text) for one in numbers])
    errors = held_out_errors(xy, folds, 3)
    written = [one for one in chart_of(state, "Rounds").picture if isinstance(one, Text)]
    assert [one.text for one in written if one.colour == "best"] == [
        f"{error:.3g}" for error in (*errors, np.mean(errors))
    ]
    second = canvas_of(replace(state, fold=2)).picture
    misses = next(shape for shape in second if isinstance(shape, Segments))
    assert np.mean((misses.starts - misses.ends)[:, 1] ** 2) == pytest.approx(errors[1])
    too_high = picture_words(chart_of(replace(state, degree=20), "Rounds").picture)
    assert "not every round determines degree 20" in too_high


def test_a_thousand_rounds_make_a_small_diagram():
    x = np.linspace(0, 1, 1000)
    points = PointSet.of(np.column_stack([x, np.sin(40 * x)]))
    state = State(points=points, page="validation", leave_one_out=True, fold=700)
    picture = chart_of(state, "Rounds").picture
    assert len(picture) < 10 and "round 700" in picture_words(picture)


def test_the_histograms_count_the_estimates():
    errors = np.repeat([[0.1] * 10, [0.35] * 10], [75, 25], axis=0)
    state = State(points=PointSet.of([]), **trust.PAGE.where)
    spec = trust.PAGE.picture(Showing(state, [Method(errors, np.full(100, 0.1))] * 3)).spec
    bars = next(shape.rings for shape in spec.picture if isinstance(shape, Area))
    assert [bar[:, 0].mean() for bar in bars] == pytest.approx([0.1, 0.35])
    assert np.ptp(bars[0][:, 1]) == pytest.approx(3 * np.ptp(bars[1][:, 1]))
    # Their standard deviation is 0.25·√(¾·¼·100/99), and the folds of each sample agree.
    assert {"real spread 0.109", "error bar 0.000"} <= {*picture_words(spec.picture)}


@pytest.mark.parametrize("topic", ["bias", "overlap"])
def test_either_saved_topic_opens_the_page_on_trust(topic):
    state = replace(LAB.initial(), page="validation", validation_topic=topic)
    LAB.check(state)
    assert LAB.page_of(state) is trust.PAGE


@pytest.mark.parametrize("size", [40, pytest.param(100, marks=pytest.mark.sweep)])
def test_the_lessons_are_right_that_the_folds_understate_the_spread(size):
    state = replace(LAB.opening(trust.PAGE), repeated_size=size)
    two, ten, each = methods = showing("overfitting", state).result
    for method in methods:
        real, naive = method.errors.mean(axis=1).var(), method.errors.var(axis=1, ddof=1).mean()
        assert real > 1.3 * naive / method.errors.shape[1]
    biases = [method.errors.mean() - method.true.mean() for method in (two, ten, each)]
    assert biases[0] > 0.02 and abs(biases[2]) < 0.005
