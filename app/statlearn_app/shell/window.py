"""The main window: a tab for each lab."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow, QTabWidget, QVBoxLayout, QWidget

from statlearn_app.labs import registry
from statlearn_app.runtime import theme, typesetter
from statlearn_app.shell.files import FileOpener, Opened
from statlearn_app.shell.menus import Menus
from statlearn_app.shell.notice import Notice
from statlearn_app.values.numbers import counted
from statlearn_app.widgets.actions import menu_button, tool_button
from statlearn_app.widgets.lab_view import LabView
from statlearn_app.widgets.layout import row
from statlearn_app.widgets.point_lab import PointLabView


class MainWindow(QMainWindow):
    trouble = Signal(str)  # may be emitted from any thread

    def __init__(self, lab: str | None = None, settings: QSettings | None = None) -> None:
        super().__init__()
        self.views: dict[str, LabView[Any, Any]] = {}
        self._settings = settings
        self.setWindowTitle("StatLearn")
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        self.menus = Menus(self)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Labs")
        for entry in registry.LABS.values():
            page = QWidget()
            QVBoxLayout(page).setContentsMargins(0, 0, 0, 0)
            self.tabs.addTab(page, entry.title)
        self._arrange_top()
        self.setCentralWidget(self.tabs)
        self.notice = Notice(self)
        self.files = FileOpener(self, lambda: self.lab_id == registry.LAB_FOR_PAIRS)
        self.files.opened.connect(self._show_file)
        self.files.refused.connect(self._show_problem)
        self.trouble.connect(self._show_problem, Qt.ConnectionType.QueuedConnection)
        self.open_lab(lab or next(iter(registry.LABS)))
        self.tabs.currentChanged.connect(self._enter_lab)

    @property
    def lab_id(self) -> str:
        return list(registry.LABS)[self.tabs.currentIndex()]

    @property
    def view(self) -> LabView[Any, Any]:
        return self.views[self.lab_id]

    @property
    def busy(self) -> bool:
        return self.files.jobs.busy or self.view.busy

    def open_lab(self, lab: str) -> LabView[Any, Any]:
        self.tabs.setCurrentIndex(list(registry.LABS).index(lab))
        self._enter_lab()
        return self.view

    def ask_for_file(self) -> None:
        folder = str(self._settings.value("folder", "")) if self._settings else ""
        name, _ = QFileDialog.getOpenFileName(self, "Open a data file", folder)
        if name:
            self._remember("folder", str(Path(name).parent))
            self.files.open(Path(name))

    def send_points(self, lab: str) -> None:
        self._hand_over(lab, self.view.state.points)

    def choose_theme(self, name: str) -> None:
        theme.apply(name)
        self._remember("theme", name)

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if len(paths) == 1:
            self.files.open(paths[0])
        else:
            self._show_problem(f"Drop one file at a time; these were {len(paths)}.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.notice.place()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.files.jobs.close()
        for view in self.views.values():
            view.shut_down()
        typesetter.close()

    def _arrange_top(self) -> None:
        history = [tool_button(action, 18) for action in (self.menus.undo, self.menus.redo)]
        self._send = menu_button(self.menus.send)
        self.tabs.setCornerWidget(row(self._send, *history, margins=(0, 0, 8, 2), gap=4))

    def _enter_lab(self) -> None:
        if self.lab_id not in self.views:
            view = self.views[self.lab_id] = registry.create(self.lab_id)
            layout = self.tabs.currentWidget().layout()
            assert layout is not None
            layout.addWidget(view)
            view.handed_over.connect(self._hand_over)
            view.told.connect(self.notice.tell)
            view.show()
            view.start()
        self.menus.history.setActiveStack(self.view.document.undo_stack)
        self.menus.show_lab_actions(self.lab_id, self.view.menu_actions)
        self._send.setEnabled(registry.LABS[self.lab_id].takes_points)
        if not self.tabs.tabBar().hasFocus():
            self.view.setFocus()

    def _hand_over(self, lab: str, gift: object) -> None:
        self.open_lab(lab).receive(gift)

    def _show_file(self, opened: Opened) -> None:
        view = self.view
        if not isinstance(view, PointLabView):
            view = self.open_lab(registry.LAB_FOR_DATA)
        assert isinstance(view, PointLabView)
        name = opened.points.caption.source
        view.load(opened.points, "Open file")
        self.notice.hide()
        if opened.notes:
            summary = f"{name}: {counted(len(opened.points), 'point')}."
            self.notice.tell(" ".join([summary, *opened.notes]))

    def _show_problem(self, text: str) -> None:
        self.notice.tell(text, problem=True)

    def _remember(self, key: str, value: str) -> None:
        if self._settings:
            self._settings.setValue(key, value)
