"""The menu bar. Export, Edit and View also list the present lab's own actions."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QUndoGroup
from PySide6.QtWidgets import QMenu, QMessageBox

from statlearn_app.labs.registry import LAB_FOR_DATA, LABS
from statlearn_app.runtime import theme
from statlearn_app.runtime.resources import resource
from statlearn_app.widgets.actions import Action
from statlearn_core import __version__

if TYPE_CHECKING:
    from statlearn_app.shell.window import MainWindow


class Menus(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.history = QUndoGroup(self)
        self.undo = Action(window, "Undo", self.history.undo, "Ctrl+Z", "undo")
        self.redo = Action(window, "Redo", self.history.redo, "Ctrl+Shift+Z Ctrl+Y", "redo")
        self._themes = QActionGroup(self)
        for name in theme.THEMES:
            choose = partial(window.choose_theme, name)
            action = Action(window, f"{name.capitalize()} theme", choose, checkable=True)
            action.setData(name)
            self._themes.addAction(action)
        self.send = QMenu("Send points to", window)
        self.senders: dict[str, QAction] = {}
        for number, (lab, entry) in enumerate(LABS.items(), start=1):
            Action(window, entry.title, partial(window.open_lab, lab), f"Ctrl+{number}")
            if entry.takes_points:
                self.senders[lab] = Action(window, entry.title, partial(window.send_points, lab))
                self.send.addAction(self.senders[lab])
        full_screen = Action(window, "Full screen", window.toggle_full_screen, "F11")
        export = QMenu("&Export", window)
        teaching = window.teaching
        self._fixed: dict[str, list[QAction]] = {
            "File": [
                Action(window, "&New lesson", window.lessons.new, "Ctrl+N"),
                Action(window, "&Open…", window.ask_for_file, "Ctrl+O"),
                window.recent.menuAction(),
                Action(window, "Open Fisher's &iris", self._open_iris),
                Action(window, "&Save", window.lessons.save, "Ctrl+S"),
                Action(window, "Save &as…", window.lessons.save_as, "Ctrl+Shift+S"),
                export.menuAction(),
                Action(window, "&Quit", window.close, "Ctrl+Q"),
            ],
            "Export": [
                Action(window, "&Figure…", window.export_figure, "Ctrl+E"),
                Action(window, "&Copy the figure", window.copy_figure, "Ctrl+Shift+C"),
            ],
            "Edit": [
                self.undo,
                self.redo,
                Action(window, "&Paste a table", window.paste, "Ctrl+V"),
                self.send.menuAction(),
            ],
            "View": [
                *self._themes.actions(),
                Action(window, "&Larger text", partial(theme.resize_text, 2), "Ctrl++ Ctrl+="),
                Action(window, "&Smaller text", partial(theme.resize_text, -2), "Ctrl+-"),
                Action(window, "&Usual text", partial(theme.resize_text, 0), "Ctrl+0"),
                full_screen,
            ],
            "Lessons": [
                *teaching.lessons,
                teaching.copying,
                self._separator(),
                teaching.listing,
                teaching.capturing,
                teaching.studying,
                teaching.presenting,
                teaching.handout,
            ],
            "Help": [
                Action(window, "This &lab", self._explain_lab, "F1"),
                Action(
                    window,
                    "Lessons and &exercises",
                    partial(self._show_help, "lessons", "Lessons and exercises"),
                ),
                Action(
                    window,
                    "&Shortcuts",
                    partial(self._show_help, "shortcuts", "Shortcuts"),
                    "Shift+F1 Ctrl+/",
                ),
                Action(window, "&About StatLearn", self._show_about),
            ],
        }
        self._menus = {
            title: export if title == "Export" else window.menuBar().addMenu(f"&{title}")
            for title in self._fixed
        }
        self.history.indexChanged.connect(self._follow_history)
        theme.active.changed.connect(self._follow_theme)
        self._follow_history()
        self._follow_theme()

    def show_lab_actions(self, lab: str, actions: dict[str, list[QAction]]) -> None:
        self.send.menuAction().setEnabled(LABS[lab].takes_points)
        for target, sender in self.senders.items():
            sender.setVisible(target != lab)
        for title, menu in self._menus.items():
            menu.clear()
            menu.addActions(self._fixed[title])
            menu.addSeparator()
            menu.addActions(actions.get(title, []))

    def _open_iris(self) -> None:
        self._window.open_lab(LAB_FOR_DATA)
        self._window.files.open(resource("samples", "iris.csv"))

    def _separator(self) -> QAction:
        line = QAction(self)
        line.setSeparator(True)
        return line

    def _follow_history(self) -> None:
        self.undo.setEnabled(self.history.canUndo())
        self.redo.setEnabled(self.history.canRedo())
        self.undo.setText(f"Undo {self.history.undoText()}".strip())
        self.redo.setText(f"Redo {self.history.redoText()}".strip())

    def _follow_theme(self) -> None:
        for action in self._themes.actions():
            action.setChecked(action.data() == theme.current().name)

    def _explain_lab(self) -> None:
        lab = self._window.front_lab
        self._show_help(lab, LABS[lab].title)

    def _show_help(self, name: str, title: str) -> None:
        from statlearn_app.shell import help

        help.show_page(self._window, name, title)

    def _show_about(self) -> None:
        credit = resource("samples", "CREDITS.txt").read_text("utf-8")
        title = f"<b>StatLearn {__version__}</b><p>Statistical learning theory, by hand."
        self._show("About", f"{title}<p>{credit}")

    def _show(self, title: str, markup: str) -> None:
        box = QMessageBox(QMessageBox.Icon.NoIcon, title, markup, parent=self._window)
        box.finished.connect(box.deleteLater)
        box.open()
