"""Short ways to stack widgets."""

from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QDialog, QFrame, QScrollArea, QWidget

from statlearn_app.runtime import theme

W = TypeVar("W", bound=QWidget)
Item = QWidget | tuple[QWidget, int] | None  # a widget, one with its stretch, or a spring
Margins = int | tuple[int, int, int, int]
UNLIMITED = 2**24 - 1  # Qt's largest width or height
_MOST_NESTED = 30  # layouts, one inside the other


def _filled(
    box: W, way: QBoxLayout.Direction, items: tuple[Item, ...], margins: Margins, gap: int
) -> W:
    layout = QBoxLayout(way, box)
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    layout.setSpacing(gap)
    for item in items:
        if item is None:
            layout.addStretch(1)
        else:
            layout.addWidget(*(item if isinstance(item, tuple) else (item, 0)))
    return box


def row(*items: Item, margins: Margins = 0, gap: int = 6, within: QWidget | None = None) -> QWidget:
    return _filled(within or QFrame(), QBoxLayout.Direction.LeftToRight, items, margins, gap)


def column(*items: Item, margins: Margins = 0, gap: int = 6) -> QFrame:
    return _filled(QFrame(), QBoxLayout.Direction.TopToBottom, items, margins, gap)


def stack(box: QWidget, *items: Item, margins: Margins = 0, gap: int = 0) -> None:
    """Make a column of `box` itself."""
    _filled(box, QBoxLayout.Direction.TopToBottom, items, margins, gap)


def size_dialog(dialog: QDialog, across: float, up: float) -> None:
    """To that many ems, as far as its parent has room."""
    room = (dialog.parentWidget() or dialog).size() - QSize(40, 50)
    dialog.resize(QSize(theme.em(across), theme.em(up)).boundedTo(room))


def insert(box: QWidget, at: int, widget: QWidget, stretch: int = 0) -> None:
    """Into a row or a column."""
    layout = box.layout()
    assert isinstance(layout, QBoxLayout)
    layout.insertWidget(at, widget, stretch)


def finish_layouts() -> None:
    """Carry out the layouts that Qt has put off. Each of them may ask for the one around it."""
    QCoreApplication.sendPostedEvents(None, QEvent.Type.PolishRequest)
    for _ in range(_MOST_NESTED):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)  # of widgets just shown


def rename(widget: QWidget, name: str) -> None:
    """Give it the look that the style sheet has for that name."""
    if name != widget.objectName():
        widget.setObjectName(name)
        widget.style().polish(widget)
        widget.update()


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    content.setObjectName("clear")
    area.setWidget(content)
    return area
