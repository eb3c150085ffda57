"""The legend has room of its own, and words in a picture keep clear of what else is there."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QApplication

from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.lettering import Lettering
from statlearn_app.drawing.shapes import (
    Arrow,
    Circle,
    Curve,
    Markers,
    Region,
    Segments,
    Text,
    horizontal,
    vertical,
)
from statlearn_app.widgets.export.figures import as_file
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.plot.painting import text_scale, text_size
from statlearn_app.widgets.plot.plane import Plane

FRAME = Frame((0, 600, 0, 400), 600, 400)  # a unit is a pixel


def measure(text, _bold):
    return 8 * len(text), 12


def boxes(picture, others=(), lettering=None, in_drag=False):
    """Each word's box, in the picture's own coordinates."""
    lettering, found = lettering or Lettering(measure), {}
    for text in lettering.place(picture, FRAME, 1, others, in_drag=in_drag):
        x, y, width, height = lettering.box_of(text)
        found[text.text] = QRectF(x - width / 2, 400 - y - height / 2, width, height)
    return found


def entries(count):
    return [Segments([], [], legend=f"entry number {at}") for at in range(count)]


def shown(qtbot, plot, width=420, height=400):
    qtbot.addWidget(plot)
    plot.resize(width, height)
    plot.show()
    return settled(plot)


def settled(plot):
    for _ in range(3):
        QApplication.processEvents()
    return plot


@pytest.mark.parametrize("seed", range(8))
def test_names_stand_by_their_lines_and_cover_neither_points_nor_each_other(seed):
    rng = np.random.default_rng(seed)
    xy = rng.uniform(0, (600, 400), (12, 2))
    angles, through = rng.uniform(0, np.pi, 3), rng.uniform(100, 300, (3, 2))
    normals = np.column_stack([np.cos(angles), np.sin(angles)])
    sides = {f"line {at}": (*n, -n @ through[at]) for at, n in enumerate(normals)}
    lines = [Region([side], legend=name, on_curve=True) for name, side in sides.items()]
    found = boxes(lines, [Markers(xy, np.ones(12, int), 9)])
    assert found.keys() == sides.keys()
    assert not any(one.intersects(other) for one, other in combinations(found.values(), 2))
    for name, box in found.items():
        assert QRectF(0, 0, 600, 400).contains(box)
        assert not any(box.adjusted(-8, -8, 8, 8).contains(x, y) for x, y in xy)
        corners = [(x, y, 1) for x in (box.left(), box.right()) for y in (box.top(), box.bottom())]
        distances = np.array(corners) @ sides[name]
        assert abs(np.sign(distances).sum()) == 4 and abs(distances).min() < 10


@pytest.mark.parametrize("in_drag", [False, True])
def test_a_name_follows_its_line_without_jumping(in_drag):
    lettering, places = Lettering(measure), []
    for angle in np.linspace(0.2, 2.9, 300):
        a, b = np.cos(angle), np.sin(angle)
        line = Region([(a, b, -300 * a - 200 * b)], legend="line", on_curve=True)
        x, y = boxes([line], (), lettering, in_drag)["line"].center().toTuple()
        places.append((x, y))
        assert abs(a * (x - 300) + b * (y - 200)) < 25
    assert np.hypot(*np.diff(places, axis=0).T).max() < 15


def test_a_curve_is_named_where_it_is_in_view_or_not_at_all():
    def named(points):
        return boxes([Curve(points, legend="f", on_curve=True)])

    assert named([(-1e300, 50), (np.nan, 0), (20, 50), (60, 50), (61, np.inf)])["f"].right() < 80
    assert not named([(700, 0), (900, 900)]) and not named([]) and not named([(5, 5), (5, 5)])
    ring = boxes([Circle((300, 200), 100, legend="R", on_curve=True)])["R"].center()
    assert np.hypot(ring.x() - 300, ring.y() - 200) == pytest.approx(100, abs=16)


def test_a_text_steps_aside_for_a_marker_line_and_keeps_its_side_of_a_level_one():
    picture = [Region(horizontal(100)), Text((300, 100), "limit", (6, 6))]
    assert boxes(picture)["limit"].left() == 306
    moved = boxes([*picture, Region(vertical(320))])["limit"]
    assert moved.right() < 320 and moved.top() > 100


def test_an_arrows_label_leaves_a_points_name_free():
    arrow = Arrow((100, 100), (300, 100), "w")
    usual = boxes([arrow])["w"]
    name = Text(usual.center().toTuple(), "A", (0, 0))
    assert not boxes([arrow], [name])["w"].intersects(usual)


@pytest.mark.parametrize("count", [1, 4, 30])
def test_a_charts_legend_is_above_its_data_and_within_its_width(qtbot, application, count):
    chart = shown(qtbot, Chart("Chart"))
    chart.show_chart(ChartSpec(Axis("x"), Axis("y"), entries(count)))
    listed = settled(chart).legend.entries
    band = QRectF(0, 0, chart.width(), chart.view_box.y())
    assert len(listed) == count and all(band.contains(entry.box) for entry in listed)
    assert not any(one.box.intersects(other.box) for one, other in combinations(listed, 2))
    assert all(entry.text.endswith("…") == (count == 30) for entry in listed)
    assert chart.frame.height > 0.45 * chart.height()
    frame = chart.frame
    chart.show_chart(None)
    assert settled(chart).frame == frame


def test_a_plane_stays_still_while_entries_come_and_go(qtbot, application):
    plane = shown(qtbot, Plane(), height=560)
    xy = np.array([[0.0, 0.0], [1.0, 9.0]])
    plane.fit(xy)
    places = [settled(plane).widget_position(point).toTuple() for point in xy]
    for count in (1, 9, 0, 3):
        plane.draw(entries(count))
        now = [settled(plane).widget_position(point).toTuple() for point in xy]
        assert np.allclose(now, places)
        assert all(entry.box.bottom() <= plane.view_box.y() for entry in plane.legend.entries)
    assert plane.legend.lines > 1 and places[1][1] > plane.view_box.y() + 9


def test_a_line_is_named_once_on_screen_in_an_export_and_in_a_description(qtbot, application):
    plane = shown(qtbot, Plane())
    for height, listed, written in ((1, [], ["level"]), (99, ["level (out of view)"], [])):
        plane.draw([Region(horizontal(height), legend="level", on_curve=True, colour="best")])
        assert [entry.text for entry in plane.legend.entries] == listed
        assert [(text.text, text.colour) for text in plane.words()] == [
            (text, "best") for text in written
        ]
        assert as_file(plane, ".svg").count(b">level") == 1 and "  level" in plane.describe()


def test_a_chart_stays_still_while_a_run_plays_and_then_makes_room(qtbot, application):
    chart = shown(qtbot, Chart("Chart"))
    chart.show_chart(ChartSpec(picture=entries(1)))
    frame, more = settled(chart).frame, ChartSpec(picture=entries(5))
    chart.show_chart(more, is_playing=True)
    assert settled(chart).frame == frame and len(chart.legend.entries) == 5
    chart.show_chart(more)
    assert settled(chart).frame.height < frame.height
    assert [entry.text for entry in chart.legend.entries] == [s.legend for s in more.picture]


@pytest.mark.parametrize("line", [2, 30, 70, 300, 560, 598])
def test_a_label_whose_side_has_a_meaning_never_crosses_its_line(line):
    bars = Segments(
        [(x, 0) for x in range(line, line + 60)], [(x, 400) for x in range(line, line + 60)]
    )
    left = Text((line, 400), "within", (-6, -6), keeps_side="across")
    right = Text((line, 400), "failed", (6, -6), keeps_side="across")
    found = boxes([bars, left, right])
    assert ("within" in found, "failed" in found) == (line > 50, line < 550)
    assert "within" not in found or found["within"].right() <= line
    assert "failed" not in found or found["failed"].left() >= line


def test_a_label_above_a_line_is_not_pushed_under_it():
    assert "vacuous" in boxes([Text((300, 350), "vacuous", (8, 8), keeps_side="up")])
    assert not boxes([Text((300, 395), "vacuous", (8, 8), keeps_side="up")])


def test_a_text_shrinks_to_its_room_and_then_gives_way(application):
    width, _ = text_size("round 1", False)
    wide, tight, tiny = (
        text_scale(Text((9, 9), "round 1", room=(share * width, 99)), FRAME)
        for share in (2, 0.9, 0.2)
    )
    assert (wide, tiny) == (1, 0) and 0.7 < tight <= 0.9
