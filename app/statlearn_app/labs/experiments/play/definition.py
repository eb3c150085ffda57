"""The definition of PAC learning, clause by clause, beside the game that meets it."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.labs.experiments.common.trials import RUNNING, with_trials
from statlearn_app.labs.experiments.play.common import layout
from statlearn_app.labs.experiments.play.common.teaching import (
    Now,
    Result,
    analyse,
    concept_board,
    drag_concept,
    figure_unless_usual,
    theory_of,
)
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup, Verdict, tint

_ABOUT = Markup(
    "The teacher picks c and P, and the learner knows neither. It knows only ε, δ and C."
    "<br><br>“Probably” is 1 − δ, and “approximately correct” is ε."
)
_MET = Verdict(
    Markup("The rectangles are PAC-learnable by rectangles."),
    Markup("One learner, and one n for each ε and δ, must do for every concept and every P."),
    "accent",
)
_NOT_MET = Verdict(
    Markup("With your concept in C, the rectangles are not enough."),
    Markup("Under the even P, every rectangle errs by some fixed amount, and ε can be below that."),
    "warning",
)


def _is_met(state: State) -> bool:
    return state.figure == "rectangle"


def _definition(state: State) -> Markup:
    """Where this game meets it, each clause comes with how."""
    asked, is_met = theory_of(state).asked, _is_met(state)
    clauses = (
        (
            "A learner <b>PAC-learns</b> concepts C by hypotheses H if,",
            "both are the rectangles.",
        ),
        (
            "for <b>every concept</b> c in C, <b>every distribution</b> P, and every ε and δ,",
            "any rectangle and any painting.",
        ),
        (
            "from n independent examples it finds an h in H whose <b>error is at most ε</b>, "
            "with <b>chance at least 1 − δ</b>,",
            f"n = ⌈(4/ε) ln(4/δ)⌉ = {asked:,} will do.",
        ),
        (
            "in <b>time polynomial</b> in 1/ε, 1/δ, and the sizes of an example and of c.",
            "each example is read once.",
        ),
    )
    return Markup(
        "".join(
            f"<p>{clause}<br>{tint('Here, ' + here, 'best')}</p>" if is_met else f"<p>{clause}</p>"
            for clause, here in clauses
        )
    )


def _verdict(now: Now) -> Verdict:
    if now.result is None:
        return RUNNING
    return _MET if _is_met(now.state) else _NOT_MET


def _picture(now: Now) -> ui.Part:
    text = ui.Paragraph(_definition(now.state) if now.result else None)
    return layout.around_board(now, concept_board, drag_concept, beside=ui.scrolling(text))


def _side(now: Now) -> ui.Part:
    return layout.tabbed_side(ui.form(figure_unless_usual(now.state), "epsilon", "delta"), _ABOUT)


PAGE = with_trials(
    Page[State, Result](
        title="Definition",
        where=layout.where("definition"),
        analyse=analyse,
        verdict=_verdict,
        picture=_picture,
        side=_side,
        exports=layout.EXPORTS,
        ties=layout.ties("epsilon", "delta"),
    )
)
