"""The step, its beats, and its weights by name."""

from dataclasses import dataclass
from enum import IntEnum

from statlearn_app.contract.epoch_timeline import EpochTimeline
from statlearn_app.contract.timeline import resolved
from statlearn_app.labs.kernels.state import State
from statlearn_app.text.digits import Rough
from statlearn_app.text.exports import as_csv
from statlearn_app.text.numbers import short, subscript
from statlearn_core.arrays import Floats
from statlearn_core.learners.network import GradientStep, one_step, train_network

DIGITS = 3


class Beat(IntEnum):
    INPUT = 0
    HIDDEN = 1
    SCORE = 2
    LOSS = 3
    OUTPUT_DELTA = 4
    HIDDEN_DELTAS = 5
    GRADIENT = 6
    UPDATE = 7
    AGAIN = 8


BEATS = EpochTimeline(int(max(Beat)), "Beat")


def beat_of(state: State) -> Beat:
    return Beat(resolved(state.beat, BEATS))


@dataclass(frozen=True, eq=False)
class OneStep:
    step: GradientStep
    centre: Floats  # the network reads (x − centre)/spread
    spread: float


def first_step(state: State) -> OneStep:
    """On one point, from the weights with which the training starts."""
    xy, labels = state.points.xy, state.points.labels
    among, at = state.training, state.stepped_point
    start = train_network(xy[among], labels[among], state.units, state.rate, 0, state.seed)
    x = (xy[at] - start.centre) / start.spread
    step = one_step(start.history[0], x, int(labels[at]), state.rate)
    return OneStep(step, start.centre, start.spread)


@dataclass(frozen=True)
class Weight:
    name: str
    before: float
    slope: float  # of the loss. For a bias, that is its unit's δ
    after: float


def weights(step: GradientStep, unit: int) -> list[Weight]:
    """A hidden unit's two input weights, its bias and its output weight; and the output's bias."""
    j = subscript(unit + 1)
    names = f"w{j},₁", f"w{j},₂", f"b{j}", f"v{j}", "v₀"
    places = *range(4 * unit, 4 * unit + 4), -1
    return [
        Weight(name, *(float(values[at]) for values in (step.before, step.gradient, step.after)))
        for name, at in zip(names, places, strict=True)
    ]


def all_weights(step: GradientStep) -> list[Weight]:
    """Unit by unit, and last the output's bias."""
    units = [weights(step, unit) for unit in range(len(step.hidden))]
    return [*(weight for unit in units for weight in unit[:-1]), units[0][-1]]


def rough(value: float) -> Rough:
    """It is made of sums of terms near 1, which may cancel."""
    return Rough(value, 1e-15 * max(1, abs(value)))


def number(value: float) -> str:
    return short(rough(value), DIGITS)


def step_as_csv(step: GradientStep) -> bytes:
    every = all_weights(step)
    hidden = zip(step.hidden.tolist(), step.hidden_after.tolist(), strict=True)
    return as_csv(
        [
            ["quantity", "before", "gradient", "after"],
            *([name, x, "", x] for name, x in zip(("x₁", "x₂"), step.x.tolist(), strict=True)),
            ["y", step.y, "", step.y],
            *([f"h{subscript(j)}", old, "", new] for j, (old, new) in enumerate(hidden, 1)),
            ["f", step.score, every[-1].slope, step.score_after],
            ["L", step.loss, "", step.loss_after],
            *([weight.name, weight.before, weight.slope, weight.after] for weight in every),
        ]
    )
