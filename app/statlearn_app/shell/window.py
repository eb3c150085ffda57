"""The main window: a tab for each lab."""

from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QSettings, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent, QUndoStack
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QMainWindow,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from statlearn_app.labs import registry
from statlearn_app.lesson.scene import Lesson, SavedLab
from statlearn_app.runtime import theme, typesetter
from statlearn_app.runtime.workers import wait_for_closed
from statlearn_app.shell.files import FileOpener
from statlearn_app.shell.lessons import Lessons
from statlearn_app.shell.menus import Menus
from statlearn_app.shell.notice import Notice
from statlearn_app.shell.reading import OpenedPoints
from statlearn_app.shell.recent import RecentFiles
from statlearn_app.shell.scenes.teaching import Teaching
from statlearn_app.shell.welcome import Welcome
from statlearn_app.values.numbers import counted
from statlearn_app.widgets.actions import menu_button, tool_button
from statlearn_app.widgets.lab_view import AnyLabView
from statlearn_app.widgets.layout import column, insert, row
from statlearn_app.widgets.point_lab import PointLabView


class MainWindow(QMainWindow):
    trouble = Signal(str, str)  # a fault and its details; may be emitted from any thread

    def __init__(self, lab: str | None = None, settings: QSettings | None = None) -> None:
        super().__init__()
        self.views: dict[str, AnyLabView] = {}
        self._unopened: dict[str, SavedLab] = {}  # from a lesson, for labs that have no view yet
        self._settings = settings
        self._lab_history = QUndoStack(self)
        self._dress()
        theme.active.changed.connect(self._dress)
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        self.files = FileOpener(self, lambda: self.lab_id != registry.LAB_FOR_PAIRS)
        self.lessons, self.recent = Lessons(self), RecentFiles(self, settings)
        self.notice, self.offer = Notice(self), Notice(self, lift=230, keys="")
        self.teaching = Teaching(self, settings)
        self.menus = Menus(self)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Labs")
        for entry in registry.LABS.values():
            page = QWidget()
            QVBoxLayout(page).setContentsMargins(0, 0, 0, 0)
            self.tabs.addTab(page, entry.title)
        history = [tool_button(action, 18) for action in (self.menus.undo, self.menus.redo)]
        self._send = menu_button(self.menus.send)
        self.tabs.setCornerWidget(row(self._send, *history, margins=(0, 0, 8, 2), gap=4))
        self._beside = row((self.tabs, 1), gap=0)
        self._labs = column((self._beside, 1), gap=0)
        self._centre = column((self._labs, 1), gap=0)
        self.setCentralWidget(self._centre)
        self.setMinimumSize(800, 500)  # or large text would push the window off the screen
        self.welcome: Welcome | None = None
        if settings and Welcome.is_due(settings):
            self.welcome = Welcome(self.teaching.lessons, settings)
            insert(self._labs, 0, self.welcome)
        self.teaching.work_changed.connect(self.lessons.follow_edit)
        self.files.points_opened.connect(self._show_points)
        self.files.lesson_opened.connect(self.lessons.open)
        self.files.file_read.connect(self.recent.add)
        self.files.refused.connect(self._show_problem)
        self.recent.chosen.connect(self.files.open)
        self.trouble.connect(self._show_fault, Qt.ConnectionType.QueuedConnection)
        self.open_lab(lab or next(iter(registry.LABS)))
        self.tabs.currentChanged.connect(self._enter_lab)
        self.tabs.tabBarClicked.connect(self.notice.hide)

    @property
    def lab_id(self) -> str:
        return list(registry.LABS)[self.tabs.currentIndex()]

    @property
    def view(self) -> AnyLabView:
        """The lab in front: that of the stage, or else that of the tab."""
        stage = self.teaching.stage
        return stage.shown.view if stage else self.tab_view

    @property
    def front_lab(self) -> str:
        """The id of the lab that `view` shows."""
        stage = self.teaching.stage
        return stage.scene.lab if stage else self.lab_id

    @property
    def tab_view(self) -> AnyLabView:
        """The lab that `lab_id` names, even while the stage covers it."""
        return self.views[self.lab_id]

    @property
    def histories(self) -> list[QUndoStack]:
        documents = [self.teaching.document, *(view.document for view in self.views.values())]
        return [document.undo_stack for document in documents]

    @property
    def busy(self) -> bool:
        preview, front = self.files.preview, self.teaching.stage or self.view
        return self.files.jobs.busy or front.busy or bool(preview and preview.jobs.busy)

    def open_lab(self, lab: str) -> AnyLabView:
        self.teaching.leave()
        self.tabs.setCurrentIndex(list(registry.LABS).index(lab))
        self._enter_lab()
        return self.view

    def as_lesson(self) -> Lesson:
        labs = self._unopened | {lab: view.saved() for lab, view in self.views.items()}
        ordered = {lab: labs[lab] for lab in registry.LABS if lab in labs}
        return Lesson(self.lab_id, ordered, self.teaching.scenes, self.teaching.attempts.all)

    def show_lesson(self, lesson: Lesson) -> None:
        self._unopened = dict(lesson.labs)
        for lab, view in self.views.items():
            view.restore(self._unopened.pop(lab, None))
        self.notice.hide()
        self.teaching.open(lesson.scenes, lesson.attempts)
        self.open_lab(lesson.lab)

    def add_beside_labs(self, panel: QWidget) -> None:
        insert(self._beside, 0, panel)

    def show_in_place_of_labs(self, stage: QWidget) -> None:
        self._labs.hide()
        if stage.parent() is None:
            insert(self._centre, 0, stage, stretch=1)
        stage.show()

    def show_labs(self) -> None:
        self._labs.show()
        self._enter_lab()

    def follow_view(self) -> None:
        self._lab_history = self.view.document.undo_stack
        self.follow_history()
        self.menus.show_lab_actions(self.front_lab, self.view.menu_actions)

    def follow_history(self) -> None:
        """The focus also moves while the lab in front is being exchanged."""
        scenes = self.teaching.document.undo_stack
        self.menus.history.setActiveStack(
            scenes if self.teaching.list_has_focus else self._lab_history
        )

    def ask_for_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self, "Open a lesson or a data file", self.recent.folder
        )
        if name:
            self.files.open(Path(name))

    def paste(self) -> None:
        self._take(QApplication.clipboard().mimeData())

    def export_figure(self) -> None:
        from statlearn_app.shell import figure_dialog

        figure_dialog.ask(self.view)

    def copy_figure(self) -> None:
        from statlearn_app.shell import figure_dialog

        figure_dialog.copy_largest(self.view)

    def send_points(self, lab: str) -> None:
        self._hand_over(lab, self.view.state.points)

    def choose_theme(self, name: str) -> None:
        theme.apply(name, theme.current().zoom)
        if self._settings:
            self._settings.setValue("theme", name)

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        self._take(event.mimeData())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.notice.place()
        self.offer.place()

    def changeEvent(self, event: QEvent) -> None:
        """Another program may change the file, or end the session, while the user is away."""
        if event.type() == QEvent.Type.ActivationChange:
            self.lessons.look_at_disk() if self.isActiveWindow() else self.lessons.autosave.write()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.lessons.may_discard():
            event.ignore()
            return
        self.lessons.autosave.end()
        self.files.close()
        self.teaching.shut_down()
        for view in self.views.values():
            view.shut_down()
        typesetter.close()
        wait_for_closed()
        self.menus.history.blockSignals(True)

    def _dress(self) -> None:
        theme.dress(self)

    def _enter_lab(self) -> None:
        if self.lab_id not in self.views:
            view = self.views[self.lab_id] = registry.create(self.lab_id)
            layout = self.tabs.currentWidget().layout()
            assert layout is not None
            layout.addWidget(view)
            view.handed_over.connect(self._hand_over)
            view.told.connect(self.notice.tell)
            view.show()
            view.restore(self._unopened.pop(self.lab_id, None))
            view.document.undo_stack.indexChanged.connect(self.lessons.follow_edit)
        self.follow_view()
        self._send.setEnabled(registry.LABS[self.lab_id].takes_points)
        if not self.tabs.tabBar().hasFocus():
            self.view.setFocus()

    def _take(self, data: QMimeData | None) -> None:
        paths = (
            [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []
        )
        if len(paths) > 1:
            self._show_problem(f"Open one file at a time; these were {len(paths)}.")
        elif paths:
            self.files.open(paths[0])
        else:
            self.files.paste(data.text() if data else "")

    def _hand_over(self, lab: str, gift: object) -> None:
        self.open_lab(lab).receive(gift)

    def _show_points(self, opened: OpenedPoints) -> None:
        labelled_lab = (
            self.lab_id if registry.LABS[self.lab_id].takes_points else registry.LAB_FOR_DATA
        )
        view = self.open_lab(labelled_lab if opened.labelled else registry.LAB_FOR_PAIRS)
        assert isinstance(view, PointLabView)
        view.load(opened.points, "Open data")
        self.notice.hide()
        if opened.notes:
            summary = f"{opened.points.caption.source}: {counted(len(opened.points), 'point')}."
            self.notice.tell(" ".join([summary, *opened.notes]))

    def _show_fault(self, text: str, details: str) -> None:
        self.notice.tell(text, problem=True, details=details)
        self.lessons.autosave.write_soon()

    def _show_problem(self, text: str) -> None:
        self.notice.tell(text, problem=True)
