"""The on-line perceptron, with its whole history."""

from array import array
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count
from operator import add
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from statlearn_core.arrays import Floats, Ints, as_positive, as_whole, frozen, require_choice
from statlearn_core.exact.decimals import Row, decimal_value
from statlearn_core.exact.points import ExactPoints, as_examples
from statlearn_core.learners.mistakes import Examples
from statlearn_core.learners.perceptron_history import SNAPSHOT_EVERY, History
from statlearn_core.learners.visiting import ORDERS, Visiting
from statlearn_core.progress import report

__all__ = ["train"]

BIAS_RULES = ("radius", "unit", "none")
_LARGEST_ETA = 1e50  # keeps η·R² finite for every allowed coordinate


@dataclass(frozen=True, eq=False)
class Weights:
    """The hyperplane w·x + b = 0, with w of shape (d,).

    >>> train([[1, 2]], [1]).state(1)
    Weights(w=array([1., 2.]), b=5.0)
    """

    w: Floats
    b: float


@dataclass(frozen=True, eq=False)
class Run:
    """`outcome` is "repeated" if a pass began with the weights of an earlier one, `repeats_pass`.

    Every update gains ground along any separating hyperplane, so weights that come back prove
    that the rule can find none. Running out of budget proves nothing.

    >>> train([[0], [1], [2]], [1, -1, 1]).outcome
    'repeated'
    """

    outcome: Literal["converged", "repeated", "budget"]
    repeats_pass: int | None
    history: History = field(repr=False)

    @property
    def converged(self) -> bool:
        return self.outcome == "converged"

    @property
    def mistakes(self) -> Ints:
        """The point index of each of the k updates, of shape (k,)."""
        return self.history.mistakes

    @property
    def w(self) -> Floats:
        return self.state(len(self.mistakes)).w

    @property
    def b(self) -> float:
        return self.state(len(self.mistakes)).b

    @property
    def alpha(self) -> Floats:
        """η times each point's number of updates, of shape (n,), so that w = Σ αᵢyᵢxᵢ."""
        counts = self.history.counts(len(self.mistakes)).tolist()
        eta = self.history.eta
        return frozen(np.array([times * eta.numerator / eta.denominator for times in counts]))

    def state(self, k: int) -> Weights:
        """The weights after k updates."""
        w, b = self.history.hyperplane(as_whole(k, "k", most=len(self.mistakes)))
        return Weights(frozen(np.array(w, dtype=np.float64)), float(b))


def train(
    X: ArrayLike,
    y: ArrayLike,
    eta: float = 1.0,
    bias: str = "radius",
    max_updates: int = 100_000,
    *,
    order: str = "cyclic",
    seed: int = 0,
) -> Run:
    """Rosenblatt's perceptron (1958) from w = 0, b = 0, on X of shape (n, d) and y of shape (n,).

    Where y(w·x + b) ≤ 0, w moves by ηyx, and b by ηyR² ("radius"), ηy ("unit") or not at all
    ("none"). `order` is "cyclic", "shuffled" (anew for each pass) or "random_mistake".

    >>> run = train([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1])
    >>> len(run.mistakes), run.w.tolist(), run.b
    (17, [4.0, 3.0], -6.0)
    """
    points, labels = as_examples(X, y)
    as_positive(eta, "eta", _LARGEST_ETA)
    require_choice(bias, "bias", BIAS_RULES)
    require_choice(order, "order", ORDERS)
    examples = Examples(points, labels, bias_step(points, bias))
    visiting = Visiting(examples, order, as_whole(seed, "seed"))
    return _learn(examples, visiting, decimal_value(eta), as_whole(max_updates, "max_updates"))


def bias_step(points: ExactPoints, bias: str) -> Fraction:
    """What an update adds to b, in units of ηy."""
    return points.radius_squared if bias == "radius" else Fraction(bias == "unit")


def _learn(examples: Examples, visiting: Visiting, eta: Fraction, budget: int) -> Run:
    weights = list(examples.zero)
    mistakes, update_checks, snapshots = array("q"), array("q"), [examples.zero]
    pass_that_began_with: dict[Row, int] = {}

    def history(checks: int) -> History:
        points, times = (frozen(np.array(log, dtype=np.int64)) for log in (mistakes, update_checks))
        return History(examples, visiting, eta, points, times, checks, snapshots)

    for this_pass in count():
        first_check, updates_before = this_pass * visiting.checks_per_pass, len(mistakes)
        earlier = pass_that_began_with.setdefault(tuple(weights), this_pass)
        if earlier != this_pass:
            return Run("repeated", earlier, history(first_check))
        for slot, point in visiting.next_pass(weights):
            if len(mistakes) == budget:
                return Run("budget", None, history(update_checks[-1] + 1 if budget else 0))
            weights[:] = map(add, weights, examples.updates[point])
            mistakes.append(point)
            update_checks.append(first_check + slot)
            if len(mistakes) % SNAPSHOT_EVERY == 0:
                snapshots.append(tuple(weights))
                report(len(mistakes) / budget)
        if len(mistakes) == updates_before:
            break
    clean_pass = 0 if visiting.order == "random_mistake" else len(examples)
    return Run("converged", None, history(first_check + clean_pass))
