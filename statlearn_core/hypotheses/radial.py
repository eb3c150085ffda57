"""Points seen by their distance from the origin."""

from fractions import Fraction

import numpy as np

from statlearn_core.arrays import Coordinates
from statlearn_core.exact.decimals import square_root
from statlearn_core.exact.points import ExactPoints
from statlearn_core.hypotheses.rounding import elbow_room, short_square_between
from statlearn_core.hypotheses.runs import RunsClass
from statlearn_core.progress import paced


class RadialRuns(RunsClass):
    """The order runs inwards, since far from the origin the label is −."""

    def positions(self, points: ExactPoints) -> Coordinates:
        return np.array([-x * x - y * y for x, y in paced(points.rows)], dtype=object)

    def rim(self, points: ExactPoints, index: int, way: int) -> Fraction:
        """The squared radius of a circle just outside (`way` is 1) or inside (−1) a point."""
        squares, unit = -self.positions(points), points.scale**2
        own, room = Fraction(squares[index], unit), elbow_room(points.floats)
        # With nothing in its way, a circle stops about `room` from the point.
        span = 4 * room * (Fraction(square_root(own)) + room)
        gaps = way * (squares - squares[index])
        if (gaps > 0).any():
            span = min(span, Fraction(gaps[gaps > 0].min(), unit))
        other = max(own + way * span, Fraction(0))
        return short_square_between(*sorted((own, other))) if own != other else own
