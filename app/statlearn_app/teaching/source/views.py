"""A lab's block. It holds what differs from the view before it, or else from the defaults.

The defaults are those of the state's fields, with no points. They belong to the format's version,
and never follow the example on which a page opens.
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, get_type_hints

import msgspec
from msgspec.structs import asdict

from statlearn_app.drawing.points import XY, Caption, PointSet, PointState
from statlearn_app.drawing.shapes import Window
from statlearn_app.labs import registry
from statlearn_app.lesson.checks import check_points, check_state, check_window
from statlearn_app.lesson.scene import SavedLab
from statlearn_app.teaching.source import points as written_points
from statlearn_app.teaching.source import toml_text
from statlearn_app.teaching.source.faults import LineError, at_line, unknown
from statlearn_app.teaching.source.folder import Folder
from statlearn_app.teaching.source.outline import Piece
from statlearn_core import InputError

_MOST_POINTS_IN_PLACE = 500
_NONE, _END = "none", "end"  # TOML has no null. A count of steps that is None stands at the end
_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "words in quotation marks",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
}

KeepPoints = Callable[[bytes], str]  # puts typed points in a file, and gives its path


@cache
def default_view(lab: str) -> SavedLab:
    kind: Any = type(registry.model_of(lab).initial())
    points = {"points": PointSet.of([], caption=_plain_caption(lab, 2))}
    return SavedLab(kind(**points) if issubclass(kind, PointState) else kind())


def _plain_caption(lab: str, dimension: int) -> Caption:
    caption = Caption(axes=XY) if lab == registry.LAB_FOR_PAIRS else None
    return PointSet.of([[0] * dimension], caption=caption).caption


@cache
def _types(lab: str) -> dict[str, Any]:
    state = default_view(lab).state
    hints = get_type_hints(type(state))
    types = {name: hints[name] for name in state.__struct_fields__}
    types["omit"] = tuple[str, ...]
    on_canvas = {"caption": Caption, "window": Window | None}
    return types | on_canvas if "points" in types else types


def _null_of(kind: Any) -> str:
    """The word for None in a field of this type, or "" if it cannot be None."""
    can_be_none = type(None) in getattr(kind, "__args__", ())
    return _END if kind == int | None else (_NONE if can_be_none else "")


def _fields(view: SavedLab) -> dict[str, Any]:
    return asdict(view.state) | {"window": view.window, "omit": view.omit}


def read_view(piece: Piece, before: SavedLab | None, folder: Folder, path: Path) -> SavedLab:
    """A block that the source's last version had too, after the very same view, is not read."""
    key = piece.info, piece.text, id(before)  # `before` is kept too, so that its id stays its own
    return folder.kept(key, lambda: (_read_view(piece, before, folder, path), before))[0]


def _read_view(piece: Piece, before: SavedLab | None, folder: Folder, path: Path) -> SavedLab:
    lab, given, lines = piece.info, toml_text.read(piece), toml_text.key_lines(piece)
    before = before or default_view(lab)
    fields = _fields(before)
    for key in sorted(given, key=lambda key: key == "caption"):
        with at_line(lines.get(key, piece.line)):
            if key not in _types(lab):
                raise InputError(unknown(f"setting of the {lab} lab", key, _types(lab)))
            if key == "points":
                fields[key] = _points(given[key], lab, folder, path)
            elif key == "caption":
                fields["points"] = _captioned(fields["points"], given[key], lab)
            else:
                fields[key] = _setting(lab, key, given[key])
    window, omit = fields.pop("window"), fields.pop("omit")
    state = type(before.state)(**fields)
    try:
        check_state(state, registry.model_of(lab))
    except InputError as error:
        named = (lines[word] for word in re.findall(r"\w+", str(error)) if word in lines)
        raise LineError(next(named, piece.line), str(error)) from None
    if window:
        with at_line(lines.get("window", piece.line)):
            check_window(window)
    return SavedLab(state, window, omit)


def _setting(lab: str, key: str, value: Any) -> Any:
    kind, allowed = _types(lab)[key], registry.model_of(lab).ranges.get(key)
    if value == _null_of(kind) != "":
        return None
    if allowed and isinstance(value, str) and kind in (int, float):
        return allowed.read(value)
    return converted(key, value, kind)


def converted(key: str, value: Any, kind: Any) -> Any:
    try:
        return msgspec.convert(
            msgspec.json.decode(msgspec.json.encode(value, enc_hook=float)), kind
        )
    except (msgspec.MsgspecError, OverflowError) as error:
        options = [one for one in getattr(kind, "__args__", ()) if isinstance(one, str)]
        if options:
            raise InputError(unknown(f"value of {key}", str(value), options)) from None
        said = re.sub(r" \| null| - at `\$\[\d+\].*", "", str(error))
        said = re.sub(r"`\w+`", lambda found: _WORDS.get(found[0], found[0]), said)
        raise InputError(f"{key} is wrong. {said.replace('`', '')}") from None


def _points(value: Any, lab: str, folder: Folder, path: Path) -> PointSet:
    if isinstance(value, dict):
        wanted = converted("points", value, written_points.DataFile)
        points = written_points.from_file(wanted, folder, path, lab != registry.LAB_FOR_PAIRS)
    elif isinstance(value, str):
        points = written_points.from_typed(value)
    else:
        raise InputError('Write the points as "(1, 2) +, (0, 3) -", or as { file = "data.csv" }')
    check_points(points)
    if points.dimension != 2 and not getattr(default_view(lab).state, "any_dimension", False):
        advice = ' Choose them, as in features = ["a", "b"]' if isinstance(value, dict) else ""
        raise InputError(
            f"In this lab a point has two coordinates, not {points.dimension}.{advice}"
        )
    return points if points.caption.imported else _captioned(points, {}, lab)


def _captioned(points: PointSet, given: Any, lab: str) -> PointSet:
    """What is not given is as for points that were drawn by hand."""
    plain = msgspec.to_builtins(_plain_caption(lab, points.dimension))
    caption = converted("caption", plain | given if isinstance(given, dict) else given, Caption)
    if not caption.axes or (len(points) and len(caption.axes) != points.dimension):
        raise InputError("The caption must name as many axes as a point has coordinates")
    captioned = PointSet.of(points.xy if len(points) else [], points.labels, caption)
    check_points(captioned)
    return captioned


def settings_of(
    lab: str, view: SavedLab, before: SavedLab | None, keep: KeepPoints | None = None
) -> dict[str, Any]:
    """What its block holds."""
    before = before or default_view(lab)
    old, new = _fields(before), _fields(view)
    settings: dict[str, Any] = {}
    if "points" in new:
        settings = _point_settings(lab, new.pop("points"), old["points"], keep)
    for key, value in new.items():
        if value != old[key]:
            settings[key] = _null_of(_types(lab)[key]) if value is None else value
    return settings


def _point_settings(
    lab: str, points: PointSet, before: PointSet, keep: KeepPoints | None
) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    plain = _plain_caption(lab, points.dimension if len(points) else 2)
    if moved := PointSet(points.xy, points.labels, before.caption) != before:
        text = written_points.as_typed_text(points)
        is_long = keep and len(points) > _MOST_POINTS_IN_PLACE
        settings["points"] = {"file": keep(text.encode())} if keep and is_long else text
    if points.caption != (plain if moved else before.caption):
        own = asdict(points.caption)
        settings["caption"] = {key: one for key, one in own.items() if one != getattr(plain, key)}
    return settings
