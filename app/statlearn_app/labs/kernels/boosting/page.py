"""The page on which AdaBoost is played, three beats to a round."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas, Page, playback_of
from statlearn_app.contract.query import Scoring
from statlearn_app.contract.ties import Drawn, Found, Shown, Value, setting, written_up
from statlearn_app.labs.kernels.boosting import analysis, charts, narration, picture, tables
from statlearn_app.labs.kernels.boosting.analysis import (
    Boosting,
    Now,
    Result,
    boosting_of,
    is_small,
)
from statlearn_app.labs.kernels.boosting.goals import GOALS
from statlearn_app.labs.kernels.common import classifier
from statlearn_app.labs.kernels.common.sides import side
from statlearn_app.labs.kernels.examples import SLOPE
from statlearn_app.labs.kernels.state import State
from statlearn_app.text.exact_numbers import fraction
from statlearn_app.text.markup import Markup

_LINES = 4  # of a round's working


def _picture(now: Now) -> Canvas:
    share = 0.46 if now.state.boost_chart in ("error", "margin") else 0.4
    return replace(picture.plane(now), beside=charts.beside(now), share_beside=share)


def _side(now: Now) -> ui.Part:
    state, fit = now.state, boosting_of(now)
    is_listed = fit and is_small(state) and fit.moment(state) < len(fit.shares)  # in fractions
    rows = tables.weights(state, fit) if fit and is_listed else None
    worksheet = ui.column(
        ui.Statements(narration.working(state, fit) if fit else [], _LINES, "ink"),
        (ui.Table("The weights", rows, scale=0.93) if rows else ui.Blank(), 1),
    )
    return side(state, ["rounds", "boost_chart"], (ui.off_stage(worksheet), 1))


def _of_the_vote(
    name: str, meaning: str, value: Callable[[Boosting, int], Value]
) -> Found[State, Result]:
    """A number of the rounds that are done."""

    def found(state: State, result: Result) -> Value:
        return value(result, result.moment(state)) if isinstance(result, Boosting) else None

    return Found(name, meaning, found)


def _of_the_round(
    name: str, meaning: str, value: Callable[[Boosting, int], Value]
) -> Found[State, Result]:
    """A number of the round in view, from its first beat on."""

    def found(state: State, result: Result) -> Value:
        if isinstance(result, Boosting) and (t := result.at(state).round):
            return value(result, t)
        return None

    return Found(name, meaning, found)


def _error(fit: Boosting, t: int) -> Value:
    """It is written as on the balance, which has a fraction where that is short."""
    error = fit.error(t)
    if isinstance(error, Fraction) and (exact := fraction(error)):
        return Shown(exact.text, exact.latex, number=error)
    return error


_NUMBERS = (
    _of_the_vote("done", "The rounds that are done", lambda _fit, t: t),
    _of_the_vote("total", "The rounds of the whole run", lambda fit, _: fit.timeline.count),
    _of_the_round("epsilon", "The weighted error of this round’s stump", _error),
    _of_the_round("alpha", "Its say in the vote", lambda fit, t: float(fit.run.alpha[t - 1])),
    _of_the_round("missed", "How many points it gets wrong", lambda f, t: int(f.missed(t).sum())),
    _of_the_round(
        "edge",
        "The least ½ − ε of the rounds up to this one",
        lambda fit, t: Fraction(1, 2) - fit.error(int(fit.run.errors[:t].argmax()) + 1),
    ),
    _of_the_vote(
        "mistakes",
        "How many training points the vote gets wrong",
        lambda fit, t: int(fit.mistakes[t]),
    ),
    _of_the_vote(
        "held_mistakes",
        "How many held-out points it gets wrong",
        lambda fit, t: int(fit.held_mistakes[t]),
    ),
    _of_the_vote(
        "bound", "The product of 2√(ε(1 − ε))", lambda fit, t: written_up(float(fit.run.bound[t]))
    ),
    _of_the_vote("loss", "The mean of exp(−y f(x))", Boosting.loss),
    _of_the_vote(
        "margin",
        "The least margin, y f(x)/Σα",
        lambda fit, t: float(fit.least_margins[t]) if t else None,
    ),
    _of_the_vote("guarantee", "The least margin that the bound ensures", Boosting.margin_floor),
    _of_the_vote("clean", "The round since which no training point is wrong", Boosting.clean_since),
    _of_the_vote(
        "heaviest", "The largest weight of a point", lambda fit, t: max(fit.written_weights(t))
    ),
    setting(State, "rounds"),
)

PAGE = Page[State, Result](
    title="AdaBoost",
    question=Markup(
        "Can a vote of stumps, which are rules with one threshold, get every point right?"
    ),
    keywords=(
        "boosting",
        "adaptive boosting",
        "weak learner",
        "ensemble",
        "boosted stumps",
        "reweighting",
        "voting margin",
        "Freund and Schapire",
    ),
    taught_in="A vote of weak rules",
    where={"page": "boosting"},
    example=lambda: {"points": SLOPE.points(), "held_out": 0.0},
    inputs=analysis.inputs,
    analyse=analysis.analyse,
    second_job=picture.REGIONS,
    verdict=narration.verdict,
    picture=_picture,
    side=_side,
    scoring=Scoring(narration.answer),
    playback=replace(
        playback_of(
            "boost_beat",
            analysis.UNITS,
            lambda now: fit.timeline if (fit := boosting_of(now)) else None,
            speed=1,
        ),
        glides=lambda before, after: after == before + 1,
    ),
    exports=tables.EXPORTS,
    goals=GOALS,
    ties=classifier.ties(
        _NUMBERS,
        [
            Drawn("stump", "The line of this round’s stump", "best"),
            Drawn("mistakes", "The rings on its mistakes", "bad"),
            Drawn("balance", "The balance", "ink"),
            Drawn("bound", "The curve of the bound", "focus"),
            Drawn("training", "The curve of the training error", "weight"),
            Drawn("held_out", "The curve of the held-out error", "muted"),
            Drawn("least", "The curve of the least margin", "accent"),
        ],
    ),
    code=["adaboost"],
)
