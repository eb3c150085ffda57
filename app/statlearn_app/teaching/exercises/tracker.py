"""Follows a student's attempt at one exercise, to keep it and to judge it as it changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QMetaObject, QObject, Signal

from statlearn_app.contract.goal import AnyGoal, Attempt, Judgement
from statlearn_app.contract.point_edits import REORDERED
from statlearn_app.labkit.canvas_view import CanvasView
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.lesson.questions import has_key
from statlearn_app.lesson.scene import Exercise, SavedAttempt, SavedLab, Scene
from statlearn_app.lesson.wording import worded
from statlearn_app.runtime.hand import hand
from statlearn_app.teaching.exercises.answers import Answers
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.exercises.tasks import follows_task, given_view, goal_of
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown

_Work = tuple[object, tuple[str, ...]]  # the lab's state, and the answers as they are typed


@dataclass
class _Sitting:
    """What is known of the attempt since its task was last taken up."""

    given: Any = None  # the lab's state in the task
    allowed: list[Any] = field(default_factory=list)  # states that an attempt may start from
    start: Any = None  # the lab's state before anything that Undo can reach
    edited: Any = None  # its state after the last edit, which playback leaves alone
    kept: SavedAttempt | None = None  # as it was last found or stored
    before_restart: SavedLab | None = None  # it stays the attempt until there is a new one
    solution: _Work | None = None  # as the solution left it
    awaits_solution: bool = False  # which is worked out from a result that is still to come
    has_peeked: bool = False
    is_credited: bool = False


class AttemptTracker(QObject):
    """Keeps and judges an attempt. A lab's goal is judged only while a lab is attached."""

    resumed = Signal()  # the task has been taken up, perhaps with other Numbers
    judged = Signal()
    solved = Signal(object)  # the scene: by the student, without the solution
    settled = Signal(bool)  # whether the answer may now be shown
    refused = Signal()  # an edit would have changed what the task gives
    solution_shown = Signal(str)  # with its working

    def __init__(self, parent: QObject, attempts: Attempts, answers: Answers) -> None:
        super().__init__(parent)
        self.scene: Scene | None = None
        self.numbers = 0  # with which the task is given
        self.judgement: Judgement | None = None
        self.is_settled = False
        self._attempts, self._answers = attempts, answers
        self._view: AnyLabView | None = None
        self._connections: list[QMetaObject.Connection] = []
        self._sitting = _Sitting()
        self._is_paused = False
        answers.wiped.connect(self._keep_wiped)

    @property
    def goal(self) -> AnyGoal:
        assert self.scene
        return goal_of(self.scene, self.numbers)

    @property
    def worded(self) -> Scene:
        assert self.scene
        return worded(self.scene, self.numbers)

    @property
    def exercise(self) -> Exercise:
        assert self.worded.exercise
        return self.worded.exercise

    @property
    def task(self) -> Markdown:
        if not self.is_listening:
            return Markdown("")
        return self.goal.task_on_screen(self._sitting.given, self.exercise.target)

    @property
    def is_listening(self) -> bool:
        """Whether there is an exercise, and changes to its lab or answers are the student's."""
        return self.scene is not None and not self._is_paused

    @property
    def has_peeked(self) -> bool:
        return self._sitting.has_peeked

    @property
    def is_open(self) -> bool:
        """Whether the student has yet to do what the exercise asks."""
        return self.scene is not None and not self.is_settled and not self.is_recorded

    @property
    def is_recorded(self) -> bool:
        """Whether there is a whole answer, about which nothing may be said."""
        return self._keeps_silent and self._answers.is_complete

    @property
    def is_revealed(self) -> bool:
        """Whether the answer shows because it was asked for, and not because it was given."""
        if not (self.scene and self.is_settled):
            return False
        return self._shows_solution if self.scene.is_task else not self._answers.values

    def begin(self, scene: Scene, view: AnyLabView | None) -> None:
        """Take up an exercise. The view, if there is one, already shows its scene."""
        self.detach()
        self.scene = scene
        self._connect(view)
        self._resume(self._attempts.numbers_for(scene))

    def attach(self, view: AnyLabView | None) -> None:
        """Go on in a view that shows the scene again, as it is given."""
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
        if isinstance(self._view, CanvasView):
            self._view.tools.table.setChecked(False)
            self._view.point_table.allow_typing(True)
        self._view, self._connections, self._sitting.awaits_solution = None, [], False

    def end(self) -> None:
        self.detach()
        self.scene, self.numbers = None, 0

    def vary(self, numbers: int) -> None:
        """Take up the task with other Numbers."""
        if numbers != self.numbers:
            self._resume(numbers)
            assert self._sitting.kept
            self._attempts.keep(self._sitting.kept)  # even untouched, to remember the Numbers
            self._attempts.renumbered.emit()

    def start_again(self, clears_answer: bool = False) -> None:
        """Go from the solution back to the attempt, or from that back to the task, as an edit.

        A chosen or typed answer has no Undo, so it goes only if asked for. A written one stays.
        """
        assert self.scene
        sitting = self._sitting
        if self._shows_solution:
            self._resume(self.numbers)
        elif clears_answer and any(self._answers.texts) and not self.scene.is_written:
            self._answers.show_texts(())
            self.keep()
            self._resume(self.numbers)
        elif self._view and self._view.state != sitting.given:
            if (kept := sitting.kept) and kept.view:
                # A typed answer is marked against the lab as it shows, so that must be saved.
                sitting.before_restart = None if self.goal.asks else kept.view
                if self.judgement and self.judgement.passed:
                    self._attempts.undoable.solved[kept.exercise, kept.numbers] = kept.view
            self._view.adopt(given_view(self.scene, self.numbers), "Start again")
            self._view.notified.emit("Started again. Undo brings your attempt back.", False)

    def reveal(self) -> None:
        """Show how a prediction turns out, or the solution of a task.

        A solution is worked out from the given state, whose result may take a moment.
        """
        assert self.scene
        if self.scene.is_task:
            self._sitting.has_peeked = self._sitting.awaits_solution = True
            if view := self._lab:
                view.document.edit(self._sitting.given, "Show the solution", gesture=self)
                if view.lab.stopped:
                    view.lab.analyse()
        else:
            self._settle(True)
        self.judge()

    def keep(self) -> None:
        """Store the attempt. The solution never takes its place."""
        sitting, scene = self._sitting, self.scene
        if scene is None or self._is_paused or sitting.awaits_solution or self._shows_solution:
            return
        if self._lab is None and not scene.is_question:
            return
        if (attempt := self._as_saved()) != sitting.kept:  # or it might undo another window's work
            sitting.kept = attempt
            self._attempts.keep(attempt)

    def judge(self) -> None:
        """Judge the attempt as it stands, unless its lab is still computing."""
        scene, view, sitting = self.scene, self._lab, self._sitting
        if scene is None or self._is_paused:
            return
        if not scene.is_question and (view is None or view.lab.jobs.busy):
            return
        ready = not view or not (view.lab.result is None or view.lab.stopped or view.lab.error)
        attempt = self._attempt()
        unfit = self.goal.unfit(attempt.state)  # one of the scene's controls may lead away
        if sitting.awaits_solution and ready and not unfit:
            self._show_solution()
            return
        self.judgement = None
        if unfit:
            self.judgement = Judgement(
                False, Markup(f"The task cannot be judged like this: {unfit}.")
            )
        elif ready and len(attempt.typed) == len(self.goal.asks) and not self._keeps_silent:
            self.judgement = self.goal.judge(attempt)
        # A drag that only passes through a solution has not found one.
        passed = bool(self.judgement and self.judgement.passed) and not hand().is_dragging
        if passed and scene.is_task and not sitting.is_credited:
            sitting.is_credited = True
            if not sitting.has_peeked:
                self.solved.emit(scene)
        if not self.is_settled and (passed if scene.is_task else bool(attempt.typed)):
            self._settle(True)
        self.judged.emit()

    @property
    def _lab(self) -> AnyLabView | None:
        """The view in which the attempt is made. A question's lab only illustrates it."""
        return self._view if self.scene and not self.scene.is_question else None

    @property
    def _keeps_silent(self) -> bool:
        """Whether answers go unjudged. Trying them until one passes would be no homework."""
        assert self.scene
        unkeyed = self.scene.is_question and not has_key(self.exercise)
        return unkeyed or (self._attempts.is_homework and bool(self.goal.asks))

    @property
    def _work(self) -> _Work:
        return self._lab and self._sitting.edited, self._answers.texts

    @property
    def _shows_solution(self) -> bool:
        return self._work == self._sitting.solution

    @contextmanager
    def _paused(self) -> Iterator[None]:
        """While the lab and the answers are being set, nothing is judged, kept or refused."""
        self._is_paused = True
        try:
            yield
        finally:
            self._is_paused = False

    def _connect(self, view: AnyLabView | None) -> None:
        assert self.scene
        self._view = view if self.scene.lab else None
        if not self._view:
            return
        lab, document = self._view.lab, self._view.document
        if isinstance(self._view, CanvasView):
            self._view.tools.snap.setChecked(self.goal.snaps)
            self._view.point_table.allow_typing(REORDERED not in self.goal.free)
            self._view.tools.table.setChecked(REORDERED in self.goal.free)
        document.permits = self._permits
        self._connections = [
            lab.updated.connect(self.judge),
            lab.jobs.busy_changed.connect(self.judge),
            hand().emptied.connect(self._credit_after_drag),
            document.changed.connect(self.keep),
            document.undo_stack.indexChanged.connect(self._follow_edit),
            document.refused.connect(self.refused),
        ]

    def _permits(self, state: Any) -> bool:
        scene = self.scene
        if scene is None or self._is_paused or (scene.is_question and self.is_settled):
            return True
        return follows_task(scene, self._sitting.allowed, state)

    def _resume(self, numbers: int) -> None:
        """Show the task with these Numbers, and the attempt at it if there is one."""
        assert self.scene
        scene, self.numbers, self.judgement = self.scene, numbers, None
        order = self._attempts.option_order(scene, numbers)
        self._answers.ask(self.worded, self.goal.asks, order)
        given = given_view(scene, numbers) if scene.lab else None
        kept, state = self._attempts.at(scene).get(numbers), given and given.state
        self._sitting = _Sitting(state, [state], has_peeked=bool(kept and kept.peeked))
        with self._paused():
            self._settle(False)
            if given and self._lab:
                self._show_attempt(self._lab, given, kept.view if kept else None)
            wiped = self._attempts.undoable.wiped.get(scene.id, "")
            self._answers.show_texts(kept.typed if kept else (), wiped)
        self._sitting.kept = self._as_saved()
        self.resumed.emit()
        self.judge()

    def _show_attempt(self, view: AnyLabView, given: SavedLab, made: SavedLab | None) -> None:
        """Show the attempt in the lab, where Undo leads at most to a solved one before it."""
        assert self.scene
        sitting = self._sitting
        fits = made and (self.has_peeked or follows_task(self.scene, sitting.allowed, made.state))
        shown = made if made and fits else given
        first = self._attempts.undoable.solved.get((self.scene.id, self.numbers), shown)
        sitting.allowed += first.state, shown.state
        view.restore(first)
        if shown is not first:
            view.adopt(shown, "Start again")
        sitting.start, sitting.edited = first.state, shown.state

    def _show_solution(self) -> None:
        assert self.scene
        scene, goal, view, sitting = self.scene, self.goal, self._lab, self._sitting
        solution = goal.solve(self._attempt()) if goal.solve else None
        state, working = (solution.state, solution.working) if solution else (None, "")
        if scene.views[1:] and not self.numbers:
            state, working = scene.views[-1].state, ""
        # A question's answer comes as a remark, and that of a lab's task is for its own Numbers.
        has_written_answer = not (solution if scene.is_question else self.numbers)
        self.solution_shown.emit(f"{working}\n\n{self.worded.answer if has_written_answer else ''}")
        with self._paused():
            self._answers.show_values(solution.typed if solution else ())
            if view and state is not None:
                sitting.allowed.append(state)
                view.document.edit(state, "Show the solution", gesture=self, reframe=True)
        sitting.awaits_solution, sitting.solution = False, self._work
        self._settle(True)
        self.judge()

    def _credit_after_drag(self) -> None:
        if self.judgement and self.judgement.passed and not self._sitting.is_credited:
            self.judge()

    def _follow_edit(self, undo_steps: int) -> None:
        if self._view:
            self._sitting.edited = self._view.state if undo_steps else self._sitting.start
            self.keep()

    def _keep_wiped(self, text: str) -> None:
        if self.scene and not self._is_paused:
            self._attempts.undoable.wiped[self.scene.id] = text

    def _as_saved(self) -> SavedAttempt:
        assert self.scene
        view, sitting = self._lab, self._sitting
        is_built = view is not None and sitting.given not in (sitting.edited, view.state)
        return SavedAttempt(
            exercise=self.scene.id,
            lab=self.scene.lab,
            numbers=self.numbers,
            typed=self._answers.texts,
            view=view.saved() if view and is_built else sitting.before_restart,
            peeked=sitting.has_peeked,
        )

    def _attempt(self) -> Attempt[Any, Any]:
        state, result = (self._lab.state, self._lab.lab.result) if self._lab else (None, None)
        given, target = self._sitting.given, self.exercise.target
        return Attempt(given, state, result, target, self._answers.values)

    def _settle(self, settled: bool) -> None:
        self.is_settled = settled
        self.settled.emit(settled)
