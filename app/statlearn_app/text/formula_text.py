"""A LaTeX formula as one line of plain text, such as n ≥ (ln|H| + ln(1/δ))/ε.

Mathra's own text is not used: it gives ½x as 1/2x, and leaves out what \\underset sets.
"""

import re
import unicodedata
from functools import lru_cache

from statlearn_app.text.formula_tree import parts, parts_of, primes_and_power
from statlearn_app.text.latex.engine import Node
from statlearn_app.text.notations import Latex

_SPACED = {*"=≈≤≥<>+−×≠"}
_OPEN, _CLOSE = "\x01", "\x02"  # around a fraction, which needs brackets only beside a factor
_SIGNS = "=≈≤≥<>+−,"
_ALONE = re.compile(
    rf"(^|[({_SIGNS}] *){_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}(?= *(?:$|[){_SIGNS}]))"
)
_ONE_TERM = re.compile(r"[0-9.,]+|[^\W\d]+|\([^()]*\)")
_MATRICES = {"p-matrix": "()", "b-matrix": "[]", "brace-matrix": "{}", "v-matrix": "||",
             "v-v-matrix": "‖‖", "cases": "{ ", "r-cases": " }"}  # fmt: skip


@lru_cache(4000)
def formula_text(latex: Latex) -> str:
    if (row := parts_of(latex)) is None:
        return latex
    text = _ALONE.sub(r"\1\2", _row(row)).replace(_OPEN, "(").replace(_CLOSE, ") ")
    text = " ".join(text.split()).replace("( ", "(").replace(" )", ")")
    return re.sub(r"(^|\(|[=≈≤≥<>] )− ", r"\1−", text)


def _row(row: list[Node]) -> str:
    return "".join(map(_text, row)).strip()


def _of(node: Node | None) -> str:
    return _row(parts(node))


def _text(node: Node) -> str:
    match node:
        case {"type": "leaf", "text": str(text)}:
            is_word = node["class"] != "text" and len(text) > 1 and text[0].isalpha()
            return f" {text} " if text in _SPACED or is_word else text
        case {"type": "fraction", "rule": False}:
            return f"{_of(node['num'])} choose {_of(node['den'])}"
        case {"type": "fraction"}:
            return f"{_OPEN}{_term(_of(node['num']))}/{_term(_of(node['den']))}{_CLOSE}"
        case {"type": "scripts"}:
            return _scripted(node)
        case {"type": "root", "index": order}:
            return f"{_term(_of(node['radicand']))}^(1/{_term(_of(order))}) "
        case {"type": "root"}:
            return f"√{_term(_of(node['radicand']))} "
        case {"type": "bracketed", "signs": [str(opening), *ends]}:
            inside = (_of(part) + end for part, end in zip(node["parts"], ends, strict=True))
            return opening + "".join(inside)
        case {"type": "table"}:
            between = " " if node["shape"] == "aligned" else ", "
            rows = "; ".join(between.join(map(_of, row)) for row in node["rows"])
            return rows.join(_MATRICES.get(node["shape"], "  "))
        case {"type": "arrow"}:
            labels = ", ".join(filter(None, (_of(node.get(side)) for side in ("above", "below"))))
            return f" {node['symbol']}{f'[{labels}]' if labels else ''} "
    mark = {"bar": "\u0304" if node.get("above") else "\u0332", "canceled": "\u0338"}
    accent = node.get("accent") or mark[node["type"]]
    return _term(_of(node["base"])) + (accent if unicodedata.combining(accent) else f"^{accent}")


def _scripted(node: Node) -> str:
    base, index = parts(node["base"]), _of(node.get("sub"))
    primes, power = primes_and_power(node)
    is_loose = len(base) > 1 or any(part["type"] == "root" for part in base)
    is_bracketed = base and base[0].get("class") in ("open", "op")
    text = _term(_row(base)) if is_loose and not is_bracketed else _row(base)
    marks = (f"_{_term(index)}" if index else "") + (f"^{_term(_row(power))}" if power else "")
    is_word = text.isascii() and bool(base) and base[0].get("class") == "op"
    return f"{' ' if is_word else ''}{text}{'′' * primes}{marks}{' ' if marks else ''}"


def _term(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"
