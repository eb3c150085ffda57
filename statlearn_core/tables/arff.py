"""Weka's ARFF, dense or sparse."""

import re

from statlearn_core.arrays import InputError
from statlearn_core.progress import paced, report
from statlearn_core.tables.cells import listed_lines, quoted
from statlearn_core.tables.grid import Declared, Grid, Reading, require_size
from statlearn_core.tables.text import LONG_LINE

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*+(\S.*)", re.IGNORECASE)
_TOKEN = re.compile(rf"""{_QUOTED}|[^\s,'"{{}}]+""")
_CODE = re.compile(rf"(?:{_QUOTED}|[^%])*+")  # a line without its comment
_WEIGHT = re.compile(r"(?<=[^{])\{ *[\d.eE+-]+ *\}$")


def recognises(lines: list[str]) -> bool:
    first = next((text for line in paced(lines) if (text := line.strip()) and text[0] != "%"), "")
    return first.lower().startswith(("@relation", "@attribute"))


def _unquoted(token: str) -> str:
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if token[0] in "'\"" and token[1:] else token


def _tokens(text: str) -> list[str]:
    long = len(text) > LONG_LINE
    found = (match[0] for match in paced(_TOKEN.finditer(text))) if long else _TOKEN.findall(text)
    return [_unquoted(token) for token in found]


def parse(lines: list[str]) -> Grid:
    bare = ((_CODE.findall(text)[0] if "%" in text else text).strip() for text in paced(lines, 200))
    content = ((line, text) for line, text in enumerate(bare, start=1) if text.strip(","))
    statements: list[tuple[int, list[str]]] = []
    for line, text in content:
        if text.lower().startswith("@data"):
            break
        if text[0] == "@":
            statements.append((line, []))
        statements[-1][1].append(text)  # a list of values may run on
    else:
        raise InputError("It has no @data section, so it may be cut short.")
    declared, values = _attributes([(line, " ".join(parts)) for line, parts in statements])
    defaults = [listed[0] if listed else "0" for listed in values]  # what a sparse row leaves out
    allowed = [(at, {*values[at], "?"}) for at in sorted(declared.nominal)]
    rows, kept, weighted = list[tuple[str, ...]](), list[int](), list[int]()
    for line, text in content:
        if len(text) > LONG_LINE or len(values) > 100:
            report(line / len(lines))
        require_size(len(rows) + 1, len(values))
        text, weights = _WEIGHT.subn("", text) if text[-1] == "}" else (text, 0)
        cells = _sparse(line, text, defaults) if text[0] == "{" else _tokens(text)
        if len(cells) != len(values):
            raise InputError(f"Line {line}: expected {len(values)} values, found {len(cells)}.")
        for at, known in allowed:
            if cells[at] not in known:
                raise InputError(f"Line {line}: {quoted(cells[at])} is not a declared value.")
        rows.append(tuple(cells))
        kept.append(line)
        weighted += [line] * weights
    grid = Grid.of(rows, kept)
    grid.declared, grid.read_as = declared, Reading(decimal=".")
    if weighted:
        grid.remarks += [f"The weights on {listed_lines(weighted)} are left out."]
    return grid


def _attributes(statements: list[tuple[int, str]]) -> tuple[Declared, list[list[str]]]:
    names, values, texts = list[str](), list[list[str]](), set[int]()
    for line, text in paced(statements, 200):
        if found := _ATTRIBUTE.match(text):
            if found[2].lower().startswith("relational"):
                raise InputError(f"Line {line}: a relational attribute cannot be read.")
            texts |= {len(names)} if found[2].lower().startswith(("string", "date")) else set()
            names.append(_unquoted(found[1]))
            values.append(_tokens(found[2]) if found[2][0] == "{" else [])
        elif not text.lower().startswith("@relation"):
            raise InputError(f"Line {line}: expected @attribute or @data, found {quoted(text)}.")
    nominal = {at for at, listed in enumerate(values) if listed}
    return Declared(names, None, texts, nominal), values


def _sparse(line: int, text: str, defaults: list[str]) -> list[str]:
    cells, tokens = defaults.copy(), _tokens(text)
    indices = tokens[::2]
    fit = all(i.isdecimal() and len(i) < 9 and int(i) < len(cells) for i in indices)
    if "}" not in text or len(tokens) % 2 or not fit:
        expected = f"{{index value, …}}, with indices below {len(cells)}"
        raise InputError(f"Line {line}: expected {expected}.")
    for index, value in zip(indices, tokens[1::2], strict=True):
        cells[int(index)] = value
    return cells
