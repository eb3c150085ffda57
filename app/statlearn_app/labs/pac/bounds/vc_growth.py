"""The VC bound with the polynomial growth function."""

from statlearn_app.contract.handover import SrmTest
from statlearn_app.labs.pac.bounds import base

_GROWTH = r"\sqrt{\frac{8}{$n}\ln\frac{4((2 $dot $n)^{$d}+1)}{$delta}}"

WORDS = base.BoundWords(
    title="VC: Learning From Data",
    legend="Learning From Data",
    groups=("classic", "polynomial"),
    test=SrmTest,
    statement=rf"$eps = {_GROWTH}",
    grounds="the VC inequality",
    promise=base.CLOSE,
    assumptions=base.ANY_ERROR,
    argument=(
        (
            "The Vapnik–Chervonenkis inequality, quoted: only labellings of two samples count.",
            rf"P(\exists h: |{base.GAP}|>$eps) \le 4\,\Pi_H(2$n)e^{{-$n {{$eps}}^2/8}}",
        ),
        ("The labellings of 2n points are polynomially many.", r"\Pi_H(2$n) \le (2$n)^{$d}+1"),
        (base.DEMAND, r"4((2$n)^{$d}+1)e^{-$n {$eps}^2/8} \le $delta"),
    ),
    solved={
        "epsilon": _GROWTH,
        "delta": r"4((2 $dot $n)^{$d}+1)\exp(-$n $dot {$eps}^2/8)",
    },
    remark="This is not Vapnik's Φ: it asks for at least eight times as many examples.",
    is_a_root=True,
)
