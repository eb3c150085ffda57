"""The perceptron in dual form: w = Σ alpha[j] y[j] x[j] is never built."""

from typing import Any


def dual_perceptron(x: Any, y: Any, eta: Any = 1) -> tuple[list[Any], Any]:
    """(alpha, b). It never stops if no hyperplane separates the points.

    >>> dual_perceptron([[1, 0], [2, 0]], [-1, 1])
    ([5, 4], -4)
    """
    m = len(x)
    G = [[dot(x_i, x_j) for x_j in x] for x_i in x]  # the Gram matrix
    R_squared = max(G[i][i] for i in range(m))
    alpha, b = [0] * m, 0
    i = right_in_a_row = 0
    while right_in_a_row < m:
        score = sum(alpha[j] * y[j] * G[j][i] for j in range(m)) + b
        if y[i] * score <= 0:
            alpha[i] += eta
            b += eta * y[i] * R_squared
            right_in_a_row = 0
        else:
            right_in_a_row += 1
        i = (i + 1) % m
    return alpha, b


def dot(u: Any, v: Any) -> Any:
    return sum(u_j * v_j for u_j, v_j in zip(u, v, strict=True))
