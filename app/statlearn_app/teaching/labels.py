"""The labels that a scene's words put into its lab's picture."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from statlearn_app.drawing.callouts import Callout
from statlearn_app.lesson.scene import Scene
from statlearn_app.teaching import ties
from statlearn_app.text import notes
from statlearn_app.text.fixed_numbers import has_digits
from statlearn_app.text.notations import Markdown
from statlearn_app.text.note_numbers import names_in
from statlearn_app.text.titles import title_text

LONGEST_LABEL, MOST_LABELS = 80, 8


class Outdated(NamedTuple):
    """Texts that describe an example which the lab has left."""

    texts: Iterable[Markdown]
    example: Any  # its state


def callouts_of(
    lab: str,
    state: Any,
    texts: Iterable[Markdown],
    tied: notes.Tied,
    outdated: Outdated | None = None,
) -> list[Callout]:
    """A later label of the same thing takes the place of an earlier one.

    A label is left out while a number in it has lost its value. In an `outdated` text, so is
    one with fixed numbers, and one without live numbers whose point has been changed.
    """
    values = {name: value for name, value in tied.values.items() if name not in tied.lost}
    labels = (one for text in texts for one in notes.parse(notes.filled(text, values)).labels)
    gone = {
        (target, notes.filled(words, values))
        for text in (outdated.texts if outdated else ())
        for target, words in notes.parse(text).labels
        if has_digits(words)
        or (outdated and not names_in(words) and _has_changed(lab, target, outdated.example, state))
    }
    found = []
    for target, words in [*dict(labels).items()][-MOST_LABELS:]:
        colour, text = ties.colour_of(lab, state, target), label_text(words)[:LONGEST_LABEL]
        if not (colour and text.strip()) or tied.is_lost_in(words) or (target, words) in gone:
            continue
        if place := ties.place_named(target):
            found.append(Callout(text, colour, places=(place,)))
        elif points := ties.points_named(lab, state, target):
            found.append(Callout(text, colour, points=tuple(points)))
        else:
            found.append(Callout(text, colour, ties.objects_named(lab, state, target)))
    return found


def _has_changed(lab: str, target: str, example: Any, state: Any) -> bool:
    """Whether a point that the target names has another place or class than in the example."""
    before, now = (
        [
            (one.points.xy[at].tolist(), one.points.labels[at])
            for at in ties.points_named(lab, one, target)
        ]
        for one in (example, state)
    )
    return before != now


def places_labelled(scene: Scene) -> tuple[tuple[float, float], ...]:
    """Give the places for the picture to keep in view. None of them tells a hidden answer."""
    texts = [scene.note, scene.question]
    texts += [] if scene.conceals or scene.exercise else [scene.answer]
    labels = (one for text in texts if "place:" in text for one in notes.parse(text).labels)
    return tuple(filter(None, (ties.place_named(one.target) for one in labels)))


def label_text(words: Markdown) -> str:
    """A picture has plain text, so formulas are spelt as in a title."""
    in_a_line = Markdown(f"&nbsp;{words}")  # so that a first + or 1. begins no list
    lines = notes.plain_lines(in_a_line, lambda latex: title_text(rf"\({latex}\)"))
    return " ".join(lines).strip()
