"""The numbers of a state that are rounded, such as a typed √2, and states in which they differ."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict, replace

from statlearn_app.drawing.points import PointSet, PointState
from statlearn_app.text.typed_forms import is_rounded
from statlearn_core.draws import Draws

MOST_POINTS, MOST_COORDINATES = 40, 400  # of a set that may have been typed
_NUDGES = 2e-15, 6e-15  # as shares, which are ten to thirty roundings
_DUST = 1e-12
_EVERYDAY = 1e-4, 1e3

S = TypeVar("S", bound=Struct)


def _numbers(value: object) -> Sequence[float]:
    """Those in a field."""
    if isinstance(value, PointSet):
        return _coordinates(value) if may_be_typed(value) else ()
    if isinstance(value, tuple):
        return [one for one in value[:MOST_COORDINATES] if isinstance(one, float)]
    return [value] if isinstance(value, float) else ()


def may_be_typed(points: PointSet) -> bool:
    return len(points) <= MOST_POINTS and points.xy.size <= MOST_COORDINATES


@lru_cache(4)
def _coordinates(points: PointSet) -> Sequence[float]:
    return [*dict.fromkeys(points.xy.ravel().tolist())]


def _all_numbers(state: Struct) -> Iterator[float]:
    if isinstance(state, PointState) and may_be_typed(state.points):
        for value in asdict(state).values():
            yield from _numbers(value)


def rounded_in(state: Struct) -> list[float]:
    """The sizes of its rounded numbers, each once."""
    return [*dict.fromkeys(abs(value) for value in _all_numbers(state) if is_rounded(value))]


def dust_in(state: Struct) -> float:
    """The size below which a result is only what their rounding leaves of 0.

    It is 0 if nothing is rounded, and also where a tiny result may be meant.
    """
    if not (isinstance(state, PointState) and rounded_in(state)):
        return 0
    reach = float(np.abs(state.points.xy).max(initial=1))
    least = min(abs(value) for value in _all_numbers(state) if value)
    return _DUST * reach if least >= _EVERYDAY[0] and reach <= _EVERYDAY[1] else 0


def nudged(state: S) -> Iterator[S]:
    """Four states in which the rounded numbers are a little off. Equal sizes stay equal."""
    sizes = rounded_in(state)
    for seed in (0, 1):
        rng = Draws(seed)
        shares = rng.uniform(*_NUDGES, len(sizes)) * rng.choice([-1, 1], len(sizes))
        for way in (1, -1):
            moved = dict(zip(sizes, (sizes * (1 + way * shares)).tolist(), strict=True))
            yield replace(state, **{name: _with(moved, v) for name, v in asdict(state).items()})


def _with(moved: dict[float, float], value: object) -> object:
    if isinstance(value, PointSet):
        xy = [_with(moved, one) for one in value.xy.ravel().tolist()]
        return PointSet(np.reshape(np.array(xy), value.xy.shape), value.labels, value.caption)
    if type(value) is tuple:
        return tuple(_with(moved, one) if isinstance(one, float) else one for one in value)
    if isinstance(value, float):
        return math.copysign(moved.get(abs(value), value), value)
    return value
