"""A finite class with no training error."""

from statlearn_app.contract.handover import ConjunctionTest
from statlearn_app.labs.pac.bounds import base

_LN_RISK = r"\ln(1/$delta)"

WORDS = base.BoundWords(
    title="Finite H: no training error",
    legend="no training error",
    groups=("finite", "one-sided"),
    test=ConjunctionTest,
    statement=rf"$n \ge \frac{{$lnH+{_LN_RISK}}}{{$eps}}",
    promise=base.LEARNS,
    assumptions=base.NO_ERROR,
    argument=(
        (
            "Call h bad if its true error exceeds ε. It is unlikely to fit n examples.",
            r"P(\text{one bad } h \text{ fits}) \le (1-$eps)^{$n}",
        ),
        (
            "There are at most |H| bad ones: the union bound. And 1 − ε ≤ exp(−ε).",
            r"P(\text{any fits}) \le |H|(1-$eps)^{$n} \le |H|e^{-$eps $n}",
        ),
        (f"{base.DEMAND} Take logarithms.", r"$lnH-$eps $n \le \ln $delta"),
    ),
    solved={
        "n": rf"\frac{{$lnH+{_LN_RISK}}}{{$eps}}",
        "epsilon": rf"\frac{{$lnH+{_LN_RISK}}}{{$n}}",
        "delta": r"\exp($lnH-$eps $dot $n)",
        "capacity": rf"$eps $dot $n-{_LN_RISK}",
    },
    remark=base.SUFFICES,
    tighter_legend="the same, by (1 − ε)ⁿ",
    tighter_statement=r"{\color{best}{|H|}}(1-$eps)^{$n} \le $delta",
)
