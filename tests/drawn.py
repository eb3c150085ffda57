"""Reads a typeset formula back from its outlines, as an eye would: which signs, and where."""

import re
from functools import cache
from typing import NamedTuple

import mathra

from statlearn_app.drawing.formulas import REDRAWN

# One sign under two codes.
SAME = str.maketrans({"∣": "|", "∥": "‖", "⋅": "·"})
LINE, STROKE = "line", "stroke"
_TALL = "()[]{}|‖⟨⟩⌈⌉⌊⌋⟦⟧/"
_WIDE = {
    "\u0302": r"\widehat{%s}",
    "\u0303": r"\widetilde{%s}",
    "→": r"\overrightarrow{%s}",
    "⏞": r"\overbrace{%s}",
    "⏟": r"\underbrace{%s}",
}
_LARGE = dict(
    zip(
        "∑∏⋃⋂⋁⋀⨁⨂⨆∫∬∮",
        "sum prod bigcup bigcap bigvee bigwedge bigoplus bigotimes bigsqcup int iint oint".split(),  # noqa: SIM905
        strict=True,
    )
)


class Sign(NamedTuple):
    names: set[str]  # the characters that have this shape, or LINE or STROKE
    colour: str
    scale: float
    left: float
    bottom: float
    right: float
    top: float


def _outlines(latex):
    svg = mathra.tex_to_svg(latex, strict=True)
    paths = dict(re.findall(r'<path id="([^"]*)" d="([^"]*)"', svg))
    used = (paths[name] for name in re.findall('<use href="#([^"]*)"', svg))
    return [REDRAWN.get(outline, outline) for outline in used]


@cache
def _shapes(character):
    """The first and last outline of each form that the typeface has for it, at any size."""
    codes = [character, *(chr(code) for code, same in SAME.items() if same == character)]
    sizes = ("", r"\scriptstyle", r"\scriptscriptstyle")
    probes = [rf"{size}\unicode{{{ord(code):x}}}" for size in sizes for code in codes]
    if character in _LARGE:
        probes += [rf"\{_LARGE[character]}"]
    for ems in (tenths / 10 for tenths in range(2, 80)):
        tall = rf"\rule[{0.25 - ems / 2:f}em]{{0em}}{{{ems}em}}"
        if character in _TALL:
            named = {"{": r"\{", "}": r"\}", "⌈": r"\lceil", "⌉": r"\rceil", "⌊": r"\lfloor"}
            named |= {"⌋": r"\rfloor", "⟦": r"\llbracket", "⟧": r"\rrbracket"}
            probes.append(rf"\left{named.get(character, character)}{tall}\right.")
        elif character == "√":
            probes.append(rf"\sqrt{{{tall}}}")
        elif character in _WIDE:
            probes.append(_WIDE[character] % rf"\hspace{{{ems}em}}")
    return {(found[0], found[-1], len(found) > 1) for found in map(_outlines, probes)}


def signs(formula, alphabet):
    """In the order of drawing. A bracket that is built of pieces is one sign."""
    shapes = [(*shape, character) for character in alphabet for shape in _shapes(character)]
    marks, found = list(formula.marks), []
    outlines = [(re.findall(' d="([^"]*)"', mark.element) or [""])[0] for mark in marks]
    at = 0
    while at < len(marks):
        fitting = [shape for shape in shapes if shape[0] == outlines[at]]
        ends = [
            (outlines.index(last, at + 1), character)
            for _, last, is_built, character in fitting
            if is_built and last in outlines[at + 1 :] and _touch(marks[at], marks[at + 1])
        ]
        end = min(ends)[0] if ends else at
        if last_names := {character for place, character in ends if place == end}:
            while end + 1 < len(marks) and outlines[end + 1] == outlines[end]:
                if not _touch(marks[end], marks[end + 1]):
                    break
                end += 1
        names = last_names or {character for *_, is_built, character in fitting if not is_built}
        if not outlines[at]:
            names = {LINE if marks[at].element.startswith("<rect") else STROKE}
        scale = re.search(r"scale\(([\d.]+)\)|$", marks[at].element)[1] or 0
        box = around([mark.box for mark in marks[at : end + 1]])
        found.append(Sign(names, marks[at].colour, float(scale), *box))
        at = end + 1
    return found


def around(boxes):
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def _touch(one, other):
    return all(one.box[at] < other.box[at + 2] and other.box[at] < one.box[at + 2] for at in (0, 1))
