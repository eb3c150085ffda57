"""Parrondo and Van den Broek's bound, with the polynomial growth function."""

from statlearn_app.labs.pac.bounds import base

_GROWTH = r"((2 $dot $n)^{$d}+1)"

WORDS = base.BoundWords(
    title="VC: Parrondo and Van den Broek",
    legend="Parrondo",
    groups=("polynomial",),
    statement=r"$eps = \sqrt{\frac{1}{$n}\left(2$eps+\ln\frac{6\,m(2$n)}{$delta}\right)}",
    where=base.POLYNOMIAL,
    grounds="Parrondo's bound",
    promise=base.NOT_MUCH_WORSE,
    assumptions=base.ANY_ERROR,
    argument=(
        base.polynomial("2$n"),
        (
            "Parrondo and Van den Broek's theorem, quoted.",
            rf"P(\exists h: {base.GAP}>$eps) \le 6\,m(2$n)\,e^{{2$eps-$n {{$eps}}^2}}",
        ),
        (
            "Set this chance of failure to δ. Its logarithm is a quadratic in ε.",
            r"$n {$eps}^2-2$eps-\ln\frac{6\,m(2$n)}{$delta} = 0",
        ),
    ),
    solved={
        "epsilon": rf"\frac{{1}}{{$n}}\left(1+\sqrt{{1+$n\ln\frac{{6{_GROWTH}}}{{$delta}}}}\right)",
        "delta": rf"6{_GROWTH}\exp(2 $dot $eps-$n $dot {{$eps}}^2)",
    },
    remark=base.QUADRATIC,
    is_a_root=True,
)
