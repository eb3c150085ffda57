"""A finite class with any training error, bounded from above only."""

from statlearn_app.labs.pac.bounds import base

WORDS = base.BoundWords(
    title="Finite H: Hoeffding, one-sided",
    legend="Hoeffding, one-sided",
    groups=("one-sided",),
    statement=r"{\color{best}{|H|}}\exp({-}2 $n {$eps}^2) \le $delta",
    grounds="Hoeffding's inequality",
    promise=base.NOT_MUCH_WORSE,
    assumptions=base.ANY_ERROR,
    argument=(
        (
            "Hoeffding's inequality: one hypothesis is seldom much worse than it looks.",
            rf"P({base.GAP}>$eps) \le e^{{-2 $n {{$eps}}^2}}",
        ),
        (
            "The learner may pick any of |H| hypotheses: the union bound.",
            r"P(\text{any is that much worse}) \le |H|e^{-2 $n {$eps}^2}",
        ),
        (f"{base.DEMAND} Take logarithms.", r"$lnH-2 $n {$eps}^2 \le \ln $delta"),
    ),
    solved={
        "n": r"\frac{$lnH+\ln(1/$delta)}{2 $dot {$eps}^2}",
        "epsilon": r"\sqrt{\frac{$lnH+\ln(1/$delta)}{2 $dot $n}}",
        "delta": r"\exp($lnH-2 $dot $n $dot {$eps}^2)",
        "capacity": r"2 $dot $n $dot {$eps}^2-\ln(1/$delta)",
    },
    remark="A hypothesis may be far better than it looks. Allowing that turns 2/δ into 1/δ.",
    is_a_root=True,
)
