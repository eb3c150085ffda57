"""Bold, script and other letters as Unicode's own characters, which mathra cannot get wrong."""

import re
import unicodedata
from functools import lru_cache

from statlearn_core import InputError

UPRIGHT, ITALIC, DOUBLE_STRUCK = "UPRIGHT", "ITALIC", "DOUBLE-STRUCK"
# The commands that take an argument, and those that last to the end of the group.
_SPELLINGS = {
    UPRIGHT: ("mathrm mathup symrm symup", "rm normalfont upshape rmfamily"),
    ITALIC: ("mathit symit", "it itshape em mit"),
    "": ("mathnormal", ""),
    "BOLD": ("mathbf symbf bold", "bf"),
    "SANS-SERIF": ("mathsf", "sf sffamily"),
    "SANS-SERIF ITALIC": ("mathsfit", ""),
    "MONOSPACE": ("mathtt", "tt ttfamily"),
    "SCRIPT": ("mathcal mathscr", "cal scr"),
    "FRAKTUR": ("mathfrak frak", ""),
    DOUBLE_STRUCK: ("mathbb mathbbm mathds mathbbold mathbbmss Bbb", ""),
}
COMMANDS, SWITCHES = (
    {f"\\{name}": alphabet for alphabet, names in _SPELLINGS.items() for name in names[at].split()}
    for at in range(2)
)
_EMBOLDENED = {
    UPRIGHT: "BOLD",
    ITALIC: "BOLD ITALIC",
    "SANS-SERIF": "SANS-SERIF BOLD",
    "SANS-SERIF ITALIC": "SANS-SERIF BOLD ITALIC",
    "SCRIPT": "BOLD SCRIPT",
    "FRAKTUR": "BOLD FRAKTUR",
}


def natural(character: str) -> str:
    """The alphabet that a formula sets it in unasked."""
    return ITALIC if re.fullmatch("[a-zA-Zα-ωϵϑϰϕϱϖıȷ]", character) else UPRIGHT


@lru_cache(2000)
def styled(character: str, alphabet: str, is_bold: bool = False) -> str:
    """The character itself, if the alphabet has no form of it."""
    if is_bold and character == "ℓ":
        character, alphabet = "l", "SCRIPT"
    if (character, alphabet, is_bold) == ("h", ITALIC, False):
        return "ℎ"
    name = re.sub("^(LATIN|GREEK) |LETTER |LUNATE ", "", unicodedata.name(character, ""))
    forms = [_EMBOLDENED.get(alphabet, alphabet), alphabet, "BOLD"] if is_bold else [alphabet]
    for form in forms:
        older = form.replace("FRAKTUR", "BLACK-LETTER")
        for full in (f"MATHEMATICAL {form} {name}", f"{older} {name}"):
            try:
                found = unicodedata.lookup(full)
            except KeyError:
                continue
            if found.isalnum() or character in "∇∂":
                return found
    if alphabet == DOUBLE_STRUCK and character.isalnum():
        raise InputError(f"\\mathbb has no {character}")
    return character
