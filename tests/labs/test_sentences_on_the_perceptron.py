"""The perceptron's numbers say whose they are, and are called equal only where they are."""

import re
from fractions import Fraction

import numpy as np
import pytest
from msgspec.structs import replace

from labs.judging import result_of, solved
from labs.pencil import rows, street
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.perceptron import dual
from statlearn_app.labs.perceptron.bound.mistakes.narration import bound_numbers
from statlearn_app.labs.perceptron.common import narration, outcome, working
from statlearn_app.labs.perceptron.lab import LAB
from statlearn_app.labs.perceptron.state import State
from statlearn_app.labs.perceptron.step import algorithm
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
    board = algorithm.board(state, result_of("perceptron", state).moment(None), False)
    assert plain(board[-1]) == "This line's own margin = 0.4, at A."  # (−4, 3)·(−2, −2)/5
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
    for text in (working.test(state, step), dual.test(state, step)):
        assert re.findall("[=≈]", plain(text)) == ["=" if exact else "≈"] * 2
    assert re.findall("[=≈]", plain(dual.weights(state, step)))[1:] == ["=" if exact else "≈"] * 2


def test_a_rounded_rule_and_a_rounded_solution_are_admitted():
    exact = replace(LAB.initial(), position=None)
    for state, is_exact in ((exact, True), (replace(exact, eta=0.123457), False)):
        step = result_of("perceptron", state).moment(None)
        assert ("Roughly" not in algorithm.board(state, step, True)[2]) == is_exact
        assert ("≈" not in solved("perceptron", "dual", state).working) == is_exact
        first = replace(state, position=1)
        assert ("≈" not in solved("perceptron", "next_update", first).working) == is_exact
