"""A proof and the picture or the table beside it show the same thing."""

from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Polygon, Segments
from statlearn_app.labs.shattering.lab import LAB
from statlearn_app.labs.shattering.plane import picture
from statlearn_app.labs.shattering.plane.dimension import cases
from statlearn_app.labs.shattering.space import simplex
from statlearn_app.labs.shattering.space.pages import AT_LEAST
from statlearn_app.labs.shattering.state import State
from statlearn_app.labs.shattering.table_text.presets import preset_of, presets
from statlearn_core.hypotheses import CLASSES


def first_case(family, either_side, xy=()):
    state = State(points=PointSet.of(xy), family=family, either_side=either_side)
    return state.shown, next(cases.analyse(state, None)).cases[0]


def assert_each_box_bounds_its_label(shown, case, count):
    drawn = picture.proof(case.points, case.explanation, shown)
    boxes = [shape for shape in drawn if isinstance(shape, Polygon)]
    assert len(boxes) == count
    for box in boxes:
        label, xy = 1 if box.colour == "positive" else -1, case.points.xy
        own, others = xy[case.points.labels == label], xy[case.points.labels != label]
        low, high = np.min(box.corners, axis=0), np.max(box.corners, axis=0)
        assert (low == own.min(axis=0)).all() and (high == own.max(axis=0)).all()
        assert ((low <= others) & (others <= high)).all(axis=1).any()


def plus_of(case):
    return {tuple(place) for place in case.points.xy[case.points.labels > 0].tolist()}


def test_the_rectangle_bounds_the_four_extreme_points():
    shown, case = first_case("rectangles", False)
    assert plus_of(case) == {(0, 2), (2, 0), (0, -2), (-2, 0)}
    assert_each_box_bounds_its_label(shown, case, 1)


def test_with_either_side_plus_is_on_p_the_rightmost_and_the_highest():
    shown, case = first_case("rectangles", True)
    places, (letter,) = [*map(tuple, case.points.xy.tolist())], shown.letters
    assert letter.text == "p"
    assert plus_of(case) == {letter.at, max(places), max(places, key=lambda place: place[1])}
    assert_each_box_bounds_its_label(shown, case, 2)


def test_the_recipe_defeats_six_points_in_every_order():
    shown, _ = first_case("rectangles", True)
    for heights in permutations(range(6)):
        xy = np.array(list(enumerate(heights)), dtype=float)
        assert any(
            holds_another(xy, labels > 0) and holds_another(xy, labels < 0)
            for labels in shown.argued_labels(xy)
        ), heights


def holds_another(xy, chosen):
    low, high = xy[chosen].min(axis=0), xy[chosen].max(axis=0)
    return ((low <= xy[~chosen]) & (xy[~chosen] <= high)).all(axis=1).any()


@given(st.lists(st.tuples(*[st.integers(0, 3)] * 2), min_size=6, max_size=6), st.booleans())
def test_own_points_with_ties_get_labels_that_are_impossible(xy, either_side):
    shown, case = first_case("rectangles", either_side, xy)
    assert case.own and shown.reason(case.points, case.explanation.witness)
    assert holds_another(case.points.xy, case.points.labels > 0)
    assert not either_side or holds_another(case.points.xy, case.points.labels < 0)


def test_labels_in_turn_begin_with_plus():
    checked = set()
    for family in CLASSES:
        shown = State(points=PointSet.of([]), family=family, either_side=True).shown
        if "+ and − in turn" in shown.argument:
            points = first_case(family, True)[1].points
            along = points.xy[:, 0] if shown.on_a_line else np.hypot(*points.xy.T)
            assert points.labels[along.argsort()].tolist() == ([1, -1] * 4)[: len(points)], family
            checked.add(family)
    assert checked >= {"rays", "intervals", "origin_discs", "origin_rings"}


@pytest.mark.parametrize("text", presets(), ids=presets().values())
def test_the_marked_rows_are_the_rules_that_the_proof_builds(text):
    kind, bits = preset_of(text)
    sign, empty = {"conjunctions": ("∧", "true"), "disjunctions": ("∨", "false")}.get(
        kind.split()[-1], ("⊕", "false")
    )
    names = ["x₁", "x₂", "x₃", "x₄"][:bits]
    built = {sign.join(some) or empty for n in range(bits + 1) for some in combinations(names, n)}
    state = State(points=PointSet.of([]), page="table", table=text, for_any_bits=True)
    studied = next(LAB.analyse(state, None))
    assert {studied.table.hypotheses[row] for row in studied.witnesses} == built


def test_each_score_in_space_is_a_bar_from_the_hyperplane():
    bars = sorted(
        (*start, *end)
        for shape in simplex._chart(LAB.opening(AT_LEAST)).picture
        if isinstance(shape, Segments)
        for start, end in zip(shape.starts, shape.ends, strict=True)
    )
    assert bars == [(at, 0, at, label) for at, label in enumerate([1, -1, 1, 1])]
