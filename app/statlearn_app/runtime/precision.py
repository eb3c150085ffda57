"""The user's choice of how many decimals results have, which holds for the whole app."""

from PySide6.QtCore import QObject, Signal

from statlearn_app.text.digits import DECIMALS

CHOICES = 0, *DECIMALS  # 0 is the usual digits


class _Chosen(QObject):
    changed = Signal()
    decimals = 0


chosen = _Chosen()


def choose(decimals: int) -> None:
    if decimals != chosen.decimals:
        chosen.decimals = decimals
        chosen.changed.emit()


def step(count: int) -> None:
    """Go so many choices up or down, as far as there are any."""
    at = CHOICES.index(chosen.decimals) + count
    choose(CHOICES[min(max(at, 0), len(CHOICES) - 1)])
