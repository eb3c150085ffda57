"""What a perceptron run claims, checked on the points with no part of the training."""

import numpy as np

from statlearn_core.exact.decimals import rounding_share
from statlearn_core.exact.separation_checks import signed_sum
from statlearn_core.learners.mistakes import TIES
from statlearn_core.learners.perceptron_history import History


def separates(history: History) -> bool:
    """Whether the last weights get every point right."""
    examples = history.examples
    *w, b = examples.fractions(history.weights(len(history.mistakes)))
    signs = examples.points.signs(w, b, examples.tolerance)
    return bool((np.where(signs, signs, TIES[examples.ties]) == examples.labels).all())


def repeats(history: History, since_check: int) -> bool:
    """Whether there are updates from that check on, and they sum to 0, within any tolerance."""
    examples = history.examples
    counts = np.bincount(history.mistakes[history.updates_within(since_check) :])
    mix = {at: counts.item(at) for at in np.flatnonzero(counts).tolist()}
    if not mix:
        return False
    *along, bias = signed_sum(examples.points, examples.labels, mix)
    most = examples.weight_tolerance * examples.points.scale
    return max(map(abs, along)) <= most and not bias * examples.bias_step


def sums_its_updates(history: History) -> bool:
    """Whether the last weights are the start plus all the updates, to within rounding."""
    examples, updates = history.examples, len(history.mistakes)
    points, pulls = examples.points, history.counts(updates) * examples.labels
    moves = zip(history.weights(updates), examples.start, examples.units, strict=True)
    *along, bias = ((end - start) / unit for end, start, unit in moves)
    slack = rounding_share(len(points)) * updates * points.sizes + 1e-300
    return bool(
        (np.abs(pulls.astype(float) @ points.floats - along) <= slack).all()
        and bias == float(examples.bias_step * int(pulls.sum()))
    )
