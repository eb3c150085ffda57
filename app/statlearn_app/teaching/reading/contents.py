"""The chapters of a lesson, with how far the reader has got in each."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QProgressBar, QWidget

from statlearn_app.lesson.scene import Scenes
from statlearn_app.runtime import theme
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.exercises.progress import Progress
from statlearn_app.teaching.reading.chapters import chapter_title, chapters_of
from statlearn_app.text.markup import Markup, escape, tint
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.layout import column, scrolling, stack
from statlearn_app.widgets.typeset.labels import RichLabel

_COLUMNS = 3
_ADVICE = Markup(
    "Read on the left, and try things on the right: the picture follows the text. "
    "Your place and your answers are kept."
)


class ChapterCard(QFrame):
    chosen = Signal()

    def __init__(
        self, scenes: Scenes, chapter: range, progress: Progress, attempts: Attempts
    ) -> None:
        super().__init__()
        own = scenes[chapter.start : chapter.stop]
        read = min(progress.scenes_read(own[0]), len(own))
        tasks = sum(scene.is_task for scene in own)
        verb, counts = (
            ("attempted", attempts.is_attempted)
            if attempts.is_homework
            else ("solved", progress.has_solved)
        )
        solved = sum(counts(scene) for scene in own if scene.is_task)
        done = read == len(own) and solved == tasks
        how_far = "Read" if read == len(own) else f"{read} of {len(own)} parts read"
        facts = [how_far, f"{solved} of {counted(tasks, 'exercise')} {verb}"]
        if is_new := read <= (len(own) > 1) and not solved:  # the first part shows unasked
            sizes = {"part": len(own) - tasks, "exercise": tasks}
            facts = [counted(size, noun) for noun, size in sizes.items() if size]
        title = chapter_title(scenes, chapter)
        self.title = RichLabel(
            Markup(f"<big><b>{escape(title)}{tint(' ✓', 'good') if done else ''}</b></big>")
        )
        self.status = RichLabel(Markup(" · ".join(facts[: 1 + bool(tasks)])), "muted")
        bar = QProgressBar(maximum=len(own) + tasks, textVisible=False)
        bar.setValue(0 if is_new else read + solved)
        bar.setAccessibleName("Progress")
        stack(self, self.title, None, self.status, bar, margins=(14, 11, 14, 12), gap=5)
        self.setObjectName("option")
        self.setMinimumHeight(theme.em(7))
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        for part in (self.title, self.status):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit()
        else:
            event.ignore()


class Contents(QFrame):
    chosen = Signal(object)  # a chapter

    def __init__(self, progress: Progress, attempts: Attempts) -> None:
        super().__init__()
        self._progress, self._attempts = progress, attempts
        self.setObjectName("paper")
        self.cards: list[ChapterCard] = []
        self._grid = QGridLayout(holder := QWidget())
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(14)
        for at in range(_COLUMNS):
            self._grid.setColumnStretch(at, 1)
        page = column(RichLabel(_ADVICE), holder, None, margins=(40, 22, 40, 16), gap=18)
        stack(self, scrolling(page))

    def list_chapters(self, scenes: Scenes, number: int) -> None:
        """List the chapters, and make that of scene `number` stand out."""
        for card in self.cards:
            card.hide()
            card.deleteLater()
        self.cards = []
        for at, chapter in enumerate(chapters_of(scenes)):
            self.cards.append(card := ChapterCard(scenes, chapter, self._progress, self._attempts))
            card.setProperty("state", "chosen" if number in chapter else "")
            card.chosen.connect(partial(self.chosen.emit, chapter))
            self._grid.addWidget(card, *divmod(at, _COLUMNS))
            card.show()
            if number in chapter:
                card.setFocus()
