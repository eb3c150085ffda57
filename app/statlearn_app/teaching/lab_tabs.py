"""A tab for each lab. Its view is made when it is first shown."""

from collections.abc import Mapping

from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from statlearn_app.labkit.preferences import Preferences
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import SavedLab, Scene
from statlearn_app.runtime import theme
from statlearn_app.widgets.layout import column, insert, row
from statlearn_app.widgets.shelf import Shelf


class LabTabs(QTabWidget):
    wanted = Signal()  # whatever covers the tabs should go
    entered = Signal()
    edited = Signal()
    notified = Signal(str, bool)
    section_wanted = Signal(str)  # the title of a scene of the course
    code_wanted = Signal()
    corner_narrowed = Signal(bool)  # whether the widgets beside the tabs must save room

    def __init__(self, settings: QSettings | None) -> None:
        super().__init__()
        self._settings = settings
        self.views: dict[str, AnyLabView] = {}
        self._unopened: dict[str, SavedLab] = {}  # from a lesson, for labs not entered since
        self._outdated: set[str] = set()  # labs whose view still shows the lesson before
        self._optional: QWidget | None = None
        self._shelf = Shelf(self, self._unused)
        self.tabBar().setAccessibleName("Labs")
        for entry in registry.LABS.values():
            self.addTab(column(), entry.title)
        self.currentChanged.connect(self.enter)

    @property
    def lab_id(self) -> str:
        return list(registry.LABS)[self.currentIndex()]

    @property
    def view(self) -> AnyLabView:
        return self.views[self.lab_id]

    def set_corner(self, optional: QWidget, *others: QWidget) -> None:
        """Put widgets beside the tabs. Where there is no room they narrow, and then the `optional`
        one gives way. That is also absent in a lab without labelled points."""
        self._optional, self._others = optional, others
        self.setCornerWidget(row(optional, *others, margins=(0, 0, 8, 2), gap=4))
        theme.active.changed.connect(self._fit_corner, Qt.ConnectionType.QueuedConnection)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_corner()
        super().resizeEvent(event)

    def _fit_corner(self) -> None:
        if self._optional is None:
            return
        parts = self.tabBar(), self._optional, *self._others
        for is_narrow in (False, True):
            self.corner_narrowed.emit(is_narrow)
            if fits := sum(part.sizeHint().width() + 4 for part in parts) < self.width():
                break
        self._optional.setVisible(fits and registry.LABS[self.lab_id].takes_points)

    def open(self, lab: str) -> AnyLabView:
        self.wanted.emit()
        self.setCurrentIndex(list(registry.LABS).index(lab))
        self.enter()
        return self.view

    def enter(self) -> None:
        if self.lab_id not in self.views:
            view = self.views[self.lab_id] = registry.create(self.lab_id)
            view.preferences = Preferences(view.model, self.lab_id, self._settings)
            insert(self.currentWidget(), 0, view)
            view.handed_over.connect(self._hand_over)
            view.notified.connect(self.notified)
            view.section_wanted.connect(self.section_wanted)
            view.code_wanted.connect(self.code_wanted)
            view.restore(self._unopened.pop(self.lab_id, None))
            view.show()
            view.document.undo_stack.indexChanged.connect(self.edited)
        elif self._shelf.holds(self.view):
            insert(self.currentWidget(), 0, self.view)
            self._shelf.catch_up()
            self.view.show()
        self._bring_up_to_date()
        self._fit_corner()
        self._shelf.tidy_soon()
        self.entered.emit()
        if not self.tabBar().hasFocus():
            self.view.setFocus()

    def as_scene(self) -> Scene:
        """Capture the lab with its first controls. A run that is at its start will be walked."""
        view, stops = self.view, self.view.clicker_stops()
        return Scene(
            title=view.page.title,
            lab=self.lab_id,
            controls=tuple(view.controls_in_sight()[:2]),
            walks=stops is not None and stops.at == 0,
            views=(view.saved(),),
        )

    def saved(self) -> dict[str, SavedLab]:
        opened = self.views.keys() - self._outdated
        labs = self._unopened | {lab: self.views[lab].saved() for lab in opened}
        return {lab: labs[lab] for lab in registry.LABS if lab in labs}

    def restore(self, labs: Mapping[str, SavedLab]) -> None:
        """Take a lesson's labs. Each view shows its state when it is next entered."""
        self._unopened, self._outdated = dict(labs), set(self.views)
        for view in self.views.values():
            view.document.undo_stack.clear()

    def _bring_up_to_date(self) -> None:
        if self.lab_id in self._outdated:
            self._outdated.remove(self.lab_id)
            self.view.restore(self._unopened.pop(self.lab_id, None))

    def _unused(self) -> list[AnyLabView]:
        in_front = self.lab_id if self.isVisibleTo(self.window()) else None
        return [view for lab, view in self.views.items() if lab != in_front]

    def _hand_over(self, handed: object) -> None:
        self.open(registry.taker_of(handed)).receive(handed)
