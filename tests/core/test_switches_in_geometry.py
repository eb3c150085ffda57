"""Both sides of each switch in the exact arithmetic, the widest line and the classes."""

from fractions import Fraction
from itertools import combinations, product
from math import comb

import numpy as np
import pytest
from scipy.optimize import nnls

from statlearn_core.exact import nearest_point, sign_patterns
from statlearn_core.exact import points as exact_points
from statlearn_core.exact.nearest_point import ExactHull, FloatHull, Nearest
from statlearn_core.exact.points import ExactPoints, as_exact_points
from statlearn_core.exact.separation import separate
from statlearn_core.hypotheses import conflicts, discs, regions
from statlearn_core.hypotheses.intersections import IntersectionClass
from statlearn_core.margins import max_margin
from statlearn_core.shattering import dichotomies, explain, vc_dimension
from statlearn_core.theory.finite_classes import counts_on_subsets
from support import feasible, separable_by_lp
from switching import each_view, on_paper, spy


def signs_of(bits, count):
    return np.array([1 if bits >> at & 1 else -1 for at in range(count)])


def reordered(labellings, order):
    return {
        sum((bits >> int(old) & 1) << new for new, old in enumerate(order)) for bits in labellings
    }


@pytest.mark.parametrize("container", [list, np.array])
@pytest.mark.parametrize(("start", "floats"), [(2**53 - 4, True), (2**53, False)])
@pytest.mark.parametrize("sign", [1, -1])
def test_whole_numbers_that_floats_hold_or_not(container, start, floats, sign):
    given = [[sign * (start + k), k] for k in (1, 3, 2)]
    points = as_exact_points(container(given))
    assert (points.values is points.floats) == floats
    assert [[*points.fractions(at)] for at in range(3)] == given


@pytest.mark.parametrize("row", [0, 7, 8])
@pytest.mark.parametrize(
    ("other", "text", "short"),
    [
        ("3", "99999999999999.9", True),
        ("3", "999999999999999.9", False),
        ("1000", "0.00000000001", True),
        ("1000", "0.000000000001", False),
        ("0", "1.5e-21", True),
        ("0", "1.5e-22", False),
        ("0.1", "0.30000000000000004", False),
        ("1e100", "5e-324", False),
    ],
)
def test_decimals_are_recovered_by_rounding_or_by_printing(other, text, short, row):
    texts = [[other, f"-{other}"] for _ in range(9)]
    texts[row] = [text, f"-{text}"]
    points = ExactPoints(np.array(texts).astype(float))
    assert points._short == short
    expected = [tuple(Fraction(value) * points.scale for value in pair) for pair in texts]
    assert points.rows == [*map(tuple, points.rows_at(range(9)))] == expected


SQUARE_AND_MORE = np.array([[-4, -4], [4, 4], [-4, 4], [4, -4], [0, 0], [4, 1], [-3, 2]])


@pytest.mark.sample(2)
@pytest.mark.parametrize(
    ("family", "degree", "factor", "kind"),
    [
        *((family, 2, 2**26 - 1, np.int64) for family in ("halfplanes", "origin_halfplanes")),
        *((family, 2, 2**26, object) for family in ("halfplanes", "origin_halfplanes")),
        *((family, 2, 10**12 + 1, object) for family in ("halfplanes", "origin_halfplanes")),
        ("discs", 4, 2896, np.int64),
        ("discs", 4, 2897, object),
        ("discs", 4, 10**6 + 1, object),
    ],
)
def test_products_in_64_bits_or_more(family, degree, factor, kind):
    xy, order = SQUARE_AND_MORE, np.random.default_rng(factor).permutation(7)
    assert as_exact_points(xy * factor).integers(degree).dtype == kind

    def possible(y):
        if family == "halfplanes":
            return separable_by_lp(xy, y)
        if family == "discs":
            rows = np.column_stack([xy, np.ones(7), -(xy**2).sum(axis=1)]) * y[:, None]
            return feasible([*rows, [0, 0, 0, 1]], np.ones(8))
        return (y < 0).all() or feasible(xy * y[:, None], (y > 0) * 1.0)

    expected = {bits for bits in range(128) if possible(signs_of(bits, 7))}
    if family == "origin_halfplanes":  # w = 0 is not allowed, and no other w says − to all
        expected.remove(0)
    assert dichotomies(xy[order] * factor, family).labellings == reordered(expected, order)


@pytest.mark.sample(2)
@each_view
@pytest.mark.parametrize("close", [False, True])
def test_signs_and_lowest_points_by_floats_or_integers(view, close, monkeypatch):
    (xy,) = view.of(np.random.default_rng(0).integers(-5, 6, (2500, 2)) / 10)
    points, exact, ones = ExactPoints(xy), on_paper(xy), np.ones(len(xy), np.int64)
    offset = 0 if close else Fraction(view.factor, 20)
    w, b = (3, -1), offset - exact[0] @ (3, -1)
    settled = spy(monkeypatch, exact_points, "dot")
    assert points.signs(w, b).tolist() == np.sign(exact @ w + b).tolist()
    assert bool(settled) == close
    direction = (10**18, 1) if close else (7, 1)
    heights = exact @ direction
    settled.clear()
    (lowest,) = points.lowest(direction, [np.arange(len(xy))], ones)
    assert lowest == np.flatnonzero(heights == heights.min()).tolist()
    assert (len(settled) > len(lowest)) == close


@pytest.mark.parametrize(("exponent", "tried"), [(90, 2), (0, 2), (-199, 2), (-202, 4), (-400, 4)])
def test_the_farthest_point_is_filtered_unless_all_are_tiny(exponent, tried, monkeypatch):
    rows = [[1, 1], [3, 4], [-5 - Fraction(1, 10**20), 0], [0, -2]]
    points = as_exact_points([[x * Fraction(10) ** exponent for x in row] for row in rows])
    lengths = spy(monkeypatch, exact_points, "dot")
    assert (points.farthest, len(lengths)) == (2, tried)


@each_view
@pytest.mark.parametrize("close", [False, True])
def test_a_polygon_holds_points_by_floats_or_integers(view, close, monkeypatch):
    corners = view.of([[0, 0], [0.9, 0.3], [0.3, 0.9]])[0]
    grid = np.array([*product(range(-1, 11), repeat=2)]) + ((0, 0) if close else (0.5, 0.25))
    x, y = grid.T
    probes, inside = view.of(grid / 10, (3 * y >= x) & (3 * x >= y) & (x + y <= 12))
    polygon = explain(corners, [1, 1, 1], "convex").hypothesis
    turns = spy(monkeypatch, regions, "turn")
    assert ((polygon.predict(probes) > 0) == inside).all()
    assert bool(turns) == (close or view.shift > 1000)  # rounding grows with the coordinates


def widest_by_scipy(X, y):
    """The least w with w·(plus − minus) ≥ 2 for all pairs, by non-negative least squares."""
    links = (X[y > 0, None] - X[y < 0]).reshape(-1, X.shape[1])
    system = np.vstack([links.T, np.full(len(links), 2)])
    target = np.append(np.zeros(X.shape[1]), 1)
    residual = system @ nnls(system, target)[0] - target
    w = residual[:-1] / np.linalg.norm(residual[:-1])
    low, high = (X[y > 0] @ w).min(), (X[y < 0] @ w).max()
    return w, -(low + high) / 2, (low - high) / 2


def assert_widest(view, X, y):
    w, b, gamma = widest_by_scipy(X, y)
    moved, labels, on_edge = view.of(X, y, y * (X @ w + b) < gamma + 1e-8)
    found, factor = max_margin(moved, labels), float(view.factor)
    assert found.w == pytest.approx(w, abs=1e-9)
    assert found.b == pytest.approx(b * factor - view.shift * w.sum(), rel=1e-8, abs=1e-9 * factor)
    assert found.gamma == pytest.approx(gamma * factor, rel=1e-9, abs=0)
    assert found.support.tolist() == np.flatnonzero(on_edge).tolist()
    ends = np.array(separate(ExactPoints(moved), labels).link)
    ends = ((ends - view.shift) / view.factor).astype(float)
    assert ends @ w + b == pytest.approx([gamma, -gamma])
    assert ends[0] - ends[1] == pytest.approx(2 * gamma * w, abs=1e-8)


def split_cloud(count, dimension):
    rng = np.random.default_rng(dimension)
    X = rng.normal(size=(count, dimension)).round(2)
    scores = X @ rng.normal(size=dimension)
    return X, np.where(scores > np.quantile(scores, 0.6), 1, -1)


@each_view
@pytest.mark.parametrize("dimension", [1, 2, 3])
def test_the_float_search_in_the_plane_or_elsewhere(view, dimension, monkeypatch):
    closed_forms = spy(monkeypatch, nearest_point, "_weights_in_the_plane")
    assert_widest(view, *split_cloud(60, dimension))
    assert bool(closed_forms) == (dimension == 2)


@each_view
@pytest.mark.parametrize("size", [1, 2, 6], ids=["a corner", "two", "dependent"])
def test_the_exact_search_from_any_start(view, size, monkeypatch):
    def guess(hull, _start):
        groups = (group[:size].tolist() for group, _ in hull._groups)
        return Nearest(list(zip(*groups, strict=True)), None, None)

    monkeypatch.setattr(FloatHull, "search", guess)
    steps = spy(monkeypatch, ExactHull, "better_corner")
    assert_widest(view, *split_cloud(60, 3))
    assert len(steps) > 4


@each_view
@pytest.mark.parametrize(("dimension", "exactly"), [(12, True), (13, False), (25, False)])
def test_every_point_on_the_band_is_found_in_integers_or_floats(
    view, dimension, exactly, monkeypatch
):
    """The link ends inside a simplex. Copies of its corners, and an edge's middle, are as near."""
    simplex = np.diag(np.arange(2.0, dimension + 2))
    ties = [*simplex[:3], simplex[:2].mean(axis=0)]
    X = np.vstack([simplex, ties, simplex[0] + 0.0001, np.zeros(dimension)]).round(4)
    solved = spy(monkeypatch, ExactHull, "affine_weights")
    assert_widest(view, X, np.array([1] * (len(X) - 1) + [-1]))
    assert bool(solved) == exactly


@each_view
def test_a_float_hyperplane_of_many_corners_is_kept_only_if_it_is_the_best(view, monkeypatch):
    X, y = split_cloud(70, 20)
    solved = spy(monkeypatch, ExactHull, "affine_weights")
    assert_widest(view, X, y)
    assert not solved
    search = FloatHull.search

    def rough(hull, start):
        found = search(hull, start)
        return Nearest(found.corners, found.weights.round(6), found.direction)

    monkeypatch.setattr(FloatHull, "search", rough)
    assert_widest(view, X, y)
    assert solved


@each_view
@pytest.mark.parametrize("dimension", [2, 14])
def test_an_overlap_of_few_or_many_corners(view, dimension):
    rng = np.random.default_rng(dimension)
    X, y = rng.normal(size=(60, dimension)).round(3), rng.choice([-1, 1], 60)
    few = view.order(60)[list(explain(*view.of(X, y)).witness.indices)]
    assert len(few) == dimension + 2
    assert not separable_by_lp(X[few], y[few])


@each_view
@pytest.mark.parametrize("family", ["halfplanes", "convex"])
@pytest.mark.parametrize("count", [100, 101])
def test_three_in_a_row_are_sought_among_few_points(view, family, count, monkeypatch):
    parabola = [[x, x * x] for x in range(count - 1)]
    X, y = np.array([*parabola, [3, 10]]), np.array([1] * (count - 1) + [-1])
    searches = spy(monkeypatch, conflicts, "point_between")
    few = view.order(count)[list(explain(*view.of(X, y), family).witness.indices)]
    assert bool(searches) == (count == 100)
    assert len(few) == 3 or not searches
    assert not separable_by_lp(X[few], y[few])
    assert all(
        separable_by_lp(X[rest], y[rest]) for rest in map(list, combinations(few, len(few) - 1))
    )


@pytest.mark.sample(12)
@each_view
@pytest.mark.parametrize(
    ("family", "sides"), list(product(["two_halfplanes", "three_halfplanes"], [2, 3, 4]))
)
@pytest.mark.parametrize("count", [16, 80])
def test_intersections_solve_all_points_or_a_growing_set(view, family, sides, count, monkeypatch):
    """A − point lies just outside each of some sides of a square, and each needs its own line."""
    corners = [[-9, -9], [-9, 9], [9, -9], [9, 9]]
    outside = [[10, 0], [0, 10], [-10, 0], [0, -10]][:sides]
    inside = np.random.default_rng(0).integers(-8, 9, (count - 4 - sides, 2))
    X, y = view.of([*inside, *corners, *outside], [1] * (count - sides) + [-1] * sides)
    rounds = spy(monkeypatch, IntersectionClass, "_solve")
    found = explain(X, y, family)
    assert (len(rounds) > 1) == (count > 16)
    assert found.realisable == (sides <= {"two_halfplanes": 2, "three_halfplanes": 3}[family])
    if found.realisable:
        scores = [on_paper(X) @ line.w + line.b for line in found.hypothesis.parts]
        assert len(scores) == sides
        assert ((np.min(scores, axis=0) > 0) == (y > 0)).all()


@pytest.mark.sample(6)
@each_view
@pytest.mark.parametrize(("family", "lines"), [("two_halfplanes", 2), ("three_halfplanes", 3)])
@pytest.mark.parametrize("count", [4, 5, 12])
def test_intersections_are_counted_in_blocks(view, family, lines, count):
    """On a convex curve, k lines give the labellings with at most k arcs of −."""
    cyclic = ((bits, signs_of(bits, count)) for bits in range(2**count))
    expected = {bits for bits, y in cyclic if (y != np.roll(y, 1)).sum() <= 2 * lines}
    (xy,) = view.of([[x, x * x] for x in range(count)])
    assert dichotomies(xy, family).labellings == reordered(expected, view.order(count))


@pytest.mark.sample(3)
@each_view
@pytest.mark.parametrize(("count", "batches"), [(9, 1), (10, 2), (14, 4)])
def test_discs_are_counted_in_batches(view, count, batches, monkeypatch):
    """A circle meets the right half of a parabola at most three times, and is − far out."""
    inwards = ((bits, np.append(signs_of(bits, count), -1)) for bits in range(2**count))
    expected = {bits for bits, y in inwards if np.count_nonzero(np.diff(y)) <= 3}
    (xy,) = view.of([[x, x * x] for x in range(1, count + 1)])
    calls = spy(monkeypatch, discs, "_depths")
    assert dichotomies(xy, "discs").labellings == reordered(expected, view.order(count))
    assert len(calls) == batches


@pytest.mark.sample(4)
@each_view
@pytest.mark.parametrize("count", [63, 64, 65, 100])
def test_labellings_of_more_points_than_a_word_has_bits(view, count):
    (xy,) = view.of([[x, x * x] for x in range(count)])
    bit = [1 << int(at) for at in view.order(count).argsort()]
    runs = {sum(bit[a:b]) for a in range(count) for b in range(a, count + 1)}
    either = runs | {2**count - 1 - run for run in runs}
    assert set(dichotomies(xy, "intervals").labellings) == runs
    assert dichotomies(xy, "halfplanes").labellings == either
    if count == 65:
        assert dichotomies(xy, "features", features="1, x1, x2").labellings == either


@pytest.mark.parametrize(("k", "count"), [(8, 100), (9, 70), (10, 70)])
def test_the_largest_counts_of_intervals(k, count):
    found = dichotomies([[x, 0] for x in range(count)], "intervals", k=k)
    assert found.count == sum(comb(count, changes) for changes in range(2 * k + 1))


@pytest.mark.sample(1)
@each_view
def test_typed_features_reuse_the_answer_for_points_on_one_plane(view, monkeypatch):
    """Four points in a row are on many of the conics that the others pin."""
    xy = np.array([[0, 0], [1, 0], [2, 0], [3, 0], [0, 1], [1, 2], [3, 1]])
    x, y = xy.T
    features = np.column_stack([x**0, x, y, x * x, x * y, y * y])
    cases = ((bits, signs_of(bits, 7)) for bits in range(128))
    expected = {bits for bits, s in cases if feasible(features * s[:, None], (s > 0) * 1.0)}
    questions = spy(monkeypatch, sign_patterns, "independent")
    found = dichotomies(*view.of(xy), "features", features="1, x1, x2, x1^2, x1*x2, x2^2")
    assert found.labellings == reordered(expected, view.order(7))
    assert len(questions) == 1 + 3 + 3 + 1  # all; the row with two others, with one, and alone


@pytest.mark.parametrize("count", [63, 64, 65, 129])
def test_a_table_is_counted_64_rows_at_a_time(count):
    rows = np.random.default_rng(count).choice(2**8, count, replace=False).tolist()
    table = np.array([signs_of(row, 8) for row in rows])
    expected = [len({row & chosen for row in rows}) for chosen in range(2**8)]
    assert counts_on_subsets(table > 0).tolist() == expected
    shattered = [chosen for chosen in range(2**8) if expected[chosen] == 2 ** chosen.bit_count()]
    assert vc_dimension(table[::-1, ::-1]).dimension == max(map(int.bit_count, shattered))
