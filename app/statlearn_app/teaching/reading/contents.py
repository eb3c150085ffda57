"""The chapters of a lesson, with how far the reader has got in each."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QProgressBar, QSizePolicy, QWidget

from statlearn_app.lesson.scene import Scenes
from statlearn_app.runtime import theme
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.exercises.progress import Progress
from statlearn_app.teaching.reading.chapters import (
    chapter_question,
    chapter_title,
    chapters_of,
    pictured_pages,
)
from statlearn_app.text.markup import Markup, escape, tint
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.layout import column, row, scrolling, stack
from statlearn_app.widgets.page_pictures import picture_of
from statlearn_app.widgets.typeset.labels import RichLabel

_COLUMNS = 3
_ADVICE = Markup(
    "Read on the left, and try things on the right: the picture follows the text, and a click on "
    "a paragraph brings its picture back. Your place and your answers are kept."
)


class _PagePicture(QWidget):
    def __init__(self, lab: str, page: str) -> None:
        super().__init__()
        self.page = lab, page
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(9), theme.em(5.5))

    def paintEvent(self, event: QPaintEvent) -> None:
        picture = picture_of(*self.page)
        size = picture.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        ratio = self.devicePixelRatio()
        smooth = picture.scaled(size * ratio, mode=Qt.TransformationMode.SmoothTransformation)
        place = QRectF(0, (self.height() - size.height()) / 2, size.width(), size.height())
        with QPainter(self) as painter:
            painter.drawPixmap(place, smooth, QRectF(smooth.rect()))


class ChapterCard(QFrame):
    chosen = Signal()

    def __init__(
        self,
        scenes: Scenes,
        chapter: range,
        page: tuple[str, str] | None,
        progress: Progress,
        attempts: Attempts,
    ) -> None:
        super().__init__()
        own = scenes[chapter.start : chapter.stop]
        read = progress.scenes_read(own)
        tasks = sum(scene.is_task for scene in own)
        verb, counts = (
            ("attempted", attempts.is_attempted)
            if attempts.is_homework
            else ("solved", progress.has_solved)
        )
        solved = sum(counts(scene) for scene in own if scene.is_task)
        done = read == len(own) and solved == tasks
        parts, parts_read = len(own) - tasks, sum(not scene.is_task for scene in own[:read])
        how_far = (
            "Read" if parts_read == parts else f"{parts_read} of {counted(parts, 'part')} read"
        )
        facts = [how_far, f"{solved} of {counted(tasks, 'exercise')} {verb}"]
        if is_new := read <= (len(own) > 1) and not solved:  # the first part shows unasked
            sizes = {"part": parts, "exercise": tasks}
            facts = [counted(size, noun) for noun, size in sizes.items() if size]
        title = chapter_title(scenes, chapter)
        self.title = RichLabel(
            Markup(f"<b>{escape(title)}{tint(' ✓', 'good') if done else ''}</b>")
        )
        self.question = RichLabel(escape(chapter_question(scenes, chapter)))
        self.picture = _PagePicture(*page) if page else None
        self.status = RichLabel(Markup(" · ".join(facts[: 1 + bool(tasks)])), "muted")
        bar = QProgressBar(maximum=len(own) + tasks, textVisible=False)
        bar.setValue(0 if is_new else read + solved)
        bar.setAccessibleName("Progress")
        words = column(self.question, None, self.status, bar, gap=3)
        pictures = [(self.picture, 3)] if self.picture else []
        below = row(*pictures, (words, 4), gap=10)
        stack(self, self.title, (below, 1), margins=(10, 8, 10, 9), gap=4)
        self.setObjectName("option")
        self.setMinimumHeight(theme.em(7))
        self.setAccessibleName(title)
        self.setAccessibleDescription(chapter_question(scenes, chapter))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        for part in (self.title, below):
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
        self._holder = QWidget()
        self._grid = QGridLayout(self._holder)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(10)
        for at in range(_COLUMNS):
            self._grid.setColumnStretch(at, 1)
        page = column(RichLabel(_ADVICE), self._holder, None, margins=(20, 12, 20, 10), gap=12)
        stack(self, scrolling(page))

    def list_chapters(self, scenes: Scenes, number: int) -> None:
        """List the chapters, and make that of scene `number` stand out."""
        self._holder.hide()  # or all the cards would be laid out again for each new one
        for card in self.cards:
            card.hide()
            card.deleteLater()
        self.cards = []
        pages = pictured_pages(scenes)
        for at, chapter in enumerate(chapters_of(scenes)):
            card = ChapterCard(scenes, chapter, pages[at], self._progress, self._attempts)
            self.cards.append(card)
            card.setProperty("state", "chosen" if number in chapter else "")
            card.chosen.connect(partial(self.chosen.emit, chapter))
            self._grid.addWidget(card, *divmod(at, _COLUMNS))
        self._holder.show()
        for card, chapter in zip(self.cards, chapters_of(scenes), strict=True):
            if number in chapter:
                card.setFocus()
