"""The --publish command, from its start: on the built-in lessons, and on ten times the scenes."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from benchmarks.measuring import Row, Rows, mb, seconds_for
from statlearn_app.labs import registry
from statlearn_app.lesson.format import encode
from statlearn_app.lesson.scene import Lesson
from statlearn_app.runtime.resources import resource
from statlearn_app.teaching import built_in


def _published(lesson: Path) -> tuple[float, int]:
    """Give the seconds that it takes, and the page's size."""
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        command = [
            sys.executable,
            "-m",
            "statlearn_app",
            lesson,
            "--publish",
            page,
            "--with-answers",
        ]
        return seconds_for(partial(subprocess.run, command, check=True)), page.stat().st_size


def lessons() -> Rows:
    for name, title in built_in.LECTURES.items():
        seconds, size = _published(resource("lessons", f"{name}.md"))
        is_met = seconds < 60 and size < 6e6
        yield Row(
            f"Publishing “{title}”", f"{seconds:.0f} s", "", mb(size), "< 60 s, < 6 MB", is_met
        )
    seconds, size = _published(resource("lessons", f"{built_in.COURSE}.md"))
    yield Row("Publishing the course", f"{seconds:.0f} s", "", mb(size), "< 12 MB", size < 12e6)


def growth() -> Rows:
    """Every twelfth scene of the course, once and ten times over, with a new line in each text."""
    few, times = built_in.scenes_of(built_in.COURSE)[::12], []
    with tempfile.TemporaryDirectory() as folder:
        for copies in (1, 10):
            scenes = tuple(
                replace(scene, id=f"s{at}", note=f"{scene.note}\n\nThis is scene ${at}$.")
                for at, scene in enumerate(few * copies)
            )
            path = Path(folder, "lesson.statlearn")
            path.write_bytes(encode(Lesson("pac", {}, scenes), registry))
            times.append(_published(path)[0])
    ratio, beside = times[1] / times[0], f"{len(few)} scenes: {times[0]:.1f} s"
    work = f"Publishing {10 * len(few)} scenes"
    yield Row(work, f"{times[1]:.1f} s", beside, f"{ratio:.1f}×", "≤ 12×", ratio <= 12)


BENCHMARKS = [lessons, growth]
