"""Moves the window between the labs, studying a lesson, and presenting one."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from statlearn_app.lesson.scene import MOST_SCENES, SavedAttempt, Scenes
from statlearn_app.runtime import theme
from statlearn_app.runtime.document import Document
from statlearn_app.runtime.theme import Theme
from statlearn_app.shell.scenes import built_in
from statlearn_app.shell.scenes.attempts import Attempts
from statlearn_app.shell.scenes.capture import capture
from statlearn_app.shell.scenes.progress import Progress
from statlearn_app.widgets.actions import Action

if TYPE_CHECKING:
    from statlearn_app.shell.scenes.panel import ScenePanel
    from statlearn_app.shell.scenes.stage import Stage
    from statlearn_app.shell.window import MainWindow

_PROJECTOR = 1280, 720  # on a larger screen, everything is that much larger
_HALL_ZOOM = 1.06


class Teaching(QObject):
    """The scene list and the stage are made when they are first wanted."""

    work_changed = Signal()

    def __init__(self, window: MainWindow, settings: QSettings | None) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings
        self.document: Document[Scenes] = Document((), self)
        self.attempts = Attempts(self)
        for changed in (self.document.undo_stack.indexChanged, self.attempts.changed):
            changed.connect(self.work_changed)
        self._panel: ScenePanel | None = None
        self._stage: Stage | None = None
        self._source = ""  # the built-in lesson on the stage, if it is one
        self._places: dict[str, int] = {}  # where each of those was left
        self._before: tuple[Theme, Qt.WindowState, bool] | None = None  # while presenting
        self.lessons = [
            Action(window, title, partial(self.study_built_in, name))
            for name, title in built_in.TITLES.items()
        ]
        self.listing = Action(window, "Scene &list", self._follow_listing, "Ctrl+L", checkable=True)
        self.capturing = Action(window, "&Capture this view as a scene", self.capture, "Ctrl+K")
        self.copying = Action(window, "Copy these scenes to &my lesson", self._copy_scenes)
        self.studying = Action(window, "&Study", self.study)
        self.presenting = Action(window, "&Present", self.present, "F5 Shift+F5")
        self.handout = Action(window, "&Handout as PDF…", self._export_handout)
        self.escape = Action(window, "Stop presenting", self.stop_presenting, "Esc")
        self.document.changed.connect(self._enable)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        self._enable()

    @property
    def stage(self) -> Stage | None:
        """The stage, while it takes the place of the labs."""
        return self._stage if self._stage and not self._stage.isHidden() else None

    @property
    def scenes(self) -> Scenes:
        """With what is being written in the editor."""
        return self._panel.drafted_scenes if self._panel else self.document.state

    @property
    def has_draft(self) -> bool:
        return bool(self._panel and self._panel.editor and self._panel.editor.is_changed)

    @property
    def is_presenting(self) -> bool:
        return self._before is not None

    @property
    def list_has_focus(self) -> bool:
        focus = self._window.focusWidget()
        return bool(
            self._panel and focus and self._panel.isVisible() and self._panel.isAncestorOf(focus)
        )

    @property
    def panel(self) -> ScenePanel:
        if self._panel is None:
            from statlearn_app.shell.scenes.panel import ScenePanel

            self._panel = ScenePanel(self._window, self.document, [self.studying, self.presenting])
            self._panel.drafted.connect(self.work_changed)
            self._window.add_beside_labs(self._panel)
        return self._panel

    def show_list(self, shown: bool = True) -> None:
        self.listing.setChecked(shown)
        if shown or self._panel:
            self.panel.setVisible(shown)

    def open(self, scenes: Scenes, attempts: tuple[SavedAttempt, ...] = ()) -> None:
        self.leave()
        if self._panel and self._panel.editor:
            self._panel.editor.abandon()
        self.attempts.all = attempts
        self.document.undo_stack.clear()
        self.document.show(scenes)
        if self._panel:
            self._panel.select(-1)
        self.show_list(bool(scenes))

    def capture(self) -> None:
        self.show_list()
        self.panel.capture()

    def study(self, number: int | None = None) -> None:
        """The open lesson from the chosen scene, or without scenes the present lab as one."""
        window = self._window
        scenes = self.document.state or (capture(window.lab_id, window.tab_view),)
        chosen = max(self._panel.number, 0) if self._panel else 0
        self._show(scenes, chosen if number is None else number, "")

    def study_built_in(self, name: str) -> None:
        self._show(built_in.scenes_of(name), self._places.get(name, 0), name)

    def present(self) -> None:
        window, stage = self._window, self.stage
        if self.is_presenting:
            return
        self._before = theme.current(), window.windowState(), stage is not None
        size = window.size().toTuple()
        if window.minimumSize() != window.maximumSize():  # it is fixed for a screenshot
            window.setWindowState(Qt.WindowState.WindowFullScreen)
            size = window.screen().size().toTuple()
        zoom = min(have / least for have, least in zip(size, _PROJECTOR, strict=True))
        theme.apply("projector", max(zoom, 0.85) * _HALL_ZOOM)
        window.menuBar().hide()
        window.notice.hide()
        window.offer.withhold()
        if stage is None:
            self.study()
        self._enable()

    def stop_presenting(self) -> None:
        if self._before is None:
            return
        (before, state, was_studying), self._before = self._before, None
        self._window.menuBar().show()
        self._window.offer.bring_back()
        self._window.setWindowState(state)
        if not was_studying:
            self.leave()
        theme.apply(before.name, before.zoom)
        self._enable()

    def leave(self) -> None:
        """Back to the labs."""
        self.stop_presenting()
        if stage := self.stage:
            self._put_away(stage)
            stage.hide()
            self._window.show_labs()
            self._enable()

    def shut_down(self) -> None:
        self.document.close()
        if self._stage:
            self._stage.shut_down()

    def _put_away(self, stage: Stage) -> None:
        stage.pause()
        self._places[self._source] = stage.number
        if self._panel and not self._source and self.document.state:
            self._panel.select(stage.number)

    def _show(self, scenes: Scenes, number: int, source: str) -> None:
        if self.stage:
            self._put_away(self.stage)
        if self._stage is None:
            from statlearn_app.shell.scenes.stage import Stage

            to_lab = Action(self._window, "Open in the lab", self._open_in_lab)
            commands = [to_lab, self.presenting, Action(self._window, "Close", self.leave)]
            self._stage = Stage(Progress(self._settings), self.attempts, commands)
            self._stage.entered.connect(self._window.follow_view)
            self._stage.told.connect(self._window.notice.tell)
        self._source = source
        self._window.show_in_place_of_labs(self._stage)
        self._stage.show_scenes(scenes, number)
        self._enable()

    def _open_in_lab(self) -> None:
        assert self.stage
        lab, saved = self.stage.scene.lab, self.stage.shown.view.saved()
        self._window.open_lab(lab).adopt(saved, "Open scene")

    def _copy_scenes(self) -> None:
        assert self.stage
        own, copied = self.document.state, self.stage.scenes
        if len(own) + len(copied) > MOST_SCENES:
            self._window.notice.tell(
                f"Nothing was copied. A lesson holds at most {MOST_SCENES} scenes: yours has "
                f"{len(own)}, and these are {len(copied)}.",
                True,
            )
            return
        self.document.edit((*own, *copied), "Copy scenes")
        self.leave()
        self.show_list()

    def _export_handout(self) -> None:
        from statlearn_app.shell.scenes import handout

        scenes = self.stage.scenes if self.stage else self.document.state
        path = self._window.lessons.path
        name = (self.stage and self._source) or (path.stem if path else "handout")
        make = partial(handout.as_pdf, scenes, built_in.TITLES.get(name, name))
        self._window.view.export(f"{name}.pdf", make)

    def _follow_listing(self) -> None:
        self.show_list(self.listing.isChecked())
        if self.listing.isChecked():
            self.panel.list.setFocus()

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if self._panel and new and new.window() is self._window:
            self._window.follow_history()

    def _enable(self) -> None:
        stage, presenting = self.stage, self.is_presenting
        for action in (self.listing, self.capturing):
            action.setEnabled(stage is None)
        self.studying.setEnabled(stage is None and bool(self.document.state))
        self.handout.setEnabled(bool(stage or self.document.state))
        self.copying.setEnabled(bool(stage and self._source))
        self.escape.setEnabled(presenting)
        if stage:
            stage.set_presenting(presenting)
        self._window.notice.set_closing_key("" if presenting else "Esc")
