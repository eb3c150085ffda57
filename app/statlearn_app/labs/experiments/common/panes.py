"""Every page's main area: one trial, a pane beside it, and a table of findings below.

What is where follows from the state alone, so that nothing shifts under the mouse.
"""

from collections.abc import Callable, Sequence
from dataclasses import astuple
from typing import Any, NamedTuple

from statlearn_app.contract import parts as ui
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.drawing.shapes import Picture
from statlearn_app.labs.experiments.common.cells import Finding
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Cell, Colour, Markup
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


def unless_concealed(
    now: Showing[State, Any], make: Callable[[State], KeyedPicture]
) -> KeyedPicture:
    return KeyedPicture(Markup(""), []) if now.presentation.concealed else make(now.state)


def sketch(picture: Picture, around: Floats) -> ui.Part:
    return ui.Sketch(SKETCH_NAME, picture, around, is_bare=True)


def chart(spec: ChartSpec | None) -> ui.Part:
    return ui.Chart("All trials", spec)


def table(findings: Sequence[Finding], room: int) -> ui.Part:
    """It has room for that many findings, however many there are."""
    cells = [list(map(Cell, astuple(finding), _COLOURS)) for finding in findings]
    rows = ui.Rows(_HEADERS, len(cells), cells.__getitem__, widths={0: 12, 2: 6.4, 3: 9.6})
    return ui.Table("Observed, exact and bound", rows, ems=42, height=2.05 + 1.55 * room)


def arranged(
    now: Showing[State, Any],
    *trial: ui.Item,
    key: Markup | None = None,
    beside: ui.Part | None = None,
    shares: tuple[int, int] = (2, 3),
    below: ui.Part | None = None,
) -> ui.Part:
    """The trial and what is `beside` it divide the width by their `shares`."""
    both = ui.row((ui.column(*trial, gap=2, is_elastic=True), shares[0]), (beside, shares[1]))
    return ui.column(
        None if key is None else ui.Label(key, lines=2),
        (both, 1),
        None if "evidence" in now.presentation.hidden else ui.column(below),
        margins=(20, 0, 10, 8),
        gap=3,
    )
