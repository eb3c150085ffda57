"""What the machine adds to its decision regions, and the chart of its slacks."""

import numpy as np

from statlearn_app.contract.page import Canvas
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing import conflicts
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import (
    Bars,
    Picture,
    Region,
    Rings,
    Segments,
    Text,
    horizontal,
    marker_radius,
)
from statlearn_app.labkit.support_vectors import idle_rings, support_rings
from statlearn_app.labs.kernels.common import classifier
from statlearn_app.labs.kernels.common.predictions import PREDICTIONS, Predictions
from statlearn_app.labs.kernels.state import State
from statlearn_app.labs.kernels.svm.analysis import Inseparable, Result, SvmFit
from statlearn_core.learners.svm_dual.machine import Machine

_MOST_SLACKS, _MOST_NAMED = 200, 12


def canvas(now: Showing[State, Result]) -> Canvas:
    state, result = now.state, now.result
    if isinstance(result, Inseparable):
        return classifier.canvas(now, _obstacle(state, result), result.indices[:_MOST_NAMED])
    if isinstance(result, SvmFit):
        return classifier.canvas(now, _rings(state, result.machine, now[PREDICTIONS]))
    return classifier.canvas(now, [])


def _rings(state: State, machine: Machine, seen: Predictions | None) -> Picture:
    xy, radius = state.points.xy[state.training], marker_radius(len(state.points)) + 3.5
    idle = xy[list(machine.optimum.idle if machine.optimum else ())]
    if state.hard:
        return [support_rings(xy[machine.support], radius), *idle_rings(idle, radius)]
    bound = machine.alpha == machine.C
    free = (machine.alpha > 0) & ~bound
    return [
        Rings(xy[free], radius, colour="best", legend="free", name="support"),
        Rings(xy[bound], radius, colour="bad", width=1, fill=0.25, legend="bound", name="support"),
        *(_slacks(state, machine, seen) if seen else []),
        *idle_rings(idle, radius, "α = 0"),
    ]


def _obstacle(state: State, proof: Inseparable) -> Picture:
    if proof.witness:
        return conflicts.draw(state.points, proof.witness)
    xy, radius = state.points.xy[list(proof.indices)], marker_radius(len(state.points)) + 5
    return [Rings(xy, radius, colour="bad", legend="inseparable")]


def _slacks(state: State, machine: Machine, seen: Predictions) -> Picture:
    """Only for the linear kernel is a slack a distance in the plane."""
    among = state.training[machine.alpha == machine.C][:_MOST_SLACKS]
    xy, labels = state.points.xy[among], state.points.labels[among]
    w = machine.w
    if w is None or w @ w < 1e-200:
        return []
    ends = xy + np.outer(labels - seen.scores[among], w) / (w @ w)
    return [Segments(xy, ends, colour="bad", width=1.3, legend="slack", name="slacks")]


def slack_chart(state: State, machine: Machine, seen: Predictions) -> ChartSpec:
    slacks = np.maximum(0, 1 - state.points.labels * seen.scores)[state.training]
    slacks = np.sort(slacks[machine.support])[::-1]
    count, top = len(slacks), max(1.3, slacks.max(initial=0) * 1.1)
    return ChartSpec(
        Axis("support vectors, by slack", 0.3, count + 0.7, "whole"),
        Axis("slack ξ", -0.03 * top, top),
        [
            Bars(
                np.arange(1.0, count + 1),
                slacks,
                0.8 if count < 100 else 1,
                colour="bad",
                width=0,
                fill=0.7,
            ),
            Region(horizontal(1), colour="weight", width=1.5),
            Text((count + 0.7, 1), "on the boundary", (-4, 5), colour="weight"),
        ],
    )
