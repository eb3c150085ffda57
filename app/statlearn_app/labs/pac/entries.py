"""What a field holds: a number, or an expression as it was typed, so that 2^128 stays a power."""

from decimal import Decimal as D
from fractions import Fraction

from statlearn_app.text import expression_forms, expressions, numbers
from statlearn_app.text.digits import Fixed
from statlearn_app.text.numbers import Range
from statlearn_core import InputError
from statlearn_core.exact.digits import precision

Entry = int | float | str

MOST_LN_SIZE = D("1e301")  # just above that of the Boolean functions of 1,000 variables


def read(allowed: Range, text: str) -> Entry:
    number = allowed.read(text)
    return number if numbers.plain_number(text, allowed.whole) is not None else tidied(text)


def read_size(allowed: Range, text: str) -> Entry:
    """Only the logarithm of |H| is needed, so a power may go far beyond `allowed`."""
    numbers.require_one_number(text)
    number = numbers.plain_number(text, whole=True)
    if number is not None and allowed.holds(number):
        return allowed.read(text)
    powers = expressions.powers(expressions.read(text, whole=True))
    if any(base < 1 or base.denominator > 1 for base, _ in powers):
        raise InputError(f"{allowed.name} must be a whole number, 1 or more.")
    with precision(20):
        if ln(text) > MOST_LN_SIZE:
            raise InputError(
                f"That is too large: ln|H| may be up to {numbers.short(MOST_LN_SIZE)}."
            )
    return tidied(text)


def tidied(text: str) -> str:
    return " ".join(text.split())


def exact(entry: Entry) -> Fraction:
    if isinstance(entry, str):
        return expressions.value(expressions.read(entry))
    return Fraction(repr(entry))


def decimal(entry: Entry) -> D:
    """A quotient has the caller's precision."""
    value = exact(entry)
    return D(value.numerator) if value.denominator == 1 else D(value.numerator) / value.denominator


def ln(size: Entry) -> D:
    if not isinstance(size, str):
        return D(size).ln()
    powers = expressions.powers(expressions.read(size))
    return sum((exponent * (+D(base.numerator)).ln() for base, exponent in powers), D(0))


def _short_value(entry: Entry) -> Fraction | None:
    """None where the expression says it better."""
    if not isinstance(entry, str):
        return exact(entry)
    value = expressions.value_if_held(expressions.read(entry))
    return value if value and value < 10**9 and numbers.is_exact(value, Fixed(6)) else None


def as_text(entry: Entry) -> str:
    value = _short_value(entry)
    if value is None:
        return expression_forms.as_text(expressions.read(str(entry)))
    return numbers.about(int(value)) if value >= 1 else numbers.short(value, 15)


def as_factor(entry: Entry) -> str:
    text = as_text(entry)
    return f"({text})" if " " in text or text.startswith("−") else text


def as_latex(entry: Entry) -> str:
    """As one factor."""
    value = _short_value(entry)
    if value is None:
        return f"({expression_forms.as_latex(expressions.read(str(entry)))})"
    text = numbers.tex(value, 15 if value < 10**15 else 6)
    return f"({text})" if "^" in text else text


def meaning(entry: Entry) -> str:
    """Such as "= 1,140", for an expression that can be worked out."""
    value = expressions.value_if_held(expressions.read(entry)) if isinstance(entry, str) else None
    if value is None:
        return ""
    return numbers.equals(value, 12 if 1 <= value < 10**12 else 4)
