"""What may leave a lesson when it is published or printed. No Qt."""

from dataclasses import dataclass

from statlearn_app.labs import registry
from statlearn_app.lesson.format import encode
from statlearn_app.lesson.scene import Lesson, Scenes
from statlearn_app.teaching.homework.copying import without_answers, without_notes
from statlearn_core import InputError


@dataclass(frozen=True)
class Edition:
    """A lesson's scenes without its speaker notes, its attempts, its marks or anyone's name."""

    scenes: Scenes
    title: str
    withholds: bool  # the answers of its tasks, which must then not be worked out either

    @staticmethod
    def of(lesson: Lesson, with_answers: bool) -> "Edition":
        """A student copy never gets answers. A prediction is no task, and keeps its own."""
        if not lesson.scenes:
            raise InputError("The lesson has no scenes.")
        withholds = has_tasks(lesson.scenes) and (not with_answers or lesson.student is not None)
        scenes = (
            without_answers(scene) if withholds and scene.is_task else without_notes(scene)
            for scene in lesson.scenes
        )
        return Edition(tuple(scenes), lesson.title, withholds)

    def as_file(self) -> bytes:
        """Without answers it is a student copy, since the app would otherwise solve its tasks."""
        student = "" if self.withholds else None
        lab = next(iter(registry.LABS))
        return encode(Lesson(lab, {}, self.scenes, student=student, title=self.title), registry)


def has_tasks(scenes: Scenes) -> bool:
    return any(scene.is_task for scene in scenes)


def may_have_answers(lesson: Lesson) -> bool:
    """Whether there is any point in asking if the answers should go in."""
    return has_tasks(lesson.scenes) and lesson.student is None
