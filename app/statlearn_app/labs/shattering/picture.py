"""The proof of one labelling, drawn."""

from statlearn_app.values import conflicts
from statlearn_app.values.points import PointSet
from statlearn_app.values.shapes import Picture, Region, shaded_sides
from statlearn_core.hypotheses.halfplanes import HalfSpace
from statlearn_core.shattering import Explanation


def proof(points: PointSet, explanation: Explanation) -> Picture:
    if explanation.witness:
        return conflicts.draw(points, explanation.witness)
    line = explanation.hypothesis
    if not isinstance(line, HalfSpace) or not len(points):
        return []
    side = (float(line.w[0]), float(line.w[1]), float(line.b))
    return [*shaded_sides(side), Region([side], colour="weight", width=2.5)]
