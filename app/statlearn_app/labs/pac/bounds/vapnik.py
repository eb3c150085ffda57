"""Vapnik's confidence term Φ."""

from decimal import Decimal as D

from statlearn_app.contract.handover import SrmTest
from statlearn_app.labs.pac import slips
from statlearn_app.labs.pac.bounds import base
from statlearn_app.labs.pac.solution import Quantities
from statlearn_app.text.markup import Markup

_VAPNIK = r"\sqrt{\frac{$d $dot (\ln(2 $dot $n/$d)+1)-\ln($delta/4)}{$n}}"


def _numerator_slips(values: Quantities) -> slips.Slips:
    d, risk = values.capacity, D(4).ln() - values.ln_delta
    growth = d * (2 * values.n / d).ln()
    yield from ((value + d, words) for value, words in slips.other_bases(growth + risk))
    yield growth + d - risk, Markup("Mind the sign: ln(δ/4) is negative, and it is subtracted.")
    yield growth + risk, Markup("That leaves out the + 1.")
    yield growth + d * (1 - D(2).ln()) + risk, Markup("That has n/d in place of 2n/d.")


WORDS = base.BoundWords(
    title="VC: Vapnik's Φ",
    legend="Vapnik's Φ",
    groups=("classic",),
    test=SrmTest,
    statement=rf"$eps = {_VAPNIK}",
    grounds="Vapnik's theorem",
    promise=base.NOT_MUCH_WORSE,
    assumptions=(*base.ANY_ERROR, "n is at least the VC dimension d."),
    argument=(
        (
            "Vapnik's theorem, quoted: only the labellings of two samples count, not |H|.",
            rf"P(\exists h: {base.GAP}>$eps) \le 4\,\Pi_H(2$n)e^{{-$n {{$eps}}^2}}",
        ),
        base.SAUER,
        (base.DEMAND, r"4\left(\frac{2e$n}{$d}\right)^{$d}e^{-$n {$eps}^2} \le $delta"),
    ),
    solved={
        "epsilon": _VAPNIK,
        "delta": r"4\exp($d $dot (\ln(2 $dot $n/$d)+1)-$n $dot {$eps}^2)",
    },
    remark="This ε is also called Φ. Where δ is written η, the bound holds with probability 1 − η.",
    outside=("Φ needs n ≥ d, but n = {n} and d = {d}", "$n < $d"),
    is_a_root=True,
    epsilon_slips=lambda values: slips.roots(slips.divided(_numerator_slips(values), values.n)),
)
