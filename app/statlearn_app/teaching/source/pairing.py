"""Which scene of one version of a lesson is which of another."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher

from statlearn_app.lesson.scene import Scene, Scenes


def paired(old: Sequence[Scene], new: Sequence[Scene]) -> dict[int, int]:
    """Each new scene's place among the old, if it has one.

    By id, by being equal, by title, by text, and last by standing between the same neighbours.
    """
    pairs: dict[int, int] = {}
    keys: list[Callable[[Scene], Hashable]] = [
        lambda scene: scene.id,
        lambda scene: scene,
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


def merged(base: Scenes, ours: Scenes, theirs: Scenes) -> Scenes | None:
    """With the changes of both, or None if they changed one scene, or both moved scenes."""
    if base in (ours, theirs) or ours == theirs:
        return theirs if ours == base else ours
    our_pairs, their_pairs = paired(base, ours), paired(base, theirs)
    have_moved = [len(in_order(pairs)) < len(pairs) for pairs in (our_pairs, their_pairs)]
    if all(have_moved):
        return None
    sides = [(theirs, their_pairs), (ours, our_pairs)]
    (first, first_pairs), (second, second_pairs) = sides[::-1] if have_moved[0] else sides
    in_first = {before: first[at] for at, before in first_pairs.items()}
    in_second = {before: second[at] for at, before in second_pairs.items()}
    chosen: dict[int, Scene | None] = {}
    for at, scene in enumerate(base):
        changes = {in_first.get(at), in_second.get(at)} - {scene}
        if len(changes) > 1:
            return None
        chosen[at] = changes.pop() if changes else scene
    added: dict[int, list[Scene]] = defaultdict(list)  # by the old scene that they follow
    last = -1
    for at, scene in enumerate(second):
        if at not in second_pairs and not (scene in first and scene not in base):
            added[last].append(scene)
        elif second_pairs.get(at) in in_first:
            last = second_pairs[at]
    scenes = added[-1]
    for at, scene in enumerate(first):
        before = first_pairs.get(at)
        scenes += [scene] if before is None else [*filter(None, [chosen[before]]), *added[before]]
    ids = [scene.id for scene in scenes if scene.id]
    return tuple(scenes) if len(ids) == len(set(ids)) else None
