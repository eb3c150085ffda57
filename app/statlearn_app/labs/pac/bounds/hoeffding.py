"""A finite class with any training error."""

from decimal import Decimal as D

from statlearn_app.contract.handover import CoinTest
from statlearn_app.labs.pac import slips
from statlearn_app.labs.pac.bounds import base
from statlearn_app.labs.pac.solution import Quantities
from statlearn_app.text.markup import Markup


def _size_slips(values: Quantities) -> slips.Slips:
    logarithms = values.capacity + D(2).ln() - values.ln_delta
    yield logarithms / (2 * values.epsilon), Markup("That has ε in place of ε².")
    yield logarithms / values.epsilon**2, Markup("That leaves out the 2 in the exponent.")
    yield from slips.divided(slips.in_numerator(values, 2), 2 * values.epsilon**2)


def _epsilon_slips(values: Quantities) -> slips.Slips:
    return slips.roots(slips.divided(slips.in_numerator(values, 2), 2 * values.n))


WORDS = base.BoundWords(
    title="Finite H: Hoeffding, two-sided",
    legend="Hoeffding",
    groups=("finite", "one-sided"),
    test=CoinTest,
    statement=r"2\,{\color{best}{|H|}}\exp({-}2 $n {$eps}^2) \le $delta",
    grounds="Hoeffding's inequality",
    promise=base.CLOSE,
    assumptions=base.ANY_ERROR,
    argument=(
        (
            "Hoeffding's inequality: one hypothesis's training error is near its true error.",
            rf"P(|{base.GAP}|>$eps) \le 2e^{{-2 $n {{$eps}}^2}}",
        ),
        (
            "The learner may pick any of |H| hypotheses: the union bound.",
            r"P(\text{any is that far off}) \le 2|H|e^{-2 $n {$eps}^2}",
        ),
        (f"{base.DEMAND} Take logarithms.", r"\ln 2+$lnH-2 $n {$eps}^2 \le \ln $delta"),
    ),
    solved={
        "n": r"\frac{$lnH+\ln(2/$delta)}{2 $dot {$eps}^2}",
        "epsilon": r"\sqrt{\frac{$lnH+\ln(2/$delta)}{2 $dot $n}}",
        "delta": r"2\exp($lnH-2 $dot $n $dot {$eps}^2)",
        "capacity": r"2 $dot $n $dot {$eps}^2-\ln(2/$delta)",
    },
    remark="For a large H, allowing training error costs a factor of about 1/(2ε) in examples.",
    is_a_root=True,
    size_slips=_size_slips,
    epsilon_slips=_epsilon_slips,
)
