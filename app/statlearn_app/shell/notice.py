"""A message that floats over the window and never blocks it."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QWidget

from statlearn_app.runtime import theme
from statlearn_app.widgets.actions import Action, tool_button


class Notice(QFrame):
    """A problem stays until it is closed; anything else leaves by itself."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("notice")
        self.label = QLabel(wordWrap=True)
        self.label.setTextFormat(Qt.TextFormat.PlainText)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._expiry = QTimer(self, singleShot=True, interval=12_000)
        self._expiry.timeout.connect(self.hide)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 8, 8, 8)
        layout.addWidget(self.label, 1)
        layout.addWidget(tool_button(Action(self, "Close", self.hide, "Esc", "close"), 16))
        self.hide()

    def tell(self, text: str, problem: bool = False) -> None:
        self.label.setText(text)
        self.setProperty("problem", problem)
        self.style().polish(self)
        self._expiry.stop() if problem else self._expiry.start()
        self.place()
        self.show()
        self.raise_()

    def place(self) -> None:
        parent = self.parentWidget()
        assert parent is not None
        width = min(theme.em(46), parent.width() - 80)
        height = self.heightForWidth(width)
        self.setGeometry(70, parent.height() - height - 100, width, height)
