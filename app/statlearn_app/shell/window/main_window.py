"""The main window: the workspace, with files and menus around it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSettings, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow

from statlearn_app.labkit.canvas_view import CanvasView
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.labs import registry
from statlearn_app.runtime import theme
from statlearn_app.runtime.workers import wait_for_closed
from statlearn_app.shell.files.drafts import OpenedPoints
from statlearn_app.shell.files.lessons import Lessons
from statlearn_app.shell.files.opener import FileOpener
from statlearn_app.shell.window.lesson_commands import LessonCommands
from statlearn_app.shell.window.menus import Menus
from statlearn_app.shell.window.preloading import Preloading
from statlearn_app.shell.window.slide_import import SlideImport
from statlearn_app.shell.window.welcome import Welcome
from statlearn_app.teaching.presenter import full_screen
from statlearn_app.teaching.workspace import Workspace
from statlearn_app.widgets.controls.notice import Notice
from statlearn_app.widgets.layout import finish_layouts
from statlearn_app.widgets.one_frame import gather_plots


class MainWindow(QMainWindow):
    fault_raised = Signal(str, str)  # its message and its details; may be emitted from any thread
    _scene_left = Signal()  # or the lab, or the talk

    def __init__(self, lab: str | None = None, settings: QSettings | None = None) -> None:
        super().__init__()
        self._restyle()
        theme.active.changed.connect(self._restyle)
        self.setAcceptDrops(True)
        full_screen.prepare(self)
        self.resize(1280, 720)
        self.setMinimumSize(800, 500)  # or large text would push the window off the screen
        self.offer = Notice(self, keys="")
        self.notice = Notice(self, above=self.offer)
        self.workspace = Workspace(self, self.notice, settings)
        self.labs = self.workspace.labs
        self.slides = SlideImport(self, self.workspace, self.notice)
        self.files = FileOpener(self, settings, lambda: self.labs.lab_id, self.slides.room)
        self.lessons = Lessons(self, self.workspace, self.files, self.notice, self.offer)
        self.menus = Menus(self, self.workspace, self.files, self.lessons, settings)
        self.preloading = Preloading(self, lambda: self.busy)
        LessonCommands(self, self.workspace, self.lessons)
        self.setCentralWidget(self.workspace)
        self.welcome: Welcome | None = None
        if settings and Welcome.is_due(settings):
            lessons = list(self.workspace.commands.built_in.values())
            self.welcome = Welcome(lessons, settings, self.workspace.has_begun_course)
            self.workspace.front.add_above_labs(self.welcome)
        for change in (
            self.menus.history.indexChanged,
            self.workspace.document.changed,
            self.workspace.front_changed,
        ):
            change.connect(self.notice.moved_on)
        self.workspace.presenting_changed.connect(self._follow_presenting)
        self.workspace.presenting_changed.connect(self._scene_left)
        self.workspace.front_changed.connect(self._scene_left)
        self.files.points_opened.connect(self._show_points)
        self.files.slides_opened.connect(self.slides.take)
        self.files.lesson_opened.connect(self.slides.forget)
        self.workspace.commands.importing.triggered.connect(self.files.ask_for_slides)
        self.files.refused.connect(self._show_problem)
        self.files.misread.connect(self._show_misread)
        self.fault_raised.connect(self._show_fault, Qt.ConnectionType.QueuedConnection)
        self.labs.open(lab or next(iter(registry.LABS)))

    @property
    def view(self) -> AnyLabView:
        return self.workspace.view

    @property
    def busy(self) -> bool:
        workspace = self.workspace
        jobs = self.slides.jobs, self.menus.finding.jobs, workspace.fetcher.jobs
        reading = self.files.busy or any(one.busy for one in jobs)
        showing = workspace.previewing or (workspace.stage or self.view).busy
        return reading or self.lessons.busy or showing

    def event(self, event: QEvent) -> bool:
        """Qt would paint the window after each level of nested layouts, half arranged."""
        if event.type() == QEvent.Type.UpdateRequest:
            finish_layouts()
            gather_plots()
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if data.hasUrls() or data.hasText() or data.hasImage():
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        self.files.take(event.mimeData())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.offer.place()
        self.notice.place()

    def changeEvent(self, event: QEvent) -> None:
        """Another program may change the file, or end the session, while the user is away."""
        if event.type() == QEvent.Type.ActivationChange:
            lessons = self.lessons
            lessons.look_at_disk() if self.isActiveWindow() else lessons.autosave.write_smoothly()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.lessons.may_discard():
            event.ignore()
            return
        self.lessons.autosave.end()
        self.preloading.close()
        self.files.close()
        self.slides.jobs.close()
        self.menus.finding.jobs.close()
        self.workspace.shut_down()
        wait_for_closed()
        self.menus.history.blockSignals(True)  # it signals as each undo stack is destroyed

    def _restyle(self) -> None:
        theme.apply_style_sheet(self)

    def _follow_presenting(self, presenting: bool) -> None:
        self.menuBar().setVisible(not presenting)
        if self.welcome:
            self.welcome.hide()
        self.offer.withhold() if presenting else self.offer.bring_back()

    def _show_points(self, opened: OpenedPoints) -> None:
        labelled_lab = registry.lab_for_points(self.labs.lab_id)
        view = self.labs.open(labelled_lab if opened.labelled else registry.LAB_FOR_PAIRS)
        assert isinstance(view, CanvasView)
        points = view.state.loadable(opened.points)
        view.file_bar.remember(points.caption, self.files.origin_of(opened))
        view.load(points, "Open data")
        self.notice.hide()

    def _show_fault(self, text: str, details: str) -> None:
        """It leaves with the scene or the lab that it arose in. The log keeps its details."""
        self.notice.tell(text, problem=True, details=details, until=self._scene_left)
        self.lessons.autosave.write_soon()

    def _show_misread(self, text: str, remedy: tuple[str, Callable[[], None]]) -> None:
        self.notice.tell(text, problem=True, remedy=remedy)

    def _show_problem(self, text: str) -> None:
        self.notice.tell(text, problem=True)
