from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statlearn_app.text.numbers import Range, equals, parse, short, told_apart, typed, upper_equals
from statlearn_core import InputError


@pytest.mark.parametrize(
    "text", ["0.05", "0,05", " 5 % ", ".05", "5E-2", "1/20", "5×10⁻²", "5*10^−2"]
)
def test_spellings_of_a_twentieth(text):
    assert parse(text) == Decimal("0.05")


@pytest.mark.parametrize("text", ["1000", "1,000", "1.000", "1 000", "1e3", "10^3", "1000,0"])
def test_spellings_of_a_whole_thousand(text):
    assert Range("n", 1, 5000, whole=True).read(text) == 1000


@pytest.mark.parametrize("text", ["1 2", "1 1/2", "0.5 2", "1000 100", "1 0000", "2^1 0"])
def test_two_numbers_are_not_run_together(text):
    with pytest.raises(InputError, match="A space parts two numbers"):
        Range("x", 0, 10**9).read(text)


def test_numbers_get_the_digits_that_tell_them_apart():
    assert told_apart(0.25, 1 / 3) == ("0.25", "0.333")
    assert told_apart(0.5, 0.500012) == ("0.5", "0.50001")
    assert told_apart(0.3, 0.1 + 0.2) == ("0.3", "0.3")


@pytest.mark.parametrize("text", ["", "nan", "inf", "1,2,3", "1e"])
def test_what_is_no_number(text):
    with pytest.raises(InputError, match="Type a number"):
        parse(text)


@pytest.mark.parametrize("text", ["0", "1", "0.99999999999999999999", "1e999999", "-0.5"])
def test_a_range_names_its_ends(text):
    with pytest.raises(InputError, match="ε must be at least 10⁻¹² and below 1"):
        Range("ε", 1e-12, 1, below=True).read(text)


@given(st.floats(-1e12, 1e12))
def test_a_typed_value_reads_back(value):
    assert float(parse(typed(value))) == value


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.1 + 0.2, "0.3"),
        (-0.0, "0"),
        (-123456.7, "−123,457"),
        (Fraction(1, 3), "0.3333"),
        (2**1000, "1.072×10³⁰¹"),
        (-1e-7, "−10⁻⁷"),
    ],
)
def test_short(value, text):
    assert short(value) == text


def test_rounding_is_admitted():
    assert (equals(Fraction(1, 4)), equals(Fraction(2, 3))) == ("= 0.25", "≈ 0.6667")


@pytest.mark.parametrize(
    ("bound", "shown"),
    [
        (Fraction(1, 3), "≈ 0.3334"),
        (Fraction(25, 4), "= 6.25"),
        (2**0.5, "≈ 1.415"),
        (0.1 + 0.2, "≈ 0.3"),  # what is above 0.3 here is the float's noise
        (10**20 + 1, "≈ 1.001×10²⁰"),
    ],
)
def test_an_upper_bound_is_rounded_up(bound, shown):
    assert upper_equals(bound) == shown
