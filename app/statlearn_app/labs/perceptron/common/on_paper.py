"""Typed numbers such as √2 and 1/3 are kept rounded, but their ties are to be those on paper.

So a score that is no more than their rounding is 0, and a bound that just misses a whole number is
that number. Plain decimals are exact, and get no such tolerance.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations

import numpy as np

from statlearn_app.drawing.rounded import may_be_typed
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.typed_forms import form_of, is_rounded
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.exact.points import ExactPoints
from statlearn_core.hypotheses.base import Witness
from statlearn_core.hypotheses.conflicts import hull_conflict
from statlearn_core.learners.novikoff import Guarantee

_ROUNDING = 1e-15  # the share of its largest term by which a sum of products is off, at most
_FEWEST_TERMS = 100
_CLEARANCE = 10  # times the tolerance, which a score that is meant must exceed
_LONGEST_DENOMINATOR = 9_999
_LARGEST_SETTLED = 10**6  # of bounds; the rounding of a larger one could hide a true fraction


def _coordinates(state: State) -> list[float]:
    return state.points.xy.ravel().tolist() if may_be_typed(state.points) else []


def _of_the_run(state: State) -> list[float]:
    return [*_coordinates(state), *state.start, state.b0, state.eta]


def _of_the_separator(state: State) -> list[float]:
    return [*_coordinates(state), *state.typed_separator, state.separator_b]


def _has_forms(state: State, numbers: Iterable[float]) -> bool:
    """Whether some are rounded, and it is known what each of those stands for."""
    if not (len(state.points) and may_be_typed(state.points)):
        return False
    rounded = filter(is_rounded, numbers)
    first = next(rounded, None)
    return first is not None and bool(form_of(first)) and all(map(form_of, rounded))


def _meant(value: float) -> Fraction:
    """The fraction that was typed, or else the decimal that is kept."""
    simple = Fraction(value).limit_denominator(_LONGEST_DENOMINATOR)
    return simple if float(simple) == value and form_of(value) else decimal_value(value)


def _grain(numbers: Iterable[float]) -> float:
    """The finest step that these are written in, such as 0.01 for 2.37. It is at most 1."""

    def step(value: float) -> float:
        below = _meant(value).denominator
        return abs(value) if below > _LONGEST_DENOMINATOR and form_of(value) else 1 / below

    return min([1.0, *map(step, set(numbers))])


def _if_clear(tolerance: float, finest_score: float) -> Fraction:
    """There is no tolerance where so small a score could be meant."""
    return decimal_value(tolerance) if _CLEARANCE * tolerance < finest_score else Fraction(0)


def _reach(state: State) -> float:
    return float(np.linalg.norm(state.points.xy, axis=1).max())


def tolerance(state: State, updates: int | None = None) -> Fraction:
    """What rounding can leave of a score of 0 after so many updates, or else in the whole run."""
    if not _has_forms(state, _of_the_run(state)):
        return Fraction(0)
    reach, grain = _reach(state), _grain(_coordinates(state))
    terms = max(state.budget if updates is None else updates, _FEWEST_TERMS)
    start = math.hypot(*state.start) * reach + abs(state.b0)
    finest = state.eta * grain**2
    if not state.starts_at_zero:
        finest = _grain([state.eta]) * grain * min(grain, _grain([*state.start, state.b0]))
    largest = terms * state.eta * reach**2 + _FEWEST_TERMS * start
    return _if_clear(_ROUNDING * largest, finest)


def separator_tolerance(state: State, w: Sequence[Fraction], b: Fraction) -> Fraction:
    """The same for the typed separator, which (w, b) is a multiple of."""
    if not _has_forms(state, _of_the_separator(state)):
        return Fraction(0)
    finest = _grain(_coordinates(state)) * _grain(map(float, (*w, b)))
    largest = math.hypot(*w) * _reach(state) + abs(b)
    return _if_clear(_ROUNDING * _FEWEST_TERMS * largest, finest)


def points(state: State) -> ExactPoints:
    """The points, with a fraction such as 1/3 as exactly that."""
    xy = state.points.xy
    if not tolerance(state):
        return ExactPoints(xy)
    meant = np.array([*map(_meant, _coordinates(state))], dtype=object)
    return ExactPoints(xy, meant.reshape(xy.shape))


def guarantee(state: State, found: Guarantee) -> Guarantee:
    """A margin that is only what rounding leaves of 0 is none, as the labels touch on paper."""
    if not (found.gap and tolerance(state)):
        return found
    if found.gap.gamma_squared > (_FEWEST_TERMS * _ROUNDING * _reach(state)) ** 2:
        return replace(found, bound=found.bound and whole_if_close(found.bound))
    witness = _touching(state, found.gap.support)
    return Guarantee(found.radius_squared, witness=witness, needs_free_bias=state.bias == "none")


def _touching(state: State, support: tuple[int, ...]) -> Witness:
    """From points that all lie on the best hyperplane. In the plane, three at most will do."""
    xy, labels, is_flat = state.points.xy, state.points.labels, state.points.dimension == 2
    if state.bias == "none":
        pairs = combinations(support if is_flat else (), 2)
        opposed = ((i, j) for i, j in pairs if labels[i] * labels[j] * (xy[i] @ xy[j]) < 0)
        return Witness("origin_in_hull", (next(opposed, support),))
    between = (
        (i, j, k)
        for i, j, k in permutations(support if is_flat else (), 3)
        if labels[i] != labels[j] == labels[k] and (xy[j] - xy[i]) @ (xy[k] - xy[i]) <= 0
    )
    return hull_conflict(next(between, support), labels)


def whole_if_close(bound: Fraction) -> Fraction:
    """For a bound from rounded numbers. Its error grows with R/γ, which is about its root."""
    if bound > _LARGEST_SETTLED:
        return bound
    error = 10 * _ROUNDING * float(bound) * (1 + math.sqrt(bound))
    return Fraction(round(bound)) if abs(bound - round(bound)) <= error else bound


def settles_run(state: State) -> bool:
    """Whether every tie of the run is decided as on paper."""
    return bool(tolerance(state)) or not any(map(is_rounded, _of_the_run(state)))


def settles_separator(state: State) -> bool:
    """Likewise for the typed separator."""
    if not (state.separator and any(map(is_rounded, _of_the_separator(state)))):
        return True
    w, b = [*map(decimal_value, state.typed_separator)], decimal_value(state.separator_b)
    return bool(separator_tolerance(state, w, b))
