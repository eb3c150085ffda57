"""Vapnik's confidence term Φ."""

from statlearn_app.contract.handover import SrmTest
from statlearn_app.labs.pac.bounds import base

_VAPNIK = r"\sqrt{\frac{$d $dot (\ln(2 $dot $n/$d)+1)-\ln($delta/4)}{$n}}"

WORDS = base.BoundWords(
    title="VC bound Φ (Vapnik, the lecture's)",
    legend="Vapnik's Φ",
    test=SrmTest,
    statement=rf"$eps = {_VAPNIK}",
    conclusion="no hypothesis's true error exceeds its training error by more than {epsilon}",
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
    remark="Slides may write η for δ, and “with probability η” where 1 − η is meant.",
    is_a_root=True,
)
