"""Reading data files."""

from statlearn_core.tables.labelled import LabelledPoints as LabelledPoints
from statlearn_core.tables.labelled import read_points as read_points
from statlearn_core.tables.pairs import read_pairs as read_pairs

__all__: list[str] = []
