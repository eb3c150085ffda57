"""Notes: plain text with $formulas$ and *bold* words. A line may start with "# " or "- ".

There is no markup that could name a file or an address, so a note can load nothing.
"""

import re
from dataclasses import dataclass
from typing import Literal

from statlearn_app.values.formula_text import formula_text

_PIECE = re.compile(r"\\(?P<escaped>[$*])|\$(?P<formula>[^$]+)\$|(?P<other> +|.)")
_BOLD = re.compile(r"(?<![\\\w])\*(?=\S)([^*$]+?)(?<=[^\s\\])\*(?!\w)")
_RELATION = re.compile(r"(?<=\S) ([=≈≤≥]) (?=\S)")
_ON, _OFF = "\x01", "\x02"


@dataclass(frozen=True)
class Run:
    text: str
    style: Literal["plain", "bold", "formula"] = "plain"


@dataclass(frozen=True)
class Paragraph:
    kind: Literal["text", "heading", "bullet", "display"]
    runs: tuple[Run, ...]


def parse(note: str) -> list[Paragraph]:
    note = re.sub(r"(?<!\\)\$\$([^$]+)\$\$", "\n$\\1$\n", note)  # LaTeX's own way to centre one
    return [_paragraph(line.strip()) for line in note.splitlines() if line.strip()]


def plain_lines(note: str) -> list[str]:
    def text(run: Run) -> str:
        return formula_text(run.text) if run.style == "formula" else run.text

    return ["".join(map(text, line.runs)).replace("\xa0", " ") for line in parse(note)]


def spoken(note: str) -> str:
    return " ".join("".join(run.text for run in paragraph.runs) for paragraph in parse(note))


def _paragraph(line: str) -> Paragraph:
    if line.startswith("# "):
        return Paragraph("heading", _runs(line[2:]))
    if line.startswith("- "):
        return Paragraph("bullet", _runs(line[2:]))
    runs = _runs(line)
    return Paragraph("display" if [run.style for run in runs] == ["formula"] else "text", runs)


def _runs(line: str) -> tuple[Run, ...]:
    runs: list[Run] = []
    style: Literal["plain", "bold"] = "plain"
    for found in _PIECE.finditer(_mark_text(line)):
        text = found["escaped"] or found["other"]
        if found["formula"]:
            runs.append(Run(found["formula"], "formula"))
        elif text in (_ON, _OFF):
            style = "bold" if text == _ON else "plain"
        elif runs and runs[-1].style == style:
            runs[-1] = Run(runs[-1].text + text[0], style)
        else:
            runs.append(Run(text[0], style))
    return tuple(runs)


def _mark_text(line: str) -> str:
    """Outside the formulas: mark bold stretches, and keep "n = 5" on one line."""
    parts = re.split(r"((?<!\\)\$[^$]+\$)", line)
    parts[::2] = [
        _RELATION.sub("\xa0\\1\xa0", _BOLD.sub(f"{_ON}\\1{_OFF}", text)) for text in parts[::2]
    ]
    return "".join(parts)
