"""The best union of each number of intervals on one sample, with its errors and its bound."""

from collections.abc import Iterator

from statlearn_app.labs.overfitting.state import State
from statlearn_core.theory import structural_risk
from statlearn_core.theory.structural_risk import Study


def inputs(state: State) -> object:
    return state.union, state.seed, state.n, state.delta, state.bound


def study_of(state: State) -> Study:
    return structural_risk.study(
        state.n, state.intervals, state.noise, state.delta, state.seed, state.bound
    )


def analyse(state: State, _previous: Study | None) -> Iterator[Study]:
    yield study_of(state)
