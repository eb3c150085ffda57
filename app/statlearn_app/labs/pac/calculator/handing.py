"""What the calculator takes from other labs, and what it hands to them."""

from decimal import Decimal as D

from msgspec.structs import replace

from statlearn_app.contract.commands import Command, Edit
from statlearn_app.contract.handover import BoundTest, VcDimension
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.pac import entries
from statlearn_app.labs.pac.bounds import WORDS
from statlearn_app.labs.pac.calculator import CALCULATOR
from statlearn_app.labs.pac.solution import Solution
from statlearn_app.labs.pac.state import State
from statlearn_core.exact.digits import precision
from statlearn_core.theory.bounds import BOUNDS


def take_vc_dimension(now: Showing[State, object], handed: VcDimension) -> Command:
    state = now.state
    bound = state.bound if BOUNDS[state.bound].uses_vc_dim else "vapnik"
    unknown = "n" if state.unknown == "capacity" else state.unknown
    taken = replace(state, **CALCULATOR, bound=bound, unknown=unknown, vc_dim=handed.value)
    return Edit(taken, "Take VC dimension")


def test_of(state: State, result: Solution | None) -> BoundTest | None:
    """The present answer, for a lab that can try it out."""
    test = WORDS[state.bound].test
    if result is None or test is None:
        return None
    values = result.values
    delta = float(entries.exact(state.delta))
    if state.unknown == "delta":
        with precision(20):
            delta = float(max(min(values.ln_delta, D(0)), D(-690)).exp())
    capacity = float(min(values.capacity, D("1e300")))
    return test(state.bound, int(values.n), float(min(values.epsilon, D(1))), delta, capacity)
