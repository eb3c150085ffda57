"""Every page's main area: a picture that leads, a smaller one beside it, and a table on request.

What is where follows from the state alone, so that nothing shifts under the mouse.
"""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple
from typing import Any, NamedTuple

from statlearn_app.contract import parts as ui
from statlearn_app.contract.model import R
from statlearn_app.contract.page import Page
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.drawing.shapes import Picture
from statlearn_app.labs.experiments.common.cells import Finding
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Cell, Colour, Markup, for_the_mouse, tint
from statlearn_core.arrays import Floats

SKETCH_NAME = "The last trial"
_HEADERS = ("", "observed (95% interval)", "exact", "bound")
_COLOURS: tuple[Colour, ...] = ("ink", "focus", "best", "warning")


class KeyedPicture(NamedTuple):
    """A picture of one trial in the unit square, and the words that explain it.

    It is made from the state alone, so that it keeps up with the mouse.
    """

    key: Markup
    picture: Picture
    advice: str = ""  # on what the mouse does, which a slide leaves out


def unless_concealed(
    now: Showing[State, Any], make: Callable[[State], KeyedPicture]
) -> tuple[Markup, Picture]:
    if now.presentation.concealed:
        return Markup(""), []
    key, picture, advice = make(now.state)
    is_advised = advice and not now.presentation.is_talk
    return Markup(f"{key} {for_the_mouse(tint(advice, 'muted'))}") if is_advised else key, picture


def opening(**fields: object) -> Callable[[], Mapping[str, object]]:
    """A page's `example`. Every page opens without its details, which a file has by default."""
    return lambda: {"shows_details": False, **fields}


def sketch(picture: Picture, around: Floats) -> ui.Part:
    return ui.Sketch(SKETCH_NAME, picture, around, is_bare=True)


def chart(spec: ChartSpec | None) -> ui.Part:
    return ui.Chart("All trials", spec)


def pane(caption: Markup | None, picture: ui.Part | None, lines: int = 2) -> ui.Part:
    """A picture, below the words that say what it shows."""
    words = ui.Label(caption, lines)
    return ui.column(words, (picture or ui.Blank(), 1), gap=2, is_elastic=True)


def table(findings: Sequence[Finding], room: int) -> ui.Part:
    """It has room for that many findings, however many there are."""
    cells = [list(map(Cell, astuple(finding), _COLOURS)) for finding in findings]
    rows = ui.Rows(_HEADERS, len(cells), cells.__getitem__, widths={0: 12, 2: 6.4, 3: 9.6})
    return ui.Table("Observed, exact and bound", rows, ems=42, height=2.05 + 1.55 * room)


def with_two(page: Page[State, R]) -> Page[State, R]:
    """The page, whose two pictures a scene may omit. One of them always stays."""
    names = {side: f"The picture on the {side}" for side in ("left", "right")}
    return dataclasses.replace(page, ties=dataclasses.replace(page.ties, panes=names))


def arranged(
    now: Showing[State, Any],
    lead: ui.Part,
    second: ui.Part | None = None,
    details: ui.Part | None = None,
    share: int = 60,
) -> ui.Part:
    """The lead takes its `share` of the width, in per cent, unless a scene shows only one."""
    has_details = now.state.shows_details and "evidence" not in now.presentation.hidden
    pictures: ui.Part = ui.row((lead, share), (second, 100 - share), gap=14)
    if second and "right" in now.presentation.omitted:
        pictures = lead
    elif second and "left" in now.presentation.omitted:
        pictures = second
    return ui.column(
        (pictures, 1),
        details if has_details else None,
        margins=(20, 6, 10, 8),
        gap=3,
    )
