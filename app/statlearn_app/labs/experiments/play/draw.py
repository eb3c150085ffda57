"""The user draws the concept, which may lie outside the learner's class."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.labs.experiments.common.trials import with_trials
from statlearn_app.labs.experiments.play.common import layout, outcome
from statlearn_app.labs.experiments.play.common.teaching import (
    Now,
    Result,
    analyse,
    concept_board,
    drag_concept,
)
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup

_ABOUT = Markup(
    "Now you are the teacher. In each trial the learner gets n new examples, and answers with "
    "the tightest rectangle around the +.<br><br>Choose an L to put C outside H."
)
_OUTSIDE = Markup(
    "The guarantee needs some h in H with error 0. Without one, the strips still limit the + that "
    "are missed, but nothing limits the − that are covered.<br><br>The most to hope for is to come "
    "near the best h. Minimising the training error does that, by the VC bound; this learner "
    "need not."
)


def _side(now: Now) -> ui.Part:
    about = _ABOUT if now.state.figure == "rectangle" else _OUTSIDE
    return layout.tabbed_side(ui.form("figure", "n", "epsilon", "delta"), about)


PAGE = with_trials(
    Page[State, Result](
        title="Draw",
        where=layout.where("draw"),
        analyse=analyse,
        verdict=outcome.verdict,
        picture=lambda now: outcome.picture(now, concept_board, drag_concept),
        side=_side,
        exports=layout.EXPORTS,
        ties=layout.ties("n", "epsilon", "delta"),
    )
)
