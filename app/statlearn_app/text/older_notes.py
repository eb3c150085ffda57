r"""A note of format 1 or 2, in today's syntax.

It shows what it showed then. The one exception is LaTeX that was plainly meant as a formula, and
was then shown as its source or cut apart: `\(x_i\)`, a bare `align`, or `$|H|$` in a table.
"""

import re

from statlearn_app.text.notations import Markdown
from statlearn_app.text.note_numbers import NAME
from statlearn_app.text.note_source import Span, next_span, spans

_NEW_IN_WORDS = re.compile(
    rf"\\[^A-Za-z]|!\[[^\[\]]*\]\(|(?P<new>(?={NAME.pattern})\{{|&(?=#?\w+;))"
    r"|(?P<phrase>(?<=\])\((?=point:|object:))"
)
_SIGN_OF_LATEX = re.compile(r"(?<!\\)\\(?!pause|step|next|begin)[A-Za-z]|[^\W_][_^][\w{]")
_TABLE_RULE = re.compile(r"[> \t]*+[|:-][ \t|:-]++")
_BARE_BAR = re.compile(r"(?<!\\)\|")
_BEFORE_DISPLAY = re.compile(r"(?:[> \t]|(?:[-+*]|\d+[.)])[ \t])*+")


def as_meant(note: str) -> Markdown:
    # An author who typed a bare bar in a table's formula did not know of escaping it.
    rows = _table_lines(note)
    in_rows = (span for span in spans(note) if _line_start(note, span.start) in rows)
    if any(_BARE_BAR.search(span.latex) and not span.missing for span in in_rows):
        rows = set()
    may_link = any(closing in note for closing in ("]]", "](", "]\\("))
    written, at = [], 0
    while span := next_span(note, at):
        source = note[span.start : span.end]
        written.append(_words(note[at : span.start]))
        at = span.end
        if span.kind == "break":
            was_break = span.breaks[0].kind != "next" and span.start == _line_start(note, at - 1)
            written.append(source if was_break else source.replace("\\", "\\\\"))
        elif span.kind == "code":
            written.append(source)
        elif _was_meant(span, source):
            written.append(_formula(note, span, _line_start(note, span.start) in rows))
        elif source[:2] in (r"\(", r"\["):  # an escaped bracket
            written.append(f"&#{ord(source[1])};" if may_link else source[1])
            at = span.start + 2
        else:
            written.append(f"\\{source[0]}")
            at = span.start + 1
    return Markdown("".join([*written, _words(note[at:])]))


def _words(text: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        return "&#40;" if found["phrase"] else f"\\{found[0]}" if found["new"] else found[0]

    return _NEW_IN_WORDS.sub(escaped, text)


def _was_meant(span: Span, source: str) -> bool:
    is_bracket = source[:2] in (r"\(", r"\[")
    is_latex = "$" not in source and bool(_SIGN_OF_LATEX.search(span.latex))
    return not span.missing and (is_latex or not is_bracket)


def _formula(note: str, span: Span, has_escaped_bars: bool) -> str:
    source = re.sub(r"\\.|%", _per_cent, note[span.start : span.end], flags=re.DOTALL)
    source = NAME.sub(lambda name: "{ " + name[0][1:], source)
    bare = re.sub(r"\\.", "", span.latex)
    if source[0] == "$" and (unclosed := bare.count("{") - bare.count("}")) > 0:  # that was allowed
        source = re.sub(r"\$+\Z", lambda closing: "}" * unclosed + closing[0], source)
    if has_escaped_bars:
        source = source.replace("\\|", "|")
    if source.startswith("$$") and not _stands_alone(note, span):  # it was set in the line
        return f"\\({source[2:-2]}\\)"
    return source


def _per_cent(found: re.Match[str]) -> str:
    return "\\%" if found[0] == "%" else found[0]


def _stands_alone(note: str, span: Span) -> bool:
    before = _BEFORE_DISPLAY.fullmatch(note, _line_start(note, span.start), span.start)
    return bool(before and re.compile(r"[ \t]*(?:\n|\Z)").match(note, span.end))


def _line_start(note: str, at: int) -> int:
    return note.rfind("\n", 0, at) + 1


def _table_lines(note: str) -> set[int]:
    """Where each row of a table starts."""
    rows, start, above, in_table = set(), 0, 0, False
    for line in note.split("\n"):
        if "|" in line and "-" in line and _TABLE_RULE.fullmatch(line):
            rows.add(above)
            in_table = True
        in_table = in_table and bool(line.strip("> \t"))
        if in_table:
            rows.add(start)
        above, start = start, start + len(line) + 1
    return rows
