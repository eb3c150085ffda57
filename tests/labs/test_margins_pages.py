"""What the pages on the user's line say and draw, for 3x₁ + 4x₂ = 20, whose ‖w‖ is 5."""

from dataclasses import replace

import pytest

from labs.judging import showing
from statlearn_app.contract.presentation import Presentation
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Region, Text
from statlearn_app.labs.margins.lab import LAB
from statlearn_app.labs.margins.state import State

PAIR = PointSet.of([[0, 0], [6, 8]], [-1, 1])


def shown(points=PAIR, **fields):
    now = showing("margins", State(points=points, **{"w1": 3, "w2": 4, "b": -20, **fields}))
    return LAB.page_of(now.state), now


def labels(page, now):
    return [shape.text for shape in page.picture(now).picture if isinstance(shape, Text)]


@pytest.mark.parametrize(
    ("b", "headline", "line", "margin"),
    [
        (-20, "B is 6 from your line, on its own side.", "4", "6"),
        (-50, "B is on your line.", "10", "0"),
        (-60, "B is 2 from your line, on the wrong side.", "12", "−2"),
    ],
)
def test_a_distance_is_the_difference_of_two_projections(b, headline, line, margin):
    page, now = shown(page="projection", chosen=1, b=b)
    said = page.verdict(now).text
    assert said.startswith(headline) and said.endswith(f"geometric margin is {margin}.")
    assert f"projects to 10 on the axis along w, which your line crosses at {line}." in said
    assert labels(page, now) == ["projection 10", f"margin {margin}"]


@pytest.mark.parametrize("name", ["margins", "projection", "compare"])
@pytest.mark.parametrize(
    "hiding",
    [Presentation(hidden=("verdict",)), Presentation(hidden=("evidence",), is_exercise=True)],
)
def test_the_canvas_gives_no_number_that_a_scene_hides(name, hiding):
    page, now = shown(page=name, chosen=0)
    assert "margin 4" in labels(page, now)
    assert not any(map(str.isdigit, "".join(labels(page, replace(now, presentation=hiding)))))


@pytest.mark.parametrize("name", ["margins", "projection", "compare"])
def test_no_label_covers_a_crowd(name):
    assert labels(*shown(PointSet.of([[at, at % 7] for at in range(1000)]), page=name)) == []


def test_an_exercise_that_hides_the_working_is_not_told_the_chosen_distance():
    page, now = shown(page="projection", chosen=1)
    hidden = replace(now, presentation=Presentation(hidden=("evidence",), is_exercise=True))
    assert page.verdict(hidden).text.startswith("Your line separates, with geometric margin 4.")


@pytest.mark.parametrize(("b", "offsets"), [(-20, [[0, 8]]), (-60, [])])
def test_only_a_separating_line_has_a_band_which_reaches_the_nearest_point(b, offsets):
    page, now = shown(b=b)
    regions = [one.sides for one in page.picture(now).picture if isinstance(one, Region)]
    bands = [[round(side[2], 9) for side in sides] for sides in regions if len(sides) == 2]
    assert bands == offsets


@pytest.mark.parametrize(
    ("fields", "start"),
    [
        ({}, "Your line has 80% of the maximal margin, 5."),
        ({"b": -25}, "Your line has 100% of the maximal margin, 5."),
        ({"b": -60}, "Your line has 1 point on it or on the wrong side."),
        ({"show_best": False, "show_hulls": True}, "Your line separates"),
        ({"points": PointSet.of([[6, 8]], [1])}, "Only one label occurs."),
        ({"points": PointSet.of([[1, 1], [1, 1]], [1, -1])}, "No line separates these points"),
    ],
)
def test_the_comparison_speaks_of_the_best_line_only_where_one_is_shown(fields, start):
    page, now = shown(**{"page": "compare", "show_best": True, **fields})
    assert page.verdict(now).text.startswith(start)
