"""What the pages on R^N share: the dimension, their tabs, and a chart of points with its table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command
from statlearn_app.contract.showing import AnyShowing
from statlearn_app.contract.ties import Ties, setting
from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.drawing.frame import Frame
from statlearn_app.labs.shattering.common import sides, ties
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.markup import Markup
from statlearn_core.arrays import Floats

SECTION = "In Rᴺ"
TIES = Ties[State, Any](
    (ties.vc_dimension(lambda state, _result: state.dimension + 1), setting(State, "dimension"))
)


@dataclass(frozen=True)
class Handling:
    """What the mouse does to the points of a chart."""

    point_at: Callable[[Floats, Frame], int | None]  # that a press at this place takes hold of
    choose: Callable[[int], Command]
    drag_to: Callable[[Floats], Command] | None = None  # moves the chosen one


def where(part: str) -> dict[str, str]:
    return {"page": "space", "space_part": part}


def find_vc_dimension(state: State, _previous: int | None) -> Iterator[int]:
    """The whole analysis of a page that follows from formulas."""
    yield state.dimension + 1


def side(*items: ui.Item) -> ui.Part:
    own = ui.column(*items, margins=sides.UNDER_TABS)
    return sides.side(ui.form("dimension"), (own, 1), has_class=False)


def points_picture(
    now: AnyShowing, chart: ChartSpec, rows: ui.Rows, handling: Handling, hint: Markup
) -> ui.Part:
    """The points in a chart and in a table, in either of which one can be chosen."""
    table = ui.Table("The points", rows, ems=35, press=handling.choose)
    return ui.column(
        (ui.Panel(f"{__package__}.panel.PointChart", (chart, handling)), 3),
        (None if "evidence" in now.presentation.hidden else table, 2),
        ui.off_stage(ui.Hint(hint)),
        margins=(8, 0, 8, 4),
        gap=4,
    )
