"""The numbers and objects that a scene's words can name. The numbers follow the step on view."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from statlearn_app.contract.ties import Drawn, Found, Value, root, vector, written_up
from statlearn_app.labs.perceptron.bound.common import TIES as OF_THE_BOUND
from statlearn_app.labs.perceptron.bound.proof.analysis import ProofResult
from statlearn_app.labs.perceptron.bound.proof.steps import Step, on_view
from statlearn_app.labs.perceptron.common.ties import LONGEST_W, with_numbers
from statlearn_app.labs.perceptron.state import State


def _following(name: str, value: Callable[[Step], Value]) -> Found[State, ProofResult]:
    """A number of the user's own run, which in a step is that of the run that the proof follows."""
    usual = OF_THE_BOUND.numbers_by_name[name]
    assert isinstance(usual, Found)

    def found(state: State, result: ProofResult) -> Value:
        if not state.proof_is_stepped:
            return usual.value(state, result)
        step = on_view(state, result)
        return value(step) if step else None

    return Found(name, usual.meaning, found)


def _root(
    name: str, meaning: str, square: Callable[[Step], Fraction | None]
) -> Found[State, ProofResult]:
    def found(state: State, result: ProofResult) -> Value:
        step = on_view(state, result)
        value = square(step) if step else None
        return None if value is None else root(value)

    return Found(name, meaning, found)


def _w(step: Step) -> Value:
    w, _ = step.case.run.history.hyperplane(step.k)
    return vector(w) if len(w) <= LONGEST_W else None


_NUMBERS = (
    _following("w", _w),
    _following("b", lambda step: step.case.run.history.hyperplane(step.k)[1]),
    _following("updates", lambda step: step.k),
    _following("mistakes", lambda step: int(step.case.run.history.wrong(step.k).sum())),
    _following("total", lambda s: s.case.vectors.updates if s.case.run.converged else None),
    _following("R", lambda step: root(step.case.run.history.examples.points.radius_squared)),
    _following("gamma", lambda step: root(step.case.vectors.gap.gamma_squared)),
    _following("bound", lambda step: written_up(step.case.bound)),
    _root("shadow", "The shadow w·w*", lambda s: s.case.vectors.weights(s.k).shadow_squared),
    _root("floor", "The least shadow, kγ", lambda s: s.k**2 * s.case.vectors.margin_squared),
    _root("length", "The length ‖w‖", lambda s: s.case.vectors.weights(s.k).length_squared),
    _root("ceiling", "The greatest length, √k·R", lambda s: s.k * s.case.vectors.radius_squared),
    _root(
        "cosine",
        "The cosine of the angle between w and w*",
        lambda step: step.case.vectors.weights(step.k).cosine_squared if step.k else None,
    ),
    _root("least_cosine", "The least cosine, √k·γ/R", lambda step: step.k / step.case.bound),
    _root(
        "proof_R", "R, or R′ once the points are lifted", lambda s: s.case.vectors.radius_squared
    ),
    _root(
        "proof_gamma",
        "γ₀, or γ′ once the points are lifted",
        lambda step: step.case.vectors.margin_squared,
    ),
)
_OBJECTS = (
    Drawn("best_direction", "The arrow w*", "best"),
    Drawn("examples", "The examples in the proof's picture", "ink"),
    Drawn("z", "The arrow z of an update, or the region of all the z", "focus"),
    Drawn("old_w", "The arrow w before the update", "weight"),
    Drawn("trail", "The path of w's tip", "focus"),
    Drawn("shadow", "The shadow of w on w*", "best"),
    Drawn("gain", "What one update adds to the shadow", "focus"),
    Drawn("floor", "The line at kγ, which the shadow must reach", "ink"),
    Drawn("reach", "The half disc in which an update can land", "focus"),
    Drawn("angle", "The angle of w with z or with w*, or the curve of its cosine", "weight"),
    Drawn("ceiling", "The circle that w cannot leave", "warning"),
    Drawn("room", "The region in which w, or its cosine, must be", "accent"),
    Drawn("widest", "The widest angle that w can have, or the curve of its cosine", "accent"),
    Drawn("limit", "The place where no room is left", "accent"),
    Drawn("one", "The cosines above 1", "bad"),
    Drawn("sheet", "The sheet of the lifted points", "muted"),
    Drawn("height", "Its height", "warning"),
    Drawn("plane", "The plane through the origin and the best line", "best"),
    Drawn("crossing", "A segment between the two labels, which the best line crosses", "focus"),
    Drawn("offset", "The best line's distance from the origin", "accent"),
)
TIES = replace(with_numbers(OF_THE_BOUND, *_NUMBERS), objects=(*OF_THE_BOUND.objects, *_OBJECTS))
