"""The window's pause while it saves a change to a lecture that is kept as text."""

import tempfile
from pathlib import Path

from msgspec.structs import replace

from benchmarks.driving import lab_with, longest_pause
from benchmarks.measuring import Rows, require_same
from benchmarks.pace import frame, in_frames
from statlearn_app.lesson.scene import Lesson
from statlearn_app.shell.cli.unattended import settle
from statlearn_app.shell.window.main_window import MainWindow
from statlearn_app.teaching import built_in
from statlearn_app.teaching.source.writing import as_source


def _saving(window: MainWindow, path: Path) -> float:
    document = window.workspace.document
    first, *rest = document.state
    document.edit((replace(first, title="Renamed"), *rest), "Rename")
    settle(window)
    pause = longest_pause(window, window.lessons.begin_save)
    require_same("## Renamed" in path.read_text("utf-8"), "the saved title")
    return pause


def text() -> Rows:
    times = []
    with lab_with("shattering") as window, tempfile.TemporaryDirectory() as folder:
        for name in built_in.LECTURES:
            path = Path(folder, f"{name}.md")
            as_source(Lesson("shattering", {}, built_in.scenes_of(name)), path).write()
            window.files.open(path)
            settle(window)
            times.append(_saving(window, path))
    yield in_frames("Longest pause: saving a lecture as text", times, frame(), 1)


BENCHMARKS = [text]
