"""The bound by Rademacher complexity, with the polynomial growth function."""

from statlearn_app.labs.pac.bounds import base

_COMPLEXITY = r"\sqrt{\frac{2\ln(2$n\,m($n))}{$n}}"
_WRITTEN_OUT = r"\sqrt{\frac{2\ln(2 $dot $n $dot ({$n}^{$d}+1))}{$n}}"
_REST = r"\sqrt{\frac{2}{$n}\ln\frac{1}{$delta}}+\frac{1}{$n}"

WORDS = base.BoundWords(
    title="VC: Rademacher",
    legend="Rademacher",
    groups=("polynomial",),
    statement=f"$eps = {_COMPLEXITY}+{_REST}",
    where=base.POLYNOMIAL,
    grounds="the Rademacher bound",
    promise=base.NOT_MUCH_WORSE,
    assumptions=base.ANY_ERROR,
    argument=(
        base.polynomial("$n"),
        (
            "This term limits how well so many labellings can fit pure noise.",
            rf"A = {_COMPLEXITY}+\frac{{1}}{{$n}}",
        ),
        (
            "The Rademacher bound, quoted: the largest gap seldom exceeds A by t.",
            rf"P(\exists h: {base.GAP}>A+t) \le e^{{-$n t^2/2}}",
        ),
        (
            "Set this chance of failure to δ. Then ε = A + t.",
            r"t = \sqrt{\frac{2}{$n}\ln\frac{1}{$delta}}",
        ),
    ),
    solved={
        "epsilon": f"{_WRITTEN_OUT}+{_REST}",
        "delta": rf"\exp\left(-\frac{{$n}}{{2}}\left($eps-{_WRITTEN_OUT}"
        r"-\frac{1}{$n}\right)^2\right)",
    },
    remark="Only one term holds δ, so no δ brings ε below the sum of the other two.",
    is_a_root=True,
)
