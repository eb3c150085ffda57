"""The page Margins: each point's functional and geometric margin, in charts and a table."""

from functools import partial

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Bars, Region, Text, vertical
from statlearn_app.labkit import margin_table
from statlearn_app.labs.margins.common.layout import UNDER_TABS
from statlearn_app.labs.margins.state import LARGEST_SLID_SCALE, State
from statlearn_app.labs.margins.your_line.analysis import Result
from statlearn_app.labs.margins.your_line.page import Now, line_page
from statlearn_app.labs.margins.your_line.picture import distances
from statlearn_app.labs.margins.your_line.ties import DISTANCES, ties
from statlearn_app.text.numbers import short
from statlearn_core.arrays import Floats
from statlearn_core.exact.decimals import square_root

_BINS = 18


def _distributions(state: State, result: Result) -> tuple[ChartSpec, ChartSpec | None]:
    """The functional axis holds still under rescaling, so that its bars are seen to move."""
    margins = result.margins
    functional = margins.all_functional()
    room = max(LARGEST_SLID_SCALE / state.scale, 1)
    first = _histogram("functional", functional, result, room)
    if state.side is None:
        return first, None
    return first, _histogram(
        "geometric", functional / square_root(margins.length_squared), result, 1
    )


def _histogram(kind: str, values: Floats, result: Result, room: float) -> ChartSpec:
    low, high = min(values.min(), 0), max(values.max(), 0)
    span = max(high - low, 1e-100) if high > low else 1.0
    breadth = span / _BINS
    bins = np.ceil(values / breadth - 1e-9).astype(np.int64)
    unsure = np.flatnonzero((bins <= 0) != result.wrong)  # where floats cannot tell the side
    bins[unsure] = ~result.wrong[unsure]
    tally = np.bincount(bins + _BINS + 1)
    numbers, counts = np.flatnonzero(tally) - _BINS - 1, tally[tally > 0]
    centres, heights = (numbers - 0.5) * breadth, counts.astype(float)
    least, top = values[result.weakest], 1.7 * counts.max()
    across = Axis("", (low - 0.08 * span) * room, (low + 1.08 * span) * room)
    shown = short(0 if abs(least) < 1e-12 * span else least)
    return ChartSpec(
        across,
        Axis("", 0, top, "whole"),
        [
            Bars(
                centres[numbers > 0],
                heights[numbers > 0],
                breadth * 0.9,
                colour="weight",
                width=0,
                fill=0.6,
            ),
            Bars(
                centres[numbers <= 0],
                heights[numbers <= 0],
                breadth * 0.9,
                colour="bad",
                width=0,
                fill=0.6,
            ),
            Region(vertical(least), colour="focus"),
            Text((across.high, top), f"{kind} margins, least {shown}", (-4, -3)),
        ],
    )


def _panel(now: Now) -> ui.Part:
    points, result, rows = now.state.points, now.result, None
    functional, geometric = _distributions(now.state, result) if result else (None, None)
    if result:
        cells = partial(margin_table.row, points, result.margins)
        rows = ui.Rows(
            margin_table.HEADERS, len(points), cells, result.weakest, margin_table.WIDTHS
        )
    return ui.column(
        (ui.Chart("Functional margins", functional, least_height=80), 1),
        (ui.Chart("Geometric margins", geometric, least_height=80), 1),
        (ui.Table("Margins", rows, tip=margin_table.EXPLANATION), 2),
        margins=UNDER_TABS,
        gap=4,
    )


PAGE = line_page(
    title="Margins",
    name="margins",
    evidence=lambda now: distances(now.state, now.result),
    panel=_panel,
    ties=ties(DISTANCES),
    code=["margins"],
)
