"""A lesson as students get it: with nothing that tells an answer. No Qt."""

import hashlib
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from statlearn_app.labs import registry
from statlearn_app.lesson.format import encode
from statlearn_app.lesson.named_numbers import own_lots, spelt, stamp, tabulated, values_in
from statlearn_app.lesson.pictures import as_shown
from statlearn_app.lesson.questions import lacks_key
from statlearn_app.lesson.revisions import comparable
from statlearn_app.lesson.scene import (
    LONGEST_NOTE,
    LONGEST_TITLE,
    Lesson,
    Named,
    Option,
    Scene,
    Scenes,
)
from statlearn_app.lesson.seeds import new_seed
from statlearn_app.lesson.steps import wrong_order
from statlearn_app.lesson.wording import (
    as_seen,
    names_shown,
    seen_title,
    with_names_replaced,
    worded,
)
from statlearn_app.teaching.exercises.trial import flaw_as_homework
from statlearn_app.text.expressions import words_in
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import counted
from statlearn_core import InputError
from statlearn_core.progress import as_one_step

_MOST_NAMED = 3


def checked_copy(scenes: Scenes, kept: Collection[int] | None = None) -> bytes:
    """The student copy's file, unless a task in it could not be marked fairly."""
    require_fair({at: one for at, one in enumerate(scenes) if kept is None or at in kept})
    return encode(student_copy(scenes, kept), registry)


def require_fair(scenes: Mapping[int, Scene]) -> None:
    tasks = {at: scene for at, scene in scenes.items() if scene.is_task}
    flaws = []
    for done, (at, task) in enumerate(tasks.items()):
        with as_one_step(done / len(tasks)):
            flaw = flaw_as_homework(task)
        if flaw:
            flaws.append(f"Scene {at + 1}, “{worded(task).title}”, cannot be handed out. {flaw}")
    if flaws[_MOST_NAMED:]:
        flaws[_MOST_NAMED:] = [f"Nor can {counted(len(flaws) - _MOST_NAMED, 'other task')}."]
    if flaws:
        raise InputError(" ".join(flaws))


def student_copy(scenes: Scenes, kept: Collection[int] | None = None) -> Lesson:
    """Of the scenes with these numbers, or of all."""
    chosen = [scene for at, scene in enumerate(scenes) if kept is None or at in kept]
    if not chosen:
        raise InputError("The lesson has no scenes to hand out.")
    require_keys([scene for scene in chosen if scene.is_task])
    left_out = {scene.title for scene in scenes} - {scene.title for scene in chosen}
    copied = tuple(without_answers(scene, left_out) for scene in chosen)
    for scene in (own for own, given in zip(copied, chosen, strict=True) if given.macros):
        if len(scene.title) > LONGEST_TITLE or max(map(len, scene.texts)) > LONGEST_NOTE:
            raise InputError(f"“{worded(scene).title}” is too long once its macros are expanded.")
    return Lesson(next(iter(registry.LABS)), {}, copied, student="")


def without_notes(scene: Scene) -> Scene:
    """Keep what a class can see: no speaker notes, macros, comments or pictures' metadata."""
    written, scene = scene, as_seen(replace(scene, speaker=""))
    chapter, asks = (seen_title(text, written) for text in (scene.chapter, scene.chapter_asks))
    exercise, printed = scene.exercise, scene.printed
    return replace(
        scene,
        chapter=chapter,
        chapter_asks=asks,
        exercise=exercise and replace(exercise, section=seen_title(exercise.section, written)),
        printed=printed and replace(printed, comments=""),
        pictures=tuple(map(as_shown, scene.pictures_in(scene.texts))),
    )


def without_answers(scene: Scene, left_out: Collection[str] = ()) -> Scene:
    """`left_out` are the titles that its link can no longer lead to."""
    has_lost_link = scene.exercise is not None and scene.exercise.section in left_out
    scene = without_notes(scene)
    texts = [Markdown(scene.title), scene.note, scene.question]
    if exercise := scene.exercise:
        options = tuple(map(Option, _in_no_order(scene)))
        section = "" if has_lost_link else exercise.section
        exercise = replace(exercise, options=options, section=section)
        scene = replace(scene, exercise=exercise, answer="", views=scene.views[:1])
        texts += [exercise.hint, *scene.offered]
    texts += [scene.answer, scene.afresh, scene.invitation, *(one.text for one in scene.replies)]
    pictures = sorted(scene.pictures_in(texts), key=lambda picture: picture.name)
    scene = replace(scene, pictures=tuple(pictures))
    return _with_values_only(scene, texts) if scene.numbers else scene


def _in_no_order(scene: Scene) -> Sequence[Markdown]:
    """A teacher may always write the right option first. A prediction keeps its order."""
    assert scene.exercise
    if scene.is_ordering:
        # The seed is thrown away. With one that could be known, each key could be tried against it.
        return [scene.offered[at] for at in wrong_order(scene.exercise.options, new_seed())]
    if not (scene.is_task and scene.exercise.shuffled):
        return scene.offered
    places = (hashlib.sha256(text.encode()).digest() for text in comparable(scene).offered)
    return [text for _, text in sorted(zip(places, scene.offered, strict=True))]


def _with_values_only(scene: Scene, texts: Sequence[Markdown]) -> Scene:
    """Keeps the names that these texts show, each as its values, and none of the expressions."""
    compared = (f"{{{{{word}}}}}" for reply in scene.replies for word in words_in(reply.when))
    numbers, names = scene.numbers, names_shown(scene, [*texts, *map(Markdown, compared)])
    if not scene.is_question:
        values = values_in(numbers, {})
        return replace(scene, numbers=tuple(Named(name, (spelt(values[name]),)) for name in names))
    assert scene.exercise
    tables = {name: tabulated(numbers, name) for name in names}
    # A name that only an option shows may well be called "right".
    told = names_shown(
        scene, [Markdown(scene.title), scene.note, scene.question, scene.exercise.hint]
    )
    aliases = {name: f"v{stamp(numbers, name)}" for name in names if name not in told}
    renamed = {
        replace(tables[name], name=alias, follows=tuple(own_lots(tables[name]).items()))
        for name, alias in aliases.items()
    }
    kept = *(tables[name] for name in told), *sorted(renamed, key=lambda named: named.name)
    scene = with_names_replaced(scene, {name: f"{{{{{new}}}}}" for name, new in aliases.items()})
    return replace(scene, numbers=kept)


def require_keys(tasks: Collection[Scene]) -> None:
    for task in tasks:
        if lacks_key(task):
            raise InputError(f"The question “{worded(task).title}” has no right answer to mark by.")
