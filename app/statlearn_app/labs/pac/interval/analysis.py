"""The exact interval for the true error, after a test."""

from collections.abc import Iterator
from dataclasses import dataclass

from statlearn_app.labs.pac.state import State
from statlearn_core.estimation import binomial_interval


@dataclass(frozen=True)
class Interval:
    low: float
    high: float


def analyse(state: State, _previous: Interval | None) -> Iterator[Interval]:
    if state.errors <= state.trials:
        yield Interval(*binomial_interval(state.errors, state.trials, state.confidence))
