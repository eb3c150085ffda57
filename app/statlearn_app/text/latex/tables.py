"""Environments of rows and cells, respelled for mathra."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from statlearn_app.text.latex.commands import commands
from statlearn_app.text.latex.lengths import as_length
from statlearn_app.text.latex.style import Style
from statlearn_app.text.latex.tokens import Tokens, name_in
from statlearn_app.text.latex.words import in_box
from statlearn_core import InputError

RULED = "ruled"  # begins the colour of an array's lines, by which the drawing finds them
_LINES, _REMARKS = (
    commands("hline toprule midrule bottomrule"),
    commands("intertext shortintertext"),
)
OF_ROWS = (*_LINES, *_REMARKS, r"\cline", r"\tag")
_ROW_ENDS = ("\\\\", r"\cr", r"\newline")
_ALIGNED = re.compile(r"(align|flalign|alignat|eqnarray)\*?|aligned(at)?|split")
_CENTRED = re.compile(
    r"(gather|multline|equation)\*?|gathered|multlined|(display)?math|subequations"
)
_MATRIX = re.compile(r"([pbBvV]?)(small)?matrix\*?")
_CASES = re.compile(r"d?r?cases\*?")
_BRACKETS = {"p": "()", "b": "[]", "B": (r"\lbrace ", r"\rbrace "), "v": "||", "V": "‖‖"}
_ROW_DEPTH = 0.36  # ems


@dataclass
class _Row:
    cells: list[list[str]] = field(default_factory=lambda: [[]])
    lines: str = ""  # above it
    remark: list[str] = field(default_factory=list)  # the words of an \intertext above it
    tag: list[str] = field(default_factory=list)
    gap: float = 0  # ems of extra room below it

    @property
    def is_empty(self) -> bool:
        return len(self.cells) == 1 and not name_in(self.cells[0] + self.tag)

    @property
    def has_heading(self) -> bool:
        return bool(self.lines or self.remark)


@dataclass(frozen=True)
class Tables:
    mathematics: Callable[[list[str], Style], str]
    style: Style

    def whole(self, tokens: list[str]) -> str:
        """A formula, which may have rows and cells with no environment around them."""
        rows = _rows(tokens)
        if any(len(row.cells) > 1 for row in rows):
            if len(rows) == 1:
                raise InputError("& needs rows to align, as in align*; for the sign, write \\&")
            return self._aligned(rows)
        for row in rows:
            row.cells[0] += [r"\qquad", *row.tag] if row.tag else []
        if len(rows) == 1 and not rows[0].has_heading:
            return self.mathematics(rows[0].cells[0], self.style)
        return self._written("gathered", rows)

    def environment(self, tokens: Tokens) -> str:
        """What follows \\begin, up to its \\end."""
        name = name_in(tokens.argument(r"\begin"))
        body = Tokens(_body(name, tokens))
        if name in ("aligned", "alignedat", "gathered", "multlined", "array", "tabular"):
            _option(body, "tbc")
        if _CENTRED.fullmatch(name):
            return f"{{{self.whole([*iter(body.take, '')])}}}"
        if name.startswith(("alignat", "alignedat")):
            body.argument(name)
        has_columns = name in ("array", "tabular", "subarray")
        columns = _columns(body.argument(rf"\begin{{{name}}}")) if has_columns else ""
        side = _option(body, "lcr") if name.endswith("matrix*") else ""
        rows = _rows([*iter(body.take, "")])
        if _ALIGNED.fullmatch(name):
            return self._aligned(_two_columns(rows) if name.startswith("eqnarray") else rows)
        for row in rows:
            row.cells[-1] += [r"\qquad", *row.tag] if row.tag else []
            row.cells = [_cell(name, column, cell) for column, cell in enumerate(row.cells)]
        if has_columns:
            return self._array(name.replace("tabular", "array"), columns, rows)
        if _CASES.fullmatch(name):
            return self._written(name.strip("d*"), rows)
        if not (matrix := _MATRIX.fullmatch(name)):
            raise InputError(f"unknown environment {name[:20]}")
        if matrix[2] and matrix[1]:
            left, right = _BRACKETS[matrix[1]]
            return rf"\left{left}{self._written('smallmatrix', rows)}\right{right}"
        if matrix[2]:
            return self._written("smallmatrix", rows)
        return self._written(f"{matrix[1]}matrix*", rows, f"[{side or 'c'}]")

    def _aligned(self, rows: list[_Row]) -> str:
        width = max(len(row.cells) for row in rows)
        for row in rows:
            for cell in row.cells[1::2]:
                cell[:0] = "{}"  # so that a sign at its start is spaced, in any colour
            if row.tag:
                row.cells += [*([] for _ in range(len(row.cells), width + width % 2)), row.tag]
        return self._written("aligned", rows)

    def _array(self, name: str, columns: str, rows: list[_Row]) -> str:
        if "|" not in columns:
            return self._written(name, rows, f"{{{columns}}}")
        # Mathra would set an outer line half a column's gap inside the others' ends.
        if columns.endswith("|"):
            for row in (row for row in rows if not row.is_empty):
                for cell in row.cells[len(re.findall("[lcr]", columns)) - 1 :]:
                    cell.append(r"\enspace")
            columns += "@{}"
        if columns.startswith("|"):
            columns = r"@{\enspace}" + columns
        colour = self.style.colour
        source = self._written(name, rows, f"{{{columns}}}", rf"\color{{{colour}}}")
        return rf"\textcolor{{{RULED} {colour}}}{{{source}}}"

    def _written(self, name: str, rows: list[_Row], option: str = "", start: str = "") -> str:
        def written(row: _Row) -> str:
            cells = "& ".join(start + self.mathematics(cell, self.style) for cell in row.cells)
            strut = rf"\rule[{-_ROW_DEPTH - row.gap:f}em]{{0em}}{{0em}}" if row.gap > 0 else ""
            remark = row.remark and r"\intertext" + in_box(self.mathematics(row.remark, self.style))
            return row.lines + (remark or "") + ("" if row.is_empty else cells) + strut

        # Without an option of its own, the end of a row would swallow a next row's [0, 1].
        body = r"\\[0em]".join(map(written, rows))
        return rf"\begin{{{name}}}{option}{body}\end{{{name}}}"


def _body(name: str, tokens: Tokens) -> list[str]:
    body: list[str] = []
    depth = 0
    while (token := tokens.take()) != r"\end" or depth:
        if not token:
            raise InputError(rf"\begin{{{name[:20]}}} has no matching \end")
        depth += (token == r"\begin") - (token == r"\end")
        body.append(token)
    if (ended := name_in(tokens.argument(r"\end"))) != name:
        raise InputError(rf"\begin{{{name[:20]}}} ends with \end{{{ended[:20]}}}")
    return body


def _bracketed(tokens: Tokens, is_option: Callable[[list[str]], object]) -> list[str]:
    """What is in square brackets next, if it is an option. Otherwise they are mathematics."""
    if not tokens.takes("["):
        return []
    inside: list[str] = []
    while tokens and len(inside) < 20 and inside[-1:] != ["]"]:
        inside.append(tokens.take())
    if inside[-1:] == ["]"] and is_option(inside[:-1]):
        return inside[:-1]
    tokens.put_back(["[", *inside])
    return []


def _option(tokens: Tokens, letters: str) -> str:
    return name_in(_bracketed(tokens, lambda inside: name_in(inside) in tuple(letters)))


def _rows(written: list[str]) -> list[_Row]:
    tokens, rows, depth = Tokens(written), [_Row()], 0
    while token := tokens.take():
        row = rows[-1]
        depth += (token in ("{", r"\begin")) - (token in ("}", r"\end"))
        if depth:
            row.cells[-1].append(token)
        elif token == "&":
            row.cells.append([])
        elif token in _ROW_ENDS:
            if (star := tokens.take()) not in ("*", ""):
                tokens.put_back([star])
            row.gap = as_length(_bracketed(tokens, lambda gap: as_length(gap) is not None)) or 0
            rows.append(_Row())
        elif token == r"\cline":
            row.lines += rf"\cline{{{re.sub('[^0-9-]', '', name_in(tokens.argument(token)))}}}"
        elif token in _LINES:
            row.lines += r"\hline "
        elif token in _REMARKS:
            if not row.is_empty:
                rows.append(row := _Row())
            row.remark += [r"\text", "{", *tokens.argument(token), "}"]
        elif token == r"\tag":
            opening, closing = ([], []) if tokens.takes("*") else (["("], [")"])
            row.tag += [r"\text", "{", *opening, *tokens.argument(token), *closing, "}"]
        else:
            row.cells[-1].append(token)
    return rows[:-1] if len(rows) > 1 and rows[-1].is_empty and not rows[-1].has_heading else rows


def _two_columns(rows: list[_Row]) -> list[_Row]:
    """An eqnarray has its sign in a column of its own, where mathra would leave a wide gap."""
    for row in rows:
        if len(row.cells) > 2:
            left, sign, right, *more = row.cells
            blank = [r"\mathrel", "{", r"\phantom", "=", "}", "{", "}"]
            row.cells = [left, [*(sign if name_in(sign) else blank), *right], *more]
    return rows


def _cell(name: str, column: int, cell: list[str]) -> list[str]:
    if name == "tabular" or (column and name.endswith("cases*")):
        words = Tokens(cell)
        words.skip_spaces()
        return [r"\text", "{", *iter(words.take, ""), "}"]
    return [r"\displaystyle", *cell] if name.startswith(("dcases", "drcases")) else cell


def _columns(written: list[str]) -> str:
    """Only letters, lines and @{} are kept. Other spacing between columns is left as it is."""
    columns = "".join("".join(written).split())
    columns = re.sub(r"@\{(\\[,;:! ]?|\\q?quad|~|\\hspace\{[^{}]*\})+\}", "", columns)
    columns = re.sub(r"[pmb]\{[^{}]*\}", "l", columns)
    columns = re.sub(r"\*\{(\d\d?)\}\{([lcr|]{1,9})\}", lambda n: n[2] * int(n[1]), columns)
    if not re.fullmatch(r"([lcr|]|@\{\}){1,200}", columns):
        raise InputError(f"the columns {{{name_in(written)[:20]}}} cannot be drawn; use l, c, r, |")
    return columns
