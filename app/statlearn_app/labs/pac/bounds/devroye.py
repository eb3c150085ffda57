"""Devroye's bound, with the polynomial growth function."""

from statlearn_app.labs.pac.bounds import base

_GROWTH = r"(({$n}^2)^{$d}+1)"

WORDS = base.BoundWords(
    title="VC: Devroye",
    legend="Devroye",
    groups=("polynomial",),
    statement=r"$eps = \sqrt{\frac{1}{2$n}\left(4$eps(1+$eps)"
    r"+\ln\frac{4\,m({$n}^2)}{$delta}\right)}",
    where=base.POLYNOMIAL,
    grounds="Devroye's theorem",
    promise=base.NOT_MUCH_WORSE,
    assumptions=base.ANY_ERROR,
    argument=(
        base.polynomial("{$n}^2"),
        (
            "Devroye's theorem, quoted.",
            rf"P(\exists h: {base.GAP}>$eps) \le "
            r"4\,m({$n}^2)\,e^{4$eps(1+$eps)-2$n {$eps}^2}",
        ),
        (
            "Set this chance of failure to δ. Its logarithm is a quadratic in ε.",
            r"2($n-2){$eps}^2-4$eps-\ln\frac{4\,m({$n}^2)}{$delta} = 0",
        ),
    ),
    solved={
        "epsilon": r"\frac{1}{$n-2}\left(1+\sqrt{1+\frac{$n-2}{2}"
        rf"\ln\frac{{4{_GROWTH}}}{{$delta}}}}\right)",
        "delta": rf"4{_GROWTH}\exp(4 $dot $eps $dot (1+$eps)-2 $dot $n $dot {{$eps}}^2)",
    },
    remark=base.QUADRATIC,
    outside=("No ε satisfies it unless n exceeds 2, and n = {n}", r"$n \le 2"),
    is_a_root=True,
)
