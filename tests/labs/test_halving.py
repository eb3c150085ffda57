"""The page "Halving", without a window."""

import csv
import io
from dataclasses import replace as changed
from fractions import Fraction

import numpy as np
import pytest
from msgspec.structs import replace

from labs.judging import showing
from statlearn_app.contract import parts as ui
from statlearn_app.contract.presentation import Presentation
from statlearn_app.drawing.description import picture_words
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Area
from statlearn_app.labkit.close_calls import caution
from statlearn_app.labs.perceptron.expert_settings import SOURCES, TYPED
from statlearn_app.labs.perceptron.halving import charts, narration, picture, playing
from statlearn_app.labs.perceptron.halving.game import present_moment
from statlearn_app.labs.perceptron.halving.page import PAGE
from statlearn_app.labs.perceptron.halving.wall import Look, Wall
from statlearn_app.labs.perceptron.lab import LAB
from statlearn_core import InputError
from statlearn_core.textbook.weighted_majority import weighted_majority

OPENING = LAB.opening(PAGE)
LOOK = Look(500, 400, 14, 1)


def shown(**fields):
    return showing("perceptron", replace(OPENING, **fields))


def typed(text, **fields):
    return shown(experts="table", expert_table=text, **fields)


def said(now):
    return PAGE.verdict(now).text


def test_the_opening_game_makes_every_mistake_that_the_bound_allows():
    """Five points with no three in a row have 2(1 + 4 + 6) = 22 labellings, and 2⁴ ≤ 22 < 2⁵."""
    assert "these 22 experts is always right, the vote makes at most 4" in said(shown(beat=0))
    assert "A tie on A says −1." in said(shown(beat=1))
    assert "leave 11 of 22 experts" in said(shown(beat=1))
    end = said(shown(beat=None))
    assert "mistake 4, and 1 expert is left" in end and "M = 4 ≤ log₂ 22 ≈ 4.46." in end


def test_a_label_takes_the_place_of_the_later_rounds():
    now = shown(beat=2, asked=1)
    state = playing.give(now, -1).state
    assert (state.moves, state.beat, state.asked) == ((1, -2), 4, -1)
    assert playing.give(showing("perceptron", state), 1) == (), "nothing is being voted on"


def test_it_says_so_when_no_expert_was_perfect():
    now = shown(moves=(1, -1, 2), beat=4)
    assert said(now).startswith("No expert was perfect")
    assert "no bound" in picture_words(Wall(present_moment(now), LOOK).picture())
    assert "No expert is left to vote on B" in said(shown(moves=(1, -1, 2), beat=5))


def test_a_typed_third_ties_as_on_paper_and_needs_no_caution():
    now = typed("a: - +\nb: - +\nc: - +\nd: + -\ny: + +", adversary="data", beta=1 / 3, beat=3)
    assert "A tie on" in said(now) and not caution(LAB, now.state)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"points": PointSet.of([])}, "add some points"),
        ({"points": PointSet.of(np.eye(3))}, "these have 3 features"),
        ({"experts": "table", "expert_table": "a: + -\n+ +"}, "Name every expert"),
        ({"experts": "table", "expert_table": "+ -\n+"}, "Line 2 has 1 label"),
        ({"experts": "table", "expert_table": "y: + -"}, "holds the labels"),
        ({"experts": "table", "expert_table": "+ -", "adversary": "data"}, "has no labels"),
    ],
)
def test_what_cannot_be_played_is_explained(fields, cause):
    now = shown(**fields)
    assert cause in said(now) and PAGE.picture(now) and PAGE.side(now)


@pytest.mark.parametrize("text", ["1 0 1\n0 0 1\ny: 1 1 0", "A B C\n101\n001\nlabel 1 1 0"])
def test_experts_need_no_names_above_a_line_of_labels(text):
    experts = typed(text, adversary="data").result.experts
    assert experts.table.tolist() == [[1, -1, 1], [-1, -1, 1]]
    assert (experts.labels.tolist(), experts.names) == ([1, 1, -1], ("h₁", "h₂"))


@pytest.mark.sample(2)
@pytest.mark.parametrize(
    ("experts", "size", "played", "count"),
    [
        ("rays", 1000, 1000, 1001),
        ("stumps", 1000, 1000, 2000),  # both axes put the points in one order
        ("rays", 100_000, 1000, 1001),
        ("halfplanes", 1000, 100, 9902),
        ("convex", 30, 13, 2**13),
    ],
)
def test_many_points_are_played_as_far_as_they_fit(experts, size, played, count):
    points = PointSet.of([(x, x * x) for x in range(size)])
    now = shown(points=points, experts=experts, beat=None)
    assert now.result.experts.table.shape == (count, played) and PAGE.picture(now).picture
    assert (f"first {played:,} of your {size:,}" in narration.limits(now)) == (played < size)
    last = changed(now, state=replace(now.state, asked=size - 1))
    assert ("not in this game" in said(last)) == (played < size)


def test_new_points_come_into_sight_and_the_table_is_kept():
    state = LAB.with_new_points(typed("+ -\n- -"), PointSet.of([(0, 0), (1, 1)]))
    assert not state.has_typed_experts and state.expert_table == "+ -\n- -"


def test_a_right_vote_is_told_in_the_terms_of_its_game():
    fields = {"text": "a: +\nb: -\nc: -\nd: +\ny: -", "adversary": "data", "beat": 2}
    assert "a tie, which says −1" in said(typed(**fields))
    assert "goes dark all the same" in said(shown(moves=(-1,), beat=2))
    assert "loses weight all the same" in said(typed(**fields, beta=0.5))


def test_the_bound_is_rounded_up():
    """log₂ 7 = 2.80735."""
    assert "log₂ 7 ≈ 2.808." in said(typed("\n".join(f"{row:03b}" for row in range(7))))


def test_the_losing_side_of_the_vote_is_seen_on_dark_paper():
    bar = Wall(present_moment(shown(beat=2)), LOOK).picture()[:6]
    assert not {"paper", "shade"} & {shape.colour for shape in bar}


def test_a_game_by_hand_shows_its_end_only_once_it_is_answered():
    now = typed("a: + + +\nb: + - +\nc: - + -\ny: - + +", adversary="data", beta=0.5, beat=0)
    for is_settled, expected in ((False, (0, 3)), (True, (2, 1.25))):
        asking = Presentation(hidden=("playback",), is_exercise=True, is_settled=is_settled)
        moment = present_moment(changed(now, presentation=asking))
        assert (moment.mistakes, moment.weight) == expected


def test_it_opens_on_the_first_vote_with_one_picture():
    now = shown()
    assert present_moment(now).rounds == 0 and present_moment(now).is_voting
    assert not any(isinstance(part, ui.Chart) for part in PAGE.side(now).within())
    buttons = (part for part in PAGE.picture(now).beside.within() if isinstance(part, ui.Button))
    assert [one.text for one in buttons if one.is_primary] == ["It is +1", "It is −1"]


def test_names_stay_text():
    verdict = PAGE.verdict(typed("<b>x</b> z\na: + -\nb: - -", asked=0))
    assert "&lt;b&gt;x" in verdict.headline


@pytest.mark.sample(3)
@pytest.mark.parametrize("beta", [0, 0.3])
@pytest.mark.parametrize("experts", SOURCES)
def test_every_beat_of_every_kind_of_game_agrees_with_the_textbook(experts, beta):
    end = shown(experts=experts, beta=beta, moves=(-2,))
    table, moves = end.result.experts.table, end.result.moves
    for beat in range(2 * len(moves) + 1):
        now = changed(end, state=replace(end.state, beat=beat))
        moment, past = present_moment(now), moves[: beat // 2]
        advice, labels = table[:, [at for at, _ in past]].tolist(), [y for _, y in past]
        mistakes, weights = weighted_majority(advice, labels, Fraction(str(beta)))
        assert (moment.mistakes, moment.weight) == (len(mistakes), sum(weights))
        assert f"M = {len(mistakes)} ≤" in said(now) and PAGE.picture(now)
        assert f"mistakes M = {len(mistakes)}" in picture_words(Wall(moment, LOOK).picture())
        curves = {shape.name: shape for shape in charts.weight(moment).picture}
        floor, total, ceiling = (curves[n].points[-1, 1] for n in ("floor", "weight", "ceiling"))
        assert floor - 1e-9 <= total <= ceiling + 1e-9
        assert 10**total == pytest.approx(float(sum(weights)))


@pytest.mark.sample(2)
@pytest.mark.parametrize("experts", [name for name in SOURCES if name != TYPED])
def test_every_tile_can_show_its_rule(experts):
    now = shown(experts=experts, beat=0)
    moment = present_moment(now)
    for expert in range(len(moment.errors)):
        picture.choose_expert(now, moment, expert)
        assert picture.chosen_expert(now, moment) == expert and PAGE.picture(now).picture


@pytest.mark.parametrize("size", [5, 40])
def test_the_dark_share_of_the_wall_is_that_of_the_experts_that_have_erred(size):
    points = PointSet.of([(x, x * x) for x in range(size)])
    wall = Wall(present_moment(shown(points=points, beat=2)), LOOK).picture()

    def area(is_dark):
        areas = [s for s in wall if isinstance(s, Area) and s.name != "mistakes"]
        rings = (ring for s in areas if (s.colour == "shade") == is_dark for ring in s.rings)
        return sum(np.ptp(ring, axis=0).prod() for ring in rings)

    assert area(is_dark=True) == pytest.approx(area(is_dark=False) / 2)


def test_the_files_hold_the_game():
    now = typed("a: + + +\nb: + - +\nc: - + -\ny: - + +", adversary="data", beta=0.5)
    files = {export.file_name: export.make(now).decode("utf-8-sig") for export in PAGE.exports}
    rounds = list(csv.DictReader(io.StringIO(files["rounds.csv"])))
    assert [float(row["total_weight"]) for row in rounds] == [2, 1.75, 1.25]
    assert [row["mistakes"] for row in rounds] == ["1", "1", "2"]
    assert files["experts.csv"].splitlines()[2] == "b,1,-1,1,2,0.25"
    assert "3 & C & 3/4 & 1 &" in files["rounds.tex"]


def test_a_game_outlasts_a_drag_but_not_the_loss_of_a_point():
    now = shown(moves=(1, -5), beat=4)
    points = now.state.points
    assert LAB.with_edited_points(now, points.placed([0], [1, 4])).moves == (1, -5)
    assert LAB.with_edited_points(now, points.without([0])).moves == ()


def test_a_file_cannot_hold_a_move_without_a_label():
    with pytest.raises(InputError, match="moves must hold"):
        LAB.check(replace(OPENING, moves=(0,)))


def test_the_perceptrons_own_goals_are_refused_here():
    assert all("runs the perceptron" in g.unfit(OPENING) for g in LAB.goals_on_any_page.values())
