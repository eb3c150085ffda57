"""What every classifier here has in common: its training points, and its scores."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from statlearn_app.drawing.regions import Surface, point_by_point
from statlearn_app.labs.kernels.state import MOST_POINTS, State
from statlearn_app.text.markup import Markup, Verdict
from statlearn_core import InputError
from statlearn_core.arrays import Bools, Floats, Ints, NotSolved
from statlearn_core.exact.geometry import opposite_twins
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.separation import Overlap, separate

T = TypeVar("T")

MOST_UPDATES = 5000  # of a kernel perceptron


@dataclass(frozen=True)
class Refusal:
    """Why nothing was learnt."""

    verdict: Verdict


class RefusedError(Exception):
    """Raised within `learning`, which then gives this verdict."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict.text)
        self.verdict = verdict


def refusal(headline: str, detail: str) -> Refusal:
    return Refusal(Verdict(Markup(headline), Markup(detail), "warning"))


NO_POINTS = Refusal(
    Verdict(Markup("Click to place points."), Markup("Give them both labels, in any shape."))
)
TOO_MANY = refusal(
    f"These learners take up to {MOST_POINTS:,} points.",
    "The button on the right keeps a random sample. Undo brings the rest back.",
)
ONE_LABEL = refusal(
    "Only one label occurs among the training points.",
    "Saying that label everywhere makes no training error. Add points of the other.",
)
OVERFLOW = refusal(
    "This kernel's values are too large to compute with.",
    "Lower the degree or γ, or use smaller coordinates.",
)


@dataclass(frozen=True, eq=False)
class TrainingSet:
    among: Ints  # of the state's points
    xy: Floats
    labels: Ints

    @classmethod
    def of(cls, state: State, among: Ints) -> "TrainingSet":
        return cls(among, state.points.xy[among], state.points.labels[among])

    @property
    def twins(self) -> tuple[int, int] | None:
        """Two of the state's points that are at one place with different labels."""
        pair = opposite_twins(ExactPoints(self.xy), self.labels)
        return (int(self.among[pair[0]]), int(self.among[pair[1]])) if pair else None

    @property
    def lines_fail(self) -> bool:
        return isinstance(separate(ExactPoints(self.xy), self.labels), Overlap)


def learning(
    state: State, among: Ints, learn: Callable[[TrainingSet], Iterator[T]]
) -> Iterator[T | Refusal]:
    """What `learn` makes of these points, unless nothing can be learnt from them."""
    training = TrainingSet.of(state, among)
    if not 0 < len(among) <= MOST_POINTS:
        yield TOO_MANY if len(among) else NO_POINTS
    elif training.labels.min() == training.labels.max():
        yield ONE_LABEL
    else:
        try:
            yield from learn(training)
        except RefusedError as error:
            yield Refusal(error.verdict)
        except NotSolved:
            raise
        except InputError:
            yield OVERFLOW


@dataclass(frozen=True, eq=False, kw_only=True)
class Fit(ABC):
    """A trained classifier. Its methods take the state for its playback position."""

    twins: tuple[int, int] | None = None
    lines_fail: bool = False  # known only for the linear kernel

    @abstractmethod
    def scores(self, state: State, xy: Floats) -> Floats:
        """Their signs are right."""

    @abstractmethod
    def advice(self, state: State) -> str:
        """What to try, if it gets training points wrong."""

    def moment(self, state: State) -> int:
        """The number of updates or epochs so far."""
        return 0

    def surface(self, state: State) -> Surface:
        """The scores on a grid, for drawing."""
        return point_by_point(partial(self.scores, state))

    def wrong(self, state: State, scores: Floats | None = None) -> Bools:
        scores = self.scores(state, state.points.xy) if scores is None else scores
        wrong: Bools = (scores > 0) != (state.points.labels > 0)
        return wrong
