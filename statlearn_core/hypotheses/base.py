"""The interface of a hypothesis class.

A labelling of n points is an integer whose bit i is set where point i is +1.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from statlearn_core.arrays import Bools, Ints
from statlearn_core.exact.points import ExactPoints, as_exact_points


class Hypothesis(ABC):
    @property
    def dimension(self) -> int:
        return 2

    @abstractmethod
    def contains(self, points: ExactPoints) -> Bools:
        """Which points are in the +1 region."""

    def predict(self, points: ArrayLike) -> Ints:
        """The label, +1 or −1, of each of the points, of shape (n, d)."""
        exact = as_exact_points(points, dimension=self.dimension)
        return np.where(self.contains(exact), 1, -1)


@dataclass(frozen=True)
class Witness:
    """Points whose labels already conflict, none of which can be left out.

    `kind` names the argument, and `parts` groups the points by their role in it.
    """

    kind: str
    parts: tuple[tuple[int, ...], ...]

    @property
    def indices(self) -> tuple[int, ...]:
        return tuple(sorted({index for part in self.parts for index in part}))


class HypothesisClass(ABC):
    id: ClassVar[str]
    vc_dim: ClassVar[int | None]  # None is infinite
    count_limit: ClassVar[int]  # the most points whose labellings are all listed
    any_dimension: ClassVar[bool] = False

    def growth(self, n: int) -> int | None:
        """The most labellings that n ≥ 1 points can have, where a closed form is known."""
        return None

    @abstractmethod
    def labellings(self, points: ExactPoints) -> set[int]:
        """Every labelling that the class realises on at least one point."""

    @abstractmethod
    def explain(self, points: ExactPoints, labels: Ints) -> Hypothesis | Witness:
        """A hypothesis that gives these labels, or the reason why none does."""


def pack(rows: Bools) -> list[int]:
    """Each row as a labelling."""
    packed = np.packbits(rows, axis=1, bitorder="little")
    width, data = packed.shape[1], packed.tobytes()
    return [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]


def labelling_of(labels: Ints) -> int:
    return int.from_bytes(np.packbits(labels > 0, bitorder="little").tobytes(), "little")


def labels_of(labelling: int, count: int) -> Ints:
    return np.array([1 if labelling >> index & 1 else -1 for index in range(count)], dtype=np.int64)
