"""N + 2 points, and the labelling that no hyperplane gives them."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Browse, Edit, Export
from statlearn_app.contract.page import Page
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.points import MOST_LETTERED
from statlearn_app.drawing.shapes import Markers, Picture, Polygon, Rings, Text, marker_radius
from statlearn_app.labs.shattering.space import common
from statlearn_app.labs.shattering.state import COORDINATE, State, with_ringed_at, worth_seeing
from statlearn_app.text import exact_numbers
from statlearn_app.text.exports import as_csv
from statlearn_app.text.markup import Cell, Markup, Verdict, label_colour, label_sign, tint
from statlearn_app.text.numbers import is_exact, relation, short, vector
from statlearn_core.arrays import Floats
from statlearn_core.exact.geometry import convex_hull
from statlearn_core.exact.points import ExactPoints
from statlearn_core.theory.radon import Partition, partition, tidy_points

Now = Showing[State, Partition]

_HINT = Markup("Drag a point · or choose one with ← → and type its coordinates")
_HEADERS = ("point", "x", "weight λ", "label")
_PROOF = Markup(
    "<p><b>1.</b> Σλx = 0 and Σλ = 0 are N + 1 equations in N + 2 weights λ, so some solution is "
    "not all 0.</p>"
    "<p><b>2.</b> Label each point by the sign of its λ.</p>"
    f"<p><b>3.</b> Weighted by |λ|, the {tint('+ points', 'positive')} and the "
    f"{tint('− points', 'negative')} have one mean {tint('<b>p</b>', 'bad')}. "
    "It lies in both hulls.</p>"
    "<p><b>4.</b> Its score w·p + b is a mean of + scores, and of − scores. No hyperplane "
    "can put p on both sides.</p>"
    "<p><b>So no N&nbsp;+&nbsp;2 points are shattered.</b></p>"
)
_MOST_SPELLED = 8
_REACH = 24  # pixels from a point within which a press takes hold of it


def _analyse(state: State, _previous: Partition | None) -> Iterator[Partition]:
    yield partition(state.radon_points)


def _ringed(state: State) -> int:
    return state.ringed_among(state.dimension + 2)


def _name(state: State, at: int) -> str:
    return chr(ord("A") + at) if state.dimension + 2 <= MOST_LETTERED else f"#{at + 1}"


def _seen(state: State) -> Floats:
    """The points in their first two coordinates."""
    return np.array([(*point, 0)[:2] for point in state.radon_points], dtype=float)


def _verdict(state: State, found: Partition | None) -> Verdict:
    if found is None:
        return Verdict(Markup("Solving for the weights…"), is_pending=True)
    plus, minus = (tint(_mean(state, found, label), label_colour(label)) for label in (1, -1))
    return Verdict(
        Markup(f"No hyperplane gives these {len(found.weights)} labels."),
        Markup(f"{plus} and {minus} are the same point, {tint(f'p{_common(found)}', 'bad')}."),
        "accent",
    )


def _mean(state: State, found: Partition, label: int) -> str:
    shares = {at: abs(weight) for at, weight in enumerate(found.weights) if weight * label > 0}
    if len(shares) > 1 and (len(found.weights) > _MOST_SPELLED + 2 or found.total >= 10**6):
        article = "A" if label > 0 else "a"
        return f"{article} weighted mean of {len(shares)} points labelled {label_sign(label)}"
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
    hidden = f" (2 of {state.dimension} axes)"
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


def _csv(state: State, found: Partition) -> bytes:
    head = "point", "weight", *(f"x{at + 1}" for at in range(state.dimension))
    rows = [
        (_name(state, at), found.weights[at], *point) for at, point in enumerate(state.radon_points)
    ]
    return as_csv([head, *rows, ("p", "", *map(float, found.common))])


def _point_at(state: State, place: Floats, frame: Frame) -> int | None:
    away = np.linalg.norm(frame.to_pixels(_seen(state)) - frame.to_pixels(place), axis=1)
    return int(away.argmin()) if away.min() <= _REACH else None


def _drag_to(state: State, place: Floats) -> Edit:
    """The ringed point keeps the coordinates that the chart does not show."""
    allowed = np.clip(place, float(COORDINATE.least), float(COORDINATE.most)).tolist()
    point = (*map(round, allowed), *state.ringed_coordinates[2:])[: state.dimension]
    return Edit(with_ringed_at(state, point), "Move point")


def _picture(now: Now) -> ui.Part:
    state, found = now.state, now.result
    count, widths = state.dimension + 2, {0: 4, 2: 9, 3: 5}
    rows = ui.Rows(_HEADERS, count, partial(_row, state, found), _ringed(state), widths)
    handling = common.Handling(
        partial(_point_at, state), lambda at: Browse({"ringed": at}), partial(_drag_to, state)
    )
    return common.points_picture(now, _chart(state, found), rows, handling, _HINT)


def _side(now: Now) -> ui.Part:
    placing = ui.form("space_seed", ui.Field("moved", values=(now.state.dimension,)))
    return common.side(placing, (ui.scrolling(ui.Paragraph(_PROOF)), 1))


def _step(now: Now, count: int) -> Browse:
    return Browse({"ringed": (_ringed(now.state) + count) % (now.state.dimension + 2)})


PAGE = Page[State, Partition](
    title="N + 2 points",
    where=common.where("radon"),
    inputs=lambda state: state.radon_points,
    analyse=_analyse,
    verdict=lambda now: _verdict(now.state, now.result),
    picture=_picture,
    side=_side,
    worth_seeing=worth_seeing,
    step=_step,
    exports=[
        Export("The N + 2 points as CSV", "radon.csv", lambda now: _csv(now.state, now.result))
    ],
    ties=common.TIES,
)
