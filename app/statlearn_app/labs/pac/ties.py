"""The numbers and objects that a scene's words can name. Bounds are rounded to their safe side."""

from decimal import ROUND_CEILING, ROUND_FLOOR
from functools import partial

from msgspec.structs import replace

from statlearn_app.contract.old_ties import HIDDEN, Drawn, Found, Ties, Value, setting, written
from statlearn_app.labs.pac import derivation, entries
from statlearn_app.labs.pac.model import (
    BOUND_PAGE,
    CONTROLS,
    INTERVAL_PAGE,
    PAGES,
    Interval,
    Result,
    State,
)
from statlearn_app.labs.pac.solution import Solution
from statlearn_core.exact.digits import precision


def _given(field: str, state: State) -> Value:
    if field == state.unknown_field or field not in ("n", "epsilon", "delta", state.capacity_field):
        return None
    return entries.exact(getattr(state, field))


def _solved(field: str, state: State, result: Result) -> Value:
    if field != state.unknown_field or not isinstance(result, Solution):
        return None
    if state.by_line and (state.lines_shown or 0) < len(derivation.lines(state, result)):
        return HIDDEN
    values = result.values
    if result.vacuous or abs(values.ln_delta) > derivation.LARGEST_PRINTED_LOG:
        return None
    if state.unknown == "n":
        return written(int(values.n), ROUND_CEILING)
    if state.unknown == "capacity":
        return written(result.largest, ROUND_FLOOR)
    with precision(20):
        found = values.epsilon if field == "epsilon" else values.ln_delta.exp()
    return written(found, ROUND_CEILING, exact=False)


def _quantity(field: str, meaning: str) -> Found[State, Result]:
    meaning = f"{meaning}, given or solved for"
    return Found(field, meaning, [BOUND_PAGE], partial(_solved, field), partial(_given, field))


def _low(_state: State, result: Result) -> Value:
    return written(result.low or 0, ROUND_FLOOR) if isinstance(result, Interval) else None


def _high(_state: State, result: Result) -> Value:
    return written(result.high, ROUND_CEILING) if isinstance(result, Interval) else None


TIES: Ties[State, Result] = Ties(
    PAGES,
    lambda state: state.page,
    numbers=(
        _quantity("n", "The number of examples"),
        _quantity("epsilon", "The error ε"),
        _quantity("delta", "The chance of failure δ"),
        _quantity("vc_dim", "The VC dimension d"),
        _quantity("k", "The k of the class"),
        Found("low", "The lower end of the interval", [INTERVAL_PAGE], _low),
        Found("high", "The upper end of the interval", [INTERVAL_PAGE], _high),
        setting("errors", CONTROLS, [INTERVAL_PAGE]),
        setting("trials", CONTROLS, [INTERVAL_PAGE]),
        setting("confidence", CONTROLS, [INTERVAL_PAGE]),
    ),
    objects=(
        Drawn("n", "The line at n", [BOUND_PAGE], "positive"),
        Drawn("epsilon", "The line at ε", [BOUND_PAGE], "focus"),
        Drawn("vacuous", "The region where a bound says nothing", [BOUND_PAGE], "warning"),
        Drawn("low", "The tail under the lower end", [INTERVAL_PAGE], "positive"),
        Drawn("high", "The tail under the upper end", [INTERVAL_PAGE], "negative"),
    ),
    walked=lambda state: replace(state, lines_shown=None),
)
