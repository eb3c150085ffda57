"""One round of the PAC game: the hidden concept, the sample and what was learned."""

import numpy as np

from statlearn_app.drawing.shapes import Area, Markers, Picture, Polygon
from statlearn_app.labs.experiments.common import panes
from statlearn_app.labs.experiments.common.boxes import UNIT, corners, learned_key
from statlearn_app.labs.experiments.common.cells import area
from statlearn_app.labs.experiments.common.report import LastTrial
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup, tint
from statlearn_app.text.numbers import counted, short, subscript
from statlearn_core.arrays import Bools, Floats
from statlearn_core.experiments.pac_game import Game, PacGame, RectangleGame

_MOST_DRAWN, _MOST_MAPPED, _MOST_LITERALS = 1500, 12, 6


def _sample(last: Game, xy: Floats) -> Markers:
    return Markers(xy[:_MOST_DRAWN], np.where(last.positive[:_MOST_DRAWN], 1, -1), 3.5)


def _rectangles(last: Game) -> Picture:
    boxes = [corners(box) for box in (last.concept, last.hypothesis) if box is not None]
    return [
        Area(boxes, colour="bad", width=0, fill=0.35),
        Polygon(corners(UNIT), colour="border", width=1),
        Polygon(boxes[0], colour="ink", dash="dashed"),
        *(Polygon(box, colour="weight") for box in boxes[1:]),
        _sample(last, last.sample),
    ]


def _truth_table(last: Game) -> Picture:
    """One cell for each assignment: the first half of the variables across, the rest up."""
    count = last.sample.shape[1]
    if count > _MOST_MAPPED:
        return []
    half, weights = (count + 1) // 2, np.zeros((count, 2))
    weights[:half, 0] = 0.5 ** np.arange(1, half + 1)
    weights[half:, 1] = 0.5 ** np.arange(1, count - half + 1)
    cell = np.array([0.5**half, 0.5 ** (count - half)])
    every = np.arange(2**count)[:, None] >> np.arange(count) & 1

    def inside(box: Floats | None) -> Bools:
        if box is None:
            return np.zeros(len(every), bool)
        return np.asarray(((box[0] <= every) & (every <= box[1])).all(axis=1))

    def cells(chosen: Bools) -> list[Floats]:
        return list((every[chosen] @ weights)[:, None] + corners(UNIT * cell))

    concept, learned = inside(last.concept), inside(last.hypothesis)
    return [
        Area(cells(concept & learned), colour="positive", width=0, fill=0.2),
        Area(cells(concept != learned), colour="bad", width=0, fill=0.35),
        Polygon(corners(UNIT), colour="border", width=1),
        _sample(last, last.sample @ weights + cell / 2),
    ]


def _conjunction(box: Floats | None) -> str:
    if box is None:
        return "always −"
    fixed = np.flatnonzero(box[0] == box[1]).tolist()
    literals = [f"{'' if box[0, at] else '¬'}x{subscript(at + 1)}" for at in fixed]
    rest = " …" if len(fixed) > _MOST_LITERALS else ""
    return " ".join(literals[:_MOST_LITERALS]) + rest or "always +"


def last_trial(_state: State, game: PacGame, last: Game) -> LastTrial:
    if isinstance(game, RectangleGame):
        key = learned_key(last.hypothesis is not None, last.error)
        return LastTrial(key, panes.sketch(_rectangles(last), UNIT))
    error = tint(f"error {short(area(last.error), 3)}", "bad")
    learned, plus = tint(_conjunction(last.hypothesis), "weight"), int(last.positive.sum())
    words = Markup(
        f"Hidden: {_conjunction(last.concept)}<br>Learned: {learned}, {error}."
        f"<br>{counted(plus, 'example')} of {game.n:,} {'was' if plus == 1 else 'were'} +."
    )
    picture = _truth_table(last)
    return LastTrial(words, panes.sketch(picture, UNIT) if picture else None)
