"""A note: wrapped text with typeset formulas on its baseline."""

from concurrent.futures import Future
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSize, QTimer
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QShowEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from statlearn_app.runtime import theme, typesetter
from statlearn_app.values import notes
from statlearn_app.values.notes import Paragraph, Run
from statlearn_app.values.text import Colour
from statlearn_app.widgets.strokes import guarded
from statlearn_core import InputError

_SMALLEST = 0.6
_FORMULA_SIZE = 1.14  # the formulas' typeface looks smaller than the text's


@dataclass(frozen=True)
class _Piece:
    """`box` is measured from the start of its baseline."""

    box: QRectF
    content: QSvgRenderer | str
    font: QFont
    colour: Colour


Placed = list[tuple[QPointF, _Piece]]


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
        self._layouts: dict[tuple[int, float], tuple[Placed, float]] = {}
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
        shrunk = 1.0
        while shrunk > _SMALLEST and self._layout(self.width(), shrunk)[1] > self.height():
            shrunk = round(shrunk - 0.05, 2)
        return shrunk

    def show_note(self, text: str, scale: float | None = None) -> None:
        if text != self.text or scale not in (None, self._scale):
            self._scale = scale or self._scale
            self.text, self._paragraphs = text, notes.parse(text)
            self.setAccessibleName(notes.spoken(text))
            self._request()

    def heightForWidth(self, width: int) -> int:
        return int(self._layout(width, 1.0)[1]) + 1

    def sizeHint(self) -> QSize:
        return QSize(40, self.heightForWidth(self.width()))

    def showEvent(self, event: QShowEvent) -> None:
        self._request()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter, guarded(painter):
            placed, height = self._layout(self.width(), self.shrunk)
            painter.translate(0, max(0, self.height() - height) / 2 * self._centred)
            for at, piece in placed:
                if isinstance(piece.content, str):
                    painter.setFont(piece.font)
                    painter.setPen(theme.colour(piece.colour))
                    painter.drawText(at, piece.content)
                else:
                    piece.content.render(painter, piece.box.translated(at))

    def _request(self) -> None:
        self._typeset, self.problems = {}, {}
        formulas = {
            (run.text, paragraph.kind != "display")
            for paragraph in (self._paragraphs if self.isVisible() else ())
            for word in paragraph.words
            for run in word
            if run.style == "formula"
        }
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
        self._layouts = {}
        self.updateGeometry()
        self.update()

    def _piece(self, run: Run, paragraph: Paragraph, scale: float, room: float) -> _Piece:
        heading = paragraph.kind == "heading"
        font = theme.font(scale, heading or run.style == "bold")
        text, colour = run.text, "accent" if heading else self._colour
        if run.style == "formula":
            if renderer := self._typeset.get((text, paragraph.kind != "display")):
                box = renderer.viewBoxF()
                zoom = theme.em(scale * _FORMULA_SIZE) / typesetter.SIZE
                zoom = min(zoom, room / max(box.width(), 1), theme.em(8) / max(box.height(), 1))
                box = QRectF(0, box.top() * zoom, box.width() * zoom, box.height() * zoom)
                return _Piece(box, renderer, font, colour)
            problem = self.problems.get(text)
            text, colour = (f"[{problem}]", "bad") if problem else ("…", "muted")
        metrics = QFontMetricsF(font)
        box = QRectF(0, -metrics.ascent(), metrics.horizontalAdvance(text), metrics.height() * 1.05)
        return _Piece(box, text, font, colour)

    def _layout(self, width: int, shrunk: float) -> tuple[Placed, float]:
        if (width, shrunk) not in self._layouts:
            scale, placed, top = self._scale * shrunk, Placed(), 0.0
            for paragraph in self._paragraphs:
                gap = {"heading": 1.0, "bullet": 0.25}.get(paragraph.kind, 0.45)
                top += theme.em(scale * gap) * bool(placed)
                top = self._place(paragraph, scale, width, top, placed)
            self._layouts[width, shrunk] = placed, top
        return self._layouts[width, shrunk]

    def _place(
        self, paragraph: Paragraph, scale: float, width: int, top: float, placed: Placed
    ) -> float:
        """Add the paragraph's pieces, and return its lower edge."""
        indent = theme.em(scale) * (paragraph.kind == "bullet")
        space = self._piece(Run(" "), paragraph, scale, width)
        lines: list[list[tuple[float, _Piece]]] = [[]]
        if indent:
            lines[0].append((0, self._piece(Run("•"), paragraph, scale, width)))
        x = float(indent)
        for word in paragraph.words:
            pieces = [self._piece(run, paragraph, scale, width - indent) for run in word]
            if x > indent and x + sum(piece.box.width() for piece in pieces) > width:
                lines.append([])
                x = indent
            for piece in pieces:
                lines[-1].append((x, piece))
                x += piece.box.width()
            x += space.box.width()
        for line in filter(None, lines):
            boxes = [space.box, *(piece.box for _, piece in line)]
            baseline = top - min(box.top() for box in boxes)
            centred = self._centred or paragraph.kind == "display"
            shift = (width - line[-1][0] - boxes[-1].width()) / 2 * centred
            placed += [(QPointF(x + shift, baseline), piece) for x, piece in line]
            top = baseline + max(box.bottom() for box in boxes)
        return top
