"""Makes a table's columns as wide as their text, for cells of any length such as vectors."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QTableView

from statlearn_app.runtime import theme

_SMALLEST = 0.8  # of the usual text size
_PADDING = 12  # pixels in each column
_MOST_IN_VIEW = 16  # columns, of perhaps thousands


class UncutColumns:
    """Where the columns do not fit, the text shrinks a little, and after that the table scrolls."""

    def __init__(self) -> None:
        self._ems_needed: list[float] = []  # by column; they only grow, so that scrolling is steady

    def fit(
        self,
        table: QTableView,
        headers: Sequence[str],
        rows: range,
        text: Callable[[int, int], str],
    ) -> None:
        """To the headers and the `rows` in view, whose `text` is given by row and column."""
        font = theme.font()
        advance, usual = QFontMetricsF(font).horizontalAdvance, font.pixelSize()
        if len(self._ems_needed) != len(headers):
            self._ems_needed = [max(1, advance(header) / usual) for header in headers]
        first = max(table.columnAt(0), 0)
        for column in range(len(headers))[first : first + _MOST_IN_VIEW]:
            cells = (advance(text(row, column)) / usual for row in rows)
            self._ems_needed[column] = max([self._ems_needed[column], *cells])
        if not headers:
            return
        room = table.viewport().width()
        fitting = (room - (_PADDING + 1) * len(headers)) / sum(self._ems_needed)
        size = max(round(_SMALLEST * usual), min(usual, math.floor(fitting)))
        if (style := f"font-size: {size}px") != table.styleSheet():
            table.setStyleSheet(style)
        needed = [math.ceil(size * ems) + _PADDING for ems in self._ems_needed]
        least = _fair_share(needed, room)
        for column, width in enumerate(needed):
            table.setColumnWidth(column, max(width, least))


def _fair_share(needed: list[int], room: int) -> int:
    """The width to which narrower columns grow, so that all together fill the room."""
    for left, width in zip(range(len(needed), 0, -1), sorted(needed, reverse=True), strict=True):
        if width * left <= room:
            return room // left
        room -= width
    return 0
