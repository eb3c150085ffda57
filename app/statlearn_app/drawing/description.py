"""States, pictures and tables as lines of plain text."""

from collections.abc import Iterable, Iterator

import msgspec
import numpy as np

from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.points import XY, PointSet
from statlearn_app.drawing.shapes import Curve, Picture, Text
from statlearn_app.text.digits import USUAL, Fixed
from statlearn_app.text.markup import label_sign
from statlearn_app.text.numbers import counted, short, typed

MOST_ROWS = 1000
_MOST_CURVE_POINTS = 25


def section(title: str, lines: Iterable[str]) -> list[str]:
    """Nothing, if there are no lines."""
    indented = [f"  {line}" for line in lines]
    return [f"{title}:", *indented] if indented else []


def settings(state: msgspec.Struct) -> Iterator[str]:
    for name, value in msgspec.structs.asdict(state).items():
        if isinstance(value, PointSet):
            yield from point_lines(value)
        else:
            yield setting_line(name, value)


def setting_line(name: str, value: object) -> str:
    return f"{name}: {value_text(value)}"


def value_text(value: object) -> str:
    match value:
        case bool():
            return "on" if value else "off"
        case int() | float():
            return typed(value)
        case None | "" | ():
            return "none"
        case tuple():
            return f"({', '.join(map(value_text, value))})"
    return " / ".join(str(value).splitlines())


def point_line(points: PointSet, index: int) -> str:
    label = f" {label_sign(points.labels[index])}1" if points.caption.axes != XY else ""
    return f"{points.name(index)} {value_text(tuple(points.xy[index].tolist()))}{label}"


def point_lines(points: PointSet, most: int = MOST_ROWS) -> list[str]:
    caption = points.caption
    source = f", from {caption.source}" if caption.source else ""
    rest = [f"  … and {len(points) - most:,} more"] if len(points) > most else []
    rows = (f"  {point_line(points, index)}" for index in range(min(len(points), most)))
    return [f"points: {counted(len(points), 'point')}{source}", *rows, *rest]


def picture_words(picture: Picture) -> list[str]:
    """Its legend, and what is written in it."""
    legend = [shape.legend for shape in picture if shape.legend]
    written = [shape.text for shape in picture if isinstance(shape, Text)]
    return list(dict.fromkeys(legend + written))


def chart_lines(chart: ChartSpec) -> Iterator[str]:
    """A curve of few points is listed, as far as it is within the axes."""
    if chart.across.title and chart.up.title:
        yield f"{chart.up.title} by {chart.across.title}"
    yield from picture_words(chart.picture)
    for curve in (shape for shape in chart.picture if isinstance(shape, Curve)):
        points = np.reshape(curve.points, (-1, 2))
        pairs = [
            f"{_at(chart.across, x)} → {_at(chart.up, y)}"
            for x, y in (points.tolist() if len(points) <= _MOST_CURVE_POINTS else [])
            if chart.up.low <= y <= chart.up.high
        ]
        if pairs:
            yield f"{curve.legend or chart.up.title}: {', '.join(pairs)}"


def _at(axis: Axis, place: float) -> str:
    return short(10**place if axis.kind == "log" else place, Fixed(USUAL))  # as read off a chart
