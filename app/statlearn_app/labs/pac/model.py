"""The calculator's inputs, and the bound solved for the one that is unknown."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING
from decimal import Decimal as D
from typing import Literal

import msgspec

from statlearn_app.contract.handover import BoundTest, IntervalTest
from statlearn_app.contract.limits import require
from statlearn_app.contract.model import KnownAnswer
from statlearn_app.labs.pac.bounds import WORDS
from statlearn_app.labs.pac.curves import Comparison, Quantities, compare
from statlearn_app.labs.pac.families import FAMILIES
from statlearn_app.text.numbers import Range, rounded
from statlearn_core.estimation import MOST_TRIALS, binomial_interval
from statlearn_core.exact.digits import digits_for, precision
from statlearn_core.theory.bounds import BOUNDS
from statlearn_core.theory.bounds.base import Bound

Unknown = Literal["n", "epsilon", "delta", "capacity"]

PAGES = {"bounds": "Bounds", "table": "Boolean table", "interval": "Test error"}
BOUND_PAGE, TABLE_PAGE, INTERVAL_PAGE = PAGES
EVIDENCE = {"comparison": "Compare the bounds", "derivation": "Derivation"}
CODE = {"bounds": BOUND_PAGE}

RANGES = {
    "n": Range("n", 1, 10**330, whole=True),
    "epsilon": Range("ε", 1e-12, 1, below=True),
    "delta": Range("δ", 1e-300, 1, below=True),
    "size": Range("|H|", 1, 10**330, whole=True),
    "k": Range("k", 0, 1000, whole=True),
    "vc_dim": Range("d", 1, 10**12, whole=True),
    "errors": Range("The number of errors", 0, MOST_TRIALS, whole=True),
    "trials": Range("The number of test examples", 1, MOST_TRIALS, whole=True),
    "confidence": Range("The confidence", 0.01, 1, below=True),
}
CONTROLS = {
    "epsilon": "Error ε",
    "delta": "Failure δ",
    "n": "Examples n",
    "bound": "Bound",
    "unknown": "Solve for",
    "family": "|H| is",
    "size": "|H|",
    "k": "k",
    "vc_dim": "VC dim. d",
    "errors": "Errors x",
    "trials": "Test examples n",
    "confidence": "Confidence",
}


class State(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    page: str = BOUND_PAGE
    evidence: str = "comparison"
    bound: str = "consistent"
    unknown: Unknown = "n"
    n: int = 1000
    epsilon: float = 0.1
    delta: float = 0.1
    family: str = "boolean"
    size: int = 1000
    k: int = 5
    vc_dim: int = 3
    errors: int = 7
    trials: int = 50
    confidence: float = 0.95

    @property
    def capacity_field(self) -> str:
        return "vc_dim" if BOUNDS[self.bound].uses_vc_dim else FAMILIES[self.family].field

    @property
    def unknown_field(self) -> str:
        return self.capacity_field if self.unknown == "capacity" else self.unknown


@dataclass(frozen=True)
class Solution:
    values: Quantities
    vacuous: bool
    digits: int
    in_range: bool
    largest: int | None = None  # |H|, k or d, where the capacity is the unknown
    tight: Quantities | None = None  # the same from the bound's tighter form
    comparison: Comparison | None = None


@dataclass(frozen=True)
class Interval:
    low: float
    high: float


Result = Solution | Interval


def initial() -> State:
    return State()


def check(state: State) -> None:
    require(state, {**RANGES, "bound": BOUNDS, "family": FAMILIES})
    require(state, {"page": PAGES, "evidence": EVIDENCE})


def inputs(state: State) -> object:
    return msgspec.structs.replace(state, evidence="")


def analyse(state: State, previous: Result | None) -> Iterator[Result]:
    if state.page == INTERVAL_PAGE and state.errors <= state.trials:
        yield Interval(*binomial_interval(state.errors, state.trials, state.confidence))
    elif state.page == BOUND_PAGE:
        solution = solve(state)
        yield solution
        n_is_given = state.unknown != "n" and not solution.vacuous
        yield replace(solution, comparison=compare(state.bound, solution.values, n_is_given))


def solve(state: State) -> Solution:
    bound, family = BOUNDS[state.bound], FAMILIES[state.family].maths
    epsilon, measure = D(repr(state.epsilon)), getattr(state, state.capacity_field)
    capacity_of = D if bound.uses_vc_dim else family.ln_size
    digits = digits_for(epsilon, capacity_of(measure) if state.unknown == "n" else state.n)
    with precision(digits):
        given = Quantities(D(state.n), epsilon, D(repr(state.delta)).ln(), capacity_of(measure))
        values = _solved(bound, given, state.unknown)
        tight = _solved(bound.tighter, given, state.unknown) if bound.tighter else None
        largest, vacuous = None, values.vacuous
        if state.unknown == "capacity" and bound.uses_vc_dim:
            largest, vacuous = int(values.capacity) or None, not values.capacity
        elif state.unknown == "capacity" and not vacuous:
            largest = family.largest_k(values.capacity)
    in_range = bound.in_range(values.n, values.capacity)
    return Solution(values, vacuous, digits, in_range, largest, tight)


def _solved(bound: Bound, given: Quantities, unknown: Unknown) -> Quantities:
    n, epsilon, ln_delta, capacity = given.n, given.epsilon, given.ln_delta, given.capacity
    match unknown:
        case "n":
            return replace(given, n=D(bound.sample_size(epsilon, ln_delta, capacity)))
        case "epsilon":
            return replace(given, epsilon=bound.epsilon(n, ln_delta, capacity))
        case "delta":
            return replace(given, ln_delta=bound.ln_delta(n, epsilon, capacity))
        case "capacity":
            return replace(given, capacity=bound.capacity(n, epsilon, ln_delta))


def solving_for(state: State, unknown: Unknown, last: Result | None) -> State:
    """The last answer becomes an input, so that the user can substitute it back."""
    changes: dict[str, object] = {"unknown": unknown}
    if isinstance(last, Solution) and not last.vacuous and unknown != state.unknown:
        answer: int | float | None = last.largest
        if state.unknown == "n":
            n = last.values.n
            answer = int(n if n < 10**15 else rounded(n, 4, ROUND_CEILING))
        elif state.unknown == "epsilon":
            answer = float(rounded(last.values.epsilon, 4, ROUND_CEILING))
        elif state.unknown == "delta" and last.values.ln_delta > -1000:
            answer = float(rounded(last.values.ln_delta.exp(), 4, ROUND_CEILING))
        if answer is not None and RANGES[state.unknown_field].holds(answer):
            changes[state.unknown_field] = answer
    return msgspec.structs.replace(state, **changes)


def test_of(state: State, result: Result | None) -> BoundTest | IntervalTest | None:
    """The present answer, for a lab that can try it out."""
    if isinstance(result, Interval):
        return IntervalTest(state.trials, state.confidence)
    if result is None:
        return None
    values = result.values
    delta = state.delta
    if state.unknown == "delta":
        with precision(20):
            delta = float(max(min(values.ln_delta, D(0)), D(-690)).exp())
    capacity = float(min(values.capacity, D("1e300")))
    test = WORDS[state.bound].test
    return test(state.bound, int(values.n), float(min(values.epsilon, D(1))), delta, capacity)


def with_vc_dim(state: State, vc_dim: int) -> State:
    bound = state.bound if BOUNDS[state.bound].uses_vc_dim else "vapnik"
    unknown = "n" if state.unknown == "capacity" else state.unknown
    return msgspec.structs.replace(
        state, page=BOUND_PAGE, bound=bound, unknown=unknown, vc_dim=vc_dim
    )


def known_answer() -> KnownAnswer[State]:
    return KnownAnswer(lambda _state: State(k=10, epsilon=0.01, delta=0.01), "71,439 examples")
