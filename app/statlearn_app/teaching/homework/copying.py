"""A lesson as students get it: with nothing that tells an answer. No Qt."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from statlearn_app.labs import registry
from statlearn_app.lesson.format import encode
from statlearn_app.lesson.questions import lacks_key, unclear_value
from statlearn_app.lesson.scene import Lesson, Option, Scene, Scenes
from statlearn_app.teaching.exercises.trial import flaw_as_homework
from statlearn_app.text.numbers import counted
from statlearn_core import InputError
from statlearn_core.progress import as_one_step

_MOST_NAMED = 3


def checked_copy(scenes: Scenes, kept: Collection[int] | None = None) -> bytes:
    """The student copy's file, unless a task in it could not be marked fairly."""
    copy = student_copy(scenes, kept)
    _require_fair({at: one for at, one in enumerate(scenes) if kept is None or at in kept})
    return encode(copy, registry)


def _require_fair(scenes: Mapping[int, Scene]) -> None:
    tasks = {at: scene for at, scene in scenes.items() if scene.is_task}
    flaws = []
    for done, (at, task) in enumerate(tasks.items()):
        assert task.exercise
        with as_one_step(done / len(tasks)):
            flaw = unclear_value(task.exercise) if task.is_question else flaw_as_homework(task)
        if flaw:
            flaws.append(f"Scene {at + 1}, “{task.title}”, cannot be handed out. {flaw}")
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
    return Lesson(next(iter(registry.LABS)), {}, copied, student="")


def without_answers(scene: Scene, left_out: Collection[str] = ()) -> Scene:
    """`left_out` are the titles that its link can no longer lead to."""
    scene = replace(scene, speaker="")
    texts = [scene.note, scene.question]
    if exercise := scene.exercise:
        options = tuple(map(Option, scene.offered))
        section = "" if exercise.section in left_out else exercise.section
        exercise = replace(exercise, options=options, section=section)
        scene = replace(scene, exercise=exercise, answer="", views=scene.views[:1])
        texts += [exercise.hint, *scene.offered]
    return replace(scene, pictures=scene.pictures_in([*texts, scene.answer]))


def require_keys(tasks: Collection[Scene]) -> None:
    for task in tasks:
        if lacks_key(task):
            raise InputError(f"The question “{task.title}” has no right answer to mark by.")
