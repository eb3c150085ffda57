"""A lab's points in a source: typed as "(1, 2) +, (0, 3) -", or taken from a data file."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

import msgspec

from statlearn_app.drawing.points import COORDINATE, XY, Caption, PointSet
from statlearn_app.teaching.source.faults import unknown
from statlearn_app.teaching.source.folder import Folder, decoded
from statlearn_app.text.markup import listing
from statlearn_app.text.numbers import counted, typed
from statlearn_core import InputError, tables
from statlearn_core.progress import paced
from statlearn_core.tables import plotting
from statlearn_core.tables.table import Table
from statlearn_core.tables.text import MOST_BYTES, as_typed

TYPED_SUFFIX = ".points"  # of a file that holds points as they are typed
_AFTER_POINT = re.compile(r"\s*(?:([+-])1?(?![\d.]))?[\s,;]*")
_DECIMAL = re.compile(r"\s*[+-]?\d+(\.\d*)?(e[+-]?\d{1,3})?\s*")
_EXAMPLE = '"(1, 2) +, (0, 3) -"'
_WIDTH = 88


class DataFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Whatever it leaves out must be plain from the file."""

    file: str
    features: tuple[str, ...] = ()
    label: str = ""
    positive: str | int | None = None
    negative: str | int | None = None


def from_typed(text: str) -> PointSet:
    found = list(paced(_typed_points(as_typed(text).strip())))
    for number, (place, sign) in enumerate(found, start=1):
        if len(place) != len(found[0][0]):
            sizes = f"{counted(len(place), 'coordinate')}, but the first has {len(found[0][0])}"
            raise InputError(f"Point {number} has {sizes}")
        if bool(sign) != bool(found[0][1]):
            raise InputError(f"Point {1 if sign else number} has no label. Put + or - after it")
    return PointSet.of([place for place, _ in found], [-1 if one[1] == "-" else 1 for one in found])


def _typed_points(text: str) -> Iterator[tuple[list[float], str]]:
    depth = start = count = 0
    parts: list[str] = []
    for mark in re.finditer(r"[(),]", text):
        if mark.start() < start:
            continue
        if not depth and (mark.start() != start or mark[0] != "("):
            break
        depth += (mark[0] == "(") - (mark[0] == ")")
        if (mark[0], depth) == ("(", 1):
            parts, start = [], mark.end()
        elif (mark[0], depth) in ((",", 1), (")", 0)):
            parts.append(text[start : mark.start()])
            start = mark.end()
        if not depth:
            after, count = _AFTER_POINT.match(text, start), count + 1
            assert after
            yield [_coordinate(part, count) for part in parts], after[1] or ""
            start = after.end()
    if depth:
        raise InputError(f"Point {count + 1} lacks its closing bracket")
    if start < len(text):
        rest = " ".join(text[start : start + 20].split())
        raise InputError(f"The points cannot be read from “{rest}” on. Write them as {_EXAMPLE}")


def _coordinate(text: str, point: int) -> float:
    try:
        return float(text) if _DECIMAL.fullmatch(text) else COORDINATE.read(text)
    except InputError as error:
        raise InputError(
            f"Point {point} has the coordinate “{text.strip()[:40]}”. {error}"
        ) from None


def as_typed_text(points: PointSet) -> str:
    is_labelled = points.caption.axes != XY or bool((points.labels < 0).any())
    plus, minus = ("\0+", "\0-") if is_labelled else ("", "")
    each = [  # with a space at which no line is broken
        "(" + ",\0".join(map(typed, place)) + ")" + (plus if label > 0 else minus)
        for place, label in zip(points.xy.tolist(), points.labels.tolist(), strict=True)
    ]
    lines = textwrap.wrap(", ".join(each), _WIDTH, break_long_words=False, break_on_hyphens=False)
    return ("\n".join(lines) + ("\n" if lines[1:] else "")).replace("\0", " ")


def from_file(wanted: DataFile, folder: Folder, beside: Path, is_labelled: bool) -> PointSet:
    def points_in(content: bytes) -> PointSet:
        if path.suffix == TYPED_SUFFIX:
            return from_typed(decoded(content).text)
        return _plotted(tables.parse_table(content), wanted, path.name, is_labelled)

    try:
        path = folder.resolve(wanted.file, beside)
        return folder.made(path, MOST_BYTES, points_in, (wanted, is_labelled))
    except InputError as error:
        raise InputError(f"{wanted.file[:80]} cannot be read. {error}") from None


def _plotted(table: Table, wanted: DataFile, name: str, is_labelled: bool) -> PointSet:
    if wanted.label:
        table = table.with_label(_column(table, wanted.label))
    elif table.label_is_guess:
        raise InputError(f'Say which column is predicted, as in label = "{table.names[-1]}"')
    label = table.label_column
    features = [_column(table, one) for one in wanted.features]
    count = 2 if is_labelled else 1
    if features and len(features) != count:
        raise InputError(f"features must name {counted(count, 'column')}")
    if not is_labelled and not features and len(table.feature_columns) != 1:
        raise InputError(f'Say which column is x, as in features = ["{table.names[0]}"]')
    if len(table) > plotting.MOST_POINTS:
        raise InputError(f"It has more than {plotting.MOST_POINTS:,} rows")
    x, y = [*(features or table.feature_columns), label, label][:2]
    if is_labelled:
        takes_all = not features and len(plotting.every_feature(table, label)) != 2
        choice = plotting.Choice(x, y, label, *_classes(table, wanted), all_features=takes_all)
    else:
        choice = plotting.Choice(x, label)
    plotted = plotting.plot(table, choice)
    axes = plotted.axes or (Caption().axes if is_labelled else XY)
    caption = Caption(name, None, axes, plotted.classes, "", tuple(plotted.notes), imported=True)
    return PointSet.of(plotted.xy, plotted.labels, caption)


def _column(table: Table, name: str) -> int:
    if name not in table.names:
        raise InputError(unknown("column", name, table.names))
    return table.names.index(name)


def _classes(table: Table, wanted: DataFile) -> tuple[int | None, int | None]:
    """Positive and negative, where None is all the rest."""
    classes = table.classes(table.label_column)
    names = list(classes.names)
    if wanted.positive is None and wanted.negative is None and len(names) <= 2:
        return plotting.guess_classes(classes)
    if wanted.positive is None:
        some = listing([*names[:5], *(["others"] if names[5:] else [])])
        raise InputError(f'Its classes are {some}. Choose one, as in positive = "{names[0]}"')
    for one in (wanted.positive, wanted.negative):
        if one is not None and str(one) not in names:
            raise InputError(unknown("class", str(one), names))
    negative = None if wanted.negative is None else names.index(str(wanted.negative))
    return names.index(str(wanted.positive)), negative
