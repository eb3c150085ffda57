"""Small pictures of up to 65,536 labellings. Proofs are found only for those in view."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from statlearn_app.drawing.description import section
from statlearn_app.drawing.frame import Frame, fit
from statlearn_app.drawing.points import PointSet, lined_up
from statlearn_app.drawing.shapes import Markers, Picture
from statlearn_app.labkit.view import LabView
from statlearn_app.labs.shattering.plane import picture
from statlearn_app.labs.shattering.plane.counting import Labellings
from statlearn_app.labs.shattering.state import State
from statlearn_app.runtime import theme
from statlearn_app.text.markup import label_sign
from statlearn_app.widgets.plot.painting import ShapePainter
from statlearn_app.widgets.strokes import guarded, pen
from statlearn_core.arrays import Ints
from statlearn_core.hypotheses.base import labels_of

_GAP = 5
_ROOMY = 4000  # pixels of a tile for each point, from which its marks are drawn larger
_MOST_PROVED_IN_A_DRAG = 4  # with more points, proofs wait until the mouse rests


def _proofs(counted: Labellings, labellings: list[int]) -> Iterator[dict[int, Picture]]:
    found = {}
    for labelling in labellings:
        points = PointSet.of(counted.xy, labels_of(labelling, len(counted.xy)))
        found[labelling] = picture.proof(points, counted.shown.explain(points), counted.shown)
        yield dict(found)


class Tiles(QAbstractScrollArea):
    """A subclass says which labellings it lists, and how large their tiles are."""

    def __init__(self, view: LabView[State], name: str) -> None:
        super().__init__()
        self.labellings: Ints = np.empty(0, dtype=np.int64)
        self.message = ""
        self._counted: Labellings | None = None
        self._current = -1  # the labelling that has a heavy border
        self._proofs: dict[int, Picture] = {}
        self._view, self._jobs = view, view.runner()
        self._jobs.delivered.connect(self._add_proofs)
        self._at_rest = QTimer(self, singleShot=True, interval=120)
        self._at_rest.timeout.connect(self._request_proofs)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setAutoFillBackground(False)
        self.verticalScrollBar().setSingleStep(30)

    @property
    def is_waiting(self) -> bool:
        return self._at_rest.isActive()

    def _list(self, counted: Labellings, labellings: Ints) -> None:
        if counted is not self._counted:
            self._proofs = {}
            if len(counted.xy) > _MOST_PROVED_IN_A_DRAG:
                self._at_rest.start()
        self._counted, self.labellings = counted, labellings
        self._size_scroll_bar()

    def _grid(self) -> tuple[int, int]:
        """The number of columns, and the height of a row."""
        raise NotImplementedError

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
        columns, height = self._grid()
        (row, column), width = divmod(position, columns), self.viewport().width() / columns
        top = row * height - self.verticalScrollBar().value()
        return QRectF(column * width + 2, top + 2, width - _GAP, height - _GAP)

    def _visible(self) -> range:
        (columns, height), top = self._grid(), self.verticalScrollBar().value()
        last_row = math.ceil((top + self.viewport().height()) / height)
        return range(top // height * columns, min(len(self.labellings), last_row * columns))

    def _size_scroll_bar(self) -> None:
        columns, height = self._grid()
        total = math.ceil(len(self.labellings) / columns) * height
        self.verticalScrollBar().setRange(0, max(0, total - self.viewport().height()))
        self.verticalScrollBar().setPageStep(self.viewport().height())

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
        shown, labels = counted.shown, labels_of(labelling, count)
        xy = lined_up(counted.xy[:, 0]) if shown.on_a_line else counted.xy
        margin = cell.width() / 8 if shown.on_a_line else min(cell.width(), cell.height()) / 5
        height = cell.width() if shown.on_a_line else cell.height()  # a line needs none
        centre, per_pixel = fit(
            shown.worth_seeing(xy), cell.width() - 2 * margin, height - 2 * margin
        )
        frame = Frame.centred(centre, per_pixel, cell.width(), cell.height())
        points = Markers(xy, labels, 9 if count <= 8 else 6.5)
        drawn = [*picture.ground(shown), *self._proofs.get(labelling, []), points]
        is_roomy = cell.width() * cell.height() > _ROOMY * count * theme.current().stroke ** 2
        ShapePainter(painter, frame, 0.75 if is_roomy else 0.5).paint(drawn)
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
