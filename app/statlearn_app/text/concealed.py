"""A formula without what its reader cannot see."""

from contextlib import suppress

from statlearn_app.text.formula_text import formula_text
from statlearn_app.text.latex.tokens import Tokens, joined, tokens_of
from statlearn_core import InputError


def without_concealed(latex: str) -> str:
    """It has no comments, and each phantom holds a filler of about the same width."""
    if "%" not in latex and "phantom" not in latex:
        return latex
    with suppress(InputError):  # then it is shown as its fault
        tokens, kept = Tokens(tokens_of(latex)), []
        while token := tokens.take():
            kept.append(token)
            if token in (r"\phantom", r"\hphantom"):
                hidden = formula_text(joined(tokens.argument(token)))
                kept += ["{", *map(_filler, hidden.replace(" ", "")), "}"]
        return joined(kept)
    return latex


def _filler(sign: str) -> str:
    return "0" if sign.isdigit() else "{+}" if sign in "+−=<>≤≥≈≠±×" else "x"
