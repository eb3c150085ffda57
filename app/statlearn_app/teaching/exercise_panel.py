"""Judges a student's attempt as it changes, and gives the hint and the solution."""

from itertools import zip_longest
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from statlearn_app.contract.goal import ANY_NUMBER, AnyGoal, Attempt, Judgement, permits
from statlearn_app.labkit.lab_view import AnyLabView
from statlearn_app.labkit.point_lab import PointLabView
from statlearn_app.lesson.scene import NUMBERS, SavedAttempt, Scene, exercise_key
from statlearn_app.teaching.attempts import Attempts, given_view, goal_of
from statlearn_app.text.markup import tint
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.controls.form import Form, caption
from statlearn_app.widgets.controls.seed import SeedField
from statlearn_app.widgets.layout import row, stack
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_app.widgets.typeset.note import Note

_MOST_ASKED = 3
_REACHED_BY = {"tools": ("places", "labels"), "points": ("places", "labels", "position", "mended")}


class ExercisePanel(QWidget):
    solved = Signal()  # by the student, without the solution
    settled = Signal(bool)  # whether the answer may now be shown
    task_changed = Signal()

    def __init__(self, view: AnyLabView, attempts: Attempts) -> None:
        super().__init__()
        self._view, self._attempts = view, attempts
        self._scene: Scene | None = None
        self._given: Any = None
        self._solution: object = None  # the state and the answers, as the solution left them
        self._allowed: list[Any] = []  # states that an attempt may start from
        self._peeked = self._wants_solution = self._credited = False
        self.judgement: Judgement | None = None
        self.fields = [NumberField(ANY_NUMBER, 3) for _ in range(_MOST_ASKED)]
        self._captions = [caption("") for _ in self.fields]
        form = Form()
        pairs = zip(self._captions, self.fields, strict=True)
        self._answers = form.add(
            "", *(item for name, field in pairs for item in (name, (field, 1)))
        )
        self.feedback, self.help = RichLabel(), Note()
        self.hint = Action(self, "Hint", self._show_hint)
        self.solution = Action(self, "Solution", self._ask_for_solution)
        self.seed = SeedField(NUMBERS)
        self._numbers = row(caption("Numbers"), self.seed)
        buttons = row(text_button(self.hint), text_button(self.solution), None, self._numbers)
        stack(self, form, buttons, self.feedback, self.help, gap=9)
        for field in self.fields:
            field.chosen.connect(self._follow)
            field.textEdited.connect(self._keep_attempt)
        self.seed.chosen.connect(self._vary)
        view.lab.updated.connect(self._follow)
        view.lab.jobs.busy_changed.connect(self._follow)
        for changed in (view.document.changed, view.document.undo_stack.indexChanged):
            changed.connect(self._keep_attempt)
        view.document.permits = self._permits
        view.document.refused.connect(self._explain_refusal)

    @property
    def task(self) -> str:
        return self._goal.task(self._given, self._target) if self._scene else ""

    @property
    def _goal(self) -> AnyGoal:
        assert self._scene
        return goal_of(self._scene)

    @property
    def _target(self) -> float:
        assert self._scene and self._scene.exercise
        return self._scene.exercise.target

    def end(self) -> None:
        self._scene = None
        self.hide()

    def begin(self, scene: Scene) -> None:
        """The view already shows the scene."""
        self._scene = scene
        if isinstance(self._view, PointLabView):
            self._view.tools.snap.setChecked(self._goal.snaps)
        asks = list(self._goal.asks.items())
        for at, (name, field) in enumerate(zip(self._captions, self.fields, strict=True)):
            name.setVisible(at < len(asks))
            field.setVisible(at < len(asks))
            if at < len(asks):
                name.setText(asks[at][0])
                field.setAccessibleName(asks[at][0])
                field.allowed = asks[at][1]
        self._answers.set_shown(bool(asks))
        self._numbers.setVisible(self._goal.vary is not None)
        self.solution.setEnabled(bool(self._goal.solve or scene.views[1:] or scene.answer))
        self.show()
        self._resume(self._attempts.last_numbers(scene))

    def start_again(self) -> None:
        """From the solution, back to the attempt. From that, back to the task, as an edit."""
        assert self._scene
        if self._work == self._solution:
            self._resume(self.seed.value)
        elif self._view.state != self._given:
            self._view.adopt(given_view(self._scene, self.seed.value), "Start again")
            self._view.notified.emit("Started again. Undo brings your attempt back.", False)

    def focus(self) -> None:
        (self.fields[0] if self._scene and self._goal.asks else self._view).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Return leaves an answer ready to be typed over."""
        field = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(field, NumberField):
            field.selectAll()
        else:
            event.ignore()

    def _permits(self, state: Any) -> bool:
        return self._scene is None or self._follows_task(self._scene, state)

    def _follows_task(self, scene: Scene, state: Any) -> bool:
        offered = (field for name in scene.controls for field in _REACHED_BY.get(name, [name]))
        free = [*goal_of(scene).free, *offered]
        return any(permits(start, free, state) for start in self._allowed)

    def _vary(self, numbers: int) -> None:
        if numbers != self.seed.value:
            self._resume(numbers)
            self._keep_attempt()

    def _resume(self, numbers: int) -> None:
        """The task with these Numbers, and the attempt at it if there is one."""
        assert self._scene
        scene, self._scene = self._scene, None  # nothing is judged or kept halfway
        given, kept = given_view(scene, numbers), self._attempts.at(scene).get(numbers)
        self._given, self._allowed, self._solution = given.state, [given.state], None
        self._wants_solution = self._credited = False
        self._peeked = bool(kept and kept.peeked)
        self.seed.show_value(numbers)
        self.settled.emit(False)
        self._view.restore(given)
        if kept and kept.view and (kept.peeked or self._follows_task(scene, kept.view.state)):
            self._allowed.append(kept.view.state)
            self._view.adopt(kept.view, "Your attempt")
        for field, text in zip_longest(self.fields, kept.typed[:_MOST_ASKED] if kept else ()):
            field.show_typing(text or "")
        self.help.show_note("")
        self._scene = scene
        self.task_changed.emit()
        self._follow()

    @property
    def _work(self) -> tuple[object, tuple[str, ...]]:
        return self._view.state, tuple(f.text() for f in self.fields[: len(self._goal.asks)])

    def _keep_attempt(self) -> None:
        """The solution never takes its place."""
        if self._scene is None or self._wants_solution or self._work == self._solution:
            return
        edited = self._view.document.undo_stack.index() and self._view.state != self._given
        attempt = SavedAttempt(
            exercise=exercise_key(self._scene),
            lab=self._scene.lab,
            numbers=self.seed.value,
            typed=self._work[1],
            view=self._view.saved() if edited else None,
            peeked=self._peeked,
        )
        self._attempts.keep(attempt)

    def _attempt(self) -> Attempt[Any, Any]:
        typed = tuple(field.value for field in self.fields[: len(self._goal.asks)])
        known = tuple(value for value in typed if value is not None)
        return Attempt(self._given, self._view.state, self._view.lab.result, self._target, known)

    def _follow(self) -> None:
        lab = self._view.lab
        if not self._scene or lab.jobs.busy:
            return
        ready = lab.result is not None and not lab.stopped and lab.error is None
        if self._wants_solution and ready and not self._goal.unfit(self._view.state):
            self._show_solution()
            return
        attempt = self._attempt()
        complete = len(attempt.typed) == len(self._goal.asks)
        if reason := self._goal.unfit(attempt.state):  # one of the scene's controls led away
            self.judgement = Judgement(False, f"The task cannot be judged like this: {reason}.")
        else:
            self.judgement = self._goal.judge(attempt) if ready and complete else None
        self.feedback.show_markup(self._words())
        if self.judgement and self.judgement.passed and not self._credited:
            self._credited = True
            if not self._peeked:
                self.solved.emit()
            self.settled.emit(True)

    def _words(self) -> str:
        if self.judgement is None:
            return ""
        if not self.judgement.passed:
            return f"{tint('<b>Not yet.</b>', 'warning')} {self.judgement.reason}"
        praise = "This is a solution." if self._peeked else "Solved."
        return f"{tint(f'<b>✓ {praise}</b>', 'good')} {self.judgement.reason}"

    def _explain_refusal(self) -> None:
        self.feedback.show_markup(tint("That is part of the task, so it stays as it is.", "muted"))

    def _show_hint(self) -> None:
        assert self._scene and self._scene.exercise
        self.help.show_note(self._scene.exercise.hint or self._goal.hint)

    def _ask_for_solution(self) -> None:
        """It is worked out from the given state, whose result may take a moment."""
        self._peeked = self._wants_solution = True
        self._view.document.edit(self._given, "Show the solution", gesture=self)
        if self._view.lab.stopped:
            self._view.lab.analyse()
        self._follow()

    def _show_solution(self) -> None:
        assert self._scene
        solution = self._goal.solve(self._attempt()) if self._goal.solve else None
        scene, self._scene = self._scene, None  # nothing is judged or kept halfway
        state, working = (solution.state, solution.working) if solution else (None, "")
        if scene.views[1:] and not self.seed.value:
            state, working = scene.views[-1].state, ""
        self.help.show_note(f"{working}\n\n{'' if self.seed.value else scene.answer}")
        for field, value in zip(self.fields, solution.typed if solution else (), strict=False):
            field.show_value(value)
        if state is not None:
            self._allowed.append(state)
            self._view.document.edit(state, "Show the solution", gesture=self, reframe=True)
        self._scene, self._wants_solution = scene, False
        self._solution = self._work
        self.settled.emit(True)
        self._follow()
