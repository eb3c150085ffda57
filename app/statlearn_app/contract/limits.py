"""Checks on a state that comes from a file, where no field stood guard."""

from collections.abc import Collection, Mapping

from statlearn_app.text.numbers import Range, short
from statlearn_core import InputError

Limits = Mapping[str, Range | Collection[object]]

POSITION = Range("A position", 0, 10**15, whole=True)
SEED = Range("The seed", 0, 999_999, whole=True)


def require(state: object, limits: Limits) -> None:
    for field, allowed in limits.items():
        value = getattr(state, field)
        if isinstance(allowed, Range):
            if isinstance(value, int | float) and not allowed.holds(value):
                span = f"from {short(allowed.least)} to {short(allowed.most)}"
                raise InputError(f"{field} must be {span}, got {short(value)}")
        elif value not in allowed:
            raise InputError(f"{field} must be one of {list(allowed)}, got {repr(value)[:60]}")
