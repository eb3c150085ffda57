"""What a learner says at one moment: about the points, and about everything in view."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from statlearn_app.drawing.regions import decision_picture
from statlearn_app.drawing.shapes import Picture, Window
from statlearn_app.labs.kernels.model import LIFT_PAGE, SVM_PAGE, Fit, State, scorer
from statlearn_core import InputError
from statlearn_core.arrays import Bools, Floats


@dataclass(frozen=True, eq=False)
class Predictions:
    scores: Floats
    wrong: Bools
    regions: Picture | None = None


def predict(
    state: State, fit: Fit, window: Window, known: Predictions | None
) -> Iterator[Predictions]:
    """`known` holds the same moment's predictions for another view."""
    exact, quick = scorer(state, fit, exact=True), scorer(state, fit)
    if exact is None or quick is None:
        return
    if known is None:
        scores = exact(state.points.xy)
        wrong = (scores > 0) != (state.points.labels > 0)
        yield (known := Predictions(scores, wrong & (state.page != LIFT_PAGE)))
    try:
        yield replace(known, regions=decision_picture(quick, window, state.page == SVM_PAGE))
    except InputError:  # zoomed so far out that the kernel overflows
        yield replace(known, regions=[])
