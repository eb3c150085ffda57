"""Turns the clicker's presses, and a reader's moves, into the situations that follow."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from statlearn_app.teaching.current import Current
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.exercises.panel import ExercisePanel
from statlearn_app.teaching.presses import Clicks, Presses
from statlearn_app.teaching.reading.reader import Reader
from statlearn_app.teaching.scene_view import SceneView
from statlearn_app.teaching.situation import Place, Situation, Way
from statlearn_app.widgets.controls.actions import Action


class Steered(Protocol):
    """The stage, which says how far its scene has really got."""

    current: Current
    reader: Reader

    @property
    def shown(self) -> SceneView: ...
    @property
    def panel(self) -> ExercisePanel | None: ...
    @property
    def place(self) -> Place: ...
    @property
    def beat_shown(self) -> int: ...
    @property
    def beat_count(self) -> int: ...
    @property
    def is_reading(self) -> bool: ...


class Steering(QObject):
    acted = Signal()  # the scene may have work to do now, which a hall should not see

    def __init__(self, widget: QWidget, stage: Steered, attempts: Attempts) -> None:
        """`widget` is the stage again, as the owner of the keys and the taker of clicks."""
        super().__init__(widget)
        self._widget, self._stage, self._attempts = widget, stage, attempts
        self._become = stage.current.become
        self.presses = Presses(self, lambda: stage.shown.needs_result)
        self.presses.taken.connect(self.acted)
        self.back = Action(widget, "Back", partial(self._press, self._back), "PgUp", "previous")
        self.forward = Action(widget, "On", partial(self._press, self._forward), "PgDown", "next")
        self.restore = Action(widget, "Restore", self._restore, "R")
        self.blanking = Action(widget, "Blank the screen", self._toggle_blank, "B .")
        for action in (self.back, self.forward):  # even over an open list
            action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        Clicks(widget, (self.back, self.forward), lambda: self._situation.is_presenting)
        stage.reader.column.turned.connect(self._scroll_to)
        stage.reader.column.continued.connect(self._read_on)

    @property
    def _situation(self) -> Situation:
        return self._stage.current.situation

    # Presses.

    def _press(self, take: Callable[[], None]) -> None:
        unseen = self._widget.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)  # a preview's
        if not unseen and (popup := QApplication.activePopupWidget()):
            popup.close()
        if self._situation.is_blank:
            self._toggle_blank()
        elif not (self._situation.lists_chapters or self._attempts.awaits_name):
            self.presses.add(take)

    def _forward(self) -> None:
        stage = self._stage
        if stage.shown.playing:
            stage.shown.finish_playing()
            return
        stage.shown.find_beat(round_up=False)
        if not self._reread(1):
            self._become(self._situation.at_beat(stage.beat_shown).forward(stage.beat_count))

    def _back(self) -> None:
        stage = self._stage
        stage.shown.stop_playing()
        stage.shown.find_beat(round_up=True)
        if not self._reread(-1):
            self._become(self._situation.at_beat(stage.beat_shown).back())

    def _restore(self) -> None:
        """Undo a what-if, and stay at its beat."""
        stage = self._stage
        self._become(self._situation.blank(False))
        self.presses.clear()
        if stage.panel:
            is_rehearsal = self._situation.is_presenting and not self._attempts.is_homework
            stage.panel.tracker.start_again(clears_answer=is_rehearsal)
        else:
            stage.shown.begin(stage.shown.scene, stage.place.beat)
            self.acted.emit()

    def _toggle_blank(self) -> None:
        self._become(self._situation.blank(not self._situation.is_blank))

    # A reader's moves.

    def _scroll_to(self, number: int, beat: int) -> None:
        if number == self._stage.place.scene:
            self._become(self._situation.at_beat(self._stage.reader.beat_for(beat)))
        else:
            self._become(self._situation.go_to(Place(number, beat), Way.SCROLL))

    def _reread(self, way: int) -> bool:
        """Turn to the picture before or after, if a reader has seen one in this scene."""
        reader = self._stage.reader
        beat = reader.stop_beside(way) if self._stage.is_reading else None
        if beat is not None:
            self._become(self._situation.at_beat(beat))
            reader.column.keep_in_sight("passage")
        return beat is not None

    def _read_on(self) -> None:
        reader = self._stage.reader
        frontier = reader.frontier
        if self._stage.place.scene != frontier.scene:
            self._become(self._situation.go_to(frontier))
        elif reader.stop_beside(1) is not None:
            self._become(self._situation.at_beat(frontier.beat))
        self.forward.trigger()
