"""A task keeps its id through every edit. An edit either mends its words or revises the task."""

import re
import secrets
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from functools import lru_cache

from msgspec.structs import replace

from statlearn_app.contract.goal import changed_fields
from statlearn_app.drawing.image import Image
from statlearn_app.lesson.named_numbers import spelt, stamp, values_in
from statlearn_app.lesson.pictures import as_shown
from statlearn_app.lesson.scene import Scene, Scenes
from statlearn_app.lesson.wording import varying_names, with_names_replaced, worded

_NUMBER = re.compile(r"(?:(?<![\w)}])[-−])?\d+(?:[.,]\d+)*")
_LEAST_LIKENESS = 0.5  # of mended words to the earlier ones
_COMPARED_LETTERS = 300  # of an option


def with_ids(scenes: Iterable[Scene]) -> Scenes:
    """An exercise gets a new id if it has none, or has that of an earlier scene."""
    identified: list[Scene] = []
    taken = {""}
    for scene in scenes:
        if scene.id in taken and (scene.exercise or scene.id):
            scene = replace(scene, id=secrets.token_hex(6))
        identified.append(scene)
        taken.add(scene.id)
    return tuple(identified)


def difference(old: Scene, new: Scene) -> str:
    """Why an answer to the old task is none to the new, or "" if only its words are mended.

    `old` may come from a student copy, so no answer is compared.
    """
    assert old.exercise and new.exercise
    if (old.lab, old.exercise.goal) != (new.lab, new.exercise.goal):
        return "it has another goal"
    if old.lab and changed_fields(old.views[0].state, new.views[0].state):
        return "its lab is set up differently"
    if not old.is_question:
        if old.exercise.target != new.exercise.target:
            return "it has another target"
        return "" if set(old.controls) <= set(new.controls) else "it offers other controls"
    if not _look_alike(asked_pictures(old), asked_pictures(new)):
        return "it has another picture"
    if _stamps(old) != _stamps(new):
        return "it has other numbers"
    if not len(old.offered) == len(option_places(old, new)) == len(new.offered):
        return "it has other steps" if new.is_on_proof else "it has other options"
    if new.is_broken_proof and any(at != to for at, to in option_places(old, new).items()):
        return "its steps are in another order"  # in which another may be the one that fails
    if _replaces_a_number(asked_words(old), asked_words(new)):
        return "it has other numbers"
    if _shared_triples(asked_words(old), asked_words(new)) < _LEAST_LIKENESS:
        return "it is worded quite differently"
    if len(asked_words(new)) < _LEAST_LIKENESS * len(asked_words(old)):
        return "most of its words are gone"
    return ""


def revised(old: Scene, new: Scene) -> tuple[Scene, str]:
    """The edited scene with its count of revisions, and why that has risen, if it has."""
    if not (old.is_task and new.is_task):
        return new, ""
    assert old.exercise and new.exercise
    reason = difference(old, new)
    count = old.exercise.revision + bool(reason)
    return replace(new, exercise=replace(new.exercise, revision=count)), reason


@lru_cache(256)
def comparable(scene: Scene) -> Scene:
    """Worded alike in a lesson and in its copy: a name that varies is a number of its own."""
    texts = {name: spelt(value) for name, value in values_in(scene.numbers, {}).items()}
    texts |= {name: f"{stamp(scene.numbers, name)}v" for name in varying_names(scene)}
    return worded(replace(with_names_replaced(scene, texts), numbers=()))


def _stamps(scene: Scene) -> set[str]:
    return {stamp(scene.numbers, name) for name in varying_names(scene)}


def asked_words(scene: Scene) -> str:
    """The title counts only where it is all that a question says."""
    scene = comparable(scene)
    return " ".join(f"{scene.note} {scene.question}".split()) or scene.title


def asked_pictures(scene: Scene) -> frozenset[tuple[str, bytes]]:
    shown = scene.pictures_in([scene.note, scene.question, *scene.offered])
    return frozenset((picture.name, picture.data) for picture in shown)


def _look_alike(old: frozenset[tuple[str, bytes]], new: frozenset[tuple[str, bytes]]) -> bool:
    """A student copy holds only what its pictures show, unless an earlier release made it."""
    return old == new or {as_shown(Image(*one)) for one in old} == {
        as_shown(Image(*one)) for one in new
    }


def option_places(old: Scene, new: Scene) -> Mapping[int, int]:
    """Where each of the old options is among the new, for those that are still there."""
    return _paired_texts(comparable(old).offered, comparable(new).offered)


@lru_cache(256)
def _paired_texts(old: tuple[str, ...], new: tuple[str, ...]) -> Mapping[int, int]:
    """The most alike are paired first. Options are moved by retyping them, so they have no ids."""
    if old == new:
        return {at: at for at in range(len(old))}
    likeness = {
        (at, to): _likeness(before, after)
        for at, before in enumerate(old)
        for to, after in enumerate(new)
    }
    places: dict[int, int] = {}
    while likeness:
        at, to = max(likeness, key=likeness.__getitem__)
        best = likeness[at, to]
        rivals = (i for (i, j), value in likeness.items() if value == best and j == to)
        others = (j for (i, j), value in likeness.items() if value == best and i == at)
        is_tied = any(old[i] != old[at] for i in rivals) or any(new[j] != new[to] for j in others)
        if not best or is_tied:
            break
        places[at] = to
        likeness = {(i, j): value for (i, j), value in likeness.items() if i != at and j != to}
    return places


def _likeness(old: str, new: str) -> float:
    """From 0, if the new text is no mend of the old, to 2, if it is the same."""
    if old == new:
        return 2
    before, after = (text.casefold()[:_COMPARED_LETTERS] for text in (old, new))
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    shared = sum(block.size for block in matcher.get_matching_blocks())
    is_mended = shared > _LEAST_LIKENESS * min(len(before), len(after))
    return matcher.ratio() if is_mended and not _replaces_a_number(old, new) else 0


def _replaces_a_number(old: str, new: str) -> bool:
    """Numbers may be added or dropped, as in "Give 3 digits", but none may take another's place."""
    fewer, more = sorted(map(_numbers_in, (old, new)), key=len)
    rest = iter(more)
    return not all(number in rest for number in fewer)


def _numbers_in(text: str) -> list[str]:
    """Without the commas of thousands, and with the usual minus sign."""
    found = _NUMBER.findall(text)
    return [re.sub(r",(?=\d{3}(?!\d))", "", number).replace("−", "-") for number in found]


def _shared_triples(old: str, new: str) -> float:
    """The share of the shorter text's runs of three letters that the longer has too."""
    texts = (f" {text.casefold()} " for text in (old, new))
    fewer, more = sorted(({t[at : at + 3] for at in range(len(t) - 1)} for t in texts), key=len)
    return len(fewer & more) / len(fewer)
