"""What a widget decides for all the words and formulas inside it."""

from typing import Any

from PySide6.QtWidgets import QWidget

SANS = "sansFormulas"  # the property of a widget in which all formulas have the face of the text
NARROWEST = "narrowestNote"  # that of one whose notes need not be measured at any lesser width


def is_sans(widget: QWidget) -> bool:
    return bool(_inherited(widget, SANS))


def narrowest(widget: QWidget) -> int:
    return _inherited(widget, NARROWEST) or 0


def _inherited(widget: QWidget, name: str) -> Any:
    inside: QWidget | None = widget
    while inside and not inside.property(name):
        inside = None if inside.isWindow() else inside.parentWidget()
    return inside.property(name) if inside else None
