"""The margins of the user's line, and the rivals that are switched on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.margins.common.rivals import Rivals, with_best
from statlearn_app.labs.margins.state import State
from statlearn_core import perceptron
from statlearn_core.arrays import Bools
from statlearn_core.exact.geometry import convex_hull
from statlearn_core.exact.point_margins import Margins
from statlearn_core.exact.points import ExactPoints

PERCEPTRON_BUDGET = 10_000


@dataclass(frozen=True, eq=False)
class Result:
    margins: Margins
    wrong: Bools
    weakest: int
    rivals: Rivals


def known_rivals(points: PointSet, previous: object) -> Rivals:
    """Those of the previous result, if that was for the same points."""
    known = previous.rivals if isinstance(previous, Result) else previous
    if isinstance(known, Rivals) and known.points == points:
        return known
    return Rivals(points, ExactPoints(points.xy))


def measure(state: State, previous: object) -> Result:
    rivals = known_rivals(state.points, previous)
    margins = Margins(rivals.exact, state.points.labels, *state.hyperplane)
    return Result(margins, margins.wrong(), margins.weakest(), rivals)


def inputs(state: State) -> object:
    return state.points, state.hyperplane, state.show_best, state.show_hulls, state.show_perceptron


def analyse(state: State, previous: object) -> Iterator[Result]:
    points = state.points
    if not len(points):
        return
    result = measure(state, previous)
    yield result
    rivals, exact, labels = result.rivals, result.rivals.exact, points.labels
    if (state.show_best or state.show_hulls) and rivals.best is None and points.has_both_labels:
        rivals = with_best(rivals)
        yield replace(result, rivals=rivals)
    if state.show_hulls and rivals.hulls is None:
        corners = [convex_hull(exact, np.flatnonzero(labels == label)) for label in (1, -1)]
        rivals = replace(rivals, hulls=[points.xy[indices] for indices in corners])
        yield replace(result, rivals=rivals)
    if state.show_perceptron and rivals.run is None:
        run = perceptron.train(points.xy, labels, max_updates=PERCEPTRON_BUDGET)
        yield replace(result, rivals=replace(rivals, run=run))
