"""What the classes on x₁ alone share. Each pair of handles is an interval."""

import numpy as np

from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Picture, Region, Shadows, vertical
from statlearn_app.labs.shattering.classes.base import Handles
from statlearn_app.labs.shattering.classes.regions import caught
from statlearn_app.labs.shattering.classes.runs import InOrder
from statlearn_app.text.markup import label_colour
from statlearn_core.arrays import Floats
from statlearn_core.hypotheses.base import Witness
from statlearn_core.hypotheses.regions import Box, Boxes

IN_A_ROW = "Take the points from left to right, and label them"


class OnAxis(InOrder):
    order, position = "from left to right", "x₁"

    def conflict(self, points: PointSet, witness: Witness) -> Picture:
        row, x = witness.parts[0], points.xy[:, 0]
        if witness.kind == "same_shadow":
            return [Region(vertical(x[row[0]]), colour="bad", width=2.5), caught(points, witness)]
        lines = [Region(vertical(x[i]), colour=label_colour(points.labels[i])) for i in row]
        return [*lines, caught(points, witness)]

    def backdrop(self, points: PointSet) -> Picture:
        return [Shadows(points.xy, points.labels, colour="muted", width=1, dash="dotted")]

    def worth_seeing(self, xy: Floats) -> Floats:
        near_axis = len(xy) and np.abs(xy[:, 1]).min() <= 3 * max(1, *np.ptp(xy, axis=0))
        return np.vstack([xy, xy * (1, 0)]) if near_axis else xy

    def hypothesis(self, handles: Handles) -> Boxes:
        xs = [x for x, _ in handles]  # a last handle with no partner starts a ray
        return Boxes(tuple(Box(*sorted(xs[at : at + 2])) for at in range(0, len(xs), 2)))
