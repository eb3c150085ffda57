r"""What there is to say about each bound.

In the formulas, $n, $eps, $delta, $lnH and $d stand for a symbol or its number, and $dot for the
multiplication dot that only numbers need.
"""

from dataclasses import dataclass

from statlearn_app.contract import handover

Line = tuple[str, str]  # a reason, and a formula


@dataclass(frozen=True)
class Entry:
    title: str
    test: type[handover.BoundTest]
    statement: str
    conclusion: str  # with {epsilon}
    assumptions: tuple[str, ...]
    argument: tuple[Line, ...]
    solved: dict[str, str]  # right-hand sides, for the unknowns that have a closed form
    remark: str


_IID = "Examples are drawn independently, from the distribution that will test the result."
_FIXED = "H is chosen before the data are seen."
_CONSISTENT = "The learner returns a hypothesis with no training error."
_NOISY = "Training error is allowed, and labels may be noisy."
_SUFFICES = "Slides may call this n a lower bound. It suffices, but fewer can be enough."

_LEARNS = "every hypothesis that fits them all has a true error of at most {epsilon}"
_CLOSE = "every hypothesis's true error is within {epsilon} of its training error"
_GAP = r"\text{err}_P(h)-\text{err}_S(h)"
_SAUER = (
    "Sauer's lemma bounds the labellings of 2n points by the VC dimension, if 2n ≥ d.",
    r"\Pi_H(2$n) \le \left(\frac{2e$n}{$d}\right)^{$d}",
)
_DEMAND = "Ask that this chance of failure be at most δ."

_LN_RISK = r"\ln(1/$delta)"
_VAPNIK = r"\sqrt{\frac{$d $dot (\ln(2 $dot $n/$d)+1)-\ln($delta/4)}{$n}}"
_GROWTH = r"\sqrt{\frac{8}{$n}\ln\frac{4((2 $dot $n)^{$d}+1)}{$delta}}"
_BLUMER = r"\frac{4\log_2(2/$delta)+8 $dot $d \log_2(13/$eps)}{$eps}"

ENTRIES = {
    "consistent": Entry(
        "Finite H, no training error",
        handover.ConjunctionTest,
        rf"$n \ge \frac{{$lnH+{_LN_RISK}}}{{$eps}}",
        _LEARNS,
        (_IID, _FIXED, _CONSISTENT),
        (
            (
                "Call h bad if its true error exceeds ε. It is unlikely to fit n examples.",
                r"P(\text{one bad } h \text{ fits}) \le (1-$eps)^{$n}",
            ),
            (
                "There are at most |H| bad ones: the union bound. And 1 − ε ≤ exp(−ε).",
                r"P(\text{any fits}) \le |H|(1-$eps)^{$n} \le |H|e^{-$eps $n}",
            ),
            (f"{_DEMAND} Take logarithms.", r"$lnH-$eps $n \le \ln $delta"),
        ),
        {
            "n": rf"\frac{{$lnH+{_LN_RISK}}}{{$eps}}",
            "epsilon": rf"\frac{{$lnH+{_LN_RISK}}}{{$n}}",
            "delta": r"\exp($lnH-$eps $dot $n)",
            "capacity": rf"$eps $dot $n-{_LN_RISK}",
        },
        _SUFFICES,
    ),
    "hoeffding": Entry(
        "Finite H, any training error (Hoeffding)",
        handover.CoinTest,
        r"2\,{\color{best}{|H|}}\exp(-2 $n {$eps}^2) \le $delta",
        _CLOSE,
        (_IID, _FIXED, _NOISY),
        (
            (
                "Hoeffding's inequality: one hypothesis's training error is near its true error.",
                rf"P(|{_GAP}|>$eps) \le 2e^{{-2 $n {{$eps}}^2}}",
            ),
            (
                "The learner may pick any of |H| hypotheses: the union bound.",
                r"P(\text{any is that far off}) \le 2|H|e^{-2 $n {$eps}^2}",
            ),
            (f"{_DEMAND} Take logarithms.", r"\ln 2+$lnH-2 $n {$eps}^2 \le \ln $delta"),
        ),
        {
            "n": r"\frac{$lnH+\ln(2/$delta)}{2 $dot {$eps}^2}",
            "epsilon": r"\sqrt{\frac{$lnH+\ln(2/$delta)}{2 $dot $n}}",
            "delta": r"2\exp($lnH-2 $dot $n $dot {$eps}^2)",
            "capacity": r"2 $dot $n $dot {$eps}^2-\ln(2/$delta)",
        },
        "For a large H, allowing training error costs a factor of about 1/(2ε) in examples.",
    ),
    "vapnik": Entry(
        "VC bound Φ (Vapnik, the lecture's)",
        handover.SrmTest,
        rf"$eps = {_VAPNIK}",
        "no hypothesis's true error exceeds its training error by more than {epsilon}",
        (_IID, _FIXED, _NOISY, "n is at least the VC dimension d."),
        (
            (
                "Vapnik's theorem, quoted: only the labellings of two samples count, not |H|.",
                rf"P(\exists h: {_GAP}>$eps) \le 4\,\Pi_H(2$n)e^{{-$n {{$eps}}^2}}",
            ),
            _SAUER,
            (_DEMAND, r"4\left(\frac{2e$n}{$d}\right)^{$d}e^{-$n {$eps}^2} \le $delta"),
        ),
        {
            "epsilon": _VAPNIK,
            "delta": r"4\exp($d $dot (\ln(2 $dot $n/$d)+1)-$n $dot {$eps}^2)",
        },
        "Slides may write η for δ, and “with probability η” where 1 − η is meant.",
    ),
    "vc_growth": Entry(
        "VC bound (Learning From Data)",
        handover.SrmTest,
        rf"$eps = {_GROWTH}",
        _CLOSE,
        (_IID, _FIXED, _NOISY),
        (
            (
                "The Vapnik–Chervonenkis inequality, quoted: only labellings of two samples count.",
                rf"P(\exists h: |{_GAP}|>$eps) \le 4\,\Pi_H(2$n)e^{{-$n {{$eps}}^2/8}}",
            ),
            ("The labellings of 2n points are polynomially many.", r"\Pi_H(2$n) \le (2$n)^{$d}+1"),
            (_DEMAND, r"4((2$n)^{$d}+1)e^{-$n {$eps}^2/8} \le $delta"),
        ),
        {
            "epsilon": _GROWTH,
            "delta": r"4((2 $dot $n)^{$d}+1)\exp(-$n $dot {$eps}^2/8)",
        },
        "This is not the lecture's Φ: it asks for at least eight times as many examples.",
    ),
    "vc_consistent": Entry(
        "VC, no training error (Blumer et al.)",
        handover.RectangleTest,
        rf"$n \ge {_BLUMER}",
        _LEARNS,
        (_IID, _FIXED, _CONSISTENT),
        (
            (
                "Blumer, Ehrenfeucht, Haussler and Warmuth's theorem, quoted.",
                r"P(\text{a bad } h \text{ fits}) \le 2\,\Pi_H(2$n)\,2^{-$eps $n/2}",
            ),
            _SAUER,
            (
                "That is at most δ once n exceeds both of these, as their sum does.",
                r"\frac{4}{$eps}\log_2\frac{2}{$delta},\quad\frac{8$d}{$eps}\log_2\frac{13}{$eps}",
            ),
        ),
        {
            "n": _BLUMER,
            "delta": r"2\,(13/$eps)^{2 $dot $d}\cdot 2^{-$n $dot $eps/4}",
            "capacity": r"\frac{$eps $dot $n-4\log_2(2/$delta)}{8\log_2(13/$eps)}",
        },
        _SUFFICES,
    ),
}

SHORT_NAMES = {
    "consistent": "no training error",
    "tight": "the same, by (1 − ε)ⁿ",
    "hoeffding": "Hoeffding",
    "vapnik": "Vapnik's Φ",
    "vc_growth": "Learning From Data",
    "vc_consistent": "Blumer et al.",
}
FAMILIES = {
    "count": "a number",
    "power": "2ᵏ",
    "boolean": "Boolean functions of k variables",
    "conjunctions": "conjunctions of k variables",
}
FAMILY_REMARKS = {
    "boolean": "The n can exceed the 2ᵏ inputs: random draws repeat, and the bound is loose.",
    "conjunctions": "|H| = 3ᵏ leaves out the conjunction that is always false.",
}
