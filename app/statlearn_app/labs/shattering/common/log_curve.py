"""Counts that are too large for floats, as a curve."""

import math
from collections.abc import Callable

import numpy as np

from statlearn_core.arrays import Floats


def log_curve(count: Callable[[int], int | None], sizes: range) -> Floats:
    """Its heights are log₁₀, and it has a gap where a count is not known."""
    return np.array([(n, math.log10(count(n) or math.nan)) for n in sizes]).reshape(-1, 2)
