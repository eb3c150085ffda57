"""The exact sums of a perceptron's updates, each kept as one long integer.

The weights stand side by side in that integer, with room between them for any number of updates.
So an update is a single addition, and the weights are taken apart only when somebody reads them.
"""

from collections.abc import Sequence

import numpy as np

from statlearn_core.arrays import Ints
from statlearn_core.exact.decimals import Row
from statlearn_core.exact.points import ExactPoints
from statlearn_core.progress import report

_SPARE_BYTES = 7  # for a sign, and for more updates than any memory holds
_COORDINATES_AT_ONCE = 4000


class UpdateSums:
    """A total is a sum of `steps`. It is 0 for no update, and equal totals give equal weights.

    An update adds y times a point's row to w, and y times `bias_update` to b. The weights are the
    `start` plus so many `times` the updates.
    """

    def __init__(
        self, points: ExactPoints, labels: Ints, bias_update: int, start: Row, times: int
    ) -> None:
        self._points, self._labels, self._moves_b = points, labels, bool(bias_update)
        self._steps: list[int] = [None] * len(points)  # type: ignore[list-item]
        self._at_once = _COORDINATES_AT_ONCE // len(start) + 1
        largest = (int(points.sizes.max()) + 1) * points.scale
        width = self._width = largest.bit_length() // 8 + _SPARE_BYTES  # of one weight, in bytes
        # To be read, each sum is raised by so much, and then none borrows from its neighbour.
        raised = 1 << 8 * width - 1
        self._all_raised = int.from_bytes(raised.to_bytes(width) * len(start))
        units = [times] * points.dimension + [times * bias_update]
        ends = range(width * len(start), 0, -width)
        # For each weight: its value if its bytes are 0, what they count in, and where they are.
        self._fields = [
            (first - unit * raised, unit, slice(end - width, end))
            for first, unit, end in zip(start, units, ends, strict=True)
        ]

    def steps(self, mistakes: Sequence[int]) -> list[int]:
        """What an update at each of these points adds to a total."""
        known = self._steps
        new = [point for point in mistakes if known[point] is None]
        while new:
            part, new = new[: self._at_once], new[self._at_once :]
            for point, step in zip(part, self._side_by_side(part), strict=True):
                known[point] = step
            if new:
                report()
        return [known[point] for point in mistakes]

    def weights(self, total: int) -> Row:
        written = (total + self._all_raised).to_bytes(self._width * len(self._fields))
        return tuple([zero + unit * int.from_bytes(written[at]) for zero, unit, at in self._fields])

    def _side_by_side(self, points: list[int]) -> list[int]:
        """Each point's y·row, and last its y unless b never moves. Neighbours join in pairs."""
        labels, shift = self._labels.take(points), 8 * self._width
        table = np.zeros((len(self._fields), len(points)), dtype=object)
        table[:-1] = self._points.rows_at(points, labels).T
        if self._moves_b:
            table[-1] = labels
        while len(table) > 1:
            table, upper, shift = table[::2], table[1::2] << shift, 2 * shift
            table[: len(upper)] += upper
        steps: list[int] = table[0].tolist()
        return steps
