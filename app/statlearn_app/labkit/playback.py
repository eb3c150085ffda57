"""Step, play and scrub through a run that is already computed."""

import time
from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from statlearn_app.contract.timeline import Stops, Timeline, resolved
from statlearn_app.runtime import theme
from statlearn_app.text.markup import Markup
from statlearn_app.widgets.controls.actions import Action, tool_button
from statlearn_app.widgets.controls.fields import Choice
from statlearn_app.widgets.controls.slider import Slider
from statlearn_app.widgets.screen_reader import veil
from statlearn_app.widgets.typeset.labels import FittedLabel

_SPEEDS = {speed: f"{speed:g} / s" for speed in (0.5, 1, 2, 5, 20, 100, 1000)}
_CAPTION, _LEAST_SLIDER = 19, 6  # ems


class PlaybackBar(QWidget):
    moved = Signal(object)  # a position, or None for the end

    def __init__(self, units: Mapping[str, str], speed: float = 2) -> None:
        super().__init__()
        self._timeline: Timeline | None = None
        self._position = 0
        self._due = 0.0
        self._timer = QTimer(self, interval=16)
        self._timer.timeout.connect(self._tick)
        self.first = Action(self, "To the start (Home)", partial(self._jump, 0), icon="first")
        self.back = Action(self, "Step back (←)", partial(self.step, -1), icon="back")
        self.play = Action(self, "Play or pause (Space)", self._toggle, icon="play")
        self.forward = Action(self, "Step forward (→)", partial(self.step, 1), icon="forward")
        self.last = Action(self, "To the end (End)", partial(self._jump, None), icon="last")
        self.unit, self.speed = Choice("Step size", units, 7), Choice("Speed", _SPEEDS, 5)
        self.speed.show_value(speed)
        self.slider = Slider("Position in the run")
        self.slider.chosen.connect(self.seek)
        self._caption = FittedLabel()
        self._is_caption_first = False
        self._caption_place: str | None = None
        self._rows = QVBoxLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setSpacing(0)
        layout = self._row = QHBoxLayout()
        self._rows.addLayout(layout)
        layout.setSpacing(4)
        for action in (self.first, self.back, self.play, self.forward, self.last):
            layout.addWidget(tool_button(action, 26 if action is self.play else 20))
        layout.addWidget(self.unit)
        self.unit.setVisible(len(units) > 1)
        layout.addWidget(self.speed)
        layout.addSpacing(6)
        layout.addWidget(self.slider, 1)
        layout.addSpacing(6)
        theme.active.changed.connect(self._place_caption)
        self._place_caption()

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def caption(self) -> Markup:
        return self._caption.markup

    def set_caption_first(self, is_first: bool) -> None:
        """On a slide the caption is all that shows, and it lines up with the picture's."""
        self._caption.set_style(1, colour="muted" if is_first else "ink")
        self._is_caption_first = is_first
        self._place_caption()

    def show_buttons(self, shown: bool) -> None:
        """It still follows the run, and `handle_key` still works."""
        self.setMaximumHeight(1000 if shown else 0)
        self.setEnabled(shown)
        veil(self, not shown)

    def clicker_stops(self) -> Stops | None:
        timeline = self._timeline
        return (
            Stops(timeline.mark_at(self._position), timeline.marks, self.seek) if timeline else None
        )

    def show_position(self, timeline: Timeline | None, position: int | None) -> None:
        self._timeline = timeline
        self._position = at = resolved(position, timeline) if timeline else 0
        for action in (self.first, self.back):
            action.setEnabled(at > 0)
        for action in (self.forward, self.last):
            action.setEnabled(timeline is not None and at < timeline.end)
        self.play.setEnabled(timeline is not None or self.playing)
        self._caption.show_markup(timeline.caption(at) if timeline else Markup(""))
        if timeline:
            self.slider.show_range(0, timeline.marks)
            self.slider.show_value(timeline.mark_at(at))
        elif position == 0:
            self.slider.show_value(0)

    def step(self, count: int) -> None:
        self.pause()
        self._advance(count)

    def seek(self, mark: int) -> None:
        if self._timeline:
            self._jump(self._timeline.position_of(min(max(mark, 0), self._timeline.marks)))

    def pause(self) -> None:
        self._timer.stop()
        self.play.set_icon("play")

    def handle_key(self, event: QKeyEvent) -> bool:
        keys = {
            Qt.Key.Key_Home: self.first,
            Qt.Key.Key_Left: self.back,
            Qt.Key.Key_PageUp: self.back,
            Qt.Key.Key_Space: self.play,
            Qt.Key.Key_Right: self.forward,
            Qt.Key.Key_PageDown: self.forward,
            Qt.Key.Key_End: self.last,
        }
        action = keys.get(Qt.Key(event.key()))
        if action:
            action.trigger()
        return action is not None

    def hideEvent(self, event: QHideEvent) -> None:
        self.pause()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_caption()

    @property
    def _controls_width(self) -> int:
        """That of the buttons and the lists."""
        own = self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        controls = (one for one in own if isinstance(one, QToolButton | Choice))
        return sum(one.sizeHint().width() + 4 for one in controls if one.isVisibleTo(self))

    def _place_caption(self) -> None:
        """In a narrow bar it has a row of its own, which leaves the slider its room."""
        self._caption.setFixedWidth(theme.em(_CAPTION))
        is_narrow = self.width() < self._controls_width + theme.em(_LEAST_SLIDER + _CAPTION)
        place = "first" if self._is_caption_first else "above" if is_narrow else "last"
        if place != self._caption_place:
            self._caption_place = place
            for layout in (self._rows, self._row):
                layout.removeWidget(self._caption)
            holder = self._rows if place == "above" else self._row
            holder.insertWidget(-1 if place == "last" else 0, self._caption)

    def _jump(self, position: int | None) -> None:
        self.pause()
        self._move(position)

    def _move(self, position: int | None) -> None:
        at_end = position is None or (self._timeline and position >= self._timeline.end)
        if at_end:
            self.pause()
        self.moved.emit(None if at_end else position)

    def _advance(self, count: int) -> None:
        if self._timeline:
            self._move(self._timeline.step(self._position, self.unit.value, count))

    def _toggle(self) -> None:
        if self.playing:
            self.pause()
        elif self._timeline:
            self._due = time.monotonic()
            if self._position >= self._timeline.end:
                self._move(0)
                self._due += 1 / self.speed.value
            self._timer.start()
            self.play.set_icon("pause")

    def _tick(self) -> None:
        now = time.monotonic()
        if now >= self._due:
            # After a stall, carry on from here rather than leap ahead.
            late = min(now - self._due, 0.1)
            count = 1 + int(late * self.speed.value)
            self._due = now - late + count / self.speed.value
            self._advance(count)
