"""A note: Markdown that Qt lays out, in any script, with typeset formulas on its baseline."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QWidget

from statlearn_app.runtime import theme, typesetter
from statlearn_app.text import notes
from statlearn_app.text.markup import Colour
from statlearn_app.widgets.strokes import guarded
from statlearn_app.widgets.typeset.formula_document import FormulaDocument
from statlearn_app.widgets.typeset.order import Order

_SHRINKS = [hundredths / 100 for hundredths in range(100, 55, -5)]
_FORMULA_SIZE = 1.14  # the formulas' typeface looks smaller than the text's
_STYLE = """
p, li, pre, h1, h2, h3 {{ margin: {gap}px 0 0 0; line-height: 105%; color: {ink}; {align} }}
h1, h2, h3 {{ margin-top: {em}px; font-size: medium; color: {accent}; }}
li, ul, ol {{ margin: {small_gap}px 0 0 0; }}
"""


class Note(QWidget):
    """Asks for the height that it needs, and shrinks its text if it gets less."""

    def __init__(
        self, scale: float = 1.0, colour: Colour = "ink", centred: bool = False, text: str = ""
    ) -> None:
        super().__init__()
        self.text, self._parsed = "", notes.ParsedNote()
        self._scale, self._colour, self._centred = scale, colour, centred
        self._order, self._document = Order(self), FormulaDocument(self)
        self._laid_out: tuple[int, float] | None = None  # at which width and shrinking
        self._heights: dict[tuple[int, float], float] = {}
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self._order.arrived.connect(self._changed)
        theme.active.changed.connect(self._request)
        self.show_note(text)

    @property
    def problems(self) -> dict[str, str]:
        return self._order.problems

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
            self.text, self._parsed = text, notes.parse(text)
            self.setAccessibleName(text)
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
        self._order.place(self._parsed.formulas if self.isVisible() else ())
        self._changed()

    def _changed(self) -> None:
        self._laid_out, self._heights = None, {}
        self.updateGeometry()
        self.update()

    def _height(self, width: int, shrunk: float) -> float:
        if self.text and (width, shrunk) not in self._heights:
            self._heights[width, shrunk] = self._lay_out(width, shrunk).size().height()
        return self._heights.get((width, shrunk), 0)

    def _lay_out(self, width: int, shrunk: float) -> FormulaDocument:
        document, scale, colours = self._document, self._scale * shrunk, theme.current().colours
        if self._laid_out == (width, shrunk):
            return document
        self._laid_out = width, shrunk
        style = _STYLE.format(
            em=theme.em(scale),
            gap=theme.em(0.45 * scale),
            small_gap=theme.em(0.25 * scale),
            ink=colours[self._colour],
            accent=colours["accent"],
            align="text-align: center" * self._centred,
        )
        document.start(self._parsed.html, style, theme.font(scale), width)
        cursor = QTextCursor(document)
        for source in self._parsed.formulas:
            cursor = document.find(notes.PLACE, cursor)
            if formula := self._order.ready.get(source):
                zoom = theme.em(scale * _FORMULA_SIZE) / typesetter.SIZE
                document.insert_formula(cursor, formula, zoom, theme.em(8))
            else:
                problem, style_here = self.problems.get(source[0]), cursor.charFormat()
                style_here.setForeground(theme.colour("bad" if problem else "muted"))
                cursor.insertText(f"[{problem}]" if problem else "…", style_here)
        return document
