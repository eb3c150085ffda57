"""Short decimals for a hypothesis's parameters, so that it can be checked by hand."""

from decimal import Context
from fractions import Fraction
from itertools import count

import numpy as np

from statlearn_core.arrays import Coordinate, Floats
from statlearn_core.exact.decimals import decimal_value


def short_near(target: Fraction, tolerance: Fraction) -> Fraction:
    """The decimal of fewest digits within a positive `tolerance` of `target`."""
    if abs(target) <= tolerance:
        return Fraction(0)
    for digits in count(1):
        value = Fraction(Context(prec=digits).divide(target.numerator, target.denominator))
        if abs(value - target) <= tolerance:
            break
    return value


def elbow_room(xy: Floats) -> Fraction:
    """How far a boundary keeps from the points when nothing is in its way."""
    return Fraction(float(np.ptp(xy, axis=0).max()) or 5.0) / 8


def limit_beyond(
    edge: Coordinate, way: int, obstacle: Fraction | None, room: Fraction
) -> Coordinate:
    """A limit past `edge`, in the direction `way`, and short of an obstacle that far away."""
    reach = room if obstacle is None else min(room, obstacle / 2)
    start = decimal_value(edge)
    short = short_near(start + way * reach, reach / 3)
    if isinstance(edge, Fraction):
        return short
    limit = float(short)
    # Between neighbouring floats there is no room at all, and the region is closed.
    return limit if obstacle is None or abs(decimal_value(limit) - start) < obstacle else edge
