"""Markdown with $formulas$. Links go only to the glossary and pictures by name: nothing loads."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from statlearn_app.text import markup
from statlearn_app.text.formula_text import formula_text

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

PLACE = "\ufffc"  # of a formula or a picture
_RELATION = re.compile(r"(?<=\S) ([=≈≤≥]) (?=\S)")
_BREAK = re.compile(r"^[> \t]*\\(pause|step)[ \t]*$\n?", re.MULTILINE)
_DISPLAY = re.compile(r"^([> ]*)(\$\$[^$\n]+\$\$) *$", re.MULTILINE)
_TERM = re.compile(r"\[\[(?:([^\[\]|]{1,200})\|)?([^\W\d_][^\[\]|$]{1,80})\]\]")
_FORMULA_OR_SIGN = re.compile(r"(\$\$[^$]+\$\$|\$[^$\n]+\$)|[!-/:-@\[-`{-~]")
_BOXES = {
    "definition": "definition",
    **dict.fromkeys(["theorem", "lemma", "corollary", "proposition", "claim"], "theorem"),
}


class Formula(NamedTuple):
    latex: str
    inline: bool


class Illustration(NamedTuple):
    name: str
    description: str


@dataclass(frozen=True)
class ParsedNote:
    html: str = ""
    objects: tuple[Formula | Illustration, ...] = ()  # one for each PLACE

    @property
    def formulas(self) -> list[Formula]:
        return [found for found in self.objects if isinstance(found, Formula)]

    @property
    def terms(self) -> list[str]:
        return [html.unescape(term) for term in re.findall('<a href="([^"]*)">', self.html)]

    @property
    def illustrations(self) -> list[Illustration]:
        return [found for found in self.objects if isinstance(found, Illustration)]


def breaks(note: str) -> list[str]:
    """Each is a line that waits for a press: "pause", or "step" if the lab moves on with it."""
    return _BREAK.findall(note)


def stages(note: str) -> list[str]:
    """What lies between the breaks."""
    return _BREAK.split(note)[::2]


def revealed(note: str, presses: int | None = None) -> str:
    """As much as shows after that many presses, or all of it."""
    return "".join(stages(note)[: None if presses is None else presses + 1])


def literal(text: str) -> str:
    """A note that shows the text as it was typed, with only its $formulas$ typeset."""

    def kept(found: re.Match[str]) -> str:
        return " ".join(found[1].split()) if found[1] else f"\\{found[0]}"

    return _FORMULA_OR_SIGN.sub(kept, text)


def _formula(_renderer: Any, tokens: Any, at: int, _options: Any, found: Any) -> str:
    inline = tokens[at].type != "math_block"
    found["objects"].append(Formula(tokens[at].content.strip(), inline))
    return PLACE if inline else f'<p align="center">{PLACE}</p>'


def _picture(_renderer: Any, tokens: Any, at: int, _options: Any, found: Any) -> str:
    found["objects"].append(Illustration(tokens[at].attrs["src"], tokens[at].content))
    return PLACE


def _text(_renderer: Any, tokens: Any, at: int, *_: Any) -> str:
    return html.escape(_RELATION.sub("\xa0\\1\xa0", tokens[at].content))  # keeps "n = 5" whole


def _term(state: Any, silent: bool) -> bool:
    """[[term]] or [[shown words|term]]."""
    found = _TERM.match(state.src, state.pos, state.posMax)
    if found and not silent:
        token = state.push("term", "a", 0)
        token.content, token.info = found[1] or found[2], " ".join(found[2].split())
    if found:
        state.pos = found.end()
    return bool(found)


def _link(_renderer: Any, tokens: Any, at: int, _options: Any, found: Any) -> str:
    shown = _markdown().renderInline(tokens[at].content, found)
    return f'<a href="{html.escape(tokens[at].info)}">{shown}</a>'


def _box(_renderer: Any, tokens: Any, at: int, *_: Any) -> str:
    """A quotation. Its first word gives its colour."""
    first = re.match(r"\W*(\w*)", tokens[at + 2].content if at + 2 < len(tokens) else "")
    kind = _BOXES.get(first[1].lower() if first else "", "remark")
    return f'<table class="box" width="100%" cellspacing=0><tr><td class="{kind}">'


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": 12})
    parser.disable(["link", "autolink", "reference", "entity", "code"]).enable("table")
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    parser.inline.ruler.before("image", "term", _term)
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    rules = {
        **dict.fromkeys(["math_inline", "math_inline_double", "math_block"], _formula),
        "image": _picture,
        "term": _link,
        "text": _text,
        "blockquote_open": _box,
        "blockquote_close": lambda *_: "</td></tr></table>",
        "table_open": lambda *_: '<table class="grid" align="center" cellspacing=0>',
    }
    for kind, rule in rules.items():
        parser.add_render_rule(kind, rule)
    return parser


@lru_cache(100)
def parse(note: str) -> ParsedNote:
    found: dict[str, list[Formula | Illustration]] = {"objects": []}
    # A display needs empty lines around it, or Markdown sets it in the line.
    source = _DISPLAY.sub(r"\1\n\1\2\n\1", revealed(note).replace(PLACE, ""))
    rendered = _markdown().render(source, found) if source else ""
    return ParsedNote(rendered.strip(), tuple(found["objects"]))


def plain_lines(note: str, as_text: Callable[[str], str] = formula_text) -> list[str]:
    parsed = parse(note)
    texts = (
        as_text(found.latex)
        if isinstance(found, Formula)
        else f"[Picture: {found.description or found.name}]"
        for found in parsed.objects
    )
    spaced = re.sub("</t[dh]>\n", " ", parsed.html)
    return markup.plain_lines(re.sub(PLACE, lambda _: html.escape(next(texts)), spaced))
