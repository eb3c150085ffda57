"""Answers to the course, which the settings keep for all windows."""

import hashlib
from functools import reduce

from PySide6.QtCore import QObject, QSettings, QTimer, Signal

from statlearn_app.labs import registry
from statlearn_app.lesson.format import decode, encode
from statlearn_app.lesson.scene import Lesson, SavedAttempt
from statlearn_core import InputError

Kept = tuple[SavedAttempt, ...]

_ALL_IN_ONE = "practice"  # where the release of format 2 kept every answer; it is only read


def with_attempt(kept: Kept, attempt: SavedAttempt) -> Kept:
    """Put an attempt last. An untouched one is kept only to remember its Numbers."""
    others = [one for one in kept if one.exercise != attempt.exercise]
    earlier = [
        one
        for one in kept
        if one.exercise == attempt.exercise and one.numbers != attempt.numbers and one.begun
    ]
    is_wanted = attempt.begun or attempt.numbers or earlier
    return (*others, *earlier, *([attempt] if is_wanted else []))


class Practice(QObject):
    """Stores each exercise under its own key, so a window writes only its own answers."""

    unreadable = Signal(str)

    def __init__(self, parent: QObject, settings: QSettings | None) -> None:
        super().__init__(parent)
        self._settings = settings
        self._unwritten: dict[str, dict[int, SavedAttempt]] = {}  # by exercise and Numbers
        self._decoded: dict[str, tuple[str, Kept]] = {}  # by key, with the text that gave them
        self._writer = QTimer(self, singleShot=True, interval=1000)
        self._writer.timeout.connect(self.sync)

    def at(self, exercise: str) -> Kept:
        stored = self._read(_key(exercise))
        if stored is None:
            stored = tuple(one for one in self._read(_ALL_IN_ONE) or () if one.exercise == exercise)
        return reduce(with_attempt, self._unwritten.get(exercise, {}).values(), stored)

    def keep(self, attempt: SavedAttempt) -> None:
        unwritten = self._unwritten.setdefault(attempt.exercise, {})
        unwritten.pop(attempt.numbers, None)
        unwritten[attempt.numbers] = attempt
        self._writer.start()

    def sync(self) -> None:
        """Reads what other windows have answered, and adds this window's answers to that."""
        self._writer.stop()
        if not self._settings:
            return
        self._settings.sync()
        for exercise in list(self._unwritten):
            holder = Lesson(next(iter(registry.LABS)), {}, attempts=self.at(exercise))
            text = encode(holder, registry).decode()
            self._settings.setValue(_key(exercise), text)
            self._decoded[_key(exercise)] = text, holder.attempts
            del self._unwritten[exercise]
        self._settings.sync()

    def _read(self, key: str) -> Kept | None:
        """Read the attempts under a key, or None if nothing is stored there."""
        if not (self._settings and (value := self._settings.value(key))):
            return None
        text = str(value)
        if key not in self._decoded or self._decoded[key][0] != text:
            try:
                self._decoded[key] = text, decode(text.encode(errors="replace"), registry).attempts
            except InputError as error:
                self._decoded[key] = text, ()
                self._set_aside(value, error)
        return self._decoded[key][1]

    def _set_aside(self, value: object, error: InputError) -> None:
        """Copies it to where no answer is written, and says so once."""
        assert self._settings
        key = f"unreadable/{hashlib.sha256(ascii(value).encode()).hexdigest()[:16]}"
        if not self._settings.contains(key):
            self._settings.setValue(key, value)
            self.unreadable.emit(
                f"A record of your answers to the course cannot be read. {error} "
                f"A copy of it stays in {self._settings.fileName()}, under “unreadable”."
            )


def _key(exercise: str) -> str:
    return f"answers/{exercise}"
