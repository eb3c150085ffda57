"""A typed answer or key, such as 3/8, n = 132 or 3,021. Some can be read in two ways."""

import re

from statlearn_app.text.expressions import has_arguments, normalised
from statlearn_app.text.numbers import Range, require_one_number, typed
from statlearn_core import InputError

_NAME = re.compile(r"\s*(?:[^\d\s=≈≥≤<>.+−-][^=≈≥≤<>,;]{0,30})?(?:[=≈≥≤]|[<>]=)")
_MIXED_FRACTION = re.compile(r"\s*([+−-]?)(\d+)\s+(\d+\s*/\s*\d+)\s*")
_THOUSANDS = re.compile(
    r"(?<![\d.,])[1-9]\d{0,2}(?:(?:,\d{3})+(?![\d,])|(?:\.\d{3})+(?=,\d)|(?:\.\d{3}){2,}(?![\d.]))"
)
_SHOWN_DIGITS = 10
_NOISE = 2e-15  # of a value: what a few roundings of floats add, as in 0.19999999999999998


def readings(allowed: Range, text: str) -> tuple[float, ...]:
    """Every value that the text can mean. Raises InputError if there is none."""
    values, problems = [], []
    for spelling in _spellings(without_name(text)):
        try:
            values.append(allowed.read(spelling))
        except InputError as error:
            problems.append(error)
    if not values:
        raise problems[0]
    return tuple(dict.fromkeys(values))


def only_reading(allowed: Range, text: str) -> float:
    """The value, while someone is there to ask which of two is meant."""
    require_one_number(without_name(text))
    values = readings(allowed, text)
    if len(values) > 1:
        either = " or ".join(map(typed, values))
        raise InputError(f"{without_name(text).strip()} can be read in two ways. Type {either}.")
    return values[0]


def plainly(value: float) -> str:
    """With no separator of thousands, so that it can be read in only one way."""
    shorter = value if isinstance(value, int) else float(f"{value:.{_SHOWN_DIGITS}g}")
    is_all = shorter == value or abs(shorter - value) <= _NOISE * abs(value)
    return typed(shorter) if is_all else f"about {typed(shorter)}"


def without_name(text: str) -> str:
    name = _NAME.match(text)
    return text[name.end() :] if name else text


def _spellings(text: str) -> list[str]:
    joined = normalised(text)
    spellings = [joined]
    if not has_arguments(joined):  # in C(200,100) a comma parts two numbers
        spellings.insert(0, _THOUSANDS.sub(lambda found: re.sub("[,.]", "", found[0]), joined))
    if mixed := _MIXED_FRACTION.fullmatch(text):
        spellings.insert(0, f"{mixed[1]}({mixed[2]}+{mixed[3]})")
    return spellings
