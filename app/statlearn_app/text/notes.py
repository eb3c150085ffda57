"""Markdown with $formulas$. Links, images and HTML are off, so a note can load nothing."""

import html
import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from statlearn_app.text import markup
from statlearn_app.text.formula_text import formula_text

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

PLACE = "\ufffc"  # of a formula
_RELATION = re.compile(r"(?<=\S) ([=≈≤≥]) (?=\S)")


@dataclass(frozen=True)
class ParsedNote:
    html: str = ""
    formulas: tuple[tuple[str, bool], ...] = ()  # for each PLACE: LaTeX, and whether it is inline


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def formula(_renderer: Any, tokens: Any, at: int, _options: Any, found: Any) -> str:
        inline = tokens[at].type != "math_block"
        found["formulas"].append((tokens[at].content.strip(), inline))
        return PLACE if inline else f'<p align="center">{PLACE}</p>'

    def text(_renderer: Any, tokens: Any, at: int, *_: Any) -> str:
        return html.escape(_RELATION.sub("\xa0\\1\xa0", tokens[at].content))  # keeps "n = 5" whole

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    parser.disable(["link", "image", "autolink", "reference", "entity", "code"])
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    for kind in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(kind, formula)
    parser.add_render_rule("text", text)
    return parser


def parse(note: str) -> ParsedNote:
    found: dict[str, list[tuple[str, bool]]] = {"formulas": []}
    rendered = _markdown().render(note.replace(PLACE, ""), found) if note else ""
    return ParsedNote(rendered.strip(), tuple(found["formulas"]))


def plain_lines(note: str) -> list[str]:
    parsed = parse(note)
    texts = (html.escape(formula_text(latex)) for latex, _ in parsed.formulas)
    return markup.plain_lines(re.sub(PLACE, lambda _: next(texts), parsed.html))
