"""Pages from resources/help, in a window that leaves the labs usable."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from statlearn_app.runtime import theme
from statlearn_app.runtime.resources import resource
from statlearn_app.values.text import escape, tint
from statlearn_app.widgets.labels import RichLabel
from statlearn_app.widgets.layout import column, row, scrolling
from statlearn_app.widgets.note import Note

_BREAK = "\n---\n"  # between a page's two columns


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget, title: str, columns: list[QWidget], height: float) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(
            min(theme.em(72), parent.width() - 40), min(theme.em(height), parent.height() - 50)
        )
        area = scrolling(row(*((column(part, None), 1) for part in columns), margins=18, gap=28))
        area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        area.setAccessibleName(title)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(area)


def _columns(name: str) -> list[str]:
    return resource("help", f"{name}.txt").read_text("utf-8").split(_BREAK)


def show_page(window: QWidget, name: str, title: str) -> HelpWindow:
    for other in window.findChildren(HelpWindow):
        other.close()
    page = _shortcuts(window) if name == "shortcuts" else _notes(window, name, title)
    page.show()
    return page


def _notes(parent: QWidget, name: str, title: str) -> HelpWindow:
    notes: list[QWidget] = []
    for text in _columns(name):
        notes.append(note := Note(1.05))
        note.show_note(text)
    return HelpWindow(parent, title, notes, 30)


def _shortcuts(parent: QWidget) -> HelpWindow:
    """A line of the sheet is a heading, or keys and their effect with a tab between."""

    def table_row(line: str) -> str:
        keys, _, effect = escape(line).partition("\t")
        if keys.startswith("# "):
            return f"<tr><td colspan=2>{tint(f'<b>{keys[2:]}</b>', 'accent')}</td></tr>"
        return f"<tr><td><nobr><b>{keys}</b></nobr>&nbsp;&nbsp;</td><td>{effect}</td></tr>"

    tables = ["".join(map(table_row, text.splitlines())) for text in _columns("shortcuts")]
    return HelpWindow(
        parent,
        "Shortcuts",
        [RichLabel(f"<table cellspacing=3>{rows}</table>") for rows in tables],
        37,
    )
