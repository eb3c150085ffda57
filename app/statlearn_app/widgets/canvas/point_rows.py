"""The cells of the table of points, and what typing in them does."""

import re
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, Qt, Signal

from statlearn_app.drawing.points import COORDINATE, PointSet
from statlearn_app.text.expressions import has_arguments
from statlearn_app.text.markup import Cell, Markup, escape, label_colour, label_sign, tint
from statlearn_app.text.numbers import counted
from statlearn_app.text.typed_forms import as_typed
from statlearn_app.text.typed_points import entries_of
from statlearn_app.widgets.canvas.canvas import PointCanvas
from statlearn_app.widgets.controls.table import Index, Role, RowModel
from statlearn_core import InputError

_LABELS = {"+": 1, "+1": 1, "1": 1, "-": -1, "-1": -1, "0": -1}
# A pasted row, say. As one number, "1, 2" would be read as 1.2, and "1 -2" as −1.
_SEVERAL = re.compile(r"[\t\n\r]|(?:[\d.)π]|pi),?\s+[-−+]?(?:[\d.(√π]|sqrt|pi)")
HELP = Markup("Fill in the last row to add a point. Drag a name to reorder.")
_HELP_IN_THE_PLANE = Markup("Type a point as (1, 2) + and press Enter. Drag a name to reorder.")


class _Refusal(NamedTuple):
    text: str
    reason: str


class PointRows(RowModel):
    """One row a point, and a last one that becomes a point once all its cells are accepted."""

    changed = Signal(str)  # the points or the typing, with the message that goes under them
    reshaped = Signal()  # by a first point with another number of coordinates
    typed = Signal(object)  # the place of the point

    def __init__(self, canvas: PointCanvas, any_dimension: bool) -> None:
        super().__init__()
        self._any_dimension = any_dimension
        self._canvas, self.points = canvas, PointSet.of([])
        self.typable = True
        self._refused: tuple[int, int, _Refusal] | None = None  # a point's row and column
        self._new: dict[int, float | _Refusal] = {}  # the last row so far, by column

    def cell(self, row: int, column: int) -> Cell:
        """One at a time, since a row may hold thousands."""
        if column == 0:
            return Cell(self.points.name(row) if row < len(self.points) else "new", "muted")
        entry = self._entry(row, column)
        if entry is None:
            return Cell("…", "muted")
        if isinstance(entry, _Refusal):
            return Cell(entry.text, "bad")
        if column <= self.points.dimension:
            return Cell(as_typed(entry).replace("-", "−"))
        return Cell(f"{label_sign(int(entry))}1", label_colour(int(entry)))

    def take_points(self, points: PointSet) -> None:
        if points.dimension != self.points.dimension or not self.typable:
            self._new = {}
        self.points, self._refused = points, None
        self._tell()

    def forget_typing(self) -> None:
        self._new, self._refused = {}, None
        self._tell()

    @property
    def has_typing(self) -> bool:
        return bool(self._new or self._refused)

    def next_to_fill(self, row: int, column: int) -> QModelIndex:
        """After a cell of the new row, which may have become a point. Never a point's cell."""
        last, columns = len(self.points), range(1, self._cells_per_point + 1)
        is_filled = isinstance(self._new.get(column + 1), float | int)
        if row == last and column + 1 in columns and not is_filled:
            return self.index(last, column + 1)
        unfilled = (at for at in columns if isinstance(self._new.get(at), _Refusal | None))
        return self.index(last, next(unfilled))

    def paste(self, row: int, column: int, line: str) -> None:
        """Into the cells from this one on, or a whole row. If one is refused, none is taken."""
        cells, spaced = re.split("[\t;]", line), re.split(r",?\s+", line)
        place, label = entries_of(line)
        if place:
            cells = [*place, *label.strip(" \t,:").split()]
        if self._cells_per_point in (len(cells), len(spaced)):
            column, cells = 1, cells if len(cells) == self._cells_per_point else spaced
        entries = {at: self._read(at, text.strip()) for at, text in enumerate(cells, column)}
        if max(entries) > self._cells_per_point:
            entries = {column: _Refusal(line, "The pasted row has too many cells.")}
        refused = [(at, entry) for at, entry in entries.items() if isinstance(entry, _Refusal)]
        gesture = object()
        for at, entry in refused[:1] or entries.items():
            self._enter(row, at, entry, gesture)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() and self.typable else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.EditRole:
            return super().data(index).replace("…", "")
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        row, column, text = index.row(), index.column(), str(value).strip()
        if row == len(self.points) and self._takes_point(column, text):
            self._tell()
        else:
            self._enter(row, column, self._read(column, text) if text else None)
        return True

    def _takes_point(self, column: int, text: str) -> bool:
        """Takes the text as a new point, if it is one as a sheet writes it: (1, 2) +, or 1 2 +.

        After a refusal it may stand in a later cell, and what was refused then stays in sight.
        """
        place, label = self._parts_of_point(text)
        if column > 1 and not isinstance(self._new.get(1), _Refusal):
            return False
        is_first = self._any_dimension and not len(self.points)
        if is_first and len(place) not in (0, self.points.dimension):
            self._canvas.request(lambda points: points.with_features(len(place)), "Change features")
            self.reshaped.emit()
        if not label and not self._canvas.needs_labels and self._canvas.labelled:
            label = f"{self._canvas.label:+}"
        cells = [*place, *filter(None, [label])]
        if len(place) != self.points.dimension or len(cells) > self._cells_per_point:
            return False
        entries = [self._read(at, cell) for at, cell in enumerate(cells, 1)]
        if any(isinstance(entry, _Refusal) for entry in entries):
            return False
        refused, self._new = self._new if column > 1 else {}, {}
        for at, entry in enumerate(entries, 1):
            self._fill_new(at, entry)
        self._new = self._new or refused
        return True

    def _parts_of_point(self, text: str) -> tuple[list[str], str]:
        """Its coordinates and its label, or nothing."""
        pair, after = entries_of(text)
        is_nested = len(pair) == 2 and not after and entries_of(pair[0])[0]  # ((1, 2), −1)
        place, rest = entries_of(" ".join(pair) if is_nested else text)
        if place:
            return place, rest.strip(" \t,:")
        cells = re.split(r",?\s+" if text.count(",") < 2 else r"\s*,\s*", text)
        is_point = self._canvas.labelled and len(cells) == self._cells_per_point
        return (cells[:-1], cells[-1]) if is_point else ([], "")

    def _enter(
        self, row: int, column: int, entry: float | _Refusal | None, gesture: object = None
    ) -> None:
        self._refused = None
        if row >= len(self.points):
            self._fill_new(column, entry)
        elif isinstance(entry, _Refusal):
            self._refused = row, column, entry
        elif entry is not None:
            self._change(row, column, entry, gesture)
        self._tell()

    def _entry(self, row: int, column: int) -> float | _Refusal | None:
        points = self.points
        if row >= len(points):
            return self._new.get(column)
        if self._refused and self._refused[:2] == (row, column):
            return self._refused[2]
        is_label = column > points.dimension
        return float(points.labels[row] if is_label else points.xy[row, column - 1])

    def _read(self, column: int, text: str) -> float | _Refusal:
        if place := entries_of(text)[0]:  # or (5,10) would be read as 5.1
            count = self.points.dimension
            then = " and then + or −" if self._canvas.labelled else ""
            form = f"A point here is {counted(count, 'number')}{then}, in a new row's first cell."
            is_one_more = len(place) > count and self._any_dimension
            return _Refusal(text, f"{form} “One more” adds a feature." if is_one_more else form)
        if _SEVERAL.search(text) and not has_arguments(text):
            return _Refusal(text, "A cell takes one number.")
        if column > self.points.dimension:
            label = _LABELS.get(text.replace("−", "-"))
            return label or _Refusal(text, "A label must be +1 or −1.")
        try:
            return COORDINATE.read_typed(text)
        except InputError as error:
            return _Refusal(text, str(error))

    def _change(self, row: int, column: int, value: float, gesture: object) -> None:
        xy = self.points.xy[row].tolist()
        if column <= len(xy):
            xy[column - 1] = value
            self._canvas.move_points([row], xy, "Type coordinate", gesture)
        elif value != self.points.labels[row]:
            self._canvas.request(lambda points: points.flipped([row]), "Flip label", gesture)
        self.typed.emit([*xy, 0.0][:2])

    def _fill_new(self, column: int, entry: float | _Refusal | None) -> None:
        self._new.pop(column, None)
        if entry is not None:
            self._new[column] = entry
        values = [one for _, one in sorted(self._new.items()) if not isinstance(one, _Refusal)]
        if len(values) == self._cells_per_point:
            self._new, xy = {}, values[: self.points.dimension]
            label = int(values[-1]) if self._canvas.labelled else self._canvas.label
            self._canvas.add_points(xy, label, "Add point")
            self.typed.emit([*xy, 0.0][:2])

    @property
    def _cells_per_point(self) -> int:
        return self.points.dimension + self._canvas.labelled

    def _tell(self) -> None:
        reasons = [one.reason for one in self._new.values() if isinstance(one, _Refusal)]
        is_plain = self._canvas.labelled and self.points.dimension == 2
        message = _HELP_IN_THE_PLANE if is_plain else HELP
        if self._refused:
            row, _, refusal = self._refused
            message = tint(escape(f"{refusal.reason} {self.points.name(row)} is unchanged."), "bad")
        elif reasons:
            message = tint(escape(f"{reasons[-1]} The point is not added yet."), "bad")
        elif self._new:
            empty = counted(self._cells_per_point - len(self._new), "more cell")
            message = tint(f"Fill in {empty} to add the point.", "warning")
        self.changed.emit(message)
