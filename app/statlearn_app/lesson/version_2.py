"""What files and settings of format 2 mean today.

There a task was known by a digest of its words, and a student's name was the seed.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace as replace_in_lesson

from msgspec.structs import replace

from statlearn_app.lesson.digests import digest
from statlearn_app.lesson.revisions import asked_pictures
from statlearn_app.lesson.scene import NUMBER, Lesson, SavedAttempt, Scene
from statlearn_app.lesson.seeds import candidate_numbers, comparable_name
from statlearn_app.lesson.wording import reworded
from statlearn_app.text.older_notes import as_meant

_TWIN = "~"  # in an id, between a key that several exercises had and a count


def upgraded(lesson: Lesson, varies: Callable[[Scene], bool]) -> Lesson:
    """An exercise's key becomes its id, so ticks and answers in the settings still find it."""
    seed = comparable_name(lesson.student or "")
    scenes, attempts = list(map(_with_tolerance, lesson.scenes)), list(lesson.attempts)
    places: dict[str, list[int]] = defaultdict(list)
    for at, scene in enumerate(scenes):
        if scene.exercise:
            places[exercise_key(scene)].append(at)
    for key, twins in places.items():
        made = [one for one in attempts if one.exercise == key]
        if seed and varies(first := scenes[twins[0]]):
            shown = _with_shown_attempt_last(made, key, first.lab, seed)
            if shown != made:
                attempts = [*(one for one in attempts if one.exercise != key), *shown]
                made = shown
        for at, own in zip(twins, _ids(key, [scenes[at] for at in twins]), strict=True):
            scenes[at] = replace(scenes[at], id=own)
            if own != key:
                attempts += (replace(one, exercise=own) for one in made)
    meant = tuple(replace(reworded(one, as_meant), title=one.title) for one in scenes)
    return replace_in_lesson(lesson, scenes=meant, attempts=tuple(attempts), seed=seed)


def _with_tolerance(scene: Scene) -> Scene:
    """A number's tolerance was its target."""
    if not (exercise := scene.exercise) or exercise.goal != NUMBER:
        return scene
    return replace(scene, exercise=replace(exercise, target=0, tolerance=exercise.target))


def _ids(key: str, twins: list[Scene]) -> Iterator[str]:
    """If their pictures differ, none of them is the one that an attempt was meant for."""
    are_alike = not twins[1:] or len({asked_pictures(scene) for scene in twins}) == 1
    for count in range(1, len(twins) + 1):
        yield key if are_alike and count == 1 else f"{key}{_TWIN}{count}"


def _with_shown_attempt_last(
    made: list[SavedAttempt], key: str, lab: str, seed: str
) -> list[SavedAttempt]:
    """The attempt under the present name, or else one made before the name was corrected."""
    numbers = next(candidate_numbers(seed, key))
    begun = [one for one in made if one.begun]
    untouched = SavedAttempt(exercise=key, lab=lab, numbers=numbers)
    last = [untouched, *begun, *(one for one in begun if one.numbers == numbers)][-1]
    return [*(one for one in made if one.numbers != last.numbers), last]


def shares_its_answer(scene: Scene, lesson: Lesson) -> bool:
    """Whether one answer still stands for several questions that differ in their pictures."""
    key, is_twin, _ = scene.id.partition(_TWIN)
    if not is_twin or any(other.id == key for other in lesson.scenes):
        return False
    family = [one for one in lesson.attempts if one.exercise.partition(_TWIN)[0] == key]
    return any(one.exercise == key for one in family) and len({one.typed for one in family}) == 1


def exercise_key(scene: Scene) -> str:
    """A lab's task was the same whatever its words, but a question was its words."""
    exercise = scene.exercise
    assert exercise
    asked: object = exercise.target
    if scene.is_question:
        asked = [scene.title, scene.note, scene.question, scene.offered]
    state = scene.views[0].state if scene.views else None
    return digest([scene.lab, exercise.goal, asked], state)
