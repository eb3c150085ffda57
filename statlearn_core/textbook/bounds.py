"""Generalisation bounds. Each holds with probability 1 − delta.

H is the number of hypotheses, d the VC dimension, n the number of examples.

>>> consistent(H=2**32, epsilon=0.1, delta=0.1)
245
>>> round(vapnik(d=3, n=3021, delta=0.05), 4)
0.1
"""

from math import ceil, log, log2, sqrt

# With no training error: an n that keeps the true error within epsilon.


def consistent(H: int, epsilon: float, delta: float) -> int:
    return ceil((log(H) + log(1 / delta)) / epsilon)


def vc_consistent(d: int, epsilon: float, delta: float) -> int:
    """Blumer, Ehrenfeucht, Haussler and Warmuth, 1989."""
    return ceil((4 * log2(2 / delta) + 8 * d * log2(13 / epsilon)) / epsilon)


# With any training error: the epsilon by which the true error may exceed it.


def hoeffding(H: int, n: int, delta: float) -> float:
    return sqrt((log(H) + log(2 / delta)) / (2 * n))


def hoeffding_one_sided(H: int, n: int, delta: float) -> float:
    return sqrt((log(H) + log(1 / delta)) / (2 * n))


def vapnik(d: int, n: int, delta: float) -> float:
    """Φ, for n ≥ d."""
    return sqrt((d * (log(2 * n / d) + 1) - log(delta / 4)) / n)


def vc_growth(d: int, n: int, delta: float) -> float:
    """Abu-Mostafa, Magdon-Ismail and Lin, Learning From Data."""
    return sqrt(8 / n * (log(4 * ((2 * n) ** d + 1)) - log(delta)))
