"""The PAC game."""

import math

import numpy as np

from statlearn_app.drawing import shapes
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Area, Bars, Markers, Picture, Polygon, Region, Text
from statlearn_app.drawing.ticks import whole_stops
from statlearn_app.labs.experiments.state import State
from statlearn_app.labs.experiments.stories.base import Finding, Report, Setting, Story
from statlearn_app.labs.experiments.stories.boxes import NOTHING_LEARNED, UNIT, corners
from statlearn_app.labs.experiments.stories.cells import (
    NONE,
    chance_bound,
    enough,
    exactly,
    examples,
    rate,
    share_beside,
)
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, percent, short, subscript
from statlearn_core import bounds
from statlearn_core.arrays import Bools, Floats
from statlearn_core.estimation import quantile_with_interval
from statlearn_core.experiments.pac_game import NOISE, ConjunctionGame, Game, PacGame, RectangleGame

N = Setting("n", "Examples n", whole_stops(0, 3))
EPSILON = Setting("epsilon", "ε", (0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3))
DELTA = Setting("delta", "δ", (0.001, 0.01, 0.05, 0.1, 0.2))

_MOST_DRAWN, _MOST_MAPPED, _MOST_LITERALS = 1500, 12, 6
_CONCEPTS = {"rectangle": "a rectangle", "conjunction": "a conjunction"}
_BREACHES = {
    "none": "no assumption",
    "shift": "test on another distribution",
    "noise": "add label noise",
}


def _game(state: State) -> PacGame:
    if state.concept == "rectangle":
        return RectangleGame(state.n, state.epsilon, state.delta, state.breach)
    return ConjunctionGame(state.n, state.epsilon, state.delta, state.breach, state.variables)


def _sample(last: Game, xy: Floats) -> Markers:
    return Markers(xy[:_MOST_DRAWN], np.where(last.positive[:_MOST_DRAWN], 1, -1), 3.5)


def _rectangles(last: Game) -> Picture:
    boxes = [corners(box) for box in (last.concept, last.hypothesis) if box is not None]
    return [
        Area(boxes, colour="bad", width=0, fill=0.35),
        Polygon(corners(UNIT), colour="border", width=1),
        Polygon(boxes[0], colour="ink", dash="dashed"),
        *(Polygon(box, colour="weight") for box in boxes[1:]),
        _sample(last, last.sample),
    ]


def _truth_table(last: Game) -> Picture:
    """One cell for each assignment: the first half of the variables across, the rest up."""
    count = last.sample.shape[1]
    if count > _MOST_MAPPED:
        return []
    half, weights = (count + 1) // 2, np.zeros((count, 2))
    weights[:half, 0] = 0.5 ** np.arange(1, half + 1)
    weights[half:, 1] = 0.5 ** np.arange(1, count - half + 1)
    cell = np.array([0.5**half, 0.5 ** (count - half)])
    every = np.arange(2**count)[:, None] >> np.arange(count) & 1

    def inside(box: Floats | None) -> Bools:
        if box is None:
            return np.zeros(len(every), bool)
        return np.asarray(((box[0] <= every) & (every <= box[1])).all(axis=1))

    def cells(chosen: Bools) -> list[Floats]:
        return list((every[chosen] @ weights)[:, None] + corners(UNIT * cell))

    concept, learned = inside(last.concept), inside(last.hypothesis)
    return [
        Area(cells(concept & learned), colour="positive", width=0, fill=0.2),
        Area(cells(concept != learned), colour="bad", width=0, fill=0.35),
        Polygon(corners(UNIT), colour="border", width=1),
        _sample(last, last.sample @ weights + cell / 2),
    ]


def _conjunction(box: Floats | None) -> str:
    if box is None:
        return "always −"
    fixed = np.flatnonzero(box[0] == box[1]).tolist()
    literals = [f"{'' if box[0, at] else '¬'}x{subscript(at + 1)}" for at in fixed]
    rest = " …" if len(fixed) > _MOST_LITERALS else ""
    return " ".join(literals[:_MOST_LITERALS]) + rest or "always +"


def histogram(state: State, errors: Floats) -> ChartSpec:
    breadth = state.epsilon / max(1, round(40 * state.epsilon / max(errors.max(), state.epsilon)))
    bins, counts = np.unique(np.maximum(np.ceil(errors / breadth - 1e-9), 1), return_counts=True)
    centres, shares = (bins - 0.5) * breadth, counts / len(errors)
    bad, top = centres > state.epsilon, min(1.08, shares.max() * 1.2)
    picture: Picture = [
        Bars(centres[~bad], shares[~bad], breadth * 0.9, colour="best", width=0, fill=0.7),
        Bars(centres[bad], shares[bad], breadth * 0.9, colour="bad", width=0, fill=0.7),
        Region(shapes.vertical(state.epsilon), colour="focus"),
        Text((state.epsilon, top), "ε", (6, -6), True, colour="focus"),
    ]
    return ChartSpec(
        Axis("true error", 0, 1.12 * max(errors.max(), state.epsilon)),
        Axis("share of trials", 0, top),
        picture,
    )


def failure_verdict(state: State, failed: float, detail: Markup) -> Verdict:
    """`failed` is the share of the trials whose error exceeded ε."""
    allowed, seen = percent(state.delta, 15), share_beside(failed, state.delta)
    headline = Markup(f"The error exceeded ε in {seen} of trials, against δ = {allowed}.")
    return Verdict(headline, detail, "bad" if failed > state.delta else "good")


def _report(state: State, game: PacGame, rows: Floats, last: Game) -> Report:
    failed, intact = rows[:, 0] > state.epsilon, state.breach == "none"
    most = max(game.n, game.asked)
    quantiles = quantile_with_interval(rows[:, 1], 1 - state.delta)
    trivial = game.concept_mass(state.seed) <= state.epsilon
    exact = NONE, NONE
    if intact:
        failure = "0" if trivial else exactly(game.exact_failure(state.seed, state.n))
        exact = failure, f"{game.exact_enough(state.seed):,}"
    findings = [
        Finding("chance of error > ε", rate(failed), exact[0], chance_bound(game.failure_bound)),
        Finding(
            "n that is enough",
            enough(rows[:, 1], state.delta, most),
            exact[1],
            f"≤ {game.asked:,}",
        ),
    ]
    needed = f"{examples(quantiles[0], most)} would have been enough"
    if quantiles[0] == math.inf:
        needed = f"even {most:,} were too few"
    detail = (
        f"The bound asks for {game.asked:,} examples. To keep the failure rate of these trials "
        f"within δ, {needed}."
    )
    if state.concept == "rectangle":
        blumer = bounds.sample_size(
            "vc_consistent", epsilon=state.epsilon, delta=state.delta, vc_dim=4
        )
        findings.append(Finding("by Blumer et al., d = 4", NONE, NONE, f"≤ {blumer:,}"))
    if trivial and not rows[:, 1].any():
        detail = "The concept's own share is within ε, so always saying − is good enough. Lower ε."
    elif not intact:
        broken = (
            "Training and test distributions differ"
            if state.breach == "shift"
            else f"Each training label is wrong with chance {percent(NOISE)}"
        )
        detail = f"{broken}, so the bound's {game.asked:,} examples guarantee nothing."
        if failed.mean() <= state.delta:
            detail += " These trials stayed within δ all the same."
    verdict = failure_verdict(state, float(failed.mean()), Markup(detail))
    error = tint(f"error {short(last.error, 3)}", "bad")
    if state.concept == "rectangle":
        learned = tint(NOTHING_LEARNED if last.hypothesis is None else "learned", "weight")
        words = f"Hidden (dashed), {learned}, {error}."
        picture = _rectangles(last)
    else:
        learned = tint(_conjunction(last.hypothesis), "weight")
        words = f"Hidden: {_conjunction(last.concept)}<br>Learned: {learned}, {error}."
        plus = int(last.positive.sum())
        words += (
            f"<br>{counted(plus, 'example')} of {state.n:,} {'was' if plus == 1 else 'were'} +."
        )
        picture = _truth_table(last)
    return Report(
        verdict,
        Markup(words),
        histogram(state, rows[:, 0]),
        findings,
        picture,
        UNIT if picture else None,
    )


STORY = Story(
    "PAC game",
    Markup(
        "The learner answers with the most specific hypothesis that covers the + examples. "
        "For rectangles the bound is n ≥ (4/ε) ln(4/δ); for conjunctions it counts 3ᵏ. With "
        "“always −” there are 3ᵏ + 1, but the hidden one cannot be a bad answer."
    ),
    [
        Setting("concept", "Concept", options=_CONCEPTS),
        Setting(
            "variables", "Variables k", range(3, 21), applies=lambda s: s.concept == "conjunction"
        ),
        N,
        EPSILON,
        DELTA,
        Setting("breach", "Break", options=_BREACHES),
    ],
    _game,
    _report,
)
