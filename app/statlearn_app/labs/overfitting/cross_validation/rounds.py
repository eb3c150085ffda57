"""The diagram of cross-validation's rounds: which fold each holds out, and its error there."""

import math

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Browse, Command
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Area, Picture, Polygon, Segments, Text
from statlearn_app.labs.overfitting.common.charts import ESTIMATE, TRAINING
from statlearn_app.labs.overfitting.common.fits import ValidatedFits
from statlearn_app.labs.overfitting.common.twins import rough
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.digits import present
from statlearn_app.text.numbers import short
from statlearn_core.arrays import Floats
from statlearn_core.learners.cross_validation import Validation

_MOST_SPELLED = 10  # rounds that each get their words; beyond that, only the one that is shown
_MOST_BLOCKS = 40  # beyond that, the held-out folds are a diagonal line
_LEFT, _RIGHT = -0.46, 1.46  # the folds lie from 0 to 1, and the rounds from 0 down to −1
_ERRORS, _FOOT, _FOOT_HEIGHT = 1.23, -1.11, 0.22
_AXES = Axis("", _LEFT, _RIGHT, "bare"), Axis("", -1.24, 0.03, "bare")


def _block(fold: int, round_: int, count: int, inset: float) -> Floats:
    across = fold + np.array([inset / 2, 1 - inset / 2])[[0, 1, 1, 0]]
    down = round_ + np.array([inset, 1 - inset])[[0, 0, 1, 1]]
    return np.column_stack([across / count, -down / count])


def _blocks(count: int) -> Picture:
    whole, diagonal = _block(0, 0, 1, 0), range(count)
    if count > _MOST_BLOCKS:
        held: Picture = [Segments([whole[0]], [whole[2]], colour=ESTIMATE.colour, width=3)]
    else:
        rings = [_block(at, at, count, 0.1 if count <= _MOST_SPELLED else 0) for at in diagonal]
        held = [Area(rings, colour=ESTIMATE.colour, width=0, fill=1, legend="held out")]
    rest = [whole]
    if count <= _MOST_SPELLED:
        rest = [_block(fold, at, count, 0.1) for at in diagonal for fold in diagonal if fold != at]
    return [Area(rest, colour=TRAINING.colour, width=0, fill=0.25, legend="trained on"), *held]


def _fold_error(fits: ValidatedFits, degree: int, fold: int) -> str:
    return short(rough(fits, lambda one: one.validation.errors[degree, fold]), 3)


def _diagram(
    degree: int, fits: ValidatedFits, validation: Validation, held: int | None
) -> ChartSpec:
    count, colour = validation.errors.shape[1], ESTIMATE.colour
    extra = 0.11 * max(present().decimals - 4, 0)  # room for longer errors
    is_determined = degree < len(validation.errors)
    picture, shown = _blocks(count), [] if held is None else [held]
    room = (extra - _LEFT, 1 / count) if count <= _MOST_SPELLED else None
    for at in range(count) if count <= _MOST_SPELLED else shown:
        height, is_shown = -(at + 0.5) / count, at == held
        name = f"round {at + 1:,}"
        picture.append(Text((_LEFT / 2 - extra / 8, height), name, (0, 0), is_shown, room=room))
        if is_determined:
            error = _fold_error(fits, degree, at)
            place = _ERRORS + extra / 2, height
            picture.append(Text(place, error, (0, 0), is_shown, room=room, colour=colour))
    for at in shown:
        corners = _block(0, at, count, 0) * (count, 1)
        picture.append(Polygon(corners, width=1.6))
    if is_determined:
        picture += [
            Text(
                (0.4 - extra / 8, _FOOT),
                f"mean at degree {degree}:",
                (0, 0),
                room=(1.2, _FOOT_HEIGHT),
            ),
            Text(
                (_ERRORS + extra / 2, _FOOT),
                short(rough(fits, lambda one: one.estimates[degree]), 3),
                (0, 0),
                True,
                room=(extra - _LEFT, _FOOT_HEIGHT),
                colour=colour,
            ),
        ]
    else:
        remark = f"not every round determines degree {degree}"
        picture.append(Text((0.5, _FOOT), remark, (0, 0), room=(_RIGHT - _LEFT, _FOOT_HEIGHT)))
    return ChartSpec(Axis("", _LEFT - extra / 4, _RIGHT + extra, "bare"), _AXES[1], picture)


def rounds_chart(state: State, fits: ValidatedFits | None, held: int | None) -> ui.Chart:
    """A click on a round shows it on the canvas, and one above or below them shows all."""
    validation = fits.validation if fits else None

    def pick(_across: float, height: float) -> Command:
        count = validation.errors.shape[1] if validation else 0
        return Browse({"fold": math.ceil(-height * count) if -1 <= height < 0 else 0})

    spec = ChartSpec(*_AXES)
    if fits and validation:
        spec = _diagram(state.degree, fits, validation, held)
    return ui.Chart("Rounds", spec, pick)
