"""Thumbnails of up to 65,536 labellings. Proofs are found only for those in view."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.description import section
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Markers, Picture
from statlearn_app.labkit.view import LabView
from statlearn_app.labs.shattering.plane import picture, stepping
from statlearn_app.labs.shattering.plane.counting import Count, Labellings
from statlearn_app.labs.shattering.state import State
from statlearn_app.runtime import theme
from statlearn_app.text.markup import label_sign
from statlearn_app.widgets.plot.painting import ShapePainter
from statlearn_app.widgets.strokes import guarded, pen
from statlearn_core.arrays import Ints
from statlearn_core.hypotheses.base import labelling_of, labels_of

_GAP = 5
_MOST_PROVED_IN_A_DRAG = 4  # with more points, proofs wait until the mouse rests


def _proofs(counted: Labellings, labellings: list[int]) -> Iterator[dict[int, Picture]]:
    found = {}
    for labelling in labellings:
        points = PointSet.of(counted.xy, labels_of(labelling, len(counted.xy)))
        found[labelling] = picture.proof(points, counted.shown.explain(points), counted.shown)
        yield dict(found)


class Gallery(QAbstractScrollArea):
    def __init__(self, view: LabView[State]) -> None:
        super().__init__()
        self.labellings: Ints = np.empty(0, dtype=np.int64)
        self.message = ""
        self._counted: Labellings | None = None
        self._only_impossible = False
        self._current = -1
        self._proofs: dict[int, Picture] = {}
        self._view, self._jobs = view, view.runner()
        self._jobs.delivered.connect(self._add_proofs)
        self._at_rest = QTimer(self, singleShot=True, interval=120)
        self._at_rest.timeout.connect(self._request_proofs)
        self.setAccessibleName("Gallery of labellings")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.verticalScrollBar().setSingleStep(30)

    @property
    def is_waiting(self) -> bool:
        return self._at_rest.isActive()

    def present(self, now: Showing[State, Count], message: str) -> None:
        """A message takes the place of the labellings."""
        state, counted = now.state, now.result.labellings if now.result else None
        if counted and not message:
            self._show_labellings(counted, state.only_impossible, labelling_of(state.points.labels))
        else:
            self._show_message(message)

    def _show_message(self, message: str) -> None:
        self._counted, self.message = None, message
        self.labellings = np.empty(0, dtype=np.int64)
        self._jobs.cancel()
        self.viewport().update()
        if message:  # without one, a count is on its way and the place in the list is kept
            self._size_scroll_bar()

    def _show_labellings(self, counted: Labellings, only_impossible: bool, current: int) -> None:
        relisted = only_impossible != self._only_impossible
        if counted is not self._counted or relisted:
            self.labellings = counted.gallery(only_impossible)
        if counted is not self._counted:
            self._proofs = {}
            if len(counted.xy) > _MOST_PROVED_IN_A_DRAG:
                self._at_rest.start()
        self._counted, self._only_impossible = counted, only_impossible
        self.message = "" if len(self.labellings) else "No labelling is impossible."
        self._size_scroll_bar()
        if current != self._current or relisted:
            self._current = current
            self._scroll_to_current()
        self._request_proofs()

    def describe(self) -> list[str]:
        """The labellings in view."""
        counted = self._counted
        if counted is None or self.message:
            return [self.message] if self.message else []

        def line(labelling: int) -> str:
            signs = " ".join(map(label_sign, labels_of(labelling, len(counted.xy))))
            return f"{signs} {'im' if labelling not in counted.possible else ''}possible"

        in_view = (int(self.labellings[position]) for position in self._visible())
        return section(self.accessibleName(), map(line, in_view))

    def cell(self, position: int) -> QRectF:
        width, height = self._cell_size()
        row, column = divmod(position, self._columns)
        top = row * height - self.verticalScrollBar().value()
        return QRectF(column * width + 2, top + 2, width - _GAP, height - _GAP)

    @property
    def _columns(self) -> int:
        """Fewer for few points, so that their pictures fill the page."""
        return min(4, max(2, len(self._counted.xy))) if self._counted else 4

    def _cell_size(self) -> tuple[float, int]:
        width, room = self.viewport().width() / self._columns, self.viewport().height()
        height = min(width, max(room / self._columns, width * 0.62))  # a square should fit
        return width, int(height)

    def _visible(self) -> range:
        height, top = self._cell_size()[1], self.verticalScrollBar().value()
        last_row = math.ceil((top + self.viewport().height()) / height)
        return range(
            top // height * self._columns, min(len(self.labellings), last_row * self._columns)
        )

    def _size_scroll_bar(self) -> None:
        total = math.ceil(len(self.labellings) / self._columns) * self._cell_size()[1]
        self.verticalScrollBar().setRange(0, max(0, total - self.viewport().height()))
        self.verticalScrollBar().setPageStep(self.viewport().height())

    def _scroll_to_current(self) -> None:
        for position in np.flatnonzero(self.labellings == self._current).tolist():
            cell, bar = self.cell(position), self.verticalScrollBar()
            overshoot = max(0, cell.bottom() + 3 - self.viewport().height())
            bar.setValue(bar.value() + round(min(cell.top() - 2, overshoot)))

    def _request_proofs(self) -> None:
        in_view = (int(self.labellings[position]) for position in self._visible())
        missing = [labelling for labelling in in_view if labelling not in self._proofs]
        if missing and self._counted and self.isVisible() and not self._at_rest.isActive():
            self._jobs.submit(partial(_proofs, self._counted, missing))
        else:
            self._jobs.cancel()
        self.viewport().update()

    def _add_proofs(self, proofs: dict[int, Picture]) -> None:
        self._proofs.update(proofs)
        self.viewport().update()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._request_proofs()

    def showEvent(self, event: QShowEvent) -> None:
        self._request_proofs()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_scroll_bar()
        self._request_proofs()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for position in self._visible():
            if self.cell(position).contains(event.position()):
                labelling = int(self.labellings[position])
                self._view.perform(stepping.choose(self._view.state, labelling))
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setPen(theme.colour("muted"))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.viewport().rect().adjusted(20, 0, -20, 0), flags, self.message)
            self.paint_figure(painter)

    def paint_figure(self, painter: QPainter) -> None:
        if self._counted:
            for position in self._visible():
                with guarded(painter):
                    self._paint_cell(painter, self._counted, position)

    def _paint_cell(self, painter: QPainter, counted: Labellings, position: int) -> None:
        cell, labelling = self.cell(position), int(self.labellings[position])
        possible, count = labelling in counted.possible, len(counted.xy)
        painter.fillRect(cell, theme.colour("paper"))
        painter.save()
        painter.setClipRect(cell)
        painter.translate(cell.topLeft())
        in_view = counted.shown.worth_seeing(counted.xy)
        frame = Frame.around(in_view, cell.width(), cell.height(), cell.height() / 5)
        points = Markers(counted.xy, labels_of(labelling, count), 9 if count <= 8 else 6.5)
        ShapePainter(painter, frame, 0.5).paint([*self._proofs.get(labelling, []), points])
        painter.restore()
        if labelling == self._current:
            painter.setPen(pen("accent", 3.5))
        else:
            painter.setPen(pen("border", 1) if possible else pen("bad", 1.5))
        painter.drawRoundedRect(cell, 3, 3)
        painter.setPen(theme.colour("good" if possible else "bad"))
        painter.setFont(theme.font(0.9, bold=True))
        mark = "✓" if possible else "✗"
        painter.drawText(cell.adjusted(0, 0, -3, 0), Qt.AlignmentFlag.AlignRight, mark)
