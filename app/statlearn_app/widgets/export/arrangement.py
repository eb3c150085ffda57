"""A figure laid out anew for an aspect ratio and a text size.

Text is made larger by laying the figure out smaller, so that lines and markers grow with it.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QCoreApplication, QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from statlearn_app.runtime import theme
from statlearn_app.widgets.export.figures import Figure
from statlearn_app.widgets.plot.resizing import resized

Ratio = tuple[int, int]
_SHORTEST = 8  # ems, of either side
_MOST_SHRUNK = 1.6  # to get all of a list in
_PATIENCE = 5  # seconds


@runtime_checkable
class _Adapting(Protocol):
    def at_size(self, size: QSize) -> AbstractContextManager[None]:
        """For a figure that takes more than resizing."""


@runtime_checkable
class _Tiled(Protocol):
    def cell(self, position: int) -> QRectF: ...


@dataclass(frozen=True)
class _Page:
    """A figure in the middle of a page and in its own proportions."""

    figure: Figure
    page: QSize

    def size(self) -> QSize:
        return self.page

    def accessibleName(self) -> str:
        return self.figure.accessibleName()

    def paint_figure(self, painter: QPainter) -> None:
        across, up = self.figure.size().width(), self.figure.size().height()
        scale = min(self.page.width() / across, self.page.height() / up)
        painter.translate(self.page.width() / 2, self.page.height() / 2)
        painter.scale(scale, scale)
        painter.translate(-across / 2, -up / 2)
        painter.setClipRect(0, 0, across, up)
        self.figure.paint_figure(painter)


@contextmanager
def arranged(
    figure: Figure, ratio: Ratio | None, ems: float | None, busy: Callable[[], bool] = bool
) -> Iterator[Figure]:
    """`ems` is the side of a square of the figure's area, and None means as on screen.

    The figure is put back afterwards. `busy` tells whether its lab is still computing.
    """
    assert isinstance(figure, QWidget)
    if ratio is None and ems is None:
        yield figure
        return
    page, idle = _page_size(figure.size(), ratio, ems), not busy()
    with ExitStack() as undo:
        if idle:
            undo.callback(_await, busy)
        if isinstance(figure, QAbstractScrollArea):
            undo.enter_context(_scrolled(figure, page))
        else:
            at_size = figure.at_size if isinstance(figure, _Adapting) else partial(resized, figure)
            undo.enter_context(at_size(page))
        if idle:
            _await(busy)
        yield _Page(figure, page)


def _await(busy: Callable[[], bool]) -> None:
    """For what has come into view: a gallery's proofs, or more of a decision boundary."""
    deadline = time.monotonic() + _PATIENCE
    while busy() and time.monotonic() < deadline:
        time.sleep(0.003)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.MetaCall)  # results, and no layouts


def _page_size(shown: QSize, ratio: Ratio | None, ems: float | None) -> QSize:
    across, up = ratio or (shown.width(), shown.height())
    side = theme.em(ems) if ems else math.sqrt(shown.width() * shown.height())
    unit = max(side / math.sqrt(across * up), theme.em(_SHORTEST) / min(across, up))
    unit = round(unit) if ratio else unit  # so that the ratio is exact
    return QSize(round(across * unit), round(up * unit))


@contextmanager
def _scrolled(area: QAbstractScrollArea, page: QSize) -> Iterator[None]:
    """All of a list that nearly fits, and of a longer one the rows from where it stands."""
    bar, policy = area.verticalScrollBar(), area.verticalScrollBarPolicy()
    place, share = bar.value(), bar.value() / (bar.maximum() + bar.pageStep())
    try:
        area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        with resized(area, page):
            while bar.maximum() and area.height() < _MOST_SHRUNK * page.height():
                area.resize(page.width(), area.height() + max(1, page.height() // 40))
            if bar.maximum():
                area.resize(page)
                bar.setValue(round(share * (bar.maximum() + bar.pageStep())))
            if bar.maximum() and isinstance(area, _Tiled):
                tops = (area.cell(at).top() - area.cell(0).top() for at in range(page.width()))
                row = round(next(filter(None, tops)))
                area.resize(page.width(), max(1, page.height() // row) * row)
                bar.setValue(bar.value() // row * row)
            yield
    finally:
        area.setVerticalScrollBarPolicy(policy)
        bar.setValue(place)
