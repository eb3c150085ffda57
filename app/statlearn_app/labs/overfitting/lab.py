"""The lab on overfitting."""

from msgspec.structs import replace

from statlearn_app.contract.lab import LabModel
from statlearn_app.contract.model import KnownAnswer
from statlearn_app.contract.settings import Examples, Setting
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.overfitting import (
    bias_variance,
    gap,
    learning_curves,
    polynomial_fit,
    trust,
)
from statlearn_app.labs.overfitting.cross_validation import page as cross_validation
from statlearn_app.labs.overfitting.examples import EXAMPLES, SOURCES
from statlearn_app.labs.overfitting.srm import page as srm
from statlearn_app.labs.overfitting.state import State, check_strength


def _with_new_points(now: Showing[State, object], points: PointSet) -> State:
    """The state with these points, on a page that has something to say about them."""
    is_sample = points.caption.source in SOURCES and points.caption.seed is not None
    state = replace(
        now.state, points=points, source=points.caption.source if is_sample else "", fold=0
    )
    if LAB.page_of(state).ties.has_points or (is_sample and learning_curves.PAGE.is_open(state)):
        return state
    return replace(state, **polynomial_fit.PAGE.where)


def _with_edited_points(now: Showing[State, object], points: PointSet) -> State:
    """An edited sample keeps its source. Points drawn on an empty canvas have none."""
    return replace(now.state, points=points, source=now.state.source if len(points) else "")


def _known_answer() -> KnownAnswer[State]:
    # The best line through (0, 0), (1, 1), (2, 0) is y = 1/3.
    edited = State(points=PointSet.of([[0, 0], [1, 1], [2, 0]]), degree=1)
    return KnownAnswer(lambda _state: edited, "training error 0.222")


LAB: LabModel[State] = LabModel(
    state=State,
    initial=lambda: State(points=EXAMPLES[1].points(), source=EXAMPLES[1].title),
    pages=(
        polynomial_fit.PAGE,
        bias_variance.PAGE,
        learning_curves.PAGE,
        cross_validation.PAGE,
        trust.PAGE,
        gap.PAGE,
        srm.PAGE,
    ),
    other_controls={"points": Setting("Example", control=Examples(EXAMPLES), rank=3)},
    check_further=lambda state: check_strength(state.ridge),
    receive=srm.receive,
    with_new_points=_with_new_points,
    with_edited_points=_with_edited_points,
    labelled=False,
    known_answer=_known_answer,
)
