"""Pages from resources/help, in a window that leaves the labs usable."""

import re
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from statlearn_app.labkit.view import AnyLabView
from statlearn_app.labs.registry import LABS
from statlearn_app.runtime import glossary
from statlearn_app.runtime.desktop import with_native_keys
from statlearn_app.runtime.resources import resource
from statlearn_app.text.markup import Markup, escape, tint
from statlearn_app.text.notations import Markdown
from statlearn_app.widgets.controls.fields import Pages
from statlearn_app.widgets.layout import column, row, scrolling, size_dialog, stack
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_core import __version__

_BREAK = "\n---\n"  # between a page's two columns
_PART = re.compile(
    r"^=== (.+)\n", re.MULTILINE
)  # begins the part of the lab's page with that title


class Help:
    def __init__(self, window: QWidget) -> None:
        self._window = window
        self.page: QDialog | None = None

    def explain(self, lab: str, page: str = "") -> None:
        """Open the lab's help, at the part of the page with this title if it has one."""
        title, parts = LABS[lab].title, parts_of(lab)
        shown = _notes(title, parts[""])
        if page and page in parts:
            shown = Pages({page: page, "": "The whole lab"}, [_notes(page, parts[page]), shown])
        self._show(title, shown, across=72, up=37 if isinstance(shown, Pages) else 30)

    def explain_lessons(self) -> None:
        title = "Lessons and exercises"
        self._show(title, _notes(title, _text("lessons.md")), across=72, up=30)

    def list_terms(self) -> None:
        entries = [Markdown(f"**{term}.** {note}") for term, note in glossary.entries().items()]
        half = (len(entries) + 1) // 2
        halves = (
            column(*(_note(entry) for entry in part), gap=12)
            for part in (entries[:half], entries[half:])
        )
        self._show("Glossary", _side_by_side("Glossary", list(halves)), across=72, up=40)

    def list_shortcuts(self) -> None:
        """A line of the sheet is a heading, or keys and their effect with a tab between."""

        def table_row(line: str) -> str:
            keys, _, effect = escape(line).partition("\t")
            if keys.startswith("# "):
                return f"<tr><td colspan=2>{tint(f'<b>{keys[2:]}</b>', 'accent')}</td></tr>"
            return f"<tr><td><nobr><b>{keys}</b></nobr>&nbsp;&nbsp;</td><td>{effect}</td></tr>"

        columns = _text("shortcuts.txt").split(_BREAK)
        tables = ("".join(map(table_row, text.splitlines())) for text in columns)
        labels = [RichLabel(Markup(f"<table cellspacing=3>{rows}</table>")) for rows in tables]
        self._show("Shortcuts", _side_by_side("Shortcuts", labels), across=72, up=37)

    def show_code(self, view: AnyLabView) -> None:
        from statlearn_app.shell.window.code_window import code_pages

        pages = code_pages(view.model.code)
        pages.show_value((view.page.code or view.model.code)[0])
        self._show("The code", pages, across=66, up=46)

    def show_about(self) -> None:
        credit = resource("lessons", "iris-credit.txt").read_text("utf-8")
        text = f"<b>StatLearn {__version__}</b><p>Statistical learning theory, by hand.<p>{credit}"
        box = QMessageBox(QMessageBox.Icon.NoIcon, "About", text, parent=self._window)
        box.finished.connect(box.deleteLater)
        box.open()

    def _show(self, title: str, content: QWidget, across: float, up: float) -> None:
        if self.page:
            self.page.close()
            self.page.deleteLater()
        self.page = QDialog(self._window)
        self.page.setWindowTitle(title)
        size_dialog(self.page, across, up)
        stack(self.page, content)
        self.page.show()


def _side_by_side(name: str, columns: Sequence[QWidget]) -> QWidget:
    area = scrolling(row(*((column(part, None), 1) for part in columns), margins=18, gap=28))
    area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    area.setAccessibleName(name)
    return area


def _note(text: Markdown, scale: float = 1.0) -> QWidget:
    from statlearn_app.widgets.typeset.note import Note

    return Note(scale, text=text)


def _notes(name: str, text: str) -> QWidget:
    return _side_by_side(name, [_note(Markdown(one), 1.05) for one in text.split(_BREAK)])


def _text(name: str) -> str:
    return with_native_keys(resource("help", name).read_text("utf-8"))


def parts_of(lab: str) -> dict[str, str]:
    """The parts of a lab's help, by the title of their page. The whole lab's has no title."""
    whole, *rest = _PART.split(_text(f"{lab}.md"))
    return {"": whole, **dict(zip(rest[::2], rest[1::2], strict=True))}
