"""A lesson file: every lab's state as JSON. It is only ever read as data."""

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Protocol, get_args

import msgspec
import numpy as np

from statlearn_app.lesson.scene import (
    LONGEST_NOTE,
    LONGEST_TITLE,
    MOST_SCENES,
    MOST_VIEWS,
    Lesson,
    SavedLab,
    Scene,
    SceneOf,
)
from statlearn_app.values.lab_model import LabModel
from statlearn_app.values.limits import SEED, require
from statlearn_app.values.points import PointSet, PointState
from statlearn_app.values.shapes import Window
from statlearn_core import InputError
from statlearn_core._arrays import frozen

if TYPE_CHECKING:
    from statlearn_app.values.goal import AnyGoal

SUFFIX = ".statlearn"
VERSION = 1

_NUMBER_LIST = re.compile(rb"\[\n[-+0-9.e,\s]+\]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_LONGEST_NAME = 1000
_FARTHEST_VIEW = 1e16


class Labs(Protocol):
    """The registry. Each call raises InputError for a lab that does not exist."""

    def model_of(self, lab: str) -> LabModel[Any, Any]: ...

    def goals_of(self, lab: str) -> "Mapping[str, AnyGoal]": ...


class _Header(msgspec.Struct):
    format: Literal["statlearn"]
    version: int


class _Lab(msgspec.Struct, forbid_unknown_fields=True):
    state: msgspec.Raw
    window: Window | None = None


class _File(_Header, forbid_unknown_fields=True):
    lab: str
    labs: dict[str, _Lab] = {}
    scenes: tuple[SceneOf[_Lab], ...] = ()


def _written(saved: SavedLab) -> _Lab:
    return _Lab(
        msgspec.Raw(msgspec.json.encode(saved.state, enc_hook=_array_as_list)), saved.window
    )


def _with_views(scene: SceneOf[Any], views: Iterable[Any]) -> SceneOf[Any]:
    return msgspec.structs.replace(scene, views=tuple(views))


def encode(lesson: Lesson, readable: bool = True) -> bytes:
    labs = {lab: _written(saved) for lab, saved in lesson.labs.items()}
    scenes = tuple(_with_views(scene, map(_written, scene.views)) for scene in lesson.scenes)
    data = msgspec.json.encode(_File("statlearn", VERSION, lesson.lab, labs, scenes))
    if not readable:
        return data
    indented = msgspec.json.format(data, indent=1)
    return (
        _NUMBER_LIST.sub(lambda found: b"".join(found[0].split()).replace(b",", b", "), indented)
        + b"\n"
    )


def decode(data: bytes, registry: Labs) -> Lesson:
    where = ""
    try:
        data = data.removeprefix(b"\xef\xbb\xbf")
        version = msgspec.json.decode(data, type=_Header).version
        if version > VERSION:
            raise _Newer
        if version < 1:
            raise InputError(f"there is no format version {version}")
        file = msgspec.json.decode(data, type=_File)
        registry.model_of(file.lab)
        labs, scenes = {}, []
        for lab, saved in file.labs.items():
            model, where = registry.model_of(lab), f" in the {lab} lab"
            labs[lab] = _read_lab(saved, model)
        if len(file.scenes) > MOST_SCENES:
            where = ""
            raise InputError(f"it has more than {MOST_SCENES} scenes")
        for number, scene in enumerate(file.scenes, start=1):
            where = f" in scene {number}"
            model = registry.model_of(scene.lab)
            scenes.append(_with_views(scene, (_read_lab(view, model) for view in scene.views)))
            check_scene(scenes[-1], registry)
    except _Newer:
        raise InputError(
            f"It was saved by a newer StatLearn, in format {version}; this one reads up to format "
            f"{VERSION}. Update StatLearn to open it."
        ) from None
    except RecursionError:
        raise InputError("It is nested too deeply to be a lesson.") from None
    except (msgspec.MsgspecError, ValueError, OverflowError) as error:
        raise InputError(f"It is no valid lesson{where}: {str(error)[:200].rstrip('.')}.") from None
    return Lesson(file.lab, labs, tuple(scenes))


class _Newer(Exception):
    pass


def _read_lab(saved: _Lab, model: LabModel[Any, Any]) -> SavedLab:
    state = msgspec.json.decode(saved.state, type=type(model.initial()), dec_hook=_list_as_array)
    if isinstance(state, PointState):
        _check_points(state.points)
    model.check(state)
    if saved.window:
        left, right, bottom, top = saved.window
        if not (left < right and bottom < top and max(map(abs, saved.window)) < _FARTHEST_VIEW):
            raise InputError("the window must be left, right, bottom, top")
    return SavedLab(state, saved.window)


def check_scene(scene: Scene, registry: Labs) -> None:
    if not 0 < len(scene.views) <= MOST_VIEWS:
        raise InputError(f"it must have 1 to {MOST_VIEWS} views")
    texts = [
        scene.note,
        scene.question,
        scene.answer,
        scene.exercise.hint if scene.exercise else "",
    ]
    if len(scene.title) > LONGEST_TITLE or max(map(len, texts)) > LONGEST_NOTE:
        raise InputError(f"a title may have {LONGEST_TITLE} letters, and a note {LONGEST_NOTE:,}")
    if _CONTROL.search("".join([scene.title, *texts])):
        raise InputError("a text holds control characters")
    for control in set(scene.controls) - set(registry.model_of(scene.lab).CONTROLS):
        raise InputError(f"the {scene.lab} lab has no control called {control[:40]!r}")
    if scene.exercise:
        goals = registry.goals_of(scene.lab)
        require(scene.exercise, {"goal": goals})
        goal = goals[scene.exercise.goal]
        if goal.target:
            require(scene.exercise, {"target": goal.target})
        for view in scene.views:
            if reason := goal.unfit(view.state):
                raise InputError(f"the goal does not suit the view: {reason}")


def _check_points(points: PointSet) -> None:
    if len(points.xy) != len(points.labels):
        raise InputError(f"there are {len(points.xy):,} points but {len(points.labels):,} labels")
    PointSet.of(points.xy)
    caption = points.caption
    require(caption, {"seed": SEED})
    for name in (caption.source, caption.note, *caption.axes, *caption.classes):
        if len(name) > _LONGEST_NAME or _CONTROL.search(name):
            raise InputError("a name is too long or holds control characters")


def _array_as_list(array: Any) -> Any:
    return array.tolist()


def _list_as_array(kind: Any, value: Any) -> Any:
    # By its dtype, since NDArray is an alias in some versions of NumPy and a type in others.
    if get_args(kind)[-1] == np.dtype[np.float64]:
        return frozen(
            np.array(msgspec.convert(value, list[tuple[float, float]])).reshape(-1, 2) + 0.0
        )
    return frozen(np.array(msgspec.convert(value, list[Literal[1, -1]]), dtype=np.int64))
