"""Keeps the stage's scene views, and prepares the next one out of sight."""

from collections.abc import Iterator

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from statlearn_app.lesson.scene import Scene
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.scene_view import START, LabScene, SceneView, Slide, Step
from statlearn_app.widgets.screen_reader import veil
from statlearn_app.widgets.shelf import Shelf

_FIRST_WAIT_MS, _WAIT_MS = 400, 15  # the first lets a move on the stage end
_MOST_REHEARSED = 40  # presses


class Wings(QWidget):
    created = Signal(object)  # a scene view

    def __init__(self, attempts: Attempts) -> None:
        super().__init__()
        self.views: dict[str, list[SceneView]] = {}  # by lab: at most two of each
        self.shown: SceneView | None = None
        self.wordless = False
        self._attempts = attempts
        self._next: SceneView | None = None
        self._rehearsal: Iterator[None] | None = None
        self._shelf = Shelf(self, self._unused)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._rehearse_on)

    @property
    def preparing(self) -> bool:
        return self._rehearsal is not None

    def show_scene(self, scene: Scene, step: Step) -> SceneView:
        following, ready = self._next, not self.preparing and step == START
        self.prepare(None)
        if following and following.stepper.scene is scene:
            view = following
        else:
            view, ready = self._view_for(scene.lab, besides=None), False
        before, self.shown = self.shown, view
        if before and before is not view:
            before.stepper.stop()
            before.exercise.end()
            before.hide()
        view.setGeometry(self.rect())
        view.show()
        view.wordless = self.wordless
        if not ready:
            view.begin(scene, step)
        return view

    def prepare(self, scene: Scene | None) -> None:
        """Walks through it once, so that its results and formulas are there when they are due."""
        self._timer.stop()
        self._put_away()
        self._next, self._rehearsal = None, None
        if scene and not scene.exercise:
            self._rehearsal = self._rehearse(scene)
            self._timer.start(_FIRST_WAIT_MS)

    def shut_down(self) -> None:
        self.prepare(None)
        for view in (view for views in self.views.values() for view in views):
            view.shut_down()

    def showEvent(self, event: QShowEvent) -> None:
        if self.shown and self._shelf.holds(self.shown):
            self._fetch(self.shown)
            self.shown.setGeometry(self.rect())
            self.shown.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.shown:
            self.shown.setGeometry(self.rect())
        if self._next:
            self._next.setGeometry(self.rect().translated(self.width(), 0))

    def _unused(self) -> list[SceneView]:
        made = (view for views in self.views.values() for view in views)
        in_use = (self.shown, self._next) if self.isVisibleTo(self.window()) else ()
        return [view for view in made if view not in in_use]

    def _fetch(self, view: SceneView) -> None:
        if self._shelf.holds(view):
            view.setParent(self)
            self._shelf.catch_up()

    def _view_for(self, lab: str, besides: SceneView | None) -> SceneView:
        views = self.views.setdefault(lab, [])
        self._shelf.tidy_soon()
        if free := [view for view in views if view is not besides]:
            view = self.shown if self.shown in free else free[0]
            self._fetch(view)
            return view
        views.append(LabScene(lab, self._attempts) if lab else Slide(self._attempts))
        views[-1].setParent(self)
        self.created.emit(views[-1])
        return views[-1]

    def _rehearse(self, scene: Scene) -> Iterator[None]:
        view = self._next = self._view_for(scene.lab, besides=self.shown)
        view.wordless = False
        view.setEnabled(False)  # or its keys would work
        veil(view, True)
        view.setGeometry(self.rect().translated(self.width(), 0))
        view.show()
        lab = view.view and view.view.lab
        if lab:
            lab.kept.clear()
        yield
        view.begin(scene)
        for _ in range(_MOST_REHEARSED):
            yield
            if lab:
                lab.keep_result()
            if not view.forward():
                break
            if view.stepper.playing:
                view.forward()
        view.begin(scene)
        yield

    def _rehearse_on(self) -> None:
        assert self._rehearsal
        waiting = any(view and view.busy for view in (self._next, self.shown))
        if waiting or next(self._rehearsal, "done") is None:
            self._timer.start(_WAIT_MS)
        else:
            self._rehearsal = None
            self._put_away()

    def _put_away(self) -> None:
        if self._next:
            self._next.hide()
            self._next.setEnabled(True)
            veil(self._next, False)
