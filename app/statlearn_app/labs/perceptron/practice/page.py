"""The page asks in turn for the next mistake and for the weights after its update."""

from dataclasses import replace
from functools import partial

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command
from statlearn_app.contract.page import Canvas
from statlearn_app.labkit.margin_table import name_and_label
from statlearn_app.labs.perceptron.common import outcome, picture, ties, working
from statlearn_app.labs.perceptron.common.analysis import Now, present_moment
from statlearn_app.labs.perceptron.common.pages import run_page
from statlearn_app.labs.perceptron.common.sides import UNDER_TABS
from statlearn_app.labs.perceptron.practice import answering, questions
from statlearn_app.text.markup import Cell, Markup, Verdict
from statlearn_app.text.numbers import vector

# The student does the sums, so the picture must not do them.
_DETAIL = picture.Detail(radius=False, best=False, margins=False, distances=False)
_POINT_BUTTONS = ui.Panel(f"{__package__}.panel.PointButtons")
_NEW_WEIGHTS = ui.Panel(f"{__package__}.panel.NewWeights")


def _verdict(now: Now) -> Verdict:
    state = now.state
    if len(state.points) and (obstacle := questions.obstacle(state)):
        return Verdict(Markup("This run cannot be done by hand."), obstacle, "warning")
    step = answering.asked(now)
    return questions.prompt(state, step) if step else outcome.final(now)


def _picture(now: Now) -> Canvas:
    canvas = picture.canvas(now, present_moment(now), _DETAIL)
    return replace(canvas, click=partial(answering.pick, now))


def _side(now: Now) -> ui.Part:
    state, step, points = now.state, present_moment(now), now.state.points
    asked, said = answering.asked(now), answering.feedback(now)
    is_picking = asked is not None and asked.beat != "mistake"

    def cells(at: int) -> list[Cell]:
        return [*name_and_label(points, at), Cell(vector(points.xy[at].tolist(), 15))]

    rows = ui.Rows(("", "y", "x"), 0 if questions.obstacle(state) else len(points), cells)
    none_left = ui.Button("No mistake is left", partial(answering.pick, now, None))
    again = ui.Button("Start again", partial(answering.restart, now), enabled=state.position != 0)
    return ui.column(
        ui.Label(working.pseudocode(state, None), lines=6),
        ui.Label(working.weights(state, step) if step else None),
        _POINT_BUTTONS if is_picking else _NEW_WEIGHTS if asked else None,
        ui.row(none_left if is_picking else None, ui.Spring(), again),
        ui.Label(said.words if said else None, lines=2),
        (ui.Table("The points", rows, is_uncut=True), 1),
        margins=UNDER_TABS,
        gap=5,
    )


def _restart_if_over(now: Now) -> Command:
    """A finished run would leave nothing to ask."""
    step = present_moment(now)
    is_over = questions.is_over(step) if step else now.state.position is None
    return answering.restart(now) if is_over else ()


PAGE = replace(
    run_page("Be the perceptron", {"page": "practice"}, _side),
    verdict=_verdict,
    picture=_picture,
    worth_seeing=partial(picture.worth_seeing, with_radius=False),
    playback=None,
    on_opening=_restart_if_over,
    ties=ties.WITHOUT_ANSWERS,
)
