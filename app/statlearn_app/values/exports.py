"""Numbers and names as CSV, SVMlight and LaTeX, where a user's text must stay text."""

import csv
import io
from collections.abc import Iterable, Sequence

from statlearn_app.values.points import PointSet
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


def points_as_csv(points: PointSet, labelled: bool) -> bytes:
    axes, names = points.caption.axes, points.caption.classes
    if not labelled:
        return as_csv([axes, *points.xy.tolist()])
    rows = [
        [*xy, label] for xy, label in zip(points.xy.tolist(), points.labels.tolist(), strict=True)
    ]
    if all(number(name) is not None or not name for name in names):
        return as_csv([(*axes, "label"), *rows])
    return as_csv([(*axes, "label", "name"), *([*row, names[row[2] > 0]] for row in rows)])


def points_as_svmlight(points: PointSet) -> bytes:
    rows = zip(points.xy.tolist(), points.labels.tolist(), strict=True)
    return "".join(f"{label:+d} 1:{x!r} 2:{y!r}\n" for (x, y), label in rows).encode()
