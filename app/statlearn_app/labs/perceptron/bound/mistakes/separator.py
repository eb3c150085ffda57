"""R, the margin and the mistake bound of a separator that the user has typed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from statlearn_app.drawing.hyperplanes import Hyperplane
from statlearn_app.labs.perceptron.common import analysis, on_paper
from statlearn_app.labs.perceptron.common.analysis import Result
from statlearn_app.labs.perceptron.common.given import Given, GivenResult
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.exact_numbers import least_whole
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.exact.point_margins import Margins
from statlearn_core.exact.points import ExactPoints
from statlearn_core.learners.given_separator import SeparatorBound, bound_for

_SIMPLE = 10_000  # the largest denominator of a ratio that is recognised
_ROUNDING = Fraction(1, 10**15)


@dataclass(frozen=True, eq=False)
class SeparatorResult(GivenResult):
    found: SeparatorBound | None = None  # None if w = 0
    is_rescaled: bool = False


def _in_whole_numbers(typed: Sequence[float]) -> list[Fraction] | None:
    """The same hyperplane without the rounding of numbers such as 1/3 or 2/√5, if there is one.

    A unit vector is a common way to give a separator, and its bound must agree with paper.
    """
    if all(float(f"{value:.14g}") == value for value in typed) or not any(typed[:-1]):
        return None
    values = list(map(decimal_value, typed))
    ratios = [value / max(map(abs, values[:-1])) for value in values]
    simple = [ratio.limit_denominator(_SIMPLE) for ratio in ratios]
    if any(abs(a - b) > _ROUNDING * abs(b) for a, b in zip(ratios, simple, strict=True)):
        return None
    whole = least_whole(simple)
    return list(map(Fraction, whole)) if max(map(abs, whole)) <= _SIMPLE else None


def _with_separator(state: State, result: SeparatorResult) -> SeparatorResult:
    typed = (*state.typed_separator, state.separator_b)
    whole = _in_whole_numbers(typed)
    *w, b = whole or map(decimal_value, typed)
    plane: Hyperplane = tuple(w), b
    tolerance = on_paper.separator_tolerance(state, *plane)
    margins = Margins(ExactPoints(state.points.xy), state.points.labels, *plane, tolerance)
    found = bound_for(margins, state.bias) if any(w) else None
    if tolerance and found and found.bound:
        found = replace(found, bound=on_paper.whole_if_close(found.bound))
    return replace(
        result, given=Given(plane, margins.wrong(), tolerance), found=found, is_rescaled=bool(whole)
    )


def analyse(state: State, previous: Result | None) -> Iterator[Result]:
    return analysis.in_stages(SeparatorResult, state, previous, first=_with_separator)
