"""The mathematics, beside scipy and scikit-learn, and beside itself at a tenth of the size."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron
from sklearn.svm import SVC

from benchmarks.measuring import (
    Row,
    Rows,
    Work,
    faster,
    in_turn,
    mb,
    ms,
    peak_bytes,
    require_same,
    within,
)
from statlearn_core import margins, perceptron, regression, shattering, svm, tables
from statlearn_core.arrays import Floats, Ints
from statlearn_core.experiments import datasets
from statlearn_core.kernels import Rbf


def _separable(count: int) -> tuple[Floats, Ints]:
    return datasets.separable(1, count, 0.1)


def dichotomies() -> Rows:
    xy = np.asarray(datasets.scattered(1, 10)[0])
    rows = np.column_stack([xy, np.ones(10)])
    found: set[int] = set()

    def by_linear_programs() -> None:
        for bits in range(2**10):
            signs = np.where(bits >> np.arange(10) & 1, 1, -1)
            program = linprog(
                np.zeros(3), -signs[:, None] * rows, -np.ones(10), bounds=(None, None)
            )
            if program.status == 0:
                found.add(bits)

    ours, theirs = in_turn(
        lambda: [shattering.dichotomies(xy) for _ in range(100)], by_linear_programs, 3
    )
    require_same(found == shattering.dichotomies(xy).labellings, "the labellings")
    yield faster(
        "Half-plane dichotomies of 10 points", "one LP a labelling", (ours / 100, theirs), 1000
    )


def maximal_margin() -> Rows:
    X, y = _separable(10_000)
    rival = SVC(kernel="linear", C=1e8)
    times = in_turn(partial(margins.max_margin, X, y), partial(rival.fit, X, y))
    gamma = margins.max_margin(X, y).gamma
    require_same(np.isclose(1 / np.linalg.norm(rival.coef_), gamma or 0, rtol=1e-2), "the margin")
    yield faster("Maximal margin of 10,000 points", "`SVC`, C = 10⁸", times, 20)


def perceptron_run() -> Rows:
    X, y = _separable(10_000)
    train = partial(perceptron.train, X, y, bias="unit")
    run = train()
    rival = Perceptron(shuffle=False, tol=None, max_iter=run.history.checks // len(y))
    times = in_turn(train, partial(rival.fit, X, y))
    require_same(np.allclose([*rival.coef_[0], *rival.intercept_], [*run.w, run.b]), "w and b")
    yield within("Perceptron on 10,000 points, with history", "scikit-learn", times, 3)


def svm_refit() -> Rows:
    xy, y = datasets.moons(1, 1000)
    kernel, rival, rng = Rbf(0.5), SVC(gamma=0.5), np.random.default_rng(1)
    last = svm.solve(xy, y, kernel, 1.0)
    # Support vectors are moved, since moving another point costs next to nothing.
    moved = [xy.copy() for _ in range(31)]
    for points in moved:
        points[rng.choice(last.support)] += rng.normal(0, 0.1, 2)
    ours, theirs = iter(moved), iter(moved)
    times = in_turn(
        lambda: svm.solve(next(ours), y, kernel, 1.0, last), lambda: rival.fit(next(theirs), y), 31
    )
    scores = svm.solve(moved[-1], y, kernel, 1.0, last).decision_function(xy)
    require_same(np.allclose(scores, rival.decision_function(xy), atol=0.01), "the scores")
    yield within("RBF SVM refit after moving 1 of 1,000 points", "a fresh libsvm fit", times, 1.5)


def _table(count: int) -> Work:
    X, y = _separable(count)
    text = "".join(f"{a},{b},{label}\n" for (a, b), label in zip(X.tolist(), y, strict=True))
    return partial(tables.parse_table, text)


def _perceptron(count: int) -> Work:
    """On noisy points, so that the updates grow with the points."""
    xy, labels = datasets.clouds(1, count, 2)
    return partial(perceptron.train, xy, labels, max_updates=count)


def _polynomial(count: int) -> Work:
    x, y = _separable(count)[0].T
    return partial(regression.fit_polynomial, x, y, 20)


def _polygon(count: int) -> Work:
    """Every + point is a corner, and every − point is just outside."""
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    xy = np.column_stack([np.cos(angles), np.sin(angles)])
    return partial(shattering.explain, xy, np.resize([1, -1], count), "convex")


def growth() -> Rows:
    jobs: list[tuple[str, int, int, Callable[[int], Work]]] = [
        ("Maximal margin", 10_000, 1, lambda n: partial(margins.max_margin, *_separable(n))),
        ("Perceptron, as many updates as points", 10_000, 1, _perceptron),
        ("Reading a table", 10_000, 1, _table),
        (
            "Polynomial of degree 20",
            10_000,
            1,
            _polynomial,
        ),
        ("Convex polygon on a circle, labels alternating", 10_000, 1, _polygon),
        ("RBF SVM", 500, 2, lambda n: partial(svm.fit, *datasets.moons(1, n))),
        (
            "Half-plane dichotomies",
            10,
            3,
            lambda n: partial(shattering.dichotomies, datasets.scattered(1, n)[0]),
        ),
    ]
    for name, size, power, make in jobs:
        large, usual = make(10 * size), make(size)
        times, peaks = in_turn(large, usual, 5), (peak_bytes(large), peak_bytes(usual))
        ratios = times[0] / times[1], peaks[0] / peaks[1]
        most = 1.5 * 10**power  # the slack is for processor caches
        yield Row(
            f"{name}, {10 * size:,} points",
            f"{ms(times[0])}, {mb(peaks[0])}",
            f"{size:,} points: {ms(times[1])}, {mb(peaks[1])}",
            f"{ratios[0]:.0f}× time, {ratios[1]:.0f}× memory",
            f"≤ {most:,.0f}×",
            max(ratios) <= most,
        )


BENCHMARKS = [dichotomies, maximal_margin, perceptron_run, svm_refit, growth]
