"""The definition of PAC learning, in one sentence and clause by clause."""

from statlearn_app.labs.experiments.play.common.teaching import theory_of
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup, Verdict, tint

IN_BRIEF = Markup(
    "<b>PAC-learnable</b> means that, for every concept and distribution, polynomially many "
    "examples (in 1/ε and 1/δ) give an error of at most ε, with chance at least "
    "<nobr>1 − δ.</nobr>"
)
_MET = Verdict(
    Markup("Rectangles meet every clause, so they are PAC-learnable."),
    Markup("One learner, and one n for each ε and δ, must do for every concept and every P."),
    "accent",
)
_NOT_MET = Verdict(
    Markup("Your concept is not PAC-learnable by rectangles."),
    Markup("Under the even P, every rectangle errs by some fixed amount, and ε can be below that."),
    "warning",
)


def _is_met(state: State) -> bool:
    return state.figure == "rectangle"


def verdict(state: State) -> Verdict:
    return _MET if _is_met(state) else _NOT_MET


def clauses(state: State) -> list[Markup]:
    """Where this game meets the definition, each clause comes with how."""
    pairs = (
        (
            "A learner <b>PAC-learns</b> concepts C by hypotheses H if,",
            "both are the rectangles.",
        ),
        (
            "for <b>every concept</b> c in C, <b>every distribution</b> P, and every ε and δ,",
            "any rectangle and any P will do.",
        ),
        (
            "from n independent examples it finds an h in H whose <b>error is at most ε</b>, "
            "with <b>chance at least 1 − δ</b>,",
            f"n = ⌈(4/ε) ln(4/δ)⌉ = {theory_of(state).asked:,} will do.",
        ),
        (
            "in <b>time polynomial</b> in 1/ε, 1/δ, and the sizes of an example and of c.",
            "each example is read once.",
        ),
    )
    return [
        Markup(f"{clause}<br>{tint(f'Here, {here}', 'best')}" if _is_met(state) else clause)
        for clause, here in pairs
    ]
