"""2N + 1 points, and the labelling that no box gives them."""

from functools import partial

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Browse, Edit
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.shapes import Curve, Markers, Picture, Rings, Text
from statlearn_app.labs.shattering.common.variants import Variant
from statlearn_app.labs.shattering.space import common
from statlearn_app.labs.shattering.space.boxes import lines
from statlearn_app.labs.shattering.state import BOX_COORDINATE, State, with_ringed_box_point
from statlearn_app.text.markup import Cell, Markup, Verdict, label_colour, label_sign, listing, tint
from statlearn_app.text.numbers import counted, subscript, vector
from statlearn_core.arrays import Floats, Ints
from statlearn_core.theory.boxes import Enclosure, enclosure

Now = Showing[State, Enclosure]

_HINT = Markup("Drag a point along a line · or choose one with ← → and type its coordinates")
_HEADERS = ("point", "x", "taken as", "label")
_PROOF = {
    "Take the extremes": Markup(
        "On each axis take one lowest and one highest point, and "
        f"{tint('label them&nbsp;+', 'positive')}. That is at most 2N points."
    ),
    "One is left": Markup(
        f"{tint('Label it&nbsp;−', 'negative')}. On every axis it lies between the lowest and "
        "the highest, or level with one."
    ),
    "No box omits it": Markup(
        "A box that holds the extremes holds this point too. "
        "<b>So no set of 2N&nbsp;+&nbsp;1 is shattered.</b>"
    ),
}
_MOST_NAMED, _MOST_LISTED, _MOST_SPELLED = 21, 8, 4


def _count(state: State) -> int:
    return 2 * state.dimension + 1


def _ringed(state: State) -> int:
    return state.ringed_among(_count(state))


def _axis(state: State) -> int:
    return min(state.box_axis, state.dimension) - 1


def _axes(state: State) -> range:
    return lines.axes_around(_axis(state), state.dimension)


def _name(state: State, at: int) -> str:
    return common.point_name(at, _count(state))


def _verdict(state: State, found: Enclosure | None) -> Verdict:
    if found is None:
        return Verdict(Markup("Finding the extreme points…"), is_pending=True)
    points, plus = state.box_points, sorted({at for ends in found.extremes for at in ends})
    who = listing([_name(state, at) for at in plus])
    if len(plus) > _MOST_LISTED:
        who = f"the {len(plus)} extreme points"
    box = [(points[low][i], points[high][i]) for i, (low, high) in enumerate(found.extremes)]
    space = counted(len(box), "dimension")
    return Verdict(
        Markup(f"In {space}, boxes shatter no set of {len(points)} points."),
        Markup(
            f"These labels fail: a box that holds {tint(who, 'positive')} covers "
            f"{tint(lines.written(box, _MOST_SPELLED), 'weight')}, and so holds "
            f"{tint(_name(state, found.inside), 'negative')} too. "
            f"The VC dimension is 2N&nbsp;=&nbsp;{2 * len(box)}."
        ),
        "accent",
    )


def _line(state: State, found: Enclosure | None, axis: int, xs: Floats, signs: Ints) -> Picture:
    """The points on one axis. The one inside is drawn last, so that a tie does not hide it."""
    xy, is_few = np.column_stack([xs, np.full(len(xs), -axis)]), len(xs) <= _MOST_NAMED
    ends = found.extremes[axis] if found else ()
    chief = sorted({*ends, *np.flatnonzero(signs < 0).tolist(), _ringed(state)})
    names: dict[float, list[str]] = {}
    for at in range(len(xs)) if is_few else chief:
        names.setdefault(xs[at], []).append(_name(state, at))
    radius, outer = 8 if is_few else 4, {xs[at] for at in ends}
    words = {x: ", ".join([*here[:3], "…"] if here[3:] else here) for x, here in names.items()}
    return [
        *([lines.bar(axis, xs[ends[0]], xs[ends[1]])] if ends else []),
        Rings(xy[signs == 0], radius - 3, colour="muted", fill=0.4),
        Markers(xy[signs > 0], signs[signs > 0], radius),
        Markers(xy[signs < 0], signs[signs < 0], 8),
        Rings(xy[[_ringed(state)]], 12, colour="focus", for_the_mouse=True),
        *(
            Text((x, -axis), text, (0, 13 if is_few or x in outer else -13), bold=True)
            for x, text in words.items()
        ),
    ]


def _chart(state: State, found: Enclosure | None) -> ChartSpec:
    axes, xs = _axes(state), np.array(state.box_points)
    labels = np.array([found.label(at) if found else 0 for at in range(len(xs))])
    picture = Picture()
    if found:
        thread = [(xs[found.inside, axis], -axis) for axis in axes]
        picture.append(Curve(thread, colour="negative", width=1.5, dash="dashed"))
    for axis in axes:
        picture += _line(state, found, axis, xs[:, axis], labels)
    # The drawn points count too, so that the lines do not close in on a dragged one.
    reach = 1.15 * max(2.0 * state.dimension, float(abs(xs[:, axes]).max()))
    return lines.chart(axes, state.dimension, (-reach, reach), picture)


def _role(found: Enclosure, at: int) -> str:
    roles = [
        f"{word} x{subscript(axis + 1)}"
        for axis, ends in enumerate(found.extremes)
        for word, end in zip(("min", "max"), ends, strict=True)
        if end == at
    ]
    return "inside" if at == found.inside else ", ".join([roles[0], "…"] if roles[2:] else roles)


def _row(state: State, found: Enclosure | None, at: int) -> list[Cell]:
    point = state.box_points[at]
    x = vector(point[:_MOST_SPELLED], goes_on=len(point) > _MOST_SPELLED)
    start = [Cell(_name(state, at)), Cell(x)]
    if found is None:
        return [*start, Cell(""), Cell("")]
    if not (label := found.label(at)):
        return [*start, Cell(""), Cell("either", "muted")]
    colour = label_colour(label)
    return [*start, Cell(_role(found, at), colour), Cell(f"{label_sign(label)}1", colour)]


def _mark_at(state: State, place: Floats, frame: Frame) -> int | None:
    """A point has a mark on each line, and the marks are numbered line by line."""
    axis = lines.axis_at(place[1], _axes(state))
    marks = np.array([(point[axis], -axis) for point in state.box_points])
    away = np.linalg.norm(frame.to_pixels(marks) - frame.to_pixels(place), axis=1)
    nearest = _ringed(state) if away[_ringed(state)] == away.min() else int(away.argmin())
    return axis * _count(state) + nearest if away.min() <= common.REACH else None


def _choose_mark(state: State, mark: int) -> Browse:
    axis, at = divmod(mark, _count(state))
    return Browse({"ringed": at, "box_axis": axis + 1})


def _drag_to(state: State, place: Floats) -> Edit:
    point = list(state.ringed_box_point)
    x = np.clip(place[0], float(BOX_COORDINATE.least), float(BOX_COORDINATE.most))
    point[_axis(state)] = float(round(x))
    return Edit(with_ringed_box_point(state, tuple(point)), "Move point")


def _picture(now: Now) -> ui.Part:
    state = now.state
    handling = common.Handling(
        partial(_mark_at, state), partial(_choose_mark, state), partial(_drag_to, state)
    )
    return common.points_picture(now, _chart(now.state, now.result), handling, _PROOF)


def _side(now: Now) -> ui.Part:
    state, cells = now.state, partial(_row, now.state, now.result)
    rows = ui.Rows(_HEADERS, _count(state), cells, _ringed(state), {0: 3.2, 2: 8.4, 3: 3.4})
    table = ui.Table("The points", rows, ems=27, press=lambda at: Browse({"ringed": at}))
    placing = ui.form(
        "space_class",
        "dimension",
        "space_seed",
        ui.Field("box_moved", values=(state.dimension,)),
        "box_axis" if state.dimension > lines.MOST_LINES else None,
    )
    return ui.column(placing, (table, 1))


VARIANT = Variant[Enclosure](
    question=Markup("Can axis-aligned boxes in N dimensions shatter 2N + 1 points?"),
    inputs=lambda state: state.box_points,
    solve=lambda state: enclosure(state.box_points),
    verdict=_verdict,
    picture=_picture,
    side=_side,
    hint=_HINT,
    step=lambda state, count: Browse({"ringed": (_ringed(state) + count) % _count(state)}),
)
