"""Numbers as people type them and as they like to read them.

A count of `digits` is the usual one. It is raised where the user has asked for more (`digits.py`),
unless it is `Fixed`. Only `rounded` takes it as it is given, since it serves arithmetic too.
An upper bound is always rounded up, so that what is shown still holds.
"""

import math
import re
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache

from statlearn_app.text import expressions
from statlearn_app.text.digits import MOST, USUAL, Fixed, Rough, present, raised, within
from statlearn_app.text.notations import Latex
from statlearn_core import InputError

Number = int | float | Fraction | Decimal

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_PLAIN = re.compile(rf"([+-]?{expressions.NUMBER})(%)?")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([,.'])[0-9]{3}(\1[0-9]{3})*")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
# Spaces are dropped when a number is read, so "1 1/2" would be 11/2. They may part thousands.
_PARTED = re.compile(r"\d\s+(?!\d{3}(?!\d))\d|\d{4}\s+\d")
_TYPING = Context(prec=500, Emax=MAX_EMAX, Emin=MIN_EMIN)


def plain_number(text: str, whole: bool = False) -> Decimal | None:
    """0.05, 0,05, 5% or 1e-6, in any locale. In a whole number, 1,000 is 1000."""
    text = expressions.normalised(text)
    if whole and _GROUPED.fullmatch(text):
        text = re.sub("[,.']", "", text)
    match = _PLAIN.fullmatch(text.replace(",", "."))
    return _TYPING.divide(Decimal(match[1]), 100 if match[2] else 1) if match else None


def parse(text: str, whole: bool = False) -> Decimal:
    """A plain number, or an expression such as 1/20 or 3^10+1."""
    number = plain_number(text, whole)
    if number is not None:
        return number
    value = expressions.value(expressions.read(text, whole), whole)
    return _TYPING.divide(value.numerator, value.denominator)


def require_one_number(text: str) -> None:
    if _PARTED.search(text):
        raise InputError("A space parts two numbers here. Type one, or put a sign between them.")


@dataclass(frozen=True)
class Range:
    """What a field accepts. With `below`, the upper end itself is not allowed."""

    name: str
    least: Number
    most: Number
    whole: bool = False
    below: bool = False

    def read(self, text: str) -> int | float:
        require_one_number(text)
        value = parse(text, self.whole)
        if self.whole and value != value.to_integral_value():
            raise InputError(f"{self.name} must be a whole number.")
        # Convert only what is in range, and check again in case a float rounds onto the edge.
        if self.holds(value):
            converted = int(value) if self.whole else float(value) + 0.0
            if self.holds(converted):
                return converted
        least, most = short(self.least), short(self.most)
        span = f"at least {least} and below {most}" if self.below else f"from {least} to {most}"
        raise InputError(f"{self.name} must be {span}.")

    def read_typed(self, text: str) -> int | float:
        """As `read`, while someone is there to ask whether 1,000 is one or a thousand."""
        value, plain = self.read(text), expressions.normalised(text)
        if not self.whole and _THOUSANDS.fullmatch(plain) and self.holds(value * 1000):
            readings = f"{plain.replace(',', '')} or {typed(value)}"
            raise InputError(f"{plain} can be read in two ways. Type {readings}.")
        return value

    def holds(self, value: Number) -> bool:
        least, number, most = (_decimal(end, 500) for end in (self.least, value, self.most))
        return least <= number and (number < most if self.below else number <= most)


@cache
def _context(digits: int, rounding: str) -> Context:
    return Context(prec=digits, rounding=rounding, Emax=MAX_EMAX, Emin=MIN_EMIN)


def _decimal(value: Number, digits: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    context = _context(digits, rounding)
    if type(value) is Fraction:
        return context.normalize(context.divide(value.numerator, value.denominator))
    if not isinstance(value, int | Decimal):
        value = Decimal(repr(float(value)))
    return context.normalize(value)


def rounded(value: Number, digits: int = 4, rounding: str = ROUND_HALF_UP) -> Decimal:
    """To `digits` significant digits, but keeping every whole digit of an everyday number."""
    size = _decimal(value, 20).adjusted() + 1
    return _decimal(value, max(digits, size) if size <= 9 else digits, rounding)


def shown_digits(value: Number, digits: int = USUAL, known: int = MOST) -> Fixed:
    """The significant digits that a value is written with. None is added beyond those `known`."""
    size = _decimal(value, 20).adjusted() + 1
    if error := max(present().error, value.error if isinstance(value, Rough) else 0):
        known = min(known, within(float(_decimal(value, 20)), error))
    wanted = raised(digits, size if -5 < size <= MOST else 1)  # or else it has a power of ten
    return Fixed(max(digits, min(wanted, known)))


def as_shown(value: Number, digits: int = USUAL, rounding: str = ROUND_HALF_UP) -> Decimal:
    """The number that `short` writes."""
    digits = shown_digits(value, digits)
    return rounded(_as_on_paper(value, digits), digits, rounding)


def _as_on_paper(value: Number, digits: int) -> Number:
    """Where an input is rounded, a result that just misses 0 or a short decimal is that number."""
    if not (dust := present().dust) or digits > MOST:
        return value
    if abs(_decimal(value, 20)) < Decimal(repr(dust)):
        return 0
    near = _decimal(value, 12 if digits <= 8 else 14)
    return near if len(near.as_tuple().digits) <= 8 else value


def _parts(value: Number, digits: int, rounding: str, powers: bool = False) -> tuple[str, int]:
    is_as_usual = isinstance(digits, Fixed) and digits <= USUAL
    digits = shown_digits(value, digits)
    number = as_shown(value, digits, rounding)
    if not number:
        return "0", 0
    if not is_as_usual and present().decimals and number != _decimal(value, 1000):
        # 3.7400 says more than 3.74.
        last = min(_decimal(value, 20).adjusted() + 1 - digits, int(number.as_tuple().exponent))
        number = _TYPING.quantize(number, Decimal((0, (1,), last)))
    if -5 <= number.adjusted() < max(9, digits) and not powers:
        return format(number, ",f" if number.adjusted() > 2 else "f"), 0
    mantissa, _, exponent = format(number, "e").partition("e")
    return mantissa, int(exponent)


def superscript(whole: int) -> str:
    return str(whole).translate(_SUPERSCRIPTS)


def subscript(whole: int) -> str:
    return str(whole).translate(_SUBSCRIPTS)


def short(
    value: Number, digits: int = 4, rounding: str = ROUND_HALF_UP, powers: bool = False
) -> str:
    """Such as 0.3536, −12,500 or 7.4×10³⁰¹."""
    if isinstance(value, float) and not math.isfinite(value):
        return {math.inf: "∞", -math.inf: "−∞"}.get(value, "undefined")
    mantissa, exponent = _parts(value, digits, rounding, powers)
    if exponent:
        factor = mantissa[:-1] if mantissa in ("1", "-1") else f"{mantissa}×"
        mantissa = f"{factor}10{superscript(exponent)}"
    return mantissa.replace("-", "−")


def tex(value: Number, digits: int = 4, rounding: str = ROUND_HALF_UP) -> Latex:
    mantissa, exponent = _parts(value, digits, rounding)
    if not exponent:
        return Latex(mantissa.replace(",", r"\text{,}"))
    return Latex(Latex("" if mantissa == "1" else rf"{mantissa}\times ") + f"10^{{{exponent}}}")


def is_exact(value: Number, digits: int = 4) -> bool:
    """Whether `short` writes all of it."""
    if isinstance(value, float):  # one rounded result in 10,000 prints in twelve digits
        digits = shown_digits(value, digits, known=8)
    return as_shown(value, digits) == _decimal(value, 1000) and not present().is_rough


def relation(*values: Number, digits: int = 4) -> str:
    """The sign to write before these numbers, or a sum of them: "=" unless one is rounded."""
    return "=" if all(is_exact(value, digits) for value in values) else "≈"


def equals(value: Number, digits: int = 4) -> str:
    """Such as "= 2" or "≈ 1.414"."""
    return f"{relation(value, digits=digits)} {short(value, digits)}"


def without_noise(value: Number) -> Number:
    """A float's last digits are left by rounding, and must not raise 0.6 to 0.6001."""
    is_noisy = isinstance(value, float) and math.isfinite(value) and not isinstance(value, Rough)
    return float(_decimal(value, 14)) if is_noisy else value


def upper(bound: Number, digits: int = 4) -> str:
    """An upper bound, as `short` writes it but rounded up."""
    return short(without_noise(bound), digits, ROUND_CEILING)


def upper_equals(bound: Number, digits: int = 4) -> str:
    """Such as "= 2" or "≈ 1.415"."""
    return f"{relation(bound, digits=digits)} {upper(bound, digits)}"


def told_apart(one: float, other: float, digits: int = 3) -> tuple[str, str]:
    """Both, with more digits if it takes more. Beyond ten, a difference may be rounding."""
    least = min(shown_digits(value, digits, known=10) for value in (one, other))
    both = ((short(one, Fixed(more)), short(other, Fixed(more))) for more in range(least, 11))
    return next((pair for pair in both if pair[0] != pair[1]), (short(one, least),) * 2)


def whole(value: int, rounding: str = ROUND_HALF_UP) -> str:
    """Every digit, as long as that can be read."""
    return f"{value:,}" if value < 10**15 else short(value, rounding=rounding)


def about(value: int, rounding: str = ROUND_HALF_UP) -> str:
    text = whole(value, rounding)
    return text if value < 10**15 or is_exact(value) else f"about {text}"


def counted(count: int, noun: str, plural: str | None = None, rounding: str = ROUND_HALF_UP) -> str:
    return f"{about(count, rounding)} {noun if count == 1 else plural or noun + 's'}"


def typed(value: int | float) -> str:
    """All of a value, in a form that `parse` reads back."""
    number = _decimal(value, 500)
    if not number:
        return "0"
    text = format(number, "f" if -6 < number.adjusted() < 13 else "e").replace("e+", "e")
    return format(number, "f") if isinstance(value, int) and number.adjusted() < len(text) else text


def factor(value: Number, digits: int = 4) -> str:
    """In brackets if it is negative or has a power of ten."""
    text = short(value, digits)
    return f"({text})" if "−" in text or "×" in text else text


def vector(
    values: "tuple[Number, ...] | list[float]", digits: int = 4, goes_on: bool = False
) -> str:
    """Such as (1, 2), or (1, 2, …) if it `goes_on` beyond these values."""
    entries = ", ".join(short(value, digits).replace(",", "") for value in values)
    return f"({entries}, …)" if goes_on else f"({entries})"


def percent(share: Number, digits: int = 4, rounding: str = ROUND_HALF_UP) -> str:
    if isinstance(share, Rough):
        digits = shown_digits(Rough(100 * share, 100 * share.error), digits)
    return f"{short(_TYPING.multiply(_decimal(share, 400), 100), digits, rounding)}%"
