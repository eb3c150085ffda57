"""The ways into Find. Nothing of Find itself is imported until one of them is used."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QPushButton

from statlearn_app.runtime import theme
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.teaching.workspace import Workspace
from statlearn_app.widgets.controls.actions import Action, themed_icon

if TYPE_CHECKING:
    from statlearn_app.shell.find.palette import Palette

_KEYS = "Ctrl+F"


class FindField(QPushButton):
    """It looks like a field, and a click or a letter opens Find's real one."""

    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._keys = QKeySequence(_KEYS).toString(QKeySequence.SequenceFormat.NativeText)
        self.setObjectName("findField")
        self.setAccessibleName("Find")
        self.setToolTip(f"Find anything, or see a map of all the pages ({self._keys})")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.IBeamCursor)
        self.setIconSize(QSize(16, 16))
        theme.active.changed.connect(self._load_icon)
        self._load_icon()
        self.make_narrow(False)

    def make_narrow(self, is_narrow: bool) -> None:
        self.setText(" Find" if is_narrow else f" Find anything    {self._keys}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalnum() or event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.typed.emit(event.text().strip())
        else:
            super().keyPressEvent(event)

    def _load_icon(self) -> None:
        self.setIcon(themed_icon("find"))


class Finding(QObject):
    """Find does not open over a scene that is being presented."""

    def __init__(self, window: QMainWindow, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self.palette: Palette | None = None
        self.jobs = JobRunner(self)
        self.action = Action(window, "&Find…", self.open, _KEYS)
        self.field = FindField()
        self.field.clicked.connect(self.action.trigger)
        self.field.typed.connect(self.open)
        self.jobs.failed.connect(self._fail)
        workspace.front.mode_changed.connect(self._offer)

    def open(self, text: str = "") -> None:
        from statlearn_app.shell.find.commands import button_entries, command_entries
        from statlearn_app.shell.find.going import go_to
        from statlearn_app.shell.find.palette import Palette
        from statlearn_app.shell.find.ranking import Index

        window, workspace = self._window, self._workspace
        if self.palette is None:
            self.palette = Palette(window, self.jobs)
            self.palette.chosen.connect(partial(go_to, workspace))
        menus = window.findChildren(QMenu)
        entries = [*command_entries(window.menuBar(), menus, self.action, workspace.notice.tell)]
        if workspace.view is workspace.labs.view:
            entries += button_entries(workspace.view)
        self.palette.open(Index(entries), workspace.labs.lab_id, workspace.labs.view.page, text)

    def _offer(self) -> None:
        situation = self._workspace.situation
        self.action.setEnabled(not (situation.is_presenting and situation.is_on_stage))

    def _fail(self, error: Exception) -> None:
        if self.palette:
            self.palette.hide()
        self._workspace.view.report(error)
