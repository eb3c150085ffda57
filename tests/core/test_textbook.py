"""The textbook is the specification: each fast engine must give what its plain file gives."""

import doctest
import math
from fractions import Fraction
from importlib import import_module
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from statlearn_core import bounds, svm, textbook
from statlearn_core.kernels import Linear, Polynomial, Rbf
from statlearn_core.learners.cross_validation import cross_validate
from statlearn_core.learners.dual_perceptron import train_dual
from statlearn_core.learners.network import loss_and_gradient
from statlearn_core.margins import max_margin
from statlearn_core.perceptron import train
from statlearn_core.shattering import dichotomies
from statlearn_core.textbook import bounds as plain_bounds
from statlearn_core.textbook import margins, more_vc_bounds, shattering
from statlearn_core.textbook.back_propagation import back_propagation
from statlearn_core.textbook.cross_validation import cross_validation
from statlearn_core.textbook.dual_perceptron import dual_perceptron
from statlearn_core.textbook.kernel_perceptron import kernel_perceptron
from statlearn_core.textbook.svm import svm as plain_svm
from statlearn_core.theory.folds import deal_folds
from support import AND, ROOT, as_fractions, grid_points, reference

FILES = sorted((ROOT / "statlearn_core" / "textbook").glob("[a-z]*.py"))
quick = settings(max_examples=settings().max_examples // 3)
rates = st.sampled_from([1, Fraction(1, 10), Fraction(5, 2)])


@st.composite
def separable(draw, bend=0):
    """Labelled by a line, or with `bend` by a parabola."""
    X = np.array(draw(grid_points(least=3, most=6, reach=3)))
    w = draw(st.sampled_from([(1, 0), (1, 1), (-1, 2), (0, -1)]))
    y = np.where(X @ w + bend * X[:, 0] ** 2 > 0.055, 1, -1)
    assume(len(set(y)) == 2)
    return X, y


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_file_stands_alone_fits_a_projector_and_runs_its_example(path):
    source = path.read_text("utf-8")
    assert "statlearn_core" not in source
    assert max(map(len, source.splitlines())) <= 80
    assert len(source.splitlines()) < (30 if path.stem == "perceptron" else 45)
    outcome = doctest.testmod(import_module(f"statlearn_core.textbook.{path.stem}"))
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize(
    "case",
    [
        param
        for param in reference("perceptron")
        if param.values[0]["converged"] and param.values[0]["bias"] == "radius"
    ],
)
def test_reference_runs(case):
    k, w, b = textbook.perceptron(as_fractions(case["X"]), case["y"], Fraction(str(case["eta"])))
    assert (k, list(map(float, w)), float(b)) == (len(case["mistakes"]), case["w"], case["b"])


@pytest.mark.parametrize("kind", [list, tuple, np.array, np.float32, np.int8])
def test_the_perceptron_takes_any_sequence_and_never_overflows(kind):
    X = kind([(100 * a, 100 * b) for a, b in AND[0]])
    assert textbook.perceptron(X, kind(AND[1])) == (17, [400, 300], -60_000)


@quick
@given(separable(), rates)
def test_perceptron(data, eta):
    X, y = data
    k, w, b = textbook.perceptron(as_fractions(X), y, eta)
    run = train(X, y, eta=float(eta))
    assert (len(run.mistakes), run.history.hyperplane(k)) == (k, (tuple(w), b))


@quick
@given(separable(), rates)
def test_dual_perceptron(data, eta):
    X, y = data
    alpha, b = dual_perceptron(as_fractions(X), y.tolist(), eta)
    run, dual = train(X, y, eta=float(eta)), train_dual(X, y, Linear(), 10**5)
    assert (run.alpha.tolist(), run.b) == (list(map(float, alpha)), float(b))
    assert [eta * count for count in dual.alpha(10**5).tolist()] == alpha


@pytest.mark.parametrize(
    ("kernel", "K"),
    [
        (Polynomial(2, 10, 1), lambda x, z: (10 * margins.dot(x, z) + 1) ** 2),
        (Rbf(20), lambda x, z: math.exp(-20 * math.dist(x, z) ** 2)),
    ],
)
@quick
@given(data=separable(bend=3))
def test_kernel_perceptron(kernel, K, data):
    X, y = data
    alpha, b = kernel_perceptron(as_fractions(X), y.tolist(), K)
    run = train_dual(X, y, kernel, 10**5)
    assert run.alpha(10**5).tolist() == alpha
    scores = [b + sum(a * s * K(z, x) for a, s, z in zip(alpha, y, X, strict=True)) for x in X]
    assert run.scores(X, 10**5) == pytest.approx(scores)


@pytest.mark.sample(4)
@pytest.mark.parametrize(
    ("kernel", "K"),
    [
        (Linear(), margins.dot),
        (Polynomial(2, 0.5, 1), lambda x, z: (margins.dot(x, z) / 2 + 1) ** 2),
        (Rbf(0.5), lambda x, z: math.exp(-(math.dist(x, z) ** 2) / 2)),
    ],
)
@pytest.mark.parametrize(("n", "C"), [(6, 100), (16, 1), (40, 0.1), (220, 0.05)])
def test_svm(kernel, K, n, C):
    y = np.where(np.arange(n) % 3, 1, -1)
    X = (np.random.default_rng(n).normal(size=(n, 2)) + 0.7 * y[:, None] + 1).round(2)
    alpha, b = plain_svm(X.tolist(), y.tolist(), K, C)
    machine = svm.fit(X, y, kernel, C)
    assert machine.alpha == pytest.approx(alpha, abs=1e-4 * C)
    assert machine.b == pytest.approx(b, abs=1e-5)


_CUTS = [tenths / 10 for tenths in range(-2, 4)]
_SPANS = list(product(_CUTS, _CUTS))
REGIONS = {
    "rays": [lambda x, t=t: x[0] >= t for t in _CUTS],
    "intervals": [lambda x, s=s: s[0] <= x[0] <= s[1] for s in _SPANS],
    "rectangles": [
        lambda x, s=s, t=t: s[0] <= x[0] <= s[1] and t[0] <= x[1] <= t[1]
        for s, t in product(_SPANS, _SPANS)
    ],
}


@pytest.mark.parametrize("name", REGIONS)
@quick
@given(points=grid_points(most=4, reach=2))
def test_shattering(name, points):
    H = [lambda x, holds=holds: 1 if holds(x) else -1 for holds in REGIONS[name]]
    plain, fast = shattering.dichotomies(H, points), dichotomies(points, name)
    assert fast.labellings == {sum(1 << i for i, sign in enumerate(y) if sign > 0) for y in plain}
    assert fast.shattered == shattering.shatters(H, points)


@quick
@given(separable(), st.tuples(*[st.floats(-0.1, 0.1)] * 3))
def test_the_maximal_margin_is_its_lines_margin_and_no_nearby_line_has_more(data, nudge):
    best = max_margin(*data)
    assert margins.margin(3 * best.w, 3 * best.b, *data) == pytest.approx(best.gamma)
    assert margins.margin(best.w + nudge[:2], best.b + nudge[2], *data) <= best.gamma + 1e-12


@quick
@given(st.integers(1, 50), st.sampled_from([0.01, 0.07, 0.3]), st.sampled_from([1e-4, 0.05, 0.4]))
def test_bounds(d, epsilon, delta):
    H, n = 3**d, round(1000 * d / epsilon)
    finite, vc = {"delta": delta, "ln_h": math.log(H)}, {"delta": delta, "vc_dim": d}
    for name, size, capacity in (("consistent", H, finite), ("vc_consistent", d, vc)):
        plain = getattr(plain_bounds, name)(size, epsilon, delta)
        assert bounds.sample_size(name, epsilon=epsilon, **capacity) == plain
    for name, size, capacity in (
        *((name, H, finite) for name in ("hoeffding", "hoeffding_one_sided")),
        *((name, d, vc) for name in ("vapnik", "vc_growth", "rademacher", "parrondo", "devroye")),
    ):
        plain = (vars(plain_bounds) | vars(more_vc_bounds))[name](size, n, delta)
        assert bounds.epsilon(name, n=n, **capacity) == pytest.approx(plain, rel=1e-12)


@quick
@given(st.integers(0, 999), st.sampled_from([2, 5, 12]), st.integers(0, 3))
def test_cross_validation(seed, k, degree):
    x, y = np.random.default_rng(seed).uniform(-1, 1, (2, 12))
    dealt = deal_folds(12, k, seed)
    folds = [np.flatnonzero(dealt == fold).tolist() for fold in range(k)]
    plain = cross_validation(lambda x, y: np.poly1d(np.polyfit(x, y, degree)), x, y, folds)
    assert cross_validate(x, y, dealt, 3).estimates[degree] == pytest.approx(plain)


@quick
@given(st.integers(0, 999), st.integers(1, 4), st.sampled_from([1, -1]))
def test_back_propagation(seed, units, y):
    rng = np.random.default_rng(seed)
    parameters, x = rng.normal(size=4 * units + 1), rng.normal(size=2)
    table = parameters[:-1].reshape(units, 4)
    network = table[:, :2], table[:, 2], table[:, 3], parameters[-1]
    w, b, v, c = back_propagation(network, x, y, eta=0.3)
    _, gradient = loss_and_gradient(parameters, x[None], np.array([y]))
    assert parameters - 0.3 * gradient == pytest.approx(np.append(np.column_stack([w, b, v]), c))
