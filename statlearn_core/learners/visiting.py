"""The order in which the perceptron meets the points.

Random orders use PCG64's raw output, the one stream that NumPy promises never to change.
"""

import numpy as np

from statlearn_core.arrays import Ints
from statlearn_core.learners.mistakes import Examples
from statlearn_core.learners.perceptron_passes import Learner

ORDERS = ("cyclic", "shuffled", "random_mistake")


class Visiting:
    """With `random_mistake`, a pass is one check: of a point drawn from those now wrong."""

    def __init__(self, examples: Examples, order: str, seed: int) -> None:
        self.order = order
        self.checks_per_pass = 1 if order == "random_mistake" else len(examples)
        self._examples, self._seed = examples, seed
        self._stream = np.random.PCG64(seed) if order != "cyclic" else None
        self._last_shuffle: tuple[int, Ints] | None = None  # with the first check of its pass

    def next_pass(self, learner: Learner) -> None:
        if self._stream is None:
            learner.sweep(None)
        elif self.order == "shuffled":
            learner.sweep(self._shuffle(self._stream))
        elif len(wrong := np.flatnonzero(self._examples.wrong([learner.weights])[0])):
            learner.update([int(wrong[self._stream.random_raw() % len(wrong)])], [0])

    def point_at(self, check: int) -> int:
        """The point of a check, counted from 0, in the cyclic or shuffled order."""
        slot = check % self.checks_per_pass
        if self.order == "cyclic":
            return slot
        first, known = check - slot, self._last_shuffle
        if known is None or known[0] != first:
            known = first, self._shuffle(np.random.PCG64(self._seed).advance(first))
            self._last_shuffle = known
        return int(known[1][slot])

    def _shuffle(self, stream: "np.random.PCG64") -> Ints:
        return np.argsort(stream.random_raw(len(self._examples)), kind="stable")
