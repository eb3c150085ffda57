"""Reading a lesson as text, and writing one change back to it."""

import tempfile
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import msgspec

from benchmarks.measuring import Rows, in_turn, require_same, within
from statlearn_app.labs import registry
from statlearn_app.lesson.format import decode, encode
from statlearn_app.lesson.scene import MOST_SCENES, Lesson
from statlearn_app.teaching import built_in
from statlearn_app.teaching.source.outline import pieces_of
from statlearn_app.teaching.source.reading import Source, read_source
from statlearn_app.teaching.source.writing import as_source, written_back


def _read_anew(path: Path) -> Source:
    pieces_of.cache_clear()
    return read_source(path)


def _lesson(count: int) -> Lesson:
    scenes = enumerate(islice(cycle(built_in.scenes_of(built_in.COURSE)), count))
    return Lesson("pac", {}, tuple(msgspec.structs.replace(one, id=f"s{at}") for at, one in scenes))


def text() -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        long, short, many, few = (Path(folder, f"{name}.md") for name in "abcd")
        lesson = _lesson(MOST_SCENES)
        as_source(lesson, long).write()
        as_source(_lesson(MOST_SCENES // 10), short).write()
        source, reading = read_source(long), partial(_read_anew, long)
        require_same(source.scenes == lesson.scenes, "the scenes")
        work = f"Reading a source of {MOST_SCENES} scenes"
        saved = partial(decode, encode(lesson, registry), registry)
        yield within(work, "as .statlearn", in_turn(reading, saved, 5), 10)
        yield within(work, "a tenth of it", in_turn(reading, partial(_read_anew, short), 5), 15)
        turned = replace(lesson, scenes=lesson.scenes[::-1])
        writing = partial(written_back, source, turned)
        yield within(
            "Writing them back in reverse order", "reading", in_turn(writing, reading, 3), 10
        )
        for path, lines in ((many, 100_000), (few, 10_000)):
            path.write_text("## A\n" + "::: notes\n" * lines)
        times = in_turn(partial(_read_anew, many), partial(_read_anew, few), 3)
        yield within("Refusing 100,000 blocks that are not closed", "10,000", times, 15)


BENCHMARKS = [text]
