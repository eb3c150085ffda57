"""How long the window stands still when it shows something new: a page, a theme or a lecture."""

import statistics
from functools import partial

from benchmarks import visit
from benchmarks.driving import in_fresh_process
from benchmarks.measuring import Rows
from benchmarks.pace import frame, in_frames
from statlearn_app.labs import registry
from statlearn_app.teaching import built_in

_MOST = 1.5  # of matplotlib's frames


def preloading() -> Rows:
    pauses = [in_fresh_process(visit.preloading_pause) for _ in range(3)]
    yield in_frames("Importing the other labs, after the launch", pauses, frame(), _MOST)


def pages() -> Rows:
    """Each page has a process of its own, so that none profits from what another has loaded."""
    labs: dict[str, float] = {}
    pages: dict[str, float] = {}
    for lab, entry in registry.LABS.items():
        openings: list[float] = []
        for number, page in enumerate(registry.model_of(lab).pages):
            opening, turning = in_fresh_process(partial(visit.first_showing, lab, number))
            openings += filter(None, [opening])
            if turning:
                pages[page.title] = turning
        if openings:
            labs[entry.title] = statistics.median(openings)
    unit = frame()
    for work, pauses in (("A lab's first showing", labs), ("Any other page's", pages)):
        slowest = max(pauses, key=pauses.__getitem__)
        yield in_frames(f"{work} (the slowest is {slowest})", [*pauses.values()], unit, _MOST)


def themes() -> Rows:
    yield in_frames("A new theme", in_fresh_process(visit.theme_pauses), frame(), _MOST)


def lectures() -> Rows:
    visits = [in_fresh_process(partial(visit.lecture_pauses, name)) for name in built_in.LECTURES]
    unit = frame()
    for work, pauses in zip(("F5", "Esc, after F5"), zip(*visits, strict=True), strict=True):
        yield in_frames(work, pauses, unit, _MOST)


BENCHMARKS = [preloading, pages, themes, lectures]
