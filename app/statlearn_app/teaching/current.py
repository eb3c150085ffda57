"""The holder of the present situation, which tells the widgets when there is another."""

from PySide6.QtCore import QObject, Signal

from statlearn_app.teaching.situation import Situation


class Current(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.situation = Situation()

    def become(self, situation: Situation) -> None:
        if situation is not self.situation:
            self.situation = situation
            self.changed.emit()
