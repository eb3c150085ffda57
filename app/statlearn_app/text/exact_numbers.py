"""Results as they are written by hand: fractions and roots where short, and "=" only where true."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from statlearn_app.text.digits import present
from statlearn_app.text.exports import latex_text
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import Number, as_shown, short, tex
from statlearn_core.exact.decimals import whole_multiple

_LONG = 10_000  # a denominator, or a number under a root, that nobody would write out
_PLACES = 6  # significant digits of a decimal that is given in full


@dataclass(frozen=True)
class Written:
    """Mathematics as plain text and as LaTeX."""

    text: str
    latex: Latex

    def __add__(self, other: "Written | str") -> "Written":
        other = symbols(other) if isinstance(other, str) else other
        return Written(self.text + other.text, Latex(self.latex + other.latex))


Line = Written | Markup  # mathematics, or a sentence


def symbols(text: str) -> Written:
    """Our own letters and signs, such as "‖w‖ = "."""
    return Written(text, Latex(latex_text(text).replace("$", " ")))


def decimal(value: Number, digits: int = 4, rounding: str = ROUND_HALF_UP) -> Written:
    latex = tex(value, digits, rounding).replace(r"\text{,}", "").replace(r"-1\times ", "-")
    return Written(short(value, digits, rounding).replace(",", ""), Latex(latex))


def _is_all(value: Fraction | float, digits: int = 4) -> bool:
    """Whether rounding to so many digits loses nothing."""
    return Fraction(as_shown(value, digits)) == value


def fraction(value: Fraction) -> Written | None:
    """All of the value, or None if that would be long."""
    if present().is_rough:
        return None
    above, below = abs(value.numerator), value.denominator
    if below not in (1, 100, 1000) and below < _LONG and above < 10 * _LONG:
        sign = symbols("−" if value < 0 else "")
        return sign + Written(f"{above}/{below}", Latex(rf"\frac{{{above}}}{{{below}}}"))
    return decimal(value, _PLACES) if _is_all(value, _PLACES) else None


def _root_parts(square: Fraction) -> tuple[Fraction, int] | None:
    """√square as a fraction times the root of a whole number without square factors."""
    whole = square.numerator * square.denominator
    # Beyond these sizes, any form but a plain fraction would be too long to be written.
    may_be_short = square.numerator < _LONG**3 and square.denominator < _LONG**2
    for inside in range(1, _LONG if may_be_short else 2) if 0 < whole < 10**40 else ():
        if whole % inside == 0 and (outside := math.isqrt(whole // inside)) ** 2 * inside == whole:
            return Fraction(outside, square.denominator), inside
    return None


def _radical(inside: int) -> Written:
    return Written(f"√{inside}", Latex(rf"\sqrt{{{inside}}}"))


def _over(above: Written, below: Written) -> Written:
    return Written(f"{above.text}/{below.text}", Latex(rf"\frac{{{above.latex}}}{{{below.latex}}}"))


def root(square: Fraction, negative: bool = False) -> Written | None:
    """±√square, such as 3/2, 2√5, 3/√2 or √10/4. None if that would be long."""
    if present().is_rough:
        return None
    if not (parts := _root_parts(square)):
        return None if square else symbols("0")
    share, inside = parts
    if inside == 1:
        return fraction(-share if negative else share)
    if max(share.numerator, share.denominator) >= _LONG:
        return None
    sign = symbols("−" if negative else "")
    if share.denominator == inside:
        return sign + _over(decimal(share.numerator), _radical(inside))
    above = symbols(str(share.numerator) if share.numerator > 1 else "") + _radical(inside)
    return sign + (above if share.denominator == 1 else _over(above, decimal(share.denominator)))


def _tuple(parts: Sequence[Written]) -> Written:
    text, latex = (", ".join(getattr(part, form) for part in parts) for form in ("text", "latex"))
    return Written(f"({text})", Latex(rf"\left({latex}\right)"))


def _stated(full: Written | None, near: Written, near_is_exact: bool) -> Written:
    if full is None:
        return symbols(" ≈ ") + near
    if "/" not in full.text and "√" not in full.text:
        return symbols(" = ") + full
    return symbols(" = ") + full + (" = " if near_is_exact else " ≈ ") + near


def is_number(
    value: Fraction | float, exact: bool = True, digits: int = 4, rounding: str = ROUND_HALF_UP
) -> Written:
    """Such as " = 1/3 ≈ 0.3333", to follow a name. A float is never exact."""
    full = fraction(value) if exact and isinstance(value, Fraction) else None
    return _stated(full, decimal(value, digits, rounding), _is_all(value, digits))


def is_vector(
    values: Sequence[Fraction] | Sequence[float], exact: bool = True, digits: int = 4
) -> Written:
    parts = [fraction(v) if exact and isinstance(v, Fraction) else None for v in values]
    full = _tuple([part for part in parts if part]) if all(parts) else None
    near = _tuple([decimal(value, digits) for value in values])
    return _stated(full, near, all(_is_all(value, digits) for value in values))


def _signed_root(square: Fraction, negative: bool, digits: int = 4) -> tuple[Decimal, bool]:
    """And whether so many digits are all of it. It may be beyond the range of floats."""
    value = (Decimal(square.numerator) / square.denominator).sqrt() * (-1 if negative else 1)
    return value, Fraction(as_shown(value, digits)) ** 2 == square and not present().is_rough


def root_relation(*squares: Fraction) -> str:
    """The sign to write before the roots of these, as shown. A float root cannot tell."""
    return "=" if all(_signed_root(square, False)[1] for square in squares) else "≈"


def root_equals(square: Fraction) -> str:
    """Such as "= 2" or "≈ 1.414"."""
    return f"{root_relation(square)} {short(_signed_root(square, False)[0])}"


def is_root(
    square: Fraction, negative: bool = False, exact: bool = True, digits: int = 4
) -> Written:
    value, complete = _signed_root(square, negative, digits)
    return _stated(root(square, negative) if exact else None, decimal(value, digits), complete)


def least_whole(values: Sequence[Fraction]) -> list[int]:
    """In the same proportion. They must not all be 0."""
    whole = whole_multiple(values)
    return [value // math.gcd(*whole) for value in whole]


def is_direction(w: Sequence[Fraction], digits: int = 4) -> Written:
    """w/‖w‖, such as " = (1, 2)/√5 ≈ (0.4472, 0.8944)"."""
    least = least_whole(w)
    square = sum(value * value for value in least)
    if (length := math.isqrt(square)) ** 2 == square:
        return is_vector([Fraction(value, length) for value in least], digits=digits)
    near = [decimal(_signed_root(Fraction(v * v, square), v < 0)[0], digits) for v in least]
    full = _tuple([decimal(value) for value in least]) + "/" + _radical(square)
    return _stated(full if square < _LONG else None, _tuple(near), False)


def cell(value: Fraction | float, exact: bool = True) -> str:
    """For a table, where there is room for one form only."""
    full = fraction(value) if exact and isinstance(value, Fraction) else None
    return full.text if full else f"≈ {decimal(value).text}"


def polynomial(terms: Sequence[tuple[Fraction, str]]) -> Written | None:
    """Such as (1/2)x₁² − x₂ + 3, from coefficients and names. None if a coefficient is long."""
    written = symbols("")
    for value, name in terms:
        if not (size := fraction(abs(value))):
            return None
        if name and (abs(value) == 1 or not size.text.replace(".", "").isdigit()):
            size = symbols("") if abs(value) == 1 else Written(f"({size.text})", size.latex)
        if value:
            sign = (" − " if value < 0 else " + ") if written.text else ("−" if value < 0 else "")
            written += symbols(sign) + size + name
    return written if written.text else symbols("0")
