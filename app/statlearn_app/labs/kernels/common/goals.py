"""Settings with which a learner fits, or generalises."""

from typing import Any

from statlearn_app.contract.goal import Attempt, Goal, Judgement
from statlearn_app.labkit.tasks import staged
from statlearn_app.labs.kernels.common.classifier import about_twins
from statlearn_app.labs.kernels.common.fitting import Fit
from statlearn_app.labs.kernels.state import MOST_POINTS, State
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, counted

Try = Attempt[State, Any]

NO_FIT = Judgement(False, Markup("Nothing can be learned with these settings."))
PLAY_ON = "Training goes on from here: play it to its end."
_PLAYBACK = ("position", "epoch")


def without_both_labels(state: State) -> str:
    return "" if state.points.has_both_labels else "it needs points of both labels"


def errors(state: State, fit: Fit) -> tuple[int, int]:
    """On the training points, and on those held out."""
    wrong = fit.wrong(state)
    return int(wrong[~state.held].sum()), int(wrong[state.held].sum())


def _advice(state: State, fit: Fit) -> str:
    if fit.twins:
        return about_twins(state, fit.twins)
    return "No line can separate them." if fit.lines_fail else fit.advice(state)


def _judge_training(attempt: Try) -> Judgement:
    if not isinstance(attempt.result, Fit):
        return NO_FIT
    wrong, _ = errors(attempt.state, attempt.result)
    if not wrong:
        return Judgement(True, Markup("Every training point is on its own side."))
    advice = _advice(attempt.state, attempt.result)
    return Judgement(False, Markup(f"It gets {counted(wrong, 'training point')} wrong. {advice}"))


def _judge_held_out(attempt: Try) -> Judgement:
    if not isinstance(attempt.result, Fit):
        return NO_FIT
    training, held = errors(attempt.state, attempt.result)
    trained_on, held_out = len(attempt.state.training), int(attempt.state.held.sum())
    found = f"It gets {held:,} of {counted(held_out, 'held-out point')} wrong"
    if held <= attempt.target:
        return Judgement(
            True,
            Markup(
                f"{found}. Settings chosen by these points are no longer fairly tested by them: "
                "that takes fresh ones."
            ),
        )
    link = "but only" if 2 * training * held_out < held * trained_on else "and also"
    return Judgement(
        False, Markup(f"{found}, {link} {training:,} of the {trained_on:,} it was trained on.")
    )


GOALS: dict[str, Goal[State, Any]] = {
    "fit": Goal(
        title="Reach no training error",
        task=lambda _state, _: Markdown("Find settings with which no training point is wrong."),
        hint=staged(
            "Can the learner draw a boundary of the right shape at all?",
            "Give it more freedom, and make errors cost it more.",
        ),
        judge=_judge_training,
        free=_PLAYBACK,
        unfit=without_both_labels,
    ),
    "generalise": Goal(
        title="Get at most so many held-out points wrong",
        task=lambda _state, most: Markdown(
            f"Find settings that get at most {int(most):,} of the hollow, held-out points wrong."
        ),
        hint=staged(
            "A boundary that wraps itself around single points says little about new ones.",
            "Take freedom away until the boundary is smooth, but still follows the groups.",
        ),
        judge=_judge_held_out,
        target=Range("The number of wrong points", 0, MOST_POINTS, whole=True),
        usual_target=1,
        free=_PLAYBACK,
        unfit=lambda state: (
            without_both_labels(state) or ("" if state.held.any() else "it needs held-out points")
        ),
    ),
}
