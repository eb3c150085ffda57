"""The page asks in turn for the next mistake and for the weights after its update."""

from dataclasses import replace
from functools import partial

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command
from statlearn_app.contract.page import Canvas
from statlearn_app.labkit.margin_table import name_and_label
from statlearn_app.labs.perceptron.common import outcome, picture, sides, ties, working
from statlearn_app.labs.perceptron.common.analysis import Now, present_moment
from statlearn_app.labs.perceptron.common.pages import run_page
from statlearn_app.labs.perceptron.common.pseudocode import pseudocode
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


def _worksheet(now: Now) -> ui.Part:
    """The algorithm and its present weights, and below them the means to answer."""
    state, step = now.state, present_moment(now)
    asked, said = answering.asked(now), answering.feedback(now)
    is_picking = asked is not None and asked.beat != "mistake"
    none_left = ui.Button("No mistake is left", partial(answering.pick, now, None))
    again = ui.Button("Start again", partial(answering.restart, now), enabled=state.position != 0)
    return ui.column(
        pseudocode(now, None, scale=1.1),
        ui.Label(working.weights(state, step) if step else None, scale=1.1),
        _POINT_BUTTONS if is_picking else _NEW_WEIGHTS if asked else None,
        ui.row(none_left if is_picking else None, ui.Spring(), again),
        ui.Label(said.words if said else None, lines=3, scale=1.05),
        ui.Spring(),
        gap=10,
    )


def _picture(now: Now) -> Canvas:
    canvas = picture.canvas(now, present_moment(now), _DETAIL)
    click = partial(answering.pick, now)
    return replace(canvas, click=click, beside=_worksheet(now), share_beside=0.55)


def _side(now: Now) -> ui.Part:
    points = now.state.points

    def cells(at: int) -> list[Cell]:
        return [*name_and_label(points, at), Cell(vector(points.xy[at].tolist(), 15))]

    rows = ui.Rows(("point", "y", "x"), len(points), cells)
    table = ui.Table("The points", rows, is_uncut=True)
    is_needless = questions.obstacle(now.state) or now[ui.TABLE_IS_OPEN]
    return sides.side(now, (ui.Blank() if is_needless else table, 1), without=["bias"])


def _restart_if_over(now: Now) -> Command:
    """A finished run would leave nothing to ask."""
    step = present_moment(now)
    is_over = questions.is_over(step) if step else now.state.position is None
    return answering.restart(now) if is_over else ()


PAGE = replace(
    run_page("Be the perceptron", {"page": "practice"}, _side),
    question=Markup("Can you run the perceptron by hand?"),
    keywords=("perceptron by hand", "practice", "quiz", "check my working", "step by step"),
    taught_in="A whole run",
    verdict=_verdict,
    picture=_picture,
    worth_seeing=partial(picture.worth_seeing, with_radius=False),
    playback=None,
    on_opening=_restart_if_over,
    ties=ties.WITHOUT_ANSWERS,
)
