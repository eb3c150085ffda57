"""A typed feature map in the window: its space, its number line, and where its points can go."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextDocument

from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Markers, Polygon
from statlearn_app.drawing.space import Space
from statlearn_app.labs.kernels.lift.panel import SpaceView
from statlearn_app.text.markup import for_the_mouse, on_paper
from statlearn_app.widgets.export.figures import as_file
from statlearn_app.widgets.plot.plane import Plane

XOR = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [-1, 1, 1, -1]


def own_map(user, **fields):
    user.open("kernels", page="lift", feature_map="typed", **fields)


def test_the_space_turns_with_the_mouse_and_the_keys_and_is_exported(user):
    own_map(user, phi="x1, x2, x1*x2")
    user.place(*XOR)
    space = user.part(SpaceView)
    first, figure = space.angle, as_file(space, ".svg")
    assert b"<polygon" in figure or b"<path" in figure
    assert "4 points in three dimensions, with the plane" in user.words
    user.drag_pixels(space, QPoint(100, 100), QPoint(160, 120))
    dragged = space.angle
    assert dragged.around != first.around and dragged.above > first.above
    assert as_file(space, ".svg") != figure
    user.press("Left")
    assert space.angle == dragged.turned(6, 0)
    user.press("Home")
    assert space.angle == first


@pytest.mark.parametrize("seed", range(20))
def test_from_the_first_angle_a_line_parts_the_two_sides(seed):
    rng = np.random.default_rng(seed)
    xyz, w = rng.normal(size=(60, 3)), np.eye(3)[seed] if seed < 3 else rng.normal(size=3)
    xyz = xyz[abs(xyz @ w) > (0.15 if seed % 2 else 0.01) * np.linalg.norm(w)]
    space = Space(PointSet.of(xyz, np.sign(xyz @ w)), (w, 0.0))
    flat, turns = space.flat_points(space.first_angle()), np.linspace(0, 2 * np.pi, 2000)
    heights = flat.xy @ [np.cos(turns), np.sin(turns)]
    assert (heights[flat.labels > 0].min(axis=0) > heights[flat.labels < 0].max(axis=0)).any()
    picture = space.picture(space.first_angle().turned(7, 11))
    (sheet,) = (at for at, one in enumerate(picture) if one.name == "boundary")
    behind, in_front = picture[sheet - 1], picture[sheet + 1]
    assert isinstance(picture[sheet], Polygon) and isinstance(behind, Markers)
    assert not {*behind.labels} & {*in_front.labels}


def test_one_feature_is_a_line_and_more_than_three_are_shown_by_their_scores(user):
    own_map(user, phi="x1*x2")
    user.place(*XOR)
    assert user.part(Plane, "The points after the map").is_line
    user.type(user.control("phi"), "x1, x2, x1*x2, x1^2")
    scores = user.part(Plane, "The points after the map")
    (markers,) = (shape for shape in scores.picture if isinstance(shape, Markers))
    assert markers.xy[:, 0].tolist() == XOR[1] and "Scores, from 4 features" in user.words


def test_the_mapped_points_make_the_same_run_in_the_perceptron_lab(user):
    own_map(user, phi="x1, x2, x1*x2", learner="perceptron", bias="unit")
    user.place(*XOR)
    assert "finds it in 4 updates" in user.verdict
    user.push(user.button("Open in the Perceptron lab"))
    assert user.points.xy.tolist() == [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]
    assert "In 4 updates the run reaches w = (0, 0, −4) and b = 0" in user.verdict


@pytest.mark.sweep
def test_points_stay_on_their_line_until_an_example_in_the_plane_is_loaded(user):
    own_map(user)
    user.place([[1, 5], [2, 6]], [1, -1])
    user.control("on_a_line").click()
    user.click((1.5, 0.2))
    assert user.points.xy[:, 1].tolist() == [0, 0, 0] and user.view.state.phi == "x, x^2"
    user.type(user.control("phi"), "x1, x2")
    assert "in x alone" in user.control("phi").problem
    user.press("Escape")
    for page in ("SVM", "Kernel perceptron", "Neural network"):
        user.turn_to(page)
        assert user.view.canvas.is_line and "Training error" in user.verdict
    user.example("Rings")
    assert not user.view.canvas.is_line and user.points.caption.axes == ("x₁", "x₂")
    user.example("Points on a line")
    assert user.view.canvas.is_line


@pytest.mark.parametrize("text", ["a.{} c", "a. {} c", "a. {}c"])
@pytest.mark.parametrize("advice", [" b ", "b", "<b>b</b>"])
def test_advice_for_the_mouse_keeps_the_spaces_around_it(application, text, advice):
    marked, bare = QTextDocument(), QTextDocument()
    marked.setHtml(text.format(for_the_mouse(advice)))
    bare.setHtml(text.format(advice))
    assert marked.toPlainText() == bare.toPlainText()
    assert on_paper(text.format(for_the_mouse(advice))) == text.format("")
