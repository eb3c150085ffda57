"""Numbers and names as CSV and LaTeX, where a user's text must stay text."""

import csv
import io
import re
import unicodedata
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
        "\xa0": "~",
        "…": r"\ldots{}",
        "•": r"\textbullet{}",
        "✓": "",
    }
)
_MATHEMATICS = {
    "α": r"\alpha", "γ": r"\gamma", "δ": r"\delta", "ε": r"\varepsilon", "η": r"\eta",
    "ξ": r"\xi", "φ": r"\varphi", "Φ": r"\Phi", "Π": r"\Pi", "Σ": r"\sum",
    "≤": r"\le", "≥": r"\ge", "≈": r"\approx", "≠": r"\ne", "−": "-", "±": r"\pm", "×": r"\times",
    "·": r"\cdot", "←": r"\gets", "→": r"\to", "∞": r"\infty", "√": r"\surd", "‖": r"\Vert",
    "¬": r"\neg", "∧": r"\wedge", "∨": r"\vee", "⊕": r"\oplus", "½": r"\tfrac12", "°": r"^\circ",
}  # fmt: skip
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿᵏᵈᴺ", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ"
_SYMBOLS = re.compile(f"[{_RAISED}]+|[{_LOWERED}]+|[{''.join(_MATHEMATICS)}]")


def latex_text(text: str) -> str:
    def mathematics(found: re.Match[str]) -> str:
        level = unicodedata.normalize("NFKC", found[0]).replace("−", "-")
        script = "^" if found[0][0] in _RAISED else "_"
        return f"${_MATHEMATICS.get(found[0]) or f'{script}{{{level}}}'}$"

    return _SYMBOLS.sub(mathematics, text.translate(_LATEX))


def without_colours(latex: str) -> str:
    return re.sub(r"\\color\{\w+\}", "", latex)


def latex_display(latex: str) -> str:
    """A formula on a line of its own."""
    return rf"\[ {without_colours(latex)} \]"


def latex_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is its heading."""
    head, *body = ("{}" + " & ".join(map(latex_text, row)) + r" \\" for row in rows)
    return "\n".join(
        [rf"\begin{{tabular}}{{{'r' * len(rows[0])}}}", head, r"\hline", *body, r"\end{tabular}"]
    )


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
