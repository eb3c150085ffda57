"""A rectangle, with handles at two opposite corners."""

from statlearn_app.drawing.conflicts import named
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Picture, Polygon
from statlearn_app.labs.shattering.classes.base import EitherSideFacts, Handles, ShownClass
from statlearn_app.labs.shattering.classes.regions import FILL, caught, sign_of
from statlearn_app.text.markup import Markup
from statlearn_core.hypotheses.base import HypothesisClass, Witness
from statlearn_core.hypotheses.regions import Box, Boxes


class Shown(ShownClass):
    title, noun = "axis-aligned rectangles", "rectangle"
    shattered = ((0, 2), (2, 0), (0, -2), (-2, 0))
    argument = Markup(
        "Of any five points, label a leftmost, a rightmost, a lowest and a highest one +. "
        "Their bounding box holds a fifth, which then cannot be −."
    )
    start = ((-0.6, -0.4), (0.6, 0.4))

    def either_side(self, maths: HypothesisClass) -> EitherSideFacts:
        argument = Markup(
            "Break any ties, which loses no labelling. Call a point inner unless it is leftmost, "
            "rightmost, lowest or highest. If two of the six are inner, mirror them so that "
            "one, p, is below and left of the other. Put + on just p, the rightmost and the "
            "highest. If more are inner, mirror so that the leftmost is also the lowest. Such "
            "labels still serve, unless the inner points step down in a row: then put + on just "
            "the row's two ends. Each label's box then holds a point of the other."
        )
        six = [(-3, -1), (-1, -0.8), (0, -3), (0.4, 3), (1, 0.8), (3, 1.4)]
        return EitherSideFacts(
            [(-2, -1), (-1, 2), (0, 0), (1, -2), (2, 1)],
            argument,
            {"each label's bounding box holds a point of the other": six},
        )

    def reason(self, points: PointSet, witness: Witness) -> str:
        if witness.kind != "in_box":
            return super().reason(points, witness)
        inner, outer = (named(points, part) for part in witness.parts)
        held, holding = (sign_of(points, part) for part in witness.parts)
        return f"the bounding box of {outer} ({holding}) holds {inner} ({held})"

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
