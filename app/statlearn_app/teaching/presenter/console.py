"""What only the lecturer sees: this step, the next, the speaker notes and the time."""

from collections.abc import Callable, Mapping
from time import monotonic

from PySide6.QtCore import QEvent, QObject, Qt, QTime, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from statlearn_app.runtime import theme
from statlearn_app.teaching.presenter import full_screen
from statlearn_app.teaching.presenter.ink import KEYS, Ink
from statlearn_app.teaching.presenter.snapshots import Snapshots
from statlearn_app.teaching.presenter.stopwatch import Stopwatch
from statlearn_app.teaching.presenter.surfaces import Glass, Mirror, Picture
from statlearn_app.teaching.stage import Stage
from statlearn_app.text.notations import Markdown
from statlearn_app.widgets.layout import column, row, scrolling
from statlearn_app.widgets.typeset.note import Note

_QUIET_MS = 120  # for which the projector must have drawn nothing
_LONGEST_LAG = 0.7  # seconds, of the mirror behind a picture that keeps moving
_PICTURE_EMS = 100  # so that a page of a deck's notes takes the whole width
_WIDTH, _HEIGHT = 72, 40  # in the console's own ems


class Console(QWidget):
    """The lecturer's window. It works only in the projector's pauses, so it delays no press."""

    def __init__(
        self,
        stage: Stage,
        ink: Ink,
        glass: Glass,
        stopwatch: Stopwatch,
        commands: Mapping[str, Callable[[], object]],
    ) -> None:
        super().__init__()
        self._stage, self._ink, self._glass, self._stopwatch = stage, ink, glass, stopwatch
        self.text_size = 0
        self._behind_since: float | None = None
        self._is_next_requested = False
        self.now, self.next, self.notes = Mirror(stage, ink), Picture(), Note()
        self.notes.picture_ems = _PICTURE_EMS
        self.place, self.coming, self.timer, self.clock = (_label() for _ in range(4))
        self.place.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.timer.setObjectName("time")
        self.clock.setObjectName("time")
        self.pause, self.reset = _button("Pause", self.toggle_timer), _button("Reset", self._reset)
        self.buttons = {text: _button(text, run) for text, run in commands.items()}
        buttons = [*self.buttons.values()]
        times = row(self.timer, self.pause, self.reset, None, self.clock, gap=10)
        left = column(self.place, (self.now, 1), row(*buttons[:4]), row(*buttons[4:]), times)
        self._scroll = scrolling(column(self.notes, None))
        right = column(self.coming, (self.next, 2), (self._scroll, 3))
        for side in (left, right):
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        row((left, 4), (right, 3), margins=14, gap=18, within=self)
        self.setWindowTitle("Presenter's console")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(640, 400)
        full_screen.prepare(self)
        self.addActions(stage.window().actions())
        self._snapshots = Snapshots(self, stage)
        self._snapshots.ready.connect(self.next.show_picture)
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.timeout.connect(self._catch_up)
        self._ticks = QTimer(self, interval=250)
        self._ticks.timeout.connect(self._show_time)
        stage.moved.connect(self._follow_step)
        ink.tool_changed.connect(self._show_tool)
        theme.active.changed.connect(self._restyle)
        stage.window().installEventFilter(self)

    @property
    def busy(self) -> bool:
        return self._quiet.isActive() or self._snapshots.busy

    def toggle_timer(self) -> None:
        self._stopwatch.run(not self._stopwatch.running)
        self._show_time()

    def shut_down(self) -> None:
        self._stage.window().removeEventFilter(self)
        self.hide()
        self._snapshots.close()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The mirror follows whatever the projector draws, be it a drag or a visit to a lab."""
        if event.type() == QEvent.Type.UpdateRequest and self._glass.picture.isNull():
            self._fall_behind()
        elif event.type() in (QEvent.Type.WindowBlocked, QEvent.Type.WindowUnblocked):
            # The console has the window's shortcuts, which must not work behind a dialog.
            self.setEnabled(event.type() == QEvent.Type.WindowUnblocked)
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self._ticks.start()
        self._restyle()
        self._show_time()
        self._show_tool()

    def hideEvent(self, event: QHideEvent) -> None:
        self._ticks.stop()
        self._quiet.stop()
        self._snapshots.cancel()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def _restyle(self) -> None:
        """Size the text by the console's own size, since the theme's text is the hall's."""
        size = self.text_size = max(11, round(min(self.width() / _WIDTH, self.height() / _HEIGHT)))
        theme.apply_style_sheet(self)
        own = f"QWidget {{ font-size: {size}px; }} #time {{ font-size: {2 * size}px; }}"
        self.setStyleSheet(self.styleSheet() + own)
        self._is_next_requested = False
        self._fall_behind()

    def _follow_step(self) -> None:
        self._snapshots.cancel()
        self._is_next_requested = False
        self._fall_behind()

    def _fall_behind(self) -> None:
        if self.isVisible():
            self._behind_since = self._behind_since or monotonic()
            if monotonic() - self._behind_since < _LONGEST_LAG or not self._quiet.isActive():
                self._quiet.start()

    def _catch_up(self) -> None:
        """Show the present beat in one turn, and ask for the next in a later one."""
        stage = self._stage
        if not stage.updatesEnabled():  # its frame is not finished
            self._quiet.start()
        elif self._behind_since:
            self._behind_since = None
            self.now.show_picture(self._glass.behind())
            self._show_words()
            if not self._is_next_requested:
                self.next.shape = self.now.shape
                self.next.show_picture(None, "The end of the run" if stage.shown.playing else "")
                self._quiet.start()
        elif not stage.at_rest:
            self._quiet.start()
        elif not self._is_next_requested:
            self._is_next_requested = True
            self._request_next()

    def _request_next(self) -> None:
        now = self._stage.situation
        if (following := now.forward(self._stage.beat_count).place) == now.place:
            self.next.show_picture(None, "The end of the lesson")
        else:
            self._snapshots.request(following)

    def _show_words(self) -> None:
        stage, scene = self._stage, self._stage.shown.worded
        now = stage.situation
        status = "Blank" if now.is_blank else "" if now.is_on_stage else "In the labs: Esc returns"
        parts = status, stage.count.text(), scene.title
        self.place.setText("   ·   ".join(filter(None, parts)))
        text = scene.speaker or Markdown("*This scene has no speaker notes.*")
        self.coming.setText("Next, without your changes" if stage.shown.is_edited else "Next")
        if text != self.notes.text:
            self._scroll.verticalScrollBar().setValue(0)
        scale = 1.1 * self.text_size / theme.current().text_size
        self.notes.tie(stage.shown.tied, stage.shown.light)
        self.notes.show_note(text, scale, pictures=scene.pictures)

    def _show_tool(self) -> None:
        for tool, key in KEYS.items():
            button = self.buttons[f"{tool} ({key})"]
            button.setCheckable(True)
            button.setChecked(tool == self._ink.tool)

    def _show_time(self) -> None:
        self.timer.setText(self._stopwatch.text)
        self.pause.setText("Pause" if self._stopwatch.running else "Go on")
        self.clock.setText(QTime.currentTime().toString("HH:mm"))

    def _reset(self) -> None:
        self._stopwatch.reset()
        self._show_time()


def _label() -> QLabel:
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label


def _button(text: str, run: Callable[[], object]) -> QPushButton:
    button = QPushButton(text)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Space and Enter are the clicker's
    button.clicked.connect(lambda: run())
    return button
