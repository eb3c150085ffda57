"""From a clicker's press to its painted frame, at each step of the lectures, with the console."""

import statistics
import sys
import time
from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.measuring import Row, Rows, ms, require_same
from statlearn_app.runtime.waiting import wait_while
from statlearn_app.shell.cli.unattended import unattended_window
from statlearn_app.teaching import built_in
from statlearn_app.teaching.stage import Stage

_LONGEST = 0.1


def placeholders(stage: Stage) -> Iterator[str]:
    """What in sight stands for something still to come."""
    view = stage.shown.view
    if view and not view.presentation.concealed:  # or a curtain covers these
        if view.banner.isVisible() and view.banner.verdict.is_pending:
            yield f"the headline “{view.banner.verdict.headline}”"
        if view.lab.jobs.busy and view.lab.result is None:
            yield "a lab that has no result yet"


class Frames(QObject):
    """Counts the frames that a window paints, and looks at each."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.count, self._stage = 0, stage
        self.faults: list[str] = []
        stage.window().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest and self._stage.updatesEnabled():
            self.count += 1
            if fault := next(placeholders(self._stage), None):
                self.faults.append(f"scene {self._stage.number + 1}: {fault}")
        return False


def _walk(lecture: str) -> tuple[list[tuple[float, str]], list[str], int]:
    """Each press's time and place, the placeholders, and the number of frames."""
    times = []
    with unattended_window(None, "light") as window:
        window.workspace.study_built_in(lecture)
        window.workspace.present()
        stage, tools = window.workspace.stage, window.workspace.front.presenter.tools
        assert stage and tools
        QTest.keyClick(stage, Qt.Key.Key_N)
        console = tools.console
        assert console

        def rest() -> None:
            wait_while(
                lambda: stage.stack.preparation.busy or not stage.at_rest or console.busy,
                lambda: None,
            )

        rest()
        frames = Frames(stage)
        while True:
            place, count, start = stage.place, frames.count, time.perf_counter()
            QTest.keyClick(stage, Qt.Key.Key_Right)
            while stage.place != place and frames.count == count:
                QApplication.processEvents()
                require_same(time.perf_counter() - start < 10, "a press painting a frame")
            took = time.perf_counter() - start
            rest()
            if stage.place == place:
                break
            times.append((took, f"{lecture}, scene {stage.number + 1}"))
        require_same(stage.number == len(stage.scenes) - 1, "reaching the last scene")
        return times, [f"{lecture}, {fault}" for fault in frames.faults], frames.count


def presses() -> Rows:
    walks = [_walk(name) for name in built_in.LECTURES]
    times = sorted(press for walk in walks for press in walk[0])
    faults = [fault for walk in walks for fault in walk[1]]
    slow = [f"{place}: {ms(took)}" for took, place in times if took > _LONGEST]
    for line in (*slow, *dict.fromkeys(faults)):
        print(line, file=sys.stderr)
    yield Row(
        f"Press to frame, worst of {len(times)} steps",
        ms(times[-1][0]),
        f"the median: {ms(statistics.median(took for took, _ in times))}",
        f"{len(slow)} over",
        f"≤ {ms(_LONGEST)}",
        not slow,
    )
    beside = f"all frames: {sum(walk[2] for walk in walks):,}"
    yield Row("Frames with a placeholder", str(len(faults)), beside, "", "0", not faults)


BENCHMARKS = [presses]
