"""Whose numbers a handout has, and in which order it lists a task's options."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from string import ascii_uppercase, digits
from typing import NamedTuple

from statlearn_app.lesson.questions import has_key
from statlearn_app.lesson.scene import Lesson, Scene
from statlearn_app.lesson.steps import first_too_early, has_wrong_order
from statlearn_app.lesson.wording import worded
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.exercises.trial import own_numbers
from statlearn_app.text.notations import Markdown
from statlearn_core import InputError


class Dealt(NamedTuple):
    """An exercise as one sheet has it."""

    numbers: int
    order: Sequence[int]  # the indices of the lesson's options, as they are printed
    options: Sequence[Markdown]  # their texts, in that order
    marks: Sequence[str]  # their letters, or the numbers of a broken proof's steps

    def mark_of(self, option: int) -> str:
        return self.marks[self.order.index(option)]


def _mixed(seed: str, scene: Scene, _numbers: int) -> list[int]:
    """Sort the options by digests of their texts, which say nothing of how they were written.

    A shuffle by a seed would not do, since a sheet's seed is known and so it could be undone.
    """
    exercise, written = scene.exercise, range(len(scene.offered))

    def by_digests(turn: int) -> list[int]:
        texts = (f"{seed}\n{turn}\n{text}".encode() for text in scene.offered)
        digests = [hashlib.sha256(text).digest() for text in texts]
        ties = [at if turn % 2 else -at for at in written]  # between steps that read the same
        return sorted(written, key=lambda at: (digests[at], ties[at]))

    if not (exercise and scene.is_task):
        return list(written)
    if scene.is_ordering and has_key(exercise) and has_wrong_order(exercise.options):
        orders = map(by_digests, count())
        return next(one for one in orders if first_too_early(exercise.options, one) is not None)
    return by_digests(0) if exercise.shuffled else list(written)


@dataclass(frozen=True)
class Sheet:
    """One reader's copy. By default it has the lesson's own numbers, and belongs to nobody."""

    owner: str = ""  # a name, or a sheet's number, for the head of each page
    numbers_for: Callable[[Scene], int] = lambda _scene: 0
    order_of: Callable[[Scene, int], Sequence[int]] = partial(_mixed, "")  # noqa: RUF009
    asks_name: bool = False

    @staticmethod
    def numbered(number: int) -> "Sheet":
        """The same number always gives the same sheet, so a lost key can be printed again."""
        seed = f"Sheet {number}"
        return Sheet(seed, partial(own_numbers, seed), partial(_mixed, seed), asks_name=True)

    @staticmethod
    def of(lesson: Lesson) -> "Sheet":
        """In a student copy with tasks, they are as its student has them on screen."""
        attempts = Attempts()
        attempts.load(lesson)
        if not attempts.has_homework:
            return Sheet()
        if not lesson.student:
            raise InputError("Type your name in the homework first, since that draws your numbers.")
        return Sheet(lesson.student, attempts.numbers_for, attempts.option_order)

    def deal(self, scene: Scene) -> Dealt:
        """The scene must be the lesson's own, so that a sheet and its key agree."""
        numbers = self.numbers_for(scene) if scene.exercise else 0
        order, offered = self.order_of(scene, numbers), worded(scene, numbers).offered
        marks = digits[1:] if scene.is_broken_proof else ascii_uppercase
        return Dealt(numbers, order, [offered[at] for at in order], marks[: len(order)])
