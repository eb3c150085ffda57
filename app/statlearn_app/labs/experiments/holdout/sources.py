"""How much each source of variation moves the test error."""

import numpy as np

from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Picture, Rings, Segments, Text
from statlearn_app.labs.experiments.common.boxes import shaded
from statlearn_app.labs.experiments.common.cells import (
    NONE,
    OBSERVED,
    Finding,
    exactly,
    with_interval,
)
from statlearn_app.labs.experiments.common.report import Report
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup, Verdict
from statlearn_app.text.numbers import short
from statlearn_core.arrays import Floats
from statlearn_core.estimation import spread_interval
from statlearn_core.experiments.holdout import Sources

_NAMES = ("the test set", "the training set", "the learner's choices", "all three")
_FEWEST = 20  # trials, for an interval


def _spread(errors: Floats) -> tuple[float, float, float]:
    """The standard deviation and its interval, whose ends are NaN where there is none."""
    if not np.ptp(errors):
        return 0, np.nan, np.nan
    low, high = spread_interval(errors) if len(errors) >= _FEWEST else (np.nan, np.nan)
    return float(errors.std(ddof=1)), low, high


def _cell(spread: float, low: float, high: float) -> str:
    if np.isnan(low):
        return f"{short(spread, OBSERVED)} ({'too few trials' if spread else 'no trial differed'})"
    return with_interval(spread, low, high)


def _headline(spreads: Floats) -> Markup:
    """A source is named only if its interval is clear of the others."""
    most = int(spreads[:3, 0].argmax())
    others = np.delete(np.nanmax(spreads[:3], axis=1), most)
    if spreads[most, 1] > others.max():
        return Markup(f"Here {_NAMES[most]} moved the test error most.")
    return Markup("No one source clearly moved the test error most.")


def _chart(spreads: Floats, exact: float) -> ChartSpec:
    levels = np.arange(3.0, -1, -1)
    values, lows, highs = (np.column_stack([column, levels]) for column in spreads.T)
    bars = np.stack([values * (0, 1) - (0, 0.17), np.add(values, (0, 0.17))], axis=1)
    known = np.isfinite(lows[:, 0])
    picture: Picture = [
        shaded(bars, "focus", 0.3),
        Segments(lows[known], highs[known], colour="focus", width=3, legend="95% interval"),
        Rings([(exact, levels[0])], 4, colour="best", fill=1, legend="exact"),
        *(Text((0, at + 0.17), name, (6, 6)) for at, name in zip(levels, _NAMES, strict=True)),
    ]
    across = Axis("spread of the test error", 0, 1.1 * max(np.nanmax(spreads), exact, 0.001))
    return ChartSpec(across, Axis("", -0.4, 3.7, "bare"), picture)


def compared(state: State, sources: Sources, rows: Floats) -> Report:
    spreads = np.array([_spread(errors) for errors in rows.T], dtype=float)
    by_test = sources.exact_test_spread(state.seed)
    exact = exactly(by_test, 3), NONE, "0" if state.learner == "means" else NONE, NONE
    findings = [
        Finding(name, _cell(*spread), known)
        for name, spread, known in zip(_NAMES, spreads.tolist(), exact, strict=True)
    ]
    detail = Markup(
        "Each source is redrawn while the other two stay as in trial 1. Another seed holds other "
        "things fixed."
    )
    caption = Markup("Each bar is the test error's standard deviation, when that is redrawn.")
    verdict = Verdict(_headline(spreads), detail, "accent")
    return Report(verdict, _chart(spreads, by_test), findings, caption)
