"""The changes of two sides to one lesson, brought together scene by scene and part by part."""

from collections import defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import asdict

from statlearn_app.labs import registry
from statlearn_app.lesson.checks import check_scene
from statlearn_app.lesson.revisions import with_ids
from statlearn_app.lesson.scene import Scene, Scenes
from statlearn_app.teaching.source.pairing import in_order, paired
from statlearn_core import InputError


class Merged(NamedTuple):
    scenes: Scenes
    clashes: tuple[Scene, ...] = ()  # as they were before both sides changed them
    has_two_orders: bool = False


def merged(base: Scenes, preferred: Scenes, other: Scenes) -> Merged:
    """Where the two clash, and only there, the `preferred` side has its way."""
    if base in (preferred, other) or preferred == other:
        return Merged(other if preferred == base else preferred)
    sides = [(scenes, paired(base, scenes)) for scenes in (preferred, other)]
    versions = [{before: scenes[at] for at, before in pairs.items()} for scenes, pairs in sides]
    chosen: dict[int, Scene | None] = {}
    clashes = []
    for at, scene in enumerate(base):
        chosen[at], has_clash = _merged_scene(scene, versions[0].get(at), versions[1].get(at))
        if has_clash:
            clashes += [scene]
    have_moved = [len(in_order(pairs)) < len(pairs) for _, pairs in sides]
    (leading, pairs), (trailing, its_pairs) = sides[::-1] if have_moved == [False, True] else sides
    led = set(pairs.values())
    added: dict[int, list[Scene | None]] = defaultdict(list)  # by the old scene that they follow
    last = -1
    for at, scene in enumerate(trailing):
        if (before := its_pairs.get(at)) in led:
            last = its_pairs[at]
        elif before is not None or scene not in leading or scene in base:
            added[last].append(scene if before is None else chosen[before])
    scenes = added[-1]
    for at, scene in enumerate(leading):
        scenes += [chosen[pairs[at]], *added[pairs[at]]] if at in pairs else [scene]
    orders = (
        [at for at in pairs.values() if at in versions[0] and at in versions[1]]
        for _, pairs in sides
    )
    first, second = orders
    return Merged(
        with_ids(filter(None, scenes)), tuple(clashes), all(have_moved) and first != second
    )


def _merged_scene(
    base: Scene, preferred: Scene | None, other: Scene | None
) -> tuple[Scene | None, bool]:
    """None is a scene that was deleted. Also says whether the two clash."""
    if base in (preferred, other) or preferred == other:
        return other if preferred == base else preferred, False
    if preferred and other:
        old, ours, theirs = map(asdict, (base, preferred, other))
        fields: Any = {key: theirs[key] if ours[key] == old[key] else ours[key] for key in old}
        with suppress(InputError):
            check_scene(scene := Scene(**fields), registry)
            return scene, any(theirs[key] not in (old[key], fields[key]) for key in old)
    return preferred, True
