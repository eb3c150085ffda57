"""A question that must be answered before anything else."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


def ask(parent: QWidget, question: str, safe: str, destructive: str) -> str:
    """The words of the button that was pressed, or "" for Cancel. Return presses the safe one."""
    box = QMessageBox(QMessageBox.Icon.Warning, "StatLearn", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    keeping = box.addButton(safe, QMessageBox.ButtonRole.AcceptRole)
    losing = box.addButton(destructive, QMessageBox.ButtonRole.DestructiveRole)
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(keeping)
    box.exec()
    box.deleteLater()
    pressed = box.clickedButton()
    return safe if pressed is keeping else destructive if pressed is losing else ""
