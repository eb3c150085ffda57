"""The widgets of an exercise: its answers, its buttons, and the feedback and help below them."""

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QWidget

from statlearn_app.labkit.view import AnyLabView
from statlearn_app.lesson.questions import has_key, solution
from statlearn_app.lesson.scene import NUMBERS, Scene
from statlearn_app.lesson.steps import first_too_early
from statlearn_app.lesson.wording import shown_title
from statlearn_app.runtime import theme
from statlearn_app.teaching.exercises import feedback
from statlearn_app.teaching.exercises.answers import Answers
from statlearn_app.teaching.exercises.attempts import Attempts, Purpose
from statlearn_app.teaching.exercises.tasks import goal_of, varies
from statlearn_app.teaching.exercises.tracker import AttemptTracker
from statlearn_app.teaching.exercises.trial import other_numbers
from statlearn_app.text import notes
from statlearn_app.text.markup import Markup, escape
from statlearn_app.text.notations import Markdown
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.controls.seed import SeedField
from statlearn_app.widgets.layout import row, stack
from statlearn_app.widgets.screen_reader import Announcer
from statlearn_app.widgets.typeset.gauge import Gauge
from statlearn_app.widgets.typeset.labels import Link, RichLabel
from statlearn_app.widgets.typeset.note import Note

_GAP = 9


class ExercisePanel(QWidget):
    """Shows an exercise, and what its `tracker` finds about the attempt."""

    task_changed = Signal()
    answered = Signal()  # with other feedback or help
    step_moved = Signal()  # in an ordering, whose feedback may be as it was
    wanted = Signal()  # the student turns to it, so its lab must be attached
    section_wanted = Signal(str)

    def __init__(self, attempts: Attempts, scale: float = 1.0) -> None:
        super().__init__()
        self._attempts, self._scale = attempts, scale
        self._hints = 0  # how many show
        self._has_buttons = self._has_section = self._is_brief = False
        self.answers = Answers(scale)
        self.tracker = AttemptTracker(self, attempts, self.answers)
        self.fields = self.answers.fields
        self.feedback, self.remark, self.help, self.section = RichLabel(), Note(), Note(), Link()
        self._last_remark, self._last_help = Gauge(self), Gauge(self)
        self.hint = Action(self, "Hint", self._show_next_hint)
        self.solution = Action(self, "Solution", self._ask_for_solution)
        self.seed = SeedField(NUMBERS)
        self._numbered = row(caption("Numbers"), self.seed)
        self._varying = text_button(Action(self, "Other numbers", self.seed.roll.trigger))
        self._numbers = row(self._varying, self._numbered)
        self._hint_button, self._solution_button = map(text_button, (self.hint, self.solution))
        self._buttons = row(self._hint_button, self._solution_button, None, self._numbers)
        parts = self.answers, self._buttons, self.feedback, self.remark, self.help, self.section
        stack(self, *parts, gap=_GAP)
        self.answered.connect(
            Announcer(self, lambda: [self.feedback, self.remark, self.help]).announce_soon
        )
        self.answers.changed.connect(self._take_answer)
        self.seed.chosen.connect(self._vary)
        self.section.linkActivated.connect(self._ask_for_section)
        self.tracker.resumed.connect(self._show_task)
        self.tracker.judged.connect(self._show_judgement)
        self.tracker.refused.connect(self._explain_refusal)
        self.tracker.solution_shown.connect(self._show_working)

    @property
    def task(self) -> Markdown:
        return self.tracker.task

    @property
    def has_task(self) -> bool:
        return self.tracker.scene is not None

    @property
    def spans_to_show(self) -> list[tuple[int, int]]:
        """After a step was moved: the step that the reply names, the reply, and the moved step."""
        if not (steps := self.answers.steps) or not steps.moved:
            return []
        top = steps.mapTo(self, QPoint()).y()
        early, moved = ([(top + a, top + b) for a, b in spans] for spans in steps.spans())
        said = [one.geometry() for one in (self.remark, self.feedback) if not one.isHidden()]
        return [*early, *((one.top(), one.bottom()) for one in said), *moved]

    def begin(self, scene: Scene, view: AnyLabView | None) -> None:
        """Show an exercise. The view, if there is one, already shows its scene."""
        assert scene.exercise
        goal, section, self._hints = goal_of(scene), scene.exercise.section, 0
        has_hint = bool(scene.exercise.hint or goal.hint)
        has_solution = scene.is_task and not self._attempts.is_homework
        may_vary = varies(scene) and self._attempts.allows_other_numbers
        self._numbers.setVisible(may_vary)
        self._hint_button.setVisible(has_hint)
        self._solution_button.setVisible(has_solution)
        self._has_buttons, self._has_section = has_hint or has_solution or may_vary, bool(section)
        self._is_brief = False
        self._buttons.setVisible(self._has_buttons)
        solvable = goal.solve or scene.views[1:] or scene.answer
        self.solution.setEnabled(has_solution and bool(solvable))
        self.section.show_link(Markup(f"Read about it: {escape(shown_title(section, scene))}"))
        self.section.setVisible(bool(section))
        self.show()
        self.tracker.begin(scene, view)
        if self.answers.steps:
            self.answers.steps.advice.setVisible(self._attempts.purpose is not Purpose.REVIEW)

    def end(self) -> None:
        self.tracker.end()
        self.hide()

    def set_scale(self, scale: float, fields: float) -> None:
        """Set the size of its words, and that of its typed answers."""
        self._scale = scale
        self.answers.set_scale_of_fields(fields)
        for part in (self.answers, self.remark, self.help):
            part.set_scale(scale)

    def shrink_to(self, share: float) -> None:
        for note in (self.remark, self.help):
            note.shrink_to(share)
        for line in self.answers.rows:
            line.shrink_to(share)

    def set_brief(self, is_brief: bool) -> None:
        """Leave out what a hall can spare: the link, and what an answer makes needless."""
        if self.has_task and (is_brief or self._is_brief):
            self._is_brief = is_brief
            self.section.setVisible(self._has_section and not is_brief)
            self._buttons.setVisible(self._has_buttons and not (is_brief and self.is_over))
            self.answers.pass_over_others(is_brief and self._may_pass_over)

    @property
    def is_over(self) -> bool:
        """Whether it is a question whose answer shows."""
        return self.has_task and self.tracker.is_settled and self.tracker.worded.is_question

    @property
    def _may_pass_over(self) -> bool:
        return self.is_over and not self.tracker.worded.is_on_proof  # whose steps are all needed

    def final_height(self, width: int, share: float, is_answered: bool, is_brief: bool) -> int:
        """Measure it with its words at that share, once the right answer shows or before that."""
        if not self.has_task:
            return 0
        scene = self.tracker.worded
        right = [one.feedback for one in self.tracker.exercise.options if one.right]
        right = [] if scene.is_ordering else right  # whose feedback is on a wrong place
        remark = Markdown("\n\n".join(filter(None, [*right[:1], scene.answer])))
        remark = remark if scene.is_question else Markdown("")  # no press solves a lab's task
        self._last_remark.show_note(remark, self._scale, pictures=scene.pictures)
        before = () if self.tracker.is_settled else (self.remark,)  # on a wrong answer
        remarks = (self._last_remark, self.remark) if is_answered else before
        has_buttons = self._has_buttons and not (is_brief and self.is_over)
        is_worked = scene.is_question and scene.is_task and has_key(self.tracker.exercise)
        worked = solution(self.tracker.scene or scene, self.tracker.numbers) if is_worked else None
        self._last_help.show_note(worked.working if worked else Markdown(""), self._scale)
        helps = (self._last_help, self.help) if is_answered else (self.help,)
        heights = [
            self.answers.height_at(width, share, is_brief and self._may_pass_over),
            self._buttons.sizeHint().height() if has_buttons else 0,
            self.section.heightForWidth(width) if self._has_section and not is_brief else 0,
            theme.em(1.3),  # the line that says whether it is right
            max((note.height_at(width, share) for note in remarks), default=0),
            max(note.height_at(width, share) for note in helps),
        ]
        return sum(height + _GAP for height in heights if height)

    def focus(self) -> bool:
        """Give the focus to the first field, and say whether there is one."""
        field = self.answers.first_field if self.has_task else None
        if field:
            field.setFocus()
        return field is not None

    def _show_task(self) -> None:
        numbers = self.tracker.numbers
        self.seed.show_value(numbers)
        # Unasked, the field would be taken for that of the answer.
        shows_field = bool(numbers) or self.seed.field.hasFocus()
        self._numbered.setVisible(shows_field)
        self._varying.setVisible(not shows_field)
        self._show_hints()
        self._say(Markup(""))
        self.task_changed.emit()

    def _show_judgement(self) -> None:
        tracker = self.tracker
        scene, judgement = tracker.worded, tracker.judgement
        passed = bool(judgement and judgement.passed)
        remarks = [judgement.remark] if judgement else []
        told = scene.is_question and (passed if scene.is_task else tracker.is_settled)
        if told:
            remarks.append(scene.answer)
        if judgement is None:
            words = feedback.RECORDED if tracker.is_recorded else Markup("")
        elif scene.is_task:
            words = feedback.on_task(judgement, tracker.has_peeked)
        else:
            words = feedback.on_prediction(judgement)
        options, too_early = tracker.exercise.options, None
        if scene.is_ordering and judgement:
            too_early = first_too_early(options, [int(n) - 1 for n in self.answers.values])
        self.answers.mark([told and option.right for option in options], too_early)
        self._say(words, *remarks)

    def _say(self, words: Markup, *remarks: Markdown) -> None:
        remark = Markdown("\n\n".join(filter(None, remarks)))
        is_new = (words, remark) != (self.feedback.markup, self.remark.text)
        self.feedback.show_markup(words)
        self.feedback.setVisible(bool(words))
        self.remark.show_note(remark, self._scale, pictures=self.tracker.worded.pictures)
        self.remark.setVisible(bool(remark))
        if is_new:
            self.answered.emit()

    def _show_hints(self) -> None:
        hint = self.tracker.exercise.hint or self.tracker.goal.hint
        stages = [stage for stage in map(str.strip, notes.stages(hint)) if stage]
        self._show_help(Markdown("\n\n".join(stages[: self._hints])))
        self.hint.setText("Next hint" if 0 < self._hints < len(stages) else "Hint")
        self.hint.setEnabled(self._hints < len(stages))

    def _show_working(self, note: Markdown) -> None:
        self._hints = 0
        self._show_hints()
        self._show_help(note)

    def _show_help(self, note: Markdown) -> None:
        if self.answers.steps:
            self.answers.steps.moved = None  # the help matters more now
        self.help.show_note(note, self._scale, pictures=self.tracker.worded.pictures)
        self.help.setVisible(bool(note.strip()))
        self.answered.emit()

    def _explain_refusal(self) -> None:
        self._say(feedback.REFUSED)

    def _take_answer(self) -> None:
        if self.tracker.is_listening:
            self.tracker.keep()
            self.wanted.emit()
            self.tracker.judge()
            if self.tracker.worded.is_ordering:
                self.step_moved.emit()

    def _vary(self, numbers: int, typing: object) -> None:
        self.wanted.emit()
        if self.tracker.scene and typing is None:
            numbers = other_numbers(self.tracker.scene, self.tracker.numbers, numbers)
        self.tracker.vary(numbers)

    def _show_next_hint(self) -> None:
        self.wanted.emit()
        self._hints += 1
        self._show_hints()

    def _ask_for_solution(self) -> None:
        self.wanted.emit()
        self.tracker.reveal()

    def _ask_for_section(self) -> None:
        self.wanted.emit()
        self.section_wanted.emit(self.tracker.exercise.section)
