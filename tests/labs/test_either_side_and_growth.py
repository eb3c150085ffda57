"""What the shattering lab says with either side +, and its counting arguments."""

import re
from itertools import product
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from labs.test_shattering_proofs import formula_value
from statlearn_app.contract import parts as ui
from statlearn_app.contract.goal import Attempt
from statlearn_app.contract.presentation import Presentation
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Markers
from statlearn_app.labs.shattering.lab import LAB
from statlearn_app.labs.shattering.plane import narration, picture
from statlearn_app.labs.shattering.state import State, shattered_example, with_new_handles
from statlearn_app.text.markup import plain
from statlearn_core.hypotheses import CLASSES
from support import grid_points, labelled, separable_by_lp

NONE = PointSet.of([])
VARIANTS = [{"family": family} for family in CLASSES]
VARIANTS += [{"family": "intervals", "k": k} for k in (2, 3)]
VARIANTS += [
    {"family": "features", "phi": phi} for phi in ("x1", "x1, x2, x1 x2", "x1^2 + x1 + 1, x2")
]
BOTH_WAYS = [{**one, "either_side": is_on} for one in VARIANTS for is_on in (False, True)]
TWO_SIDED = [one for one in BOTH_WAYS if State(points=NONE, **one).shown.has_two_sides]


def showing(points=NONE, presentation=None, **fields):
    state = State(points=points, **fields)
    *_, result = LAB.analyse(state, None)
    return Showing(state, result, presentation=presentation or Presentation())


@pytest.mark.sample(6)
@pytest.mark.parametrize("fields", TWO_SIDED, ids=str)
@settings(max_examples=settings().max_examples // 2)
@given(data=labelled(grid_points(most=9, reach=3)))
def test_a_conflict_is_drawn_and_gives_each_point_its_own_label(fields, data):
    state = State(points=PointSet.of(*data), **fields)
    result = next(LAB.analyse(state, None))
    witness, words = result.explanation.witness, narration.verdict(Showing(state, result)).detail
    drawn = picture.proof(state.points, result.explanation, state.shown)
    assert ("is impossible" in words) == (witness is not None)
    if witness:
        assert drawn and all(state.points.tinted_name(i) in words for i in witness.indices)
        for name, sign in re.findall(r"([A-I]) \(([+−])\)", plain(words)):
            assert (state.points.labels[ord(name) - ord("A")] > 0) == (sign == "+")


@pytest.mark.parametrize("fields", TWO_SIDED, ids=str)
def test_the_lower_bound_is_a_shattered_set_and_a_proved_upper_bound_has_its_case(fields):
    now = showing(page="dimension", **fields)
    shown, xy = now.state.shown, shattered_example(now.state).xy
    assert len(xy) == (shown.maths.vc_at_least or 8) and len(shown.labellings(xy)) == 2 ** len(xy)
    assert bool(now.result.cases) == (shown.maths.vc_dim == len(xy))
    for case in now.result.cases:
        assert len(case.points) == len(xy) + 1 and case.explanation.witness


@pytest.mark.sample(1)
@pytest.mark.parametrize(("family", "lines"), [("two_halfplanes", 2), ("three_halfplanes", 3)])
def test_the_sets_that_a_search_found_are_shattered_by_linear_programs(family, lines):
    xy = shattered_example(State(points=NONE, family=family, either_side=True)).xy
    every = set(product((1, -1), repeat=len(xy)))
    sides = {labels for labels in every if separable_by_lp(xy, np.array(labels))}
    inside = sides
    for _ in range(lines - 1):
        inside = {tuple(map(min, one, other)) for one in inside for other in sides}
    assert inside != every == inside | {tuple(-y for y in labels) for labels in inside}


def test_a_lower_bound_is_never_taken_for_the_dimension():
    fields = {"family": "two_halfplanes", "either_side": True}
    seven = PointSet.of([[x, x * x] for x in range(7)])

    def words(page, **more):
        now = showing(seven, page=page, **fields, **more)
        page = LAB.page_of(now.state)
        parts = [*page.side(now).within()]
        texts = [plain(p.markup or "") for p in parts if isinstance(p, ui.Label | ui.Paragraph)]
        buttons = [part.text for part in parts if isinstance(part, ui.Button)]
        return " ".join([page.verdict(now).text, *texts, *buttons])

    assert "Whether some set of 7 is shattered is not settled here" in words("gallery")
    assert "is at least 6." in words("dimension") and "PAC" not in words("dimension")
    assert "at least until n = 6" in words("growth") and "take d = 11" in words("growth")
    now = showing(seven, page="growth", as_table=True, **fields)
    page = LAB.page_of(now.state)
    (table,) = (part for part in page.side(now).within() if isinstance(part, ui.Table))
    assert [table.rows.cells(at)[2].text for at in (5, 6)] == ["64", "≤ 128"]
    for name in ("vc_dim", "sauer"):
        assert page.ties.numbers_by_name[name].value(now.state, now.result) is None
    solution = LAB.goals["shatter"].solve(Attempt(now.state, now.state, now.result, 7))
    assert "no such set" not in solution.working and solution.state is None


@pytest.mark.parametrize("fields", TWO_SIDED, ids=str)
def test_the_last_handle_is_always_on_the_plus_side(fields):
    state = with_new_handles(State(points=PointSet.of([[-2, 1], [2, 3]]), attempt=(), **fields))
    LAB.check(state)
    for place in product((-9.5, -0.3, 0.7, 9.5), repeat=2):
        handles = state.shown.dragged(state.attempt, len(state.attempt) - 1, np.array(place))
        assert handles[:-1] == state.attempt[:-1] and handles[-1][0] == place[0]
        assert state.shown.hypothesis(handles).predict(handles[-1:]).tolist() == [1]
        assert picture.canvas(Showing(replace(state, attempt=handles), None)).picture


@pytest.mark.parametrize("fields", BOTH_WAYS, ids=str)
def test_every_formula_has_an_argument_whose_picture_has_the_count_in_its_caption(fields):
    shown = State(points=NONE, **fields).shown
    proof = shown.growth_proof()
    assert bool(proof) == bool(shown.growth_latex())
    for markers in (s for s in proof.picture if isinstance(s, Markers)) if proof else ():
        size, count = len(markers.xy), len(shown.labellings(markers.xy))
        assert re.search(rf"\b{size} points .* {count} labellings", proof.caption)
        assert count == formula_value(shown.growth_latex(), size)
        assert shown.explain(PointSet.of(markers.xy, markers.labels)).realisable


@pytest.mark.parametrize("fields", TWO_SIDED, ids=str)
def test_each_formula_with_either_side_is_reached_on_a_parabola(fields):
    shown = State(points=NONE, **fields).shown
    for n in range(1, 11) if shown.growth_latex() else ():
        xy = np.array([[x + 1, (x + 1) ** 2] for x in range(n)], dtype=float)
        plain_ones = State(points=NONE, **{**fields, "either_side": False}).shown.labellings(xy)
        both = {*plain_ones, *(2**n - 1 - one for one in plain_ones)}
        assert len(both) == formula_value(shown.growth_latex(), n) == shown.maths.growth(n)
    assert bool(shown.growth_latex()) == bool(shown.maths.growth(40))


@pytest.mark.parametrize("n", range(4, 12))
def test_the_heights_in_the_argument_for_stumps_reach_the_formula(n):
    xy = np.array([*enumerate([2, n, 1, *range(3, n)])], dtype=float)
    assert len(State(points=NONE, family="stumps").shown.labellings(xy)) == 4 * n - 2


def test_the_recurrences_in_the_arguments_give_the_sums():
    def for_discs(n, d):
        return for_discs(n - 1, d) + for_discs(n - 1, d - 1) if n and d else 1

    def for_scores(n, d):
        return for_scores(n - 1, d) + for_scores(n - 1, d - 1) if n > 1 and d > 1 else 2

    discs, either = (State(points=NONE, family="discs", either_side=on).shown for on in (0, 1))
    for n in range(1, 12):
        assert for_discs(n, 3) == discs.maths.growth(n) == sum(comb(n, i) for i in range(4))
        assert for_scores(n, 4) == either.maths.growth(n)


def test_the_counting_argument_puts_the_points_away_but_not_in_an_exercise():
    points = PointSet.of([[0, 0], [1, 1]])
    now = showing(points, page="growth", why_growth=True)
    page = LAB.page_of(now.state)
    assert isinstance(page.picture(now), ui.Part) and page.step(now, 1) is None
    assert "Your 2 points" not in page.verdict(now).text
    now = showing(points, Presentation(is_exercise=True), page="growth", why_growth=True)
    assert isinstance(page.picture(now).beside, ui.Chart)


def test_a_concealed_answer_hides_the_counting_argument():
    def kinds(presentation):
        now = showing(NONE, presentation, page="growth", why_growth=True, with_own_points=False)
        return {type(part) for part in LAB.page_of(now.state).picture(now).within()}

    assert ui.Formula in kinds(None) and kinds(Presentation(concealed=True)) == {ui.Chart}
