"""Stores what KaTeX makes of tests/formulas/lectures.tex, as tests/reference/katex.jsonl.

Run it in a folder where `npm install katex` has been run. Each line of the result is a formula,
whether it is a display, and its parts. A part is a string of characters side by side, or a list
whose first item says how the others are arranged.
"""

import json
import re
import subprocess
import sys
import unicodedata
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, fromstring

TESTS = Path(__file__).resolve().parent.parent / "tests"
Part = str | list[Any]

_RENDER = """
const katex = require("katex"), [preamble, formulas] = JSON.parse(require("fs").readFileSync(0));
const render = (latex, displayMode, macros) => katex.renderToString(
    latex, {displayMode, macros, output: "mathml", strict: false, globalGroup: latex == preamble});
const lacking = {"\\\\mathbbm": "\\\\mathbb", "\\\\mathds": "\\\\mathbb", "\\\\xspace": "",
    "\\\\label": "\\\\vphantom{#1}", "\\\\ensuremath": "#1"}, own = {...lacking};
render(preamble, true, own);
console.log(JSON.stringify([katex.version, formulas.map(
    ([latex, display, usesOwn]) => render(latex, display, {...(usesOwn ? own : lacking)}))]));
"""
_VARIANTS = {
    "bold": "BOLD",
    "italic": "ITALIC",
    "bold-italic": "BOLD ITALIC",
    "script": "SCRIPT",
    "fraktur": "FRAKTUR",
    "double-struck": "DOUBLE-STRUCK",
    "sans-serif": "SANS-SERIF",
    "monospace": "MONOSPACE",
}
# One sign under two codes, and the dots that TeX sets one by one.
_SAME = str.maketrans(
    {"∣": "|", "∥": "‖", "⋅": "·", "∙": "•", "…": "...", "⋯": "···", "\u2061": "", "\u2063": ""}
)
_ACCENTS = dict(
    zip("^~ˉ˙¨ˇ˘ˊˋ˚", "\u0302\u0303\u0304\u0307\u0308\u030c\u0306\u0301\u0300\u030a", strict=True)
)


def _styled_letters() -> dict[tuple[str, str], str]:
    """By the style that Unicode names, and the plain letter that it decomposes to."""
    letters = {("ITALIC", "h"): "ℎ"}
    for letter in map(chr, (*range(0x2100, 0x2135), *range(0x1D400, 0x1D800))):
        name = unicodedata.name(letter, "").replace("BLACK-LETTER", "FRAKTUR")
        style = re.match(r"(?:MATHEMATICAL )?(.*?) (CAPITAL|SMALL|DIGIT|\w+ SYMBOL)", name)
        if style and (parts := unicodedata.decomposition(letter).split())[:1] == ["<font>"]:
            letters[style[1], chr(int(parts[1], 16))] = letter
    return letters


_LETTERS = _styled_letters()


def _leaf(element: Element, inherited: str) -> str:
    text = unicodedata.normalize("NFC", "".join((element.text or "").split())).translate(_SAME)
    is_variable = element.tag == "mi" and re.fullmatch("[a-zA-Zα-ωϵϑϕϱϖ]", text)
    variant = element.get("mathvariant", inherited or ("italic" if is_variable else ""))
    return "".join(_LETTERS.get((_VARIANTS.get(variant, ""), one), one) for one in text)


def _row(parts: list[Part]) -> Part:
    row: list[Part] = []
    for part in parts:
        for one in part[1:] if isinstance(part, list) and part[0] == "row" else [part]:
            if row and isinstance(one, str) and isinstance(row[-1], str):
                row[-1] += one
            elif one:
                row.append(one)
    return ["row", *row] if len(row) > 1 else row[0] if row else ""


def _part(element: Element, variant: str = "", is_in_fraction: bool = False) -> Part:
    if element.tag in ("mphantom", "annotation"):
        return ""
    if not len(element):
        return _leaf(element, variant)
    is_in_fraction |= element.tag == "mfrac"
    parts = [_part(child, element.get("mathvariant", variant), is_in_fraction) for child in element]
    match element.tag, parts:
        case "mfrac", _:
            return ["stack" if element.get("linethickness") == "0px" else "fraction", *parts]
        case "msup", [base, power]:
            return ["scripts", base, power, ""]
        case "msub", [base, index]:
            return ["scripts", base, "", index]
        case "msubsup", [base, index, power]:
            return ["scripts", base, power, index]
        case "mover" | "munder", [base, "‾"]:
            return ["overline" if element.tag == "mover" else "underline", base]
        case "mover", [str(letter), "´" | "ˊ" | "¨" | "˝" as mark] if element[0].tag == "mtext":
            accent = {"¨": "\u0308", "˝": "\u030b"}.get(mark, "\u0301")
            return unicodedata.normalize("NFC", letter.replace("ı", "i") + accent)
        case "mover", [base, above]:
            is_accent = element.get("accent") and isinstance(above, str)
            return ["limits", base, _ACCENTS.get(str(above), above) if is_accent else above, ""]
        case "munder", ["∑", index] if is_in_fraction:  # where MathML moves limits to the side
            return ["scripts", "∑", "", index]
        case "munder", [base, below]:
            return ["limits", base, "", below]
        case "munderover", [base, below, above]:
            return ["limits", base, above, below]
        case "msqrt", _:
            return ["root", _row(parts), ""]
        case "mroot", _:
            return ["root", *parts]
        case "mtable", _:
            return ["table", *([_part(cell, variant) for cell in row] for row in element)]
        case "menclose", _ if element[0].tag != "mtable":
            return [element.get("notation"), _row(parts)]
    return ["coloured", _row(parts)] if element.get("mathcolor") else _row(parts)


def _preamble() -> str:
    """Only its definitions, since KaTeX reads nothing else, and has some of its own."""
    text = (TESTS / "formulas" / "preamble.tex").read_text("utf-8").partition("% Sets")[2]
    text = re.sub(r".*\]\[.*", "", text)  # it has no optional arguments
    operator = r"\\DeclareMathOperator(\*?)\{(.*?)\}(.*)"
    text = re.sub(operator, r"\\newcommand{\2}{\\operatorname\1\3}", text)
    cleared = r"\\def\2{}\\renewcommand{\2}"
    return re.sub(r"\\(new|renew|provide)command\*?\{?(\\\w+)\}?", cleared, text)


def main() -> None:
    plain, _, own = (TESTS / "formulas" / "lectures.tex").read_text("utf-8").partition("% With the")
    cases = []
    for uses_own, lines in enumerate((plain.splitlines(), own.splitlines()[1:])):
        for line in filter(lambda line: line and line[0] != "%", lines):
            latex, _, known = line.partition(" %= ")
            is_display = latex[0] != "$"
            latex = latex if is_display else latex[1:-1]
            cases.append((latex, known or latex, is_display, bool(uses_own)))
    asked = json.dumps([_preamble(), [case[1:] for case in cases]])
    done = subprocess.run(["node", "-e", _RENDER], input=asked.encode(), capture_output=True)
    if done.returncode:
        sys.exit(done.stderr.decode())
    version, rendered = json.loads(done.stdout)
    with (TESTS / "reference" / "katex.jsonl").open("w", encoding="utf-8", newline="\n") as file:
        for (latex, _, is_display, uses_own), mathml in zip(cases, rendered, strict=True):
            parts = _part(fromstring(re.sub(' xmlns="[^"]*"', "", mathml)))
            stored = [latex, is_display, uses_own, parts]
            file.write(json.dumps(stored, ensure_ascii=False, separators=(",", ":")) + "\n")
    print(f"{len(cases)} formulas, by KaTeX {version}")


if __name__ == "__main__":
    main()
