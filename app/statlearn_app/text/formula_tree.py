"""A formula's parts, without what only affects its look, for plain text and for speech."""

import unicodedata

from statlearn_app.text.latex.brackets import BETWEEN_BARS
from statlearn_app.text.latex.engine import Node, tree_of
from statlearn_app.text.latex.respelling import respelled
from statlearn_core import InputError

_LOOKS = {"colored", "style", "framed", "raised", "scaled", "smashed", "overlapped", "forced-class"}
_PRIME = "′"


def parts_of(latex: str) -> list[Node] | None:
    """None if it cannot be typeset."""
    try:
        return parts(tree_of(respelled(latex)))
    except InputError:
        return None


def parts(node: Node | None) -> list[Node]:
    """Side by side. A letter, number, sign or word is a "leaf" with its "text" and "class"."""
    if not node or node["type"] in ("phantom", "rule"):
        return []
    kind = node["type"]
    if kind == "row":
        return _worded([part for child in node["children"] for part in parts(child)])
    if kind in _LOOKS:
        inner = parts(node["base"])
        return (
            [{**inner[0], "class": node["class"]}] if "class" in node and len(inner) == 1 else inner
        )
    if kind == "text":
        return [part for piece in node["parts"] for part in _piece(piece)]
    if kind in ("stacked", "brace"):
        side = "above" if node.get("above") is True else "below"
        marks = {side: node.get("label")} if kind == "brace" else node
        return [{"type": "scripts", "base": node["base"], "is_stacked": True}
                | {"sub": marks.get("below"), "sup": marks.get("above")}]  # fmt: skip
    if kind == "delimited":
        return [_bracketed(node)]
    if kind == "space":
        return [_leaf(" ", "space")] if node["em"] > 0.1 else []
    if kind == "number":
        return [_leaf(node["value"])]
    if kind == "identifier":
        is_upright = node.get("variant") == "upright" and node["name"].isascii()
        return [_leaf(node["name"], "letter" if is_upright else "ord")]
    if kind in ("function", "large-operator"):
        return [_leaf(node.get("name") or node["symbol"], "op")]
    if kind in ("operator", "fixed-delimiter"):
        return [_leaf(node["symbol"], node["class"])]
    return [node]


def text_of(row: list[Node]) -> str:
    """Of a single leaf, and otherwise empty."""
    return str(row[0].get("text", "")) if len(row) == 1 else ""


def primes_and_power(node: Node) -> tuple[int, list[Node]]:
    power = parts(node.get("sup"))
    primes = next((at for at, part in enumerate(power) if part.get("text") != _PRIME), len(power))
    return primes, power[primes:]


def _bracketed(node: Node) -> Node:
    """Its "signs" stand around and between its "parts". One sign alone is a leaf."""
    signs = [node.get("open", "")]
    insides: list[Node] = []
    following = [*node.get("middles", ()), node.get("close", "")]
    for inside, sign in zip(node["parts"], following, strict=True):
        if [round(child.get("em", 0), 2) for child in inside.get("children", ())] == [BETWEEN_BARS]:
            signs[-1] = "‖"
        else:
            signs.append(sign)
            insides.append(inside)
    if signs[1:] == [""] and not parts(insides[0]):
        return _leaf(signs[0])
    return {"type": "bracketed", "signs": signs, "parts": insides}


def _piece(piece: Node) -> list[Node]:
    return parts(piece["value"]) if piece["type"] == "math" else [_leaf(piece["value"], "text")]


def _leaf(text: str, kind: str = "ord") -> Node:
    return {"type": "leaf", "text": "".join(map(_plain, text)), "class": kind}


def _plain(character: str) -> str:
    """Bold and slanted letters are plain ones, but 𝟙 and ℝ are not 1 and R."""
    if unicodedata.category(character) == "Co":  # mathra's marks for small capitals
        return ""
    is_styled = unicodedata.decomposition(character).startswith(("<font>", "<compat>"))
    is_kept = not is_styled or "DOUBLE-STRUCK" in unicodedata.name(character, "")
    return character if is_kept else unicodedata.normalize("NFKC", character)


def _worded(row: list[Node]) -> list[Node]:
    """Upright letters that stand together are one word."""
    worded: list[Node] = []
    for part in row:
        if worded and worded[-1].get("class") == part.get("class") == "letter":
            worded[-1] = _leaf(worded[-1]["text"] + part["text"], "letter")
        else:
            worded.append(part)
    return worded
