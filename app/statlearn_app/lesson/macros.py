"""A lesson's macros are those that all its scenes begin with. Each scene carries them along."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from msgspec.structs import replace

from statlearn_app.lesson.scene import Scene, Scenes
from statlearn_app.lesson.wording import worded


def shared_macros(scenes: Sequence[Scene]) -> tuple[str, ...]:
    columns = zip(*(scene.macros for scene in scenes), strict=False)
    return tuple(texts[0] for texts in takewhile(lambda texts: len(set(texts)) == 1, columns))


def with_shared_macros(scenes: Scenes, text: str) -> Scenes:
    count, shared = len(shared_macros(scenes)), (text.strip(),) if text.strip() else ()
    return tuple(replace(scene, macros=(*shared, *scene.macros[count:])) for scene in scenes)


def followed_by(macros: tuple[str, ...], *more: str) -> tuple[str, ...]:
    """A later definition wins, so a preamble is left out only straight after itself."""
    return tuple(text for text, _ in groupby(filter(None, map(str.strip, (*macros, *more)))))


def reads_alike(scene: Scene, macros: tuple[str, ...]) -> bool:
    """Whether it shows the same with these macros in place of its own."""
    if macros == scene.macros or not scene.macros:
        return True
    other = worded(replace(scene, macros=macros))
    return replace(other, macros=()) == replace(worded(scene), macros=())


def under(macros: tuple[str, ...], scene: Scene) -> Scene:
    """The scene in a lesson with these macros. It keeps its own only if it needs them."""
    if reads_alike(scene, macros):
        return replace(scene, macros=macros)
    is_extension = scene.macros[: len(macros)] == macros
    return scene if is_extension else replace(scene, macros=followed_by(macros, *scene.macros))
