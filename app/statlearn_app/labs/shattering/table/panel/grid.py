"""A table of hypotheses as a picture, with a shattered set and the rows that shatter it marked."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from statlearn_app.contract.showing import AnyShowing
from statlearn_app.drawing.description import MOST_ROWS, section
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.shapes import Markers
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.labs.shattering.table.study import TableStudy
from statlearn_app.runtime import theme
from statlearn_app.text.exports import latex_table
from statlearn_app.text.markup import Colour, label_sign
from statlearn_app.widgets.plot.painting import ShapePainter
from statlearn_app.widgets.strokes import guarded

_CENTRED = Qt.AlignmentFlag.AlignCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Layout(NamedTuple):
    names: float  # the width of the rows' names
    left: float  # of the first column
    width: float  # of a cell
    height: float
    heading: float  # its height
    turned: bool  # the points' names run upwards


class Grid(QAbstractScrollArea):
    def __init__(self, _view: AnyLabView) -> None:
        super().__init__()
        self.study: TableStudy | None = None
        self._longest_name = ""
        self.setAccessibleName("Table of hypotheses")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setAutoFillBackground(False)

    def present(self, _now: AnyShowing, study: TableStudy | None) -> None:
        self.study = study
        self._longest_name = max(study.table.hypotheses, key=len) if study else ""
        self._size_scroll_bar()
        self.viewport().update()

    def describe(self) -> list[str]:
        return section(self.accessibleName(), map(" | ".join, self._texts()))

    def as_latex(self) -> str:
        return latex_table(self._texts()) if self.study else ""

    def _texts(self) -> list[list[str]]:
        if not self.study:
            return []
        table, order = self.study.table, self.study.order
        rows = [
            [table.hypotheses[at], *map(label_sign, table.labels[at])] for at in order[:MOST_ROWS]
        ]
        rest = [[f"… and {len(order) - MOST_ROWS:,} more"]] if len(order) > MOST_ROWS else []
        return [["", *table.points], *rows, *rest]

    def _layout(self, study: TableStudy) -> _Layout:
        metrics, room = QFontMetricsF(theme.font(1, bold=True)), self.width() - theme.em(1)
        names = min(metrics.horizontalAdvance(self._longest_name) + theme.em(1), room / 4)
        width = min((room - names) / len(study.table.points), theme.em(6))
        height = self.height() // (len(study.order) + 1)
        height = max(theme.em(1.55), min(height, theme.em(3)))
        widest = max(map(metrics.horizontalAdvance, study.table.points)) + 8
        turned = 0.8 * widest > width
        heading = min(widest, self.height() / 4) if turned else height
        left = (room + names - width * len(study.table.points)) / 2
        return _Layout(names, left, width, height, heading, turned)

    def _size_scroll_bar(self) -> None:
        """It counts rows, and the heading stays in place."""
        rows = fitting = 1
        if self.study:
            layout, rows = self._layout(self.study), len(self.study.order)
            fitting = max(1, int((self.height() - layout.heading) // layout.height))
        self.verticalScrollBar().setRange(0, max(0, rows - fitting))
        self.verticalScrollBar().setPageStep(fitting)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_scroll_bar()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter, guarded(painter):
            self.paint_figure(painter)

    def paint_figure(self, painter: QPainter) -> None:
        if not (study := self.study):
            return
        table, shattered = study.table, study.found.points
        names, left, width, height, heading, turned = self._layout(study)
        first, columns = self.verticalScrollBar().value(), range(len(table.points))
        rows = list(study.order[first : first + math.ceil(self.height() / height)])

        def cell(line: int, column: int) -> QRectF:
            return QRectF(left + column * width, heading + line * height, width, height)

        for column, name in enumerate(table.points):
            painter.save()
            painter.translate(left + (column + 0.5) * width, heading / 2)
            painter.rotate(-90 if turned else 0)
            across, up = (heading, width) if turned else (width, heading)
            box = QRectF(-across / 2, -up / 2, across, up)
            _write(painter, box, name, "accent" if column in shattered else "muted")
            painter.restore()
        for line, at in enumerate(rows):
            marked = at in study.witnesses
            box = QRectF(left - names, heading + line * height, names - 6, height)
            _write(painter, box, table.hypotheses[at], "accent" if marked else "muted", _RIGHT)
            for column in shattered:
                tint = theme.colour("accent", 0.22 if marked else 0.05)
                painter.fillRect(cell(line, column).adjusted(0, 1, 0, -1), tint)
        centres = [cell(line, c).center().toTuple() for line in range(len(rows)) for c in columns]
        radius = min(10, 0.38 * min(width, height) / theme.current().stroke)
        pixels = Frame((0, self.width(), self.height(), 0), self.width(), self.height())
        marks = Markers(np.array(centres), table.labels[rows].ravel(), radius)
        ShapePainter(painter, pixels).paint([marks])


def _write(
    painter: QPainter, box: QRectF, text: str, colour: Colour, align: Qt.AlignmentFlag = _CENTRED
) -> None:
    """Smaller where it would not fit, and cut short only after that."""
    bold = colour == "accent"
    needed = QFontMetricsF(theme.font(1, bold)).horizontalAdvance(text) + 6
    font = theme.font(max(0.55, min(1, box.width() / needed) - 0.03), bold)
    painter.setFont(font)
    painter.setPen(theme.colour(colour))
    fitted = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, align, fitted)
