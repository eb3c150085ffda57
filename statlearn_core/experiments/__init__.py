"""Simulations that set what is observed beside what is exact and what is bounded."""

from collections.abc import Sequence
from typing import ClassVar, Protocol

import numpy as np

from statlearn_core.arrays import Floats
from statlearn_core.draws import Draws
from statlearn_core.progress import report


class Trial(Protocol):
    @property
    def row(self) -> Sequence[float]: ...


class Experiment(Protocol):
    columns: ClassVar[tuple[str, ...]]

    def trial(self, seed: int, number: int) -> Trial:
        """Depends on nothing else, so a batch can be extended and any trial shown again."""


def stream(seed: int, *purpose: int) -> Draws:
    return Draws([seed, len(purpose), *purpose])


def run(experiment: Experiment, seed: int, numbers: range, total: int | None = None) -> Floats:
    """One row for each trial."""
    rows = np.empty((len(numbers), len(experiment.columns)))
    for at, number in enumerate(numbers):
        report(number / (total or numbers.stop))
        rows[at] = experiment.trial(seed, number).row
    return rows
