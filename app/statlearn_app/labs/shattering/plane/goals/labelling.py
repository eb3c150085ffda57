"""The labellings of points that are given."""

from collections import Counter

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import (
    ANY_COUNT,
    Attempt,
    Goal,
    Judgement,
    Solution,
)
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.tasks import (
    drawn,
    staged,
)
from statlearn_app.labs.shattering.plane import narration
from statlearn_app.labs.shattering.plane.counting import MOST_IN_GALLERY, Count
from statlearn_app.labs.shattering.plane.stepping import with_labelling
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.markup import Markup, plain
from statlearn_app.text.notations import Markdown
from statlearn_core.arrays import Ints
from statlearn_core.draws import Draws
from statlearn_core.hypotheses.base import labelling_of

Try = Attempt[State, Count]


def being_tried(state: State) -> str:
    return "it needs “Try it” switched off" if state.is_trying else ""


def not_listed(state: State) -> str:
    most = min(MOST_IN_GALLERY, state.shown.maths.count_limit)
    wrong_size = "" if 0 < len(state.points) <= most else f"it needs 1 to {most} points"
    return being_tried(state) or wrong_size


def first_impossible(state: State, result: Count) -> State | None:
    labellings = result.labellings
    impossible = labellings.gallery(only_impossible=True).tolist() if labellings else []
    return with_labelling(state, impossible[0]) if impossible else None


def _judge_labelling(attempt: Try) -> Judgement:
    state, explanation = attempt.state, attempt.result.explanation
    reason = narration.proof(state.points, explanation, state.shown)
    return Judgement(not explanation.realisable, reason)


def _impossible_labelling(attempt: Try) -> Solution[State]:
    state = first_impossible(attempt.given, attempt.result)
    if state is None:
        return Solution(Markdown("Every labelling is possible."))
    return Solution(proof_of(state), state)


def proof_of(state: State) -> Markdown:
    proof = narration.proof(state.points, state.shown.explain(state.points), state.shown)
    return Markdown(f"The labelling {plain(proof)}")


def _other_places(state: State, seed: int) -> State:
    """Not shattered, and with labels that are possible."""

    def suits(points: PointSet) -> bool:
        possible = state.shown.labellings(points.xy)
        return labelling_of(points.labels) in possible and len(possible) < 2 ** len(points)

    def make(rng: Draws) -> PointSet:
        return PointSet.of(_apart(rng, len(state.points)), state.points.labels)

    return replace(state, points=drawn(seed, make, suits, state.points))


def _apart(rng: Draws, count: int) -> Ints:
    """Whole places, no two of which share a coordinate."""
    reach = max(4, count // 2 + 1)
    return np.column_stack([rng.shuffled(range(-reach, reach + 1))[:count] for _ in range(2)])


def count_of(attempt: Try) -> int:
    assert attempt.result.labellings
    return len(attempt.result.labellings.possible)


def _judge_count(attempt: Try) -> Judgement:
    (typed,), count, size = attempt.typed, count_of(attempt), len(attempt.state.points)
    if typed == count:
        return Judgement(True, Markup(f"{count:,} of the {2**size:,} labellings are possible."))
    if typed > 2**size:
        return Judgement(False, Markup(f"There are only {2**size:,} labellings in all."))
    if typed == 2**size:
        return Judgement(
            False, Markup("Too many: that is every labelling. Can you find an impossible one?")
        )
    if typed > count:
        return Judgement(False, Markup("Too many. Is each one possible, and counted only once?"))
    assert attempt.result.labellings
    possible = attempt.result.labellings.possible
    if typed == count - 1 and 0 in possible:
        return Judgement(False, Markup("Too few. Have you counted the labelling with no + at all?"))
    if 2 * typed == count and all(2**size - 1 - labelling in possible for labelling in possible):
        return Judgement(False, Markup("Too few. Swapping + and − gives another labelling."))
    return Judgement(False, Markup("Too few. Try each number of + points, from none to all."))


def _counting(attempt: Try) -> Solution[State]:
    assert attempt.result.labellings
    size, count = len(attempt.state.points), count_of(attempt)
    tally = Counter(labelling.bit_count() for labelling in attempt.result.labellings.possible)
    terms = " + ".join(f"{tally[plus]:,}" for plus in range(size + 1))
    return Solution(
        Markdown(f"By the number of + points, from 0 to {size}, there are {terms} = {count:,}."),
        typed=(count,),
    )


def _other_number_of_places(state: State, seed: int) -> State:
    rng, most = Draws(seed), min(MOST_IN_GALLERY, state.shown.maths.count_limit)
    size = min(len(state.points) + int(rng.integers(0, 5)), most)
    return replace(state, points=PointSet.of(_apart(rng, size)))


GOALS: dict[str, Goal[State, Count]] = {
    "impossible": Goal(
        title="Find an impossible labelling",
        task=lambda state, _: Markdown(
            f"Give these points labels that no rule in the class of {state.shown.title} makes."
        ),
        by_mouse="Double-click a point to flip it.",
        hint=staged(
            "Look for points that hem another in.",
            "Which points, once they are +, force another to be + as well? Make that one −.",
        ),
        judge=_judge_labelling,
        free=("labels",),
        hides=("verdict", "evidence"),
        unfit=not_listed,
        solve=_impossible_labelling,
        vary=_other_places,
    ),
    "count": Goal(
        title="Count the possible labellings",
        task=lambda state, _: Markdown(
            f"In how many ways can {state.shown.title} label these points?"
        ),
        hint=staged(
            "Count the different labellings, and not the hypotheses that give them.",
            "Count those with no +, then those with one +, and so on.",
        ),
        judge=_judge_count,
        asks={"Labellings": ANY_COUNT},
        free=("labels",),
        hides=("answer",),
        unfit=not_listed,
        solve=_counting,
        vary=_other_number_of_places,
    ),
}
