"""A scene of words and pictures alone."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from statlearn_app.runtime import theme
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.scene_view import SceneView
from statlearn_app.text import notes
from statlearn_app.text.notations import Markdown
from statlearn_app.widgets.layout import stack

_TEXT, _SLIDE_TEXT = 1.0, 1.5  # a full slide shrinks to fit
_QUESTION_TEXT, _QUESTION_EMS = 1.2, 52
_NO_PICTURE = Markdown("No picture goes with this part.")


class Slide(SceneView):
    """A scene without a lab. Without its title it is centred, and a lone picture fills it."""

    def __init__(self, attempts: Attempts) -> None:
        super().__init__(attempts, _QUESTION_TEXT)
        self.setObjectName("paper")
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
            self.note.show_note(_NO_PICTURE, _TEXT, centred=True)
        self._set_margins()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_margins()

    def _set_margins(self) -> None:
        lone = self.note.centred and notes.parse(self.note.frame).html == f"<p>{notes.PLACE}</p>"
        across, up = (0, 0) if lone else (self.width() // 20, self.height() // 32)
        top = up
        if self.scene.exercise and not self.wordless:
            across = max(across, (self.width() - theme.em(_QUESTION_EMS)) // 2)
            top = self.height() // 10
        self.setContentsMargins(across, top, across, up)
