"""Has all the plots of a window painted in one frame.

Left to itself, Qt puts each changed plot on the screen by itself, so that for a moment one of them
is a step ahead of its neighbour.
"""

from weakref import WeakSet

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from shiboken6 import isValid

scenes_in_sight: WeakSet[QObject] = WeakSet()


def gather_plots() -> None:
    """Have each plot say now what it needs repainted. Call this just before a window paints."""
    for scene in filter(isValid, [*scenes_in_sight]):
        QCoreApplication.sendPostedEvents(scene, QEvent.Type.MetaCall)
