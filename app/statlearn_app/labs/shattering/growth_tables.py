"""A growth function as a table that can be copied."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from statlearn_app.labkit import copying
from statlearn_app.labs.shattering.classes.base import ShownClass
from statlearn_app.text.markup import Cell, Colour
from statlearn_app.text.numbers import whole
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.typeset.formula import Formula
from statlearn_core.shattering import TableDimension
from statlearn_core.theory.growth import sauer_sum

Columns = dict[str, tuple[Colour, Sequence[str]]]  # by their headings, for n = 1, 2, …

_ROWS = 30


def of_classes(counts: dict[ShownClass, list[int]]) -> Columns:
    """The first class is the one under study."""
    first, *second = counts
    sizes = range(1, _ROWS + 1)
    columns: Columns = {
        "your first n": ("ink", [whole(count) for count in counts[first][:_ROWS]]),
        "growth Π(n)": ("weight", [_growth(first, n) for n in sizes]),
    }
    for rival in second:
        columns["second class"] = "focus", [_growth(rival, n) for n in sizes]
    if first.maths.vc_dim and not second:
        columns["Sauer's sum"] = "best", [whole(sauer_sum(n, first.maths.vc_dim)) for n in sizes]
    return columns


def _growth(shown: ShownClass, n: int) -> str:
    if exact := shown.maths.growth(n):
        return whole(exact)
    most = sauer_sum(n, shown.maths.vc_dim or n)
    return whole(most) if most == 2**n else f"≤ {whole(most)}"


def of_table(found: TableDimension) -> Columns:
    sizes = range(1, len(found.growth))
    return {
        "growth Π(n)": ("weight", [whole(found.growth[n]) for n in sizes]),
        "Sauer's sum": ("best", [whole(sauer_sum(n, found.dimension)) for n in sizes]),
    }


def fill(table: Table, columns: Columns) -> None:
    def cells(at: int) -> list[Cell]:
        own = (Cell("".join(texts[at : at + 1]), colour) for colour, texts in columns.values())
        return [Cell(str(at + 1), "muted"), *own, Cell(whole(2 << at))]

    count = max(len(texts) for _, texts in columns.values())
    table.show_rows(["n", *columns, "2ⁿ"], count, cells, widths={0: 2})


def copy_buttons(table: Table, *formulas: Formula) -> list[QWidget]:
    """As text, the cells have tabs between them and no commas, so that a spreadsheet takes them."""

    def as_text() -> str:
        rows = ([cell.text for cell in table.rows.cells(at)] for at in range(table.rows.rowCount()))
        return "\n".join(map("\t".join, [table.rows.headers, *rows])).replace(",", "")

    def copy(at: int) -> None:
        QApplication.clipboard().setText(copying.as_latex([*formulas, table]) if at else as_text())
        QToolTip.showText(buttons[at].mapToGlobal(buttons[at].rect().center()), "Copied")

    titles = enumerate(("Copy table", "Copy as LaTeX"))
    buttons: list[QWidget] = [text_button(Action(table, t, partial(copy, at))) for at, t in titles]
    return buttons
