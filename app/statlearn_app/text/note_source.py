"""Finds the formulas, the code and the breaks in a note, before Markdown sees it.

Markdown would split a formula at a bar, or take its lines for a list or a heading.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from statlearn_app.text.notations import Latex

_MARKERS = r"(?:[> \t]|(?:[-+*]|\d{1,9}[.)])[ \t])*+"  # of the boxes and lists around a line
_BREAK_LINE = r"^[> \t]*+\\(?P<line>pause|step|next)[ \t]*+$\n?"
_OPENING = re.compile(
    rf"{_BREAK_LINE}"
    rf"|^(?P<markers>{_MARKERS})(?P<fence>`{{3,}}+(?=[^`\n]*$)|~{{3,}}+)"
    r"|\\(?P<last>pause)[ \t]*+$"
    r"|(?P<formula>\$\$?|\\[(\[]|\\begin\{[A-Za-z]{1,20}\*?\})"
    r"|(?P<code>`++)|\\[^A-Za-z\n]",
    re.MULTILINE,
)
_IN_FENCE = re.compile(_BREAK_LINE.replace("|next", ""), re.MULTILINE)
_IN_FORMULA = re.compile(
    r"^[> \t]*+\\(?P<line>pause|step)[ \t]*+$\n?|\\(?P<last>pause)(?![A-Za-z])|\\.|^[> \t]*+%.*",
    re.MULTILINE,
)
_EMPTY_LINE = re.compile(r"\n[> \t]*+(?=\n)")
_PARAGRAPH_END = re.compile(r"\n[> \t]*+(?:\n|\Z|\\next)")
_NEW_BLOCK = r"[> \t]*+(?:\n|\Z|(?:[-+*]|\d{1,9}[.)]|#{1,6})[ \t]|\||```|~~~|---|===|\\next)"
# Words may hold a formula of their own, and a second price closes nothing.
_WORDS = r"\\(?:text[a-z]*|mbox)\{(?:[^{}$\n]|\$[^$\n]{1,200}\$)*+\}"
_DOLLAR = re.compile(rf"((?:{_WORDS}|\\.|[^$\n]|\n(?!{_NEW_BLOCK}))*+)(\$(?<=\S\$)|\$(?!\d))?")
_DOLLARS = re.compile(rf"((?:{_WORDS}|\\.|[^$\n]|\$(?!\$)|\n(?![> \t]*+\n))*+)(\$\$)?")
_CODE = re.compile(rf"`++|\n(?={_NEW_BLOCK})")
_LOOKS_LIKE_LATEX = re.compile(r"(?!\d[\d.,]*+\s)[^$\n]{0,80}?(?:\\[A-Za-z]{2}|[_^]\{|\w\^\w)")


class Break(NamedTuple):
    kind: str  # "pause", "step" or "next"
    start: int
    end: int


class Span(NamedTuple):
    kind: Literal["inline", "display", "code", "break"]
    start: int
    end: int
    latex: Latex = Latex("")  # without its delimiters, unless they are an environment's
    missing: str = ""  # the delimiter that should have closed it
    breaks: tuple[Break, ...] = ()  # its own, or those inside it
    stages: tuple[str, ...] = ()  # the LaTeX between those

    @property
    def is_formula(self) -> bool:
        return self.kind in ("inline", "display")


@lru_cache(200)
def spans(note: str) -> tuple[Span, ...]:
    """In their order. Whatever lies between them is words."""
    found: list[Span] = []
    while span := next_span(note, found[-1].end if found else 0):
        found.append(span)
    return tuple(found)


def next_span(note: str, at: int) -> Span | None:
    while found := _OPENING.search(note, at):
        span = None
        if kind := found["line"] or found["last"]:
            span = Span("break", *found.span(), breaks=(Break(kind, *found.span()),))
        elif found["fence"]:
            span = _fence(note, found)
        elif found["code"]:
            span = _code(note, found)
        elif found["formula"]:
            span = _formula(note, found)
        if span and not ((found["code"] or found["formula"] == "$") and _leaves_line(note, span)):
            return span
        at = found.end()
    return None


def pieces(note: str) -> Iterator[tuple[str, Span | None]]:
    """The whole note, in parts. Words have no span."""
    at = 0
    for span in spans(note):
        yield note[at : span.start], None
        yield note[span.start : span.end], span
        at = span.end
    yield note[at:], None


def rewritten(note: str, span: Span, latex: str) -> str:
    """The source of another formula, to stand in the place of this one."""
    lines = latex.replace("\n", "\n" + "> " * _boxes_around(note, span.start))
    if span.kind == "inline":
        return f"\\({_EMPTY_LINE.sub('', lines)} \\)"
    return f"\\[{lines} \\]"


def _markers_before(note: str, at: int) -> re.Match[str]:
    markers = re.compile(_MARKERS).match(note, note.rfind("\n", 0, at) + 1, at)
    assert markers
    return markers


def _boxes_around(note: str, at: int) -> int:
    return _markers_before(note, at)[0].count(">")


def _leaves_line(note: str, span: Span) -> bool:
    """Whether it runs on from a heading, or into a box, and so is none after all."""
    if span.missing or note.find("\n", span.start, span.end) < 0:
        return False
    markers = _markers_before(note, span.start)
    deeper = re.compile(rf"\n(?:[ \t]*+>){{{markers[0].count('>') + 1}}}")
    return note.startswith("#", markers.end()) or bool(deeper.search(note, span.start, span.end))


def _fence(note: str, found: re.Match[str]) -> Span:
    fence, markers = found["fence"], found["markers"]
    ends = [rf"\n[> \t]*+{fence}{fence[0]}*+[ \t]*+$"]
    if ">" in markers:  # it also ends with its box, or its item
        ends.append(r"(?=\n(?![ \t]*+(?:>|\\pause|\\step)))")
    elif markers.strip():
        ends.append(r"(?=\n(?!\\pause|\\step)\S)")
    closing = re.compile("|".join(ends), re.MULTILINE).search(note, found.end())
    end = closing.end() if closing else len(note)
    inside = _IN_FENCE.finditer(note, found.end(), end)
    breaks = tuple(Break(one["line"], *one.span()) for one in inside)
    return Span("code", found.start("fence"), end, breaks=breaks)


def _code(note: str, found: re.Match[str]) -> Span | None:
    for closing in _CODE.finditer(note, found.end()):
        if closing[0] == "\n":
            break
        if closing[0] == found[0]:
            inside = _IN_FENCE.finditer(note, found.end(), closing.end())
            breaks = tuple(Break(one["line"], *one.span()) for one in inside)
            return Span("code", found.start(), closing.end(), breaks=breaks)
    return None


def _formula(note: str, found: re.Match[str]) -> Span | None:
    opening, start, first = found[0], found.start(), found.end()
    closing = {r"\(": r"\)", r"\[": r"\]"}.get(opening, opening.replace("begin", "end", 1))
    may_close = opening[0] == "$" or _last(note, closing) >= first
    inside = _inside(opening, closing).match(note, first) if may_close else None
    last, end = (inside.end(1), inside.end()) if inside else (_next(note, opening, first),) * 2
    missing = "" if last < end else closing
    if missing:
        if opening[0] == "$" and not _is_meant_as_formula(note, found):
            return None
        stop = _PARAGRAPH_END.search(note, first, end + 1)
        last = end = stop.start() if stop else end
    inner = (start, end) if opening.startswith(r"\begin") else (first, last)
    latex, breaks = _unboxed(note, start, *inner), _pauses_in(note, first, last)
    edges = [inner[0], *(edge for one in breaks for edge in one[1:]), inner[1]]
    stages = tuple(
        _unboxed(note, start, *pair) for pair in zip(edges[::2], edges[1::2], strict=True)
    )
    kind: Literal["inline", "display"] = "inline" if opening in ("$", r"\(") else "display"
    has_comments = "%" in latex and "\n" in latex  # on a single line, % is a per cent sign
    return Span(
        kind,
        start,
        end,
        Latex(latex.strip() + ("\n" if has_comments else "")),
        missing,
        breaks,
        stages,
    )


@lru_cache(20)
def _last(note: str, text: str) -> int:
    return note.rfind(text)


def _next(note: str, text: str, start: int) -> int:
    return len(note) if (at := note.find(text, start)) < 0 else at


def _pauses_in(note: str, start: int, end: int) -> tuple[Break, ...]:
    found = _IN_FORMULA.finditer(note, start, end)
    return tuple(Break(kind, *one.span()) for one in found if (kind := one["line"] or one["last"]))


def _unboxed(note: str, opening: int, start: int, end: int) -> str:
    """Part of a formula, without the signs of the boxes that its opening stands in."""
    text = note[start - 1 : end] if start else f" {note[:end]}"
    if "\n" in text and (boxes := _boxes_around(note, opening)):
        text = re.sub(rf"\n(?:[ \t]*+>){{1,{boxes}}}", "\n", text)
    return text[1:]


@lru_cache(50)
def _inside(opening: str, closing: str) -> re.Pattern[str]:
    """Matches what follows an opening delimiter, and then the closing one if it is there."""
    if opening[0] == "$":
        return _DOLLAR if opening == "$" else _DOLLARS
    stops = [re.escape(opening), re.escape(closing), r"\n[> \t]*+\\next"]
    if opening == r"\(":
        stops += [r"\n[> \t]*+\n"]
    body = rf"{_WORDS}|\\text\{{[^{{}}]*+\}}|(?!{'|'.join(stops)})(?:\\.|.)"
    return re.compile(rf"((?:{body})*+)({re.escape(closing)})?", re.DOTALL)


def _is_meant_as_formula(note: str, found: re.Match[str]) -> bool:
    """A dollar sign that nothing closes may be just that."""
    is_alone = note[found.end() : found.end() + 1] == "\n" and found[0] == "$$"
    return is_alone or bool(_LOOKS_LIKE_LATEX.match(note, found.end()))
