"""The order in which the perceptron meets the points.

Random orders use PCG64's raw output, the one stream that NumPy promises never to change.
"""

from collections.abc import Iterator

import numpy as np

from statlearn_core.arrays import Ints
from statlearn_core.learners.mistakes import Examples

ORDERS = ("cyclic", "shuffled", "random_mistake")


class Visiting:
    """With `random_mistake`, a pass is one check: of a point drawn from those now wrong."""

    def __init__(self, examples: Examples, order: str, seed: int) -> None:
        self.order = order
        self.checks_per_pass = 1 if order == "random_mistake" else len(examples)
        self._examples, self._seed = examples, seed
        self._stream = np.random.PCG64(seed) if order != "cyclic" else None

    def next_pass(self, weights: list[int]) -> Iterator[tuple[int, int]]:
        """The pass's mistakes as (slot, point). The caller updates `weights` in place."""
        if self._stream is None:
            return self._examples.mistakes_along(None, weights)
        if self.order == "shuffled":
            return self._examples.mistakes_along(self._shuffle(self._stream), weights)
        wrong = np.flatnonzero(self._examples.wrong([tuple(weights)])[0])
        return iter([(0, int(wrong[self._stream.random_raw() % len(wrong)]))] if len(wrong) else [])

    def point_at(self, check: int) -> int:
        """The point of a check, counted from 0, in the cyclic or shuffled order."""
        slot = check % self.checks_per_pass
        if self.order == "cyclic":
            return slot
        return int(self._shuffle(np.random.PCG64(self._seed).advance(check - slot))[slot])

    def _shuffle(self, stream: "np.random.PCG64") -> Ints:
        return np.argsort(stream.random_raw(len(self._examples)), kind="stable")
