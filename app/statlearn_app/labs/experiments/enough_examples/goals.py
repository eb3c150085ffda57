"""The exercise on the PAC game: make its learner fail more often than δ allows."""

from statlearn_app.contract.goal import Attempt, Goal, Judgement
from statlearn_app.labkit.tasks import staged
from statlearn_app.labs.experiments.common.cells import share_beside
from statlearn_app.labs.experiments.common.report import Reported
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_core.experiments.pac_game import PacGame

Result = Reported[PacGame]


def _judge_failure(attempt: Attempt[State, Result]) -> Judgement:
    state = attempt.state
    rate = (attempt.result.rows[:, 0] > state.epsilon).mean()
    found = f"The error exceeds ε in {share_beside(rate, state.delta)} of the trials"
    failed, game = bool(rate > state.delta), attempt.result.experiment
    if state.breach != "none":
        remark = ""
    elif state.n < game.asked:
        remark = f" The bound asks for {game.asked:,} examples, so it does not promise δ at this n."
    elif failed:
        remark = " That is bad luck in these trials: the bound still holds."
    else:
        remark = " While its assumptions hold, so does the bound."
    return Judgement(
        failed, Markup(f"{found}, which {'is more than δ' if failed else 'δ allows'}.{remark}")
    )


BREAK = Goal[State, Result](
    title="Make the PAC guarantee fail",
    task=lambda _state, _: Markdown("Make the learner fail more often than δ allows."),
    hint=staged(
        "A theorem cannot fail while its assumptions hold.",
        "What does the bound assume about the test examples, and about the labels?",
    ),
    judge=_judge_failure,
    controls=("breach",),
    hides=("evidence",),
)
