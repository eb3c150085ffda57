r"""What there is to say about a bound.

In the formulas, $n, $eps, $delta, $lnH and $d stand for a symbol or its number, and $dot for the
multiplication dot that only numbers need.
"""

from dataclasses import dataclass

from statlearn_app.contract.handover import BoundTest

Line = tuple[str, str]  # a reason, and a formula

GAP = r"\text{err}_P(h)-\text{err}_S(h)"
SAUER = (
    "Sauer's lemma bounds the labellings of 2n points by the VC dimension, if 2n ≥ d.",
    r"\Pi_H(2$n) \le \left(\frac{2e$n}{$d}\right)^{$d}",
)
DEMAND = "Ask that this chance of failure be at most δ."


_FAIR = (
    "Examples are drawn independently, from the distribution that will test the result.",
    "H is chosen before the data are seen.",
)
NO_ERROR = (*_FAIR, "The learner returns a hypothesis with no training error.")
ANY_ERROR = (*_FAIR, "Training error is allowed, and labels may be noisy.")
LEARNS = "every hypothesis that fits them all has a true error of at most {epsilon}"
CLOSE = "every hypothesis's true error is within {epsilon} of its training error"
SUFFICES = "Slides may call this n a lower bound. It suffices, but fewer can be enough."


@dataclass(frozen=True, kw_only=True)
class BoundWords:
    title: str
    legend: str
    test: type[BoundTest]
    statement: str
    argument: tuple[Line, ...]
    solved: dict[str, str]  # right-hand sides, for the unknowns that have a closed form
    remark: str
    assumptions: tuple[str, ...]
    conclusion: str  # with {epsilon}
    is_a_root: bool = False  # so a student may give ε² for ε
    tighter_legend: str = ""
    tighter_statement: str = ""
