"""Whether the map lets a flat boundary separate the points, and what that is before the map."""

import numpy as np

from statlearn_app.contract.showing import Showing
from statlearn_app.drawing import conflicts
from statlearn_app.drawing.hyperplanes import unit_side
from statlearn_app.labs.kernels.common import classifier
from statlearn_app.labs.kernels.lift.analysis import Lifted, Result
from statlearn_app.labs.kernels.state import State
from statlearn_app.text.equations import linear
from statlearn_app.text.feature_maps import score_sum, zero_places
from statlearn_app.text.markup import Markup, Verdict, label_sign, tint
from statlearn_app.text.numbers import counted, equals, vector
from statlearn_core.hypotheses.base import Witness
from statlearn_core.learners.feature_space import Separator

Now = Showing[State, Result]

_FLATS = {1: "threshold", 2: "line", 3: "plane"}
_ADVICE = " Squares suit the example Rings, and x₁x₂ suits XOR."
_MOST_NAMED, _MOST_ZEROS = 8, 4


def flat_noun(lifted: Lifted) -> str:
    return _FLATS.get(lifted.points.dimension, "hyperplane")


def selected(now: Now, lifted: Lifted) -> list[int]:
    return [at for at in now.selection if at < len(lifted.points)]


def verdict(now: Now) -> Verdict:
    state, lifted = now.state, now.result
    if not isinstance(lifted, Lifted):
        return lifted.verdict if lifted else classifier.TRAINING
    noun, following = flat_noun(lifted), _about_selected(now, lifted)
    if lifted.witness:
        advice = "" if state.has_own_map or state.on_a_line else _ADVICE
        reason = f"There, {conflict(lifted, lifted.witness)}.{_in_spite(state, lifted)}"
        headline = f"Even after this map, no {noun} separates the points."
        return Verdict(Markup(headline), Markup(reason + (following or advice)), "bad")
    assert lifted.plane
    detail = _boundary(state, lifted, lifted.plane) + following
    if lifted.wrong:
        learner = "the perceptron has found none" if lifted.run else "this SVM does not"
        headline = f"After the map, a {noun} can separate the points, but {learner}."
        return Verdict(Markup(headline), Markup(f"{_failure(state, lifted)} {detail}"), "warning")
    headline = (
        f"After the map, a {'straight line' if noun == 'line' else noun} separates the points."
    )
    if lifted.run:
        detail = (
            f"The perceptron finds it in {counted(len(lifted.run.mistakes), 'update')}. {detail}"
        )
    return Verdict(Markup(headline), Markup(detail), "good")


def conflict(lifted: Lifted, witness: Witness) -> str:
    """A clause about the points after the map."""
    points = lifted.points
    if witness.kind != "hulls_meet":
        return conflicts.describe(points, witness)
    is_few = len(witness.indices) <= _MOST_NAMED
    first, second = (
        f"{conflicts.named(points, part) if is_few else counted(len(part), 'ringed point')} "
        f"({label_sign(points.labels[part[0]])})"
        for part in witness.parts
    )
    if len(witness.parts[0]) == 1:
        return f"{first} is a weighted mean of {second}"
    return f"a weighted mean of {first} is also one of {second}"


def _in_spite(state: State, lifted: Lifted) -> str:
    """What a learner does although the points cannot be separated."""
    if lifted.run:
        updates = counted(len(lifted.run.mistakes), "update")
        return f" So the perceptron cannot converge, and is stopped after {updates}."
    return (
        f" The soft margin allows that. {_boundary(state, lifted, lifted.plane)}"
        if lifted.plane
        else ""
    )


def _failure(state: State, lifted: Lifted) -> str:
    if lifted.run is None:
        return f"At C {equals(state.C)} it gives up {counted(lifted.wrong, 'point')}."
    origin = ", and without b must pass through the origin" if state.bias == "none" else ""
    return f"It is stopped after {counted(len(lifted.run.mistakes), 'update')}{origin}."


def _boundary(state: State, lifted: Lifted, plane: Separator) -> str:
    if not plane.score.degree:
        return "The score is the same everywhere, so there is no boundary."
    if not (state.has_own_map or state.on_a_line):
        return _plain_curve(lifted, plane)
    found = score_sum(plane.score, plane.exact, state.points.xy, state.on_a_line)
    if state.on_a_line:
        score = tint(f"f(x) {found[0]} {found[1].text}", "weight") if found else "w·φ(x) + b"
        places = f"0 at {zero_places(lifted.zeros, plane.exact)}" if lifted.zeros else "never 0"
        if len(lifted.zeros) > _MOST_ZEROS:
            places = f"0 at {len(lifted.zeros)} places"
        return f"Before the map, the score is {score}, which is {places}."
    curve = tint(f"{found[1].text} {found[0]} 0" if found else "w·φ(x) + b = 0", "weight")
    return f"Before the map, the boundary is where {curve}."


def _plain_curve(lifted: Lifted, plane: Separator) -> str:
    names = [f"({name})" if " " in name else name for name in lifted.points.caption.axes]
    curve = tint(f"{linear(plane.shares, plane.b, 40, names)} = 0", "weight")
    sentence = f"Before the map, that same boundary is the curve <nobr>{curve}</nobr>."
    *w, b = unit_side(plane.shares, plane.b)
    is_thin = np.abs(lifted.points.xy @ w + b).min() < 2e-3 * np.ptp(lifted.points.xy, axis=0).max()
    return f"{sentence} The gap is too thin to see." if is_thin else sentence


def _about_selected(now: Now, lifted: Lifted) -> str:
    """A sentence to follow another, if just one point is selected and no table lists it."""
    if len(chosen := selected(now, lifted)) != 1 or now.state.has_own_map:
        return ""
    points, (at,) = now.state.written_points, chosen
    before, after = (vector(one.xy[at].tolist()) for one in (points, lifted.points))
    return f" The map sends {points.tinted_name(at)} from {before} to {after}."
