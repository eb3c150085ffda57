"""The keys, shown to the hall: all of them, or one in a quiet line."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel

from statlearn_app.runtime.desktop import with_native_keys
from statlearn_app.runtime.resources import resource
from statlearn_app.teaching.stage import Stage
from statlearn_app.text.notations import Markdown
from statlearn_app.widgets.layout import row, stack
from statlearn_app.widgets.typeset.note import Note

_HINT_MS = 5000
_OF_THE_WINDOW = "Ctrl+1 ", "Ctrl++"  # how the other lines that a lecturer needs begin


def presenting_keys() -> list[list[str]]:
    """Keys and their effect, from that part of the sheet of shortcuts."""
    sheet = resource("help", "shortcuts.txt").read_text("utf-8")
    lines = sheet.partition("# Presenting\n")[2].partition("\n#")[0].splitlines()
    lines += [line for line in sheet.splitlines() if line.startswith(_OF_THE_WINDOW)]
    return [with_native_keys(line).split("\t") for line in lines if "\t" in line]


class KeySheet(QFrame):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.setObjectName("paper")
        rows = "\n".join(f"| **{keys}** | {effect} |" for keys, effect in presenting_keys())
        self.note = Note(1.5, text=Markdown(f"| Key | Does |\n|---|---|\n{rows}"))
        row(None, (self.note, 12), None, margins=14, within=self)
        self._stage = stage
        stage.cover_with(self)

    def showEvent(self, event: QShowEvent) -> None:
        self.raise_()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._stage.show_overlay(None)


class HintLine(QFrame):
    """A line of advice over the stage, which leaves by itself or at the next press."""

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.label = QLabel(margin=6)
        self.label.setObjectName("card")
        stack(self, None, row(None, self.label, None), margins=8)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._expiry = QTimer(self, singleShot=True, interval=_HINT_MS)
        self._expiry.timeout.connect(self.hide)
        stage.cover_with(self)
        stage.moved.connect(self.hide)

    def say(self, text: str) -> None:
        self.label.setText(text)
        self.show()
        self._expiry.start()
