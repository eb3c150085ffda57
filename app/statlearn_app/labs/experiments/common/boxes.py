"""Boxes in the unit square: two rows, of the least and the greatest coordinates."""

import numpy as np

from statlearn_app.drawing.shapes import Area
from statlearn_app.text.markup import Colour
from statlearn_core.arrays import Floats

UNIT = np.array([[0.0, 0.0], [1.0, 1.0]])
NOTHING_LEARNED = "no + to learn from"  # in a key, where the learner has no box to draw


def corners(box: Floats) -> Floats:
    (left, bottom), (right, top) = box
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])


def shaded(boxes: Floats, colour: Colour, fill: float) -> Area:
    """What is in an odd number of them. Empty ones are left out."""
    rings = [corners(box) for box in boxes[(boxes[:, 0] < boxes[:, 1]).all(axis=1)]]
    return Area(rings, colour=colour, width=0, fill=fill)
