"""The dual perceptron with K(x, z) for x·z (Aizerman and others, 1964)."""

from typing import Any


def kernel_perceptron(x: Any, y: Any, K: Any) -> tuple[list[int], Any]:
    """(alpha, b). It never stops if the kernel cannot separate the points.

    No line separates XOR, but (x·z + 1)² does:

    >>> def K(x, z):
    ...     return (x[0] * z[0] + x[1] * z[1] + 1) ** 2
    >>> corners = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
    >>> kernel_perceptron(corners, [-1, 1, 1, -1], K)
    ([1, 1, 1, 1], 0)
    """
    m = len(x)
    R_squared = max(K(x_i, x_i) for x_i in x)
    alpha, b = [0] * m, 0
    i = right_in_a_row = 0
    while right_in_a_row < m:
        score = sum(alpha[j] * y[j] * K(x[j], x[i]) for j in range(m)) + b
        if y[i] * score <= 0:
            alpha[i] += 1
            b += y[i] * R_squared
            right_in_a_row = 0
        else:
            right_in_a_row += 1
        i = (i + 1) % m
    return alpha, b
