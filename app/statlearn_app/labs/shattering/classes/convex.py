"""A convex polygon: the hull of its handles."""

import numpy as np

from statlearn_app.drawing.shapes import Picture, Polygon, Rings
from statlearn_app.labs.shattering.classes.base import Handles, ShownClass, on_circle
from statlearn_app.labs.shattering.classes.regions import FILL
from statlearn_app.text.markup import Markup
from statlearn_core.hypotheses.regions import ConvexPolygon

_MOST_CORNERS = 24


class Shown(ShownClass):
    title, noun = "convex polygons", "polygon"
    growth_formula = "2^n"
    argument = Markup(
        "Put any number of points on a circle. The hull of the + points holds no other point, "
        "so every labelling is possible."
    )

    def shattered_set(self, size: int) -> list[list[float]]:
        return on_circle(size)

    def rule(self, hypothesis: ConvexPolygon) -> str:
        return "on the convex hull of the + points"

    def region(self, hypothesis: ConvexPolygon) -> Picture:
        if len(corners := hypothesis.corners) == 1:
            return [Rings(corners, 13, colour="weight", width=2.5)]
        inner = Polygon(corners, colour="positive", width=0, fill=FILL)
        return [inner, Polygon(corners, colour="weight", width=2.5)]

    def hypothesis(self, handles: Handles) -> ConvexPolygon:
        return ConvexPolygon.around(np.array(handles))

    def starts(self, points: int) -> Handles:
        angles = np.linspace(0, 2 * np.pi, min(max(points, 3), _MOST_CORNERS), endpoint=False)
        return tuple(zip(0.6 * np.sin(angles), 0.6 * np.cos(angles), strict=True))

    def is_shape(self, handles: Handles) -> bool:
        return 3 <= len(handles) <= _MOST_CORNERS
