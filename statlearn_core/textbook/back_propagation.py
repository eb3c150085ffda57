"""One step of back-propagation (Rumelhart, Hinton and Williams, 1986).

Hidden unit j gives h[j] = tanh(w[j]·x + b[j]). The score is v·h + v0, and
the loss on an example (x, y) is ln(1 + exp(−y·score)).
"""

from math import exp, tanh
from typing import Any


def back_propagation(network: Any, x: Any, y: int, eta: float) -> Any:
    """The network (w, b, v, v0) after one step down the loss's gradient.

    >>> back_propagation(([[0, 0]], [0], [1], 0), x=[2, 4], y=+1, eta=1)
    ([[1.0, 2.0]], [0.5], [1.0], 0.5)
    """
    w, b, v, v0 = network
    units, inputs = range(len(w)), range(len(x))

    # Forwards: from the input to the score.
    h = [tanh(sum(w[j][i] * x[i] for i in inputs) + b[j]) for j in units]
    score = sum(v[j] * h[j] for j in units) + v0

    # Backwards: the loss's slope in the score, then in each unit's input.
    slope = -y / (1 + exp(y * score))
    delta = [slope * v[j] * (1 - h[j] ** 2) for j in units]

    w = [[w[j][i] - eta * delta[j] * x[i] for i in inputs] for j in units]
    b = [b[j] - eta * delta[j] for j in units]
    v = [v[j] - eta * slope * h[j] for j in units]
    return w, b, v, v0 - eta * slope
