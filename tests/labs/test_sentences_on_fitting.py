"""What the overfitting and kernel labs say, against numpy's polynomials and scikit-learn."""

import numpy as np
import pytest
from msgspec.structs import replace
from numpy.polynomial import Polynomial
from sklearn.svm import SVC

from labs.judging import judged, result_of, showing, verdict_on
from statlearn_app.contract import parts as ui
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.kernels import state as kernels
from statlearn_app.labs.kernels.lab import LAB as KERNELS
from statlearn_app.labs.overfitting.examples import EXAMPLES
from statlearn_app.labs.overfitting.lab import LAB
from statlearn_app.labs.overfitting.state import State
from statlearn_core.experiments import datasets


@pytest.mark.sample(1)
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.title)
def test_a_degree_is_blamed_for_what_is_wrong_with_it(example):
    true_degree = {"Straight line": 1, "Parabola": 2, "Years 2000 to 2010": 3}.get(example.title)
    said = set()
    for seed in range(1, 31):
        state = State(points=example.points(seed), source=example.title)
        fits, curve, x = next(LAB.analyse(state, None)), state.curve, state.points.xy[:, 0]
        grid = curve.low + (np.arange(2000) + 0.5) / 2000 * (curve.high - curve.low)
        for degree in range(7):
            ideal, noiseless = (
                np.mean((Polynomial.fit(at, curve(at), degree)(grid) - curve(grid)) ** 2)
                + curve.noise**2
                for at in (grid, x)
            )
            text = verdict_on("overfitting", replace(state, degree=degree), fits).text
            stiff, noisy = "too stiff" in text, "it overfits" in text
            assert stiff == (ideal > fits.true.min())
            assert noisy == (degree > fits.true.argmin() and noiseless <= fits.true.min())
            assert not (stiff and degree == true_degree)
            is_slight = fits.true[degree] < 1.2 * fits.true.min()
            assert ("a little" in text) == ((stiff or noisy) and is_slight)
            said.add((stiff, noisy))
    assert len(said) == 3


@pytest.mark.parametrize(("example", "seed", "degree"), [(3, 3, 1), (4, 7, 2)])
def test_the_exercise_does_not_call_the_true_model_stiff(example, seed, degree):
    source = EXAMPLES[example]
    state = State(points=source.points(seed), source=source.title, degree=degree)
    assert "these points mislead it" in judged("overfitting", "degree", state, target=0).reason


@pytest.mark.parametrize("seed", range(10))
def test_the_bound_on_view_shares_delta_and_is_rounded_up(seed):
    n, k = 500 * (seed + 1), 2 * seed + 1
    state = replace(LAB.initial(), page="srm", n=n, k=k, seed=seed)
    study = result_of("overfitting", state)
    phi = np.sqrt((2 * k * (np.log(n / k) + 1) + np.log(4 * 20 / 0.05)) / n)
    bound = np.ceil(1000 * (study.training[k - 1] + phi)) / 1000
    said = verdict_on("overfitting", state, study).text
    assert f"VC bound {np.ceil(1000 * phi) / 1000:g} guarantees at most {bound:g} (" in said


@pytest.mark.parametrize(
    ("n", "noise", "ending"),
    [(200, 0.15, "shrink Φ."), (200, 0.3, "label noise, 0.3."), (100_000, 0.25, "these examples.")],
)
def test_more_examples_are_advised_only_where_they_can_help(n, noise, ending):
    state = replace(LAB.initial(), page="srm", n=n, noise=noise)
    assert judged("overfitting", "guarantee", state, target=0.26).reason.endswith(ending)


@pytest.mark.parametrize("seed", range(12))
def test_held_out_feedback_and_free_vectors(seed):
    xy, labels = datasets.moons(seed, 60)
    gamma, cost = [(0.02, 1), (1, 5), (100, 100)][seed % 3]
    state = kernels.State(points=PointSet.of(xy, labels), gamma=gamma, C=cost, held_out=0.5)
    xy, held = state.points.xy, state.held
    theirs = SVC(gamma=gamma, C=cost, tol=1e-9).fit(xy[~held], labels[~held])
    wrong = theirs.predict(xy) != labels
    reason = judged("kernels", "generalise", state, target=0).reason
    assert f"gets {wrong[held].sum()} of {held.sum()} held-out" in reason
    if wrong[held].any():
        assert f" {wrong[~held].sum()} of the {(~held).sum()} it was trained on" in reason
        assert ("but only" in reason) == (wrong[~held].mean() < wrong[held].mean() / 2)
    assert "no longer fairly tested" in judged("kernels", "generalise", state, target=60).reason
    alpha = result_of("kernels", state).machine.alpha
    free = xy[~held][(alpha > 0) & (alpha < cost)]
    assert abs(theirs.decision_function(free)) == pytest.approx(1, abs=0.01)


ROW = PointSet.of([[0, 0], [1, 0], [2, 0], [3, 0]], [1, -1, -1, -1])


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"points": PointSet.of([[1, 1], [1, 1], [2, 0]], [1, -1, 1])}, "at one place"),
        ({"kernel": "linear", "C": 0.01}, "A line can separate them"),
        ({"page": "perceptron", "position": 0}, "play it to its end"),
        ({"page": "network", "epochs": 1, "rate": 1e-6}, "more epochs"),
    ],
)
def test_a_training_error_gets_advice_that_fits_its_cause(fields, words):
    assert words in judged("kernels", "fit", kernels.State(**{"points": ROW, **fields})).reason


@pytest.mark.parametrize(("size", "share"), [(10, 0.25), (20, 0.001), (20, 0.25)])
def test_what_is_said_of_holding_out(size, share):
    state = kernels.State(points=PointSet.of(*datasets.moons(1, size)), held_out=share)
    now, page = showing("kernels", state), KERNELS.page_of(state)
    side = list(page.side(now).within())
    assert any(isinstance(p, ui.Field) and p.name == "held_out" for p in side) == (size >= 12)
    cautions = any(isinstance(p, ui.Paragraph) and "fair test" in p.markup for p in side)
    is_held = (size, share) == (20, 0.25)
    assert cautions == ("held-out error" in page.verdict(now).text) == is_held


def test_distinct_x_values_that_are_too_close_are_not_called_too_few():
    state = State(points=PointSet.of([[0, 0], [1e-15, 1], [2e-15, 0], [1e6, 1]]), degree=3)
    *_, result = LAB.analyse(state, None)
    assert "too close to tell apart" in verdict_on("overfitting", state, result).text


@pytest.mark.parametrize("shift", [0, 9 * 10**11])
def test_a_training_error_is_0_only_where_the_fit_is_exact(shift):
    """The best line through (0, 0), (1, ½) and (2, 0) is y = 1/6, with a mean square of 1/18."""
    points = PointSet.of([[0, shift], [1, shift + 0.5], [2, shift]])
    training = result_of("overfitting", replace(LAB.initial(), points=points)).training
    assert training[1] == pytest.approx(1 / 18, rel=1e-3) and training[2] == 0
