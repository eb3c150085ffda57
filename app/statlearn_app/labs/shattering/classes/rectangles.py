"""A rectangle, with handles at two opposite corners."""

from statlearn_app.drawing.conflicts import named
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Picture, Polygon
from statlearn_app.labs.shattering.classes.base import Handles, ShownClass
from statlearn_app.labs.shattering.classes.regions import FILL, caught
from statlearn_app.text.markup import Markup
from statlearn_core.hypotheses.base import Witness
from statlearn_core.hypotheses.regions import Box, Boxes


class Shown(ShownClass):
    title, noun = "axis-aligned rectangles", "rectangle"
    shattered = ((0, 2), (2, 0), (0, -2), (-2, 0))
    argument = Markup(
        "Of any five points, label a leftmost, a rightmost, a lowest and a highest one +. "
        "Their bounding box holds a fifth, which then cannot be −."
    )
    start = ((-0.6, -0.4), (0.6, 0.4))

    def reason(self, points: PointSet, witness: Witness) -> str:
        if witness.kind != "in_box":
            return super().reason(points, witness)
        inner, outer = (named(points, part) for part in witness.parts)
        return f"the bounding box of {outer} (+) holds {inner} (−)"

    def conflict(self, points: PointSet, witness: Witness) -> Picture:
        if witness.kind != "in_box":
            return super().conflict(points, witness)
        held = points.xy[list(witness.parts[1])]
        (left, bottom), (right, top) = held.min(axis=0), held.max(axis=0)
        corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
        return [Polygon(corners, colour="positive", width=3, fill=FILL), caught(points, witness)]

    def hypothesis(self, handles: Handles) -> Boxes:
        xs, ys = zip(*handles, strict=True)
        return Boxes((Box(*sorted(xs), *sorted(ys)),))
