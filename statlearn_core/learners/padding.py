"""Points with a random padding of one length, spread over many irrelevant features.

Each of a padding's N coordinates is ±length/√N. A linear learner sees only scalar products, and
those need only how often two paddings' signs agree, so the signs are kept as bits.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from operator import add

import numpy as np
from numpy.typing import NDArray

from statlearn_core.arrays import BigInts, Ints, confirm, frozen
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.exact.points import ExactPoints
from statlearn_core.learners.novikoff import bias_step
from statlearn_core.progress import paced, report

MOST_FEATURES, MOST_POINTS = 1_000_000, 200


@dataclass(frozen=True)
class Padding:
    features: int
    length: float
    seed: int

    def gram(self, points: ExactPoints) -> tuple[BigInts, Fraction]:
        """The padded points' scalar products, as whole multiples of a unit, and that unit."""
        rows = np.array([points.row(at) for at in range(len(points))], dtype=object)
        share = decimal_value(self.length) ** 2 * points.scale**2 / self.features
        signs = _sign_products(self.seed, len(points), self.features).astype(object)
        whole: BigInts = rows @ rows.T * share.denominator + signs * share.numerator
        return whole, Fraction(1, points.scale**2 * share.denominator)

    def radius_squared(self, points: ExactPoints) -> Fraction:
        return points.radius_squared + decimal_value(self.length) ** 2

    def updates(
        self,
        points: ExactPoints,
        labels: Ints,
        bias: str,
        most: int,
        tolerance: Fraction = Fraction(0),
    ) -> int | None:
        """Of the dual perceptron, from 0 and in order. None if `most` are too few."""
        gram, unit = self.gram(points)
        step = int(bias_step(self.radius_squared(points), bias) / unit)
        tie = int(tolerance / unit)
        gains = ((gram + step) * np.outer(labels, labels).astype(object)).tolist()
        size = len(labels)
        margins, counts, point = [0] * size, [0] * size, -1
        for done in paced(range(most + 1), 100):
            for _ in range(size):
                point = (point + 1) % size
                if margins[point] <= tie:
                    break
            else:
                pulls = (labels * counts).astype(object)
                used = np.flatnonzero(pulls)
                scores = pulls[used] @ gram[used] + step * pulls.sum()
                confirm((labels * scores > 0).all(), "the perceptron's last line")
                return done
            margins = list(map(add, margins, gains[point]))
            counts[point] += 1
        return None


def sign_bits(seed: int, point: int, features: int) -> NDArray[np.uint64]:
    """Lowest first, and 0 past the last. More features only add to those that fewer have."""
    words = np.random.PCG64([seed, point]).random_raw(-(-features // 64))
    words[-1] &= np.uint64(2 ** (features % 64 or 64) - 1)
    return words


@lru_cache(32)
def _sign_products(seed: int, count: int, features: int) -> Ints:
    bits = np.array([sign_bits(seed, point, features) for point in range(count)])
    differences = np.zeros((count, count), np.int64)
    for point in range(count):
        report(point / count)
        differences[point, :point] = np.bitwise_count(bits[:point] ^ bits[point]).sum(axis=1)
    return frozen(features - 2 * (differences + differences.T))
