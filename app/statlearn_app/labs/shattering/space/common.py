"""What the pages on R^N share: the dimension, and a chart of points above a proof."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command
from statlearn_app.contract.showing import AnyShowing
from statlearn_app.contract.ties import Ties, setting
from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.points import MOST_LETTERED
from statlearn_app.labs.shattering.common import ties
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.markup import Markup, tint
from statlearn_core.arrays import Floats

REACH = 24  # pixels from a point within which a press takes hold of it


@dataclass(frozen=True)
class Handling:
    """What the mouse does to the points of a chart."""

    point_at: Callable[[Floats, Frame], int | None]  # that a press at this place takes hold of
    choose: Callable[[int], Command]
    drag_to: Callable[[Floats], Command] | None = None  # moves the chosen one


def where(part: str) -> dict[str, str]:
    return {"page": "space", "space_part": part}


def example() -> dict[str, object]:
    """Three dimensions can still be imagined."""
    return {"dimension": 3}


def ties_for(vc_dim: Callable[[State], int]) -> Ties[State, Any]:
    return Ties[State, Any](
        (ties.vc_dimension(lambda state, _result: vc_dim(state)), setting(State, "dimension"))
    )


def point_name(at: int, count: int) -> str:
    return chr(ord("A") + at) if count <= MOST_LETTERED else f"#{at + 1}"


def points_table(rows: ui.Rows, handling: Handling) -> ui.Part:
    """The points of the chart, among which one can be chosen here too."""
    return ui.Table("The points", rows, ems=27, press=handling.choose)


def points_picture(
    now: AnyShowing, chart: ChartSpec, handling: Handling, proof: Mapping[str, Markup]
) -> ui.Part:
    """The points in a chart, and below it the steps of the proof, which are given by title."""
    steps = (
        ui.column(
            ui.Label(Markup(tint(f"{number}. {title}", "accent")), scale=1.1, bold=True),
            ui.Paragraph(words),
            ui.Spring(),
            gap=2,
        )
        for number, (title, words) in enumerate(proof.items(), 1)
    )
    shown = ui.row(*((step, 1) for step in steps), margins=(12, 0, 6, 6), gap=20)
    return ui.column(
        (ui.Panel(f"{__package__}.panel.PointChart", (chart, handling)), 1),
        None if "evidence" in now.presentation.hidden else shown,
        margins=(8, 0, 8, 4),
        gap=8,
    )
