"""A batch is the first `trials` trials of a seed, so asking for more keeps those already run."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from statlearn_app.labs.experiments.state import State
from statlearn_core.arrays import Floats
from statlearn_core.experiments import Experiment, run

_SECONDS_BETWEEN_REPORTS = 0.4
_TRIALS_AT_ONCE = 10

E = TypeVar("E", bound=Experiment)


@dataclass(frozen=True, eq=False)
class Batch(Generic[E]):
    experiment: E
    seed: int
    rows: Floats  # one for each trial that has run


def batches(
    state: State, experiment: E, previous: Batch[E] | None, is_eager: bool = False
) -> Iterator[Batch[E]]:
    """Ever longer ones. An eager run gives its first few trials at once, to follow the mouse."""
    blocks = []
    if previous and (previous.experiment, previous.seed) == (experiment, state.seed):
        blocks.append(previous.rows[: state.trials])
    reported = -math.inf if is_eager else time.monotonic()
    for start in range(sum(map(len, blocks)), state.trials, _TRIALS_AT_ONCE):
        numbers = range(start, min(start + _TRIALS_AT_ONCE, state.trials))
        blocks.append(run(experiment, state.seed, numbers, state.trials))
        if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            yield Batch(experiment, state.seed, np.concatenate(blocks))
            reported = time.monotonic()
    yield Batch(experiment, state.seed, np.concatenate(blocks))
