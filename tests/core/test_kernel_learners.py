import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from statlearn_core import InputError, svm
from statlearn_core.exact.points import ExactPoints
from statlearn_core.experiments import datasets
from statlearn_core.kernels import Linear, Polynomial, Rbf
from statlearn_core.learners.dual_perceptron import train_dual
from statlearn_core.learners.network import loss_and_gradient, train_network
from statlearn_core.learners.svm_dual.training import soft_margin
from statlearn_core.perceptron import train
from support import XOR, grid_points, labelled, perceptron_in_fractions, reference

KERNELS = [
    (Linear(), "linear", {}),
    (Polynomial(degree=3, gamma=0.5, coef0=1), "poly", {"degree": 3, "gamma": 0.5, "coef0": 1}),
    (Rbf(gamma=0.7), "rbf", {"gamma": 0.7}),
]
each_kernel = pytest.mark.parametrize(("kernel", "name", "parameters"), KERNELS)
NOISY = datasets.noisy_clouds(2, 120, 0.1)


@each_kernel
def test_kernels_are_scikit_learns(kernel, name, parameters):
    X, Z = NOISY[0][:9], NOISY[0][9:14]
    assert kernel(X, Z) == pytest.approx(pairwise_kernels(X, Z, name, **parameters))
    assert kernel.diagonal(X) == pytest.approx(np.diag(kernel(X, X)))


@pytest.mark.sample(2)
@each_kernel
@pytest.mark.parametrize("C", [0.01, 1, 10])
def test_the_svm_agrees_with_scikit_learn(kernel, name, parameters, C):
    theirs = SVC(kernel=name, C=C, tol=1e-7, **parameters).fit(*NOISY)
    ours, probes = svm.fit(*NOISY, kernel=kernel, C=C), datasets.scattered(0, 50)[0] / 2
    assert ours.converged
    assert ours.decision_function(probes) == pytest.approx(
        theirs.decision_function(probes), abs=5e-3
    )
    assert set(ours.support) == set(theirs.support_)


def test_a_restart_after_a_small_move_is_shorter_and_ends_at_the_same_answer():
    X, y = datasets.moons(1, 300)
    last = svm.fit(X, y, C=5)
    X[last.support[0]] += 0.02
    warm, cold = soft_margin(ExactPoints(X), y, Rbf(), 5, last), svm.fit(X, y, C=5)
    assert warm.steps < cold.steps
    assert warm.decision_function(X) == pytest.approx(cold.decision_function(X), abs=1e-3)


@pytest.mark.parametrize("kernel", [Linear(), Rbf()])
def test_the_svm_is_the_same_far_from_the_origin(kernel):
    X, y = NOISY
    near, far = svm.fit(X, y, kernel=kernel), svm.fit(X + 1e6, y, kernel=kernel)
    assert far.decision_function(X + 1e6) == pytest.approx(near.decision_function(X), abs=2e-3)


@pytest.mark.parametrize(("shift", "kernel", "steps"), [(0, Linear(), 5), (1e6, Polynomial(), 500)])
def test_stopping_short_is_admitted(shift, kernel, steps):
    points = ExactPoints(NOISY[0] + shift)
    assert not soft_margin(points, NOISY[1], kernel, 10, most_steps=steps, most_work=0).converged


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: svm.fit(*XOR, kernel="rbf"), "kernel must be"),
        (lambda: svm.fit(*XOR, C=0), "C must be above 0"),
        (lambda: svm.fit(XOR[0], [1] * 4), "both"),
        (lambda: svm.fit(*XOR).decision_function([[1, 2, 3]]), r"\(n, 2\)"),
        (lambda: svm.fit([[1e90], [0]], [1, -1], kernel=Polynomial()), "kernel values"),
        (lambda: Rbf(gamma=-1), "gamma must be above 0"),
        (lambda: Polynomial(degree=1.5), "degree must be a whole number"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()


@given(labelled(grid_points()), st.sampled_from(["radius", "unit", "none"]))
def test_a_dual_run_makes_the_same_updates_as_the_primal(data, bias):
    dual = train_dual(*data, Linear(), 60, bias)
    assert dual.mistakes.tolist() == perceptron_in_fractions(*data, bias, 60)[0]
    if dual.converged:
        primal = train(*data, bias=bias)
        assert (dual.alpha(60).tolist(), dual.checks) == (
            primal.alpha.tolist(),
            primal.history.checks,
        )
        assert (data[1] * dual.settled_scores(data[0], 60) > 0).all()


@pytest.mark.parametrize("case", reference("perceptron"))
def test_dual_reference_runs(case):
    dual = train_dual(np.array(case["X"], float), np.array(case["y"]), Linear(), 99, case["bias"])
    assert dual.converged == case["converged"]
    assert not dual.converged or dual.mistakes.tolist() == case["mistakes"]


@given(labelled(grid_points()))
def test_a_polynomial_run_is_a_primal_run_on_the_products_of_features(data):
    X, y = data
    extended = np.column_stack([X, np.ones(len(X))])
    products = np.einsum("ia,ib->iab", extended, extended).reshape(len(X), -1).round(2)
    dual = train_dual(X, y, Polynomial(degree=2, gamma=1, coef0=1), 40)
    assert dual.mistakes.tolist() == perceptron_in_fractions(products, y, "radius", 40)[0]


@pytest.mark.parametrize("units", [1, 5])
def test_back_propagation_matches_finite_differences(units):
    parameters = np.random.default_rng(units).normal(size=4 * units + 1)

    def loss(at):
        table = at[:-1].reshape(units, 4)
        scores = np.tanh(NOISY[0] @ table[:, :2].T + table[:, 2]) @ table[:, 3] + at[-1]
        return np.log(1 + np.exp(-NOISY[1] * scores)).mean()

    nudges = np.eye(len(parameters)) * 1e-6
    numeric = [(loss(parameters + nudge) - loss(parameters - nudge)) / 2e-6 for nudge in nudges]
    value, gradient = loss_and_gradient(parameters, *NOISY)
    assert value == pytest.approx(loss(parameters))
    assert gradient == pytest.approx(numeric, abs=1e-8)


@pytest.mark.parametrize("scale", [1, 1e6, 1e-6])
def test_the_network_learns_xor_at_any_scale_and_its_lines_are_its_units(scale):
    X, y = np.array(XOR[0]) * scale + 3 * scale, np.array(XOR[1])
    training = train_network(X, y, units=6, rate=0.2, epochs=300, seed=1)
    assert (np.sign(training.scores(X, 300)) == y).all()
    lines, outputs = training.unit_lines(300)
    rebuilt = np.tanh(X @ lines[:, :2].T + lines[:, 2]) @ outputs + training.history[300, -1]
    assert rebuilt == pytest.approx(training.scores(X, 300))
