"""Hands what a student left in one scene's lab on to the scene that carries on from it. No Qt."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from statlearn_app.contract.goal import differing_fields
from statlearn_app.drawing.shapes import Window
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import SavedLab, Scene, Scenes
from statlearn_app.teaching.situation import WhatIf
from statlearn_app.text.notations import Markdown
from statlearn_core import InputError


class _Left(NamedTuple):
    fields: dict[str, Any]
    window: Window | None = None  # in which its points were seen


_NOTHING = _Left({})


def giver_of(scenes: Scenes, number: int) -> int | None:
    """Find the scene from which this one carries on: the last with a lab, if that is its own."""
    if not scenes[number].carried:
        return None
    before = next((at for at in range(number - 1, -1, -1) if scenes[at].lab), None)
    if before is None or scenes[before].is_task:
        return None
    return before if scenes[before].lab == scenes[number].lab else None


class Carrying:
    """What was left in the scenes of one lesson, for as long as that is open."""

    def __init__(self, scenes: Scenes = ()) -> None:
        self.written = scenes
        self.scenes = scenes  # as they are shown, with what they take over
        self._takers = {
            giver: at for at in range(len(scenes)) if (giver := giver_of(scenes, at)) is not None
        }
        self._left: dict[int, _Left] = {}

    def _scene_at(self, number: int) -> Scene:
        """Give a scene with what it takes over in its views, and then without `afresh`."""
        scene, taken = self.written[number], self._taken_by(number)
        if not taken.fields:
            return scene
        views = [_with(scene.lab, view, taken, scene.views[0]) for view in scene.views]
        if None in views:
            return scene
        return replace(scene, views=tuple(views), afresh=Markdown(""))

    def leave(self, number: int, given: SavedLab, left: SavedLab) -> None:
        """Note how a scene's lab was left. What was made of its earlier state is forgotten."""
        if number not in self._takers:
            return
        names = differing_fields(given.state, left.state) & {*self._wanted_from(number)}
        fields = {name: getattr(left.state, name) for name in names}
        if fields != self._left.get(number, _NOTHING).fields:
            self._left[number] = _Left(fields, left.window if "points" in fields else None)
            while (number := self._takers.get(number, -1)) >= 0:
                self._left.pop(number, None)
            self.scenes = tuple(map(self._scene_at, range(len(self.written))))

    def as_left(self, number: int, view: SavedLab) -> WhatIf | None:
        """Bring back what was left in a scene, so that a look back at it loses nothing."""
        left = self._left.get(number, _NOTHING)
        lab = _with(self.scenes[number].lab, view, left, view) if left.fields else None
        return WhatIf(lab, frozenset(left.fields), None) if lab else None

    def _wanted_from(self, number: int) -> tuple[str, ...]:
        return self.written[self._takers[number]].carried

    def _taken_by(self, number: int) -> _Left:
        if not self._left or (giver := giver_of(self.scenes, number)) is None:
            return _NOTHING
        earlier, own = self._taken_by(giver), self._left.get(giver, _NOTHING)
        fields, wanted = earlier.fields | own.fields, self.scenes[number].carried
        window = (own.window or earlier.window) if "points" in wanted else None
        return _Left({name: fields[name] for name in wanted if name in fields}, window)


def _with(lab: str, view: SavedLab, left: _Left, first: SavedLab) -> SavedLab | None:
    """A field that the view has changed since the `first` stays. None if the lab refuses it."""
    own = differing_fields(first.state, view.state)
    kept = {name: value for name, value in left.fields.items() if name not in own}
    try:
        registry.model_of(lab).check(state := replace(view.state, **kept))
    except InputError:
        return None
    return SavedLab(state, left.window if "points" in kept else view.window, view.omit)
