"""Typing a separator, counts and passes, with the odd input that a student may give."""

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from statlearn_app.drawing.points import PointSet
from statlearn_app.widgets.controls.table import Table

IN_SPACE = PointSet.of([[1, 2, 2], [3, 0, 0], [0, -3, -4]], [1, 1, -1])
ON_A_LINE = PointSet.of([[1], [-1]], [1, 1])
SEPARATOR = {"page": "bound", "separator": (1.0,)}


@pytest.mark.parametrize(
    ("page", "name", "typed", "value"),
    [
        ("bound", "separator", "(2, 1/2, 3)/2", (1, 0.25, 1.5)),
        ("dual", "counts", "1, 0, 4/2", (1, 0, 2)),
    ],
)
def test_a_field_keeps_the_keys_while_the_page_changes_around_it(user, page, name, typed, value):
    view = user.open("perceptron", page=page, points=IN_SPACE)
    user.control(name).setFocus()
    for key in typed:
        QTest.keyClicks(QApplication.focusWidget(), key)
        user.wait()
    assert user.control(name).text() == typed and getattr(view.state, name) == value


@pytest.mark.sample(3)
@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"separator": (0.0,)}, "With w = 0 there is no hyperplane."),
        ({"separator": (-1.0,), "separator_b": -2.0}, "reversed, it would separate."),
        ({"separator_b": 100.0}, "2(R² + b*²)/γ² = 2·(1 + 10000) / 9801"),
        ({"separator_b": 2.0, "b0": 1.0}, "Novikoff's bound is for a start at 0"),
        ({"separator_b": 2.0, "points": PointSet.of([[0]], [1])}, "With R = 0 this rule cannot"),
        ({"separator": (1e-100,), "separator_b": 1e12}, "gives a bound of 2 updates"),
        ({"points": PointSet.of([[1e12], [-1e-300]], [1, -1])}, "bound of 4×10⁶²⁴ updates"),
        ({"points": PointSet.of([])}, "Click to place points"),
    ],
)
def test_an_odd_separator_gets_a_true_answer(user, fields, words):
    user.open("perceptron", **{**SEPARATOR, "points": ON_A_LINE, **fields})
    assert words in user.words


@pytest.mark.parametrize(
    ("page", "name", "typed", "cause"),
    [
        ("bound", "separator", "1e-300, 0, 0", "from 10⁻¹⁰⁰ to 10¹²"),
        ("bound", "separator", "1, 2", "Type 3 numbers"),
        ("dual", "counts", "1, -1, 0", "A count must be from 0 to 1,000,000."),
    ],
)
def test_what_is_refused_is_named_and_changes_nothing(user, page, name, typed, cause):
    view = user.open("perceptron", page=page, points=IN_SPACE)
    user.type(user.control(name), typed)
    assert cause in user.words and getattr(view.state, name) == ()


@pytest.mark.sample(2)
@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"counts": (0, 0, 0)}, "After these 0 updates, A, B and C are mistakes."),
        ({"counts": (0, 0, 0), "ties": "positive"}, "0 updates, C is a mistake."),
        ({"counts": (2,), "w0": (1.0,), "b0": -1.0}, "b = b₀ + R² Σ αjyj = −1 + 25·(2) = 49"),
        ({"counts": (1, 1, 1), "bias": "none"}, "b = 0, since this rule never moves it."),
    ],
)
def test_odd_counts_get_a_true_answer(user, fields, words):
    user.open("perceptron", page="dual", points=IN_SPACE, **fields)
    assert words in user.words.replace("\xa0", " ")


def test_a_long_shuffled_table_of_checks_stops_at_the_limit_and_makes_few_rows(user):
    points = PointSet.of(np.zeros((500, 2)), [1, -1] * 250)
    fields = {"every_check": True, "passes": 10_000, "order": "shuffled", "budget": 1200}
    view = user.open("perceptron", page="updates", points=points, position=None, **fields)
    assert user.verdict.startswith("At its limit of 1,200 updates the run has w = (0, 0)")
    assert "That is in pass 3 of 10,000." in user.verdict
    rows = user.part(Table, "All checks").rows
    assert (rows.rowCount(), rows.lit) == (1200, 1199) and len(rows._made) < 100
    assert view.exports["checks.tex"]().count(b"wrong") == 1000
