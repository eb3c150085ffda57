"""Whatever follows "=" is the number itself."""

import re
from fractions import Fraction

import mpmath
import numpy as np
import pytest

from statlearn_app.text.exact_numbers import is_direction, is_number, is_root, polynomial

FORM = re.compile(r"(-?)([\d.]*)(?:√(\d+))?(?:/(√?)(\d+))?")


def value_of(text):
    sign, factor, inside, radical, below = FORM.fullmatch(text.replace("−", "-")).groups()
    divisor = mpmath.sqrt(below) if radical else mpmath.mpf(below or 1)
    return mpmath.mpf(sign + (factor or "1")) * mpmath.sqrt(inside or 1) / divisor


def test_equal_means_equal_and_about_means_close():
    rng, signs = np.random.default_rng(0), set()
    with mpmath.workdps(60):
        for _ in range(300):
            value = Fraction(*(int(rng.integers(1, 10 ** rng.integers(1, 5))) for _ in range(2)))
            value += Fraction(int(rng.random() < 0.2), 10**25)
            true = mpmath.mpf(value.numerator) / value.denominator
            cases = (is_number(-value), -true), (is_root(value), mpmath.sqrt(true))
            for written, meant in (*cases, (is_root(value**2, True), -true)):
                for sign, text in re.findall(r" ([=≈]) (\S+)", written.text):
                    signs.add(sign)
                    assert abs(value_of(text) / meant - 1) < (1e-50 if sign == "=" else 1e-3)
    assert signs == {"=", "≈"}


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (is_number(0.5), " ≈ 0.5"),
        (is_number(Fraction(0)), " = 0"),
        (is_root(Fraction(0)), " = 0"),
        (is_root(Fraction(2 * 10**800)), " ≈ 1.414×10⁴⁰⁰"),
        (is_number(1 + Fraction(1, 10**2000)), " ≈ 1"),
        (is_root(Fraction(9, 2)), " = 3/√2 ≈ 2.121"),
        (is_root(Fraction(4), exact=False), " ≈ 2"),
        (is_direction([Fraction(-3, 7), Fraction(4, 7)]), " = (−3/5, 4/5) = (−0.6, 0.8)"),
        (is_direction([Fraction(1), Fraction(1000)]), " ≈ (0.001, 1)"),
        (
            polynomial([(Fraction(-1, 2), "x"), (Fraction(0), "z"), (Fraction(1), "")]),
            "−(1/2)x + 1",
        ),
    ],
)
def test_forms(written, text):
    assert written.text == text
