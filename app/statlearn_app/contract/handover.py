"""What one lab can hand to another, besides points."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from statlearn_app.text.numbers import Range, short

if TYPE_CHECKING:
    from statlearn_app.drawing.points import PointSet


@dataclass(frozen=True)
class MappedPoints:
    """Points after a feature map, and the bias rule of the perceptron that is to run on them."""

    points: "PointSet"
    bias: Literal["radius", "unit", "none"]


@dataclass(frozen=True)
class VcDimension:
    value: int


@dataclass(frozen=True)
class BoundTest:
    """A solved bound, to be tried out. `capacity` is ln|H| or d."""

    bound: str
    n: int
    epsilon: float
    delta: float
    capacity: float


class ConjunctionTest(BoundTest):
    """Of a finite class with no training error."""


class RectangleTest(BoundTest):
    """Of a VC dimension with no training error."""


class CoinTest(BoundTest):
    """Of a finite class with any training error."""


class SrmTest(BoundTest):
    """Of a VC dimension with any training error."""


@dataclass(frozen=True)
class IntervalTest:
    n: int
    confidence: float


def within(
    ranges: Mapping[str, Range], wanted: Mapping[str, float]
) -> tuple[dict[str, float], str]:
    """The values as near as their ranges allow, and a sentence on those that had to change."""
    values, changed = {}, []
    for field, value in wanted.items():
        allowed = ranges[field]
        nearest = min(max(value, float(allowed.least)), float(allowed.most))
        values[field] = round(nearest) if allowed.whole else nearest
        if nearest != value:
            changed.append(f"{allowed.name} is {short(nearest)} here, not {short(value)}.")
    return values, " ".join(["Not all numbers fit this experiment.", *changed]) if changed else ""
