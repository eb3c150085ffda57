"""A VC dimension with no training error."""

from statlearn_app.contract.handover import RectangleTest
from statlearn_app.labs.pac.bounds import base

_BLUMER = r"\frac{4\log_2(2/$delta)+8 $dot $d \log_2(13/$eps)}{$eps}"

WORDS = base.BoundWords(
    title="VC: no training error (Blumer)",
    legend="Blumer et al., no training error",
    groups=("classic",),
    test=RectangleTest,
    statement=rf"$n \ge {_BLUMER}",
    grounds="Blumer's bound",
    promise=base.LEARNS,
    assumptions=base.NO_ERROR,
    argument=(
        (
            "Blumer, Ehrenfeucht, Haussler and Warmuth's theorem, quoted.",
            r"P(\text{a bad } h \text{ fits}) \le 2\,\Pi_H(2$n)\,2^{-$eps $n/2}",
        ),
        base.SAUER,
        (
            "That is at most δ once n exceeds both of these, as their sum does.",
            r"\frac{4}{$eps}\log_2\frac{2}{$delta},\quad\frac{8$d}{$eps}\log_2\frac{13}{$eps}",
        ),
    ),
    solved={
        "n": _BLUMER,
        "delta": r"2\,(13/$eps)^{2 $dot $d}\cdot 2^{-$n $dot $eps/4}",
        "capacity": r"\frac{$eps $dot $n-4\log_2(2/$delta)}{8\log_2(13/$eps)}",
    },
    remark=base.SUFFICES,
)
