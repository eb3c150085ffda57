"""Remakes the manual's pictures from the running app: `.venv/bin/python scripts/pictures.py`."""

import dataclasses
import os
import tempfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from PIL import Image
from PySide6.QtWidgets import QWidget

from statlearn_app.labs import registry
from statlearn_app.lesson.format import encode
from statlearn_app.lesson.scene import CHOICE, Lesson, SavedAttempt
from statlearn_app.shell.cli.unattended import settle, unattended_window
from statlearn_app.shell.window.main_window import MainWindow
from statlearn_app.teaching import built_in
from statlearn_app.teaching.homework.copying import student_copy
from statlearn_app.teaching.marking.marker import mark
from statlearn_app.teaching.marking.window.dialog import MarksDialog
from statlearn_app.widgets.export.figures import as_png

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
Shots = Iterator[tuple[str, QWidget]]


def labs(window: MainWindow) -> Shots:
    view = window.labs.open("shattering")
    points = view.state.points.added((0, 0), -1)
    view.browse(points=points.flipped([2]))
    yield "shattering", window
    view = window.labs.open("perceptron")
    settle(window)
    stops = view.clicker_stops()
    assert stops
    stops.go(4)
    yield "perceptron", window
    for lab in list(registry.LABS)[2:]:
        window.labs.open(lab)
        yield lab, window


def find(window: MainWindow) -> Shots:
    window.labs.open("shattering")
    finding = window.menus.finding
    finding.open()
    assert finding.palette
    yield "find", finding.palette
    finding.palette.hide()


def course(window: MainWindow) -> Shots:
    window.workspace.study_built_in(built_in.COURSE)
    stage = window.workspace.stage
    assert stage
    first = next(at for at, scene in enumerate(stage.scenes) if scene.chapter == "Shattering")
    stage.go_to(next(at for at in range(first, len(stage.scenes)) if stage.scenes[at].exercise))
    yield "course", window
    window.workspace.leave()


def marks(window: MainWindow) -> Shots:
    """Of files made here, whose choices follow a pattern."""
    scenes = built_in.scenes_of(built_in.EXERCISES)
    tasks = tuple(scene for scene in scenes if scene.exercise and scene.exercise.goal == CHOICE)
    with tempfile.TemporaryDirectory() as folder:
        for at, name in enumerate(["s1001", "s1002", "s1003", "s1003", "s1004"]):
            attempts = []
            for number, task in enumerate(tasks[: len(tasks) - (at == 1)]):
                assert task.exercise
                flags = [option.right for option in task.exercise.options]
                choice = flags.index((at + 2 * number) % 5 != 4) + 1
                attempts.append(SavedAttempt(exercise=task.id, lab=task.lab, typed=(str(choice),)))
            copy = dataclasses.replace(
                student_copy(tasks), student=name, seed=str(at), attempts=tuple(attempts)
            )
            Path(folder, f"upload-{at + 1}.statlearn").write_bytes(encode(copy, registry))
        Path(folder, "upload-6.pdf").write_bytes(b"%PDF-")
        marked = mark(Lesson("pac", {}, scenes), Path(folder))
    dialog = MarksDialog(window, marked, "Exercises", window.workspace.marking, str)
    dialog.resize(1000, 380)
    dialog.show()
    yield "marks", dialog
    dialog.close()


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    FOLDER.mkdir(exist_ok=True)
    with unattended_window(None, "light") as window:
        for name, widget in (shot for part in (labs, find, course, marks) for shot in part(window)):
            settle(window)
            widget.grab()  # painting lays things out, which may ask for formulas
            settle(window)
            picture = Image.open(BytesIO(as_png(widget.grab().toImage()))).convert("RGB")
            picture.save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
