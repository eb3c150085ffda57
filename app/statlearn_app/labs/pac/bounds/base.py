r"""What there is to say about a bound.

In the formulas, $n, $eps, $delta, $lnH and $d stand for a symbol or its number, and $dot for the
multiplication dot that only numbers need.
"""

from dataclasses import dataclass
from typing import Literal

from statlearn_app.contract.handover import BoundTest
from statlearn_app.labs.pac import slips

Line = tuple[str, str]  # a reason, and a formula

GAP = r"\text{err}_P(h)-\text{err}_S(h)"
SAUER = (
    "Sauer's lemma bounds the labellings of 2n points by the VC dimension, if 2n ≥ d.",
    r"\Pi_H(2$n) \le \left(\frac{2e$n}{$d}\right)^{$d}",
)
DEMAND = "Ask that this chance of failure be at most δ."


def polynomial(points: str) -> Line:
    power = points if points == "$n" else f"({points})"
    return (
        "The number of labellings is at most a polynomial, m, whose degree is the VC dimension.",
        rf"\Pi_H({points}) \le m({points}) = {{{power}}}^{{$d}}+1",
    )


POLYNOMIAL = r"m($n) = {$n}^{$d}+1"

_FAIR = (
    "Examples are drawn independently, from the distribution that will test the result.",
    "H is chosen before the data are seen.",
)
NO_ERROR = (*_FAIR, "The learner returns a hypothesis with no training error.")
ANY_ERROR = (*_FAIR, "Training error is allowed, and labels may be noisy.")
SUFFICES = "The bound's n suffices, but fewer examples can be enough."
QUADRATIC = (
    "ε is on both sides. Squaring gives a quadratic, and the working takes its positive root."
)


# What a bound guarantees, as the end of a sentence.
LEARNS = "every hypothesis that fits them all has a true error of at most {epsilon}"
CLOSE = "every hypothesis's true error is within {epsilon} of its error on that sample"
NOT_MUCH_WORSE = "no hypothesis's true error exceeds its training error by more than {epsilon}"

# A chart of all the bounds would be a tangle, so they meet in groups.
Group = Literal["finite", "one-sided", "classic", "polynomial"]


@dataclass(frozen=True, kw_only=True)
class BoundWords:
    title: str
    legend: str
    groups: tuple[Group, ...]  # whose charts draw it. When it is chosen, the first is shown
    test: type[BoundTest] | None = None
    statement: str
    where: str = ""  # what else it takes to read the statement
    grounds: str  # what the argument rests on, to follow "by"
    argument: tuple[Line, ...]
    solved: dict[str, str]  # right-hand sides, for the unknowns that have a closed form
    remark: str
    assumptions: tuple[str, ...]
    promise: str
    outside: Line = ("", "")  # its range, as a clause with {n} and {d}, and what is outside it
    size_slips: slips.SlipsOf = slips.none  # for the exercises
    epsilon_slips: slips.SlipsOf = slips.none
    is_a_root: bool = False  # so a student may give ε² for ε
    tighter_legend: str = ""
    tighter_statement: str = ""
