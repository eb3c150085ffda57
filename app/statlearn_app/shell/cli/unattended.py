"""Commands that do one thing and exit: --screenshot and --export."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import QApplication

from statlearn_app.runtime import theme
from statlearn_app.runtime.paths import real_path
from statlearn_app.runtime.saving import Output
from statlearn_app.runtime.waiting import wait_while
from statlearn_app.shell import application
from statlearn_app.shell.launch import Launch
from statlearn_app.shell.window.main_window import MainWindow
from statlearn_app.widgets.export import figures
from statlearn_core import InputError

_TIME_LIMIT = 120  # seconds


class Failure(Exception):
    """A one-line reason."""


def settle(window: MainWindow) -> None:
    """Run the event loop until every result is drawn."""
    deadline = time.monotonic() + _TIME_LIMIT

    def keep_time() -> None:
        if time.monotonic() > deadline:
            raise Failure(f"the {window.labs.lab_id} lab had no result after {_TIME_LIMIT} s")

    wait_while(lambda: window.busy, keep_time)


@contextmanager
def failing_on_errors(theme_name: str | None) -> Iterator[list[str]]:
    """Set Qt up. An error that it swallows, or a problem put in the list, fails at the end."""
    if QApplication.instance() is None:
        application.create()
    problems: list[str] = []
    sys.excepthook = lambda kind, error, _: problems.append(f"{kind.__name__}: {error}")
    theme.choose(theme_name or "light")
    try:
        yield problems
    finally:
        sys.excepthook = sys.__excepthook__
        if problems:
            raise Failure(problems[0])


@contextmanager
def unattended_window(lab: str | None, theme_name: str | None) -> Iterator[MainWindow]:
    """A window of 1280×720 that leaves the user's settings alone and fails on any error."""
    with failing_on_errors(theme_name) as problems:
        window = MainWindow(lab)
        window.files.asks = False
        window.files.refused.connect(problems.append)
        window.setFixedSize(1280, 720)
        window.show()
        try:
            yield window
        finally:
            window.close()


def check_outputs(picture: Output | None, figure: Output | None) -> None:
    """Those of --screenshot and --export, before any window is made."""
    if picture:
        picture.check(".png")
    if figure:
        figure.check(figures.figure_kind(figure.path.suffix))
    if picture and figure and real_path(picture.path) == real_path(figure.path):
        raise InputError("--screenshot and --export need different files")


def screenshot(output: Output, launch: Launch) -> None:
    with unattended_window(launch.first_lab, launch.theme) as window:
        launch.carry_out(window)
        settle(window)
        content = figures.as_png(window.grab().toImage().scaled(1280, 720))
    output.write(content)


def export(output: Output, launch: Launch) -> None:
    with unattended_window(launch.first_lab, launch.theme) as window:
        launch.carry_out(window)
        settle(window)
        if not window.workspace.stage:  # a slide may have taken the lab's place
            window.labs.enter()
            settle(window)
        if not (found := window.view.figures):
            raise Failure("This page shows no figure.")
        content = figures.as_file(found[0], output.path.suffix)
    output.write(content)
