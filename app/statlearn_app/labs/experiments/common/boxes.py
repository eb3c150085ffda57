"""Boxes in the unit square: two rows, of the least and the greatest coordinates."""

import numpy as np

from statlearn_app.drawing.shapes import Area
from statlearn_app.labs.experiments.common.cells import area
from statlearn_app.text.markup import Colour, Markup, tint
from statlearn_app.text.numbers import short
from statlearn_core.arrays import Floats

UNIT = np.array([[0.0, 0.0], [1.0, 1.0]])


def corners(box: Floats) -> Floats:
    (left, bottom), (right, top) = box
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])


def shaded(boxes: Floats, colour: Colour, fill: float) -> Area:
    """What is in an odd number of them. Empty ones are left out."""
    rings = [corners(box) for box in boxes[(boxes[:, 0] < boxes[:, 1]).all(axis=1)]]
    return Area(rings, colour=colour, width=0, fill=fill)


def learned_key(has_learned: bool, error: float) -> Markup:
    """The words for a hidden concept and the learner's box, of which there is none without a +."""
    learner = (
        tint("the learned rectangle", "weight") if has_learned else "with no + seen, the learner"
    )
    return Markup(
        f"The concept is dashed, and {learner} {tint(f'errs by {short(area(error), 3)}', 'bad')}."
    )
