"""The solution of a question that asks for a number gives that number."""

import pytest

from statlearn_app.lesson.scene import Exercise, Named, Option, Scene
from statlearn_app.teaching.marking.wording import solution_note
from statlearn_app.text import notes
from statlearn_app.text.answers import plainly


@pytest.mark.parametrize(
    "keys,tolerance,told",
    [
        (["50*61"], None, "3050 (from 50*61)"),
        (["2^64"], None, "18446744073709551616 (from 2^64)"),
        (["ceil((ln(1000)+ln(1/0.05))/0.1)"], None, "100 (from ceil((ln(1000)+ln(1/0.05))/0.1))"),
        (["1/3"], None, "about 0.3333333333 (from 1/3)"),
        (["-100", "100"], 2, "-100 or 100, to within 2%"),
        (["0.50", "1/2"], 0, "0.50"),
    ],
)
def test_every_right_value_is_given_with_the_tolerance(keys, tolerance, told):
    options = *(Option(key, True) for key in keys), Option("7")
    task = Scene(title="A", exercise=Exercise("number", options=options, tolerance=tolerance))
    assert list(notes.plain_lines(solution_note(task, 0))) == [told]


def test_several_computed_values_are_given_unless_they_have_none():
    options = tuple(Option(key, True) for key in ("1/(a-3)", "a", "-a"))
    task = Scene(
        title="A", numbers=(Named("a", ("3",)),), exercise=Exercise("number", options=options)
    )
    assert list(notes.plain_lines(solution_note(task, 0))) == ["3 or -3"]


def test_the_rounding_of_floats_makes_no_value_rough():
    assert [plainly(value) for value in (0.19999999999999998, 0.1 + 0.2)] == ["0.2", "0.3"]
    assert plainly(0.2 + 1e-13) == "about 0.2" and plainly(10**400) == "1e400"
