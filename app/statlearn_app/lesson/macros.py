"""A lesson's macros are those that all its scenes begin with. Each scene carries them along."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from statlearn_app.lesson.scene import Scene, Scenes
from statlearn_app.lesson.wording import worded


def shared_macros(scenes: Sequence[Scene]) -> tuple[str, ...]:
    columns = zip(*(scene.macros for scene in scenes), strict=False)
    return tuple(texts[0] for texts in takewhile(lambda texts: len(set(texts)) == 1, columns))


def with_shared_macros(scenes: Scenes, text: str) -> Scenes:
    count, shared = len(shared_macros(scenes)), (text.strip(),) * bool(text.strip())
    return tuple(replace(scene, macros=(*shared, *scene.macros[count:])) for scene in scenes)


def under(macros: tuple[str, ...], scene: Scene) -> Scene:
    """The scene in a lesson with these macros. It keeps its own only if it needs them."""
    bare = replace(scene, macros=macros)
    if not scene.macros or replace(worded(bare), macros=()) == replace(worded(scene), macros=()):
        return bare
    return replace(scene, macros=tuple(dict.fromkeys([*macros, *scene.macros])))
