"""N + 2 points, and the labelling that no hyperplane gives them."""

from functools import partial

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Browse, Edit
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.points import MOST_LETTERED
from statlearn_app.drawing.shapes import Markers, Picture, Polygon, Rings, Text, marker_radius
from statlearn_app.labs.shattering.common.variants import Variant
from statlearn_app.labs.shattering.space import common
from statlearn_app.labs.shattering.state import COORDINATE, State, with_ringed_at
from statlearn_app.text import exact_numbers
from statlearn_app.text.exports import as_csv
from statlearn_app.text.markup import Cell, Markup, Verdict, label_colour, label_sign, tint
from statlearn_app.text.numbers import counted, is_exact, relation, short, vector
from statlearn_core.arrays import Floats
from statlearn_core.exact.geometry import convex_hull
from statlearn_core.exact.points import ExactPoints
from statlearn_core.theory.radon import Partition, partition, tidy_points

Now = Showing[State, Partition]

_HINT = Markup("Drag a point · or choose one with ← → and type its coordinates")
_HEADERS = ("point", "x", "weight λ", "label")
_PROOF = {
    "Find weights λ": Markup(
        "Σλx&nbsp;=&nbsp;0 and Σλ&nbsp;=&nbsp;0 are N&nbsp;+&nbsp;1 equations in N&nbsp;+&nbsp;2 "
        "unknowns, one for each point. So some solution is not all 0."
    ),
    "Label by sign": Markup(
        f"Weighted by |λ|, the {tint('+&nbsp;points', 'positive')} and the "
        f"{tint('−&nbsp;points', 'negative')} then have the same mean {tint('<b>p</b>', 'bad')}, "
        "which is in both convex hulls."
    ),
    "No side suits p": Markup(
        "A hyperplane with these labels would have p on its + side, and on its − side too. "
        "<b>So no set of N&nbsp;+&nbsp;2 is shattered.</b>"
    ),
}
_MOST_SPELLED = 8


def _ringed(state: State) -> int:
    return state.ringed_among(state.dimension + 2)


def _name(state: State, at: int) -> str:
    return common.point_name(at, state.dimension + 2)


def _seen(state: State) -> Floats:
    """The points in their first two coordinates."""
    return np.array([(*point, 0)[:2] for point in state.radon_points], dtype=float)


def _verdict(state: State, found: Partition | None) -> Verdict:
    if found is None:
        return Verdict(Markup("Solving for the weights…"), is_pending=True)
    plus, minus = (tint(_mean(state, found, label), label_colour(label)) for label in (1, -1))
    space, common_point = counted(state.dimension, "dimension"), tint(f"p{_common(found)}", "bad")
    return Verdict(
        Markup(f"In {space}, no set of {len(found.weights)} points is shattered."),
        Markup(f"The two shapes meet: {plus} and {minus} are the same point, {common_point}."),
        "accent",
    )


def _mean(state: State, found: Partition, label: int) -> str:
    shares = {at: abs(weight) for at, weight in enumerate(found.weights) if weight * label > 0}
    if len(shares) > 1 and (len(found.weights) > _MOST_SPELLED + 2 or found.total >= 10**6):
        return f"a weighted mean of {len(shares)} points labelled {label_sign(label)}"
    if len(shares) == 1:
        return _name(state, *shares)
    terms = (f"{share if share > 1 else ''}{_name(state, at)}" for at, share in shares.items())
    return f"({' + '.join(terms)})/{found.total}"


def _common(found: Partition) -> str:
    if len(found.common) == 1:
        return exact_numbers.is_number(found.common[0]).text
    if len(found.common) <= 3:
        return exact_numbers.is_vector(found.common).text
    first = found.common[:5]
    return f" {relation(*first)} {vector(first, goes_on=len(found.common) > 5)}"


def _chart(state: State, found: Partition | None) -> ChartSpec:
    xy, picture = _seen(state), Picture()
    labels = np.array([(w > 0) - (w < 0) for w in found.weights] if found else [0] * len(xy))
    radius = marker_radius(3 * len(xy) - 30)
    if found:
        for label in (1, -1):
            hull = xy[convex_hull(ExactPoints(xy), np.flatnonzero(labels == label))]
            picture.append(Polygon(hull, colour=label_colour(label), fill=0.13))
        common = np.array((*found.common, 0)[:2], dtype=float)
        picture += [
            Rings([common], 5, colour="bad", fill=1),
            Text(common, "p", (0, -10), bold=True, colour="bad"),
        ]
    named = range(len(xy)) if len(xy) <= MOST_LETTERED else [_ringed(state)]
    names: dict[tuple[float, ...], list[str]] = {}
    for at in named:
        names.setdefault(tuple(xy[at]), []).append(_name(state, at))
    picture += [
        Markers(xy[labels != 0], labels[labels != 0], radius),
        Rings(xy[labels == 0], radius - 2, colour="muted", fill=0.4),
        Rings(xy[[_ringed(state)]], radius + 6, colour="focus", for_the_mouse=True),
        *(Text(at, ", ".join(here), (radius + 6, 5), bold=True) for at, here in names.items()),
    ]
    # The drawn points count too, so that the axes do not close in on a dragged one.
    drawn = np.array(tidy_points(state.dimension, state.space_seed))[:, :2]
    reach = 1.35 * float(max(abs(drawn).max(), abs(xy).max()))
    hidden = f" (a flat shadow: 2 of the {state.dimension} axes)"
    across = Axis("x₁" + (hidden if state.dimension > 2 else ""), -reach, reach, "whole")
    up = Axis("x₂", -reach, reach, "whole") if state.dimension > 1 else Axis("", -1, 1, "bare")
    return ChartSpec(across, up, picture)


def _row(state: State, found: Partition | None, at: int) -> list[Cell]:
    point = state.radon_points[at]
    x = vector(point) if len(point) <= _MOST_SPELLED else vector(point[:6], goes_on=True)
    if found is None:
        return [Cell(_name(state, at)), Cell(x), Cell(""), Cell("")]
    if not (weight := found.weights[at]):
        return [Cell(_name(state, at)), Cell(x), Cell("0", "muted"), Cell("either", "muted")]
    near = "" if is_exact(weight) else "≈ "
    colour = label_colour(weight)
    return [
        Cell(_name(state, at)),
        Cell(x),
        Cell(near + short(weight), colour),
        Cell(f"{label_sign(weight)}1", colour),
    ]


def csv(state: State, found: Partition) -> bytes:
    head = "point", "weight", *(f"x{at + 1}" for at in range(state.dimension))
    rows = [
        (_name(state, at), found.weights[at], *point) for at, point in enumerate(state.radon_points)
    ]
    return as_csv([head, *rows, ("p", "", *map(float, found.common))])


def _point_at(state: State, place: Floats, frame: Frame) -> int | None:
    away = np.linalg.norm(frame.to_pixels(_seen(state)) - frame.to_pixels(place), axis=1)
    return int(away.argmin()) if away.min() <= common.REACH else None


def _drag_to(state: State, place: Floats) -> Edit:
    """The ringed point keeps the coordinates that the chart does not show."""
    allowed = np.clip(place, float(COORDINATE.least), float(COORDINATE.most)).tolist()
    point = (*map(round, allowed), *state.ringed_coordinates[2:])[: state.dimension]
    return Edit(with_ringed_at(state, point), "Move point")


def _handling(state: State) -> common.Handling:
    return common.Handling(
        partial(_point_at, state), lambda at: Browse({"ringed": at}), partial(_drag_to, state)
    )


def _picture(now: Now) -> ui.Part:
    return common.points_picture(now, _chart(now.state, now.result), _handling(now.state), _PROOF)


def _side(now: Now) -> ui.Part:
    state, cells = now.state, partial(_row, now.state, now.result)
    rows = ui.Rows(_HEADERS, state.dimension + 2, cells, _ringed(state), {0: 3.2, 2: 5.6, 3: 3.4})
    ringed = ui.Field("moved", values=(state.dimension,))
    placing = ui.form("space_class", "dimension", "space_seed", ringed)
    return ui.column(placing, (common.points_table(rows, _handling(state)), 1))


VARIANT = Variant[Partition](
    question=Markup("Radon's theorem: can hyperplanes in N dimensions shatter N + 2 points?"),
    inputs=lambda state: state.radon_points,
    solve=lambda state: partition(state.radon_points),
    verdict=_verdict,
    picture=_picture,
    side=_side,
    hint=_HINT,
    step=lambda state, count: Browse({"ringed": (_ringed(state) + count) % (state.dimension + 2)}),
)
