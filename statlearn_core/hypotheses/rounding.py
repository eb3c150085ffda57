"""Short decimals for a hypothesis's parameters, so that it can be checked by hand."""

from decimal import Context
from fractions import Fraction
from itertools import count

import numpy as np

from statlearn_core.arrays import Coordinate, Floats
from statlearn_core.exact.decimals import decimal_value, square_root


def short_near(target: Fraction, tolerance: Fraction) -> Fraction:
    """The decimal of fewest digits within a positive `tolerance` of `target`."""
    if abs(target) <= tolerance:
        return Fraction(0)
    for digits in count(1):
        value = Fraction(Context(prec=digits).divide(target.numerator, target.denominator))
        if abs(value - target) <= tolerance:
            break
    return value


def short_square_between(inner: Fraction, outer: Fraction) -> Fraction:
    """The square of a short radius, strictly between two other squares."""
    near, far = Fraction(square_root(inner)), Fraction(square_root(outer))
    radius = short_near((near + far) / 2, (far - near) / 4) if near < far else near
    if inner < radius**2 < outer:
        return radius**2
    return short_near((inner + outer) / 2, (outer - inner) / 4)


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
