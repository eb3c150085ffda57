"""Every class with its complements, against the slow solvers of the conformance suite."""

from itertools import combinations, permutations, product

import numpy as np
import pytest
from hypothesis import given, settings

from core.test_hypothesis_classes import ARGUMENTS, member_of, realisable
from statlearn_core import InputError, shattering
from statlearn_core.exact.points import ExactPoints
from statlearn_core.hypotheses import CLASSES
from statlearn_core.hypotheses.either_side import with_either_side
from support import grid_points, labelled

each_class = pytest.mark.parametrize("family", ARGUMENTS)


def dichotomies(points, family, either_side=True):
    name, parameters = ARGUMENTS[family]
    return shattering.dichotomies(points, name, **parameters, either_side=either_side)


def on_either_side(family, points, labels):
    return realisable(family, points, labels) or realisable(family, points, -labels)


@pytest.mark.sample(8)
@each_class
@settings(max_examples=settings().max_examples // 2)
@given(data=labelled(grid_points(most=7, reach=3)))
def test_verdicts_and_minimal_conflicts_agree_with_the_slow_solver(family, data):
    (points, labels), (name, parameters) = data, ARGUMENTS[family]
    found = shattering.explain(points, labels, name, **parameters, either_side=True)
    labelling = sum(1 << at for at in np.flatnonzero(labels > 0).tolist())
    assert found.realisable == on_either_side(family, points, labels)
    assert found.realisable == (labelling in dichotomies(points, family).labellings)
    if found.realisable:
        assert (found.hypothesis.predict(points) == labels).all()
        return
    few = list(found.witness.indices)
    assert not on_either_side(family, points[few], labels[few])
    for rest in map(list, combinations(few, len(few) - 1)):
        assert on_either_side(family, points[rest], labels[rest])


@pytest.mark.sample(8)
@each_class
@settings(max_examples=settings().max_examples // 2)
@given(points=grid_points(most=8, reach=3))
def test_the_labellings_are_the_plain_ones_and_their_opposites(family, points):
    points = np.array(points)
    plain, size = set(dichotomies(points, family, False).labellings), len(points)
    found, maths = dichotomies(points, family), with_either_side(member_of(family))
    assert set(found.labellings) == plain | {2**size - 1 - one for one in plain}
    assert found.count == len(set(found.labellings)) <= (maths.growth(size) or 2**size)
    assert maths.shatters(ExactPoints(points)) == found.shattered
    if not found.shattered and size > (maths.vc_dim or 0):
        labels = maths.impossible_labels(ExactPoints(points))
        assert not shattering.explain_by(maths, points, labels).realisable


@pytest.mark.sweep
def test_hulls_are_found_shattered_just_where_every_labelling_is_listed():
    maths, rng, verdicts = with_either_side(CLASSES["convex"]), np.random.default_rng(0), []
    for size in [5, 6, 7, 8] * 50:
        points = rng.integers(-6, 7, (size, 2)).astype(float)
        verdicts.append(maths.shatters(ExactPoints(points)))
        assert verdicts[-1] == dichotomies(points, "convex").shattered, points
    assert 25 < sum(verdicts) < 175


def test_a_point_inside_many_corners_leaves_them_shattered_but_a_second_does_not():
    corners = [[x, x * x] for x in range(-20, 21)]
    maths = with_either_side(CLASSES["convex"])
    assert maths.shatters(ExactPoints(np.array([*corners, [0.5, 90]])))
    assert not maths.shatters(ExactPoints(np.array([*corners, [0.5, 90], [1.5, 120]])))


def test_rectangles_shatter_no_six_points_in_any_order():

    def is_boxed(points):
        xs, ys = zip(*points, strict=True)
        return sum(min(xs) <= x <= max(xs) and min(ys) <= y <= max(ys) for x, y in six) == len(xs)

    for heights in permutations(range(6)):
        six = set(enumerate(heights))
        parts = (set(part) for size in (2, 3) for part in combinations(six, size))
        assert any(not is_boxed(part) and not is_boxed(six - part) for part in parts)


@pytest.mark.parametrize(
    ("features", "least", "most"),
    [("x1, x2", 3, 3), ("x1 - 0.5, x2", 3, 3), ("x1 - 0.5", 2, 2), ("x1^2 + 1, x2", 2, 2),
     ("x1 + 1, x1, x2", 3, 3), ("x1^2 + x1 + 1, x2", 2, 3)],
)  # fmt: skip
def test_the_bounds_for_features_differ_unless_a_set_or_a_positive_score_is_found(
    features, least, most
):
    maths = with_either_side(CLASSES["features"].with_parameter(features))
    assert (maths.vc_at_least, maths.vc_dim, maths.is_vc_dim_open) == (least, most, least < most)


def test_many_intervals_are_counted_without_being_listed():
    points = [[x, 0] for x in range(22)]
    assert shattering.dichotomies(points, "intervals", k=10, either_side=True).count == 2**22 - 2


@pytest.mark.parametrize(("value", "call"), [*product(["no", None], ["dichotomies", "explain"])])
def test_either_side_is_true_or_false(value, call):
    labels = [[1]] if call == "explain" else []
    with pytest.raises(InputError, match="either_side must be True or False"):
        getattr(shattering, call)([[0, 0]], *labels, "discs", either_side=value)
