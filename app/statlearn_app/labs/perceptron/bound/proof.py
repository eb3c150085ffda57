"""Why Novikoff's bound holds: its proof for each bias rule, and a chart of the user's own run."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Export
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Curve, Picture, Rings, Text
from statlearn_app.labs.perceptron.bound.common import bound_page, charted_updates, run_verdict
from statlearn_app.labs.perceptron.common import outcome, update_files
from statlearn_app.labs.perceptron.common.analysis import Result, in_stages, present_moment
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.exports import as_csv
from statlearn_app.text.markup import Colour, Markup, Verdict, tint
from statlearn_app.text.numbers import counted, equals, short
from statlearn_core.arrays import Floats, Ints
from statlearn_core.learners import novikoff_proof
from statlearn_core.learners.novikoff_proof import Squeeze

_LINEAR_UP_TO = 30  # times the run's length, beyond which it would be a speck

# What ŵ and ŵ* are; the floor; the ceiling; the bound.
_RULES = {
    "radius": (
        "ŵ = (w, b/R) moves by ηy(x, R). The best {noun}, with ‖w*‖ = 1, gives "
        "ŵ* = (w*, b*/R)/√2, whose length is at most 1.",
        "kηγ/√2",
        "ηR√(2k)",
        "(2R/γ)²",
    ),
    "unit": (
        "ŵ = (w, b) moves by ηy(x, 1). The best {noun}, with ‖w*‖ = 1, gives the unit vector "
        "ŵ* = (w*, b*)/c, where c² = 1 + b*².",
        "kηγ/c",
        "η√(k(R² + 1))",
        "(R² + 1)c²/γ²",
    ),
    "none": (
        "With no bias, ŵ is just w, which moves by ηyx. ŵ* is the unit normal of the best {noun} "
        "through the origin.",
        "kηγ₀",
        "ηR√k",
        "(R/γ₀)²",
    ),
}
_ALONG, _LENGTH = tint("ŵ·ŵ*", "best"), tint("‖ŵ‖", "weight")


@dataclass(frozen=True, eq=False)
class ProofResult(Result):
    squeeze: Squeeze | None = None  # along the whole run, if there is a bound


def _squeeze_at(state: State, result: Result, updates: Ints) -> Squeeze:
    """After these numbers of updates. There must be a bound."""
    assert result.run and result.guarantee and result.guarantee.gap
    return novikoff_proof.squeeze(result.run.history, result.guarantee.gap, state.bias, updates)


def _with_squeeze(state: State, result: ProofResult) -> ProofResult:
    if result.squeeze or not (result.run and result.guarantee and result.guarantee.bound):
        return result
    updates = np.union1d(1, charted_updates(result.run)[1:])
    return replace(result, squeeze=_squeeze_at(state, result, updates))


def _analyse(state: State, previous: Result | None) -> Iterator[ProofResult]:
    return in_stages(ProofResult, state, previous, last=_with_squeeze)


def _setting(state: State) -> Markup:
    return Markup(_RULES[state.bias][0].format(noun=state.noun))


def _lines(state: State) -> Markup:
    _, floor, ceiling, bound = _RULES[state.bias]
    steps = (
        ("Floor: each update gains", f"{_ALONG} ≥ {floor}"),
        ("Ceiling: a mistake adds little", f"{_LENGTH} ≤ {ceiling}"),
        ("A projection is never longer", f"{_ALONG} ≤ {_LENGTH}"),
        ("So floor ≤ ceiling", f"<b>k ≤ {bound}</b>"),
    )
    rows = (
        f"<tr><td>{n}. {why}</td><td>{what}</td></tr>" for n, (why, what) in enumerate(steps, 1)
    )
    return Markup(f'<table width="100%" cellspacing=0 cellpadding=0>{"".join(rows)}</table>')


def verdict(state: State, result: Result, step: RunMoment) -> Verdict:
    guarantee = result.guarantee
    if guarantee is None or guarantee.bound is None:
        need = Markup(f"The proof needs a start at 0, and a best {state.noun} to compare with.")
        return Verdict(need, outcome.about_bound(state, guarantee), "warning")
    headline = Markup(
        f"The floor rises like k and the ceiling like √k, until k {equals(guarantee.bound)}."
    )
    detail = f"{_ALONG} and {_LENGTH} are caught between them, so the run ends by then."
    if step.updates:
        now, k = _squeeze_at(state, result, np.array([step.updates])), np.log10([step.updates])
        floor, along, length, ceiling = map(_number, _columns(now, k)[0])
        detail += (
            f"<br>After {counted(step.updates, 'update')}: {short(floor)} ≤ "
            f"{tint(short(along), 'best')} ≤ {tint(short(length), 'weight')} ≤ {short(ceiling)}."
        )
    return Verdict(headline, Markup(detail), "accent")


def _columns(squeeze: Squeeze, k: Floats) -> Floats:
    return np.column_stack([squeeze.floor(k), squeeze.along, squeeze.length, squeeze.ceiling(k)])


def _number(log: float) -> Decimal:
    return Decimal(f"{10 ** (log % 1):.11f}").scaleb(math.floor(log))


def chart(result: ProofResult, step: RunMoment) -> ChartSpec | None:
    squeeze = result.squeeze
    if squeeze is None or result.guarantee is None or result.guarantee.bound is None:
        return None
    run, meeting = np.log10(squeeze.updates), squeeze.meeting
    top = squeeze.gain + meeting
    linear = meeting <= run[-1] + math.log10(_LINEAR_UP_TO) and abs(top) < 100

    def places(ks: Floats, heights: Floats) -> Floats:
        both = np.column_stack([ks, heights])
        return np.vstack([(0, 0), 10**both]) if linear else both

    ks = meeting + 2 * np.log10(np.linspace(0.01, 1.1, 60))
    ks = ks if linear else np.array([0, 1.1 * meeting + 0.1])
    curves: list[tuple[Floats, Floats, Colour, str]] = [
        (ks, squeeze.ceiling(ks), "weight", "ceiling"),
        (run, squeeze.length, "weight", "‖ŵ‖"),
        (run, squeeze.along, "best", "ŵ·ŵ*"),
        (ks, squeeze.floor(ks), "best", "floor"),
    ]
    picture: Picture = []
    now = int(np.searchsorted(squeeze.updates, step.updates))
    for across, heights, colour, name in curves:
        points = places(across, heights)
        if across is ks:
            picture.append(Curve(points, colour=colour, width=1.3, dash="dashed", legend=name))
        else:
            picture.append(Curve(points, colour=colour, width=2.5, legend=name))
            if step.updates:
                picture.append(Rings([points[now + linear]], 4, colour=colour, fill=1))
    met = places(np.array([meeting]), np.array([top]))[-1]
    picture += [Rings([met], 6), Text(met, f"k {equals(result.guarantee.bound)}", (-8, 8), True)]
    if linear:
        axes = Axis("updates k", 0, 1.15 * met[0], "whole"), Axis("", 0, 1.25 * met[1])
    else:
        room = 0.12 * meeting + 0.1
        axes = Axis("updates k", 0, ks[-1], "log"), Axis("", squeeze.gain, top + room, "log")
    return ChartSpec(*axes, picture)


def table(squeeze: Squeeze) -> bytes:
    rows = zip(squeeze.updates.tolist(), _columns(squeeze, np.log10(squeeze.updates)), strict=True)
    header = "update", "floor", "along_best", "length", "ceiling"
    return as_csv([header, *((k, *(f"{_number(v):.10g}" for v in row)) for k, row in rows)])


def _verdict_once_run(now: Showing[State, ProofResult]) -> Verdict:
    step = present_moment(now)
    return verdict(now.state, now.result, step) if now.result and step else run_verdict(now)


def _items(now: Showing[State, ProofResult]) -> tuple[ui.Item, ...]:
    state, result, step = now.state, now.result, present_moment(now)
    return (
        ui.Label(_setting(state), 3, 0.93, "muted"),
        ui.Label(_lines(state), lines=4),
        (ui.Chart("The proof on this run", chart(result, step) if result and step else None), 1),
    )


_EXPORT = Export(
    "The proof's lengths as CSV",
    "proof.csv",
    lambda now: table(now.result.squeeze),
    lambda now: bool(now.result and now.result.squeeze),
)
PAGE = replace(
    bound_page("Why it holds", "proof", _items),
    analyse=_analyse,
    verdict=_verdict_once_run,
    exports=(*update_files.EXPORTS, _EXPORT),
)
