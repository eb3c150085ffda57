"""A flat boundary after the map, beside the curve that it is before it."""

from dataclasses import replace

import msgspec
import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import HandOver
from statlearn_app.contract.handover import MappedPoints
from statlearn_app.contract.page import Page, SecondJob
from statlearn_app.contract.query import Answer, Query, Scoring
from statlearn_app.contract.ties import Found, Ties, Value
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.kernels.common import classifier
from statlearn_app.labs.kernels.common.kernel import map_formula
from statlearn_app.labs.kernels.common.scoring import after_the_map, mapping
from statlearn_app.labs.kernels.common.sides import side
from statlearn_app.labs.kernels.examples import RINGS
from statlearn_app.labs.kernels.lift import narration, picture, working
from statlearn_app.labs.kernels.lift.analysis import Lifted, Result, analyse, inputs
from statlearn_app.labs.kernels.lift.goals import GOALS
from statlearn_app.labs.kernels.lift.narration import Now
from statlearn_app.labs.kernels.state import State
from statlearn_app.text.exact_numbers import is_number
from statlearn_app.text.feature_maps import kernel_sum
from statlearn_app.text.markup import Markup, for_the_mouse
from statlearn_core.tables.plotting import LARGEST_COORDINATE

_NOTE = Markup(
    "The map φ moves each point, and keeps its label."
    f"{for_the_mouse(' Click a point to see where it goes.')}<br><br>"
    "A learner needs only the scalar products φ(x)·φ(z) of the moved points, "
    "which are the map’s <b>kernel</b>:"
)
_MOST_ON_STAGE = 20  # a longer table would only take the pictures' room
_TABLE_TIP = "f(x) = w·φ(x) + b is the score, and w = Σ αyφ(x)."
_SENDING_TIP = "There you can step through the run, and choose η, the start and the order."


def _side(now: Now) -> ui.Part:
    state = now.state
    if not state.has_own_map:
        product = kernel_sum(state.map_function, state.on_a_line)
        note = ui.off_stage(ui.Paragraph(Markup(f"{_NOTE}<br>K(x, z) = {product}"), "muted"))
        settings, items = ["feature_map", None, None, None, None], [note, None, (ui.Blank(), 1)]
        return side(state, settings, *items, holds_out=False, offers_the_line=True)
    lifted = now.result if isinstance(now.result, Lifted) else None
    lit = next(iter(narration.selected(now, lifted)), None) if lifted else None
    rows = working.point_rows(lifted, lit) if lifted else None
    is_run = state.learner == "perceptron"
    formula = (
        ui.Label(_rule(state, lifted), 2, 0.93, "muted")
        if is_run
        else map_formula(state, state.map_function)
    )
    is_listed = not now.on_stage or len(state.points) <= _MOST_ON_STAGE
    table = ui.Table("Mapped points", rows, tip=_TABLE_TIP, is_uncut=True)
    return side(
        state,
        [
            "feature_map",
            "phi",
            "learner",
            "C" if state.learner == "soft" else None,
            "bias" if is_run else None,
        ],
        formula if is_listed else None,
        _sending(state, lifted) if lifted and is_run else None,
        (table if is_listed else ui.Blank(), 1),
        holds_out=False,
        offers_the_line=True,
    )


def _rule(state: State, lifted: Lifted | None) -> Markup:
    start = "From w = 0 and b = 0, each mistake y·f(x) ≤ 0 adds y·φ(x) to w."
    if not (state.bias == "radius" and lifted and lifted.run):
        return Markup(start)
    return Markup(f"{start} R² = max ‖φ(x)‖²{is_number(lifted.run.scorer.bias_step).text}.")


def _sending(state: State, lifted: Lifted) -> ui.Part | None:
    """Not with roots, which would arrive rounded, so that a score of 0 might be missed."""
    points = lifted.points
    if max(lifted.kernel.under_roots) > 1 or np.abs(points.xy).max() > LARGEST_COORDINATE:
        return None
    caption = msgspec.structs.replace(points.caption, source="Mapped points")

    def send() -> HandOver:
        return HandOver(MappedPoints(PointSet.of(points.xy, points.labels, caption), state.bias))

    return ui.off_stage(ui.Button("Open in the Perceptron lab", send, tip=_SENDING_TIP))


def _answer(now: Now, x: Query) -> Answer | None:
    lifted = now.result
    if not isinstance(lifted, Lifted):
        return None
    if lifted.plane:
        return after_the_map(lifted.plane, lifted.machine, x)
    no_score = Markup("No boundary was found, so x has no score.")
    return Answer(no_score, lambda most: [mapping(lifted.kernel, x, most)])


def _separable(_state: State, result: Result) -> Value:
    return int(result.witness is None) if isinstance(result, Lifted) else None


PAGE = Page[State, Result](
    title="Feature maps",
    question=Markup("Can the points be moved so that a straight line separates them?"),
    keywords=(
        "feature space",
        "feature transform",
        "nonlinear transformation",
        "basis expansion",
        "lifting",
        "embedding",
        "quadratic features",
        "phi",
        "own feature map",
        "mapped points",
        "one-dimensional data",
        "3D feature space",
        "separating plane",
    ),
    taught_in="Feature maps",
    where={"page": "lift"},
    example=lambda: {"points": RINGS.points(), "held_out": 0.0},
    inputs=inputs,
    analyse=analyse,
    second_job=SecondJob(picture.REGIONS, lambda _now: None, picture.regions),
    verdict=narration.verdict,
    picture=picture.canvas,
    side=_side,
    scoring=Scoring(
        _answer, lambda state: 4 if state.has_own_map and state.learner != "perceptron" else 3
    ),
    goals=GOALS,
    ties=Ties(
        (
            replace(classifier.SIZE, value=lambda state: len(state.points)),
            Found("separable", "1 if the mapped points can be separated, and 0 if not", _separable),
        ),
        (classifier.BOUNDARY,),
        has_points=True,
    ),
)
