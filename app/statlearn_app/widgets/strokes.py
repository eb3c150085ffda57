"""What all painting shares: pens in theme colours, polygons, and a guard."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from statlearn_app.runtime import theme
from statlearn_app.text.markup import Colour
from statlearn_core.arrays import Floats

_THIN = 1.5  # pixels; such a line shows no round ends, and is quicker to draw without them
_DASHES = {"dashed": [3.5, 3.0], "dotted": [0.2, 2.4]}


@contextmanager
def guarded(painter: QPainter) -> Iterator[None]:
    """An exception in painting is reported, and the rest of the frame is still drawn."""
    painter.save()
    try:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
    finally:
        painter.restore()


def pen(colour: Colour, width: float, dash: str = "solid") -> QPen:
    """It is shared, so change only a copy."""
    return _pen(theme.current().colours[colour], width, dash)


@lru_cache(500)
def _pen(code: str, width: float, dash: str) -> QPen:
    if not width:
        return QPen(Qt.PenStyle.NoPen)
    result = QPen(QColor(code), width)
    if width > _THIN or dash == "dotted":
        result.setCapStyle(Qt.PenCapStyle.RoundCap)
        result.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dash in _DASHES:
        result.setDashPattern(_DASHES[dash])
    return result


def polygon(pixels: Floats) -> QPolygonF:
    corners: QPolygonF = pg.functions.create_qpolygonf(len(pixels))
    if len(pixels):  # the array of an empty one is read-only
        pg.functions.ndarray_from_qpolygonf(corners)[:] = pixels
    return corners
