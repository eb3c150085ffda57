"""What the pages that show the user's line have in common."""

from collections.abc import Callable, Sequence

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Ties
from statlearn_app.drawing.shapes import Picture
from statlearn_app.labs.margins.common import layout
from statlearn_app.labs.margins.state import State
from statlearn_app.labs.margins.your_line import analysis, narration, picture
from statlearn_app.labs.margins.your_line.analysis import Result
from statlearn_core.arrays import Floats

Now = Showing[State, Result]


def line_page(
    title: str,
    name: str,
    evidence: Callable[[Now], Picture],
    panel: Callable[[Now], ui.Part],
    ties: Ties[State, Result],
    code: Sequence[str] = (),
    worth_seeing: Callable[[State], Floats] | None = None,
) -> Page[State, Result]:
    """A page that adds its `evidence` to the canvas, and has its `panel` under the tabs."""
    return Page(
        title=title,
        where={"page": name},
        inputs=analysis.inputs,
        analyse=analysis.analyse,
        verdict=narration.verdict,
        picture=lambda now: picture.canvas(now, evidence(now)),
        side=lambda now: _side(now.state, panel(now)),
        worth_seeing=worth_seeing,
        ties=ties,
        code=code,
    )


def _side(state: State, panel: ui.Part) -> ui.Part:
    w1, w2, b = ((ui.Field(name), 1) for name in ("w1", "w2", "b"))
    numbers = ui.line(w1, w2, ui.Caption(" b"), b, caption="w")
    equation = ui.line(ui.Label(narration.scaled_equation(state)), caption="gives")
    return layout.side(panel, numbers, "scale", equation)
