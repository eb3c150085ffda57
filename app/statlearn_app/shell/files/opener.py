"""Reads files without blocking the window, and asks where there is something to choose."""

import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, QSettings, Qt, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QProgressDialog, QWidget

from statlearn_app.drawing.image import kind_of
from statlearn_app.labkit.file_bar import Origin
from statlearn_app.lesson.scene import Scenes
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.runtime.workers import wait_for_closed
from statlearn_app.shell.files import drafts, reading
from statlearn_app.shell.files.drafts import Draft, OpenedPoints
from statlearn_app.shell.files.reading import (
    Opened,
    OpenedLesson,
    OpenedSlides,
)
from statlearn_app.shell.files.recent import RecentFiles
from statlearn_app.teaching.authoring.incoming import PICTURE_FILES, files_in, image_in
from statlearn_app.teaching.source.telling import MARKDOWN, SCENES
from statlearn_app.text import notes
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.export.figures import as_png
from statlearn_app.widgets.export.places import Places
from statlearn_core import InputError
from statlearn_core.tables.grid import BadPart, Undecided

if TYPE_CHECKING:
    from statlearn_app.shell.files.preview.dialog import Preview

_MOST_OFFERED = 1000  # features


def _naming(name: str, read: Callable[[], Opened]) -> Iterator[Opened]:
    try:
        opened = read()
    except InputError as error:
        raise InputError(f"{name} cannot be opened. {error}") from None
    if isinstance(opened, OpenedLesson):
        _get_ready_for(opened.lesson.scenes)
    elif isinstance(opened, OpenedSlides):
        _get_ready_for(opened.scenes)
    yield opened


def _get_ready_for(scenes: Scenes) -> None:
    """Load what the window would otherwise wait for, as it lists them and shows the first."""
    import statlearn_app.teaching.authoring.scene_list  # noqa: F401
    from statlearn_app.runtime.sans_formulas import known_letters
    from statlearn_app.widgets.typeset.picture import picture_of

    notes.parse("*Markdown*")
    known_letters()
    for picture in scenes[0].pictures[:1] if scenes else ():
        if kind_of(picture.data) != "svg":  # whose renderer belongs to the window's thread
            picture_of(picture)


class FileOpener(QObject):
    """With `asks` off, the guesses are taken and no dialog opens."""

    points_opened = Signal(object)
    lesson_opened = Signal(object)
    slides_opened = Signal(object)
    refused = Signal(str)
    closed = Signal()
    misread = Signal(str, object)  # also refused, with the name of a remedy and its action

    def __init__(
        self,
        window: QWidget,
        settings: QSettings | None,
        lab_in_front: Callable[[], str],
        room: Callable[[], int],
    ) -> None:
        """`room` gives how many more scenes the open lesson can hold."""
        super().__init__(window)
        self.asks = True
        self.recent = RecentFiles(window, settings)
        self.recent.chosen.connect(self.open)
        self.preview: Preview | None = None
        self._window, self._lab_in_front, self._room = window, lab_in_front, room
        self._name = ""
        self._path: Path | None = None
        self._then: Callable[[], None] | None = None
        self._progress: QProgressDialog | None = None
        self._slow = QTimer(self, interval=300)
        self._slow.timeout.connect(self._show_progress)
        self.jobs = JobRunner(self)
        for opened in (self.points_opened, self.lesson_opened, self.slides_opened):
            opened.connect(self._carry_on, Qt.ConnectionType.QueuedConnection)
        self.jobs.delivered.connect(self._on_read)
        self.jobs.failed.connect(self._on_failed)
        self.jobs.busy_changed.connect(self._on_busy_changed)

    @property
    def busy(self) -> bool:
        return self.jobs.busy or bool(self.preview and self.preview.jobs.busy)

    def _folder(self) -> str:
        """Where a dialog starts. Given a folder that is gone, it would start in the working one."""
        last = self.recent.folder
        return last if os.path.isdir(last) else str(Places.of(self._window).folder)  # noqa: PTH112

    def ask_for_file(self) -> None:
        title = "Open a lesson, a data file, or slides"
        if name := QFileDialog.getOpenFileName(self._window, title, self._folder())[0]:
            self.open(Path(name))

    def ask_for_slides(self) -> None:
        title, kinds = "Import slides", f"PDFs and pictures (*.pdf {PICTURE_FILES})"
        if name := QFileDialog.getOpenFileName(self._window, title, self._folder(), kinds)[0]:
            self.open(Path(name))

    def take(self, data: QMimeData | None) -> None:
        """What was dropped or pasted."""
        paths = files_in(data) if data else []
        if data and data.hasFormat(SCENES):
            self._then = None
            self._start(
                "What was copied", partial(reading.read_scenes, bytes(data.data(SCENES).data()))
            )
        elif len(paths) > 2:
            one = "Open one file, or features and their labels in two"
            self.refused.emit(f"{one}; these were {len(paths)}.")
        elif len(paths) == 2:
            self._then = None
            self._start("The two files", partial(reading.read_pair, paths, self._lab_in_front()))
        elif paths:
            self.open(paths[0])
        elif data and (image := image_in(data)):
            self._then = None
            self._start("The picture", lambda: reading.read_picture(as_png(image), "Picture"))
        else:
            self.paste(data.text() if data else "")

    def open(self, path: Path, then: Callable[[], None] | None = None) -> None:
        """`then` is called once the file's content is showing."""
        self._then = then
        read = partial(reading.read_file, path, self._lab_in_front(), self._room())
        self._start(path.name or str(path), read, path)

    def paste(self, text: str) -> None:
        self._then = None
        self._start(
            "The pasted text",
            partial(reading.read_text, text, self._lab_in_front(), Places.of(self._window).lesson),
        )

    def close(self) -> None:
        if self.preview:
            self.preview.reject()
        self.jobs.close()
        self.closed.emit()

    def _start(self, name: str, read: Callable[[], Opened], path: Path | None = None) -> None:
        if self.preview:
            self.preview.reject()
        self._name, self._path = name, path
        self.jobs.submit(partial(_naming, name, read), wait=False)

    def _on_read(self, opened: Opened) -> None:
        self._on_busy_changed()
        problem = opened.problem if isinstance(opened, Draft) else None
        if self._path and (not problem or isinstance(problem, Undecided)):
            self.recent.add(self._path)
        if isinstance(opened, OpenedPoints):
            self.points_opened.emit(opened)
        elif isinstance(opened, OpenedLesson):
            self.lesson_opened.emit(opened)
        elif isinstance(opened, OpenedSlides):
            self.slides_opened.emit(opened)
        elif self.asks and (not opened.problem or isinstance(opened.problem, Undecided)):
            self.review(opened)
        elif not opened.problem:
            self._take(lambda: opened)
        elif self.asks and (opened.cells is not None or isinstance(opened.problem, BadPart)):
            why = f"{self._name} cannot be opened. {opened.problem}"
            self.misread.emit(why, ("Look at its cells…", partial(self.review, opened)))
        else:
            self.refused.emit(f"{self._name} cannot be opened. {opened.problem}")

    def _carry_on(self) -> None:
        then, self._then = self._then, None
        if then:
            then()

    def review(self, draft: Draft) -> None:
        from statlearn_app.shell.files.preview.dialog import Preview

        self.preview = Preview(self._window, draft)
        self.preview.finished.connect(self._on_answered)
        self.preview.open()

    def origin_of(self, opened: OpenedPoints) -> Origin:
        draft = opened.draft
        assert draft.table and draft.choice
        table, x = draft.table, draft.choice.x
        offered = [] if opened.labelled else sorted({*table.feature_columns[:_MOST_OFFERED], x})
        return Origin(
            draft.source,
            opened.points.caption.source,
            lambda: self.review(replace(draft, lab=self._lab_in_front())),
            {at: drafts.tidy(table.names[at]) for at in offered},
            x,
            lambda feature: self._take(partial(draft.choosing, x=feature), draft.source.name),
        )

    def _on_answered(self, accepted: int) -> None:
        preview, self.preview = self.preview, None
        if preview:
            wait_for_closed()
            preview.deleteLater()
            if accepted and preview.checked:
                self.points_opened.emit(preview.checked)
            elif accepted:
                self._take(preview.outcome(), preview.draft.source.name)

    def _take(self, make: Callable[[], Draft], name: str = "") -> None:
        self._start(name or self._name, lambda: drafts.as_points(make()))

    def _on_failed(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            sys.excepthook(type(error), error, error.__traceback__)
        if self.asks and self._path and self._path.suffix.lower() in MARKDOWN:
            self.misread.emit(
                str(error), ("Open it again", partial(self.open, self._path, self._then))
            )
        else:
            self.refused.emit(str(error))

    def _on_busy_changed(self) -> None:
        if self.jobs.busy and self.asks:
            self._slow.start()
            return
        self._slow.stop()
        if self._progress:
            self._progress.reset()

    def _show_progress(self) -> None:
        if self._progress is None:
            self._progress = QProgressDialog("Reading…", "Cancel", 0, 0, self._window)
            self._progress.canceled.connect(self.jobs.cancel)
            self._progress.setWindowTitle("StatLearn")
            self._reading = caption("")  # a file's name is no rich text
            self._progress.setLabel(self._reading)
        fraction = self.jobs.fraction
        self._reading.setText(f"Reading {self._path.name if self._path else 'it'}…")
        self._progress.setMaximum(0 if fraction is None else 100)
        self._progress.setValue(min(int(100 * (fraction or 0)), 99))
        self._progress.show()
