"""The numbers and objects of the page that a scene's words can name."""

from collections.abc import Callable
from fractions import Fraction

from statlearn_app.contract.ties import Drawn, Found, Given, Shown, Ties, Value, written_up
from statlearn_app.labs.perceptron.halving.game import Game, Moment, Result, exact_beta
from statlearn_app.labs.perceptron.halving.narration import exact_bound
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.exact_numbers import fraction


def _found(name: str, meaning: str, value: Callable[[Moment], Value]) -> Found[State, Result]:
    def now(state: State, result: Result) -> Value:
        return value(result.moment(state)) if isinstance(result, Game) else None

    return Found(name, meaning, now)


def _as_fraction(value: Fraction) -> Value:
    full = fraction(value) if value.denominator > 1 else None
    return Shown(full.text, full.latex, number=value) if full else value


def _side(label: int) -> Callable[[Moment], Value]:
    return lambda moment: None if moment.point is None else _as_fraction(moment.sides[label])


def _size(state: State) -> int:
    return len(state.askable if state.has_typed_experts else state.points)


def _bound(moment: Moment) -> Value:
    exact = exact_bound(moment.game, moment.rounds)
    return written_up(moment.bound) if exact is None else exact


TIES = Ties[State, Result](
    (
        Given("n", "The number of points, or of a table's columns", _size),
        Given("beta", "The setting “Factor β”", lambda s: _as_fraction(exact_beta(s.beta))),
        _found("experts", "The number N of experts", lambda one: len(one.game.experts)),
        _found("rounds", "The rounds so far", lambda one: one.rounds),
        _found("mistakes", "The vote's mistakes so far, M", lambda one: one.mistakes),
        _found("best", "The best expert's mistakes so far, m", lambda one: one.fewest),
        _found("left", "How many experts have not erred", lambda one: int((one.errors == 0).sum())),
        _found("weight", "The total weight W", lambda one: _as_fraction(one.weight)),
        _found("plus", "The weight that votes for +1", _side(1)),
        _found("minus", "The weight that votes for −1", _side(-1)),
        _found("bound", "The bound on the vote's mistakes so far", _bound),
    ),
    (
        Drawn("asked", "The point or the column that is voted on", "focus"),
        Drawn("plus", "The tiles that vote for +1", "positive"),
        Drawn("minus", "The tiles that vote for −1", "negative"),
        Drawn("vote", "The bar of the vote", "weight"),
        Drawn("rule", "The tile whose rule is drawn", "best"),
        Drawn("mistakes", "The vote's mistakes", "bad"),
        Drawn("bound", "Their bound", "warning"),
        Drawn("weight", "The curve of the total weight", "weight"),
        Drawn("ceiling", "The ceiling on the total weight", "bad"),
        Drawn("floor", "The floor under it, which is the best expert's weight", "best"),
    ),
    has_points=True,
)
