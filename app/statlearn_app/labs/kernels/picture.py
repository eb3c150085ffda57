"""What each learner adds to its decision regions."""

import numpy as np

from statlearn_app.drawing import conflicts
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.gram import sizes_by_alpha
from statlearn_app.drawing.hyperplanes import unit_side
from statlearn_app.drawing.shapes import (
    Bars,
    Curve,
    Markers,
    Picture,
    Region,
    Rings,
    Segments,
    Text,
    horizontal,
    marker_radius,
    shaded_sides,
    vertical,
)
from statlearn_app.labkit.support_vectors import idle_rings, support_rings
from statlearn_app.labs.kernels import model
from statlearn_app.labs.kernels.model import Fit, Inseparable, Lifted, State
from statlearn_app.labs.kernels.predictions import Predictions
from statlearn_core.arrays import Floats
from statlearn_core.hypotheses.regions import HalfSpace
from statlearn_core.learners.dual_perceptron import DualRun
from statlearn_core.learners.network import Training
from statlearn_core.learners.svm_dual.machine import Machine

_MOST_SLACKS = 200


def scene(state: State, fit: Fit, seen: Predictions | None) -> Picture:
    learner, xy = fit.learner, state.points.xy[state.training]
    picture = list(seen.regions or []) if seen else []
    radius = marker_radius(len(state.points)) + 3.5
    if isinstance(learner, Machine) and state.hard:
        picture.append(support_rings(xy[learner.support], radius))
    elif isinstance(learner, Machine):
        bound = learner.alpha == learner.C
        picture += [
            Rings(
                xy[(learner.alpha > 0) & ~bound],
                radius,
                colour="best",
                legend="free",
                name="support",
            ),
            Rings(
                xy[bound], radius, colour="bad", width=1, fill=0.25, legend="bound", name="support"
            ),
            *(_slacks(state, learner, seen) if seen else []),
        ]
    elif isinstance(learner, Training):
        lines, outputs = learner.unit_lines(model.moment(state, fit))
        widths = 0.6 + 1.4 * np.abs(outputs) / np.abs(outputs).max()
        picture += [
            Region([(a, b, c)], colour="best", width=width, dash="dashed", name="units")
            for (a, b, c), width in zip(lines.tolist(), widths.tolist(), strict=True)
        ]
        picture.append(
            Segments([], [], colour="best", width=1.3, dash="dashed", legend="hidden units")
        )
    elif isinstance(learner, Lifted) and learner.explanation.witness:
        picture.append(
            Rings(xy[list(learner.explanation.witness.indices)], radius + 3, colour="bad")
        )
    elif (tested := model.tested(state, fit)) is not None:
        picture.append(Rings(xy[[tested]], 18, colour="focus", width=3.5, legend="tested"))
    if isinstance(learner, Machine) and learner.optimum:
        idle = xy[list(learner.optimum.idle)]
        picture += idle_rings(idle, radius) if state.hard else idle_rings(idle, radius, "α = 0")
    if state.held.any():
        nowhere = np.empty((0, 2)), state.points.labels[:0]
        picture.append(Markers(*nowhere, 0, hollow=True, colour="positive", legend="held out"))
    return picture


def obstacle(state: State, proof: Inseparable) -> Picture:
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


def sizes(state: State, fit: Fit) -> Floats | None:
    run = fit.learner
    if not isinstance(run, DualRun):
        return None
    factors = np.full(len(state.points), 0.9)
    largest = run.alpha(len(run.mistakes)).max()
    factors[state.training] = sizes_by_alpha(run.alpha(model.moment(state, fit)), largest)
    return factors


def loss_chart(state: State, fit: Fit, training: Training) -> ChartSpec:
    epochs = np.unique(np.linspace(0, state.epochs, 300).round().astype(int))
    now, top = model.moment(state, fit), training.losses.max()
    picture: Picture = [
        Region(vertical(now), colour="border", width=1.5),
        Curve(
            np.column_stack([epochs, training.losses[epochs]]),
            colour="weight",
            legend="training",
            name="training",
        ),
        Rings([(now, training.losses[now])], 4, colour="weight", fill=1),
    ]
    if fit.held_losses is not None:
        picture.append(
            Curve(
                fit.held_losses, colour="focus", dash="dashed", legend="held out", name="held_out"
            )
        )
        top = max(top, min(fit.held_losses[:, 1].max(), 3 * top))
    across = Axis("epoch", -0.02 * state.epochs, 1.04 * state.epochs, "whole")
    return ChartSpec(across, Axis("loss", -0.03 * top, 1.1 * top), picture)


def lifted_scene(lifted: Lifted) -> Picture:
    points, line = lifted.points, lifted.explanation.hypothesis
    proof: Picture = []
    if isinstance(line, HalfSpace):
        side = unit_side(line.w, line.b)
        proof = [*shaded_sides(side, 0.12), Region([side], colour="weight", width=2.5)]
    elif lifted.explanation.witness:
        proof = conflicts.draw(points, lifted.explanation.witness)
    return [*proof, Markers(points.xy, points.labels, marker_radius(len(points)) * 0.8)]
