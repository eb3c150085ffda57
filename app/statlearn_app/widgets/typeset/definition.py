"""A term's entry in the glossary, in a card at the mouse or at a given place."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from statlearn_app.runtime import glossary, theme
from statlearn_app.text.markup import Markup, escape
from statlearn_app.text.notations import Markdown
from statlearn_app.widgets.layout import stack
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_app.widgets.typeset.note import Note


class Definition(QFrame):
    """It shows itself, and any click or Esc closes it."""

    def __init__(self, parent: QWidget, term: str, at: QPoint | None = None) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setObjectName("definition")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        known = glossary.find(term)
        self.title = RichLabel(Markup(f"<b>{escape(known or term[:80])}</b>"), "accent")
        self.note = Note(
            text=glossary.entries()[known] if known else Markdown("It is not in the glossary.")
        )
        stack(self, self.title, self.note, margins=(14, 10, 14, 12), gap=4)
        self.setFixedWidth(theme.em(26))
        self._at, self._room = at or QCursor.pos(), parent.window().geometry()
        self.note.laid_out.connect(self._place)
        self._place()
        self.show()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.close()

    def _place(self) -> None:
        self.setFixedHeight(self.heightForWidth(self.width()))
        x = max(min(self._at.x() - 30, self._room.right() - self.width()), self._room.left())
        fits_below = self._at.y() + 16 + self.height() <= self._room.bottom()
        self.move(QPoint(x, self._at.y() + (16 if fits_below else -16 - self.height())))
