"""A picture of R^N as one number line for each axis. The line of axis i is at the height −i."""

from collections.abc import Sequence

from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Picture, Polygon, Segments, Text
from statlearn_app.text.numbers import short, subscript

MOST_LINES = 5
_THICKNESS = 0.14  # of half a bar, as a share of the distance between lines


def axes_around(axis: int, dimension: int) -> range:
    """The axes in view, which include this one."""
    first = axis - axis % MOST_LINES
    return range(first, min(first + MOST_LINES, dimension))


def axis_at(height: float, axes: range) -> int:
    return min(max(round(-float(height)), axes[0]), axes[-1])


def bar(axis: int, low: float, high: float) -> Polygon:
    """The interval that a box covers on an axis."""
    below, above = -axis - _THICKNESS, -axis + _THICKNESS
    corners = [(low, below), (high, below), (high, above), (low, above)]
    return Polygon(corners, colour="weight", fill=0.14, width=1.5)


def chart(axes: range, dimension: int, ends: tuple[float, float], picture: Picture) -> ChartSpec:
    """The lines run between these ends, and have their names on the left."""
    low, high = ends
    starts = [(low, -axis) for axis in axes]
    lines: Picture = [
        Segments(starts, [(high, -axis) for axis in axes], colour="muted", width=1),
        *(Text((low, -axis), f"x{subscript(axis + 1)}", (-6, 0), bold=True) for axis in axes),
    ]
    which = f"axes {axes.start + 1} to {axes.stop}" if axes[1:] else f"axis {axes.stop}"
    title = "the coordinate on " + (
        "each axis" if len(axes) == dimension else f"{which} of {dimension}"
    )
    spare = 0.6 if axes[1:] else 1.2
    return ChartSpec(
        Axis(title, low - 0.07 * (high - low), high),
        Axis("", -axes[-1] - spare, -axes[0] + spare, "bare"),
        [*lines, *picture],
    )


def written(box: Sequence[tuple[float, float]], most: int = MOST_LINES) -> str:
    """A box as a product of intervals, of which only the first few are spelled out."""
    sides = [f"[{short(low)},&nbsp;{short(high)}]" for low, high in box[:most]]
    return " × ".join([*sides, "…"] if box[most:] else sides)
