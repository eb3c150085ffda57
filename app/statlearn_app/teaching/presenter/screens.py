"""Which screen is the hall's and which the lecturer's, as they come and go."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen

_SETTLING_MS = 250  # plugging in a projector makes several changes in a row


class Screens(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.swapped = False
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._settling.timeout.connect(self.changed)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        for changed in (app.screenAdded, app.screenRemoved, app.primaryScreenChanged):
            changed.connect(self._wait)
        app.screenAdded.connect(self._watch)
        for screen in app.screens():
            self._watch(screen)

    def choose(self, own: QScreen) -> tuple[QScreen, QScreen | None]:
        """Choose the hall's screen and the lecturer's. Among projectors, `own` is preferred."""
        primary = QGuiApplication.primaryScreen()
        others = [  # one that mirrors the primary screen would show the notes to the hall
            screen
            for screen in QGuiApplication.screens()
            if not screen.geometry().intersects(primary.geometry())
        ]
        if not others:
            return primary, None
        projector = own if own in others else others[0]
        return (primary, projector) if self.swapped else (projector, primary)

    def _watch(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._wait)

    def _wait(self) -> None:
        self._settling.start()
