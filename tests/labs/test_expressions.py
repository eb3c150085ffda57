import math
from fractions import Fraction
from unittest.mock import patch

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from statlearn_app.text import expression_forms, expressions, reals
from statlearn_app.text.numbers import Range, parse
from statlearn_core import InputError


def value(text):
    return expressions.value(expressions.read(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(11*12/2)^3", 287_496),
        ("3^10+1", 59_050),
        ("C(20, 3)", 1140),
        ("c(3,5)", 0),
        ("C(10^9,10^9-1)", 10**9),
        ("2^(2^5)", 4_294_967_296),
        ("2^3^2", 512),
        ("2**{10}", 1024),
        ("-2^2", -4),
        ("2^3!", 64),
        ("10!/(7! × 3!)", 120),
        ("0.1+0,2", Fraction(3, 10)),
        ("1 − 95%", Fraction(1, 20)),
        ("5%/007", Fraction(1, 140)),
        ("2⁻³·1e-2", Fraction(1, 800)),
        ("2^128+1-2^128", 1),
        ("(" * 20 + "1" + ")" * 20, 1),
        ("-" * 199 + "1", -1),
        ("2 x 3X4", 24),
    ],
)
def test_values_are_exact(text, expected):
    assert value(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "too large") for text in ("9^9^9^9", "C(10^9,10^8)", "1000000!", "1e999999+1")),
        *((text, "too large") for text in ("0.5^(10^9)", "9^9000*9^9000", "C(9^9000,9^8000)")),
        ("1/0", "divides by 0"),
        ("0^-1", "divides by 0"),
        ("0^0", "no value"),
        *((text, "too large") for text in ("exp(10^9)", "pi^(10^9)", "e^e^e^e^e", "exp(-10^9)")),
        *((text, "needs a number of 0 or more") for text in ("sqrt(-1)", "(-8)^(1/3)", "(-2)^pi")),
        *((text, "needs a number above 0") for text in ("ln(0)", "log2(-1)", "ln(sqrt(2)^2-2)")),
        *((text, "base of a logarithm") for text in ("log(8,1)", "log0(8)", "log(8,-2)")),
        ("1/(ln(6)-ln(2)-ln(3))", "divides by 0"),
        ("log(100)", r"any base. Write ln\(x\), log2"),
        *((text, "brackets after") for text in ("ln 2", "sqrt2", "2*log2 8", "√ln(2)", "√4!")),
        ("ln(1)(2)", "between two factors"),
        *((text, "between two factors") for text in ("2ln(2)", "1/2√2", "1/2π", "2^3π")),
        *((text, "Type a number") for text in ("2e", "e5", "\ue000")),
        *((text, "with a point") for text in ("round(2,5)", "log(0,5)")),
        ("max(1)", "two numbers or more"),
        ("round(pi, 0.5)", "whole number of places"),
        ("pi!", "factorial needs whole"),
        *((text, "precisely enough") for text in ("ceil(exp(400))", "exp(400)+1-exp(400)")),
        ("2.5!", "factorial needs whole"),
        ("C(-1,2)", "needs whole"),
        ("C(5)", "two numbers"),
        ("(1+2", "bracket is missing"),
        ("2^", "missing at the end"),
        ("2(3+4)", "between two factors"),
        ("5!!", "Only one"),
        ("(" * 21 + "1" + ")" * 21, "nested up to 20"),
        ("1+" * 100 + "1", "up to 200 characters"),
        *((text, "Type a number") for text in ("len(1)", "1//2", "()", "1+#", "1,C(2,1)", "1.2.3")),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


def test_a_comma_that_may_group_thousands_is_not_guessed_at():
    with pytest.raises(InputError, match="1,500 without its comma"):
        Range("n", 1, 10**9, whole=True).read("1,500*2")


_PIECES = [*"0129.,e+-*/^!%()Cc ²√πx_", "ln(", "log", "log2(", "max(", "round(", "exp(", "sqrt("]


@given(st.lists(st.sampled_from(_PIECES), max_size=12).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        assert parse(text).is_finite()
    except InputError as error:
        assert str(error).endswith(".")


def test_what_is_too_large_is_worked_out_only_once():
    with patch("math.comb", wraps=math.comb) as comb, pytest.raises(InputError, match="too large"):
        expressions.powers(expressions.read("C(34000,17000)" + "*2" * 90))
    assert comb.call_count == 1


def test_powers_reach_past_the_digits_that_can_be_held():
    assert expressions.powers(expressions.read("5*(3^(10^9))^2")) == [(5, 1), (3, 2 * 10**9)]
    with pytest.raises(InputError, match="too large"):
        expressions.powers(expressions.read("3^(10^9)+1"))


@pytest.mark.parametrize(
    ("text", "words", "latex"),
    [
        ("((11*12)/2)^3", "(11·12/2)³", r"(11\cdot 12/2)^{3}"),
        ("2^2^5", "2^(2⁵)", "2^{2^{5}}"),
        ("C(20,3)*2^-4", "C(20, 3)·2⁻⁴", r"C(20, 3)\cdot 2^{-4}"),
        ("ceil(ln(2)^2/pi)", "ceil((ln(2))²/π)", r"\lceil (\ln(2))^{2}/\pi\rceil"),
        ("log2(1+√2)", "log(1 + √(2), 2)", r"\log_{2}(1 + \sqrt{2})"),
        ("max(abs(-1),e)", "max(abs(−1), e)", r"\max(\lvert -1\rvert, e)"),
        ("1/2e30-5%", "1/(2×10³⁰) − 5%", r"1/(2\times 10^{30}) - 5\%"),
    ],
)
def test_how_an_expression_is_written(text, words, latex):
    expression = expressions.read(text)
    assert expression_forms.as_text(expression) == words
    assert expression_forms.as_latex(expression) == latex


sums = st.recursive(
    st.sampled_from(["2", "3", "0.5", "3!", "C(4,2)", "1e10", "2^-2", "log2(8)", "√4", "max(1,2)"]),
    lambda part: (
        st.builds("({}){}({})".format, part, st.sampled_from("+-*/"), part)
        | st.builds("-({})^2".format, part)
    ),
    max_leaves=6,
)


@given(sums)
def test_dropping_brackets_keeps_the_value(text):
    try:
        expected = value(text)
    except InputError:
        return
    assert value(expression_forms.as_text(expressions.read(text))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((text, 2) for text in ("sqrt(4)", "√4", "8^(1/3)", "sqrt(2)^2", "exp(ln(2))", "ln(e²)")),
        *((text, 3) for text in ("log2(8)", "log₂(8)", "log_2(8)", "log(8, 2)", "LOG10(1000)")),
        *((f"{step}(ln(8)/ln(2))", 3) for step in ("ceil", "floor")),
        ("ceil(log2(1024))", 10),
        ("ceil(log2(2^200+1))", 201),
        ("floor(log10(10^60-1))", 59),
        ("ceil(1+exp(-1000))", 2),
        ("ceil(exp(1e-300))", 2),
        ("floor(exp(pi*sqrt(163)))", 640_320**3 + 743),  # 7.5×10⁻¹³ short of a whole number
        ("sqrt(10^4000)", 10**2000),
        ("(27/8)^(-2/3)", Fraction(4, 9)),
        ("log(8, 4)", Fraction(3, 2)),
        ("2√3*√12", 12),
        ("ln(1)+0*pi", 0),
        ("round(2.5)-round(-2.5)", 6),
        ("round(2/3, 2)", Fraction(67, 100)),
        ("round(1000*pi, -2)", 3100),
        ("floor(-0,5)", -1),
        ("min(3, pi, 4)+max(1,2)+abs(-4)", 9),
        ("ceil((ln(200) + ln(1/0.05)) / 0.02)", 415),
    ],
)
def test_what_is_rational_comes_out_exactly(text, expected):
    found = expressions.worked_out(expressions.read(text))
    assert found.low == found.high == expected


def _mp(fraction):
    return mpmath.mpf(fraction.numerator) / fraction.denominator


def _joined(form, work):
    return lambda *parts: (
        form.format(*(text for text, _ in parts)),
        lambda: work(*(value() for _, value in parts)),
    )


_OF_ONE = {
    "sqrt(abs({}))": lambda a: mpmath.sqrt(abs(a)),
    "ln(1+({})^2)": lambda a: mpmath.log(1 + a**2),
    "log2(3+abs({}))": lambda a: mpmath.log(3 + abs(a), 2),
    "exp(min({},5))": lambda a: mpmath.exp(min(a, 5)),
    "(2+abs({}))^-0.3": lambda a: (2 + abs(a)) ** mpmath.mpf("-0.3"),
    "({})^3": lambda a: a**3,
}
_OF_TWO = {
    "({})-({})": lambda a, b: a - b,
    "({})*({})": lambda a, b: a * b,
    "({})/(pi+abs({}))": lambda a, b: a / (mpmath.pi + abs(b)),
}
real_sums = st.recursive(
    st.sampled_from(["2", "-3", "0.05", "7.25"]).map(lambda text: (text, lambda: mpmath.mpf(text)))
    | st.sampled_from([("π", lambda: +mpmath.pi), ("e", lambda: +mpmath.e)]),
    lambda part: st.one_of(
        *(st.builds(_joined(*one), part) for one in _OF_ONE.items()),
        *(st.builds(_joined(*one), part, part) for one in _OF_TWO.items()),
    ),
    max_leaves=4,
).filter(lambda one: len(one[0]) <= expressions.LONGEST)


@given(real_sums)
def test_the_bounds_hold_the_value_that_mpmath_finds(case):
    text, work = case
    found = expressions.worked_out(expressions.read(text))
    with mpmath.workdps(300):
        expected, low, high = work(), _mp(found.low), _mp(found.high)
        slack = mpmath.mpf("1e-250") * (1 + abs(expected))
        assert low - slack <= expected <= high + slack
        assert high - low <= mpmath.mpf("1e-90") * (1 + abs(expected))


@pytest.mark.parametrize("text", ["pi", "sqrt(2)", "log2(1023)", "exp(-1000)", "ln(1+1e-200)"])
def test_what_is_irrational_is_not_exact(text):
    assert not expressions.worked_out(expressions.read(text)).is_exact


def test_a_whole_field_takes_only_what_is_exactly_whole():
    count = Range("n", 1, 10**300, whole=True)
    assert count.read("ceil(100*ln(20))") == 300
    for text in ("sqrt(2)", "exp(500)"):
        with pytest.raises(InputError, match="not exactly a whole number"):
            count.read(text)


NAMED = {
    "H": 8,
    "h": 2,
    "x": 3,
    "e": 5,
    "C": 7,
    "lambda": 11,
    "eps_1": 13,
    "ε": 17,
    "ln": 19,
    "x1": 23,
}


def with_names(text):
    values = {name: reals.exactly(number) for name, number in NAMED.items()}
    return expressions.worked_out(expressions.read(text, names=NAMED), values).value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("H/h", 4),
        ("2*x+1", 7),
        ("x² × x₁", 207),
        ("e + 2e-1", Fraction(26, 5)),
        ("C(C, h) * C", 147),
        ("lambda*eps_1 - ϵ", 126),
        ("ln + ln(1) + max(x, exp(0))", 22),
        ("{{H}} - 1", 7),
        ("2√x1^2", 46),
    ],
)
def test_names(text, expected):
    assert with_names(text) == expected


@pytest.mark.parametrize(
    "text", ["2x+1", "2 e - 3", "H h", "2x3", "X", "n", "x(2)", "1,000*x", "x.e"]
)
def test_nothing_is_guessed_beside_a_name(text):
    with pytest.raises(InputError):
        with_names(text)
