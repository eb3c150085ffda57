"""Qt's Tab key follows the order in which widgets were built, and ours are built as needed."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QStackedWidget, QWidget


def _children(whole: QWidget) -> list[QWidget]:
    """In the order of reading."""
    found = [part for part in whole.children() if isinstance(part, QWidget) and not part.isWindow()]
    layout = whole.layout()
    if layout is None or isinstance(whole, QStackedWidget):
        return found
    if isinstance(layout, QGridLayout):
        return sorted(found, key=lambda part: layout.getItemPosition(layout.indexOf(part)))  # type: ignore[arg-type, return-value]
    return sorted(found, key=layout.indexOf)


def _stops(whole: QWidget) -> Iterator[QWidget]:
    for part in _children(whole):
        if part.focusPolicy() & Qt.FocusPolicy.TabFocus and not part.focusProxy():
            yield part
        yield from _stops(part)


def follow_layout(whole: QWidget) -> None:
    for first, second in pairwise(_stops(whole)):
        QWidget.setTabOrder(first, second)
