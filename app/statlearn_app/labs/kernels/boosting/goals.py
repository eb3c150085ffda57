"""Two rounds by hand, and points on which AdaBoost cannot begin."""

import math
from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import ANY_NUMBER, Goal, Judgement, Solution, close
from statlearn_app.contract.point_edits import ADDED, only_added
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.tasks import MOST_LISTED, drawn, listed, slip, staged, whole_places
from statlearn_app.labs.kernels.boosting.analysis import Boosting, Result, boosted
from statlearn_app.labs.kernels.boosting.narration import rule
from statlearn_app.labs.kernels.common.fitting import TrainingSet
from statlearn_app.labs.kernels.common.goals import Try, without_both_labels
from statlearn_app.labs.kernels.state import State
from statlearn_app.text.exact_numbers import cell
from statlearn_app.text.markup import Markup, escape, listing
from statlearn_app.text.notations import Markdown
from statlearn_app.text.notes import literal
from statlearn_app.text.numbers import counted, short
from statlearn_core.draws import Draws

_ASKED = "ε₁", "α₁", "ε₂"


def _two_rounds(state: State) -> Boosting:
    """On all the points, whatever is held out."""
    return boosted(replace(state, rounds=2), TrainingSet.of(state, np.arange(len(state.points))))


def _worksheet(fit: Boosting) -> tuple[float, float, float]:
    first, second = fit.run.errors.tolist()
    return first, float(fit.run.alpha[0]), second


def _judge_worksheet(attempt: Try) -> Judgement:
    fit = _two_rounds(attempt.given)
    right, size = _worksheet(fit), len(attempt.given.points)
    error, alpha, *_ = right
    slips = (
        [(error * size, "That is the number of mistakes. Each weighs 1/n.")],
        [
            (2 * alpha, "Do not forget the ½."),
            (alpha / math.log(10), "Take the natural logarithm."),
            (alpha / math.log(2), "Take the natural logarithm."),
        ],
        [
            (0.5, "That is the old stump’s new error. Another stump does better."),
            (int(fit.missed(2).sum()) / size, "The weights are no longer equal."),
        ],
    )
    for at, (name, typed, wanted) in enumerate(zip(_ASKED, attempt.typed, right, strict=True)):
        if not close(typed, wanted):
            so_far = " What comes before it is right." if at else ""
            advice = slip(typed, ((value, Markup(words)) for value, words in slips[at]))
            return Judgement(False, Markup(f"{name} is not right.{so_far} {advice}".strip()))
    return Judgement(True, Markup("All three numbers are right."))


def _solve_worksheet(attempt: Try) -> Solution[State]:
    state, fit = attempt.given, _two_rounds(attempt.given)
    error, size = fit.error(1), len(state.points)

    def stump(t: int) -> str:
        missed = listing([state.points.name(at) for at in np.flatnonzero(fit.missed(t)).tolist()])
        says = literal(rule(state, fit.run.stumps[t - 1]))
        return f"says {says}. It gets {missed} wrong, so ε{'₁₂'[t - 1]} = {cell(fit.error(t))}"

    wrong, right = (cell(Fraction(1, size) / (2 * share)) for share in (error, 1 - error))
    return Solution(
        Markdown(
            f"Each point starts with the weight 1/{size}. The best stump {stump(1)}, and "
            f"α₁ = ½ ln({cell((1 - error) / error)}) ≈ {short(float(fit.run.alpha[0]))}.\n\n"
            f"Dividing by 2ε₁ gives a mistake the weight {wrong}, and dividing by 2(1 − ε₁) gives "
            f"every other point {right}.\n\nThe best stump for these weights {stump(2)}."
        ),
        typed=_worksheet(fit),
    )


def _not_a_worksheet(state: State) -> str:
    if len(state.points) > MOST_LISTED:
        return f"it needs at most {MOST_LISTED} points"
    if lack := without_both_labels(state):
        return lack
    return "" if _two_rounds(state).timeline.count == 2 else "it needs points that last two rounds"


def _other_worksheet(state: State, seed: int) -> State:
    def make(rng: Draws) -> State:
        points = PointSet.of(whole_places(rng, 7, 3), [1, 1, 1, 1, -1, -1, -1])
        return replace(state, points=points, on_a_line=False)

    def suits(new: State) -> bool:
        fit = _two_rounds(new)
        has_lines = all(stump.threshold is not None for stump in fit.run.stumps)
        return has_lines and fit.timeline.count == 2 and fit.missed(1).sum() == 2

    return drawn(seed, make, suits, state)


def _judge_stall(attempt: Try) -> Judgement:
    state, points = attempt.state, attempt.state.points
    if not only_added(attempt.given.points, points):
        return Judgement(
            False, Markup("The given points must stay as they are. Undo, or start again.")
        )
    if len(np.unique(points.xy, axis=0)) < len(points):
        return Judgement(False, Markup("Two points are at one place. Give each its own."))
    fit = _two_rounds(state)
    if not fit.timeline.count:
        return Judgement(True, Markup("Every stump gets exactly half of the points wrong."))
    missed = int(fit.missed(1).sum())
    return Judgement(
        False,
        Markup(
            f"The stump that says {escape(rule(state, fit.run.stumps[0]))} gets {missed} of "
            f"{counted(len(points), 'point')} wrong, which is less than half."
        ),
    )


def _solve_stall(attempt: Try) -> Solution[State]:
    """Each given point becomes a corner of a rectangle whose other sides are new."""
    points = given = attempt.given.points
    right, top = np.floor(given.xy.max(axis=0)).tolist()
    for step, ((x, y), label) in enumerate(zip(given.xy.tolist(), given.labels, strict=True), 1):
        far_x, far_y = right + step, top + step
        points = points.added([[far_x, y], [x, far_y]], -label).added([far_x, far_y], label)
    return Solution(
        Markdown(
            "Make each given point a corner of an upright rectangle, with its own label at the "
            "opposite corner and the other label at the remaining two. Then each side of any "
            "threshold holds as many + as −. Fewer points may do."
        ),
        replace(attempt.given, points=points),
    )


def _cannot_stall(state: State) -> str:
    if state.on_a_line or state.held_out:
        return "it needs points in the plane, with none held out"
    return "" if len(state.points) else "it needs a point"


def _other_stall(state: State, seed: int) -> State:
    return drawn(
        seed,
        lambda rng: replace(state, points=PointSet.of(whole_places(rng, 3, 3), [1, 1, -1])),
        lambda new: all(len(np.unique(values)) == 3 for values in new.points.xy.T),
        state,
    )


GOALS: dict[str, Goal[State, Result]] = {
    "boost": Goal(
        title="Work two rounds of AdaBoost by hand",
        task=lambda state, _: Markdown(
            f"{listed(state.points)}Run AdaBoost with stumps. Give ε and α of round 1, and ε of "
            "round 2. Of equally good stumps, take a constant, or else the first by feature and "
            "then by threshold."
        ),
        hint=staged(
            "Try each upright and each level line, with + on either side, and count its mistakes.",
            "α = ½ ln((1 − ε)/ε). Then the mistakes share one half of the weight, and the other "
            "points share the other half.",
            "In round 2, add up the new weights of a stump’s mistakes instead of counting them.",
        ),
        judge=_judge_worksheet,
        asks=dict.fromkeys(_ASKED, ANY_NUMBER),
        hides=("answer",),
        unfit=_not_a_worksheet,
        solve=_solve_worksheet,
        vary=_other_worksheet,
    ),
    "stall": Goal(
        title="Add points until AdaBoost cannot begin",
        task=lambda _state, _: Markdown(
            "Add points, each at a place of its own, until **every** stump gets exactly half of "
            "the points wrong."
        ),
        by_mouse="Click to add a point, and double-click it to flip its label.",
        hint=staged(
            "No stump beats a coin on XOR. What do its rows and columns have in common?",
            "Every upright line and every level line must pass through as many + as −.",
            "Give each point a partner with the other label in its row, and one in its column.",
        ),
        judge=_judge_stall,
        free=(ADDED, "boost_beat"),
        snaps=True,
        unfit=_cannot_stall,
        solve=_solve_stall,
        vary=_other_stall,
    ),
}
