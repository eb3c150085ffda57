"""A widget at another size for a moment, to be drawn elsewhere."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

_ANY = 2**24 - 1  # Qt's largest size


@contextmanager
def resized(widget: QWidget, size: QSize) -> Iterator[None]:
    """The event loop must not turn meanwhile, so that neither screen nor layout learns of it."""
    before, least, most = widget.size(), widget.minimumSize(), widget.maximumSize()
    try:
        widget.setMinimumSize(0, 0)
        widget.setMaximumSize(_ANY, _ANY)
        widget.resize(size)
        yield
    finally:
        widget.resize(before)
        widget.setMinimumSize(least)
        widget.setMaximumSize(most)
