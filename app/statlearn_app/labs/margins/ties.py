"""The numbers and objects that a scene's words can name."""

from statlearn_app.contract.old_ties import Drawn, Found, Given, Ties, Value, root, setting, vector
from statlearn_app.labs.margins.census import survivors
from statlearn_app.labs.margins.model import (
    BEST_PAGE,
    CAPACITY_PAGE,
    COMPARE_PAGE,
    CONTROLS,
    PAGES,
    PROJECTION_PAGE,
    TABLE_PAGE,
    Result,
    State,
)
from statlearn_core.exact.separation import Gap

_OWN = TABLE_PAGE, PROJECTION_PAGE, COMPARE_PAGE  # which show the user's line
_BEST = COMPARE_PAGE, BEST_PAGE


def _margin(_state: State, result: Result) -> Value:
    least, length = result.margins.functional(result.weakest), result.margins.length_squared
    return root(least * least / length, least < 0) if length else None


def _functional(_state: State, result: Result) -> Value:
    return result.margins.functional(result.weakest)


def _gamma(_state: State, result: Result) -> Value:
    best = result.rivals.best
    return root(best.gamma_squared) if isinstance(best, Gap) else None


def _best_w(_state: State, result: Result) -> Value:
    return vector(result.rivals.solution.w) if result.rivals.solution else None


def _best_b(_state: State, result: Result) -> Value:
    return result.rivals.solution.b if result.rivals.solution else None


def _support(_state: State, result: Result) -> Value:
    return len(result.rivals.solution.support) if result.rivals.solution else None


def _count(state: State, result: Result) -> Value:
    margins = result.census.margins if result.census else None
    return None if margins is None else survivors(margins, state.required)


TIES: Ties[State, Result] = Ties(
    PAGES,
    lambda state: state.page,
    numbers=(
        Given("n", "The number of points", PAGES, lambda state: len(state.points)),
        Given("w", "The w of your line, as rescaled", _OWN, lambda s: vector(s.hyperplane[0])),
        Given("b", "The b of your line", _OWN, lambda state: state.hyperplane[1]),
        Found(
            "norm",
            "The ‖w‖ of your line",
            _OWN,
            lambda _, result: root(result.margins.length_squared),
        ),
        Found("margin", "The least geometric margin of your line", _OWN, _margin),
        Found("functional", "The least functional margin of your line", _OWN, _functional),
        Found(
            "mistakes",
            "How many points your line gets wrong",
            _OWN,
            lambda _, r: int(r.wrong.sum()),
        ),
        Found("gamma", "The maximal margin γ, while it is shown", _BEST, _gamma),
        Found("w", "The w of the best line, in canonical form", [BEST_PAGE], _best_w),
        Found("b", "The b of the best line", [BEST_PAGE], _best_b),
        Found("support", "The number of support vectors", _BEST, _support),
        Found("count", "How many labellings have the required margin", [CAPACITY_PAGE], _count),
        setting("scale", CONTROLS, _OWN),
        setting("required", CONTROLS, [CAPACITY_PAGE]),
        setting("irrelevant", CONTROLS, [CAPACITY_PAGE]),
    ),
    objects=(
        Drawn("line", "Your line", _OWN, "weight"),
        Drawn("w", "The arrow w", _OWN, "weight"),
        Drawn(
            "margins", "The distances of the points from it", (TABLE_PAGE, COMPARE_PAGE), "weight"
        ),
        Drawn("least", "The least of those distances", (TABLE_PAGE, COMPARE_PAGE), "focus"),
        Drawn("x", "The arrow x", [PROJECTION_PAGE], "focus"),
        Drawn("projection", "The projection of x onto w", [PROJECTION_PAGE], "accent"),
        Drawn("best", "The line of maximal margin", _BEST, "best"),
        Drawn("margin", "The empty band around that line", _BEST, "best"),
        Drawn("support", "The rings on the support vectors", _BEST, "best"),
        Drawn("link", "The shortest link between the hulls", [COMPARE_PAGE], "ink"),
        Drawn("perceptron", "The perceptron's line", [COMPARE_PAGE], "warning"),
    ),
    with_points=PAGES,
)
