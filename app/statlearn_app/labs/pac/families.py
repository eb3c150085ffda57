"""The ways to give |H|.

In the templates, $k is a number, and $variables and $hypotheses add a noun. $power is the value of
2ᵏ, and $as_power equates to 2 to that power, where that is short. In `described`, $twos and
$threes are 2ᵏ and 3ᵏ with k written as an exponent.
"""

from dataclasses import dataclass
from string import Template

from statlearn_core.theory import capacities


@dataclass(frozen=True, kw_only=True)
class FamilyWords:
    maths: capacities.Family
    title: str
    described: str  # in a sentence
    largest: str  # when it is the unknown
    size: str = ""  # |H| as a formula, unless it is typed
    simplified: str = ""  # what may follow that
    logarithm: str = ""
    reason: str = "Only the logarithm of |H| matters."
    remark: str = ""
    field: str = "k"  # of the state
    exercise_ks: range = range(5, 31)


def filled(template: str, k: int, written: str = "", **more: str) -> str:
    """`written` is how k reads, if not as its digits."""
    written, plural = written or str(k), k != 1
    return Template(template).substitute(
        more,
        k=written,
        power=2**k if k <= 20 else f"2^{{{written}}}",
        as_power=f" = 2^{{{2**k}}}" if k <= 20 else "",
        variables=f"{written} variable{'s' if plural else ''}",
        hypotheses=f"{written} {'hypotheses' if plural else 'hypothesis'}",
    )


FAMILIES = {
    "count": FamilyWords(
        maths=capacities.COUNTS,
        title="any class: type its size",
        described="a class of $hypotheses",
        largest="|H| may be up to $k",
        field="size",
    ),
    "power": FamilyWords(
        maths=capacities.POWERS,
        title="2ᵏ hypotheses",
        described="a class of $twos hypotheses",
        largest="|H| may be up to 2<sup>$k</sup>",
        size="2^{$k}",
        logarithm=r"$k\ln 2",
    ),
    "boolean": FamilyWords(
        maths=capacities.BOOLEAN_FUNCTIONS,
        title="Boolean functions of k variables",
        described="all Boolean functions of $variables",
        largest="Boolean functions may have up to $variables",
        size="2^{2^{$k}}",
        simplified="$as_power",
        logarithm=r"$power\ln 2",
        reason="A truth table has 2ᵏ rows, each of which is 0 or 1.",
        remark="Here n can exceed the 2ᵏ inputs, since random draws repeat and the bound is loose.",
        exercise_ks=range(3, 9),
    ),
    "conjunctions": FamilyWords(
        maths=capacities.CONJUNCTIONS,
        title="conjunctions of k variables",
        described="the $threes conjunctions of $variables",
        largest="conjunctions may have up to $variables",
        size="3^{$k}",
        logarithm=r"$k\ln 3",
        reason="Each variable is required, negated or absent. “Always false” is not counted.",
        remark="|H| = 3ᵏ leaves out the conjunction that is always false.",
    ),
}
