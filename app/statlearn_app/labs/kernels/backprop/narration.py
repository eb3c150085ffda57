"""Each beat as a sentence, and as a formula with its numbers put in."""

from statlearn_app.labs.kernels.backprop.walk import (
    DIGITS,
    Beat,
    OneStep,
    beat_of,
    number,
    rough,
    weights,
)
from statlearn_app.labs.kernels.common.sums import products
from statlearn_app.labs.kernels.state import State
from statlearn_app.text.markup import Colour, Markup, Verdict, label_sign, tint
from statlearn_app.text.numbers import factor, short, subscript, vector
from statlearn_core.learners.network import GradientStep

NOTE = Markup(
    "The inputs x₁ and x₂ are the point, centred and scaled. This is a single step from random "
    "weights. Training averages such gradients over all its points."
)
_MOST_TERMS = 6


def verdict(state: State, found: OneStep) -> Verdict:
    step, beat, unit = found.step, beat_of(state), state.followed_unit
    if beat == Beat.INPUT:
        return _input(state, found)
    if beat == Beat.AGAIN:
        return _outcome(step)
    headline, formula, numbers, value = _working(step, unit, state.rate)[beat]
    result = tint(f"<b>{number(value)}</b>", _colour(beat))
    gap = " " if beat == Beat.SCORE else "<br>"  # its sum needs both lines
    return Verdict(Markup(headline), Markup(f"{formula}{gap}≈ {numbers} ≈ {result}"), "accent")


def _colour(beat: Beat) -> Colour:
    return "accent" if beat <= Beat.LOSS else "weight" if beat == Beat.UPDATE else "bad"


def _times(*values: float) -> str:
    return "·".join([number(values[0]), *(factor(rough(value), DIGITS) for value in values[1:])])


def _working(step: GradientStep, unit: int, rate: float) -> dict[Beat, tuple[str, str, str, float]]:
    """For each beat its headline, its formula in symbols and in numbers, and its result."""
    first, second, bias, out, offset = weights(step, unit)
    j, (x1, x2), h, y = subscript(unit + 1), step.x.tolist(), step.hidden[unit], step.y
    inputs = products([(first.before, x1), (second.before, x2)], bias.before, 2, DIGITS)
    outputs = [(weights(step, at)[3].before, value) for at, value in enumerate(step.hidden)]
    return {
        Beat.HIDDEN: (
            "Forward: each hidden unit weighs the inputs.",
            f"h{j} = tanh({first.name}·x₁ + {second.name}·x₂ + {bias.name})",
            f"tanh({inputs})",
            h,
        ),
        Beat.SCORE: (
            "Forward: the output weighs the hidden units.",
            "f = Σ vⱼ·hⱼ + v₀",
            products(outputs, offset.before, _MOST_TERMS, DIGITS),
            step.score,
        ),
        Beat.LOSS: (
            "The loss compares the score with the label.",
            "L = ln(1 + exp(−y·f))",
            f"ln(1 + exp({number(-y * step.score)}))",
            step.loss,
        ),
        Beat.OUTPUT_DELTA: (
            "Back: δ is the slope of the loss in the score.",
            "δ = ∂L/∂f = −y/(1 + exp(y·f))",
            f"{number(-y)}/(1 + exp({number(y * step.score)}))",
            offset.slope,
        ),
        Beat.HIDDEN_DELTAS: (
            "Back: each hidden unit gets its share of δ.",
            f"The slope of tanh is 1 − h², so δ{j} = δ·{out.name}·(1 − h{j}²)",
            f"{_times(offset.slope, out.before)}·(1 − {factor(rough(h), DIGITS)}²)",
            bias.slope,
        ),
        Beat.GRADIENT: (
            "A weight’s gradient is its unit’s δ times its input.",
            f"∂L/∂{out.name} = δ·h{j}, ∂L/∂{bias.name} = δ{j}·1, and ∂L/∂{first.name} = δ{j}·x₁",
            _times(bias.slope, x1),
            first.slope,
        ),
        Beat.UPDATE: (
            "The error flows back, and moves each weight downhill.",
            f"At the learning rate η, new {first.name} = {first.name} − η·∂L/∂{first.name}",
            f"{number(first.before)} − {_times(rate, first.slope)}",
            first.after,
        ),
    }


def _input(state: State, found: OneStep) -> Verdict:
    points, at = state.points, state.stepped_point
    place, centre = vector(points.xy[at].tolist()), vector(found.centre.tolist())
    return Verdict(
        Markup(
            f"One step, on point {points.tinted_name(at)} alone, with y = "
            f"{label_sign(found.step.y)}1."
        ),
        Markup(
            "It goes in centred and scaled, as x = (point − mean)/spread<br>"
            f"≈ ({place} − {centre})/{short(found.spread)} ≈ "
            f"{tint(f'<b>{vector([*map(rough, found.step.x)], DIGITS)}</b>', 'accent')}"
        ),
        "accent",
    )


def _outcome(step: GradientStep) -> Verdict:
    apart = (n for n in range(DIGITS, 12) if short(step.loss, n) != short(step.loss_after, n))
    digits = next(apart, DIGITS)
    detail = (
        f"With the new weights f ≈ {number(step.score_after)}, and L goes from "
        f"{short(rough(step.loss), digits)} to <b>{short(rough(step.loss_after), digits)}</b>."
    )
    if step.loss_after < step.loss:
        others = "The loss of other points may have risen."
        return Verdict(
            Markup("Forward again: this point’s loss has fallen."),
            Markup(f"{detail} {others}"),
            "good",
        )
    remedy = "The step was too long: lower the learning rate."
    return Verdict(
        Markup("Forward again: this point’s loss has not fallen."),
        Markup(f"{detail} {remedy}"),
        "warning",
    )
