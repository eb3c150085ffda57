"""The file's cells, with the header, the skipped rows and the label marked."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from statlearn_app.runtime import theme
from statlearn_app.shell.files.drafts import Draft
from statlearn_app.widgets.controls.table import ROOT, Index, Role
from statlearn_core.arrays import Ints
from statlearn_core.tables import plotting
from statlearn_core.tables.cells import spelled
from statlearn_core.tables.grid import Grid
from statlearn_core.tables.table import CellTable

HEADER, SKIPPED = "header", "skipped"
_LONGEST_CELL = 200
_SPARSE_COLUMNS = 30


class MarkedCells:
    """A row for each line of the file that holds anything, its comments too."""

    def __init__(self, draft: Draft | None = None, skipped: Sequence[int] = ()) -> None:
        table, cells = (draft.table, draft.cells) if draft else (None, None)
        self._grid = cells if isinstance(cells, Grid) else Grid.of([], [])
        self._comments = self._grid.comments
        places: Sequence[int] = range(_SPARSE_COLUMNS)  # of the table's columns among ours
        self._added: dict[int, list[str]] = {}  # columns that are not in the grid
        if isinstance(table, CellTable):
            self._comments = {} if table.read_as.sideways else self._comments
            self._grid, places = table.grid, table.places
            if len(places) < len(table.columns):  # from a file of labels
                places = [*places, self._grid.cells.shape[1]]
                self._added[places[-1]] = table.columns[-1].cells.tolist()
        self._table, self._skipped = table, set(skipped)
        self._sparse = table is not None and not isinstance(table, CellTable)
        rows = table.lines if table and self._sparse else self._grid.lines
        lines = np.append(rows, np.array(list(self._comments), dtype=np.int64))
        self._order = np.argsort(lines, kind="stable")  # a line may hold several rows
        self.lines = lines[self._order]
        width = (self._grid.cells.shape[1] if len(self.lines) else 0) + len(self._added)
        width = min(len(table.names), _SPARSE_COLUMNS) if table and self._sparse else width
        self.names, self.uses = [""] * width, ["not used" if table else ""] * width
        if draft and table and draft.choice:
            uses = _uses(draft.choice, plotting.every_feature(table, draft.choice.label))
            for at, place in enumerate(places[:width]):
                self.names[place], self.uses[place] = table.names[at], uses.get(at, "not used")

    def role(self, row: int) -> str:
        line, table = int(self.lines[row]), self._table
        if table is None:
            return SKIPPED if line in self._comments else ""
        if line in self._grid.header_lines:
            return HEADER
        return SKIPPED if self._among(table.lines, line) is None or line in self._skipped else ""

    def is_comment(self, row: int) -> bool:
        return int(self.lines[row]) in self._comments

    def text(self, row: int, column: int) -> str:
        line, table = int(self.lines[row]), self._table
        if line in self._comments:
            return self._comments[line] if column == 0 else ""
        if table and self._sparse:
            return (
                spelled(float(table.numbers(column)[row])) if column else table.column(0).cells[row]
            )
        if table and column in self._added:
            return "" if (at := self._among(table.lines, line)) is None else self._added[column][at]
        return str(self._grid.cells[self._order[row], column])

    @staticmethod
    def _among(lines: Ints, line: int) -> int | None:
        at = int(lines.searchsorted(line))
        return at if at < len(lines) and lines[at] == line else None


def _uses(choice: plotting.Choice, features: list[int]) -> dict[int, str]:
    if choice.label is None:
        return {choice.x: "feature", choice.y: "label"}
    drawn = {choice.x: "across", choice.y: "up"}
    return (dict.fromkeys(features, "feature") if choice.all_features else drawn) | {
        choice.label: "label"
    }


class _Model(QAbstractTableModel):
    marked = MarkedCells()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.marked.lines)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.marked.uses)

    def headerData(self, section: int, way: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        marked, is_column = self.marked, way == Qt.Orientation.Horizontal
        if role != Role.DisplayRole or section >= len(marked.uses if is_column else marked.lines):
            return None
        if not is_column:
            return f"{marked.lines[section]}  {marked.role(section)}".strip()
        name, use = marked.names[section][:24], marked.uses[section]
        return f"{name}\n{use}" if use else f"column {section + 1}"

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.marked.text(index.row(), index.column())[:_LONGEST_CELL]
        if role not in (Role.FontRole, Role.ForegroundRole, Role.BackgroundRole):
            return None
        kind, use = self.marked.role(index.row()), self.marked.uses[index.column()]
        if role == Role.FontRole:
            font = QFont(theme.font(bold=kind == HEADER))
            font.setStrikeOut(kind == SKIPPED)
            return font
        if role == Role.ForegroundRole:
            return theme.colour("muted" if kind == SKIPPED or use == "not used" else "ink")
        if kind:
            return theme.colour(
                "border" if kind == HEADER else "warning", 0.3 if kind == HEADER else 0.12
            )
        return theme.colour("accent", 0.14) if use == "label" else None


class CellsView(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setAccessibleName("The file's cells")
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(theme.em(1.6))
        self.horizontalHeader().setResizeContentsPrecision(30)
        self.horizontalHeader().setMaximumSectionSize(theme.em(12))

    @property
    def marked(self) -> MarkedCells:
        return self._model.marked

    def show_cells(self, marked: MarkedCells) -> None:
        bars = self.horizontalScrollBar(), self.verticalScrollBar()
        scrolled = [bar.value() for bar in bars]
        self._model.beginResetModel()
        self._model.marked = marked
        self._model.endResetModel()
        self.clearSpans()
        width = len(marked.uses)
        for row in range(min(len(marked.lines), 200) if width > 1 else 0):
            if marked.is_comment(row):
                self.setSpan(row, 0, 1, width)
        for column in range(min(width, 40)):
            self.resizeColumnToContents(column)
        for bar, value in zip(bars, scrolled, strict=True):
            bar.setValue(value)
