"""The multipliers of the support vectors, and of other points on the margin."""

from collections.abc import Sequence
from fractions import Fraction

from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.margin_table import name_and_label
from statlearn_app.text import exact_numbers
from statlearn_app.text.markup import Cell, Colour
from statlearn_app.text.numbers import vector
from statlearn_app.widgets.controls.table import Table

_HEADERS = ("", "y", "x", "α")
_WIDTHS = {0: 4.0, 1: 2.6, 3: 8.5}


class AlphaTable(Table):
    def __init__(self) -> None:
        super().__init__("Multipliers", ems=26)
        self.setToolTip("Every point that is not listed has α = 0.")

    def show_alphas(
        self,
        points: PointSet,
        indices: Sequence[int],
        alphas: Sequence[Fraction | float],
        bound: Sequence[bool] = (),
    ) -> None:
        """A Fraction is exact, and a float is not. `bound` tells which α are C."""

        def row(at: int) -> list[Cell]:
            colour: Colour = "bad" if bound and bound[at] else "best" if alphas[at] else "muted"
            return [
                *name_and_label(points, indices[at]),
                Cell(vector(points.xy[indices[at]].tolist(), 6)),
                Cell(exact_numbers.cell(alphas[at]), colour),
            ]

        self.show_rows(_HEADERS, len(indices), row, widths=_WIDTHS)
