"""The parts of a widget that can say what they show."""

from collections.abc import Iterator
from typing import Protocol, runtime_checkable

from PySide6.QtWidgets import QWidget

from statlearn_app.drawing.description import MOST_ROWS, point_lines
from statlearn_app.drawing.points import Caption, PointSet

VEILED = "veiled"  # the property of a widget that is out of sight without being hidden


@runtime_checkable
class Describable(Protocol):
    def describe(self) -> list[str]: ...


@runtime_checkable
class Typesettable(Protocol):
    """A part that is more than its sentences in LaTeX."""

    def as_latex(self) -> str: ...


def children_in_sight(whole: QWidget) -> list[QWidget]:
    """In the order of reading."""
    shown = (part for part in whole.children() if isinstance(part, QWidget) and part.isVisible())
    kept = (part for part in shown if not (part.isWindow() or part.property(VEILED)))
    return sorted(kept, key=lambda part: (part.y(), part.x()))


def parts_of(whole: QWidget) -> Iterator[Describable]:
    """Those that are in sight, in the order of reading."""
    for part in children_in_sight(whole):
        yield from [part] if isinstance(part, Describable) else parts_of(part)


def points_as_drawn(points: PointSet, most: int = MOST_ROWS) -> list[str]:
    """Without the name of their example, which no canvas shows and which may tell an answer."""
    return point_lines(PointSet(points.xy, points.labels, Caption(axes=points.caption.axes)), most)
