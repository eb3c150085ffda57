"""Waiting, without a user, for a window to finish drawing."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

_QUIET_TURNS = 8  # each level of nested layouts takes a turn to settle


def wait_while(busy: Callable[[], bool], each_turn: Callable[[], None]) -> None:
    """`each_turn` may raise to stop the waiting."""
    quiet_turns = 0
    while quiet_turns < _QUIET_TURNS:
        each_turn()
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        quiet_turns = 0 if busy() else quiet_turns + 1
        if not quiet_turns:
            time.sleep(0.003)
