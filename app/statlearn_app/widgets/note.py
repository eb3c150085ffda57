"""A note: text that Qt lays out, in any script, with typeset formulas on its baseline."""

from concurrent.futures import Future

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import (
    QPainter,
    QPaintEvent,
    QShowEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextListFormat,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from statlearn_app.runtime import theme, typesetter
from statlearn_app.values import notes
from statlearn_app.values.notes import Paragraph, Run
from statlearn_app.values.text import Colour
from statlearn_app.widgets.formula_document import FormulaDocument
from statlearn_app.widgets.strokes import guarded
from statlearn_core import InputError

_SHRINKS = [hundredths / 100 for hundredths in range(100, 55, -5)]
_FORMULA_SIZE = 1.14  # the formulas' typeface looks smaller than the text's
_GAPS = {"heading": 1.0, "bullet": 0.25, "text": 0.45, "display": 0.45}  # above, in ems


class Note(QWidget):
    """Asks for the height that it needs, and shrinks its text if it gets less."""

    def __init__(self, scale: float = 1.0, colour: Colour = "ink", centred: bool = False) -> None:
        super().__init__()
        self.text = ""
        self.problems: dict[str, str] = {}  # formulas that cannot be typeset, and why
        self._scale, self._colour, self._centred = scale, colour, centred
        self._paragraphs: list[Paragraph] = []
        self._coming: dict[tuple[str, bool], Future[bytes]] = {}
        self._typeset: dict[tuple[str, bool], QSvgRenderer] = {}
        self._document = FormulaDocument(self)
        self._laid_out: tuple[int, float] | None = None  # at which width and shrinking
        self._heights: dict[tuple[int, float], float] = {}
        self._poll = QTimer(self, interval=15)
        self._poll.timeout.connect(self._collect)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        theme.active.changed.connect(self._request)

    @property
    def busy(self) -> bool:
        return bool(self._coming)

    @property
    def shrunk(self) -> float:
        fitting = (s for s in _SHRINKS if self._height(self.width(), s) <= self.height())
        return next(fitting, _SHRINKS[-1])

    @property
    def document(self) -> FormulaDocument:
        """As it is painted."""
        return self._lay_out(self.width(), self.shrunk)

    def show_note(self, text: str, scale: float | None = None) -> None:
        if text != self.text or scale not in (None, self._scale):
            self._scale = scale or self._scale
            self.text, self._paragraphs = text, notes.parse(text)
            self.setAccessibleName(notes.spoken(text))
            self._request()

    def heightForWidth(self, width: int) -> int:
        return int(self._height(width, 1.0)) + 1

    def sizeHint(self) -> QSize:
        return QSize(40, self.heightForWidth(self.width()))

    def showEvent(self, event: QShowEvent) -> None:
        self._request()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter, guarded(painter):
            document = self.document
            spare = max(0, self.height() - document.size().height())
            painter.translate(0, spare / 2 * self._centred)
            document.drawContents(painter)

    def _request(self) -> None:
        self._typeset, self.problems = {}, {}
        formulas = dict.fromkeys(
            (run.text, paragraph.kind != "display")
            for paragraph in (self._paragraphs if self.isVisible() else ())
            for run in paragraph.runs
            if run.style == "formula"
        )
        for future in self._coming.values():
            future.cancel()
        self._coming = {formula: typesetter.request(*formula) for formula in formulas}
        self._poll.start()
        self._collect()
        self._changed()

    def _collect(self) -> None:
        for formula, future in list(self._coming.items()):
            if future.cancelled():  # by another widget that had asked for the same
                self._coming[formula] = typesetter.request(*formula)
            elif future.done():
                del self._coming[formula]
                try:
                    self._typeset[formula] = QSvgRenderer(future.result())
                except InputError as error:
                    self.problems[formula[0]] = str(error)
                self._changed()
        if not self._coming:
            self._poll.stop()

    def _changed(self) -> None:
        self._laid_out, self._heights = None, {}
        self.updateGeometry()
        self.update()

    def _height(self, width: int, shrunk: float) -> float:
        if (width, shrunk) not in self._heights:
            height = self._lay_out(width, shrunk).size().height()
            self._heights[width, shrunk] = height * bool(self._paragraphs)
        return self._heights[width, shrunk]

    def _lay_out(self, width: int, shrunk: float) -> FormulaDocument:
        document, scale = self._document, self._scale * shrunk
        if self._laid_out == (width, shrunk):
            return document
        self._laid_out = width, shrunk
        document.start(theme.font(scale), width)
        cursor = QTextCursor(document)
        cursor.beginEditBlock()
        for number, paragraph in enumerate(self._paragraphs):
            block = QTextBlockFormat()
            block.setTopMargin(theme.em(scale * _GAPS[paragraph.kind]) * bool(number))
            block.setLineHeight(105, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
            if self._centred or paragraph.kind == "display":
                block.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            cursor.insertBlock(block) if number else cursor.setBlockFormat(block)
            cursor.setBlockCharFormat(_style(scale, False, self._colour))
            if paragraph.kind == "bullet":
                cursor.createList(QTextListFormat.Style.ListDisc)
            for run in paragraph.runs:
                self._insert(cursor, run, paragraph, scale)
        cursor.endEditBlock()
        return document

    def _insert(self, cursor: QTextCursor, run: Run, paragraph: Paragraph, scale: float) -> None:
        heading = paragraph.kind == "heading"
        text, colour = run.text, "accent" if heading else self._colour
        if run.style == "formula":
            if formula := self._typeset.get((text, paragraph.kind != "display")):
                zoom = theme.em(scale * _FORMULA_SIZE) / typesetter.SIZE
                self._document.insert_formula(cursor, formula, zoom, theme.em(8))
                return
            problem = self.problems.get(text)
            text, colour = (f"[{problem}]", "bad") if problem else ("…", "muted")
        cursor.insertText(text, _style(scale, heading or run.style == "bold", colour))


def _style(scale: float, bold: bool, colour: Colour) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setFont(theme.font(scale, bold))
    style.setForeground(theme.colour(colour))
    return style
