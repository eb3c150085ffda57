"""Which scene of one version of a lesson is which of another."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher

from statlearn_app.lesson.scene import Scene, Scenes

_PICTURE = re.compile(r"!\[\]\([^)]*\)|\\next|\s")


def paired(old: Sequence[Scene], new: Sequence[Scene]) -> dict[int, int]:
    """Each new scene's place among the old, if it has one.

    By id, by being equal, by pictures, by title and words, by either, and last by
    standing between the same neighbours.
    """
    pairs: dict[int, int] = {}
    keys: list[Callable[[Scene], Hashable]] = [
        lambda scene: scene.id,
        lambda scene: scene,
        lambda scene: tuple(picture.data for picture in scene.pictures),
        lambda scene: scene.title and (scene.title, _PICTURE.sub("", scene.note), scene.speaker),
        lambda scene: scene.title,
        lambda scene: (scene.note or scene.views) and (scene.note, scene.views),
    ]
    for key in keys:
        taken, waiting = set(pairs.values()), defaultdict[Hashable, deque[int]](deque)
        for at, scene in enumerate(old):
            if at not in taken and key(scene):
                waiting[key(scene)].append(at)
        for at, scene in enumerate(new):
            if at not in pairs and (equal := waiting.get(key(scene))):
                follows = pairs.get(at - 1, -1) + 1
                pairs[at] = follows if follows in equal else equal[0]
                equal.remove(pairs[at])
    taken = set(pairs.values())
    for at, scene in enumerate(new):
        follows = pairs.get(at - 1, len(old)) + 1 if at else 0
        is_free = at not in pairs and follows < len(old) and follows not in taken
        if is_free and not (scene.id and old[follows].id):
            taken.add(follows)
            pairs[at] = follows
    return pairs


def in_order(pairs: dict[int, int]) -> set[int]:
    """The new places of the scenes that did not move."""
    places = sorted(pairs)
    matcher = SequenceMatcher(None, sorted(pairs.values()), [pairs[at] for at in places], False)
    return {places[run.b + k] for run in matcher.get_matching_blocks() for k in range(run.size)}


def place_in(new: Scenes, old: Scenes, number: int) -> int:
    """Where the old scene now is, or else the scene that has taken its place."""
    places = {before: at for at, before in paired(old, new).items()}
    if number in places:
        return places[number]
    earlier = [places[at] for at in range(number) if at in places]
    return min(earlier[-1] + 1 if earlier else 0, len(new) - 1)


def with_same_objects(new: Scenes, old: Scenes) -> Scenes:
    """The stage and the list tell by a scene's identity that it has not changed."""
    pairs = paired(old, new)
    kept = {at: old[before] for at, before in pairs.items() if old[before] == new[at]}
    return tuple(kept.get(at, scene) for at, scene in enumerate(new))
