"""Short ways to stack widgets."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QScrollArea, QWidget

W = TypeVar("W", bound=QWidget)
Item = QWidget | tuple[QWidget, int] | None  # a widget, one with its stretch, or a spring
Margins = int | tuple[int, int, int, int]


def _box(way: QBoxLayout.Direction, items: tuple[Item, ...], margins: Margins, gap: int) -> QFrame:
    frame = QFrame()
    layout = QBoxLayout(way, frame)
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    layout.setSpacing(gap)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, tuple):
            layout.addWidget(*item)
        else:
            layout.addWidget(item)
    return frame


def row(*items: Item, margins: Margins = 0, gap: int = 6) -> QFrame:
    return _box(QBoxLayout.Direction.LeftToRight, items, margins, gap)


def column(*items: Item, margins: Margins = 0, gap: int = 6) -> QFrame:
    return _box(QBoxLayout.Direction.TopToBottom, items, margins, gap)


def insert(box: QWidget, at: int, widget: QWidget, stretch: int = 0) -> None:
    """Into a row or a column."""
    layout = box.layout()
    assert isinstance(layout, QBoxLayout)
    layout.insertWidget(at, widget, stretch)


def backstage(widget: W) -> W:
    """Mark settings that a scene hides, as it hides every Form."""
    widget.setProperty("backstage", True)
    return widget


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    content.setObjectName("clear")
    area.setWidget(content)
    return area
