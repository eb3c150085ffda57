"""The on-line perceptron, with its whole history."""

from array import array
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from statlearn_core.arrays import (
    Floats,
    InputError,
    Ints,
    as_cells,
    as_number,
    as_positive,
    as_whole,
    confirm,
    frozen,
    require_choice,
)
from statlearn_core.exact.decimals import Row, decimal_value
from statlearn_core.exact.point_margins import Margins
from statlearn_core.exact.points import ExactPoints, as_examples, as_hyperplane
from statlearn_core.learners.given_separator import SeparatorBound, bound_for
from statlearn_core.learners.mistake_counts import hyperplane_after
from statlearn_core.learners.mistakes import TIES, Examples
from statlearn_core.learners.novikoff import bias_step
from statlearn_core.learners.perceptron_checks import repeats, separates, sums_its_updates
from statlearn_core.learners.perceptron_history import History
from statlearn_core.learners.perceptron_passes import Learner
from statlearn_core.learners.visiting import ORDERS, Visiting

__all__ = ["mistake_bound", "train", "weights_after"]

BIAS_RULES = ("radius", "unit", "none")
_LARGEST_ETA = 1e50  # keeps η·R² finite for every allowed coordinate
_MOST_MISTAKES = 10**12  # on one point
_LARGEST_START = 10**150  # in units of η; keeps every score finite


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
    that the rule can find none. Running out of budget proves nothing. Under the bias rule "none"
    with a `b0` or a tie rule, a repeat proves only a loop, so only the cyclic order stops at one.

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
        """η times each point's number of updates, of shape (n,), so that w = w₀ + Σ αᵢyᵢxᵢ."""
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
    w0: ArrayLike | None = None,
    b0: float = 0.0,
    ties: str = "mistake",
    max_passes: int | None = None,
    tolerance: float = 0.0,
    pause_after: int | None = None,
) -> Run:
    """Rosenblatt's perceptron (1958) on X of shape (n, d) and y of shape (n,).

    Where y(w·x + b) ≤ 0, w moves by ηyx, and b by ηyR² ("radius"), ηy ("unit") or not at all
    ("none"). `order` is "cyclic", "shuffled" (anew for each pass) or "random_mistake".
    It starts at `w0`, of shape (d,), and `b0`: 0 unless given. With `ties` as "negative" or
    "positive", a score of 0 predicts that label, and is a mistake only for the other.
    With `max_passes` it stops after so many passes, and no longer at weights that come back.
    A score within `tolerance` of 0 is 0, which suits rounded coordinates such as √2.
    `pause_after` so many passes gives the beginning of the same run, or all of a shorter one.

    >>> run = train([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1])
    >>> len(run.mistakes), run.w.tolist(), run.b
    (17, [4.0, 3.0], -6.0)
    """
    points, labels = as_examples(X, y)
    as_positive(eta, "eta", _LARGEST_ETA)
    require_choice(bias, "bias", BIAS_RULES)
    require_choice(order, "order", ORDERS)
    require_choice(ties, "ties", tuple(TIES))
    as_number(tolerance, "tolerance")
    if not 0 <= tolerance <= _LARGEST_START * float(eta):
        raise InputError(f"tolerance must be from 0 to 1e150 times eta, got {tolerance}")
    rate = decimal_value(eta)
    step = bias_step(points.radius_squared if bias == "radius" else Fraction(0), bias)
    start = _start(w0, b0, points, rate)
    examples = Examples(points, labels, step, start, ties, decimal_value(tolerance) / rate)
    visiting = Visiting(examples, order, as_whole(seed, "seed"))
    repeat_ends = order == "cyclic" or bias != "none" or (ties == "mistake" and not b0)
    budget = as_whole(max_updates, "max_updates")
    passes = None if max_passes is None else as_whole(max_passes, "max_passes")
    repeat_ends &= passes is None
    if pause_after is not None:
        pause = as_whole(pause_after, "pause_after")
        passes = pause if passes is None else min(passes, pause)
    run = _learn(examples, visiting, rate, budget, passes, repeat_ends)
    confirm(sums_its_updates(run.history), "the perceptron's last line")
    if run.converged:
        confirm(separates(run.history), "the perceptron's last line")
    if run.repeats_pass is not None:
        since = run.repeats_pass * visiting.checks_per_pass
        confirm(repeats(run.history, since), "the perceptron's loop")
    return run


def mistake_bound(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float = 0.0, bias: str = "radius"
) -> SeparatorBound:
    """Novikoff's bound (1962) on the updates from a start at 0, for the separator w·x + b = 0.

    X has shape (n, d), y has shape (n,), and w, of shape (d,), need not be a unit vector. With γ
    its margin and b* = b/‖w‖, the bound is (2R/γ)² under "radius", or 2(R² + b*²)/γ² if |b*| > R.
    It is (R² + 1)(1 + b*²)/γ² under "unit", and (R/γ)² under "none", which needs b = 0.

    >>> found = mistake_bound([[3, 4], [-1, -2]], [1, -1], [0, 1], bias="none")
    >>> found.radius_squared, found.gamma_squared, found.bound
    (Fraction(25, 1), Fraction(4, 1), Fraction(25, 4))
    """
    points, labels = as_examples(X, y)
    require_choice(bias, "bias", BIAS_RULES)
    margins = Margins(points, labels, *as_hyperplane(w, b, points, ""))
    if not any(margins.w):
        raise InputError("w must have an entry that is not 0")
    return bound_for(margins, bias)


def weights_after(
    X: ArrayLike,
    y: ArrayLike,
    counts: ArrayLike,
    eta: float = 1.0,
    bias: str = "radius",
    *,
    w0: ArrayLike | None = None,
    b0: float = 0.0,
) -> Weights:
    """The weights after so many mistakes on each point: the dual form of Aizerman et al. (1964).

    X has shape (n, d), and y and `counts` have shape (n,). The rest is as in `train`.

    >>> weights_after([[1, 2], [3, 0]], [1, -1], [2, 1], bias="unit")
    Weights(w=array([-1.,  4.]), b=1.0)
    """
    points, labels = as_examples(X, y)
    as_positive(eta, "eta", _LARGEST_ETA)
    require_choice(bias, "bias", BIAS_RULES)
    cells, _ = as_cells(counts, "counts", "whole numbers")
    if cells.shape != (len(points),):
        raise InputError(f"counts must have shape ({len(points)},), got {cells.shape}")
    times = [as_whole(count, "each of counts", most=_MOST_MISTAKES) for count in cells.tolist()]
    start = as_hyperplane(w0, b0, points, "0")
    w, b = hyperplane_after(points, labels, times, decimal_value(eta), bias, start)
    return Weights(frozen(np.array(w, dtype=np.float64)), float(b))


def _start(w0: ArrayLike | None, b0: float, points: ExactPoints, eta: Fraction) -> list[Fraction]:
    """(w₀, b₀)/η."""
    w, b = as_hyperplane(w0, b0, points, "0")
    start = [value / eta for value in (*w, b)]
    if max(map(abs, start)) > _LARGEST_START:
        raise InputError("w0 and b0 must be at most 1e150 times eta in size")
    return start


def _learn(
    examples: Examples,
    visiting: Visiting,
    eta: Fraction,
    budget: int,
    passes: int | None,
    repeat_ends: bool,
) -> Run:
    learner = Learner(examples, budget)
    mistakes, updates_in_pass = learner.mistakes, array("q")
    pass_that_began_with: dict[Row | int, int] = {}

    def history(checks: int | None = None) -> History:
        """It ends with its last update, unless it has so many `checks`."""
        first_checks = np.arange(len(updates_in_pass), dtype=np.int64) * visiting.checks_per_pass
        update_checks = first_checks.repeat(updates_in_pass)
        update_checks += learner.slots
        points, times = (
            frozen(np.array(mistakes, dtype=np.int64)[:budget]),
            frozen(update_checks[:budget]),
        )
        if checks is None:
            checks = times.item(-1) + 1 if budget else 0
        return History(examples, visiting, eta, points, times, checks, learner.snapshots)

    for this_pass in count():
        first_check, updates_before = this_pass * visiting.checks_per_pass, len(mistakes)
        if this_pass == passes:
            return Run("budget", None, history(first_check))
        earlier = pass_that_began_with.setdefault(examples.coarse(learner.total), this_pass)
        if earlier != this_pass and repeat_ends:
            return Run("repeated", earlier, history(first_check))
        visiting.next_pass(learner)
        updates_in_pass.append(len(mistakes) - updates_before)
        if len(mistakes) > budget:
            return Run("budget", None, history())
        if len(mistakes) == updates_before:
            break
    clean_pass = 0 if visiting.order == "random_mistake" else len(examples)
    return Run("converged", None, history(first_check + clean_pass))
