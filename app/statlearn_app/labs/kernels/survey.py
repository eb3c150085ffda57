"""What a learner says at one moment: about the points, and about everything in view."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from statlearn_app.labs.kernels.model import LIFT_PAGE, SVM_PAGE, Fit, State, scorer
from statlearn_app.values.regions import decision_picture
from statlearn_app.values.shapes import Picture, Window
from statlearn_core import InputError
from statlearn_core._arrays import Bools, Floats


@dataclass(frozen=True, eq=False)
class Survey:
    scores: Floats
    wrong: Bools
    regions: Picture | None = None


def survey(state: State, fit: Fit, window: Window, known: Survey | None) -> Iterator[Survey]:
    """`known` is the same moment's survey of another view."""
    exact, quick = scorer(state, fit, exact=True), scorer(state, fit)
    if exact is None or quick is None:
        return
    if known is None:
        scores = exact(state.points.xy)
        wrong = (scores > 0) != (state.points.labels > 0)
        yield (known := Survey(scores, wrong & (state.page != LIFT_PAGE)))
    try:
        yield replace(known, regions=decision_picture(quick, window, state.page == SVM_PAGE))
    except InputError:  # zoomed so far out that the kernel overflows
        yield replace(known, regions=[])
