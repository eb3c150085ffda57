"""The keys of a lecture. They come before a lab's own, wherever the focus is."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from statlearn_app.runtime.hand import hand
from statlearn_app.teaching import numbering
from statlearn_app.teaching.stage import Stage
from statlearn_app.text.numbers import counted

_Key, _Type = Qt.Key, QEvent.Type
_WATCHED = frozenset([_Type.ShortcutOverride, _Type.KeyPress, _Type.ContextMenu])
_CLICKER = frozenset([_Key.Key_Left, _Key.Key_Right, _Key.Key_Up, _Key.Key_Down, _Key.Key_Space])
_SIGNS = frozenset(map(ord, "0123456789?.:"))
_NEVER_TYPED = frozenset([_Key.Key_F1, _Key.Key_Question, _Key.Key_Escape])


def _has_modifier(event: QKeyEvent) -> bool:
    harmless = Qt.KeyboardModifier.KeypadModifier
    if event.key() in _SIGNS:  # keyboards may need Shift for these
        harmless |= Qt.KeyboardModifier.ShiftModifier
    return bool(event.modifiers() & ~harmless)


class Remote(QObject):
    def __init__(
        self, stage: Stage, intercept: Callable[[], Callable[[QKeyEvent], bool] | None]
    ) -> None:
        """`intercept` gives what covers the stage, if any. That says whether it took a key."""
        super().__init__(stage)
        self._stage, self._intercept, self._typed = stage, intercept, ""
        self.keys: dict[int, Callable[[], object]] = {}
        self._forget = QTimer(self, singleShot=True, interval=4000)
        self._forget.timeout.connect(partial(self._type, None))
        self.bind("Right Down Space PgDown", stage.forward.trigger)
        self.bind("Left Up Backspace PgUp", stage.back.trigger)
        self.bind("R", stage.restore.trigger)
        self.bind("B . :", stage.blanking.trigger)  # a clicker's "." is a French keyboard's ":"
        self.bind("Return Enter", self._enter)
        self.bind("Home", lambda: stage.jump_to(0))
        self.bind("End", lambda: stage.jump_to(len(stage.scenes) - 1))
        self.bind("J", stage.jump_back)
        self.bind("E", stage.toggle_editing)
        for digit in "0123456789":
            self.bind(digit, partial(self._type, digit))
        stage.moved.connect(partial(self._type, None))

    def bind(self, keys: str, run: Callable[[], object]) -> None:
        for name in keys.split():
            self.keys[QKeySequence(name)[0].key()] = run  # type: ignore[index]

    def listen(self, listening: bool) -> None:
        """Start or stop listening. It sees every event, so it listens only in a lecture."""
        self._type(None)  # a number that is half typed must not outlive its lesson
        if app := QApplication.instance():
            (app.installEventFilter if listening else app.removeEventFilter)(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _WATCHED or not watched.isWidgetType() or self._is_covered():
            return False
        if not isinstance(event, QKeyEvent):
            return True  # a right click goes back, and opens no menu
        cover = self._intercept()
        if _has_modifier(event) or not (cover or self._is_ours(event)):
            return False
        event.accept()
        taken = event.type() != _Type.KeyPress or (cover and cover(event))
        if not taken and event.key() in self.keys:
            cancels_drag = event.key() == _Key.Key_Escape and hand().is_dragging
            hand().let_go(cancels_drag)  # since any of these keys may cover the picture
            if not cancels_drag:
                self.keys[event.key()]()
        return True

    def _is_covered(self) -> bool:
        above = QApplication.activeModalWidget() or QApplication.activePopupWidget()
        return bool(above) or not self._stage.situation.is_on_stage

    def _is_ours(self, event: QKeyEvent) -> bool:
        """Whether the lecture takes this key. An untyped field gives up the clicker's keys."""
        if event.key() not in self.keys:
            return False
        field = QApplication.focusWidget()
        if isinstance(field, QLineEdit) and event.key() not in _NEVER_TYPED:
            at_end = event.key() == _Key.Key_Right and field.cursorPosition() == len(field.text())
            return at_end or (event.key() in _CLICKER and not field.isModified())
        return not isinstance(field, QPlainTextEdit)

    def _type(self, digit: str | None) -> None:
        if digit or self._typed:
            self._typed = (self._typed + digit)[-4:] if digit else ""
            self._stage.show_heading(f"Go to {self._typed}" if digit else "")
            self._forget.start()

    def _enter(self) -> None:
        stage, typed = self._stage, self._typed
        self._type(None)
        if not typed:
            stage.forward.trigger()
        elif (found := numbering.find(stage.scenes, int(typed), stage.number)) is not None:
            stage.jump_to(found)
        elif numbering.is_printed(stage.scenes):
            stage.notified.emit(f"No slide has the number {int(typed)}.", False)
        else:
            has = counted(len(stage.scenes), "scene")
            stage.notified.emit(f"There is no scene {int(typed)}: the lesson has {has}.", False)
