"""A scene's text: Markdown with formulas, breaks and named numbers (docs/lessons-as-text.md)."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from statlearn_app.text import markup
from statlearn_app.text.concealed import without_concealed
from statlearn_app.text.fixed_numbers import fixed_numbers
from statlearn_app.text.formula_text import formula_text
from statlearn_app.text.macros import expanded
from statlearn_app.text.markup import Markup, escape
from statlearn_app.text.notations import Latex, Markdown
from statlearn_app.text.note_breaks import (
    breaks,
    frame_at,
    frame_stages,
    page_ends,
    passage_ends,
    revealed,
    stages,
    stretch,
    told,
    told_apart,
    turned,
    turning_places,
)
from statlearn_app.text.note_markdown import COLUMN, PLACE, Formula, Illustration, parse
from statlearn_app.text.note_numbers import NAME, Shown, filled, names_in
from statlearn_app.text.note_source import Span, pieces, rewritten
from statlearn_core import InputError

__all__ = [
    "COLUMN",
    "PLACE",
    "Formula",
    "Illustration",
    "Replied",
    "Shown",
    "Tied",
    "as_seen",
    "breaks",
    "filled",
    "frame_at",
    "frame_stages",
    "literal",
    "names_in",
    "page_ends",
    "parse",
    "passage_ends",
    "plain_lines",
    "revealed",
    "stages",
    "stretch",
    "told",
    "told_apart",
    "turned",
    "turning_places",
    "with_macros",
]

_SIGN = re.compile(r"[!-')-/:-@\\-`{-~]")  # all but ( and [, whose escapes begin formulas
_LOST = "These are the example's numbers, because your changes leave some undefined."
_OUTDATED = "Fixed numbers are for the example as it was. R brings it back."


class Replied(NamedTuple):
    """The reply to a "Try it" that is due, with its numbers put in."""

    text: Markdown
    is_success: bool


@dataclass(frozen=True)
class Tied:
    """What a lab now gives to the words beside it."""

    values: Mapping[str, Shown] = field(default_factory=dict)  # of live numbers
    colours: Mapping[str, markup.Colour] = field(default_factory=dict)  # by a phrase's target
    reply: Replied | None = None
    lost: frozenset[str] = frozenset()  # the numbers that have a value only in the scene's example
    example: Mapping[str, Shown] = field(default_factory=dict)  # its values, if any are lost
    is_outdated: bool = False  # whether the lab has left the example that fixed numbers describe

    def is_lost_in(self, text: Markdown) -> bool:
        return bool(self.lost and self.lost & names_in(text))

    def caveat_on(self, text: Markdown) -> str:
        """Say why the text speaks of the scene's example and not of the picture, if it does."""
        if self.is_lost_in(text):
            return _LOST
        return _OUTDATED if self.is_outdated and fixed_numbers(text) else ""


def literal(text: str) -> Markdown:
    """A note that shows the text as it was typed, with only its formulas typeset."""
    written = ""
    for source, span in pieces(text):
        if span and span.is_formula and not (span.missing or span.breaks):
            written += source
        else:
            written += _SIGN.sub(r"\\\g<0>", source)
    return Markdown(written)


def with_macros(note: Markdown, preambles: tuple[str, ...]) -> Markdown:
    """With each formula expanded. One that cannot be is shown as its error."""
    if not preambles:
        return note
    return Markdown(
        "".join(
            _expanded(note, span, preambles) if span and span.is_formula else source
            for source, span in pieces(note)
        )
    )


def as_seen(note: Markdown, preambles: tuple[str, ...]) -> Markdown:
    """Its formulas need no macros, and hold nothing that is not shown."""
    note, written = with_macros(note, preambles), []
    for source, span in pieces(note):
        latex = without_concealed(span.latex) if span and not span.missing else None
        is_changed = span and latex is not None and latex != span.latex
        written.append(rewritten(note, span, latex or "{}") if span and is_changed else source)
    return Markdown("".join(written))


def _unguarded(found: re.Match[str]) -> str:
    """Braces that only macros have put around a letter make no name of it."""
    return f"{{{{{found[1]}}}}}" if found[0].endswith("  }}") else "{ {" + found[1] + "}}"


def _expanded(note: Markdown, span: Span, preambles: tuple[str, ...]) -> str:
    # A macro would take one pair of a name's braces for those of its argument.
    guarded = NAME.sub(r"{{{\1  }}}", span.latex)
    try:
        latex = guarded if span.missing else expanded(guarded, preambles)
    except InputError as error:
        cause = str(error).translate({ord("{"): "(", ord("}"): ")"})
        latex = "".join([f"\\errmessage{{{cause}}}", *(f"\n\\{one.kind}" for one in span.breaks)])
    if latex == guarded:
        return note[span.start : span.end]
    return rewritten(note, span, NAME.sub(_unguarded, latex))


def plain_lines(note: Markdown, as_text: Callable[[Latex], str] = formula_text) -> list[str]:
    parsed = parse(note)
    texts = (
        as_text(found.latex)
        if isinstance(found, Formula)
        else f"[Picture: {found.description or found.name}]"
        for found in parsed.objects
    )
    spaced = re.sub("</t[dh]>\n", " ", parsed.html.replace(COLUMN, ""))
    return markup.plain_lines(Markup(re.sub(PLACE, lambda _: escape(next(texts)), spaced)))
