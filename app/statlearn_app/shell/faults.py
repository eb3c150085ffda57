"""An unexpected exception is logged and shown, and the app carries on."""

import contextlib
import logging
import platform
import sys
import threading
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from statlearn_app.shell.window.main_window import MainWindow
from statlearn_core import __version__

_log = logging.getLogger("statlearn")


def keep_log(folder: Path) -> None:
    """Where the folder cannot be written, the log goes to the terminal alone."""
    _log.addHandler(logging.StreamHandler())
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(folder / "statlearn.log", "a", 500_000, 1, "utf-8")
        file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        _log.addHandler(file)


def report_to(window: MainWindow) -> None:
    reported: set[str] = set()

    def report(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            window.close()
            return
        setting = (
            f"StatLearn {__version__}, Python {platform.python_version()}, {platform.platform()}"
        )
        details = f"{setting}\n{''.join(traceback.format_exception(error))}"
        if details not in reported:  # a fault in painting would come back with every frame
            reported.add(details)
            _log.error("%s", details)
        cause = f"{kind.__name__}: {error}"[:300]
        window.fault_raised.emit(f"Something went wrong, but your work is kept. {cause}", details)

    sys.excepthook = report
    threading.excepthook = lambda fault: report(
        fault.exc_type, fault.exc_value or fault.exc_type(), None
    )
