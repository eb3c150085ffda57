"""One lab on the stage, with a scene's words beside its picture."""

from PySide6.QtWidgets import QWidget

from statlearn_app.contract.presentation import Presentation
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import Scene
from statlearn_app.teaching.attempts import Attempts
from statlearn_app.teaching.exercise_panel import ExercisePanel
from statlearn_app.teaching.stepper import Stepper
from statlearn_app.widgets.layout import column, stack
from statlearn_app.widgets.typeset.note import Note

_TEXT, _LARGE_TEXT = 1.1, 1.25


class SceneView(QWidget):
    """Its lab is not the one in the tabs, so showing a scene never touches the user's work."""

    def __init__(self, lab: str, attempts: Attempts) -> None:
        super().__init__()
        self.view = registry.create(lab)
        self.stepper, self.exercise = Stepper(self.view), ExercisePanel(self.view, attempts)
        self.note, self.card = Note(_TEXT), Note(_TEXT)
        self._asked = Note(0.95, "muted")
        self._card = column(self._asked, self.card, margins=(12, 7, 10, 7), gap=3)
        self._card.setObjectName("card")
        self._words = column(self.note, self._card, gap=9)
        self.view.enter_stage(self._words, self.exercise)
        stack(self, self.view)
        self.stepper.moved.connect(self._arrange)
        self.view.lab.updated.connect(self._arrange)
        self.view.lab.jobs.busy_changed.connect(self._arrange)
        self.exercise.task_changed.connect(self._arrange)
        self.exercise.settled.connect(self.stepper.reveal)

    @property
    def busy(self) -> bool:
        return self.view.busy or self.stepper.playing

    def begin(self, scene: Scene, at_end: bool = False) -> None:
        self.exercise.end()
        self.stepper.begin(scene, at_end)
        if scene.exercise:
            self.exercise.begin(scene)

    def _arrange(self) -> None:
        scene = self.stepper.scene
        if scene is None:
            return
        task, canvas = self.exercise.task, self.view.shows_points
        if scene.exercise:
            prompt = "The answer is hidden until you have found it." if canvas else task
            card = task if canvas or not scene.conceals else ""
        else:
            prompt = scene.question or "What do you predict?"
            card = "" if scene.conceals else scene.question
            card = scene.answer if scene.answer and self.stepper.answered else card
        roomy = "evidence" in scene.hidden and not scene.exercise
        self.note.show_note(scene.note, _LARGE_TEXT if roomy else _TEXT)
        self.card.show_note(card, _LARGE_TEXT if roomy else _TEXT)
        answering = not scene.exercise and card not in ("", scene.question)
        self._asked.show_note(" ".join(scene.question.splitlines()) * answering)
        self._asked.setVisible(bool(self._asked.text))
        self.note.setVisible(bool(scene.note))
        self._card.setVisible(bool(card))
        self._words.setVisible(bool(scene.note or card))
        wanted = Presentation(
            scene.controls,
            scene.hidden,
            concealed=scene.conceals and not self.stepper.revealed,
            prompt=prompt,
            has_words=bool(scene.note or card or scene.answer or scene.exercise),
            is_exercise=scene.exercise is not None,
        )
        self.view.show_as(wanted)
