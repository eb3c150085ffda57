"""What the rule “+ where sin ωx > 0” shatters, although it has one parameter (Vapnik, 1995).

An angle is given in half-turns, which are multiples of π, so that every sign is exact.
"""

from collections.abc import Sequence
from fractions import Fraction

from statlearn_core.arrays import confirm


def sine_sign(half_turns: Fraction) -> int:
    """The sign of sin(π·half_turns), which is 1, 0 or −1."""
    whole, rest = divmod(half_turns, 1)
    return 0 if not rest else -1 if whole % 2 else 1


def frequency_for(labels: Sequence[int]) -> int:
    """The ω/π that gives the points 1/2, 1/4, 1/8, … these labels."""
    multiple = 1 + sum(1 << i for i, label in enumerate(labels, 1) if label < 0)
    signs = [sine_sign(Fraction(multiple, 2**i)) for i in range(1, len(labels) + 1)]
    confirm(signs == list(labels), "the frequency")
    return multiple


def signs_of_multiples() -> dict[tuple[int, ...], Fraction]:
    """All the signs that the sines of θ, 2θ, 3θ and 4θ can have together, each with a θ/π.

    They change only at multiples of π/12, so those and the angles halfway between show them all.
    """
    angles = sorted((Fraction(k, 24) for k in range(48)), key=lambda angle: angle.denominator)
    return {tuple(sine_sign(k * angle) for k in (1, 2, 3, 4)): angle for angle in angles[::-1]}
