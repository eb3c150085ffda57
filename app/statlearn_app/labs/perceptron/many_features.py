"""The same points with up to a million irrelevant features, under one mistake bound."""

import math

import numpy as np

from statlearn_app.drawing.charts import Axis, ChartSpec, logs
from statlearn_app.drawing.shapes import Curve, Picture, Region, Rings, horizontal, vertical
from statlearn_app.labs.perceptron import outcome
from statlearn_app.labs.perceptron.model import PaddedRuns, Result, State
from statlearn_app.text.exact_numbers import root_equals
from statlearn_app.text.exports import as_csv
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import about, counted
from statlearn_core.exact.decimals import log10
from statlearn_core.learners.padding import MOST_FEATURES, MOST_POINTS

EXPLANATION = Markup(
    "Each point gets N more features, all random. Together they have one length, whatever N is. "
    "These runs start at 0 and go in order."
)


def vc_dimension(state: State, features: int) -> int:
    return state.points.dimension + features + (state.bias != "none")


def verdict(state: State, result: Result) -> Verdict:
    runs, gap = result.padded, result.guarantee.gap if result.guarantee else None
    if len(state.points) > MOST_POINTS:
        return Verdict(
            Markup(f"This page takes at most {MOST_POINTS} points."), Markup(""), "warning"
        )
    if gap is None:
        need = Markup(f"This needs a best {state.noun}, with a margin.")
        return Verdict(need, outcome.about_bound(state, result.guarantee), "warning")
    if runs is None:
        return Verdict(Markup("Running the perceptron on the padded points…"), is_pending=True)
    updates, most = runs.updates[state.padding], about(math.floor(runs.bound))
    took = f"takes {counted(updates, 'update')}" if updates else f"is stopped at {state.budget:,}"
    capacity = tint(f"{vc_dimension(state, state.padding):,}", "bad")
    radius = tint(f"R {root_equals(runs.radius_squared)}", "warning")
    return Verdict(
        Markup(
            f"With {counted(state.padding, 'irrelevant feature')} it {took}, of at most {most}."
        ),
        Markup(
            f"The VC dimension is now {capacity}, but the bound has no N in it. It takes {radius}, "
            f"with the padding, and {outcome.best_margin(state, gap)}."
        ),
        "accent",
    )


def chart(state: State, runs: PaddedRuns) -> ChartSpec:
    bound = log10(runs.bound)
    capacities = logs([(n, vc_dimension(state, n)) for n in runs.updates])
    ended = logs(np.reshape([(n, k) for n, k in runs.updates.items() if k], (-1, 2)))
    picture: Picture = [
        Region(vertical(math.log10(state.padding)), colour="focus", width=1),
        Curve(capacities, colour="bad", legend="VC dimension"),
        Region(horizontal(bound), colour="best", dash="dashed", legend="mistake bound"),
        Curve(ended, colour="weight", width=2.5, legend="updates"),
        Rings(ended, 3, colour="weight", fill=1),
    ]
    across = Axis("irrelevant features N", -0.15, math.log10(MOST_FEATURES) + 0.15, "log")
    return ChartSpec(across, Axis("", -0.2, max(bound, 6) * 1.08, "log"), picture, "upper left")


def table(state: State, runs: PaddedRuns) -> bytes:
    """The updates are left empty where the limit stopped the run."""
    rows = (
        (features, vc_dimension(state, features), updates, math.floor(runs.bound))
        for features, updates in runs.updates.items()
    )
    return as_csv([("irrelevant_features", "vc_dimension", "updates", "mistake_bound"), *rows])
