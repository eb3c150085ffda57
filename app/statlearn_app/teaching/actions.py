"""The actions that write, study and present a lesson, and when each of them is offered."""

from functools import partial

from PySide6.QtWidgets import QWidget

from statlearn_app.runtime.desktop import keys_here
from statlearn_app.teaching import built_in
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.situation import ListState, Situation
from statlearn_app.teaching.way_back import TO_HOMEWORK, TO_LESSON
from statlearn_app.widgets.controls.actions import Action


class LessonActions:
    """The lesson's actions. Whoever can carry one out connects to it."""

    def __init__(self, window: QWidget) -> None:
        action = partial(Action, window)
        self.built_in = {name: action(title) for name, title in built_in.TITLES.items()}
        self.copying = action("Copy these scenes to &my lesson")
        self.macros = action("M&acros…")
        self.listing = action("Scene &list", None, "Ctrl+L", checkable=True)
        self.capturing = action("&Capture this view as a scene", None, "Ctrl+K")
        self.new_slides = {
            "text": action("New &text slide", None, keys_here("Ctrl+M")),
            "title": action("New title sli&de"),
            "question": action("New &question"),
        }
        self.importing = action("&Import a PDF or a picture…")
        self.studying = action("&Study")
        self.presenting = action("&Present", None, "F5 Shift+F5")
        self.handout = action("&Handout as PDF…")
        self.publishing = action("Pu&blish as a web page…")
        self.escape = action("Stop presenting", None, "Esc")
        self.resuming, self.dismissing = action(TO_LESSON), action("Close it")
        self.to_homework, self.to_exercise = action(TO_HOMEWORK), action("Back to the exercise")
        self.to_lab, self.closing = action("Open in the lab"), action("Close")
        self.adders = [self.capturing, *self.new_slides.values(), self.importing]
        self.authoring = self.listing, *self.adders, self.macros
        self.showing = self.studying, self.presenting, self.publishing, self.handout
        self.on_stage = [self.to_exercise, self.to_lab, self.presenting, self.closing]

    def offer(self, situation: Situation, attempts: Attempts, has_scenes: bool) -> None:
        """Enable those that apply. `has_scenes` is about the user's own lesson."""
        in_labs, is_own = not situation.is_on_stage, attempts.student is None
        for action in (self.listing, *self.adders):
            action.setEnabled(in_labs and is_own)
        self.listing.setChecked(situation.scene_list is not ListState.CLOSED)
        self.studying.setEnabled(in_labs and has_scenes)
        self.macros.setEnabled(in_labs and has_scenes and is_own)
        for action in (self.publishing, self.handout):
            action.setEnabled(has_scenes or not in_labs)
        self.copying.setEnabled(bool(situation.front_built_in) and is_own)
        self.escape.setEnabled(situation.is_presenting)
        left = situation.detour_from
        self.to_exercise.setVisible(left is not None)
        if left:
            is_exercise = left.scenes[left.number].exercise
            self.to_exercise.setText("Back to the exercise" if is_exercise else TO_LESSON)
