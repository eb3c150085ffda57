"""How the release that wrote format 2 parsed a note. It is frozen."""

import html
import re
from functools import cache

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

PLACE = "\ufffc"  # of a formula or a picture
_RELATION = re.compile(r"(?<=\S) ([=≈≤≥]) (?=\S)")
_BREAK = re.compile(r"^[> \t]*\\(pause|step)[ \t]*$\n?", re.MULTILINE)
_DISPLAY = re.compile(r"^([> ]*)(\$\$[^$\n]+\$\$) *$", re.MULTILINE)
_TERM = re.compile(r"\[\[(?:([^\[\]|]{1,200})\|)?([^\W\d_][^\[\]|$]{1,80})\]\]")
_BOXES = {
    "definition": "definition",
    **dict.fromkeys(["theorem", "lemma", "corollary", "proposition", "claim"], "theorem"),
}


def _formula(_renderer, tokens, at, _options, found):
    inline = tokens[at].type != "math_block"
    found["objects"].append((tokens[at].content.strip(), inline))
    return PLACE if inline else f'<p align="center">{PLACE}</p>'


def _picture(_renderer, tokens, at, _options, found):
    found["objects"].append((tokens[at].attrs["src"], tokens[at].content))
    return PLACE


def _text(_renderer, tokens, at, *_):
    return html.escape(_RELATION.sub("\xa0\\1\xa0", tokens[at].content))  # keeps "n = 5" whole


def _term(state, silent):
    """[[term]] or [[shown words|term]]."""
    found = _TERM.match(state.src, state.pos, state.posMax)
    if found and not silent:
        token = state.push("term", "a", 0)
        token.content, token.info = found[1] or found[2], " ".join(found[2].split())
    if found:
        state.pos = found.end()
    return bool(found)


def _link(_renderer, tokens, at, _options, found):
    shown = _markdown().renderInline(tokens[at].content, found)
    return f'<a href="{html.escape(tokens[at].info)}">{shown}</a>'


def _box(_renderer, tokens, at, *_):
    """A quotation. Its first word gives its colour."""
    first = re.match(r"\W*(\w*)", tokens[at + 2].content if at + 2 < len(tokens) else "")
    kind = _BOXES.get(first[1].lower() if first else "", "remark")
    return f'<table class="box" width="100%" cellspacing=0><tr><td class="{kind}">'


@cache
def _markdown():
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": 12})
    parser.disable(["link", "autolink", "reference", "entity", "code"]).enable("table")
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    parser.inline.ruler.before("image", "term", _term)
    parser.normalizeLink = lambda url: url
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


def parse(note):
    found = {"objects": []}
    # A display needs empty lines around it, or Markdown sets it in the line.
    source = _DISPLAY.sub(r"\1\n\1\2\n\1", "".join(_BREAK.split(note)[::2]).replace(PLACE, ""))
    rendered = _markdown().render(source, found) if source else ""
    return rendered.strip(), found["objects"], _BREAK.findall(note)
