"""The four lengths in Novikoff's proof, along a run from 0.

If b moves by ηys, then ŵ = (w, b/√s) moves by ηy(x, √s), as if there were no bias. The best
hyperplane gives ŵ* = (w*, b*/√s)/c, where c is large enough that ‖ŵ*‖ ≤ 1.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from statlearn_core.arrays import Floats, Ints
from statlearn_core.exact.decimals import dot, log10
from statlearn_core.exact.separation import Gap
from statlearn_core.learners.novikoff import stretch_squared
from statlearn_core.learners.perceptron_history import History
from statlearn_core.progress import paced


@dataclass(frozen=True, eq=False)
class Squeeze:
    """k·gain ≤ ŵ·ŵ* ≤ ‖ŵ‖ ≤ √k·growth. All are kept as log₁₀, as they may be beyond floats."""

    updates: Ints
    along: Floats
    length: Floats
    gain: float
    growth: float

    def floor(self, log_updates: Floats) -> Floats:
        return self.gain + log_updates

    def ceiling(self, log_updates: Floats) -> Floats:
        return self.growth + log_updates / 2

    @property
    def meeting(self) -> float:
        """The k at which floor and ceiling meet, which is the bound."""
        return 2 * (self.growth - self.gain)


def squeeze(history: History, gap: Gap, bias: str, updates: Ints) -> Squeeze:
    """After each of these numbers of updates, none of which is 0."""
    step, stretch = history.examples.bias_step, stretch_squared(gap, bias)
    divisor = stretch * dot(gap.w, gap.w)
    along, length = [], []
    for update in paced(updates.tolist(), 10):
        w, b = history.hyperplane(update)
        share = b / step if step else 0
        along.append(_log_root((dot(w, gap.w) + share * gap.b) ** 2 / divisor))
        length.append(_log_root(dot(w, w) + share * b))
    gain = _log_root(history.eta**2 * gap.gamma_squared / stretch)
    growth = _log_root(history.eta**2 * (history.examples.points.radius_squared + step))
    return Squeeze(updates, np.array(along), np.array(length), gain, growth)


def _log_root(square: Fraction) -> float:
    return log10(square) / 2
