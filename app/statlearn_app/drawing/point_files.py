"""A point set as CSV or SVMlight."""

from statlearn_app.drawing.points import PointSet
from statlearn_app.text.exports import as_csv
from statlearn_core.tables.cells import number


def points_as_csv(points: PointSet, labelled: bool) -> bytes:
    axes, names = points.caption.axes, points.caption.classes
    if not labelled:
        return as_csv([axes, *points.xy.tolist()])
    rows = [
        [*xy, label] for xy, label in zip(points.xy.tolist(), points.labels.tolist(), strict=True)
    ]
    if all(number(name) is not None or not name for name in names):
        return as_csv([(*axes, "label"), *rows])
    return as_csv([(*axes, "label", "name"), *([*row, names[row[2] > 0]] for row in rows)])


def points_as_svmlight(points: PointSet) -> bytes:
    rows = zip(points.xy.tolist(), points.labels.tolist(), strict=True)
    lines = (
        " ".join([f"{label:+d}", *(f"{at}:{value!r}" for at, value in enumerate(x, start=1))])
        for x, label in rows
    )
    return "".join(f"{line}\n" for line in lines).encode()
