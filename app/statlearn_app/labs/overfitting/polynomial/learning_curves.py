"""A polynomial's expected errors against the size of its sample."""

from collections.abc import Iterator

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Ties
from statlearn_app.drawing import shapes
from statlearn_app.drawing.charts import Axis, ChartSpec, logs
from statlearn_app.drawing.shapes import Curve, Picture, Region, Rings, Text
from statlearn_app.labs.overfitting.common import sides, ties
from statlearn_app.labs.overfitting.common.charts import CURVE_NAMES, SAMPLING, picking
from statlearn_app.labs.overfitting.common.fit_words import unknowable
from statlearn_app.labs.overfitting.common.numbers import Columns, numbers_export
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.markup import Colour, Markup, Verdict, tint
from statlearn_app.text.numbers import counted, short
from statlearn_core.arrays import Floats
from statlearn_core.experiments.trade_off import LearningCurve, learning_curve

Now = Showing[State, LearningCurve]

_SIZES = *range(1, 7), 8, 10, 12, 15, 18, 22, 26, 32, 40, 50, 70, 100, 150, 250, 500, 1000
_NOTE = Markup(
    "Each error is an exact average over the noise, for n evenly spaced x from the example's "
    "source.<br><br>A richer class tends to a limit that is as low or lower, but usually needs "
    "more points to get near it. Raise the degree, then λ."
)


def _analyse(state: State, _previous: LearningCurve | None) -> Iterator[LearningCurve]:
    if state.curve:
        least = 1 if state.ridge else state.degree + 1
        sizes = sorted(n for n in {least, state.size, *_SIZES} if n >= least)
        yield learning_curve(state.curve, sizes, state.degree, state.penalty)


def _verdict(now: Now) -> Verdict:
    state, curve = now.state, now.result
    if not state.curve:
        return unknowable("The learning curves")
    if curve is None:
        return SAMPLING
    noise = state.curve.noise**2
    limit = f"With more examples, {state.learner} tends to {short(curve.limit, 3)}"
    if short(curve.limit, 3) == short(noise, 3):
        limit += (
            ", the noise." if curve.limit <= noise * (1 + 1e-9) else ", nearly all of it noise."
        )
    else:
        limit += (
            f": the noise, {short(noise, 3)}, and {short(curve.limit - noise, 3)} "
            "that no curve of this degree avoids."
        )
    if state.size < curve.sizes[0]:
        needed = Markup(
            f"Degree {state.degree} needs {counted(state.degree + 1, 'point')}, or a penalty."
        )
        return Verdict(needed, Markup(limit), "warning")
    at = curve.sizes.searchsorted(state.size)
    training = tint(f"training {short(curve.training[at], 3)}", "positive")
    true = tint(f"true {short(curve.true[at], 3)}", "bad")
    return Verdict(
        Markup(f"Errors at n = {state.size:,}: {training}, {true}."), Markup(limit), "accent"
    )


def _chart(state: State, curve: LearningCurve) -> ChartSpec:
    top = max(3.2 * curve.limit, 1.4 * curve.training.max())
    picture: Picture = [Region(shapes.vertical(np.log10(state.size)), colour="focus", width=1)]
    series: tuple[tuple[Floats, Colour, str], ...]
    series = (curve.training, "positive", "training"), (curve.true, "bad", "true")
    for errors, colour, name in series:
        points = np.column_stack([logs(curve.sizes), errors.clip(0, 100 * top)])
        picture.append(
            Curve(points, colour=colour, width=2.8, legend=name, name=CURVE_NAMES[colour])
        )
        picture.append(Rings(points[curve.sizes == state.size], 5, colour=colour, fill=1))
    picture.append(Region(shapes.horizontal(curve.limit), colour="muted", width=1.2, dash="dashed"))
    picture.append(Text((0, curve.limit), "their limit", (2, 6), colour="muted"))
    up = Axis("expected squared error", -0.03 * top, top)
    return ChartSpec(Axis("examples n", -0.05, 3.1, "log"), up, picture)


def _picture(now: Now) -> Canvas | ui.Part:
    """Points of no known source have no learning curves, so they stay in view."""
    state = now.state
    if not state.curve:
        return Canvas()
    chart = _chart(state, now.result) if now.result else None
    return ui.Chart("By n", chart, picking(state, "size", is_log=True))


def _side(now: Now) -> ui.Part:
    return sides.side(now.state, sides.POLYNOMIALS, sides.form_with_note(ui.form("size"), _NOTE))


def _columns(_state: State, curve: LearningCurve) -> Columns:
    return {
        "n": curve.sizes,
        "expected_training_error": curve.training,
        "expected_true_error": curve.true,
    }


PAGE = Page[State, LearningCurve](
    title="By n",
    where={"page": "fit", "fit_topic": "learning"},
    inputs=lambda state: (state.source, state.penalty, state.degree, state.size),
    analyse=_analyse,
    verdict=_verdict,
    picture=_picture,
    side=_side,
    exports=[numbers_export(_columns)],
    ties=Ties(ties.POLYNOMIAL_SETTINGS, ties.ERROR_CURVES),
)
