"""A page without answers holds a student copy, which must be as fit to hand out as any other."""

from statlearn_app.lesson.scene import Lesson
from statlearn_app.teaching import checking
from statlearn_app.teaching.homework.copying import require_fair, require_keys
from statlearn_app.teaching.publishing.edition import Edition, may_have_answers
from statlearn_app.teaching.source.reading import Source
from statlearn_core import InputError
from statlearn_core.progress import as_one_step


def checked_edition(lesson: Lesson, with_answers: bool, source: Source | None) -> Edition:
    """`source` is the text that the lesson was read from, if it was."""
    if may_have_answers(lesson) and not with_answers:
        try:
            if source:
                checking.require_fit_to_hand_out(source, lesson.scenes)
            require_keys([scene for scene in lesson.scenes if scene.is_task])
            with as_one_step(0):
                require_fair(dict(enumerate(lesson.scenes)))
        except InputError as error:
            raise InputError(f"Without its answers, this lesson is homework. {error}") from None
    return Edition.of(lesson, with_answers)
