"""Keeps the lab in step with the column, and the column with the presses."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from statlearn_app.lesson.scene import Scene, Scenes
from statlearn_app.teaching.beats import LAST
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.exercises.panel import ExercisePanel
from statlearn_app.teaching.exercises.progress import Progress
from statlearn_app.teaching.lab_scene import LabScene
from statlearn_app.teaching.reading.chapters import (
    as_read,
    chapter_of,
    chapter_title,
    chapters_of,
    lender_of,
)
from statlearn_app.teaching.reading.column import Column
from statlearn_app.teaching.reading.passages import passage_at, passages_of, stops_of
from statlearn_app.teaching.reading.recalling import Recaller
from statlearn_app.teaching.reading.section import Section
from statlearn_app.teaching.scene_stack import SceneStack
from statlearn_app.teaching.situation import Place, WhatIf
from statlearn_app.widgets.layout import finish_layouts


class _Furthest(NamedTuple):
    """How far the last scene in the column has been read."""

    scene: int = -1
    beat: int = 0
    is_finished: bool = False


class _Left(NamedTuple):
    """A scene's lab as the student left it, with changes of their own."""

    scene: Scene
    beat: int
    what_if: WhatIf | None


class Reader(QObject):
    panel_added = Signal(object)

    def __init__(
        self, parent: QObject, stack: SceneStack, progress: Progress, attempts: Attempts
    ) -> None:
        super().__init__(parent)
        self.column = Column(attempts)
        self.recaller = Recaller(self.column, stack)
        self.chapter = range(0)
        self._stack, self._progress, self._attempts = stack, progress, attempts
        self._scenes: Scenes = ()
        self._furthest = _Furthest()
        self._left: dict[int, _Left] = {}
        self._turning = False
        self.column.added.connect(self._take_on)
        stack.created.connect(lambda view: view.retied.connect(self._tie_section))

    @property
    def panel(self) -> ExercisePanel | None:
        return self.column.section.panel if self.column.number >= 0 else None

    @property
    def frontier(self) -> Place:
        """The furthest place that has been read."""
        last, furthest = self.column.last, self._furthest
        return Place(last, furthest.beat if furthest.scene == last else 0)

    def beat_for(self, beat: int) -> int:
        """Find the furthest beat that has been read of the passage that holds this one."""
        number, scene = self.column.number, self.column.section.scene
        if number == self.column.last and self._furthest.scene != number:
            return beat
        return min(passages_of(scene)[passage_at(scene, beat)].last, self._reach)

    def stop_beside(self, way: int) -> int | None:
        """Find the beat of the picture before (-1) or after (1), of those read in this scene."""
        view = self._stack.shown
        assert view
        stops = stops_of(self.column.section.scene, view.beats, self._reach)
        if way > 0:
            is_in_last_run = (
                view.beat.run and self.column.section.in_hand == self.column.section.shown[-1]
            )
            return None if is_in_last_run else next((at for at in stops if at > view.index), None)
        return max((at for at in stops if at < view.index), default=None)

    def resumption(self, chapter: range, scenes: Scenes) -> int:
        """The scene to go on with. A chapter that has been read through starts again."""
        read = self._progress.scenes_read(scenes[chapter.start : chapter.stop])
        return chapter[max(read - 1, 0)] if read < len(chapter) else chapter.start

    def show_scene(self, scenes: Scenes, place: Place, scrolls: bool) -> None:
        number, beat = place
        column, self._turning = self.column, True
        if self.panel:
            self.panel.tracker.detach()
        self._note_what_is_left()
        chapter = chapter_of(scenes, number)
        own, in_chapter = scenes[chapter.start : chapter.stop], number - chapter.start
        if scenes is not self._scenes or chapter != self.chapter:
            self._scenes, self.chapter, self._furthest = scenes, chapter, _Furthest()
            self._left = {}
        read = self._progress.scenes_read(own)
        if in_chapter == read:  # a link into the middle of a chapter is no reading of its start
            self._progress.remember_reading(own, read + 1)
        column.show_chapter(scenes, chapter, number, max(number, chapter.start + read - 1))
        carrying = self._stack.carrying
        for at, section in column.sections.items():
            section.carry_on(carrying.scenes[at])
        column.turn_to(number)
        beat = self.beat_for(beat)
        shown, borrowed = as_read(carrying.scenes, chapter, number)
        owner = lender_of(scenes, chapter, number)
        if (left := self._left.pop(number, None)) and left.scene == shown:
            view = self._stack.show_scene(shown, owner, left.beat, left.what_if)
            view.show_beat(beat)
        else:
            view = self._stack.show_scene(shown, owner, beat, is_borrowed=borrowed)
        if self.panel:
            self.panel.tracker.attach(view.view)
        self._turning = False
        self.follow_beat()
        finish_layouts()  # or the first frame would squeeze what has just been revealed
        if scrolls:
            column.keep_in_sight("passage" if column.section.in_hand else "top")

    def close(self) -> None:
        self.column.clear()
        self._scenes = ()

    def follow_beat(self) -> None:
        column, view = self.column, self._stack.shown
        if self._turning or view is None or column.number < 0:
            return
        column.section.take_in_hand(passage_at(column.section.scene, view.index))
        if column.section.reveal(view.beat.words, view.is_answered, view.is_inviting):
            column.keep_in_sight("end")
        self._tie_section()
        is_furthest = self._furthest.scene != column.number or view.index >= self._reach
        if column.number == column.last and (is_furthest or view.index == len(view.beats) - 1):
            self._furthest = _Furthest(column.number, view.index, view.is_finished)
        self._offer_way_on()

    def show_ticks(self) -> None:
        for section in self.column.sections.values():
            self._show_tick(section)

    def _tie_section(self) -> None:
        """Give the section its lab's numbers, unless the lab is borrowed from an earlier scene."""
        column, view = self.column, self._stack.shown
        if self._turning or column.number < 0:
            return
        section = column.section
        if isinstance(view, LabScene) and section.scene.lab:
            section.take_in_hand(passage_at(section.scene, view.index))
            for at in () if section.panel else section.shown:
                section.edits[at] = view.edits_in(section.passages[at].beat.view)
            reply = section.trying.reply.text
            section.tie(section.in_hand, view.tied, view.light, view.has_left_example)
            column.numbers.keep(section, view.tied)
            if view.tied.reply and section.trying.reply.text != reply:
                column.keep_in_sight("reply")
        column.supply_numbers()

    @property
    def _reach(self) -> int:
        """The furthest beat that has been read of the present scene."""
        return LAST if self.column.number < self.column.last else self.frontier.beat

    def _note_what_is_left(self) -> None:
        view = self._stack.shown
        has_own_lab = self.column.number >= 0 and self.column.section.scene.lab and not self.panel
        if has_own_lab and isinstance(view, LabScene) and (view.is_edited or view.has_edits_aside):
            self._left[self.column.number] = _Left(view.scene, view.index, view.what_if)

    def _show_tick(self, section: Section) -> None:
        section.show_title(
            self._progress.has_solved(section.scene) and not self._attempts.is_homework
        )

    def _take_on(self, section: Section, number: int) -> None:
        section.carry_on(self._stack.carrying.scenes[number])
        self._show_tick(section)
        if section.panel:
            section.panel.tracker.settled.connect(self._settle)
            section.panel.answered.connect(self._follow_answer)
            section.panel.step_moved.connect(self._follow_answer)
            self.panel_added.emit(section.panel)

    def _settle(self, settled: bool) -> None:
        if self.panel and self.sender() is self.panel.tracker and self._stack.shown:
            self._stack.shown.settle(settled)

    def _follow_answer(self) -> None:
        if not self._turning and self.sender() is self.panel:
            self.column.keep_in_sight("answer")
            self._offer_way_on()

    def _offer_way_on(self) -> None:
        last = self.column.sections[self.column.last]
        is_open = bool(last.panel and last.panel.tracker.is_open)
        furthest = self._furthest
        ended = bool(last.panel) or (furthest.scene == self.column.last and furthest.is_finished)
        following = [one for one in chapters_of(self._scenes) if one.start == self.column.last + 1]
        text = "Continue"
        if is_open:
            text = "Skip for now" if last.scene.is_task else "Just show me"
        elif ended and following:
            text = f"On to {chapter_title(self._scenes, following[0])}"
        elif ended and self.column.last + 1 == len(self._scenes):
            text = "Back to the chapters"
        self.column.offer(text, eagerly=not is_open)
