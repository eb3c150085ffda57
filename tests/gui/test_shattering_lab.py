import pytest
from PySide6.QtTest import QTest

from driver import LEFT, PLAIN
from statlearn_app.values.shapes import Polygon, Region, Rings


def test_three_clicked_points_are_shattered_and_a_square_is_not(user):
    user.open("shattering")
    user.press("Ctrl+Backspace", "G")
    for corner in ((-1, -1), (1, -1), (1, 1)):
        user.click(corner)
    assert user.verdict.startswith("Shattered: 8 of 8")
    user.click((-1, 1))
    assert user.verdict.startswith("Not shattered: 14 of 16")


def test_one_set_is_kept_apart_from_every_set(user):
    view = user.open("shattering")
    assert "No set of 4 points is shattered" in view.scope.markup
    user.example("Three in a row")
    assert "This set is not shattered" in view.scope.markup
    assert "other sets of 3 points are" in view.scope.markup


@pytest.mark.parametrize(
    ("example", "words", "ringed"),
    [
        ("Square", "the segment AC (+) crosses the segment BD (−)", [0, 0]),
        ("Three in a row", "B (−) lies between A and C (+)", [0, 0]),
        ("One inside three", "D (−) lies in the triangle ABC (+)", [0, -0.5]),
        ("A point twice", "A and B are at one place", [-1, -1]),
    ],
)
def test_each_kind_of_conflict_is_said_and_drawn(user, example, words, ringed):
    user.open("shattering")
    user.example(example)
    assert words in user.verdict
    assert list(user.shapes(Rings, colour="bad")[0].xy[0]) == ringed


def test_a_thumbnail_shows_its_separating_line(user):
    gallery = user.open("shattering").gallery
    QTest.mouseClick(gallery.viewport(), LEFT, PLAIN, gallery.cell(3).center().toPoint())
    assert "− − + + is possible: say + where −x₂ > 0" in user.verdict
    assert user.shapes(Region, colour="weight")[0].sides == [(0, -1, 0)]
    assert not user.shapes(Polygon)


def test_the_filter_and_the_key_visit_only_the_impossible(user):
    view = user.open("shattering")
    user.example("Pentagon")
    user.push(view.filter)
    assert len(view.gallery.labellings) == 32 - 22
    seen = set()
    for key in ["N"] * 6 + ["Right"] * 6:
        user.press(key)
        assert "is impossible" in user.verdict
        seen.add(tuple(user.points.labels))
    assert len(seen) == 10


def test_sixteen_points_have_a_gallery_and_a_hundred_a_count(user):
    view = user.open("shattering")
    user.place([[x, y] for x in range(4) for y in range(4)])
    assert "174 of 65,536" in user.verdict
    assert len(view.gallery.labellings) == 65536
    user.place([[k, k * k] for k in range(100)])
    assert "9,902 of 2¹⁰⁰" in user.verdict
    assert "up to 16 points" in view.gallery.message
    user.place([[k, k * k] for k in range(101)])
    assert "up to 100 points" in user.verdict and "is possible" in user.verdict
