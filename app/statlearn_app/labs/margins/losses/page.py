"""The page on which the perceptron, the SVM and logistic regression are one idea."""

import math
from collections.abc import Callable
from dataclasses import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Browse, Command, Export, Seek
from statlearn_app.contract.page import Canvas, Page, playback_of
from statlearn_app.contract.query import Answer, Query, Scoring
from statlearn_app.contract.ties import Drawn, Found, Ties, Value, setting, vector
from statlearn_app.labkit.scores import with_distance
from statlearn_app.labs.margins.common import layout
from statlearn_app.labs.margins.losses import analysis, charts, narration, plane, starting, working
from statlearn_app.labs.margins.losses.analysis import Now, Result, position, standing
from statlearn_app.labs.margins.losses.goals import GOALS
from statlearn_app.labs.margins.losses.words import ERROR_COLOUR, LOSS_COLOUR, RING_COLOUR
from statlearn_app.labs.margins.state import State, example
from statlearn_app.text.markup import Markup
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.learners.surrogates.curves import LOSSES
from statlearn_core.learners.surrogates.objective import Standing


def _beads(now: Now) -> ui.Part:
    shown = standing(now)

    def choose(margin: float, _loss: float) -> Command:
        return Browse({"chosen": int(abs(shown.margins - margin).argmin())}) if shown else ()

    return ui.Chart("The points on the loss curve", charts.beads(now), choose)


def _beside(now: Now) -> ui.Part:
    state, result, shown, made = now.state, now.result, standing(now), position(now)
    step, progress = None, None
    beneath = state.beneath if state.show_working else "nothing"
    if beneath == "step":
        step = ui.Label(
            working.next_step(state, shown, made) if shown else None, working.lines(state)
        )
    elif beneath == "progress" and not LOSSES[state.loss].is_flat:
        spec = charts.progress(state, result, made) if result else None
        progress = ui.Chart("The objective by step", spec, lambda at, _: Seek(round(at)))
    return ui.column((_beads(now), 3), step, (progress, 2))


def _picture(now: Now) -> Canvas:
    return replace(plane.canvas(now), beside=_beside(now), share_beside=0.52)


def _side(now: Now) -> ui.Part:
    state, shown = now.state, standing(now)
    is_worked = state.show_working
    has_steps = not LOSSES[state.loss].is_flat and (is_worked or state.step != 0)
    w1, w2, b = ((ui.Field(name), 1) for name in ("w1", "w2", "b"))
    table = ui.Table(
        "Losses",
        working.rows(state, shown, analysis.ringed_point(now)) if shown and is_worked else None,
        scale=0.93,
        is_uncut=True,
        choose=lambda at: Browse({"chosen": at}),
    )
    note = narration.missing_best_lines(state, now.result)
    words = ui.Label(note or narration.learner(state), 2, 0.93)
    start = ui.line(w1, w2, ui.Caption(" b"), b, caption="Start w")
    own = ui.column(ui.Field("show_lowest"), words, (table if is_worked else ui.Blank(), 1), gap=4)
    return layout.side(
        ui.off_stage(own),
        "loss",
        "penalty",
        ui.line(ui.Field("show_working"), caption=""),
        start if is_worked else None,
        "scale" if state.scale != 1 else None,
        "eta" if has_steps else None,
        ui.line(ui.Field("steps"), (ui.Field("step_by"), 1)) if has_steps else None,
        "beneath" if is_worked else None,
    )


def _answer(now: Now, x: Query) -> Answer | None:
    if (shown := standing(now)) is None:
        return None
    *w, b = map(decimal_value, shown.weights)
    return with_distance((tuple(w), b), x, "weight")


def _found(name: str, meaning: str, value: Callable[[Standing], Value]) -> Found[State, Result]:
    def of_result(state: State, result: Result) -> Value:
        shown = result.shown(state)
        return value(shown) if shown else None

    return Found(name, meaning, of_result)


def _of_chosen(value: Callable[[Standing, int], Value]) -> Callable[[State, Result], Value]:
    def of_result(state: State, result: Result) -> Value:
        shown = result.shown(state)
        return value(shown, analysis.ringed_point(Now(state, result))) if shown else None

    return of_result


def _best_mistakes(loss: str) -> Found[State, Result]:
    def value(state: State, result: Result) -> Value:
        line = (result.best or {}).get(loss)
        return analysis.mistakes_of(line, state.points) if line else None

    return Found(f"{loss}_mistakes", f"The mistakes of the best line of the {loss} loss", value)


def _lowest(state: State, result: Result) -> Value:
    line = (result.best or {}).get(state.loss)
    return line.objective if line else None


def _norm(shown: Standing) -> float:
    return math.hypot(*map(float, shown.weights[:-1]))


_TIES = Ties[State, Result](
    numbers=(
        layout.SIZE,
        _found("w", "The w after the steps so far", lambda shown: vector(shown.weights[:-1])),
        _found("b", "The b after them", lambda shown: shown.weights[-1]),
        _found("norm", "The length of that w", _norm),
        _found("mistakes", "How many points that line gets wrong", lambda shown: shown.mistakes),
        _found("error", "Its training error", lambda shown: shown.error),
        _found("loss", "Its mean loss", lambda shown: shown.mean_loss),
        _found("objective", "Its mean loss plus the penalty", lambda shown: shown.value),
        Found("step", "The steps so far", lambda state, result: result.position(state)),
        Found("point_margin", "The ringed point's functional margin", _of_chosen(Standing.margin)),
        Found("point_loss", "Its loss", _of_chosen(Standing.loss_of)),
        Found("point_slope", "The slope at its bead", _of_chosen(Standing.slope_of)),
        Found("lowest", "The lowest objective, while the best lines are shown", _lowest),
        *map(_best_mistakes, plane.BEST_COLOURS),
        setting(State, "eta"),
        setting(State, "penalty"),
    ),
    objects=(
        Drawn("line", "Your line", "weight"),
        Drawn("w", "The arrow w", "weight"),
        Drawn("before", "The line before the last step", "weight"),
        Drawn("curve", "The curve of a loss with a slope", LOSS_COLOUR),
        Drawn("zero_one", "The curve of the 0–1 loss", ERROR_COLOUR),
        Drawn("wrong", "The margins that are mistakes", ERROR_COLOUR),
        Drawn("beads", "The points on the curve", "ink"),
        Drawn("losses", "The heights of the beads", LOSS_COLOUR),
        Drawn("ring", "The rings on one point and its bead", RING_COLOUR),
        Drawn("progress", "The curve of the objective by step", LOSS_COLOUR),
        *(
            Drawn(loss, f"The best line of the {loss} loss", colour)
            for loss, colour in plane.BEST_COLOURS.items()
        ),
    ),
    has_points=True,
)

PAGE = Page[State, Result](
    title="Losses",
    question=Markup("How much does your line lose, and which way is downhill?"),
    keywords=(
        "loss function",
        "surrogate loss",
        "hinge loss",
        "logistic regression",
        "cross-entropy",
        "exponential loss",
        "zero-one loss",
        "stochastic gradient descent",
        "SGD",
        "subgradient",
        "weight decay",
        "outlier",
    ),
    taught_in="A loss with a slope",
    where={"page": "losses"},
    example=lambda: example(w1=-1.0, w2=-0.4, b=-0.5),
    inputs=analysis.inputs,
    analyse=analysis.analyse,
    verdict=narration.verdict,
    picture=_picture,
    side=_side,
    scoring=Scoring(_answer),
    playback=replace(
        playback_of("step", {"1": "by step", "10": "by 10"}, analysis.timeline, speed=5),
        applies=lambda state: not LOSSES[state.loss].is_flat,
        glides=lambda before, after: after == before + 1,
    ),
    exports=[
        Export(
            "Each point’s loss as CSV",
            "losses.csv",
            working.losses_as_csv,
            lambda now: standing(now) is not None,
        ),
        Export(
            "The steps as CSV",
            "steps.csv",
            working.steps_as_csv,
            lambda now: analysis.timeline(now) is not None,
        ),
    ],
    on_opening=starting.on_turning_here,
    goals=GOALS,
    ties=_TIES,
    code=["losses"],
)
