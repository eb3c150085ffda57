"""A scene names its pictures, and a source gives their paths. The name is the file's own."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import count
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from statlearn_app.drawing.image import Image, kind_of
from statlearn_app.teaching.source.folder import Folder
from statlearn_app.teaching.source.outline import Piece
from statlearn_app.text import notes
from statlearn_app.text.notations import Markdown
from statlearn_core import InputError

_MOST_BYTES = 200 * 1024**2
_TARGET = re.compile(r"(?<=\]\()[ \t]*(?:<([^<>\n]*)>|([^\s()]+))")
_WITH_SPACE = re.compile(r"!\[[^\]\n]*\]\(([^\s<()\"]+ [^\n()\"]*\.\w{3,4})\)")
_DATA_FILE = re.compile(r"""(\bfile\s*=\s*)(["'])(.*?)\2""")
_PAGE = re.compile(r"(.*)#page=(\d{1,6})")
_PLAIN_NAME = re.compile(r"[\w-][\w.-]{0,79}")
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")  # no file's name on Windows
_ENDINGS = {"png": ".png", "jpeg": ".jpg", "svg": ".svg"}


def shown_in(text: str) -> list[str]:
    """The names or paths of the pictures that a text shows."""
    found = notes.parse(text).illustrations if "![" in text else []
    return list(dict.fromkeys(one.name for one in found))


def renamed(text: Markdown, names: Mapping[str, str]) -> Markdown:
    def target(found: re.Match[str]) -> str:
        new = names.get(found[1] or found[2])
        return found[0] if new is None else f"<{new}>" if re.search(r"[\s()]", new) else new

    return Markdown(_TARGET.sub(target, text)) if names else text


def moved(piece: Piece, source: Path, target: Path) -> Piece:
    """With its paths as they must be written in the `target` file."""
    if source.parent == target.parent:
        return piece

    def again(written: str) -> str:
        return relative(source.parent / unquote(written).replace("\\", "/"), target)

    def changed(text: str) -> str:
        if piece.kind == "toml":
            return _DATA_FILE.sub(lambda found: f'{found[1]}"{again(found[3])}"', text)
        paths = {written: again(written) for written in shown_in(piece.text)}
        return renamed(Markdown(text), paths)

    body = tuple(line._replace(text=changed(line.text)) for line in piece.body)
    return replace(piece, raw=changed(piece.raw), body=body)


def require_no_loose_path(line: str) -> None:
    if found := _WITH_SPACE.search(line):
        raise InputError(f"A path with a space needs angle brackets, as in ![](<{found[1]}>)")


def load(written: str, folder: Folder, beside: Path) -> tuple[Image, Path]:
    """The picture, and its path with any page."""
    from statlearn_app.teaching.importing import pictures

    paged = _PAGE.fullmatch(written)
    file, page = (paged[1], int(paged[2])) if paged else (written, None)
    try:
        path = folder.resolve(file, beside)
        data = folder.made(path, _MOST_BYTES, partial(pictures.as_held, page=page), page)
    except InputError as error:
        raise InputError(f"The picture {written[:80]} cannot be shown. {error}") from None
    name = PurePosixPath(unquote(file).replace("\\", "/")).stem + (f"-{page}" if paged else "")
    name = name if _PLAIN_NAME.fullmatch(name) else pictures.name_for(name)
    return Image(name, data), path.with_name(path.name + written[len(file) :])


class Attachments:
    """The files that a source needs beside it. None takes the place of another."""

    def __init__(self, lesson: Path, known: Mapping[Image, Path] = {}) -> None:
        self.new: dict[Path, bytes] = {}
        self._folder = lesson.with_name(re.sub(r"[\s%#()<>]+", "-", lesson.stem) + "-files")
        self._known = dict(known)

    @cached_property
    def _taken(self) -> set[str]:
        """In small letters, since some disks tell no capitals apart."""
        return {str(path).casefold() for path in self._folder.rglob("*")}

    def know(self, paths: Mapping[Image, Path]) -> None:
        """Of pictures that were read some time ago, those whose files still hold them."""
        self._known |= {one: path for one, path in paths.items() if _holds(path, one.data)}

    def for_picture(self, picture: Image, beside: Path) -> str:
        if picture not in self._known:
            is_plain = _PLAIN_NAME.fullmatch(picture.name) and not _DEVICE.fullmatch(picture.name)
            name = (picture.name if is_plain else "picture") + _ENDINGS[
                kind_of(picture.data) or "png"
            ]
            self._known[picture] = self._place(name, picture.data)
        return relative(self._known[picture], beside)

    def for_file(self, name: str, beside: Path, content: bytes) -> str:
        return relative(self._place(name, content), beside)

    def _place(self, name: str, content: bytes) -> Path:
        """Where that name is taken, it goes into a numbered folder."""
        for number in count(1):
            path = self._folder / (str(number) if number > 1 else "") / name
            if (key := str(path).casefold()) not in self._taken:
                self._taken.add(key)
                self.new[path] = content
            if self.new.get(path) == content or _holds(path, content):
                return path
        raise AssertionError


def _holds(path: Path, content: bytes) -> bool:
    try:
        return path.stat().st_size == len(content) and path.read_bytes() == content
    except OSError:
        return False


def relative(path: Path, beside: Path) -> str:
    return Path(os.path.relpath(path, beside.parent)).as_posix().replace("%", "%25")
