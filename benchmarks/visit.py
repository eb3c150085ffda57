"""What a lecturer does in a fresh window. It imports no rival, so that its memory is the app's."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path

import psutil
from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, QTimer

from benchmarks.driving import Drag, lab_with, longest_pause, separable
from benchmarks.measuring import require_same
from statlearn_app.labs import registry
from statlearn_app.lesson.format import encode
from statlearn_app.lesson.scene import Lesson
from statlearn_app.runtime import theme
from statlearn_app.runtime.waiting import wait_while
from statlearn_app.shell.cli.unattended import settle, unattended_window
from statlearn_app.shell.window.main_window import MainWindow
from statlearn_app.teaching import built_in


@contextmanager
def _launched() -> Iterator[MainWindow]:
    """The window as it is a moment after the launch, when it has imported the other labs."""
    with unattended_window(None, "light") as window:
        window.preloading.start()
        wait_while(lambda: window.preloading.busy, lambda: None)
        yield window


def _go_to_the_menu(window: MainWindow) -> None:
    """Let two seconds pass, in which the window puts away what is out of sight."""
    settle(window)
    loop = QEventLoop()
    QTimer.singleShot(2000, loop.quit)
    loop.exec()


def preloading_pause() -> float:
    with unattended_window(None, "light") as window:
        settle(window)
        pauses = [longest_pause(window, window.preloading.start)]
        while window.preloading.busy:
            pauses.append(longest_pause(window, lambda: None))
    return max(pauses)


def first_showing(lab: str, page: int) -> tuple[float | None, float | None]:
    """The pauses of turning to the lab and then to the page, or None where it is open already."""
    with _launched() as window:
        opening = turning = None
        if lab != window.labs.lab_id:
            opening = longest_pause(window, partial(window.labs.open, lab))
        if (wanted := window.view.model.pages[page]) is not window.view.page:
            turning = longest_pause(window, partial(window.view.open_page, wanted))
        require_same(window.view.page is wanted, "the page that is open")
    return opening, turning


def theme_pauses() -> list[float]:
    """A new theme in each lab, once every page has been seen."""
    with _launched() as window:
        _see_every_page(window)
        pauses = []
        for lab, look in zip(registry.LABS, cycle(("dark", "projector", "light"))):
            view = window.labs.open(lab)
            view.open_page(view.model.pages[0])
            _go_to_the_menu(window)
            pauses.append(longest_pause(window, partial(theme.choose, look)))
    return pauses


def lecture_pauses(lecture: str) -> tuple[float, float]:
    """Those of F5 and of Esc, in a lecture that has just been opened from a file."""
    with _launched() as window, tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"{lecture}.statlearn"
        path.write_bytes(encode(Lesson("perceptron", {}, built_in.scenes_of(lecture)), registry))
        longest_pause(window, partial(window.files.open, path))
        require_same(window.lessons.path == path, "the lesson opened")
        _go_to_the_menu(window)
        begun = longest_pause(window, window.workspace.present)
        return begun, longest_pause(window, window.workspace.stop_presenting)


def _see_every_page(window: MainWindow) -> None:
    for lab in registry.LABS:
        view = window.labs.open(lab)
        for page in view.model.pages:
            view.open_page(page)
            settle(window)


def _present(window: MainWindow, lecture: str) -> None:
    workspace = window.workspace
    workspace.study_built_in(lecture)
    workspace.present()
    stage, place = workspace.stage, None
    assert stage
    stage.jump_to(0)
    while stage.place != place:
        place = stage.place
        stage.forward.trigger()
        if stage.shown.playing:
            stage.forward.trigger()
        settle(window)
        if stage.number != place.scene:
            wait_while(lambda: stage.stack.preparation.busy, lambda: None)
    require_same(stage.number == len(stage.scenes) - 1, "reaching the last scene")
    workspace.leave()


def resident_sizes(rounds: int) -> list[int]:
    """After each round of presenting the lectures and visiting every page."""
    sizes = []
    with _launched() as window:
        for _ in range(rounds):
            for lecture in built_in.LECTURES:
                _present(window, lecture)
            _see_every_page(window)
            sizes.append(psutil.Process().memory_info().rss)
    return sizes


def sizes_around_edits() -> list[int]:
    with lab_with("perceptron", separable(1000), position=None) as window:
        view, sizes = window.view, []
        for edit in range(11_000):
            points = view.state.points.placed([0], view.state.points.xy[0] + 1e-4 * (-1) ** edit)
            view.document.edit(replace(view.state, points=points), "Move point")
            settle(window)
            if edit in (999, 10_999):  # by the first, the undo history has reached its limit
                sizes.append(psutil.Process().memory_info().rss)
    return sizes


def sizes_around_a_drag() -> list[int]:
    with lab_with("margins", separable(10_000)) as window:
        drag, sizes = Drag(window), []
        for frames in (200, 2000):
            for _ in range(frames):
                drag.complete_frame()
            sizes.append(psutil.Process().memory_info().rss)
        drag.release()
    return sizes
