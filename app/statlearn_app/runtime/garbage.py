"""Collects garbage on the GUI thread, since a worker's collection could destroy Qt objects."""

import gc
import sys

from PySide6.QtCore import QObject, QTimer


class Collector(QTimer):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=500)
        gc.disable()
        self._modules = 0
        self.timeout.connect(self._collect)
        self.start()

    def _collect(self) -> None:
        if len(sys.modules) != self._modules:
            # What imports bring stays for good, and searching it would stall the window each time.
            self._modules = len(sys.modules)
            gc.freeze()
        due = [
            count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)
        ]
        if due[0]:
            gc.collect(2 if due[2] else 1 if due[1] else 0)
