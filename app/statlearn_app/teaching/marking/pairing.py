"""Finds which of the teacher's tasks each task in a student's file is.

Words count before ids, since teachers renumber their questions, and format 2 had no ids.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from statlearn_app.lesson.revisions import asked_words, comparable, difference, option_places
from statlearn_app.lesson.scene import Scene
from statlearn_app.lesson.wording import seen_title

_WORD_OR_SIGN = re.compile(r"(\$[^$]+\$|\\\w+)|(\w+|[^\w\s.,;:?!'\"’*])")
_HYPHEN = re.compile(r"(?<=[^\W\d]{3})-(?=[^\W\d]{3})")

_Test = Callable[[Scene, Scene], bool]  # of the student's task and the teacher's


class Pair(NamedTuple):
    own: Scene  # the student's version
    doubt: str  # why it may be another task than the teacher's, or ""
    is_reworded: bool = False  # by more than spelling, so its right answer may have been another


def paired(tasks: Sequence[Scene], held: Sequence[Scene]) -> dict[str, Pair]:
    """By the ids of the teacher's `tasks`, for those that are among the file's."""
    pairs: dict[str, Pair] = {}
    unpaired = {own.id: own for own in held}

    def take(task: Scene, own: Scene, doubt: str = "", is_reworded: bool = False) -> None:
        pairs[task.id] = Pair(unpaired.pop(own.id), doubt, is_reworded)

    def fitting(test: _Test, own: Scene) -> list[Scene]:
        return [task for task in tasks if task.id not in pairs and test(own, task)]

    def take_by_id(test: _Test, is_reworded: bool = False) -> None:
        for task in tasks:
            if task.id not in pairs and (own := unpaired.get(task.id)) and test(own, task):
                take(task, own, is_reworded=is_reworded)

    take_by_id(_is_the_same)
    for own in list(unpaired.values()):
        if found := fitting(_is_the_same, own):
            take(found[0], own)
    for test in (_is_retitled, _is_respelt):
        take_by_id(test)
        fits = [(own, fitting(test, own)) for own in unpaired.values()]
        claims = Counter(task.id for _, found in fits for task in found)
        for own, found in fits:
            if len(found) == 1 == claims[found[0].id]:
                take(found[0], own)
    take_by_id(_is_alike, is_reworded=True)
    # Likeness alone is too little to take a file of another lesson for one of this.
    for test in (_has_same_id, _has_same_title, _is_alike if pairs else _is_respelt):
        for own in list(unpaired.values()):
            if found := fitting(test, own):
                take(found[0], own, difference(own, found[0]) or "its words differ")
    return pairs


def _has_same_id(own: Scene, task: Scene) -> bool:
    return own.id == task.id


def _has_same_title(own: Scene, task: Scene) -> bool:
    return seen_title(own.title, own) == seen_title(task.title, task)


def _is_alike(own: Scene, task: Scene) -> bool:
    return not difference(own, task)


def _is_the_same(own: Scene, task: Scene) -> bool:
    """A lab's task is the same whatever its words."""
    return (_has_same_title(own, task) or not own.is_question) and _is_retitled(own, task)


def _is_retitled(own: Scene, task: Scene) -> bool:
    """At most, that is."""
    words = [(asked_words(one), sorted(comparable(one).offered)) for one in (own, task)]
    return (words[0] == words[1] or not own.is_question) and not difference(own, task)


def _is_respelt(own: Scene, task: Scene) -> bool:
    if not _differ_in_spelling(asked_words(own), asked_words(task)) or difference(own, task):
        return False
    before, after = comparable(own).offered, comparable(task).offered
    places = option_places(own, task).items()
    return all(_differ_in_spelling(before[at], after[to]) for at, to in places)


def _differ_in_spelling(one: str, other: str) -> bool:
    """At most, that is: the same words count too."""
    ones, others = _words(one), _words(other)
    return len(ones) == len(others) and all(map(_is_a_slip, ones, others))


def _words(text: str) -> list[str]:
    """A formula is one word, in which every sign counts."""
    found = _WORD_OR_SIGN.findall(_HYPHEN.sub("", text))
    return [formula.replace(" ", "") or word.casefold() for formula, word in found]


def _is_a_slip(one: str, other: str) -> bool:
    """One letter is added, changed or moved. It is not the first, as in "typical, atypical"."""
    if one == other:
        return True
    if one[0] != other[0] or not (one + other).isalpha() or max(len(one), len(other)) > 40:
        return False
    shared = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    is_long_enough = min(len(one), len(other)) > 3 or sorted(one) == sorted(other)
    return is_long_enough and shared >= max(len(one), len(other)) - 1
