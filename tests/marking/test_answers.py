"""How a typed answer is read."""

import pytest

from statlearn_app.contract.goal import ANY_COUNT, ANY_NUMBER
from statlearn_app.text import notes
from statlearn_app.text.answers import only_reading, readings
from statlearn_core import InputError


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(
            (text, 132)
            for text in ("n = 132", "n=132", "n ≥ 132", "n >= 132", "= 132", "|H| = 132")
        ),
        *((text, 0.375) for text in ("0,375", "ε ≈ 0.375", "w₁ = 3/8", "37.5%", "w1 = 0,375")),
        *((text, 1234.5) for text in ("1,234.5", "1.234,5", "1 234,5", "1234,5")),
        *((text, 10**6) for text in ("1,000,000", "1.000.000", "1 000 000", "1e6")),
        ("3.021", 3.021),
        ("b = −2", -2),
        ("C(200,199)", 200),
    ],
)
def test_one_reading(text, value):
    assert only_reading(ANY_NUMBER, text) == value


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("3,021", {3021, 3.021}),
        ("-1,500", {-1500, -1.5}),
        ("3,000/2", {1500, 1.5}),
        ("-1 1/2", {-1.5, -5.5}),
    ],
)
def test_two_readings_are_asked_about(text, values):
    assert set(readings(ANY_NUMBER, text)) == values
    with pytest.raises(InputError, match=r"two ways|two numbers"):
        only_reading(ANY_NUMBER, text)


def test_a_whole_number_has_only_thousands():
    assert only_reading(ANY_COUNT, "n = 3,021") == only_reading(ANY_COUNT, "3.021") == 3021


@pytest.mark.parametrize(
    "text", ["n = 131 or n = 132", "131 = 132", "n =", "5 million", "n < 132", "n ≠ 3", ""]
)
def test_no_reading(text):
    with pytest.raises(InputError):
        readings(ANY_NUMBER, text)


@pytest.mark.parametrize(
    "text",
    [
        "a*b*c __x__",
        "# one",
        "1. two",
        "<b>&amp;",
        "![](p) [[Margin]]",
        "\\pause",
        "> | a | b |",
        "5$ `x`",
    ],
)
def test_a_students_text_stays_text(text):
    parsed = notes.parse(notes.literal(text))
    assert notes.plain_lines(notes.literal(text)) == [text] and not parsed.objects
    assert parsed.html.count("<") == 2  # the paragraph's own tags
