"""The numbers along an axis."""

from decimal import Decimal

from statlearn_app.drawing.charts import Axis
from statlearn_app.drawing.ticks import axis_ticks


def test_a_narrow_plane_has_enough_numbers_to_read_its_scale_and_all_on_its_grid():
    assert [at for at, _ in axis_ticks(Axis("", -6.5, 6.5), 3, Decimal(2))] == [-6, 0, 6]
    assert [at for at, _ in axis_ticks(Axis("", -13, 13), 6, Decimal(2))] == [-10, 0, 10]
