"""Excel workbooks, through openpyxl. Formulas are not run: their saved values are read."""

import warnings
import zipfile
from io import BytesIO
from typing import Any

from statlearn_core.arrays import InputError
from statlearn_core.progress import Interrupted, paced, report
from statlearn_core.tables.cells import plain, quoted
from statlearn_core.tables.grid import Row, table_from_rows
from statlearn_core.tables.table import Table
from statlearn_core.tables.text import MOST_BYTES

_MOST_CELLS = 10_000_000
_LAST_ROW = 1_048_576


class _PacedFile(BytesIO):
    """openpyxl reads whole parts of a workbook in one call, and can be stopped only from here."""

    def read(self, size: int | None = -1, /) -> bytes:
        report()
        return super().read(size)


def parse(data: bytes) -> Table:
    try:
        rows, notes = _first_filled_sheet(data)
    except (InputError, Interrupted):
        raise
    except Exception as error:  # a damaged archive can raise nearly anything
        raise InputError(f"It is no readable .xlsx workbook ({type(error).__name__}).") from None
    return table_from_rows(rows, notes)


def _first_filled_sheet(data: bytes) -> tuple[list[Row], list[str]]:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
            raise InputError("Unpacked, it is larger than the limit of 64 MB.")
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
        book = openpyxl.load_workbook(_PacedFile(data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            rows = _rows(sheet)
            if any(len(cells) > 1 for _, cells in rows) and len(rows) > 1:
                others = len(book.worksheets) - 1
                note = f"Read the sheet {quoted(sheet.title)}, and not the other {others}."
                return rows, [note] if others else []
    raise InputError("No sheet holds a table.")


def _rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly
    rows, seen = [], 0
    for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        if line % 100 == 0:
            report()
        seen += len(values)
        if seen > _MOST_CELLS or line > _LAST_ROW:
            raise InputError(f"A sheet spans more than {_MOST_CELLS:,} cells.")
        cells = ["" if value is None else " ".join(plain(_text(value)).split()) for value in values]
        if any(cells):
            rows.append((line, tuple(cells)))
    width = max((len(cells) for _, cells in rows), default=0)
    if width * len(rows) > _MOST_CELLS:
        raise InputError(f"A sheet spans more than {_MOST_CELLS:,} cells.")
    return [(line, cells + ("",) * (width - len(cells))) for line, cells in paced(rows, 100)]


def _text(value: object) -> str:
    # A sheet shows 15 digits. The exponent keeps 1.234 from looking like thousands.
    return f"{value:.14e}" if isinstance(value, float) else str(value)
