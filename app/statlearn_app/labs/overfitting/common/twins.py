"""How many digits of a fit's numbers are known, which depends on how the points lie.

When more digits are asked for, the analysis is run again on points that are moved by a few
roundings. Only the digits on which the two results agree with room to spare are shown.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import msgspec
import numpy as np

from statlearn_app.contract.model import finished
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text import digits
from statlearn_app.text.digits import Rough
from statlearn_core.draws import Draws

_SHAKE = 1e-15


@dataclass(frozen=True, eq=False)
class Twinned:
    twin: Any = field(default=None, kw_only=True, repr=False)  # a result of the same type


T = TypeVar("T", bound=Twinned)
Analysis = Callable[[State, T | None], Iterator[T]]


def with_twin(analyse: Analysis[T]) -> Analysis[T]:
    def both(state: State, previous: T | None) -> Iterator[T]:
        result = None
        for result in analyse(state, previous):
            yield result
        if digits.present().decimals and result is not None:
            yield replace(result, twin=finished(analyse(_shaken(state), None)))

    return both


def _shaken(state: State) -> State:
    """Equal coordinates stay equal."""
    points = state.points
    values, which = np.unique(points.xy.ravel(), return_inverse=True)
    moved = values * (1 - Draws(0).uniform(0, 2 * _SHAKE, len(values)))
    shaken = PointSet(moved[which].reshape(points.xy.shape), points.labels, points.caption)
    return msgspec.structs.replace(state, points=shaken, resamples=False)


def rough(result: T, number: Callable[[Any], float]) -> Rough:
    """That number of the result, with its error. Without a twin no further digit is known."""
    value = float(number(result))
    try:
        error = abs(value - float(number(result.twin))) if result.twin else math.inf
    except IndexError:  # the twin lacks that degree
        error = math.inf
    return Rough(value, error + _SHAKE * abs(value))
