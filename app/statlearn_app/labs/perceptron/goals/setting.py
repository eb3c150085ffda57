"""What the perceptron's goals ask of the state that is given."""

from statlearn_app.contract.goal import Attempt
from statlearn_app.labs.perceptron.common.analysis import Result
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.numbers import equals
from statlearn_core import perceptron
from statlearn_core.exact.points import ExactPoints
from statlearn_core.learners import novikoff
from statlearn_core.learners.novikoff import Guarantee
from statlearn_core.perceptron import Run

Try = Attempt[State, Result]

_LONGEST_RUN = 2000  # so that trying every order takes a moment
_BIAS_STEPS = {"radius": "b moves by ηyR²", "unit": "b moves by ηy", "none": "b stays as it is"}


def without_points(state: State) -> str:
    if state.points.dimension != 2:
        return "it needs points in the plane"
    return "" if len(state.points) else "it needs points to start from"


def not_as_in_the_theorem(state: State) -> str:
    plain = state.starts_at_zero and state.ties == "mistake"
    return without_points(state) or (
        "" if plain else "it needs a start at 0, and a score of 0 to be a mistake"
    )


def guarantee_of(attempt: Try) -> Guarantee:
    assert attempt.result.guarantee
    return attempt.result.guarantee


def not_in_order(state: State) -> str:
    return "it needs the points visited in order" if state.order != "cyclic" else ""


def not_a_short_run(state: State, most: int) -> str:
    if reason := not_as_in_the_theorem(state) or not_in_order(state):
        return reason
    points, bound = state.points, None
    if len(points) <= most:
        bound = novikoff.guarantee(ExactPoints(points.xy), points.labels, state.bias).bound
    if bound is None or bound > min(_LONGEST_RUN, state.budget):
        limit = min(_LONGEST_RUN, state.budget)
        return f"it needs at most {most} points, with a mistake bound of at most {limit:,}"
    return ""


def short_run(state: State) -> Run:
    """Of a state that `not_a_short_run` has let through."""
    return perceptron.train(state.points.xy, state.points.labels, state.eta, state.bias)


def rule(state: State) -> str:
    return f"Here η {equals(state.eta, 15)}, and {_BIAS_STEPS[state.bias]}."
