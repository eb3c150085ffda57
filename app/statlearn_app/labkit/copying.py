"""Puts what a lab shows on the clipboard, as text or as LaTeX."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from statlearn_app.drawing.description import setting_line
from statlearn_app.text.exports import latex_text
from statlearn_app.widgets.controls.digits_menu import DigitsMenu
from statlearn_app.widgets.describing import Describable, Typesettable, parts_of


def named_settings(state: Struct, names: Collection[str]) -> list[str]:
    """The lines of these fields, except the points, which take several."""
    fields = (name for name in state.__struct_fields__ if name in names and name != "points")
    return [setting_line(name, getattr(state, name)) for name in fields]


def as_text(parts: Iterable[Describable]) -> str:
    return "\n".join(line for part in parts for line in part.describe())


def as_latex(parts: Iterable[Describable]) -> str:
    """For the body of a document that uses amsmath."""
    blocks = (
        part.as_latex()
        if isinstance(part, Typesettable)
        else "\n\n".join(map(latex_text, part.describe()))
        for part in parts
    )
    return "\n\n".join(filter(None, blocks))


FORMS: dict[str, Callable[[Iterable[Describable]], str]] = {"text": as_text, "LaTeX": as_latex}


def copy(parts: Iterable[Describable], form: str) -> None:
    QApplication.clipboard().setText(FORMS[form](parts))


def menu_at(whole: QWidget, place: QPoint) -> QMenu:
    """For the part at that place, if there is one, and for all of them."""
    menu, parts, under = QMenu(whole), list(parts_of(whole)), whole.childAt(place)
    here = [
        p
        for p in parts
        if isinstance(p, QWidget) and under and (p is under or p.isAncestorOf(under))
    ]
    for what, chosen in (("this", here), ("all results", parts)):
        for form in FORMS if as_text(chosen) else ():
            menu.addAction(f"Copy {what} as {form}", partial(copy, chosen, form))
        menu.addSeparator()
    if as_text(parts):
        menu.addMenu(DigitsMenu(menu))
    menu.aboutToHide.connect(menu.deleteLater)
    return menu
