"""One scene as it will be presented, with buttons for its presses."""

from functools import partial

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from statlearn_app.lesson.scene import Scenes
from statlearn_app.runtime import theme
from statlearn_app.teaching.previewer import Previewer
from statlearn_app.teaching.scene_view import SceneView
from statlearn_app.teaching.text_faults import text_faults
from statlearn_app.teaching.ties import texts_of
from statlearn_app.text.markup import escape, tint
from statlearn_app.widgets.controls.actions import Action, tool_button
from statlearn_app.widgets.layout import row, stack
from statlearn_app.widgets.typeset.labels import FittedLabel

_LULL_MS = 200  # in the typing, after which the picture follows
_TURN_MS = 15  # in which the window draws itself, before and after the hidden stage is made
_LEAST_SHARE = 0.6  # to which a note shrinks its text


def _misfit(shown: SceneView) -> str:
    in_sight = [note for note in (shown.note, shown.card) if note.isVisible() and note.text]
    for text in texts_of(shown.scene):
        for _, cause in text_faults(shown.scene, text):
            return f"This will not show as it should: {cause}"
    share = min((note.share for note in in_sight), default=1)
    if any(note.is_cut for note in in_sight):
        return "Far too long: the text does not fit, and its end is cut off. Split the scene."
    if any(note.shrunk <= _LEAST_SHARE for note in in_sight):
        return "Far too long: the text is tiny. Split the scene."
    return f"Too long for full size: the text shrinks to {share:.0%}." if share < 1 else ""


class _Screen(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture = QPixmap()
        self.setAccessibleName("Preview")
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        return width * theme.PROJECTOR[1] // theme.PROJECTOR[0]

    def paintEvent(self, event: QPaintEvent) -> None:
        size = QSize(*theme.PROJECTOR).scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        spare, ratio = (self.size() - size) / 2, self.devicePixelRatioF()
        place = QRectF(QPoint(spare.width(), spare.height()), size)
        with QPainter(self) as painter:
            painter.fillRect(place, theme.colour("paper"))
            if not self.picture.isNull():
                smooth = Qt.TransformationMode.SmoothTransformation
                scaled = self.picture.scaled(size * ratio, mode=smooth)
                painter.drawPixmap(place, scaled, scaled.rect())
            painter.setPen(theme.colour("border"))
            painter.drawRect(place.adjusted(0, 0, -1, -1))


class ScenePreview(QWidget):
    """A picture of a scene at one of its beats. Call `shut_down` when done with it."""

    def __init__(self) -> None:
        super().__init__()
        self.beat, self.misfit, self.lesson_title = 0, "", ""
        self._scenes: Scenes = ()
        self._number = 0
        self._previewer: Previewer | None = None
        self._lull = QTimer(self, singleShot=True)
        self._lull.timeout.connect(self._take_turn)
        self.display, self.remark = _Screen(), FittedLabel()
        self.back = Action(self, "A press back", partial(self._move, -1), "Alt+Left", "previous")
        self.forward = Action(self, "The next press", partial(self._move, 1), "Alt+Right", "next")
        below = row(tool_button(self.back, 20), tool_button(self.forward, 20), (self.remark, 1))
        stack(self, (self.display, 1), below, gap=2)
        theme.active.changed.connect(self._start_afresh, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._lull.isActive() or bool(self._previewer and self._previewer.busy)

    @property
    def shown(self) -> SceneView:
        assert self._previewer
        return self._previewer.stage.shown

    def show_scene(self, scenes: Scenes, number: int, beat: int, typing: bool = False) -> None:
        self._scenes, self._number, self.beat = scenes, number, beat
        self._lull.start(_LULL_MS if typing else 0 if self._previewer else _TURN_MS)

    def shut_down(self) -> None:
        self._lull.stop()
        previewer, self._previewer = self._previewer, None
        if previewer:
            previewer.close()
            previewer.deleteLater()

    def _start_afresh(self) -> None:
        """Make a new previewer, since the old one was sized and styled for another theme."""
        if self._previewer:
            self.shut_down()
            if self.isVisible():
                self._lull.start(0)

    def showEvent(self, event: QShowEvent) -> None:
        if self._scenes and self._previewer is None:
            self._lull.start(0)

    def _take_turn(self) -> None:
        if self._previewer:
            self._request()
        else:
            self._make_previewer()
            self._lull.start(_TURN_MS)

    def _make_previewer(self) -> Previewer:
        self._previewer = Previewer(self)
        self._previewer.ready.connect(self._take)
        return self._previewer

    def _request(self) -> None:
        self._lull.stop()
        previewer = self._previewer or self._make_previewer()
        previewer.request(self._scenes, self._number, self.beat, self.lesson_title)

    def _move(self, presses: int) -> None:
        """Move from the beat that is really shown, since the one asked for may be the last."""
        if self._lull.isActive() or self._previewer is None:
            self._request()
        assert self._previewer
        self.beat = max(self._previewer.stage.place.beat + presses, 0)
        self._request()

    def _take(self, picture: QPixmap) -> None:
        assert self._previewer
        stage, shown = self._previewer.stage, self.shown
        if (ratio := self.display.width() / stage.width()) > 1:  # enlarged, it would be blurred
            ratio *= self.devicePixelRatioF()
            picture = QPixmap(stage.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            stage.render(picture)
        self.display.picture, self.misfit = picture, _misfit(shown)
        self.display.update()
        at_start, at_end = stage.place.beat == 0, stage.place.beat + 1 == stage.beat_count
        self.back.setEnabled(not at_start)
        self.forward.setEnabled(not at_end)
        place = "As it starts" if at_start else "As it ends" if at_end else "Under way"
        advice = (
            "It has no presses." if at_start and at_end else f"{place}. The arrows try its presses."
        )
        warning = self.misfit and tint(escape(self.misfit), "warning")
        self.remark.show_markup(warning or tint(advice, "muted"))
