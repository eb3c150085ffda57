"""A scene on the stage: its words alone, or beside a lab."""

from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from statlearn_app.contract.presentation import Presentation
from statlearn_app.labkit.lab_view import AnyLabView
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import Scene
from statlearn_app.lesson.wording import worded
from statlearn_app.runtime import theme
from statlearn_app.teaching import ties
from statlearn_app.teaching.exercises import feedback
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.exercises.panel import ExercisePanel
from statlearn_app.teaching.exercises.tasks import goal_of
from statlearn_app.teaching.stepper import LabStepper, Stepper
from statlearn_app.text import notes
from statlearn_app.widgets.layout import column, stack
from statlearn_app.widgets.typeset.note import Note

_TEXT, _LARGE_TEXT, _SLIDE_TEXT = 1.0, 1.1, 1.5  # a full slide shrinks to fit
_QUESTION_TEXT, _QUESTION_EMS = 1.2, 52
_LONG_NOTE = 200  # characters, from which the words get more of the width
_AS_WRITTEN = "*For the example as it was:*\n"


class Step(NamedTuple):
    """How far a scene has got: the breaks passed in its note, and the steps that its lab took."""

    words: int = 0
    lab: int = 0


START, END = Step(), Step(10**9, 10**9)


class SceneView(QFrame):
    moved = Signal()
    retied = Signal()  # its lab gives other numbers or colours to its words
    view: AnyLabView | None = None

    def __init__(self, attempts: Attempts, stepper: Stepper | None = None) -> None:
        super().__init__()
        self.stepper = stepper or Stepper(self)
        self.exercise, self._attempts = ExercisePanel(attempts), attempts
        self.wordless = False  # while a reader's column has the words and the exercise
        self.editing = True  # whether a click may add a point
        self.note, self.card, self._asked = Note(), Note(), Note(colour="muted")
        self._card = column(self._asked, self.card, margins=(12, 7, 10, 7), gap=3)
        self._card.setObjectName("card")
        self.tied = notes.Tied()
        self._passed = 0
        self.stepper.moved.connect(self.arrange)
        self.stepper.moved.connect(self.moved)
        self.exercise.task_changed.connect(self.arrange)
        self.exercise.settled.connect(self.stepper.reveal)

    @property
    def scene(self) -> Scene:
        assert self.stepper.scene
        return self.stepper.scene

    @property
    def worded(self) -> Scene:
        """With its macros, and with the numbers of the attempt at its exercise."""
        return worded(self.scene, self.exercise.numbers)

    @property
    def step(self) -> Step:
        return Step(self._passed, self.stepper.taken)

    @property
    def busy(self) -> bool:
        return False

    @property
    def finished(self) -> bool:
        return self._passed == len(notes.breaks(self.worded.note)) and self.stepper.answered

    def begin(self, scene: Scene, step: Step = START) -> None:
        breaks = notes.breaks(worded(scene).note)
        self._passed = min((END if scene.exercise else step).words, len(breaks))
        self.exercise.end()
        self.stepper.begin(scene, step.lab)
        if scene.exercise and not self.wordless:
            self.exercise.begin(scene, self.view)
            if step.lab:
                self.exercise.reveal_prediction()

    def forward(self) -> bool:
        """Whether the scene had a further step. The words go first."""
        waiting = notes.breaks(self.worded.note)[self._passed :]
        if self.scene.exercise:
            return False
        if not waiting:
            return self.stepper.forward()
        self._passed += 1
        if waiting[0] == "step":
            self.stepper.forward()
        self.stepper.moved.emit()
        return True

    def back(self) -> bool:
        passed = notes.breaks(self.worded.note)[: self._passed]
        ahead = self.stepper.taken - passed.count("step")
        if self.scene.exercise:
            return False
        if not passed:
            return self.stepper.back()
        if ahead > 0 and self.stepper.back():
            return True
        self._passed -= 1
        if passed[-1] == "step" and ahead >= 0:
            self.stepper.back()
        self.stepper.moved.emit()
        return True

    def arrange(self) -> None:
        raise NotImplementedError

    def light(self, target: str) -> None:
        """What a phrase names, or nothing."""

    def shut_down(self) -> None:
        self.stepper.stop()

    def _show_words(self, scale: float, card: str, centred: bool = False) -> None:
        """The question stays in sight above its answer."""
        scene = self.worded
        if self.wordless:
            scene, card = Scene(title=""), ""
        answering = bool(scene.answer) and self.stepper.answered and not scene.exercise
        if answering:
            card = _AS_WRITTEN * bool(self.stepper.what_if) + scene.answer
        presses = None if scene.exercise else self._passed
        self.note.show_note(scene.note, scale, presses, scene.pictures, centred)
        self.card.show_note(card, min(scale, 1.3), pictures=scene.pictures)
        self._asked.show_note(scene.question * answering, pictures=scene.pictures)
        self._asked.setVisible(bool(self._asked.text))
        self._card.setVisible(bool(card))


class Slide(SceneView):
    """Without its title it is centred, and a lone picture fills it."""

    def __init__(self, attempts: Attempts) -> None:
        super().__init__(attempts)
        self.setObjectName("paper")
        self.exercise.scale = _QUESTION_TEXT
        self._spring = QWidget()
        stack(self, (self.note, 1), self._card, self.exercise, (self._spring, 1), gap=9)

    def arrange(self) -> None:
        scene, layout = self.worded, self.layout()
        asks = scene.exercise is not None and not self.wordless
        assert isinstance(layout, QBoxLayout)
        layout.setStretch(0, int(not asks))
        self._spring.setVisible(asks)
        self.note.setVisible(bool(scene.note) or not asks)
        scale = _QUESTION_TEXT if asks else _SLIDE_TEXT
        self._show_words(scale, scene.question, "title" in scene.hidden)
        if self.wordless:  # where a lab would be
            self.note.show_note("No picture goes with this part.", _TEXT, centred=True)
        self._set_margins()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_margins()

    def _set_margins(self) -> None:
        lone = self.note.centred and notes.parse(self.note.frame).html == f"<p>{notes.PLACE}</p>"
        across, up = (0, 0) if lone else (self.width() // 20, self.height() // 32)
        top = up
        if self.stepper.scene and self.scene.exercise and not self.wordless:
            across = max(across, (self.width() - theme.em(_QUESTION_EMS)) // 2)
            top = self.height() // 10
        self.setContentsMargins(across, top, across, up)


class LabScene(SceneView):
    """Its lab is not the one in the tabs, so showing a scene never touches the user's work."""

    view: AnyLabView

    def __init__(self, lab: str, attempts: Attempts) -> None:
        view = registry.create(lab)
        super().__init__(attempts, LabStepper(view))
        self.view = view
        self._quoted, self._lit = ties.Quoted(), ""
        self._words = column(self.note, self._card, gap=9)
        view.enter_stage(self._words, self.exercise)
        stack(self, view)
        for changed in (view.lab.updated, view.lab.jobs.busy_changed):
            changed.connect(self.arrange)

    @property
    def busy(self) -> bool:
        return self.view.busy or self.stepper.playing

    def begin(self, scene: Scene, step: Step = START) -> None:
        if scene is not self.stepper.scene:
            self.light("")
        self._quoted = ties.quoted_by(scene)
        super().begin(scene, step)

    def light(self, target: str) -> None:
        if target or self._lit:
            self._lit, named = target, (self._quoted.lab, self.view.state, target)
            self.view.light(ties.objects_named(*named), ties.points_named(*named))

    def shut_down(self) -> None:
        super().shut_down()
        self.view.shut_down()

    def arrange(self) -> None:
        if self.stepper.scene is None:
            return
        scene = self.worded
        task, canvas = self.exercise.task, self.view.shows_points
        concealed = scene.conceals and not self.stepper.revealed
        if scene.exercise:
            in_curtain = scene.conceals and not (canvas or self.wordless or scene.is_question)
            stays_hidden = self._attempts.is_homework and bool(goal_of(scene).asks)
            prompt = task if in_curtain else feedback.on_curtain(scene, stays_hidden)
            card = "" if in_curtain else task
        else:
            prompt = scene.question or "What do you predict?"
            card = "" if concealed else scene.question
        roomy = "evidence" in scene.hidden and not scene.exercise
        self._show_words(_LARGE_TEXT if roomy else _TEXT, card)
        has_words = bool(self.note.text or self.card.text)
        self.note.setVisible(bool(self.note.text))
        self._words.setVisible(has_words)
        draws = "tools" in scene.controls or (scene.is_task and not scene.is_question)
        wanted = Presentation(
            scene.controls,
            scene.hidden,
            concealed=concealed,
            prompt=prompt,
            has_words=has_words or not self.exercise.isHidden(),
            has_long_words=roomy and len(scene.note) + len(scene.answer) >= _LONG_NOTE,
            has_options=scene.is_question,
            is_narrow=self.wordless,
            is_exercise=scene.exercise is not None,
            adds_points=draws or (self.editing and not self.wordless),
        )
        self.view.show_as(wanted)
        self._tie_words()

    def _tie_words(self) -> None:
        view, before = self.view, self.tied
        busy, withheld = view.lab.jobs.busy, view.presentation.withholds
        self.tied = ties.tied(self._quoted, view.state, view.result, busy, withheld)
        if self.tied != before or self.tied != notes.Tied():
            for note in self.findChildren(Note):
                note.tie(self.tied, self.light)
            self.light(self._lit)  # its points may have moved
        if self.tied != before:
            self.retied.emit()
