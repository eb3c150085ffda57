"""The bound, solved for the quantity that is unknown."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal as D
from functools import partial

from statlearn_app.labs.pac import entries
from statlearn_app.labs.pac.calculator.curves import compare
from statlearn_app.labs.pac.families import FAMILIES
from statlearn_app.labs.pac.solution import Quantities, Solution
from statlearn_app.labs.pac.state import State, Unknown
from statlearn_core.exact.digits import digits_for, precision
from statlearn_core.theory.bounds import BOUNDS
from statlearn_core.theory.bounds.base import Bound


def inputs(state: State) -> object:
    capacities = state.family, state.size, state.k, state.vc_dim
    return state.bound, state.unknown, state.n, state.epsilon, state.delta, capacities


def analyse(state: State, _previous: Solution | None) -> Iterator[Solution]:
    solution = solve(state)
    yield solution
    n_is_given = state.unknown != "n" and not solution.vacuous
    comparison = compare(state.bound, solution.values, n_is_given, partial(solve, state))
    yield replace(solution, comparison=comparison)


def solve(state: State, rival: Bound | None = None) -> Solution:
    bound, family = rival or BOUNDS[state.bound], FAMILIES[state.family].maths
    with precision(digits_for()):
        rough = _given(state)
    digits = digits_for(rough.epsilon, rough.capacity if state.unknown == "n" else rough.n)
    with precision(digits):
        given = _given(state)
        values = _solved(bound, given, state.unknown)
        tight = _solved(bound.tighter, given, state.unknown) if bound.tighter else None
        largest, vacuous = None, values.vacuous
        if state.unknown == "capacity" and bound.uses_vc_dim:
            largest, vacuous = int(values.capacity) or None, not values.capacity
        elif state.unknown == "capacity" and not vacuous:
            largest = family.largest_k(values.capacity)
    in_range = bound.in_range(values.n, values.capacity)
    return Solution(values, vacuous, digits, in_range, largest, tight)


def _given(state: State) -> Quantities:
    capacities = {
        "vc_dim": lambda: D(state.vc_dim),
        "size": lambda: entries.ln(state.size),
        "k": lambda: FAMILIES[state.family].maths.ln_size(state.k),
    }
    n, epsilon, delta = map(entries.decimal, (state.n, state.epsilon, state.delta))
    return Quantities(n, epsilon, delta.ln(), capacities[state.capacity_field]())


def _solved(bound: Bound, given: Quantities, unknown: Unknown) -> Quantities:
    n, epsilon, ln_delta, capacity = given.n, given.epsilon, given.ln_delta, given.capacity
    match unknown:
        case "n":
            return replace(given, n=D(bound.sample_size(epsilon, ln_delta, capacity)))
        case "epsilon":
            return replace(given, epsilon=bound.checked_epsilon(n, ln_delta, capacity))
        case "delta":
            return replace(given, ln_delta=bound.checked_ln_delta(n, epsilon, capacity))
        case "capacity":
            return replace(given, capacity=bound.capacity(n, epsilon, ln_delta))
