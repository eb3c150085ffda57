"""The points before the map, and after it on a line, in a plane, in space, or by their scores."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas
from statlearn_app.contract.showing import Unsaved
from statlearn_app.drawing import conflicts
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.hyperplanes import unit_side
from statlearn_app.drawing.name_tags import name_tags
from statlearn_app.drawing.points import MOST_LETTERED, PointSet, lined_up
from statlearn_app.drawing.regions import along_the_line, decision_picture
from statlearn_app.drawing.shapes import (
    Markers,
    Picture,
    Region,
    Rings,
    Segments,
    Shape,
    Side,
    Traced,
    Window,
    marker_radius,
    query_marker,
    shaded_sides,
)
from statlearn_app.drawing.space import Space
from statlearn_app.labkit.support_vectors import support_rings
from statlearn_app.labs.kernels.lift import working
from statlearn_app.labs.kernels.lift.analysis import Lifted
from statlearn_app.labs.kernels.lift.narration import Now, selected
from statlearn_app.text.markup import Markup, for_the_mouse
from statlearn_core.arrays import Floats, InputError

REGIONS = Unsaved[Picture]([])
_AFTER, _NAME = "After the map", "The points after the map"
_SPACE = f"{__package__}.panel.SpaceView"
_USUAL_WIDTH = 400  # pixels
_LARGEST_SCORE = 10**250


def regions(now: Now) -> Iterator[Picture]:
    """The score is moved exactly to the middle of the view, or floats would cancel far from 0."""
    if not (isinstance(now.result, Lifted) and now.result.plane):
        return
    left, right, bottom, top = window = now.frame.window
    x, y, unit = (left + right) / 2, (bottom + top) / 2, max(right - left, top - bottom)
    terms = now.result.plane.score.seen_from(Fraction(x), Fraction(y), Fraction(unit)).terms

    def surface(xs: Floats, ys: Floats) -> Floats:
        across, up = (xs - x) / unit, (ys[:, None] - y) / unit
        total: Floats = sum((float(a) * across**i * up**j for (i, j), a in terms), 0 * across * up)
        return total

    if any(abs(a) > _LARGEST_SCORE for _, a in terms):  # zoomed so far out that the map overflows
        yield []
    else:
        drawn = along_the_line(surface) if now.state.on_a_line else surface
        yield decision_picture(drawn, window, now.result.machine is not None)


def canvas(now: Now) -> Canvas:
    state, lifted = now.state, now.result if isinstance(now.result, Lifted) else None
    picture = [_title("Before the map")] if now.presentation.shows_panel else []
    named: list[int] = []
    if lifted:
        xy, radius = state.points.xy, marker_radius(len(state.points))
        picture += now[REGIONS] if lifted.plane else []
        picture.append(Rings([(z.near, 0) for z in lifted.zeros], 4, colour="weight", fill=1))
        if lifted.machine:
            picture.append(support_rings(xy[lifted.machine.support], radius + 3.5))
        elif lifted.witness:
            picture.append(Rings(xy[list(lifted.witness.indices)], radius + 6.5, colour="bad"))
        if lifted.witness:
            named = [*lifted.witness.indices, *(lifted.twins or ())]
    return Canvas(
        picture,
        named,
        select=lambda _: None,
        on_a_line=state.on_a_line,
        beside=_with_working(now, lifted) if state.has_own_map else _flat(now, lifted),
        share_beside=0.52 if state.has_own_map else 0.48,
    )


def _title(words: str) -> Shape:
    """An entry of the legend without a sample."""
    return Segments([], [], width=0, legend=words)


def _with_working(now: Now, lifted: Lifted | None) -> ui.Part:
    count, is_run = len(now.state.map_function.features), now.state.learner == "perceptron"
    heading = ui.Label(Markup(_AFTER + for_the_mouse(" (drag to turn)")), 1, 0.93)
    rows = working.update_rows(lifted, lifted.run) if lifted and lifted.run else None
    space = ui.Panel(_SPACE, (_space(lifted) if lifted else None,))
    return ui.column(
        heading if count == 3 else None,
        (space if count == 3 else _flat(now, lifted), 5),
        (ui.Table("All updates", rows, is_uncut=True) if is_run else None, 3),
        ui.Statements(working.lines(lifted) if lifted else [], 2 if is_run else 5, "weight"),
        gap=2,
    )


@lru_cache(1)
def _space(lifted: Lifted) -> Space:
    plane, machine, witness = lifted.plane, lifted.machine, lifted.witness
    return Space(
        lifted.points,
        (plane.w, float(plane.b)) if plane else None,
        machine.support.tolist() if machine else (),
        witness.parts if witness and not plane else (),
    )


@lru_cache(1)
def _flattened(lifted: Lifted) -> tuple[PointSet, Side | None]:
    """The points as they are drawn in up to two dimensions, and the score over that picture."""
    points, plane = lifted.points, lifted.plane
    w, b = (plane.w.tolist(), float(plane.b)) if plane else ([], 0.0)
    if points.dimension == 2:
        return points, (w[0], w[1], b) if plane else None
    if points.dimension == 1:
        return replace(points, xy=lined_up(points.xy[:, 0])), (w[0], 0, b) if plane else None
    scores = np.array(lifted.scores, dtype=float)
    if plane and not plane.exact:  # so that the points on the margin's edge make one pile
        scores = np.where(abs(abs(scores) - 1) < 1e-6, np.sign(scores), scores)
    return replace(points, xy=lined_up(scores)), (1, 0, 0)


def _flat(now: Now, lifted: Lifted | None) -> ui.Part:
    count = len(now.state.map_function.features)
    if count > 3 and lifted and not lifted.plane:
        words = f"A space of {count} features cannot be drawn. The ringed points conflict in it."
        return ui.Paragraph(Markup(words), "muted", is_centred=True)
    title = _title(f"Scores, from {count} features" if count > 3 else _AFTER)
    if lifted is None:
        return ui.Plane(_NAME, [title], ("", ""), None, count != 2)
    points, side = _flattened(lifted)
    axes = ("f(x)", "") if count > 3 else (*points.caption.axes, "")
    radius = 0.8 * marker_radius(len(points))
    picture = [*_proof(lifted, points, side), Markers(points.xy, points.labels, radius), title]
    if lifted.machine:
        picture.append(Rings(points.xy[lifted.machine.support], radius + 3.5, colour="best"))
    if chosen := selected(now, lifted):
        picture.append(Rings(points.xy[chosen], radius + 5, colour="accent", for_the_mouse=True))
    if now.state.has_own_map and len(points) <= MOST_LETTERED:
        picture.append(Traced(partial(_names, points)))
    seen = points.xy
    if count <= 2 and (image := _mapped_query(now, lifted)) is not None:
        picture, seen = [*picture, *query_marker(image)], np.vstack([seen, image])
    return ui.Plane(_NAME, picture, (axes[0], axes[1]), seen, count != 2)


def _mapped_query(now: Now, lifted: Lifted) -> Floats | None:
    """Where the map sends the new point, among one or two features."""
    query = now.state.query
    place = (query[0], 0) if now.state.on_a_line and query else query
    try:
        return np.append(lifted.kernel.mapped([place]), 0)[:2] if len(place) == 2 else None
    except InputError:  # the map overflows there
        return None


def _proof(lifted: Lifted, points: PointSet, side: Side | None) -> Picture:
    if side is None:
        return conflicts.draw(points, lifted.witness) if lifted.witness else []

    def level(height: int) -> Side:
        x, y, b = map(Fraction, side)
        return unit_side((x, y), b - height)

    edges = (Region([level(at)], colour="weight", width=1, dash="dashed") for at in (1, -1))
    return [
        *shaded_sides(level(0), 0.12),
        Region([level(0)], colour="weight", width=2.5),
        *(edges if lifted.machine else ()),
    ]


def _names(points: PointSet, window: Window) -> Picture:
    """The frame only decides on which side of its point a name has room, so its size is rough."""
    left, right, bottom, top = window
    frame = Frame(window, _USUAL_WIDTH, _USUAL_WIDTH * (top - bottom) / (right - left))
    return name_tags(points, range(len(points)), frame, 6, [])
