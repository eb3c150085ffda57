"""The numbers and objects that a scene's words can name."""

from collections.abc import Callable
from decimal import ROUND_CEILING

from msgspec.structs import replace

from statlearn_app.contract.old_ties import (
    Drawn,
    Found,
    Given,
    Ties,
    Value,
    root,
    setting,
    vector,
    written,
)
from statlearn_app.labs.perceptron.model import (
    BOUND_PAGE,
    CONTROLS,
    DUAL_PAGE,
    PADDING,
    PAGES,
    STEP_PAGE,
    UPDATES_PAGE,
    Result,
    RunMoment,
    State,
    step_at,
)

_RUN = STEP_PAGE, UPDATES_PAGE, BOUND_PAGE, DUAL_PAGE  # practice keeps its answers
_LONGEST_W = 10


def _of_step(value: Callable[[RunMoment], Value]) -> Callable[[State, Result], Value]:
    def now(state: State, result: Result) -> Value:
        is_shown = state.about_bound != PADDING
        step = step_at(result, state.position, state.mended) if is_shown else None
        return value(step) if step else None

    return now


def _w(step: RunMoment) -> Value:
    return vector(step.shown[0]) if len(step.shown[0]) <= _LONGEST_W else None


def _total(state: State, result: Result) -> Value:
    if state.about_bound == PADDING:
        return result.padded.updates[state.padding] if result.padded else None
    return len(result.run.mistakes) if result.run and result.run.converged else None


def _radius(state: State, result: Result) -> Value:
    known = result.padded if state.about_bound == PADDING else result.guarantee
    return root(known.radius_squared) if known else None


def _gamma(_state: State, result: Result) -> Value:
    gap = result.guarantee.gap if result.guarantee else None
    return root(gap.gamma_squared) if gap else None


def _bound(state: State, result: Result) -> Value:
    known = result.padded if state.about_bound == PADDING else result.guarantee
    return written(known.bound, ROUND_CEILING) if known else None


TIES: Ties[State, Result] = Ties(
    PAGES,
    lambda state: state.page,
    numbers=(
        Given("n", "The number of points", PAGES, lambda state: len(state.points)),
        Found("w", "The weights at this step", _RUN, _of_step(_w)),
        Found("b", "The bias at this step", _RUN, _of_step(lambda step: step.shown[1])),
        Found("updates", "The updates so far", _RUN, _of_step(lambda step: step.updates)),
        Found(
            "mistakes",
            "How many points are mistakes at this step",
            _RUN,
            _of_step(lambda step: int(step.wrong.sum())),
        ),
        Found("total", "The updates of the whole run, if it converges", _RUN, _total),
        Found("R", "The largest length of a point", _RUN, _radius),
        Found("gamma", "The maximal margin γ, through the origin if b is fixed", _RUN, _gamma),
        Found("bound", "The mistake bound", _RUN, _bound),
        setting("eta", CONTROLS, PAGES),
        setting("budget", CONTROLS, PAGES),
        setting("padding", CONTROLS, [BOUND_PAGE], lambda state: state.about_bound == PADDING),
    ),
    objects=(
        Drawn("line", "The present line", PAGES, "weight"),
        Drawn("w", "The arrow w", PAGES, "weight"),
        Drawn("tested", "The ring on the point that is being checked", PAGES, "focus"),
        Drawn("margins", "The distances of the points from the line", _RUN, "weight"),
        Drawn("radius", "The circle of radius R", _RUN, "warning"),
        Drawn("best", "The line of maximal margin", _RUN, "best"),
        Drawn("margin", "The empty band around that line", _RUN, "best"),
    ),
    with_points=PAGES,
    walked=lambda state: replace(state, position=None),
)
