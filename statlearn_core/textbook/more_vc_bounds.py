"""Three more bounds on how far the true error may exceed the training error.

Each holds with probability 1 − delta. A class of VC dimension d gives n points
at most m(n) labellings.

>>> [round(f(50, 10_000, 0.05), 3) for f in (rademacher, parrondo, devroye)]
[0.331, 0.224, 0.215]
"""

from math import log, sqrt


def m(n: int, d: int) -> int:
    return int(n**d) + 1


def rademacher(d: int, n: int, delta: float) -> float:
    complexity = sqrt(2 * log(2 * n * m(n, d)) / n)
    return complexity + sqrt(2 / n * log(1 / delta)) + 1 / n


def parrondo(d: int, n: int, delta: float) -> float:
    """Parrondo and Van den Broek: the positive root of n ε² = 2ε + L."""
    L = log(6 * m(2 * n, d)) - log(delta)
    return (1 + sqrt(1 + n * L)) / n


def devroye(d: int, n: int, delta: float) -> float:
    """The positive root of 2n ε² = 4ε(1 + ε) + L, for n > 2."""
    L = log(4 * m(n**2, d)) - log(delta)
    return (1 + sqrt(1 + (n - 2) * L / 2)) / (n - 2)
