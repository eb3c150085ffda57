"""Sequential minimal optimisation: quick, in floats, and right to a tolerance.

Each step moves the two multipliers that promise the most (Fan, Chen and Lin, 2005).
"""

import math
from functools import lru_cache

import numpy as np

from statlearn_core.arrays import Floats, Ints
from statlearn_core.kernels import GramRows, Kernel
from statlearn_core.learners.svm_dual.arithmetic import InFloats, tolerance_share
from statlearn_core.progress import report

TOLERANCE = 1e-4  # on the optimality conditions, in units of the margin
_MOST_KEPT = 1_000_000  # distances


def optimise(
    kernel: Kernel, points: Floats, labels: Ints, beta: Floats, low: Floats, high: Floats, most: int
) -> tuple[int, Floats]:
    """Improve `beta` in place. Returns the steps taken, and y − Σ βⱼK(xⱼ, x) at every point."""
    rows, diagonal = GramRows(kernel, points), kernel.diagonal(points)
    flattest = max(np.abs(diagonal).max() * 1e-14, 1e-200)
    share = tolerance_share(kernel, points, float(high.max()))
    tolerance = max(TOLERANCE * share, InFloats.grain)
    residuals = labels - kernel.expansion(points, points[beta != 0], beta[beta != 0])
    # Added to the residuals, these hide the multipliers that are at a limit.
    cannot_rise, cannot_fall = np.where(beta < high, 0, -np.inf), np.where(beta > low, 0, np.inf)

    @lru_cache(_MOST_KEPT // len(points) + 1)
    def nearness(i: int) -> Floats:
        """1 over each point's distance from point i, in the feature space."""
        squares: Floats = np.maximum(diagonal - 2 * rows[i] + diagonal[i], flattest)
        return 1 / np.sqrt(squares)

    # Single numbers are quicker in lists.
    values, lows, highs, steps = beta.tolist(), low.tolist(), high.tolist(), 0
    while steps < most:
        if steps % 32 == 0:
            report()
        i = int((residuals + cannot_rise).argmax())
        gains = residuals.item(i) - residuals
        gains -= cannot_fall
        near = nearness(i)
        j = int((gains * near).argmax())
        if (gain := gains.item(j)) <= tolerance and gains.max() <= tolerance:
            break
        room_i, room_j = highs[i] - values[i], values[j] - lows[j]
        change = min(gain * near.item(j) * near.item(j), room_i, room_j)
        values[i] = highs[i] if change >= room_i * (1 - 1e-12) else values[i] + change
        values[j] = lows[j] if change >= room_j * (1 - 1e-12) else values[j] - change
        moved = rows[i] - rows[j]
        moved *= change
        residuals -= moved
        for k in (i, j):
            cannot_rise[k] = 0.0 if values[k] < highs[k] else -math.inf
            cannot_fall[k] = 0.0 if values[k] > lows[k] else math.inf
        steps += 1
    beta[:] = values
    return steps, residuals
