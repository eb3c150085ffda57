"""A scene as it is shown: with its numbers put in, and its macros expanded."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial

from msgspec.structs import replace

from statlearn_app.lesson.named_numbers import (
    NO_VALUE,
    ROUGHLY,
    Draw,
    drawn,
    lots_of,
    names_of,
    needed_for,
    spelt,
    values_in,
)
from statlearn_app.lesson.scene import NUMBER, Scene
from statlearn_app.text import notes
from statlearn_app.text.exact_numbers import decimal
from statlearn_app.text.note_numbers import NAME
from statlearn_app.text.notes import Shown


def worded(scene: Scene, numbers: int = 0) -> Scene:
    """Numbers 0 are the lesson's own, and only a question has others."""
    if not (scene.numbers or scene.macros):
        return scene
    return _worded(scene, numbers if scene.is_question else 0)


@lru_cache(1024)
def _worded(scene: Scene, numbers: int) -> Scene:
    return worded_with(scene, shown_in(scene, drawn(scene.numbers, numbers)))


def worded_with(scene: Scene, values: Mapping[str, Shown]) -> Scene:
    """Numbers go in first, since a macro's argument loses one pair of braces."""
    changed = reworded(
        scene, lambda text: notes.with_macros(notes.filled(text, values), scene.macros)
    )
    return replace(changed, macros=())


def reworded(scene: Scene, change: Callable[[str], str]) -> Scene:
    """With every text changed. The values of a number question are no texts."""
    if exercise := scene.exercise:
        options = tuple(
            replace(
                option,
                text=option.text if exercise.goal == NUMBER else change(option.text),
                feedback=change(option.feedback),
            )
            for option in exercise.options
        )
        exercise = replace(exercise, hint=change(exercise.hint), options=options)
    fields = "title", "note", "question", "answer", "speaker"
    texts = {field: change(getattr(scene, field)) for field in fields}
    return replace(scene, exercise=exercise, **texts)


def asked_texts(scene: Scene) -> tuple[str, ...]:
    """Those that a student sees without asking for help."""
    return scene.title, scene.note, scene.question, *scene.offered


def names_shown(scene: Scene, texts: Iterable[str]) -> list[str]:
    """Those of its numbers that these texts show, in the scene's order."""
    found = set().union(*map(notes.names_in, texts)) if scene.numbers else set()
    return [name for name in names_of(scene.numbers) if name in found]


def varying_names(scene: Scene) -> list[str]:
    """Those that a question asks with, and that differ between students."""
    asked = names_shown(scene, asked_texts(scene)) if scene.is_question else ()
    return [name for name in asked if lots_of(needed_for(scene.numbers, [name]))]


def with_names_replaced(scene: Scene, texts: Mapping[str, str]) -> Scene:
    """Each text takes the place of a {{name}} just as it is."""
    return reworded(scene, partial(NAME.sub, lambda found: texts.get(found[1], found[0])))


def shown_in(scene: Scene, draw: Draw) -> dict[str, Shown]:
    return {name: shown(spelt(value)) for name, value in values_in(scene.numbers, draw).items()}


@lru_cache(4096)
def shown(spelling: str) -> Shown:
    """Of what `spelt` gives."""
    if spelling == NO_VALUE:
        return Shown(NO_VALUE, NO_VALUE)
    if "/" in spelling:
        above, below = abs(Fraction(spelling)).as_integer_ratio()
        latex = "-" * spelling.startswith("-") + rf"\frac{{{above}}}{{{below}}}"
        return Shown(spelling.replace("-", "−"), latex)
    written = decimal(Decimal(spelling.removeprefix(ROUGHLY)), 15)
    return Shown(written.text, written.latex, not spelling.startswith(ROUGHLY))
