"""Pictures and sentences stay true at the ends of their ranges, and in little room."""

import math
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from labs.judging import verdict_on
from statlearn_app.contract.handover import CoinTest, ConjunctionTest, SrmTest
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.name_tags import name_tags
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.experiments.common.chances import falling_chance
from statlearn_app.labs.margins.your_line.narration import scaled_equation
from statlearn_app.labs.registry import model_of
from statlearn_app.text.markup import plain


@pytest.mark.parametrize(
    "chance", [lambda n: 0.9**n, lambda n: float(n < 20_011), lambda n: 1 / (1 + (n / 900) ** 8)]
)
def test_a_falling_chance_is_drawn_true_wherever_it_falls(chance):
    curve, every = falling_chance(chance, 30_000), np.arange(30_001)
    assert len(curve) < 120
    assert abs(np.interp(every, *curve.T) - [*map(chance, every.tolist())]).max() < 0.005


@pytest.mark.parametrize(
    ("lab", "test", "said"),
    [
        (
            "experiments",
            ConjunctionTest("consistent", 90, 0.1, 0.05, 2**20 * math.log(2)),
            "smaller",
        ),
        ("experiments", CoinTest("hoeffding", 90, 0.1, 0.05, 500), "Your class is larger"),
        ("overfitting", SrmTest("vapnik", 900, 0.1, 0.05, 1000), "d is 40 here"),
    ],
)
def test_a_class_too_large_to_test_is_not_named_by_a_number_that_nobody_typed(lab, test, said):
    model = model_of(lab)
    _, notice = model.receive(Showing(model.initial(), None), test)
    assert said in notice.text and "here, not" not in notice.text


def test_on_a_line_a_labelling_is_written_from_left_to_right():
    points = PointSet.of([[-2, -1], [2, -1], [0, 2]], [1, 1, -1])
    state = replace(model_of("shattering").initial(), points=points, family="intervals")
    assert "+ − + is impossible" in verdict_on("shattering", state).text
    assert "+ + − is possible" in verdict_on("shattering", replace(state, family="discs")).text


def test_on_a_narrow_line_a_pile_is_spread_and_names_stand_above():
    points = PointSet.of([[-2, 0], [1, 1], [1, 3], [2, -1]], [1, -1, 1, -1]).on_the_line
    frame = Frame((-2.5, 2.5, -2.5, 2.5), 280, 280)
    assert all(math.dist(*two) > 20 for two in combinations(frame.to_pixels(points.xy), 2))
    assert all(tag.offset[1] > 0 for tag in name_tags(points, range(4), frame, 9, [], True))


def test_a_zero_weight_vector_has_no_equation():
    state = replace(model_of("margins").initial(), w1=0, w2=0, b=0.5)
    assert plain(scaled_equation(state)).startswith("none")
