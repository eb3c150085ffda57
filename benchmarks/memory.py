"""How much memory a fresh process comes to hold, and whether it leaks."""

from functools import partial

from benchmarks import visit
from benchmarks.driving import in_fresh_process
from benchmarks.measuring import Row, Rows, mb


def after_everything() -> Rows:
    first, second = in_fresh_process(partial(visit.resident_sizes, 2))
    work = "Memory after every lecture and page"
    yield Row(work, mb(first), "", "", "≤ 400 MB", first <= 400e6)
    yield _growth("Memory after a second such round", second, "after one", first)


def edit_memory() -> Rows:
    before, after = in_fresh_process(visit.sizes_around_edits)
    yield _growth("Memory after 10,000 edits", after, "before them", before)
    before, after = in_fresh_process(visit.sizes_around_a_drag)
    yield _growth("Memory after 2,000 drag frames, 10,000 points", after, "before them", before)


def _growth(work: str, size: int, when: str, before: int) -> Row:
    ratio = size / before
    return Row(work, mb(size), f"{when}: {mb(before)}", f"{ratio:.2f}×", "≤ 1.05×", ratio <= 1.05)


BENCHMARKS = [after_everything, edit_memory]
