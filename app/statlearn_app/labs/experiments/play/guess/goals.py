"""The exercise on guessing: fit every example, and still be far from the hidden rectangle."""

from decimal import ROUND_FLOOR
from itertools import permutations

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import Attempt, Goal, Judgement, Solution
from statlearn_app.contract.limits import SEED
from statlearn_app.labkit.tasks import drawn, staged
from statlearn_app.labs.experiments.play.guess.hidden import (
    Result,
    game_of,
    shown_round,
    training_errors,
)
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, counted, short
from statlearn_core.draws import Draws
from statlearn_core.experiments.painted import Box, holds

Try = Attempt[State, Result]
_AMPLE_ERROR = 3  # divided by the number of examples: what a seed's sample allows


def _judge_guess(attempt: Try) -> Judgement:
    state = attempt.state
    if state.guess is None:
        return Judgement(False, Markup("Drag in the square to draw a rectangle."))
    box = np.reshape(state.guess, (2, 2))
    if wrong := training_errors(shown_round(state), box):
        return Judgement(
            False, Markup(f"It gets {counted(wrong, 'example')} wrong. Fit them all first.")
        )
    error = game_of(state).task.errors(box)[0]
    found = Markup(f"Its training error is 0, and its true error {short(error, 3, ROUND_FLOOR)}.")
    return Judgement(error >= attempt.target, found)


def _worst_fit(state: State) -> tuple[float, Box] | None:
    """Among the tightest box that the mouse can draw, and those with its sides pushed out."""
    sample, task = shown_round(state), game_of(state).task
    tight = np.array([np.floor(sample.learned[0] * 100), np.ceil(sample.learned[1] * 100)])
    if not sample.positive.any() or training_errors(sample, tight / 100):
        return None
    outside, boxes = 100 * sample.sample[~sample.positive], [tight]
    for sides in permutations(((0, 0), (0, 1), (1, 0), (1, 1))):
        box = tight.copy()
        for end, axis in sides:
            level = outside[holds(box[:, [1 - axis]], outside[:, [1 - axis]]), axis]
            box[end, axis] = (
                np.ceil(level[level > box[1, axis]].min(initial=101)) - 1
                if end
                else np.floor(level[level < box[0, axis]].max(initial=-1)) + 1
            )
        boxes.append(box)
    worst = max((box / 100 for box in boxes), key=task.errors)
    left, bottom, right, top = worst.ravel().tolist()
    return task.errors(worst)[0], (left, bottom, right, top)


def _guess(attempt: Try) -> Solution[State]:
    error, box = _worst_fit(attempt.given) or (0, None)
    if error < attempt.target:
        return Solution(Markdown("Neither the tightest nor the loosest fit is that far off."))
    return Solution(
        Markdown(
            "The dashed rectangle is the hidden one. This guess agrees with it on every example, "
            f"yet a new example falls where they differ with chance {short(error, 3, ROUND_FLOOR)}."
        ),
        replace(attempt.given, guess=box, revealed=True),
    )


def _guess_in_words(state: State) -> str:
    if state.guess is None:
        return ""
    left, bottom, right, top = map(short, state.guess)
    return f"The rectangle from {left} to {right} across, and from {bottom} to {top} up."


def _other_rectangle(state: State, seed: int) -> State:
    def make(rng: Draws) -> State:
        return replace(state, seed=int(rng.integers(0, int(SEED.most))), guess=None)

    def suits(new: State) -> bool:
        worst = _worst_fit(new) if shown_round(new).positive.sum() > 1 else None
        return worst is not None and worst[0] >= _AMPLE_ERROR / max(state.clues, 10)

    return drawn(seed, make, suits, state)


MISLEAD = Goal[State, Result](
    title="Fit the sample, with a true error of at least so much",
    task=lambda _state, least: Markdown(
        "A hidden rectangle labelled these examples. Drag out a rectangle that gets **every "
        f"example right**, yet has a true error of **at least {short(least)}**."
    ),
    hint=staged(
        "The true error is the chance of a new point where the two rectangles disagree.",
        "The examples say nothing about the empty parts of the square.",
        "Try the very smallest rectangle that fits, and then large ones that just miss the − "
        "points.",
    ),
    judge=_judge_guess,
    target=Range("The true error", 0.01, 0.99),
    usual_target=0.25,
    free=("guess",),
    hides=("verdict", "evidence", "playback"),
    solve=_guess,
    vary=_other_rectangle,
    in_words=_guess_in_words,
)
