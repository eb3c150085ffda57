"""The numbers and shapes that a scene's words can name. Bounds are rounded to their safe side."""

from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR
from functools import partial

from msgspec.structs import replace

from statlearn_app.contract.ties import HIDDEN, Drawn, Found, Ties, Value, written
from statlearn_app.labs.pac import entries
from statlearn_app.labs.pac.calculator import derivation
from statlearn_app.labs.pac.solution import Solution
from statlearn_app.labs.pac.state import State
from statlearn_core.exact.digits import precision


def _given(field: str, state: State) -> Value:
    if field == state.unknown_field or field not in ("n", "epsilon", "delta", state.capacity_field):
        return None
    return entries.exact(getattr(state, field))


def _answer(state: State, result: Solution) -> Value:
    values = result.values
    if result.vacuous or abs(values.ln_delta) > derivation.LARGEST_PRINTED_LOG:
        return None
    if state.unknown == "n":
        return written(int(values.n), ROUND_CEILING)
    if state.unknown == "capacity":
        return written(result.largest, ROUND_FLOOR)
    with precision(20):
        found = values.epsilon if state.unknown == "epsilon" else values.ln_delta.exp()
    return written(found, ROUND_CEILING, exact=False)


def ties(
    is_withheld: Callable[[State, Solution], bool] = lambda _state, _solution: False,
) -> Ties[State, Solution]:
    """`is_withheld` tells whether the page has yet to come to its answer."""

    def quantity(field: str, meaning: str) -> Found[State, Solution]:
        def found(state: State, solution: Solution) -> Value:
            if field != state.unknown_field:
                return None
            return HIDDEN if is_withheld(state, solution) else _answer(state, solution)

        return Found(field, f"{meaning}, given or solved for", found, partial(_given, field))

    return Ties(
        numbers=(
            quantity("n", "The number of examples"),
            quantity("epsilon", "The error ε"),
            quantity("delta", "The chance of failure δ"),
            quantity("vc_dim", "The VC dimension d"),
            quantity("k", "The k of the class"),
        ),
        objects=(
            Drawn("n", "The line at n", "positive"),
            Drawn("epsilon", "The line at ε", "focus"),
            Drawn("vacuous", "The region where a bound says nothing", "warning"),
        ),
        walked=lambda state: replace(state, lines_shown=None),
    )
