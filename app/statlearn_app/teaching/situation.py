"""What the workspace is doing, and where it is in a lesson, as one frozen value. No Qt.

Each method is a transition: it returns the situation that follows, and changes nothing.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, Self

from statlearn_app.lesson.scene import SavedLab, Scene, Scenes
from statlearn_app.teaching.beats import LAST, Run


class Mode(Enum):
    LABS = auto()
    LESSON_WAITS = auto()  # the labs are in front, and the stage stays as it is behind them
    STAGE = auto()


class ListState(Enum):
    """The state of the scene list, in which a lesson is edited beside the labs."""

    CLOSED = auto()
    OPEN = auto()
    PUT_AWAY = auto()  # out of the hall's sight, until the lecture ends


class Overlay(Enum):
    OVERVIEW = auto()
    KEYS = auto()


class Way(Enum):
    """The way by which a scene was reached."""

    TURN = auto()
    SCROLL = auto()  # a reader's scroll or click in the column, which must then stay where it is
    JUMP = auto()
    JUMP_BACK = auto()


class Place(NamedTuple):
    scene: int = 0
    beat: int = 0  # an index into the scene's beats


class WhatIf(NamedTuple):
    """A scene's lab as the lecturer has changed it."""

    lab: SavedLab
    edited: frozenset[str]  # the fields of its state that later views keep
    run: Run | None


class Arrival(NamedTuple):
    """How the present scene was begun. The stage begins it anew whenever the serial changes."""

    serial: int = 0
    way: Way = Way.TURN
    what_if: WhatIf | None = None


class Departure(NamedTuple):
    """What a jump left behind."""

    place: Place
    what_if: WhatIf | None


class Spot(NamedTuple):
    """A scene of some lesson."""

    scenes: Scenes
    number: int
    built_in: str  # the lesson's name, unless it is the user's own
    beat: int = 0


@dataclass(frozen=True)
class Lecture:
    ends_on_stage: bool  # because it began there, and not in the labs
    is_blank: bool = False
    is_editing: bool = False  # whether a click adds a point, in place of pressing on
    overlay: Overlay | None = None


@dataclass(frozen=True)
class Situation:
    mode: Mode = Mode.LABS
    scene_list: ListState = ListState.CLOSED
    lecture: Lecture | None = None  # it goes on during a visit to the labs
    scenes: Scenes = ()  # those that the stage holds, in front or not
    built_in: str = ""  # their lesson's name, unless it is the user's own
    place: Place = Place()  # noqa: RUF009
    arrival: Arrival = Arrival()  # noqa: RUF009
    departure: Departure | None = None
    detour_from: Spot | None = None  # the scene from which a link led here
    lists_chapters: bool = False
    lecture_beat: int | None = None  # at which a lecture left the scene that is being read
    own_title: str = ""  # that of the user's own lesson, if it has one

    @property
    def scene(self) -> Scene:
        return self.scenes[self.place.scene]

    @property
    def is_on_stage(self) -> bool:
        return self.mode is Mode.STAGE

    @property
    def shows_list(self) -> bool:
        return self.scene_list is ListState.OPEN and not self.is_on_stage

    @property
    def is_presenting(self) -> bool:
        return self.lecture is not None

    @property
    def is_reading(self) -> bool:
        """A lesson with chapters is read as a column, unless it is being presented."""
        return self.lecture is None and any(scene.chapter for scene in self.scenes)

    @property
    def is_blank(self) -> bool:
        return bool(self.lecture and self.lecture.is_blank)

    @property
    def is_editing(self) -> bool:
        return bool(self.lecture and self.lecture.is_editing)

    @property
    def overlay(self) -> Overlay | None:
        return self.lecture.overlay if self.lecture else None

    @property
    def front_built_in(self) -> str:
        """The name of the built-in lesson that is in front, if one is."""
        return self.built_in if self.is_on_stage else ""

    # Between the labs, the stage and a lecture.

    def open(self, scenes: Scenes, place: Place, built_in: str = "") -> Self:
        """Put a lesson on the stage, and the stage in front."""
        opened = replace(self, mode=Mode.STAGE, scenes=scenes, built_in=built_in)
        opened = replace(opened, departure=None, detour_from=None)
        return opened._with_overlay(None).go_to(place)

    def entitle(self, own_title: str) -> Self:
        return replace(self, own_title=own_title)

    def take_detour(self, section: Spot) -> Self:
        """Go to the section that teaches an exercise or a page, from the lesson if there is one."""
        opened = self.open(section.scenes, Place(section.number), section.built_in)
        if self.mode is Mode.LABS:
            return opened
        number, beat = self.place.scene, self.place.beat if self.lecture else 0
        return replace(opened, detour_from=Spot(self.scenes, number, self.built_in, beat))

    def end_detour(self) -> Self:
        """Return to the scene that was left, and in a lecture to its very step."""
        if (spot := self.detour_from) is None:
            return self
        place = Place(spot.number, spot.beat if self.lecture else 0)
        return self.open(spot.scenes, place, spot.built_in)

    def visit_labs(self) -> Self:
        if not self.is_on_stage:
            return self
        visiting = replace(self, mode=Mode.LESSON_WAITS)
        if self.lecture is None:
            return visiting
        listed = ListState.CLOSED if self.scene_list is ListState.CLOSED else ListState.PUT_AWAY
        return replace(visiting, lecture=Lecture(self.lecture.ends_on_stage), scene_list=listed)

    def resume(self) -> Self:
        """Return to the lesson that waits, if one does."""
        return replace(self, mode=Mode.STAGE) if self.mode is Mode.LESSON_WAITS else self

    def stop_waiting(self) -> Self:
        return replace(self, mode=Mode.LABS) if self.mode is Mode.LESSON_WAITS else self

    def present(self) -> Self:
        """Begin a lecture. If the labs stay in front, a lesson has yet to be opened."""
        resumed = self.resume()
        if self.lecture:
            return resumed
        begun = replace(resumed, lecture=Lecture(ends_on_stage=resumed.is_on_stage))
        if not (self.is_reading and begun.is_on_stage):
            return begun
        beat = self.place.beat if self.lecture_beat is None else self.lecture_beat
        return begun.go_to(Place(self.place.scene, beat))

    def stop_presenting(self) -> Self:
        """End a lecture where it began. A question's answer does not stay revealed."""
        if self.lecture is None:
            return self
        mode = Mode.LABS if self.is_on_stage and not self.lecture.ends_on_stage else self.mode
        listed = ListState.CLOSED if self.scene_list is ListState.CLOSED else ListState.OPEN
        ended = replace(self, mode=mode, lecture=None, scene_list=listed)
        if mode is Mode.LABS:
            return ended
        if self.scene.is_task and self.place.beat:
            return ended.go_to(Place(self.place.scene))
        if not ended.is_reading:
            return ended
        # A reader has fewer beats: none for a prediction's outcome, or for most runs.
        return replace(ended.go_to(self.place), lecture_beat=self.place.beat or None)

    def escape(self) -> Self:
        return self.resume() if self.mode is Mode.LESSON_WAITS else self.stop_presenting()

    def leave(self) -> Self:
        """Go to the labs, with no lecture going on and no lesson waiting."""
        return self.visit_labs().stop_waiting().stop_presenting()

    def forget_lesson(self) -> Self:
        left = replace(self.leave(), scenes=(), built_in="", place=Place(), lists_chapters=False)
        return replace(left, departure=None, detour_from=None)

    def show_list(self, shown: bool) -> Self:
        return replace(self, scene_list=ListState.OPEN if shown else ListState.CLOSED)

    def follow_edit(self) -> Self:
        """Drop the ways back into the user's own lesson, which has been edited."""
        edited = self if self.built_in else self.stop_waiting()
        return edited._without_own_detour()

    def exchange(self, scenes: Scenes, place: Place, what_if: WhatIf | None = None) -> Self:
        """Take another version of the lesson.

        An unchanged scene is not begun anew, and a reworded one keeps what was changed in its lab.
        """
        new = replace(self._without_own_detour(), scenes=scenes)._with_overlay(None)
        new, scene = replace(new, departure=self._departure_in(scenes)), scenes[place.scene]
        if self.is_reading or new.is_reading:
            return new.go_to(place)
        if scene is self.scene:
            return replace(new, place=Place(place.scene, self.place.beat))
        is_same_lab = (scene.views, scene.walks) == (self.scene.views, self.scene.walks)
        return new.go_to(place, what_if=what_if if is_same_lab and not scene.exercise else None)

    # Through a lesson.

    def go_to(self, place: Place, way: Way = Way.TURN, what_if: WhatIf | None = None) -> Self:
        """Begin a scene anew, at one of its beats."""
        arrival = Arrival(self.arrival.serial + 1, way, what_if)
        begun = replace(self._without_keys(), place=place, arrival=arrival)
        return replace(begun, lists_chapters=False, lecture_beat=None)

    def at_beat(self, beat: int) -> Self:
        """Move within the present scene, which keeps what was changed in it."""
        return replace(self._without_keys(), place=Place(self.place.scene, beat))

    def forward(self, beats: int) -> Self:
        """Take a press in a scene that has so many beats."""
        if self.place.beat + 1 < beats:
            return self.at_beat(self.place.beat + 1)
        if self.place.scene + 1 < len(self.scenes):
            return self.go_to(Place(self.place.scene + 1))
        return self.list_chapters(True)

    def back(self) -> Self:
        """Take a press back. A reader's text never shrinks, so this takes them a whole scene."""
        if self.place.beat and not self.is_reading:
            return self.at_beat(self.place.beat - 1)
        return self.go_to(Place(self.place.scene - 1, LAST)) if self.place.scene else self

    def jump_to(self, number: int, leaving: WhatIf | None) -> Self:
        """Jump to a scene's start, and remember this place with what was changed in it."""
        return self._depart(leaving).go_to(Place(number), Way.JUMP)

    def jump_back(self, leaving: WhatIf | None) -> Self:
        """Return to what the last jump left. That is a jump too, so a second one undoes it."""
        if self.departure is None:
            return self
        place, what_if = self.departure
        return self._depart(leaving).go_to(place, Way.JUMP_BACK, what_if)

    def list_chapters(self, listed: bool) -> Self:
        return replace(self, lists_chapters=listed and self.is_reading)

    # What only a lecture on the stage can do.

    def blank(self, is_blank: bool) -> Self:
        if not (self.lecture and self.is_on_stage):
            return self
        return replace(self, lecture=replace(self.lecture, is_blank=is_blank))

    def edit(self, is_editing: bool) -> Self:
        if not (self.lecture and self.is_on_stage):
            return self
        return replace(self, lecture=replace(self.lecture, is_editing=is_editing))

    def cover(self, overlay: Overlay | None) -> Self:
        return self._with_overlay(overlay) if self.is_on_stage else self

    def _with_overlay(self, overlay: Overlay | None) -> Self:
        return replace(self, lecture=self.lecture and replace(self.lecture, overlay=overlay))

    def _without_keys(self) -> Self:
        return self._with_overlay(None) if self.overlay is Overlay.KEYS else self

    def _without_own_detour(self) -> Self:
        is_own = self.detour_from and not self.detour_from.built_in
        return replace(self, detour_from=None) if is_own else self

    def _departure_in(self, scenes: Scenes) -> Departure | None:
        """The way back lasts into another version of the lesson, if its scene is unchanged."""
        if self.departure is None:
            return None
        (number, beat), what_if = self.departure
        found = (at for at, scene in enumerate(scenes) if scene is self.scenes[number])
        return next((Departure(Place(at, beat), what_if) for at in found), None)

    def _depart(self, leaving: WhatIf | None) -> Self:
        """A reader's lab may be borrowed from another scene, so its changes are not kept."""
        departure = Departure(self.place, None if self.is_reading else leaving)
        return replace(self.blank(False), departure=departure)
