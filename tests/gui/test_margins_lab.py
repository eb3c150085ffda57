import numpy as np
import pytest
from PySide6.QtCore import QPoint

from statlearn_app.drawing.shapes import Polygon, Rings, Segments
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.typeset.labels import FittedLabel
from support import reference


@pytest.fixture
def view(user):
    view = user.open("margins")
    user.place([[0, 0], [6, 8], [8, 6]], [-1, 1, 1])
    for name, text in {"w1": "3", "w2": "4", "b": "-20"}.items():
        user.type(user.field(name), text)
    return view


def table(user):
    rows = user.part(Table, "Margins").rows
    return [[rows.index(row, column).data() for column in (2, 3)] for row in range(3)]


def about_best(user):
    """The note below the first switch of the page “Compare lines”."""
    return user.control("show_best").parent().findChildren(FittedLabel)[0].markup


def test_rescaling_moves_functional_margins_and_leaves_geometric_ones(user, view):
    assert table(user) == [["20", "4"], ["30", "6"], ["28", "5.6"]]
    user.control("histograms").click()
    assert len(user.parts(Chart)) == 2
    axes = [chart.spec.across for chart in user.parts(Chart)]
    slider = user.control("scale").slider
    user.drag_pixels(slider, QPoint(20, 5), QPoint(slider.width(), 5))
    user.wait()
    assert table(user) == [["60", "4"], ["90", "6"], ["84", "5.6"]]
    assert [chart.spec.across.high for chart in user.parts(Chart)] == pytest.approx(
        [a.high for a in axes]
    )
    assert "geometric margin 4." in user.verdict


@pytest.mark.parametrize(("count", "charts"), [(19, 0), (20, 2)])
def test_histograms_come_once_there_are_enough_points(user, count, charts):
    user.open("margins")
    user.place([[at, at % 3] for at in range(count)])
    assert len(user.parts(Chart)) == charts


def test_the_best_line_comes_with_its_page_and_stays_behind_on_it(user, view):
    user.turn_to("Compare lines")
    assert user.verdict.startswith("Your line has 80.8% of the maximal margin")
    user.turn_to("Projection")
    assert not user.shapes(Rings, legend="support vector")


def test_the_line_is_dragged_anywhere_and_turned_by_its_arrow(user, view):
    user.drag((6, 0.5), (6.6, 1.3))
    assert (view.state.w1, view.state.w2) == (3, 4)
    assert view.state.b == pytest.approx(-25, abs=0.2)
    foot, tip = view.canvas.handles
    user.drag(tip, foot + np.array([2, 0]))
    assert (view.state.w1, view.state.w2) == pytest.approx((5, 0), abs=0.1)
    assert view.canvas.handles[0] == pytest.approx(foot, abs=0.02)
    assert len(user.points) == 3


def test_the_projection_of_a_clicked_point(user, view):
    user.turn_to("Projection")
    user.click((8, 6))
    assert list(user.shapes(Segments, name="projection")[0].ends[0]) == pytest.approx([5.76, 7.68])
    text = user.words
    assert "48/(10·5) = 0.96" in text and "projection = 48/5 = 9.6" in text


def test_the_rivals_follow_a_drag(user, view):
    user.turn_to("Compare lines")
    for name in ("show_hulls", "show_perceptron"):
        user.control(name).click()
    assert len(user.shapes(Polygon)) == 2
    assert user.shapes(Segments, name="link")[0].starts.tolist() == [[7, 7]]
    assert "80.8% of the maximal margin, 4.95" in user.verdict  # 4 of 7/√2
    assert "turned 8.13°" in about_best(user)
    user.press("G")
    user.drag((8, 6), (9, 8), release=False)
    assert user.shapes(Rings, legend="support vector")[0].xy.tolist() == [[0, 0], [6, 8]]


@pytest.mark.sample(1)
@pytest.mark.parametrize("case", reference("margins"))
def test_reference_sets(user, case):
    user.open("margins", page="compare", show_best=True, show_hulls=True, show_perceptron=True)
    user.place(case["X"], case["y"])
    user.window.grab()
    words = (
        "There is none"
        if case["gamma"] is None
        else f" {np.format_float_positional(case['gamma'], 4, fractional=False, trim='-')},"
    )
    assert words in about_best(user)


@pytest.mark.sweep
def test_no_line_no_points_and_one_label(user, view):
    user.open("margins", page="compare", show_best=True, show_hulls=True, show_perceptron=True)
    user.place([[1, 1], [2, 3]], [1, 1])
    assert "no maximum" in about_best(user)
    for page in ("margins", "projection", "compare"):
        user.open("margins", w1=0, w2=0, page=page)
        assert "there is no line" in user.verdict
    user.place([], [])
    assert user.verdict.startswith("Click to place")


def test_the_count_of_labellings_follows_a_dragged_point_and_a_dragged_margin(user):
    view = user.open("margins", page="capacity", required=1.5)
    user.place([[0, 0], [2, 0], [6, 0]])
    assert user.verdict.startswith("4 of 8 labellings survive a margin of 1.5.")
    user.drag((2, 0), (3, 3.2))
    assert user.verdict.startswith("8 of 8")
    chart = user.part(Chart)
    user.drag_pixels(chart, *(chart.widget_position([x, 0.5]).toPoint() for x in (1, 1.9)))
    assert user.verdict.startswith("6 of 8")
    assert "capacity.csv" in view.exports
    user.example("Thin margin")
    assert "up to 12 points. Erase 12 of your 24" in user.verdict
    assert "capacity.csv" not in view.exports


def test_the_compare_page_alone_can_hide_the_margins(user, view):
    def drawn():
        return any(isinstance(shape, Segments) for shape in view.canvas.picture)

    view.browse(page="compare")
    assert drawn()
    view.controls["show_margins"].click()
    assert not drawn()
    view.browse(page="margins")
    assert drawn()


def test_the_rescaled_equation_keeps_its_digits_far_from_the_origin(user):
    user.open("margins")
    user.place([[2019, 50210], [2024, 50209]], [1, -1])
    user.open("margins", w1=-2.0, w2=1.0, b=-46167.0, scale=2.5)
    assert "−5x₁ + 2.5x₂ − 115417.5 = 0" in user.words


def test_the_best_line_is_not_sought_again_on_another_page(user):
    view = user.open("margins", page="compare", show_best=True)
    found = view.result.rivals.solution
    user.turn_to("Hard-margin SVM")
    assert found and view.result.solution is found
    user.turn_to("Margin of a line")
    assert view.result.rivals.solution is found


def test_turning_the_page_keeps_the_zoom_unless_the_page_has_more_to_show(user, view):
    view.canvas.show_window((100, 110, 100, 110))
    user.turn_to("Compare lines")
    assert view.canvas.rect().contains(user.pixel((105, 105)))
    user.turn_to("Projection")
    assert all(view.canvas.rect().contains(user.pixel(xy)) for xy in [*user.points.xy, (0, 0)])
