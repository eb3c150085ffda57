"""A note: Markdown that Qt lays out, in any script, with typeset formulas on its baseline."""

from collections.abc import Sequence
from functools import lru_cache
from string import Template

from PySide6.QtCore import QBuffer, QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QImage,
    QImageReader,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShowEvent,
    QTextCursor,
    QWhatsThisClickedEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from statlearn_app.drawing.formulas import IN_TEXT
from statlearn_app.drawing.image import MOST_PIXELS, Image
from statlearn_app.runtime import theme, typesetter
from statlearn_app.text import notes
from statlearn_app.text.formula_words import formula_words
from statlearn_app.text.markup import Colour
from statlearn_app.text.speech import spoken
from statlearn_app.widgets.strokes import guarded
from statlearn_app.widgets.typeset.formula_document import FormulaDocument
from statlearn_app.widgets.typeset.order import Order

_SHRINKS = [hundredths / 100 for hundredths in range(100, 35, -5)]
_SMALLEST = 0.6  # of the theme's size of text
_LEAST_PICTURE, _USUAL_PICTURE = 4, 10  # ems high
_STYLE = Template("""
p, li, pre, h1, h2, h3 { margin: ${gap}px 0 0 0; line-height: 105%; color: $ink; $align }
h1, h2, h3 { margin-top: ${em}px; font-size: medium; color: $accent; }
h1 { font-size: $title; }
a { color: $accent; text-decoration: underline; }
.bad { color: $bad; }
li, ul, ol { margin: ${small_gap}px 0 0 0; }
table { margin-top: ${gap}px; margin-bottom: ${small_gap}px; border-collapse: collapse; }
td, th { color: $ink; padding: ${small_gap}px ${gap}px; }
.grid td, .grid th { border-bottom: 1px solid $border; vertical-align: middle; }
td.definition { background: $definition; border-left: ${small_gap}px solid $accent; }
td.theorem { background: $theorem; border-left: ${small_gap}px solid $best; }
td.remark { background: $remark; border-left: ${small_gap}px solid $border; }
""")


@lru_cache(8)
def _decoded(picture: Image) -> QImage:
    """Null if it is damaged or too large."""
    source = QBuffer()
    source.setData(picture.data)
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    return (
        reader.read() if reader.size().width() * reader.size().height() <= MOST_PIXELS else QImage()
    )


class Note(QWidget):
    """Asks for the height that it needs, and shrinks its text if it gets less.

    Pictures take the height that the text leaves. A click on a term goes up to the parents, as
    Qt's event for a link in help.
    """

    laid_out = Signal()  # anew, so its height may differ

    def __init__(
        self, scale: float = 1.0, colour: Colour = "ink", centred: bool = False, text: str = ""
    ) -> None:
        super().__init__()
        self.text, self.centred = "", centred
        self._scale, self._colour = scale, colour
        self._presses: int | None = None
        self._pictures: Sequence[Image] = ()
        self._order, self._document = Order(self), FormulaDocument(self)
        self._laid_out: object = None
        self._top = 0.0
        self._heights: dict[tuple[int, float, float], float] = {}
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
    def busy(self) -> bool:
        return self._order.busy

    @property
    def shown_text(self) -> str:
        presses = self._presses
        return notes.told(self.text) if presses is None else notes.revealed(self.text, presses)

    @property
    def frame(self) -> str:
        """What shows, with all that is still to be added to it."""
        presses = self._presses
        return notes.told(self.text) if presses is None else notes.frame_at(self.text, presses)

    @property
    def shrunk(self) -> float:
        """Below the theme's size of text, or its own if that is smaller."""
        return min(1, self._fitting * max(self._scale, 1))

    @property
    def _fitting(self) -> float:
        shrinks = [s for s in _SHRINKS if s * max(self._scale, 1) >= _SMALLEST]
        fitting = (s for s in shrinks if self._height(self.width(), s) <= self.height())
        return next(fitting, shrinks[-1])

    @property
    def document(self) -> FormulaDocument:
        """As it is painted. What is still to come keeps its room."""
        width, shrunk, tallest = self.width(), self._fitting, float(theme.em(_LEAST_PICTURE))
        if count := len(notes.parse(self.frame).illustrations):
            tallest += max(0, self.height() - self._height(width, shrunk)) / count
        spare = self.height() - self._height(width, shrunk, tallest)
        self._top = max(0, spare) / 2 * self.centred
        return self._lay_out(self.shown_text, width, shrunk, tallest)

    def show_note(
        self,
        text: str,
        scale: float | None = None,
        presses: int | None = None,
        pictures: Sequence[Image] = (),
        centred: bool | None = None,
    ) -> None:
        """As far as so many `presses` reveal it, or whole."""
        wanted = text, scale or self._scale, pictures, self.centred if centred is None else centred
        if wanted != (self.text, self._scale, self._pictures, self.centred):
            self.text, self._scale, self._pictures, self.centred = wanted
            self._request()
        frame, self._presses = self.frame, presses
        if self.frame != frame:
            self._changed()
        if self.shown_text != self.accessibleName():
            self.setAccessibleName(self.shown_text)
            self.update()

    def spoken_lines(self) -> list[str]:
        return [spoken(line) for line in notes.plain_lines(self.shown_text, formula_words)]

    def heightForWidth(self, width: int) -> int:
        return int(self._height(width, 1.0, theme.em(_USUAL_PICTURE))) + 1

    def sizeHint(self) -> QSize:
        return QSize(40, self.heightForWidth(self.width()))

    def showEvent(self, event: QShowEvent) -> None:
        self._request()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter, guarded(painter):
            document = self.document
            painter.translate(0, self._top)
            document.drawContents(painter)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over_term = self._term_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor) if over_term else self.unsetCursor()
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (
            term := self._term_at(event.position())
        ):
            QApplication.sendEvent(self, QWhatsThisClickedEvent(term))
        else:
            event.ignore()

    def _term_at(self, place: QPointF) -> str:
        if not self.hasMouseTracking():
            return ""
        return self.document.documentLayout().anchorAt(place - QPointF(0, self._top))

    def _request(self) -> None:
        self.setMouseTracking(bool(notes.parse(self.text).terms))
        self._order.place(notes.parse(self.text).formulas if self.isVisible() else ())
        self._changed()

    def _changed(self) -> None:
        self._laid_out, self._heights = None, {}
        self.updateGeometry()
        self.update()
        self.laid_out.emit()

    def _height(self, width: int, shrunk: float, tallest: float = 0) -> float:
        key = width, shrunk, tallest or theme.em(_LEAST_PICTURE)
        if self.text and key not in self._heights:
            self._heights[key] = self._lay_out(self.frame, *key).size().height()
        return self._heights.get(key, 0)

    def _lay_out(self, text: str, width: int, shrunk: float, tallest: float) -> FormulaDocument:
        document, scale, parsed = self._document, self._scale * shrunk, notes.parse(text)
        if self._laid_out == (wanted := (text, width, shrunk, tallest)):
            return document
        self._laid_out = wanted
        document.start(parsed.html, self._style(scale), theme.font(scale), width)
        cursor = QTextCursor(document)
        for found in parsed.objects:
            cursor = document.find(notes.PLACE, cursor)
            if isinstance(found, notes.Illustration):
                self._insert_picture(cursor, found.name, tallest)
            elif formula := self._order.ready.get(found):
                zoom = theme.font(scale).pixelSize() * IN_TEXT / typesetter.SIZE
                document.insert_formula(cursor, formula, zoom, theme.em(8 * scale))
            else:
                _insert_problem(cursor, self.problems.get(found.latex))
        return document

    def _insert_picture(self, cursor: QTextCursor, name: str, tallest: float) -> None:
        picture = next((picture for picture in self._pictures if picture.name == name), None)
        if picture is None:
            _insert_problem(cursor, f"this scene holds no picture called {name[:40]}")
        elif _decoded(picture).isNull():
            _insert_problem(cursor, f"the picture {name} is damaged or too large")
        else:
            self._document.insert_picture(cursor, _decoded(picture), tallest)

    def _style(self, scale: float) -> str:
        colours = {str(name): value for name, value in theme.current().colours.items()}
        return _STYLE.substitute(
            colours,
            ink=colours[self._colour],
            em=theme.em(0.8 * scale),
            gap=theme.em(0.45 * scale),
            small_gap=theme.em(0.25 * scale),
            title="xx-large" if self.centred else "medium",
            align="text-align: center" * self.centred,
            definition=theme.wash("accent", "paper", 0.09),
            theorem=theme.wash("best", "paper", 0.09),
            remark=theme.wash("muted", "paper", 0.07),
        )


def _insert_problem(cursor: QTextCursor, problem: str | None) -> None:
    """Without one, the formula is still to come."""
    style = cursor.charFormat()
    style.setForeground(theme.colour("bad" if problem else "muted"))
    cursor.insertText(f"[{problem}]" if problem else "…", style)
