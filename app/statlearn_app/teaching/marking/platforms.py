"""What the names in a learning platform's download say about who handed a file in."""

import os
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, Literal, NamedTuple

from statlearn_core import InputError

Place = tuple[str, ...]  # a path within a download
Platform = Literal["Moodle", "Canvas", "Blackboard", "Gradescope"]

GRADESCOPE_LIST = "submission_metadata.yml"
PAGE = "feedback.html"
_LONGEST_LIST = 16 * 1024**2

_MOODLE = re.compile(r"((.+?)_(\d+)_assignsubmission_([a-z]+)_?)(.*)", re.DOTALL)
_CANVAS = re.compile(r"(?P<name>[^_]*)(?P<late>_LATE|_late)?_(?P<id>\d+)_(?P<upload>\d{1,30})_")
_CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^_]+)_(?P<upload>\d{1,30})_"
)
_CANVAS_TEXT = re.compile(r"(LATE_anon|[^_]*(_LATE|_late)?)_[^_]+_(text|link)\.html")
_BLACKBOARD = re.compile(r"(.+_.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(_|\.txt$)")


class Sender(NamedTuple):
    platform: Platform
    key: str  # the same for each of this student's files, in a later download too
    name: str
    ids: tuple[str, ...]  # by which a gradebook may know them, the likeliest first
    page: str  # the name that the platform wants for their feedback
    late: bool = False
    time: str = ""  # when it was handed in
    upload: int = 0  # rises with time

    @property
    def order(self) -> tuple[str, int]:
        return self.time, self.upload


class Names:
    """Some forms can be told only from the whole download, so it is given every path."""

    def __init__(self, paths: Collection[Place], listed: Mapping[Place, list[Sender]]) -> None:
        """`listed` comes from `gradescope_senders`."""
        self._listed = listed
        self._is_canvas = _are_from_canvas(_outermost(_canvas, paths))
        stems = {found[1] for found in _outermost(_BLACKBOARD.match, paths)}
        shared = os.path.commonprefix(list(stems))  # noqa: RUF071
        self._assignment = shared[: shared.rfind("_") + 1]

    def is_receipt(self, path: Place) -> bool:
        """Whether the platform made it, and not the student."""
        moodle = (found[4] for name in path if (found := _MOODLE.fullmatch(name)))
        blackboard = _BLACKBOARD.match(path[-1])
        return (
            next(moodle, "file") != "file"
            or bool(blackboard and blackboard[4] == ".txt")
            or bool(self._is_canvas and _CANVAS_TEXT.fullmatch(path[-1]))
        )

    def senders(self, path: Place) -> list[Sender]:
        """Several for the work of a group, and none for a name of no platform's form."""
        for depth, name in enumerate(path, start=1):  # a student chose the inner names
            if path[:depth] in self._listed:
                return self._listed[path[:depth]]
            if found := _MOODLE.fullmatch(name):
                page = f"{found[1]}{'' if found[5] else '/'}{PAGE}"
                return [Sender("Moodle", f"Moodle {found[3]}", found[2], (found[3],), page)]
            if found := _BLACKBOARD.match(name):
                return [self._from_blackboard(found)]
            if self._is_canvas and (found := _canvas(name)):
                return [_from_canvas(found)]
        return []

    def _from_blackboard(self, found: re.Match[str]) -> Sender:
        """Both the assignment's title and a username may hold underscores."""
        stem, time = found[1], f"{found[2]} {found[3].replace('-', ':')}"
        starts = [at + 1 for at, letter in enumerate(stem[:-1]) if letter == "_"]
        start = len(self._assignment) or starts[-1]
        ids = tuple(stem[at:] for at in reversed(starts) if at <= start)
        page = found[0] + PAGE
        return Sender("Blackboard", f"Blackboard {stem}", stem[start:], ids, page, time=time)


def _outermost(
    form: Callable[[str], re.Match[str] | None], paths: Collection[Place]
) -> list[re.Match[str]]:
    """Each path's first name of that form, without repeats."""
    found = filter(None, (next(filter(None, map(form, path)), None) for path in paths))
    return list({one.string: one for one in found}.values())


def _canvas(name: str) -> re.Match[str] | None:
    return _CANVAS_ANONYMOUS.match(name) or _CANVAS.match(name)


def _are_from_canvas(names: Collection[re.Match[str]]) -> bool:
    """Names such as hw_3_1001_ada have its form too, but would make a class into one student."""
    users = {found["id"] for found in names}
    one_name_each = len({(found["id"], found["name"]) for found in names}) == len(users)
    are_distinct = len({(found["id"], found["upload"]) for found in names}) == len(names)
    return bool(names) and one_name_each and are_distinct and (len(users) > 1 or len(names) <= 3)


def _from_canvas(found: re.Match[str]) -> Sender:
    user, is_anonymous = found["id"], found.re is _CANVAS_ANONYMOUS
    name = f"anon {user}" if is_anonymous else found["name"] or user
    key, ids = (f"Anonymous {user}", ()) if is_anonymous else (f"Canvas {user}", (user,))
    late, upload = bool(found["late"]), int(found["upload"])
    return Sender("Canvas", key, name, ids, found[0] + PAGE, late, upload=upload)


def gradescope_senders(path: Place, content: bytes) -> dict[Place, list[Sender]]:
    """By the path of each submission's folder, which lies beside the list."""
    import yaml

    if len(content) > _LONGEST_LIST:
        raise InputError(f"It is larger than the limit of {_LONGEST_LIST // 1024**2} MB.")
    try:
        # This loader makes only strings, lists and dictionaries, so 0071234 stays as it is.
        listed = yaml.load(content, yaml.BaseLoader)
        return {
            (*path[:-1], folder): [
                _from_gradescope(folder, entry, one) for one in entry[":submitters"]
            ]
            for folder, entry in listed.items()
        }
    except (yaml.YAMLError, RecursionError, AttributeError, LookupError, TypeError):
        raise InputError("It is damaged, or is not Gradescope's list of submitters.") from None


def _from_gradescope(folder: str, entry: Mapping[str, Any], submitter: Mapping[str, Any]) -> Sender:
    name, sid, email = (submitter.get(key, "").strip() for key in (":name", ":sid", ":email"))
    ids, time = tuple(filter(None, (sid, email))), entry.get(":created_at", "").strip()[:19]
    number = re.search(r"\d{1,30}", folder)
    key, page = f"Gradescope {email or sid or name or folder}", f"{folder}/{PAGE}"
    upload = int(number[0]) if number else 0
    return Sender("Gradescope", key, name or email, ids, page, time=time, upload=upload)
