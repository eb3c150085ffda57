"""Reading data files."""

from statlearn_core.tables.labelled import LabelledPoints as LabelledPoints
from statlearn_core.tables.labelled import read_points as read_points

__all__: list[str] = []
