"""Numbers and names as CSV and LaTeX, where a user's text must stay text."""

import csv
import io
from collections.abc import Iterable, Sequence

from statlearn_core.tables.cells import number

_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "\n": " ",
        **{
            character: f"${latex}$"
            for character, latex in {
                "ε": r"\varepsilon",
                "δ": r"\delta",
                "η": r"\eta",
                "Φ": r"\Phi",
                "≤": r"\le",
                "≥": r"\ge",
                "−": "-",
                "ᵏ": "^k",
                "₁": "_1",
                "₂": "_2",
            }.items()
        },
    }
)


def latex_text(text: str) -> str:
    return text.translate(_LATEX)


def _spreadsheet_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    risky = cell.lstrip()[:1] in tuple("=+-@") and number(cell) is None
    return f"'{cell}" if risky else cell


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [_spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")
