"""Scenes from elsewhere, as part of a lesson."""

from collections.abc import Sequence

from msgspec.structs import replace

from statlearn_app.lesson.macros import shared_macros, under
from statlearn_app.lesson.scene import Scene, Scenes


def joined(own: Scenes, at: int, added: Sequence[Scene]) -> Scenes:
    """They get the lesson's macros, and give up an id that one of its scenes has."""
    taken, macros = {scene.id for scene in own}, shared_macros(own)
    new = (under(macros, replace(one, id=one.id if one.id not in taken else "")) for one in added)
    return (*own[:at], *new, *own[at:])
