"""The lab on margins."""

from typing import Any

from statlearn_app.contract.lab import LabModel
from statlearn_app.contract.model import KnownAnswer
from statlearn_app.contract.settings import Examples, Setting
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.linear_examples import LINEAR_EXAMPLES, TWO_GROUPS
from statlearn_app.labs.margins import best_line, compare, each_point, projection
from statlearn_app.labs.margins.capacity import page as capacity
from statlearn_app.labs.margins.goals import GOALS
from statlearn_app.labs.margins.losses import page as losses
from statlearn_app.labs.margins.losses import starting
from statlearn_app.labs.margins.state import State, check_anchor
from statlearn_app.labs.margins.your_line.moving import with_points

_EXAMPLES = [*LINEAR_EXAMPLES, starting.OUTLIER]


def _with_new_points(now: Showing[State, Any], points: PointSet) -> State:
    state = with_points(now.state, points)
    if losses.PAGE.is_open(state):
        return starting.on_new_points(state)
    return starting.put_off(now, state)


def _known_answer() -> KnownAnswer[State]:
    pair = PointSet.of([[0, 0], [6, 8]], [-1, 1])
    edited = State(points=pair, w1=3, w2=4, b=-20, show_best=True)
    return KnownAnswer(lambda _state: edited, "80% of the maximal margin, 5")


LAB = LabModel(
    state=State,
    initial=lambda: State(points=TWO_GROUPS.points()),
    pages=(
        each_point.PAGE,
        projection.PAGE,
        compare.PAGE,
        best_line.PAGE,
        capacity.PAGE,
        losses.PAGE,
    ),
    other_controls={"points": Setting("Example", control=Examples(_EXAMPLES), rank=0)},
    check_further=check_anchor,
    goals_on_any_page=GOALS,
    with_new_points=_with_new_points,
    scale_matters=True,
    known_answer=_known_answer,
)
