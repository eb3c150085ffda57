"""Judges a student's attempt as it changes, and gives the hints and the solution."""

from typing import Any

from PySide6.QtCore import QMetaObject, QObject, Signal
from PySide6.QtWidgets import QWidget

from statlearn_app.contract.goal import AnyGoal, Attempt, Judgement
from statlearn_app.contract.point_edits import REORDERED
from statlearn_app.labkit.lab_view import AnyLabView
from statlearn_app.labkit.point_lab import PointLabView
from statlearn_app.lesson.questions import has_key
from statlearn_app.lesson.scene import (
    NUMBERS,
    Exercise,
    SavedAttempt,
    SavedLab,
    Scene,
)
from statlearn_app.lesson.wording import shown_title, worded
from statlearn_app.teaching.exercises import feedback
from statlearn_app.teaching.exercises.answers import Answers
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.exercises.tasks import follows_task, given_view, goal_of, varies
from statlearn_app.teaching.exercises.trial import other_numbers
from statlearn_app.text import notes
from statlearn_app.text.markup import escape
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.controls.seed import SeedField
from statlearn_app.widgets.layout import row, stack
from statlearn_app.widgets.screen_reader import Announcer
from statlearn_app.widgets.typeset.labels import Link, RichLabel
from statlearn_app.widgets.typeset.note import Note


class ExercisePanel(QWidget):
    """A lab's goal is judged only while a lab is attached. A question needs none."""

    solved = Signal(object)  # the scene: by the student, without the solution
    settled = Signal(bool)  # whether the answer may now be shown
    task_changed = Signal()
    answered = Signal()  # with other feedback or help
    wanted = Signal()  # the student turns to it, so its lab must be attached
    section_wanted = Signal(str)

    def __init__(self, attempts: Attempts, scale: float = 1.0) -> None:
        super().__init__()
        self._attempts, self.scale = attempts, scale
        self._scene: Scene | None = None
        self._view: AnyLabView | None = None
        self._connections: list[QMetaObject.Connection] = []
        self._given: Any = None
        self._start: Any = None  # the lab's state before anything that Undo can reach
        self._edited: Any = None  # its state after the last edit, which playback leaves alone
        self._kept: SavedAttempt | None = None  # as this panel last found or left it
        self._before_restart: SavedLab | None = None  # stays the attempt until there is a new one
        self._solution: object = None  # the state and the answers, as the solution left them
        self._allowed: list[Any] = []  # states that an attempt may start from
        self._peeked = self._wants_solution = self._credited = self.is_settled = False
        self._hints = 0  # how many show
        self.numbers = 0  # with which the task is given
        self.judgement: Judgement | None = None
        self.answers = Answers()
        self.fields = self.answers.fields
        self.feedback, self.remark, self.help, self.section = RichLabel(), Note(), Note(), Link()
        self.hint = Action(self, "Hint", self._show_hint)
        self.solution = Action(self, "Solution", self._ask_for_solution)
        self.seed = SeedField(NUMBERS)
        self._numbered = row(caption("Numbers"), self.seed)
        self._varying = text_button(Action(self, "Other numbers", self.seed.roll.trigger))
        self._numbers = row(self._varying, self._numbered)
        self._hint_button, self._solution_button = map(text_button, (self.hint, self.solution))
        self._buttons = row(self._hint_button, self._solution_button, None, self._numbers)
        parts = self.answers, self._buttons, self.feedback, self.remark, self.help, self.section
        stack(self, *parts, gap=9)
        self.answered.connect(Announcer(self, lambda: [self.feedback, self.remark, self.help]).stir)
        self.answers.changed.connect(self._take_answer)
        self.answers.wiped.connect(self._keep_wiped)
        self.seed.chosen.connect(self._vary)
        self.section.linkActivated.connect(self._ask_for_section)

    @property
    def task(self) -> str:
        return self._goal.task(self._given, self._exercise.target) if self._scene else ""

    @property
    def is_open(self) -> bool:
        """Whether the student has yet to do what it asks."""
        return self._scene is not None and not self.is_settled and not self._is_recorded

    @property
    def _goal(self) -> AnyGoal:
        assert self._scene
        return goal_of(self._scene, self.numbers)

    @property
    def _exercise(self) -> Exercise:
        assert self._shown.exercise
        return self._shown.exercise

    @property
    def _shown(self) -> Scene:
        assert self._scene
        return worded(self._scene, self.numbers)

    @property
    def _lab(self) -> AnyLabView | None:
        """That in which the attempt is made."""
        return self._view if self._scene and not self._scene.is_question else None

    @property
    def _keeps_silent(self) -> bool:
        """Trying answers until one passes would be no homework."""
        assert self._scene
        unkeyed = self._scene.is_question and not has_key(self._exercise)
        return unkeyed or (self._attempts.is_homework and bool(self._goal.asks))

    @property
    def _is_recorded(self) -> bool:
        return self._keeps_silent and self.answers.is_complete

    def begin(self, scene: Scene, view: AnyLabView | None) -> None:
        """The view already shows the scene."""
        self.detach()
        self._scene, self._hints, homework = scene, 0, self._attempts.is_homework
        goal, section = self._goal, self._exercise.section
        has_hint = bool(self._exercise.hint or goal.hint)
        has_solution = scene.is_task and not homework
        may_vary = varies(scene) and not (homework or self._attempts.are_anothers)
        self._numbers.setVisible(may_vary)
        self._hint_button.setVisible(has_hint)
        self._solution_button.setVisible(has_solution)
        self._buttons.setVisible(has_hint or has_solution or may_vary)
        solvable = goal.solve or scene.views[1:] or scene.answer
        self.solution.setEnabled(has_solution and bool(solvable))
        self.section.show_link(f"Read about it: {escape(shown_title(section, scene))}")
        self.section.setVisible(bool(section))
        self.show()
        self._connect(view)
        self._resume(self._attempts.numbers_for(scene))

    def attach(self, view: AnyLabView | None) -> None:
        """The view shows the scene again, as it is given."""
        self.detach()
        self._connect(view)
        if self._lab:
            self._resume(self.numbers)
        else:
            self.settled.emit(self.is_settled)

    def detach(self) -> None:
        for connection in self._connections:
            QObject.disconnect(connection)
        if self._view:
            self._view.document.permits = lambda _state: True
        if isinstance(self._view, PointLabView):
            self._view.tools.table.setChecked(False)
            self._view.point_table.allow_typing(True)
        self._view, self._connections, self._wants_solution = None, [], False

    def end(self) -> None:
        self.detach()
        self._scene, self.numbers = None, 0
        self.hide()

    def start_again(self) -> None:
        """From the solution, back to the attempt. From that, back to the task, as an edit."""
        assert self._scene
        if self._work == self._solution:
            self._resume(self.numbers)
        elif self._view and self._view.state != self._given:
            if (kept := self._kept) and kept.view:
                # A typed answer is marked against the lab as it shows, so that must be saved.
                self._before_restart = None if self._goal.asks else kept.view
                if self.judgement and self.judgement.passed:
                    self._attempts.set_aside[kept.exercise, kept.numbers] = kept.view
            self._view.adopt(given_view(self._scene, self.numbers), "Start again")
            self._view.notified.emit("Started again. Undo brings your attempt back.", False)

    def reveal_prediction(self) -> bool:
        """Without an answer. Whether there was one to reveal."""
        if hidden := bool(self._scene and not self._scene.is_task and not self.is_settled):
            self._settle(True)
            self._follow()
        return hidden

    def focus(self) -> bool:
        """Whether it has a field to take the focus."""
        field = self.answers.first_field if self._scene else None
        if field:
            field.setFocus()
        return field is not None

    def hide_help(self) -> None:
        """On paper, only the options are of use."""
        for part in (self._buttons, self.section):
            part.hide()
        self.setVisible(bool(self._scene and self._goal.asks and not self.answers.is_typed))

    def _connect(self, view: AnyLabView | None) -> None:
        assert self._scene
        self._view = view if self._scene.lab else None
        if not self._view:
            return
        lab, document = self._view.lab, self._view.document
        if isinstance(self._view, PointLabView):
            self._view.tools.snap.setChecked(self._goal.snaps)
            self._view.point_table.allow_typing(REORDERED not in self._goal.free)
            self._view.tools.table.setChecked(REORDERED in self._goal.free)
        document.permits = self._permits
        self._connections = [
            lab.updated.connect(self._follow),
            lab.jobs.busy_changed.connect(self._follow),
            document.changed.connect(self._keep_attempt),
            document.undo_stack.indexChanged.connect(self._follow_edit),
            document.refused.connect(self._explain_refusal),
        ]

    def _permits(self, state: Any) -> bool:
        scene = self._scene
        if scene is None or (scene.is_question and self.is_settled):
            return True
        return follows_task(scene, self._allowed, state)

    def _vary(self, numbers: int, typing: object) -> None:
        self.wanted.emit()
        if self._scene and typing is None:
            numbers = other_numbers(self._scene, self.numbers, numbers)
        if numbers != self.numbers:
            self._resume(numbers)
            assert self._kept
            self._attempts.keep(self._kept)  # even untouched, to remember the Numbers
            self._attempts.renumbered.emit()

    def _resume(self, numbers: int) -> None:
        """The task with these Numbers, and the attempt at it if there is one."""
        assert self._scene
        view, self.numbers = self._lab, numbers
        order = self._attempts.option_order(self._scene, numbers)
        self.answers.ask(self._shown, self._goal.asks, order, self.scale)
        scene, self._scene = self._scene, None  # nothing is judged or kept halfway
        given = given_view(scene, numbers) if scene.lab else None
        kept = self._attempts.at(scene).get(numbers)
        self._given = given and given.state
        self._allowed, self._solution = [self._given], None
        self._wants_solution = self._credited = False
        self._peeked, self.judgement = bool(kept and kept.peeked), None
        self.seed.show_value(numbers)
        # Unasked, the field would be taken for that of the answer.
        self._numbered.setVisible(bool(numbers) or self.seed.field.hasFocus())
        self._varying.setVisible(self._numbered.isHidden())
        self._settle(False)
        if view:
            assert given
            made = kept and kept.view
            fits = made and (self._peeked or follows_task(scene, self._allowed, made.state))
            solved = self._attempts.set_aside.get((scene.id, numbers))
            self._show_attempt(view, made if made and fits else given, solved)
        self.answers.show_texts(kept.typed if kept else (), self._attempts.wiped.get(scene.id, ""))
        self._scene, self._before_restart = scene, None
        self._kept = self._as_saved()
        self._show_hints()
        self._say("")
        self.task_changed.emit()
        self._follow()

    def _show_attempt(self, view: AnyLabView, shown: SavedLab, solved: SavedLab | None) -> None:
        """Undo cannot remove it, except to bring back a solved one that was started again."""
        first = solved or shown
        self._allowed += first.state, shown.state
        view.restore(first)
        if shown is not first:
            view.adopt(shown, "Start again")
        self._start, self._edited = first.state, shown.state

    @property
    def _work(self) -> tuple[object, tuple[str, ...]]:
        return self._lab and self._edited, self.answers.texts

    def _follow_edit(self, undo_steps: int) -> None:
        if self._view:
            self._edited = self._view.state if undo_steps else self._start
            self._keep_attempt()

    def _take_answer(self) -> None:
        if self._scene:
            self._keep_attempt()
            self.wanted.emit()
            self._follow()

    def _keep_wiped(self, text: str) -> None:
        if self._scene:
            self._attempts.wiped[self._scene.id] = text

    def _keep_attempt(self) -> None:
        """The solution never takes its place."""
        scene, view = self._scene, self._lab
        if scene is None or self._wants_solution or self._work == self._solution:
            return
        if view is None and not scene.is_question:
            return
        if (attempt := self._as_saved()) != self._kept:  # or it might undo another window's work
            self._kept = attempt
            self._attempts.keep(attempt)

    def _as_saved(self) -> SavedAttempt:
        assert self._scene
        view = self._lab
        is_built = view is not None and self._given not in (self._edited, view.state)
        return SavedAttempt(
            exercise=self._scene.id,
            lab=self._scene.lab,
            numbers=self.numbers,
            typed=self.answers.texts,
            view=view.saved() if view and is_built else self._before_restart,
            peeked=self._peeked,
        )

    def _attempt(self) -> Attempt[Any, Any]:
        state, result = (self._lab.state, self._lab.lab.result) if self._lab else (None, None)
        return Attempt(self._given, state, result, self._exercise.target, self.answers.values)

    def _follow(self) -> None:
        scene, view = self._scene, self._lab
        if scene is None or (not scene.is_question and (view is None or view.lab.jobs.busy)):
            return
        ready = not view or not (view.lab.result is None or view.lab.stopped or view.lab.error)
        attempt = self._attempt()
        unfit = self._goal.unfit(attempt.state)  # one of the scene's controls may lead away
        if self._wants_solution and ready and not unfit:
            self._show_solution()
            return
        self.judgement = None
        if unfit:
            self.judgement = Judgement(False, f"The task cannot be judged like this: {unfit}.")
        elif ready and len(attempt.typed) == len(self._goal.asks) and not self._keeps_silent:
            self.judgement = self._goal.judge(attempt)
        passed = bool(self.judgement and self.judgement.passed)
        if passed and scene.is_task and not self._credited:
            self._credited = True
            if not self._peeked:
                self.solved.emit(scene)
        if not self.is_settled and (passed if scene.is_task else bool(attempt.typed)):
            self._settle(True)
        self._show_judgement(scene)

    def _settle(self, settled: bool) -> None:
        self.is_settled = settled
        self.settled.emit(settled)

    def _show_judgement(self, scene: Scene) -> None:
        judgement = self.judgement
        passed = bool(judgement and judgement.passed)
        remarks = [judgement.remark] if judgement else []
        told = scene.is_question and (passed if scene.is_task else self.is_settled)
        if told:
            remarks.append(self._shown.answer)
        if judgement is None:
            words = feedback.RECORDED * self._is_recorded
        elif scene.is_task:
            words = feedback.on_task(judgement, self._peeked)
        else:
            words = feedback.on_prediction(judgement)
        self.answers.mark([told and option.right for option in self._exercise.options])
        self._say(words, "\n\n".join(filter(None, remarks)))

    def _say(self, words: str, remark: str = "") -> None:
        assert self._scene
        is_new = (words, remark) != (self.feedback.markup, self.remark.text)
        self.feedback.show_markup(words)
        self.feedback.setVisible(bool(words))
        self.remark.show_note(remark, self.scale, pictures=self._scene.pictures)
        self.remark.setVisible(bool(remark))
        if is_new:
            self.answered.emit()

    def _explain_refusal(self) -> None:
        self._say(feedback.REFUSED)

    def _ask_for_section(self) -> None:
        self.wanted.emit()
        self.section_wanted.emit(self._exercise.section)

    def _show_hint(self) -> None:
        self.wanted.emit()
        self._hints += 1
        self._show_hints()

    def _show_hints(self) -> None:
        hint = self._exercise.hint or self._goal.hint
        stages = [stage for stage in map(str.strip, notes.stages(hint)) if stage]
        self._show_help("\n\n".join(stages[: self._hints]))
        self.hint.setText("Next hint" if 0 < self._hints < len(stages) else "Hint")
        self.hint.setEnabled(self._hints < len(stages))

    def _show_help(self, note: str) -> None:
        assert self._scene
        self.help.show_note(note, self.scale, pictures=self._scene.pictures)
        self.help.setVisible(bool(note.strip()))
        self.answered.emit()

    def _ask_for_solution(self) -> None:
        """It is worked out from the given state, whose result may take a moment."""
        self.wanted.emit()
        self._peeked = self._wants_solution = True
        if view := self._lab:
            view.document.edit(self._given, "Show the solution", gesture=self)
            if view.lab.stopped:
                view.lab.analyse()
        self._follow()

    def _show_solution(self) -> None:
        assert self._scene
        goal, view = self._goal, self._lab
        solution = goal.solve(self._attempt()) if goal.solve else None
        scene = self._scene
        state, working = (solution.state, solution.working) if solution else (None, "")
        if scene.views[1:] and not self.numbers:
            state, working = scene.views[-1].state, ""
        # A question's answer comes as a remark, and that of a lab's task is for its own Numbers.
        written = not (solution if scene.is_question else self.numbers)
        self._hints = 0
        self._show_hints()
        self._show_help(f"{working}\n\n{self._shown.answer * written}")
        self._scene = None  # nothing is judged or kept halfway
        self.answers.show_values(solution.typed if solution else ())
        if view and state is not None:
            self._allowed.append(state)
            view.document.edit(state, "Show the solution", gesture=self, reframe=True)
        self._scene, self._wants_solution = scene, False
        self._solution = self._work
        self._settle(True)
        self._follow()
