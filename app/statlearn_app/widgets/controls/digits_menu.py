"""The menu in which the user asks for more digits."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from statlearn_app.runtime import precision

KEYWORDS = "decimals", "decimal places", "precision", "significant figures", "rounding", "accuracy"


def name_of(decimals: int) -> str:
    return f"{decimals} decimals" if decimals else "Usual digits"


class DigitsMenu(QMenu):
    def __init__(self, parent: QWidget) -> None:
        super().__init__("&Digits", parent)
        self._choices = QActionGroup(self)
        for decimals in precision.CHOICES:
            action = self.addAction(name_of(decimals), partial(precision.choose, decimals))
            action.setCheckable(True)
            action.setData(KEYWORDS)
            self._choices.addAction(action)
        precision.chosen.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._choices.actions()[precision.CHOICES.index(precision.chosen.decimals)].setChecked(True)
