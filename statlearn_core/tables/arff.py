"""Weka's ARFF, dense or sparse."""

import re

from statlearn_core.arrays import InputError
from statlearn_core.progress import paced, report
from statlearn_core.tables.cells import plain, quoted
from statlearn_core.tables.grid import Row, rectangular
from statlearn_core.tables.table import Table
from statlearn_core.tables.text import LONG_LINE

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)", re.IGNORECASE)
_TOKEN = re.compile(rf"""{_QUOTED}|[^\s,'"{{}}%]+|%.*""")
_MOST_CELLS = 10_000_000


def recognises(lines: list[str]) -> bool:
    first = next((text for line in paced(lines) if (text := line.strip()) and text[0] != "%"), "")
    return first.lower().startswith(("@relation", "@attribute"))


def _unquoted(token: str) -> str:
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if token[0] in "'\"" else token


def _tokens(text: str) -> list[str]:
    long = len(text) > LONG_LINE
    found = (match[0] for match in paced(_TOKEN.finditer(text))) if long else _TOKEN.findall(text)
    return [_unquoted(token) for token in found if token[0] != "%"]


def parse(lines: list[str]) -> Table:
    names: list[str] = []
    defaults: list[str] = []  # what a sparse row leaves out: 0, or a nominal's first value
    nominal, rows, in_data = list[int](), list[Row](), False
    for line, text in enumerate(map(str.strip, map(plain, lines)), start=1):
        if line % 200 == 0 or len(text) > LONG_LINE or len(names) > 100:
            report(line / len(lines))
        if not text.strip(",") or text[0] == "%" or text.lower().startswith("@relation"):
            continue
        if in_data:
            if len(rows) * len(names) > _MOST_CELLS:
                raise InputError(f"It has more than {_MOST_CELLS:,} cells. Save it as SVMlight.")
            cells = _sparse(line, text, defaults) if text[0] == "{" else _tokens(text)
            rows.append((line, tuple(cells)))
        elif text.lower().startswith("@data"):
            in_data = True
        elif attribute := _ATTRIBUTE.match(text):
            values = _tokens(attribute[2]) if attribute[2][0] == "{" else []
            nominal += [len(names)] * bool(values)
            names.append(_unquoted(attribute[1]))
            defaults.append(values[0] if values else "0")
        else:
            raise InputError(f"Line {line}: expected @attribute or @data, found {quoted(text)}.")
    if not in_data:
        raise InputError("It has no @data section, so it may be cut short.")
    called_class = [at for at, name in enumerate(names) if name.lower() == "class"]
    last = len(names) - 1
    label = called_class[0] if called_class else last if last in nominal else None
    return rectangular(rows, names, [], len(names), label)


def _sparse(line: int, text: str, defaults: list[str]) -> list[str]:
    cells, tokens = defaults.copy(), _tokens(text)
    indices = tokens[::2]
    fit = all(i.isdecimal() and len(i) < 9 and int(i) < len(cells) for i in indices)
    if "}" not in text or len(tokens) % 2 or not fit:
        raise InputError(
            f"Line {line}: expected {{index value, …}}, with indices below {len(cells)}."
        )
    for index, value in zip(indices, tokens[1::2], strict=True):
        cells[int(index)] = value
    return cells
