"""What the libraries would draw wrongly in silence is rewritten here, or refused by name."""

import re
import unicodedata

from statlearn_app.text.markup import Colour
from statlearn_core import InputError

_ARGUMENT = r"\s*(?:\{([^{}]*)\}|(\\[a-zA-Z]+|[^\s{}]))"
_ALPHABETS = {
    **dict.fromkeys(["mathbb", "mathbbm", "mathds", "Bbb"], "DOUBLE-STRUCK"),
    **dict.fromkeys(["mathcal", "mathscr"], "SCRIPT"),
    "mathbf": "BOLD",
}
_SPELLINGS = {
    r"\\(math[a-z]+|boldsymbol|bm)\s+(\w|\\[a-zA-Z]+)": r"\\\1{\2}",
    r"\\binom(?=\{[^{}]*\{|\{[^{}]*\}\{[^{}]*\{)": r"\\binom ",  # ziamath's own cannot nest
    r"\\operatorname\*": r"\\operatorname",
    r"(\\operatorname\{[a-zA-Z]+)\\[,;: ]([a-zA-Z]+\})": "\\1\u2009\\2",
    r"\\arg(min|max)(?![a-z])": r"\\arg\\\1",
    r"\\tag\{([^{}]*)\}": r"\\qquad(\\text{\1})",
    r"(?<!\\)%": r"\\%",  # in a note it is never a comment
    r"\|\|": r"\\| ",
}
_UNDRAWN = {
    r"\\f?colorbox": "a coloured box",
    r"\\[hc]line|\\hdashline|\\begin\{array\}\s*\{[^}]*\|": "a line in an array",
    r"(?<!\\)\$": "a formula inside \\text",
    r"\\(?:text)?color\s*\[": "a colour by its numbers",
}
_ENVIRONMENTS = re.compile(r"[pbBvV]?matrix\*?|smallmatrix|array|cases|split|align(ed|\*)?")

# Each reads in every theme.
LATEX_COLOURS: dict[str, Colour] = {
    "red": "bad", "blue": "positive", "green": "good", "orange": "negative", "black": "ink",
    "purple": "weight", "violet": "weight", "magenta": "focus", "pink": "focus", "teal": "best",
    "cyan": "best", "gray": "muted", "grey": "muted", "darkgray": "muted", "brown": "warning",
    "olive": "warning", "yellow": "warning",
}  # fmt: skip


def mended(latex: str) -> str:
    for pattern, what in _UNDRAWN.items():
        if re.search(pattern, latex):
            raise InputError(f"{what} cannot be drawn")
    for name in re.findall(r"\\begin\s*\{([^}]*)\}", latex):
        if not _ENVIRONMENTS.fullmatch(name):
            raise InputError(f"unknown environment {name[:20]}")
    for pattern, spelling in _SPELLINGS.items():
        latex = re.sub(pattern, spelling, latex)
    latex = re.sub(rf"\\({'|'.join(_ALPHABETS)})(?![a-zA-Z]){_ARGUMENT}", _in_alphabet, latex)
    return re.sub(rf"\\not(?![a-zA-Z]){_ARGUMENT}", _negated, latex)


def _symbol(command: str) -> str:
    from latex2mathml.symbols_parser import convert_symbol

    code = convert_symbol(command) if command.startswith("\\") else None
    return chr(int(code, 16)) if code else command


def _in_alphabet(found: re.Match[str]) -> str:
    style = _ALPHABETS[found[1]]

    def styled(token: re.Match[str]) -> str:
        plain = _symbol(token[0])
        if len(plain) > 1 or not plain.isalnum():
            return token[0]
        name = re.sub(r"^(LATIN|GREEK) |LETTER ", "", unicodedata.name(plain, ""))
        for full in (f"MATHEMATICAL {style} {name}", f"{style} {name}"):
            try:
                return unicodedata.lookup(full)
            except KeyError:
                continue
        raise InputError(f"\\{found[1]} has no {plain}")

    return "{" + re.sub(r"\\[a-zA-Z]+|\\.|\w", styled, found[2] or found[3] or "") + "}"


def _negated(found: re.Match[str]) -> str:
    relation = (found[1] or found[2] or "").strip()
    struck = unicodedata.normalize("NFC", _symbol(relation) + "\u0338")
    if len(struck) != 1 or not relation:
        raise InputError(f"\\not{relation[:20]} cannot be drawn")
    return f" {struck} "
