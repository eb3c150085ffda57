"""What the classes share whose label may change only so often along some order."""

from collections.abc import Sequence, Set

from statlearn_app.drawing.conflicts import named
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.shattering.classes.base import ShownClass
from statlearn_app.text.markup import label_sign
from statlearn_core.arrays import Floats
from statlearn_core.hypotheses.base import Witness

_MOST_SPELLED = 9


class InOrder(ShownClass):
    rows_matter = False
    order: str  # words such as "from left to right"
    position: str  # what the order is by
    shortfall: str  # why the labels cannot alternate for so long

    def prefix_counts(self, xy: Floats, possible: Set[int]) -> list[int]:
        return [len(self.labellings(xy[: at + 1])) for at in range(len(xy))]

    def in_order(self, witness: Witness) -> Sequence[int]:
        return witness.parts[0]

    def reason(self, points: PointSet, witness: Witness) -> str:
        if witness.kind == "same_shadow":
            who = named(points, witness.indices)
            return f"{who} have the same {self.position} but different labels"
        row = tuple(self.in_order(witness))
        signs = [label_sign(points.labels[index]) for index in row]
        if len(row) > _MOST_SPELLED:
            ends = f"{points.tinted_name(row[0])} to {points.tinted_name(row[-1])}"
            reading = f"{len(row)} points, {ends}, read {' '.join(signs[:3])} … {signs[-1]}"
        else:
            reading = f"{named(points, row)} read {' '.join(signs)}"
        return f"{self.order} {reading}, and {self.shortfall}"
