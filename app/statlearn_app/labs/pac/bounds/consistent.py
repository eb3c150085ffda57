"""A finite class with no training error."""

from statlearn_app.contract.handover import ConjunctionTest
from statlearn_app.labs.pac import slips
from statlearn_app.labs.pac.bounds import base
from statlearn_app.labs.pac.solution import Quantities
from statlearn_app.text.markup import Markup

_LN_RISK = r"\ln(1/$delta)"


def _size_slips(values: Quantities) -> slips.Slips:
    yield (
        (values.capacity - values.ln_delta) / values.epsilon**2,
        Markup("That has ε² in place of ε."),
    )
    yield from slips.divided(slips.in_numerator(values), values.epsilon)


WORDS = base.BoundWords(
    title="Finite H: no training error",
    legend="no training error",
    groups=("finite", "one-sided"),
    test=ConjunctionTest,
    statement=rf"$n \ge \frac{{$lnH+{_LN_RISK}}}{{$eps}}",
    grounds="the union bound",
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
    size_slips=_size_slips,
    epsilon_slips=lambda values: slips.divided(slips.in_numerator(values), values.n),
)
