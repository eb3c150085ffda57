"""A query, which is a new point without a label, and how a page scores it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Annotated, Generic

from statlearn_app.contract.model import R, S
from statlearn_app.contract.settings import Setting
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.points import COORDINATE, PointState
from statlearn_app.drawing.shapes import Picture
from statlearn_app.text.digits import off_by
from statlearn_app.text.exact_numbers import Line
from statlearn_app.text.markup import Markup
from statlearn_core import InputError
from statlearn_core.exact.decimals import decimal_value

Query = tuple[Fraction, ...]

_LARGEST_DENOMINATOR = 1000


class QueryState(PointState, frozen=True, kw_only=True):
    """The state of a lab that can be asked about a new point. No analysis reads that point."""

    query: Annotated[tuple[float, ...], Setting()] = ()  # or none


@dataclass(frozen=True, eq=False)
class Answer:
    """What a learner makes of the query, and how."""

    conclusion: Markup
    # The working, with at most so many terms written out in each sum.
    steps: Callable[[int], Sequence[Line]] = lambda _most: ()
    picture: Picture = field(default_factory=list)  # on the canvas, under the query's marker


def within_error(error: float, make: Callable[[], Answer]) -> Answer:
    """An answer whose numbers, those of its steps too, may be off by so much."""
    with off_by(error):
        answer = make()

    def steps(most: int) -> Sequence[Line]:
        with off_by(error):
            return answer.steps(most)

    return replace(answer, steps=steps)


@dataclass(frozen=True, eq=False)
class Scoring(Generic[S, R]):
    """How a page answers a query that has as many coordinates as the points on view.

    `answer` runs in every frame of a drag. It gives None while the page has learnt nothing, and
    may raise InputError if the score cannot be computed there.
    """

    answer: Callable[[Showing[S, R], Query], Answer | None]
    lines: Callable[[S], int] = lambda _state: 3  # the room that its working needs


def check_query(state: QueryState) -> None:
    if not all(abs(value) <= COORDINATE.most for value in state.query):
        raise InputError("query must hold numbers of at most 10¹² in size")


def as_meant(value: float) -> Fraction:
    """The decimal that a coordinate prints as, or the fraction, such as 1/3, that was typed."""
    printed = decimal_value(value)
    if len(repr(value)) < 16:
        return printed
    simple = printed.limit_denominator(_LARGEST_DENOMINATOR)
    return simple if float(simple) == value else printed
