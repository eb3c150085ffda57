"""Shows the labs or the stage, in the window or in the hall, as the situation has it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, Signal
from PySide6.QtWidgets import QWidget

from statlearn_app.teaching.actions import LessonActions
from statlearn_app.teaching.current import Current
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.exercises.progress import Progress
from statlearn_app.teaching.lab_tabs import LabTabs
from statlearn_app.teaching.presenter.presenter import Presenter
from statlearn_app.teaching.situation import ListState, Mode, Situation
from statlearn_app.teaching.way_back import BackToHomework, BackToLesson
from statlearn_app.widgets.layout import column, insert, row, stack

if TYPE_CHECKING:
    from statlearn_app.teaching.stage import Stage


class Front(QWidget):
    """Holds the labs and the stage. The stage is made when it is first wanted."""

    stage_made = Signal(object)
    presenting_changed = Signal(bool)
    stage_resumed = Signal()  # it is in front again, with the scene that waited
    labs_shown = Signal()  # in place of the stage
    mode_changed = Signal()  # or the lesson on the stage, or whether it is presented

    def __init__(
        self,
        window: QWidget,
        current: Current,
        labs: LabTabs,
        actions: LessonActions,
        attempts: Attempts,
        settings: QSettings | None,
    ) -> None:
        super().__init__()
        self._current, self._labs, self._actions = current, labs, actions
        self._attempts, self._settings = attempts, settings
        self._followed = current.situation
        self._scene_list: QWidget | None = None
        self.stage: Stage | None = None
        self.presenter = Presenter(window, actions.escape)
        self.back_to_homework = BackToHomework(actions.to_homework)
        self.back_to_lesson = BackToLesson(actions.resuming, actions.dismissing)
        self._beside = row((labs, 1), gap=0)
        self._with_labs = column(self.back_to_lesson, (self._beside, 1), gap=0)
        stack(self, self.back_to_homework, (self._with_labs, 1))
        self.offer_ways_back()
        current.changed.connect(self._follow)

    def add_above_labs(self, widget: QWidget) -> None:
        insert(self._with_labs, 0, widget)

    def add_scene_list(self, scene_list: QWidget) -> None:
        self._scene_list = scene_list
        insert(self._beside, 0, scene_list)
        self._show_list()

    def offer_ways_back(self) -> None:
        for way in (self.back_to_homework, self.back_to_lesson):
            way.show_for(self._current.situation, self._attempts.has_homework)

    def shut_down(self) -> None:
        self.presenter.shut_down()
        if self.stage:
            self.stage.shut_down()

    def _follow(self) -> None:
        """What goes is hidden first and what comes is shown last, so a new theme restyles less."""
        before, now = self._followed, self._current.situation
        self._followed = now
        if _mode_of(now) != _mode_of(before):
            self._hide_what_goes(now)
            self._take_screen(before, now)
            self._show_list()
            self._show_what_comes(before, now)
            self.offer_ways_back()
            self.mode_changed.emit()

    def _hide_what_goes(self, now: Situation) -> None:
        if now.is_on_stage:
            self._with_labs.hide()
        elif self.stage:
            self.stage.hide()

    def _take_screen(self, before: Situation, now: Situation) -> None:
        if now.is_presenting != before.is_presenting:
            self.presenter.start() if now.is_presenting else self.presenter.stop()
            self.presenting_changed.emit(now.is_presenting)
        elif now.is_on_stage != before.is_on_stage:
            self.presenter.return_to_stage() if now.is_on_stage else self.presenter.visit_labs()

    def _show_list(self) -> None:
        if self._scene_list:
            self._scene_list.setVisible(self._current.situation.scene_list is ListState.OPEN)

    def _show_what_comes(self, before: Situation, now: Situation) -> None:
        if now.is_on_stage:
            stage = self.stage or self._make_stage()
            stage.show()
            if before.mode is Mode.LESSON_WAITS and stage.scenes:
                stage.setFocus()
                self.stage_resumed.emit()
            stage.follow()
            if now.is_presenting and not before.is_presenting:
                self.presenter.equip(stage)
        elif before.is_on_stage:
            self._with_labs.show()
            self._labs.enter()
            self.labs_shown.emit()

    def _make_stage(self) -> "Stage":
        from statlearn_app.teaching.stage import Stage

        buttons = self._actions.on_stage
        self.stage = Stage(Progress(self._settings), self._attempts, buttons, self._current)
        self.stage.is_watched = True
        insert(self, 1, self.stage, stretch=1)
        self.stage_made.emit(self.stage)
        return self.stage


def _mode_of(situation: Situation) -> object:
    """All of the situation that matters outside the stage."""
    lesson = situation.built_in, situation.detour_from is None
    return situation.mode, situation.is_presenting, situation.scene_list, lesson
