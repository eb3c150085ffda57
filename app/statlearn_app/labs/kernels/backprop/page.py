"""One step of back-propagation on one point, beat by beat."""

from collections.abc import Iterator

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Export
from statlearn_app.contract.page import Canvas, Page, playback_of
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Ties, setting
from statlearn_app.labs.kernels.backprop import narration
from statlearn_app.labs.kernels.backprop.walk import (
    BEATS,
    Beat,
    OneStep,
    Weight,
    beat_of,
    first_step,
    number,
    step_as_csv,
    weights,
)
from statlearn_app.labs.kernels.common import classifier
from statlearn_app.labs.kernels.common.fitting import Refusal, learning
from statlearn_app.labs.kernels.common.sides import UNDER_TABS, network_side
from statlearn_app.labs.kernels.state import State
from statlearn_app.text.markup import Cell, Markup, Verdict
from statlearn_core.learners.network import GradientStep

Result = OneStep | Refusal
Now = Showing[State, Result]

_HEADERS = "weight", "before", "gradient", "after"
_HINT = Markup("← and → walk the step · click a hidden unit, or press ↑ or ↓, to follow it")


def _inputs(state: State) -> object:
    return state.points, state.held_out, state.units, state.rate, state.seed, state.point


def _analyse(state: State, _previous: Result | None) -> Iterator[Result]:
    return learning(state, state.training, lambda _given: iter([first_step(state)]))


def _step(now: Now) -> GradientStep | None:
    return now.result.step if isinstance(now.result, OneStep) else None


def _verdict(now: Now) -> Verdict:
    if isinstance(now.result, OneStep):
        return narration.verdict(now.state, now.result)
    return now.result.verdict if now.result else classifier.TRAINING


def _picture(now: Now) -> Canvas | ui.Part:
    if isinstance(now.result, Refusal):  # the points need work
        return classifier.canvas(now, [])
    return ui.Panel(f"{__package__}.panel.NetworkDiagram", (_step(now),))


def _cells(weight: Weight, beat: Beat) -> list[Cell]:
    return [
        Cell(weight.name),
        Cell(number(weight.before), "weight"),
        Cell(number(weight.slope) if beat >= Beat.GRADIENT else "", "bad"),
        Cell(number(weight.after) if beat >= Beat.UPDATE else "", "weight"),
    ]


def _side(now: Now) -> ui.Part:
    state, step = now.state, _step(now)
    listed = weights(step, state.followed_unit) if step else []
    rows = ui.Rows(_HEADERS, len(listed), lambda at: _cells(listed[at], beat_of(state)))
    own = ui.column(
        ui.form(ui.line((ui.Field("point"), 1), ui.Caption(" Unit"), ui.Field("unit"))),
        (ui.Table("The unit’s weights", rows, scale=0.93), 1),
        ui.Label(narration.NOTE, 2, 0.93, "muted"),
        margins=UNDER_TABS,
        gap=4,
    )
    return network_side(state, own, uses_epochs=False)


PAGE = Page[State, Result](
    title="One step",
    where={"page": "network", "network_detail": "step"},
    inputs=_inputs,
    analyse=_analyse,
    verdict=_verdict,
    picture=_picture,
    side=_side,
    footer=lambda _now: ui.Hint(_HINT),
    playback=playback_of(
        "beat", {"1": "by beat"}, lambda now: BEATS if _step(now) else None, speed=0.5
    ),
    exports=[
        Export(
            "The network’s step as CSV",
            "step.csv",
            lambda now: step_as_csv(now.result.step),
            lambda now: isinstance(now.result, OneStep),
        )
    ],
    ties=Ties((classifier.SIZE, setting(State, "units"), setting(State, "rate"))),
    code=["back_propagation"],
)
