"""Sentences with a little markup. Anything from a user's file goes through `escape`."""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NewType

Colour = Literal[
    "ink",
    "muted",
    "grid",
    "border",
    "paper",
    "panel",
    "shade",  # dark in every theme
    "accent",
    "positive",
    "negative",
    "weight",
    "focus",
    "best",
    "good",
    "bad",
    "warning",
]

# The little HTML of labels, verdicts and judgements. Plain text enters by `escape`.
Markup = NewType("Markup", str)


@dataclass(frozen=True)
class Verdict:
    """A lab's answer: one plain sentence, and its reason.

    It is pending while its headline only says what is still being worked out.
    """

    headline: Markup
    detail: Markup = Markup("")
    tone: Colour = "muted"
    is_pending: bool = False

    @property
    def lines(self) -> list[str]:
        return plain_lines(Markup(f"{self.headline}<br>{self.detail}"))

    @property
    def text(self) -> str:
        return plain(Markup(f"{self.headline} {self.detail}"))


@dataclass(frozen=True)
class Cell:
    """Plain text in a table."""

    text: str
    colour: Colour = "ink"
    is_words: bool = False  # which stand at the left, while numbers stand at the right


def escape(text: str) -> Markup:
    return Markup(html.escape(text))


def tint(markup: str, colour: Colour) -> Markup:
    return Markup(f'<span class="{colour}">{markup}</span>')


def for_the_mouse(advice: str) -> Markup:
    """Mark advice within other words, such as where to click, so that paper can leave it out.

    Qt passes over a tag that it does not know, whereas it drops the space after a comment.
    """
    return Markup(f"<mouse>{advice}</mouse>")


def on_paper(markup: Markup) -> Markup:
    return Markup(re.sub("<mouse>.*?</mouse>", "", markup))


def plain(markup: Markup) -> str:
    return " ".join(plain_lines(markup))


def plain_lines(markup: Markup) -> list[str]:
    broken: str = markup
    for tags, text in (
        ("<sup>", "^"),
        ("</td>", " "),
        ("<br>|</p>|</tr>|</li>|</h[1-6]>|<table[^>]*>", "\n"),
    ):
        broken = re.sub(tags, text, broken)
    lines = html.unescape(re.sub("<[^>]*>", "", broken)).splitlines()
    return [" ".join(line.split()) for line in lines if line.strip()]


def as_sentence(cause: str) -> str:
    """With a capital, and one full stop."""
    return f"{cause[:1].upper()}{cause[1:].rstrip('.')}."


def listing(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if items[1:] else "".join(items)


def label_colour(label: int) -> Colour:
    return "positive" if label > 0 else "negative"


def label_sign(label: int) -> str:
    return "+" if label > 0 else "−"


def signed_sum(terms: Iterable[tuple[int, str]], space: str = " ") -> str:
    """Each term after its label's sign and a `space`, except that a first + is left out."""
    return " ".join(
        f"{label_sign(label)}{space}{term}" if at or label < 0 else term
        for at, (label, term) in enumerate(terms)
    )
