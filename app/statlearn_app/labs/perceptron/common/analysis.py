"""The run that all the pages show. It is computed once, and playback only indexes into it.

Its beginning comes first, as far as the position on view, so that the picture follows a drag.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Any, TypeVar

import numpy as np

from statlearn_app.contract.run_timeline import RunTimeline
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.perceptron.common import on_paper
from statlearn_app.labs.perceptron.common.moment import RunMoment, moment_at, timeline_of
from statlearn_app.labs.perceptron.state import State
from statlearn_core import perceptron
from statlearn_core.arrays import Ints
from statlearn_core.exact.points import ExactPoints
from statlearn_core.learners import novikoff
from statlearn_core.learners.novikoff import Guarantee
from statlearn_core.perceptron import Run

_FEW_CHECKS = 500  # which cost less than starting the run a second time


@dataclass(frozen=True, eq=False)
class Result:
    """Each part is None until its stage has run. A page that needs more derives from this."""

    run_inputs: object
    guarantee: Guarantee | None = None
    run: Run | None = None
    all_errors: Ints | None = None  # after every update; only the pocket needs them
    beginning: "Result | None" = None  # whose run is paused, until the whole one has its pocket

    def pocketed(self, updates: int) -> tuple[int, int] | None:
        """The first update so far after which the fewest points were mistakes, and how many."""
        if self.all_errors is None or updates >= len(self.all_errors):
            return self.beginning.pocketed(updates) if self.beginning else None
        best = int(self.all_errors[: updates + 1].argmin())
        return best, int(self.all_errors[best])

    @property
    def played(self) -> Run | None:
        """The run that the page shows."""
        return self.run

    @property
    def timeline(self) -> RunTimeline | None:
        return timeline_of(self.played) if self.played else None

    def moment(self, position: int | None, mended: bool = True) -> RunMoment | None:
        return self._moments(position, mended) if self._moments else None

    @cached_property
    def _moments(self) -> Callable[[int | None, bool], RunMoment] | None:
        """A moment tests every point, and each part of a frame asks for the same one."""
        return lru_cache(2)(partial(moment_at, self.played)) if self.played else None


T = TypeVar("T", bound=Result)
Now = Showing[State, Any]  # whose result is a Result of any kind


def present_moment(now: Now) -> RunMoment | None:
    """None too on a page that runs no perceptron.

    Its `run` may be only a beginning, which holds at least one mistake after this moment.
    """
    state, result = now.state, now.result
    if not isinstance(result, Result):
        return None
    if not result.run and result.beginning and _goes_beyond(result.beginning.run, state.position):
        result = result.beginning
    return result.moment(state.position, state.mended)


def _goes_beyond(run: Run | None, position: int | None) -> bool:
    """Up to its last mistake, a paused run is sure to be the whole one."""
    if run is None or position is None or not len(run.mistakes):
        return False
    return bool(position <= run.history.update_checks[-1])


def inputs(state: State) -> object:
    return state.run_inputs, state.pocket


def analyse(state: State, previous: Result | None) -> Iterator[Result]:
    return in_stages(Result, state, previous)


def in_stages(
    kind: type[T],
    state: State,
    previous: Result | None,
    first: Callable[[State, T], T] | None = None,
    after_the_run: Callable[[State, T], T] | None = None,
    last: Callable[[State, T], T] | None = None,
) -> Iterator[T]:
    """The analysis, with a page's own stages. One that adds nothing returns what it is given.

    A page with a `first` stage shows more than one beat of the run, so it gets no beginning.
    """
    if not len(state.points):
        return
    result, shown = _resumed(kind, state, previous), None
    # With more than two features the guarantee is the slow part, so it comes after the run.
    quick = with_guarantee if state.points.dimension == 2 else None
    early = (first, quick) if first else (quick, _with_beginning)
    for stage in (*early, _with_run, after_the_run, _with_pocket, with_guarantee, last):
        result = stage(state, result) if stage else result
        if stage and result is not shown:
            yield (shown := result)


def _resumed(kind: type[T], state: State, previous: Result | None) -> T:
    """What still holds of the previous result, which may be another page's."""
    if previous is None or previous.run_inputs != state.run_inputs:
        return kind(state.run_inputs)
    all_errors = previous.all_errors if state.pocket else None
    if type(previous) is kind:
        return replace(previous, all_errors=all_errors, beginning=None)
    return kind(previous.run_inputs, previous.guarantee, previous.run, all_errors)


def run_of(
    state: State, passes: int | None = None, as_kept: bool = False, pause_after: int | None = None
) -> Run:
    return perceptron.train(
        state.points.xy,
        state.points.labels,
        state.eta,
        state.bias,
        state.budget,
        order=state.order,
        seed=state.seed,
        w0=state.start,
        b0=state.b0,
        ties=state.ties,
        max_passes=passes,
        tolerance=0 if as_kept else float(on_paper.tolerance(state)),
        pause_after=pause_after,
    )


def _with_beginning(state: State, result: T) -> T:
    """It goes one whole pass beyond the position, to find the next mistake."""
    if result.run or state.position is None:
        return result
    size = len(state.points)
    checks_per_pass = 1 if state.order == "random_mistake" else size
    passes = state.position // checks_per_pass + 2 + _FEW_CHECKS // size
    run = run_of(state, pause_after=passes)
    if run.converged or run.history.checks < passes * checks_per_pass:
        return replace(result, run=run)
    return replace(result, beginning=_with_pocket(state, Result(state.run_inputs, run=run)))


def _with_run(state: State, result: T) -> T:
    if result.run:
        return result
    return replace(result, run=run_of(state), beginning=result.beginning if state.pocket else None)


def _with_pocket(state: State, result: T) -> T:
    if not state.pocket or result.all_errors is not None:
        return result
    assert result.run
    updates = np.arange(len(result.run.mistakes) + 1)
    return replace(result, all_errors=result.run.history.error_counts(updates), beginning=None)


def with_guarantee(state: State, result: T) -> T:
    if result.guarantee or not state.provable:
        return result
    found = _guarantee(state, on_paper.points(state))
    return replace(result, guarantee=on_paper.guarantee(state, found))


def _guarantee(state: State, points: ExactPoints) -> Guarantee:
    found = novikoff.guarantee(points, state.points.labels, state.bias, state.b0)
    return found if state.starts_at_zero else replace(found, bound=None)


def as_kept(state: State, result: Result) -> Result:
    """The result for the rounded numbers as they are kept, with no tolerance."""
    if not on_paper.tolerance(state):
        return result
    guarantee = _guarantee(state, ExactPoints(state.points.xy))
    return _with_pocket(state, Result(state.run_inputs, guarantee, run_of(state, as_kept=True)))


def cannot_converge(state: State, guarantee: Guarantee | None) -> bool:
    """With b fixed, a tie rule may accept points on a line where none has them all off it."""
    if guarantee is None or guarantee.witness is None:
        return False
    return state.ties == "mistake" or not guarantee.needs_free_bias
