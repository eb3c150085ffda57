"""More digits on request: how numbers are written, and that every page follows."""

import math
import re
from decimal import ROUND_CEILING, ROUND_FLOOR
from fractions import Fraction

import pytest

from labs.judging import showing
from labs.test_every_page import PAGES, opening, parts, words_of
from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas
from statlearn_app.drawing.description import picture_words
from statlearn_app.labs.perceptron.practice.questions import _agree
from statlearn_app.text import exact_numbers, numbers
from statlearn_app.text.digits import Fixed, Precision, Rough, following
from statlearn_app.text.numbers import equals, percent, rounded, short, tex

ROOT_14 = 14**0.5  # 3.74165738677394…


@pytest.mark.parametrize(
    ("decimals", "value", "text"),
    [
        (0, ROOT_14, "3.742"),
        (4, ROOT_14, "3.7417"),
        (4, 244.83272, "244.8327"),
        (4, 12345.678912, "12,345.6789"),
        (4, 3.74001, "3.7400"),
        (4, 9.99996, "10.0000"),
        (4, 0.000123456, "0.0001235"),  # never fewer than usual
        (4, 2.5, "2.5"),
        (6, 0.0123456789, "0.012346"),
        (6, 1.23456789e-20, "1.234568×10⁻²⁰"),
        (12, ROOT_14, "3.74165738677"),
        (12, Fraction(-1, 3), "−0.333333333333"),
        (12, 123456789.123456, "123,456,789.123"),
        (12, Rough(ROOT_14, 1e-8), "3.74166"),
        (12, -Rough(ROOT_14, 1.0), "−3.742"),
    ],
)
def test_a_number_has_the_chosen_decimals_within_twelve_digits(decimals, value, text):
    with following(Precision(decimals)):
        assert short(value) == text


def test_signs_and_directed_roundings_stay_true():
    eighths, third = Fraction(12345, 8), Fraction(1, 3)
    assert equals(eighths) == "≈ 1,543"
    with following(Precision(4)):
        assert (equals(eighths), equals(third)) == ("= 1,543.125", "≈ 0.3333")
        assert [short(ROOT_14, 4, way) for way in (ROUND_FLOOR, ROUND_CEILING)] == [
            "3.7416",
            "3.7417",
        ]
        assert percent(2 * third, 3, ROUND_FLOOR) == "66.6666%"
        assert exact_numbers.is_root(Fraction(14)).text == " = √14 ≈ 3.7417"
        assert exact_numbers.root_equals(Fraction(103125, 10**5) ** 2) == "≈ 1.0313"
    with following(Precision(12)):
        assert exact_numbers.root_equals(Fraction(103125, 10**5) ** 2) == "= 1.03125"
        assert equals(1.23456789012) == "≈ 1.23456789012", "a float may be a rounded result"
        assert tex(ROOT_14) == "3.74165738677"


def test_fixed_digits_and_arithmetic_do_not_follow():
    with following(Precision(12)):
        assert (short(ROOT_14, Fixed(2)), str(rounded(ROOT_14))) == ("3.7", "3.742")


def _results(lab, page, decimals):
    """The page's words at the end of its run, without the curves that are read off its charts."""
    with following(Precision(decimals)):
        now = showing(lab, page.walked(opening(lab, page)))
        picture, words = page.picture(now), [page.verdict(now).text]
        for part in parts(page, now):
            is_chart = isinstance(part, ui.Chart) and part.spec
            words += picture_words(part.spec.picture) if is_chart else words_of(part)
        return " ".join(
            words + (picture_words(picture.picture) if isinstance(picture, Canvas) else [])
        )


# The numbers that are estimates from samples, which have no further digits to show.
ESTIMATES = {
    "overfitting-validation-bias": r".*",
    "overfitting-srm-gap": r"gap is [\d.]+|±\s[\d.]+|[\d.]+ times|to [\d.]+%",
    "experiments": r"[\d.]+ \([\d.]+ to [\d.]+\)|[\d.]+%|took [\d.]+|error was [\d.]+",
}


def _rounded_numbers(text):
    """Those that look rounded to the usual three or four digits."""
    found = re.findall(r"(?<![\d.,])\d+\.\d+(?![\d…])", text)
    return [one for one in found if 3 <= len(one.replace(".", "").lstrip("0")) <= 4]


@pytest.mark.sample(12)
@pytest.mark.parametrize("name", PAGES)
def test_every_result_of_every_page_follows(name, monkeypatch):
    """A short number that is left must have been written in full, with nothing rounded away."""
    in_full, parts_of = set(), numbers._parts

    def noting(value, *more):
        mantissa, exponent = parts_of(value, *more)
        written = float(f"{mantissa.replace(',', '')}e{exponent}")
        if math.isclose(written, float(value), rel_tol=1e-9):
            in_full.add(mantissa.lstrip("-"))
        return mantissa, exponent

    lab, page = PAGES[name]
    monkeypatch.setattr(numbers, "_parts", noting)
    text = _results(lab, page, 12)
    text = re.sub(ESTIMATES.get(name) or ESTIMATES.get(lab, "$"), "", text)
    assert [one for one in _rounded_numbers(text) if one not in in_full] == []


def test_a_number_that_does_not_follow_is_noticed():
    assert _rounded_numbers(f"γ ≈ {ROOT_14:.3f}, R ≈ {ROOT_14:.11f}, C = 0.5") == ["3.742"]


def test_no_judgement_of_be_the_perceptron_depends_on_the_digits():
    with following(Precision(12)):
        assert _agree([1.235], [Fraction(123456, 10**5)])
