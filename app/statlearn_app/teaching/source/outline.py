"""Cuts a source's text into headings, blocks and the words between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from statlearn_app.labs import registry
from statlearn_app.teaching.source.faults import LineError
from statlearn_app.text.notations import Markdown

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

Kind = Literal["front", "chapter", "heading", "include", "macros", "toml", "box", "words", "gap"]

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_COMMENT_START = re.compile(r"(?<!\\)<!--")
_HARD_SPACE = re.compile("^(##?)\xa0")  # as a Mac types it while the key for # is still held
_INCLUDE = re.compile(r"\{\{<(.*)>\}\}\s*")
_BOX_MARK, _HEADING = re.compile(r" {0,3}:::"), re.compile(r" {0,3}##?(\s|$)")


class Line(NamedTuple):
    number: int  # from 1
    text: str


@dataclass(frozen=True)
class Piece:
    """A file is its pieces' `raw` texts, one after another. A gap is only space and comments."""

    kind: Kind
    line: int
    raw: str
    info: str = ""  # what follows the mark on its first line
    body: tuple[Line, ...] = ()  # without comments, and without empty lines at its ends
    comments: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return joined(self.body)


class _Span(NamedTuple):
    kind: Kind
    start: int
    end: int
    info: str = ""
    is_fenced: bool = False


def joined(lines: tuple[Line, ...] | list[Line]) -> Markdown:
    return Markdown("\n".join(line.text for line in lines).strip())


def trimmed(lines: list[Line]) -> tuple[Line, ...]:
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    return tuple(lines[filled[0] : filled[-1] + 1]) if filled else ()


def without_comments(piece: Piece) -> Piece:
    raw = re.sub(r"(?ms)^[ \t]*<!--.*?-->[ \t]*\r?\n|[ \t]*(?<!\\)<!--.*?-->", "", piece.raw)
    return replace(piece, raw=raw, comments=()) if piece.comments else piece


@lru_cache(64)
def pieces_of(text: str) -> tuple[Piece, ...]:
    """Raises LineError for a block or a comment that is not closed."""
    raw = _LINE.findall(text)
    shown, comments, continued = _without_comments([line.rstrip("\r\n") for line in raw])
    lines = [_HARD_SPACE.sub(r"\1 ", line or "") for line in shown]
    for at, line in enumerate(lines):
        if line.startswith(("<<<<<<< ", ">>>>>>> ")):
            raise LineError(at + 1, "This is a conflict that git has marked. Resolve it first")
    pieces: list[Piece] = []
    taken = 0
    for span in _with_words_between(list(_marked_spans(lines)), lines):
        inner = range(span.start + span.is_fenced, span.end - span.is_fenced)
        body = trimmed([Line(at + 1, lines[at]) for at in inner if shown[at] is not None])
        end = max(span.end, taken)
        while end in continued:
            end += 1
        own = tuple(one for at in range(taken, end) for one in comments.get(at, ()))
        piece = Piece(span.kind, span.start + 1, "".join(raw[taken:end]), span.info, body, own)
        pieces.append(replace(piece, line=body[0].number) if span.kind == "words" else piece)
        taken = end
    return tuple(pieces)


def _without_comments(lines: list[str]) -> tuple[list[str | None], dict[int, list[str]], set[int]]:
    """Each line, or None if it is all comment; the comments by first line; their further lines."""
    shown: list[str | None] = list(lines)
    comments: dict[int, list[str]] = {}
    continued: set[int] = set()
    opened, parts = None, [""]
    for at, line in enumerate(lines):
        if opened is None and "<!--" not in line:
            continue
        if opened is not None:
            continued.add(at)
        kept, place = [], 0
        while place <= len(line):
            if opened is None:
                start = _COMMENT_START.search(line, place)
                kept.append(line[place : start.start() if start else None])
                if not start:
                    break
                opened, parts, place = at, [], start.start()
            end = line.find("-->", place)
            parts.append(line[place : end + 3 if end >= 0 else None])
            if "<!--" in (parts[0][4:] if len(parts) == 1 else parts[-1]):
                raise LineError(
                    opened + 1, f"This comment needs a --> before the one on line {at + 1}"
                )
            if end < 0:
                break
            comments.setdefault(opened, []).append("\n".join(parts))
            opened, place = None, end + 3
        shown[at] = "".join(kept).rstrip() or None
    if opened is not None:
        raise LineError(opened + 1, "This comment is not closed. End it with -->")
    return shown, comments, continued


def _with_words_between(spans: list[_Span], lines: list[str]) -> Iterator[_Span]:
    edges = [_Span("gap", 0, 0), *spans, _Span("gap", len(lines), len(lines))]
    for before, after in pairwise(edges):
        filled = [at for at in range(before.end, after.start) if lines[at].strip()]
        start, end = (filled[0], filled[-1] + 1) if filled else (after.start, after.start)
        between = ("gap", before.end, start), ("words", start, end), ("gap", end, after.start)
        yield from (_Span(*one) for one in between if one[1] < one[2])  # type: ignore[arg-type]
        if after.kind != "gap":
            yield after


def _marked_spans(lines: list[str]) -> Iterator[_Span]:
    first = next((at for at, line in enumerate(lines) if line.strip()), 0)
    marks = [at for at, line in enumerate(lines) if line.strip() == "+++"]
    skipped = 0
    if marks and marks[0] == first:
        if not marks[1:]:
            raise LineError(first + 1, "The settings that +++ begins need another +++ to end them")
        skipped = marks[1] + 1
        yield _Span("front", first, skipped, is_fenced=True)
    tokens = _parser().parse("\n" * skipped + "\n".join(lines[skipped:]) + "\n")
    for token, following in pairwise([*tokens, *tokens[:1]]):
        if token.level == 0 and token.map and (span := _span_of(token, following, lines)):
            yield span


def _span_of(token: "Token", following: "Token", lines: list[str]) -> _Span | None:
    assert token.map
    (start, end), info = token.map, token.info.strip()
    if token.type == "heading_open" and token.tag in ("h1", "h2"):
        return _Span("chapter" if token.tag == "h1" else "heading", start, end, following.content)
    if token.type == "include":
        return _Span("include", start, end, info)
    if token.type == "container_box_open":
        _require_closed_box(start, end, info, lines)
        return _Span("box", start, end + 1, info, is_fenced=True)
    if token.type != "fence":
        return None
    if token.content.count("\n") != end - start - 2:
        raise LineError(start + 1, f"This block is not closed. End it with {token.markup}")
    language, *rest = info.split() or [""]
    if language.lower() in (*registry.LABS, "numbers", "macros"):
        wanted = "latex" if language.lower() == "macros" else "toml"
        raise LineError(start + 1, f"Begin this block with ```{wanted} {language.lower()}")
    if language.lower() == "toml":
        if not rest:
            raise LineError(
                start + 1, "Name this block, as in ```toml numbers or ```toml perceptron"
            )
        return _Span("toml", start, end, " ".join(rest), is_fenced=True)
    if language.lower() in ("latex", "tex") and rest == ["macros"]:
        return _Span("macros", start, end, is_fenced=True)
    return None


def _require_closed_box(start: int, end: int, info: str, lines: list[str]) -> None:
    """Left open, a box would swallow the next scene, or put its speaker notes on the screen."""
    if not info:
        raise LineError(start + 1, "This ::: closes no block, and names none to begin")
    for at in range(start + 1, min(end, len(lines))):
        if _BOX_MARK.match(lines[at]) or (info != "text" and _HEADING.match(lines[at])):
            raise LineError(start + 1, f"This block needs a ::: to end it before line {at + 1}")
    if end >= len(lines):
        raise LineError(start + 1, "This block is not closed. End it with a line of :::")


def _include(state: Any, start: int, _end: int, silent: bool) -> bool:
    found = _INCLUDE.fullmatch(
        state.src, state.bMarks[start] + state.tShift[start], state.eMarks[start]
    )
    if found and not silent:
        token = state.push("include", "", 0)
        token.info, token.map, state.line = found[1], [start, start + 1], start + 1
    return bool(found)


@cache
def _parser() -> "MarkdownIt":
    """It knows only a source's own blocks. What is in the words is a note's business."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.container import container_plugin

    parser = MarkdownIt("zero").enable(["code", "fence", "heading"])
    parser.core.ruler.disable(["inline", "text_join"])
    parser.use(container_plugin, "box", validate=lambda *_: True)
    parser.block.ruler.before("heading", "include", _include, {"alt": ["paragraph"]})
    return parser
