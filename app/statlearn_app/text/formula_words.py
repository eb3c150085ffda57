"""A LaTeX formula as it is read aloud, such as "n is at least 1 over epsilon".

Mathra's own speech is not used: it reads w^* as "w to the times", and leaves ‖ and ⟨ unread.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from statlearn_app.text.formula_tree import parts, parts_of, primes_and_power, text_of
from statlearn_app.text.latex.engine import Node
from statlearn_app.text.notations import Latex
from statlearn_app.text.speech import spoken

# In a sentence these are punctuation.
_SIGNS = {
    **dict.fromkeys("([", "open bracket"),
    **dict.fromkeys(")]", "close bracket"),
    **dict.fromkeys("·⋅", "dot"),
    **dict.fromkeys("*∗", "star"),
    **dict.fromkeys(["...", "…", "⋯"], "and so on"),
    **dict.fromkeys("∣|", "given"),
    "{": "open brace",
    "}": "close brace",
    "⟨": "the inner product of",
    "⟩": ",",
    "/": "over",
    "!": "factorial",
    "⊤": "transposed",
}
_ACCENTS = {
    "\u0302": "hat", "\u0304": "bar", "\u0303": "tilde", "\u0307": "dot", "\u0308": "double dot",
    "\u030c": "check", "\u20d7": "vector", "→": "vector",
}  # fmt: skip
_POWERS = {"2": "squared", "3": "cubed", "star": "star", "transposed": "transposed"}
_RANGING = re.compile(r"[∑∏∫∪∩⋃⋂]|(arg ?)?(max|min)|(lim )?(sup|inf)|lim")
_FENCES = {"|": "absolute value", "‖": "norm"}


@lru_cache(4000)
def formula_words(latex: Latex) -> str:
    row = parts_of(latex)
    return latex if row is None else re.sub(",[ ,]*", ", ", spoken(_row(row))).strip(", ")


def _of(node: Node | None) -> str:
    return _row(parts(node))


def _row(row: list[Node]) -> str:
    return " ".join(filter(None, _paired([leaf for part in row for leaf in _opened(part)])))


def _opened(node: Node) -> list[Node]:
    """Brackets that stretch are read as others are, and a power of them goes on the last."""
    if node["type"] == "scripts" and len(base := parts(node["base"])) == 1:
        *before, last = _opened(base[0])
        return [*before, {**node, "base": last}] if before else [node]
    if node["type"] != "bracketed":
        return [node]
    first, *middles, last = node["signs"]
    signs = [*(sign.replace("|", "∣") for sign in middles), last]
    opened: list[Node] = [{"type": "leaf", "text": first}]
    for inside, sign in zip(node["parts"], signs, strict=True):
        opened += [{"type": "group", "base": inside}, {"type": "leaf", "text": sign}]
    return opened


def _words(node: Node) -> str:
    match node:
        case {"type": "leaf", "text": str(text)}:
            return _SIGNS.get(text.strip(), text.strip())
        case {"type": "fraction"}:
            upper, lower = _of(node["num"]), _of(node["den"])
            if node.get("rule") is False:
                return f"{upper} choose {lower}"
            if " " in upper or " " in lower:
                return f"the fraction {upper}, over {lower}, end fraction,"
            return f"{upper} over {lower},"
        case {"type": "scripts"}:
            return _scripted(node, _of(node["base"]))
        case {"type": "root", "index": order}:
            return f"root {_of(order)} of {_ended(_of(node['radicand']), 'root')}"
        case {"type": "root"}:
            return f"√ {_ended(_of(node['radicand']), 'root')}"
        case {"type": "table"}:
            return "; ".join(", ".join(filter(None, map(_of, row))) for row in node["rows"])
        case {"type": "arrow"}:
            return ", ".join([node["symbol"], _of(node.get("above")), _of(node.get("below"))])
        case {"type": "accent"}:
            return f"{_of(node['base'])} {_ACCENTS.get(node['accent'], 'with an accent')}"
        case {"type": "bar"}:
            return f"{_of(node['base'])} {'bar' if node['above'] else 'underlined'}"
        case {"type": "canceled"}:
            return f"{_of(node['base'])} struck out,"
    return _of(node["base"])


def _scripted(node: Node, base: str) -> str:
    primes, raised = primes_and_power(node)
    base, index, power = base + " prime" * primes, _of(node.get("sub")), _row(raised)
    if index and _RANGING.fullmatch(base):
        return f"{base} from {index} to {power} of" if power else f"{base} over {index} of"
    if node.get("is_stacked"):
        return f"{base}, {', '.join(filter(None, (power, index)))},"
    if index:
        base += f" {'base' if base == 'log' else 'sub'} {index}{',' if ' ' in index else ''}"
    return f"{base} {_power(power)}" if power else base


def _paired(row: list[Node]) -> Iterator[str]:
    """Pairs the bars. The second one carries any power or index of the whole."""
    bars = [text_of(parts(part["base"]) if part["type"] == "scripts" else [part]) for part in row]
    at = 0
    while at < len(row):
        if (bar := bars[at]) in _FENCES and (end := _next_place(bars, at)):
            inner = " ".join(filter(None, _paired(row[at + 1 : end])))
            name = "size" if bar == "|" and re.fullmatch("[A-Z]", inner) else _FENCES[bar]
            yield _scripted(row[end], f"the {name} of {_ended(inner, name)}")
            at = end
        else:
            yield _words(row[at])
        at += 1


def _next_place(bars: list[str], at: int) -> int | None:
    return next((end for end in range(at + 1, len(bars)) if bars[end] == bars[at]), None)


def _power(power: str) -> str:
    return _POWERS.get(power) or f"to the power {_ended(power, 'power')}"


def _ended(words: str, name: str) -> str:
    return f"{words}, end {name}," if " " in words else words
