"""The on-line perceptron (Rosenblatt, 1958)."""

from typing import Any

import numpy as np


def perceptron(X: Any, y: Any, eta: Any = 1) -> tuple[int, list[Any], Any]:
    """(k, w, b) after k updates, for points X of shape (m, d) and m labels ±1.

    It never stops if no hyperplane separates the points.

    >>> perceptron([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1])
    (17, [4, 3], -6)
    """
    x, y = np.array(X, object), np.array(y, object)  # Fractions stay exact
    R_squared = max(x_i @ x_i for x_i in x)
    w, b, k = np.zeros_like(x[0]), 0, 0
    i = right_in_a_row = 0
    while right_in_a_row < len(x):
        if y[i] * (w @ x[i] + b) <= 0:
            w = w + eta * y[i] * x[i]
            b = b + eta * y[i] * R_squared
            k, right_in_a_row = k + 1, 0
        else:
            right_in_a_row += 1
        i = (i + 1) % len(x)
    return k, w.tolist(), b
