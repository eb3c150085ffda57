"""Remakes the manual's pictures from the running app: `.venv/bin/python scripts/pictures.py`."""

import dataclasses
import os
import tempfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton, QTabBar, QWidget

from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.canvas_view import CanvasView
from statlearn_app.labs import registry
from statlearn_app.labs.shattering.plane.gallery.panel import Gallery
from statlearn_app.lesson.format import encode
from statlearn_app.lesson.named_numbers import drawn, spelt, values_in
from statlearn_app.lesson.scene import Lesson, SavedAttempt, SavedLab
from statlearn_app.runtime.motion import Move
from statlearn_app.shell.cli.lessons import opened_lesson
from statlearn_app.shell.cli.unattended import settle, unattended_window
from statlearn_app.shell.window.main_window import MainWindow
from statlearn_app.teaching import built_in
from statlearn_app.teaching.exercises.trial import own_numbers, tried
from statlearn_app.teaching.homework.copying import student_copy
from statlearn_app.teaching.marking.marker import mark
from statlearn_app.teaching.marking.window.dialog import MarksDialog
from statlearn_app.widgets.export.figures import as_png
from statlearn_app.widgets.plot.chart import Chart

DOCS = Path(__file__).resolve().parent.parent / "docs"
FOLDER, EXAMPLE = DOCS / "pictures", DOCS / "example-lesson.md"
LEFT = Qt.MouseButton.LeftButton
ARROW = np.array([(0, 0), (0, 23), (6, 18), (10, 27), (14, 25), (10, 17), (17, 17)])
Shots = Iterator[tuple[str, QWidget]]


def picture_of(widget: QWidget, window: MainWindow) -> Image.Image:
    settle(window)
    widget.grab()  # painting lays things out, which may ask for formulas
    settle(window)
    return Image.open(BytesIO(as_png(widget.grab().toImage()))).convert("RGB")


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
    finding = window.menus.finding
    finding.open()
    assert finding.palette
    yield "find", finding.palette


def course(window: MainWindow) -> Shots:
    window.workspace.study_built_in(built_in.COURSE)
    stage = window.workspace.stage
    assert stage
    first = next(at for at, scene in enumerate(stage.scenes) if scene.chapter == "Shattering")
    stage.go_to(next(at for at in range(first, len(stage.scenes)) if stage.scenes[at].exercise))
    yield "course", window


def editor(window: MainWindow) -> Shots:
    window.files.open(EXAMPLE)
    settle(window)
    scenes = window.workspace.panel
    scenes.edit.trigger()
    assert scenes.editor
    scenes.editor.resize(1200, 640)
    QTest.qWait(1500)  # the preview waits for a pause in the typing
    yield "editor", scenes.editor
    scenes.editor.reject()


def slide(window: MainWindow) -> Shots:
    window.files.open(EXAMPLE)
    settle(window)
    window.workspace.present()
    stage = window.workspace.stage
    assert stage
    settle(window)
    stage.go_to(0, beat=4)
    yield "slide", stage
    window.workspace.stop_presenting()


def handed_in(lesson: Lesson, student: int) -> bytes:
    """A copy of the example whose answers follow a pattern: some have the slip, or a gap."""
    seed = str(student)
    bound, for_ever, explain = (scene for scene in lesson.scenes if scene.exercise)
    numbers = own_numbers(seed, bound)
    values = values_in(bound.numbers, drawn(bound.numbers, numbers))
    ratio = f"{spelt(values['R'])}/{spelt(values['gamma'])}"
    typed = ratio if student == 3 else f"({ratio})^2"
    attempts = [SavedAttempt(exercise=bound.id, lab="", numbers=numbers, typed=(typed,))]
    if student != 2:
        numbers = own_numbers(seed, for_ever)
        solution = tried(for_ever, numbers).solution
        assert solution and solution.state
        view = SavedLab(solution.state)
        attempts += [
            SavedAttempt(exercise=for_ever.id, lab=for_ever.lab, numbers=numbers, view=view),
            SavedAttempt(exercise=explain.id, lab="", typed=("There is no margin.",)),
        ]
    copy = dataclasses.replace(
        student_copy(lesson.scenes), student=f"s100{student}", seed=seed, attempts=tuple(attempts)
    )
    return encode(copy, registry)


def marks(window: MainWindow) -> Shots:
    window.files.open(EXAMPLE)
    settle(window)
    lesson = opened_lesson(EXAMPLE).lesson
    with tempfile.TemporaryDirectory() as folder:
        for student in range(1, 6):
            Path(folder, f"upload-{student}.statlearn").write_bytes(handed_in(lesson, student))
        Path(folder, "upload-6.pdf").write_bytes(b"%PDF-")
        marked = mark(lesson, Path(folder))
    dialog = MarksDialog(window, marked, EXAMPLE.stem, window.workspace.marking, str)
    dialog.resize(1000, 380)
    dialog.show()
    yield "marks", dialog
    dialog.close()


def shared_palette(frames: list[Image.Image]) -> Image.Image:
    """The commonest colours as they are, so that flat areas stay true, and a spread of the rest."""
    sample = Image.fromarray(np.vstack([np.asarray(frame)[::3] for frame in frames]))
    counts = sorted(sample.getcolors(2**24) or [], reverse=True)
    colours = np.array([[colour for _, colour in counts]], dtype=np.uint8)
    spread = Image.fromarray(colours).quantize(95).convert("RGB")
    return Image.fromarray(np.hstack([colours[:, :32], np.unique(np.asarray(spread), axis=1)]))


def in_palette(frame: Image.Image, palette: Image.Image) -> Image.Image:
    """Each pixel takes its nearest colour. Pillow's own search is rough, and tints the white."""
    entries, packed = (
        np.asarray(palette, dtype=int)[0],
        np.asarray(frame.convert("RGBX")).view("u4"),
    )
    used, where = np.unique(packed, return_inverse=True)
    colours = used.view(np.uint8).reshape(-1, 1, 4)[..., :3]
    nearest = ((colours - entries) ** 2).sum(axis=2).argmin(axis=1).astype(np.uint8)
    reduced = Image.fromarray(nearest[where].reshape(frame.height, frame.width))
    reduced.putpalette(palette.tobytes())
    return reduced


class Film:
    """Works the window with the mouse, and keeps each frame with a pointer drawn on it."""

    def __init__(self, window: MainWindow) -> None:
        self._window, self._pointer = window, QPoint(640, 620)
        self._frames: list[Image.Image] = []
        self._durations: list[int] = []
        self.look(1200)

    def look(self, milliseconds: int) -> None:
        self._scene = picture_of(self._window, self._window)
        self._keep(milliseconds)

    def click(self, widget: QWidget, at: QPoint, rest: int) -> None:
        self._travel(widget, at)
        QTest.mouseClick(widget, LEFT, pos=at)
        self.look(rest)

    def drag(self, widget: QWidget, start: QPoint, end: QPoint, rest: int) -> None:
        self._travel(widget, start)
        QTest.mousePress(widget, LEFT, pos=start)
        for at in self._way(start, end, 8):
            QTest.mouseMove(widget, at)
            self._pointer = widget.mapTo(self._window, at)
            self.look(140)
        self.look(rest)
        QTest.mouseRelease(widget, LEFT, pos=end)

    def save(self, path: Path) -> None:
        """All frames share one palette, so that each stores only the pixels that change."""
        palette = shared_palette(self._frames[:: len(self._frames) // 16])
        first, *rest = (in_palette(frame, palette) for frame in self._frames)
        first.save(path, save_all=True, append_images=rest, duration=self._durations, loop=0)

    def _travel(self, widget: QWidget, to: QPoint) -> None:
        end = widget.mapTo(self._window, to)
        for at in self._way(self._pointer, end, 10) if end != self._pointer else ():
            self._pointer = at
            self._keep(40)

    @staticmethod
    def _way(start: QPoint, end: QPoint, steps: int) -> list[QPoint]:
        shares = (1 - np.cos(np.linspace(0, np.pi, steps + 1)[1:])) / 2
        return [start + (end - start) * float(share) for share in shares]

    def _keep(self, milliseconds: int) -> None:
        frame = self._scene.copy()
        corners = [(self._pointer.x() + x, self._pointer.y() + y) for x, y in ARROW.tolist()]
        ImageDraw.Draw(frame).polygon(corners, fill="black", outline="white")
        self._frames.append(frame)
        self._durations.append(milliseconds)


def three_tabs(window: MainWindow) -> Film:
    """Points are clicked and shattered, the perceptron steps, and a smaller error is asked for."""

    def open_tab(number: int) -> None:
        tabs = next(bar for bar in window.findChildren(QTabBar) if bar.tabText(0) == "Shattering")
        film.click(tabs, tabs.tabRect(number).center(), rest=1400)

    view = window.view
    assert isinstance(view, CanvasView)
    settle(window)
    view.browse(points=PointSet.of([(-2, -1), (0, 2)], [1, -1]))
    film = Film(window)
    for xy in (2, -1), (2.5, 1.5):
        film.click(view.canvas, view.canvas.widget_position(xy).toPoint(), rest=1900)
    gallery = next(one for one in view.findChildren(Gallery) if one.isVisible())
    impossible = gallery.labellings.tolist().index(0b0110)
    film.click(gallery.viewport(), gallery.cell(impossible).center().toPoint(), rest=2400)

    open_tab(1)
    step = next(one for one in window.view.findChildren(QPushButton) if one.text() == "Start")
    stops = window.view.clicker_stops()
    assert stops
    for press in range(1, stops.last + 1):
        film.click(step, QPoint(step.width() - 24, 20), rest=950 if press < stops.last else 2200)

    open_tab(2)
    chart = next(one for one in window.view.findChildren(Chart) if one.isVisible())
    start, end = (
        chart.widget_position(np.log10(point)).toPoint() for point in ((245, 0.1), (490, 0.05))
    )
    film.drag(chart, start, end, rest=3000)
    return film


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    Move.reduced = True  # so that no picture catches a move half done
    FOLDER.mkdir(exist_ok=True)
    for part in labs, find, course, editor, slide, marks:
        with unattended_window(None, "light") as window:
            for name, widget in part(window):
                picture_of(widget, window).save(FOLDER / f"{name}.png", optimize=True)
    with unattended_window(None, "light") as window:
        three_tabs(window).save(FOLDER / "three-tabs.gif")


if __name__ == "__main__":
    main()
