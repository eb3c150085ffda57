"""The ways to give |H|. In the templates, $k is a number; $variables and $hypotheses add a noun."""

from dataclasses import dataclass
from string import Template

from statlearn_app.text.numbers import counted
from statlearn_core.theory import capacities


@dataclass(frozen=True, kw_only=True)
class FamilyWords:
    maths: capacities.Family
    title: str
    described: str  # in an exercise
    largest: str  # when it is the unknown
    logarithm: str  # ln|H|, worked out
    reason: str = "Only the logarithm of |H| matters."
    remark: str = ""
    field: str = "k"  # of the state
    exercise_ks: range = range(5, 31)


def filled(template: str, k: int, written: str) -> str:
    variables, hypotheses = counted(k, "variable"), counted(k, "hypothesis", "hypotheses")
    return Template(template).substitute(k=written, variables=variables, hypotheses=hypotheses)


FAMILIES = {
    "count": FamilyWords(
        maths=capacities.COUNTS,
        title="a number",
        described="a class of $hypotheses",
        largest="|H| may be up to $k",
        logarithm=r"\ln $k",
        field="size",
    ),
    "power": FamilyWords(
        maths=capacities.POWERS,
        title="2ᵏ",
        described="a class of $$2^{$k}$$ hypotheses",
        largest="|H| may be up to 2<sup>$k</sup>",
        logarithm=r"\ln 2^{$k} = $k\ln 2",
    ),
    "boolean": FamilyWords(
        maths=capacities.BOOLEAN_FUNCTIONS,
        title="Boolean functions of k variables",
        described="all Boolean functions of $variables",
        largest="Boolean functions may have up to $variables",
        logarithm=r"\ln 2^{2^{$k}} = 2^{$k}\ln 2",
        reason="A truth table has 2ᵏ rows, each of which is 0 or 1.",
        remark="The n can exceed the 2ᵏ inputs: random draws repeat, and the bound is loose.",
        exercise_ks=range(3, 9),
    ),
    "conjunctions": FamilyWords(
        maths=capacities.CONJUNCTIONS,
        title="conjunctions of k variables",
        described="the conjunctions of $variables, without the one that is always false",
        largest="conjunctions may have up to $variables",
        logarithm=r"\ln 3^{$k} = $k\ln 3",
        reason="Each variable is required, negated or absent. “Always false” is not counted.",
        remark="|H| = 3ᵏ leaves out the conjunction that is always false.",
    ),
}
