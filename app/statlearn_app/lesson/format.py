"""A lesson file: every lab's state as JSON. It is only ever read as data."""

import base64
import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Literal, TypeVar
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Raw
from msgspec.structs import asdict, replace

from statlearn_app.contract.limits import require
from statlearn_app.drawing.image import Image
from statlearn_app.drawing.points import Caption, PointSet
from statlearn_app.drawing.shapes import Window
from statlearn_app.lesson import version_1, version_2
from statlearn_app.lesson.checks import (
    Labs,
    check_ids,
    check_marking,
    check_points,
    check_scene,
    check_state,
    check_student,
    check_title,
    check_window,
)
from statlearn_app.lesson.marking_record import MarkingRecord
from statlearn_app.lesson.scene import (
    MOST_SCENES,
    NUMBERS,
    AttemptOf,
    Lesson,
    SavedAttempt,
    SavedLab,
    Scene,
    SceneOf,
)
from statlearn_core import InputError
from statlearn_core.progress import report

SUFFIX = ".statlearn"
VERSION = 3
MOST_BYTES = 512 * 1024**2

_MOST_BYTES_OF_A_FIELD = 64 * 1024**2  # parsed, it takes about twenty times as much
_MOST_POINTS_IN_PLACE = 100
_BOM = b"\xef\xbb\xbf"
_PICTURES_BEGIN, _PICTURES_END, _END = b',\n "pictures": [', b"\n ]", b"\n}\n"
_NUMBER_LIST = re.compile(rb"\[\n[-+0-9.e,\s]+\]")

T = TypeVar("T")


class _Header(msgspec.Struct):
    format: Literal["statlearn"]
    version: int


class _Outline(msgspec.Struct):
    scenes: tuple[Raw, ...] = ()


class _Points(msgspec.Struct):
    xy: list[tuple[float, ...]]
    labels: list[Literal[1, -1]]
    caption: Caption = Caption()


class _Lab(msgspec.Struct, forbid_unknown_fields=True):
    state: dict[str, Raw]
    window: Window | None = None
    omit: tuple[str, ...] | msgspec.UnsetType = msgspec.UNSET  # written only if there is any


class _Picture(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    data: bytes | int  # or an index into the file's pictures


class _Scene(SceneOf[_Lab], frozen=True, kw_only=True):
    pictures: tuple[_Picture, ...] = ()  # type: ignore[assignment]
    macros: tuple[int, ...] = ()  # type: ignore[assignment]  # indices into the file's


class _File(_Header, forbid_unknown_fields=True, omit_defaults=True):
    lab: str
    student: str | None = None
    seed: str = ""
    labs: dict[str, _Lab] = {}
    scenes: tuple[_Scene, ...] = ()
    attempts: tuple[AttemptOf[_Lab], ...] = ()
    marking: MarkingRecord | None = None
    title: str = ""
    macros: tuple[str, ...] = ()
    point_sets: tuple[Raw, ...] = ()
    pictures: tuple[bytes, ...] = ()


def is_lesson(start: bytes) -> bool:
    return b'"statlearn"' in start[:80] and b"{" in start[:80]


def encode(lesson: Lesson, registry: Labs) -> bytes:
    return b"".join(in_pieces(lesson, registry))


def in_pieces(lesson: Lesson, registry: Labs) -> Iterator[bytes]:
    """Give the file a picture at a time, so that it need not be held whole.

    Raises InputError at once, sooner than give what `decode` would refuse.
    """
    pictures: dict[bytes, int] = {}
    shared: dict[PointSet, int] = {}
    macros: dict[str, int] = {}

    def field(value: object) -> Raw:
        if not isinstance(value, PointSet):
            return Raw(msgspec.json.encode(value))
        if len(value) <= _MOST_POINTS_IN_PLACE:
            return Raw(_points_as_json(value))
        return field(shared.setdefault(value, len(shared)))

    def written(saved: SavedLab) -> _Lab:
        state = {name: field(v) for name, v in asdict(saved.state).items()}
        return _Lab(state, saved.window, saved.omit or msgspec.UNSET)

    def listed(scene: Scene) -> _Scene:
        numbered = [
            _Picture(p.name, pictures.setdefault(p.data, len(pictures))) for p in scene.pictures
        ]
        fields: Any = asdict(scene) | {"pictures": numbered, "views": [*map(written, scene.views)]}
        fields["macros"] = [macros.setdefault(text, len(macros)) for text in scene.macros]
        return _Scene(**fields)

    labs = {lab: written(saved) for lab, saved in lesson.labs.items()}
    scenes = tuple(map(listed, lesson.scenes))
    attempts: Any = [replace(a, view=a.view and written(a.view)) for a in lesson.attempts]
    marking = None if lesson.marking == MarkingRecord() else lesson.marking
    student = lesson.student, lesson.seed
    rest = *student, labs, scenes, attempts, marking, lesson.title, tuple(macros)
    file = _File("statlearn", VERSION, lesson.lab, *rest)
    data = _explained(lambda: msgspec.json.format(msgspec.json.encode(file), indent=1))
    data = _NUMBER_LIST.sub(lambda found: b"".join(found[0].split()).replace(b",", b", "), data)
    _Reader(registry, list(shared), list(pictures)).lesson(data)
    data = data.removesuffix(b"\n}")
    if shared:  # one line each, since indenting them would take long
        sets = b",\n  ".join(map(_points_as_json, shared))
        data = b'%b,\n "point_sets": [\n  %b\n ]' % (data, sets)
    size = len(data) + sum((len(picture) + 2) // 3 * 4 + 6 for picture in pictures) + 30
    if size >= MOST_BYTES:
        raise InputError(
            f"It would take {size / 1024**2:,.0f} MB, and the limit is "
            f"{MOST_BYTES // 1024**2} MB. Delete some scenes that have pictures or many points."
        )
    return _with_pictures(data, list(pictures))


def _with_pictures(start: bytes, pictures: Sequence[bytes]) -> Iterator[bytes]:
    yield start
    for at, picture in enumerate(pictures):
        yield b'%b\n  "%b"' % (b"," if at else _PICTURES_BEGIN, base64.b64encode(picture))
    yield _PICTURES_END + _END if pictures else _END


def decode(data: bytes, registry: Labs) -> Lesson:
    rest, pictures = _pictures_apart(data.removeprefix(_BOM))
    return _Reader(registry, pictures=pictures).lesson(rest)


def _pictures_apart(data: bytes) -> tuple[bytes, list[bytes]]:
    """Take the pictures from the last lines, if they stand there as `_with_pictures` puts them.

    The parser would pass over all of them in one call, during which the window cannot move.
    """
    start, end = data.find(_PICTURES_BEGIN + b"\n"), len(data) - len(_PICTURES_END + _END)
    if start < 0 or not data.endswith(_PICTURES_END + _END):
        return data, []
    pictures, at = [], start + len(_PICTURES_BEGIN)
    while at < end:
        report()
        stop = data.index(b"\n", at + 1)
        try:
            pictures.append(msgspec.json.decode(data[at:stop].removesuffix(b","), type=bytes))
        except (msgspec.MsgspecError, ValueError):
            return data, []
        at = stop
    return data[:start] + _END, pictures


def scene_lines(data: bytes) -> list[int]:
    """The line on which each scene begins, in a file that `decode` reads."""
    lines, line, place = [], 1, 0
    for scene in msgspec.json.decode(data.removeprefix(_BOM), type=_Outline).scenes:
        start = data.index(bytes(scene), place + 1)
        line, place = line + data.count(b"\n", place, start), start
        lines.append(line)
    return lines


# Autosave writes the same large sets again and again.
_known_json: WeakKeyDictionary[PointSet, bytes] = WeakKeyDictionary()


def _points_as_json(points: PointSet) -> bytes:
    if (known := _known_json.get(points)) is None:
        listed = _Points(points.xy.tolist(), points.labels.tolist(), points.caption)
        known = _known_json[points] = msgspec.json.encode(listed)
    return known


def _explained(work: Callable[[], T], where: str = "") -> T:
    try:
        return work()
    except RecursionError:
        raise InputError("It is nested too deeply to be a lesson.") from None
    except (msgspec.MsgspecError, ValueError, OverflowError) as error:
        raise InputError(f"It is no valid lesson{where}: {str(error)[:200].rstrip('.')}.") from None


class _Reader:
    def __init__(
        self, registry: Labs, point_sets: Sequence[PointSet] = (), pictures: Sequence[bytes] = ()
    ) -> None:
        self._pictures = list(pictures)
        self._registry, self._point_sets = registry, list(point_sets)
        self._version = VERSION
        self._macros: tuple[str, ...] = ()
        self._seen: dict[bytes, PointSet] = {}  # version 1 repeats a set wherever it is used

    def lesson(self, data: bytes) -> Lesson:
        self._version = _explained(lambda: msgspec.json.decode(data, type=_Header)).version
        if self._version > VERSION:
            raise InputError(
                f"It was saved by a newer StatLearn, in format {self._version}; this one reads up "
                f"to format {VERSION}. Update StatLearn to open it."
            )
        file = _explained(lambda: self._file(data))
        labs = {
            lab: _explained(partial(self._lab, lab, saved), f" in the {lab[:40]} lab")
            for lab, saved in file.labs.items()
        }
        scenes = tuple(
            _explained(partial(self._scene, scene), f" in scene {number}")
            for number, scene in enumerate(file.scenes, start=1)
        )
        attempts = _explained(lambda: tuple(map(self._attempt, file.attempts)), " in an attempt")
        marking = file.marking or MarkingRecord()
        work = attempts, file.student, file.seed, marking
        lesson = Lesson(file.lab, labs, scenes, *work, file.title)
        if self._version < 3:
            lesson = version_2.upgraded(lesson, self._varies)
        _explained(lambda: check_ids(lesson.scenes))
        return lesson

    def _varies(self, scene: Scene) -> bool:
        assert scene.exercise
        return not scene.is_question and bool(
            self._registry.goals_of(scene.lab)[scene.exercise.goal].vary
        )

    def _file(self, data: bytes) -> _File:
        if self._version < 1:
            raise InputError(f"there is no format version {self._version}")
        file = msgspec.json.decode(data, type=_File)
        self._registry.model_of(file.lab)
        if len(file.scenes) > MOST_SCENES:
            raise InputError(f"it has more than {MOST_SCENES} scenes")
        check_student(file.student or "", file.seed)
        check_title(file.title)
        self._macros = file.macros
        if file.marking:
            check_marking(file.marking)
        self._pictures += file.pictures
        self._point_sets += map(self._points, file.point_sets)
        for points in self._point_sets:
            check_points(points)
        return file

    def _picture(self, written: _Picture) -> Image:
        if isinstance(written.data, bytes):
            return Image(written.name, written.data)
        if not 0 <= written.data < len(self._pictures):
            raise InputError(f"there is no picture {written.data}")
        return Image(written.name, self._pictures[written.data])

    def _scene(self, written: _Scene) -> Scene:
        views = tuple(self._lab(written.lab, view) for view in written.views)
        pictures = tuple(map(self._picture, written.pictures))
        if not set(written.macros) <= set(range(len(self._macros))):
            raise InputError("it names macros that the file does not have")
        macros = tuple(self._macros[at] for at in written.macros)
        fields: Any = asdict(written) | {"views": views, "pictures": pictures, "macros": macros}
        scene: Scene = SceneOf(**fields)
        check_scene(scene, self._registry)
        return version_1.upgraded_scene(scene) if self._version == 1 else scene

    def _attempt(self, written: AttemptOf[Any]) -> SavedAttempt:
        require(written, {"numbers": NUMBERS})
        return replace(written, view=written.view and self._lab(written.lab, written.view))

    def _lab(self, lab: str, written: _Lab) -> SavedLab:
        report()
        model = self._registry.model_of(lab)
        fields = {
            name: self._points(raw) if name == "points" else _parsed(raw, Any)
            for name, raw in written.state.items()
        }
        if self._version == 1:
            fields = version_1.upgraded_state(lab, fields)
        state = msgspec.convert(fields, type(model.initial()), dec_hook=lambda _kind, same: same)
        check_state(state, model)
        if written.window:
            check_window(written.window)
        return SavedLab(state, written.window, written.omit or ())

    def _points(self, raw: Raw) -> PointSet:
        report()
        digest = hashlib.sha256(raw).digest()
        if digest not in self._seen:
            found = _parsed(raw, _Points | int)
            if isinstance(found, _Points):
                if len(set(map(len, found.xy))) > 1 or not found.caption.axes:
                    raise InputError("the points must all have the same features")
                self._seen[digest] = PointSet.of(found.xy, found.labels, found.caption)
                check_points(self._seen[digest])
            elif 0 <= found < len(self._point_sets):
                self._seen[digest] = self._point_sets[found]
            else:
                raise InputError(f"there is no point set {found}")
        return self._seen[digest]


def _parsed(raw: Raw, kind: Any) -> Any:
    if len(raw) > _MOST_BYTES_OF_A_FIELD:
        raise InputError(f"a field is longer than {_MOST_BYTES_OF_A_FIELD // 1024**2} MB")
    return msgspec.json.decode(raw, type=kind)
