"""Moves that are seen to happen, unless the user has asked for none."""

from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation


class Move(QVariantAnimation):
    reduced = False  # for the whole app

    def __init__(self, parent: QObject, milliseconds: int = 300) -> None:
        super().__init__(parent)
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setDuration(milliseconds)
        self.setEasingCurve(QEasingCurve.Type.InOutQuad)

    @property
    def running(self) -> bool:
        return self.state() == QVariantAnimation.State.Running

    @property
    def done(self) -> float:
        """From 0 to 1."""
        return float(self.currentValue()) if self.running else 1.0

    def begin(self) -> None:
        if not Move.reduced:
            self.start()
