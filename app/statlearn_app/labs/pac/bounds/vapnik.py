"""Vapnik's confidence term Φ."""

from statlearn_app.contract.handover import SrmTest
from statlearn_app.labs.pac.bounds import base

_VAPNIK = r"\sqrt{\frac{$d $dot (\ln(2 $dot $n/$d)+1)-\ln($delta/4)}{$n}}"

WORDS = base.BoundWords(
    title="VC: Vapnik's Φ",
    legend="Vapnik's Φ",
    groups=("classic",),
    test=SrmTest,
    statement=rf"$eps = {_VAPNIK}",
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
)
