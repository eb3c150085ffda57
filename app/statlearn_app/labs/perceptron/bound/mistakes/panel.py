"""A gauge of how much of the bound the run has used."""

from fractions import Fraction

from PySide6.QtWidgets import QProgressBar, QWidget

from statlearn_app.labs.perceptron.common.analysis import Now


class Gauge(QProgressBar):
    def __init__(self, _view: QWidget) -> None:
        super().__init__(textVisible=False, maximum=1000)

    def present(self, _now: Now, share: Fraction) -> None:
        self.setValue(round(self.maximum() * share))
