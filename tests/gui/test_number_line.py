"""The canvas as a number line, on which the points' heights are neither shown nor changed."""

import pytest

from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Text
from statlearn_app.labs.shattering.plane.gallery.panel import Gallery


@pytest.fixture
def view(user):
    view = user.open("shattering", family="intervals")
    user.place([[-2, 5], [0, -7], [2, 9]], [1, -1, 1])
    user.press("G")
    return view


def test_it_has_numbers_along_one_axis_and_the_points_lie_on_it(user, view):
    assert view.canvas.points.xy.tolist() == [[-2, 0], [0, 0], [2, 0]]
    texts = [s for layer in view.canvas.layers for s in layer.shapes if isinstance(s, Text)]
    assert {"−2", "0", "2", "x₁"} <= {one.text for one in texts}
    assert all(one.at[1] == 0 for one in texts)
    gallery = user.part(Gallery)
    assert gallery.cell(7).bottom() <= gallery.viewport().height()


def test_clicks_drags_and_keys_work_along_it_and_the_heights_survive(user, view):
    user.click((1, 0.6))
    user.drag((0, 0), (-1, 0.8))
    user.click((2, 0))
    user.press("Alt+Up")
    assert user.points.xy.tolist() == [[-2, 5], [-1, -7], [2, 9], [1, 0]]
    user.choose(user.control("family"), "discs")
    assert view.canvas.points.xy.tolist() == [[-2, 5], [-1, -7], [2, 9], [1, 0]]
    _, _, bottom, top = view.canvas.frame.window
    assert bottom < -7 and top > 9


def test_it_pans_only_sideways(user, view):
    left = view.canvas.frame.window[0]
    user.drag((1, 0.5), (1.5, -0.5))
    moved_left, _, bottom, top = view.canvas.frame.window
    assert moved_left == pytest.approx(left - 0.5, abs=0.1) and bottom == -top


def test_its_table_takes_one_coordinate(user, view):
    user.type_points([["-3", "+"]])
    user.type_points([["4", "-"]], first_row=3)
    assert user.points.xy.tolist() == [[-3, 5], [0, -7], [2, 9], [4, 0]]
    assert user.points.labels.tolist() == [1, -1, 1, -1]


def test_points_at_one_number_make_a_pile():
    piled = PointSet.of([[1, 8], [3, 8], [1, -8], [1, 0]]).on_the_line.xy
    assert piled[:, 0].tolist() == [1, 3, 1, 1]
    assert piled[0, 1] == piled[1, 1] == 0 < piled[2, 1] < piled[3, 1] < 0.5
