"""A new point's score and distance, under the user's line or the best one."""

from typing import Any

from statlearn_app.contract.query import Answer, Query, Scoring
from statlearn_app.contract.showing import Showing
from statlearn_app.labkit.scores import with_distance
from statlearn_app.labs.margins.common.rivals import Rivals
from statlearn_app.labs.margins.state import State


def _by_your_line(now: Showing[State, Any], x: Query) -> Answer:
    return with_distance(now.state.hyperplane, x, "weight")


def _by_the_best_line(now: Showing[State, Rivals], x: Query) -> Answer | None:
    best = now.result.solution if now.result else None
    return with_distance((best.w, best.b), x, "best") if best else None


BY_YOUR_LINE = Scoring(_by_your_line)
BY_THE_BEST_LINE = Scoring(_by_the_best_line)
