"""The perceptron's numbers say whose they are, and are called equal only where they are."""

import re
from dataclasses import replace as changed
from fractions import Fraction

import numpy as np
import pytest
from msgspec.structs import replace

from labs.judging import judged, result_of, showing, solved
from labs.pencil import rows, street
from statlearn_app.contract.presentation import Presentation
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.perceptron.algorithm.board import board
from statlearn_app.labs.perceptron.bound.mistakes.narration import bound_numbers
from statlearn_app.labs.perceptron.common import narration, outcome, working
from statlearn_app.labs.perceptron.dual import page as dual
from statlearn_app.labs.perceptron.lab import LAB
from statlearn_app.labs.perceptron.state import State
from statlearn_app.labs.perceptron.updates import page as updates
from statlearn_app.text.markup import plain

NUMBER = r"[\d.]+"


def value(text):
    """Of a sum as it stands on screen, in exact fractions."""
    text = text.translate(str.maketrans("−·\xa0", "-* ")).replace("²", "**2")
    return eval(re.sub(NUMBER, r"Fraction('\g<0>')", text), {"Fraction": Fraction})


def test_the_last_frame_says_whose_margin_it_gives():
    state = replace(LAB.initial(), position=None)
    text = outcome.verdict(state, result_of("perceptron", state)).text
    assert f"the best line's margin γ ≈ {street(rows(state.points))[0]:.4f}" in text
    lines = board(state, result_of("perceptron", state).moment(None), False)
    assert plain(lines[-1]) == "This line's own margin = 0.4, at A."  # (−4, 3)·(−2, −2)/5
    state = State(points=PointSet.of([[1, 0], [-3, 0]], [1, -1]), bias="none")
    text = outcome.verdict(state, result_of("perceptron", state)).text
    assert "the best margin through the origin, γ₀ = 1," in text


@pytest.mark.parametrize(
    ("labels", "said"),
    [([1], "only one point. Add a − point"), ([-1, -1], "all the points are −. Add a + point")],
)
def test_one_label_is_told_what_is_missing(labels, said):
    points = PointSet.of([[1, 2], [3, 1]][: len(labels)], labels)
    assert said in narration.opening(State(points=points)).text


def test_a_root_that_only_a_float_takes_for_whole_is_not_called_equal():
    state = State(points=PointSet.of([[1, 1e-9], [-1, -1e-9]], [1, -1]))
    text = outcome.verdict(state, result_of("perceptron", state)).text
    assert "R ≈ 1 " in text and "γ ≈ 1," in text


@pytest.mark.parametrize("bias", ["radius", "unit", "none"])
def test_the_filled_in_bound_equals_its_value_only_if_the_arithmetic_does(bias):
    signs = set()
    for xy in ([[2, 0], [-2, 0]], [[1, 1], [-1, -1]], [[3, 4], [-1, 0]]):
        state = State(points=PointSet.of(xy, [1, -1]), bias=bias)
        text = plain(bound_numbers(state, result_of("perceptron", state).guarantee))
        left, sign, right = re.split(" ([=≈]) ", text)
        signs.add(sign)
        assert sign == "≈" or value(left.replace(")(", ")*(")) == value(right)
    assert signs == {"=", "≈"}


@pytest.mark.parametrize(("places", "exact"), [(0, True), (6, False)])
def test_worked_sums_with_rounded_terms_are_not_called_equal(places, exact):
    xy = np.random.default_rng(3).uniform(1, 4, (4, 2)).round(places) * [[1], [-1], [1], [-1]]
    state = State(points=PointSet.of(xy[::-1], [1, -1, -1, -1]), budget=5)
    result = result_of("perceptron", state)
    step = result.moment(int(result.run.history.update_checks[1]) + 1)
    signs = ["=" if exact else "≈"] * 2
    assert re.findall("[=≈]", plain(working.test(state, step))) == signs
    assert re.findall("[=≈]", plain(dual.row_sum(state, step, step.check.point)))[1:] == signs
    assert re.findall("[=≈]", plain(dual.weights(state, step)))[1:] == signs


def test_a_rounded_rule_and_a_rounded_solution_are_admitted():
    exact = replace(LAB.initial(), position=None)
    for state, is_exact in ((exact, True), (replace(exact, eta=0.123457), False)):
        step = result_of("perceptron", state).moment(None)
        assert ("Roughly" not in board(state, step, True)[2]) == is_exact
        assert ("≈" not in solved("perceptron", "dual", state).working) == is_exact
        first = replace(state, position=1)
        assert ("≈" not in solved("perceptron", "next_update", first).working) == is_exact


def said(page, **fields):
    return page.verdict(showing("perceptron", replace(LAB.initial(), **page.where, **fields))).text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "In 4 updates the run reaches w = (−4, 3) and b = 0."),
        ({"position": 2}, "It corrects its mistakes on A, B, C and D."),
        ({"w0": (-4.0, 3.0)}, "No update is needed, as the start makes no mistake."),
        ({"budget": 3}, "stopped at the limit of 3 updates"),
        (
            {"points": PointSet.of([[1, 0]], [1])},
            "b = 1. It corrects a mistake on A.",
        ),
        ({"points": PointSet.of([[1, 0], [1, 0]], [1, -1])}, "Not separable"),
    ],
)
def test_the_table_of_updates_is_headed_by_where_they_lead(fields, words):
    assert words in said(updates.PAGE, **fields)


@pytest.mark.parametrize(
    ("fields", "words"),
    [  # A's update gives w = (−2, −2) and b = 10, and B's then w = (−4, −2) and b = 0
        ({"position": 0}, "Row A of the Gram matrix gives A's score, 0."),
        ({"position": 2, "mended": False}, "Row B gives the score 6, which is a mistake."),
        ({"position": 2}, "to b = 0. Row B now gives the score −8, where it gave 6."),
        ({"position": 2, "mended": False}, "B has y = −1, so y·score = −6."),
        ({"position": 2, "eta": 0.5}, "its α grows by η, to α = 0.5."),
        ({"position": 1, "bias": "none"}, "nor does b. Row A now gives the score 8, where"),
        ({"position": 5}, "Row E gives the score 15, which is right."),
        ({"position": 0, "w0": (1.0, 0.0)}, "score, −2. Multiply"),
        ({"position": None, "budget": 3}, "stopped at the limit of 3 updates"),
    ],
)
def test_the_dual_form_tells_each_beat_from_a_row_of_the_matrix(fields, words):
    assert words in said(dual.PAGE, **fields)


@pytest.mark.parametrize("page", [updates.PAGE, dual.PAGE], ids=["updates", "dual"])
@pytest.mark.parametrize("position", [0, 2, None])
def test_a_scene_that_hides_the_evidence_does_not_have_it_quoted_in_the_headline(page, position):
    now = showing("perceptron", replace(LAB.initial(), position=position, **page.where))
    now = changed(now, on_stage=True, presentation=Presentation(hidden=("evidence",)))
    assert page.verdict(now) == LAB.pages[0].verdict(now)


@pytest.mark.parametrize(
    "shown",
    [{"page": "dual", "counts": (5,)}, {"page": "updates", "every_check": True, "passes": 1}],
)
def test_a_goal_judges_the_whole_run_whatever_the_page_shows(shown):
    """On AND the run ends on w = (4, 3) and b = −6."""
    points = PointSet.of([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1])
    assert judged("perceptron", "dual", State(points=points, **shown), 4, 3, -6).passed
