"""A growth function as a table that can be copied."""

from collections.abc import Callable, Sequence

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import CopyText
from statlearn_app.text.exports import latex_display, latex_table
from statlearn_app.text.markup import Cell, Colour
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import whole

Columns = dict[str, tuple[Colour, Sequence[str]]]  # by their headings, for n = 1, 2, …


def rows_of(columns: Columns) -> ui.Rows:
    """These columns go between one for n and one for 2ⁿ."""

    def cells(at: int) -> list[Cell]:
        own = (Cell("".join(texts[at : at + 1]), colour) for colour, texts in columns.values())
        return [Cell(str(at + 1), "muted"), *own, Cell(whole(2 << at))]

    count = max(len(texts) for _, texts in columns.values())
    return ui.Rows(["n", *columns, "2ⁿ"], count, cells, widths={0: 2})


def copy_buttons(columns: Callable[[], Columns] | None, formula: Latex | None = None) -> ui.Part:
    """Without `columns` they are disabled. As LaTeX, the formula comes before the table."""

    def texts() -> list[Sequence[str]]:
        assert columns
        rows = rows_of(columns())
        return [rows.headers, *([cell.text for cell in rows.cells(at)] for at in range(rows.count))]

    def as_text() -> CopyText:
        """The cells have tabs between them and no commas, so that a spreadsheet takes them."""
        return CopyText("\n".join(map("\t".join, texts())).replace(",", ""))

    def as_latex() -> CopyText:
        table = latex_table(texts())
        return CopyText(f"{latex_display(formula)}\n\n{table}" if formula else table)

    return ui.row(
        ui.Button("Copy table", as_text, columns is not None, confirmation="Copied"),
        ui.Button("Copy as LaTeX", as_latex, columns is not None, confirmation="Copied"),
        ui.Spring(),
    )
