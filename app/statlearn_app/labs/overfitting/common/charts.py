"""What the lab's charts have in common: their colours, their places, and what a click does."""

from collections.abc import Callable

from msgspec.structs import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command, Edit
from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.labs.overfitting.state import State, range_of
from statlearn_app.text.markup import Colour, Markup, Verdict

Pick = Callable[[float, float], Command]

# An error has one colour in every chart of this lab.
CURVE_NAMES: dict[Colour, str] = {
    "positive": "training",
    "bad": "true",
    "best": "estimate",
    "warning": "phi",
    "weight": "sum",
}
SAMPLING = Verdict(Markup("Sampling and fitting…"), is_pending=True)


def picking(state: State, field: str, is_log: bool = False) -> Pick:
    """What a click on a chart does, where its horizontal axis shows this whole-numbered field."""

    def pick(across: float, _height: float) -> Command:
        value = round(float(f"{10**across:.2g}") if is_log else across)
        if not range_of(field).holds(value):
            return None
        return Edit(replace(state, **{field: value}), f"Change {field}")

    return pick


def degree_chart(state: State, spec: ChartSpec | None) -> ui.Part:
    return ui.Chart("Errors by degree", spec, picking(state, "degree"))


def under_sample(strip: ChartSpec | None, chart: ui.Chart) -> ui.Part:
    """The chart, below a strip that shows its sample."""
    return ui.column((ui.Chart("The sample", strip), 1), (chart, 3), gap=0)
