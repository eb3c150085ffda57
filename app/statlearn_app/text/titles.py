"""A title is shown in lists, menus and tables, so its formulas become plain text."""

import re

from statlearn_app.text.formula_text import formula_text
from statlearn_app.text.note_markdown import problem_of
from statlearn_app.text.note_source import pieces

_SCRIPTS = {
    "^": dict(zip("0123456789+−=*⊤abcdefghijklmnoprstuvwxyzDHKLMNRT",
                  "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼*ᵀᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴰᴴᴷᴸᴹᴺᴿᵀ", strict=True)),
    "_": dict(zip("0123456789+−=aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)),
}  # fmt: skip
_SCRIPT = re.compile(r"([_^])(?:\(([^()]*)\)|([^\W_]+))(?: (?=[(,]))?")


def title_text(title: str) -> str:
    """Prices, as in "$5-$6" and "5$ or 6$", are no formulas."""
    written, at = [], 0
    for source, span in pieces(title):
        at += len(source)
        is_price = source[:1] == "$" and (
            title[at : at + 1].isdigit() or (source[1:2].isspace() and "\\" not in source)
        )
        if span and span.is_formula and not (is_price or span.missing):
            problem = problem_of(span)
            text = _SCRIPT.sub(_small, formula_text(span.latex))
            written.append(f"[{problem}]" if problem else text)
        else:
            written.append(source)
    return "".join(written)


def _small(found: re.Match[str]) -> str:
    signs, script = _SCRIPTS[found[1]], (found[2] or found[3] or "").replace(" ", "")
    script = script.replace("∗", "*")
    return "".join(map(signs.__getitem__, script)) if {*script} <= {*signs} else found[0]
