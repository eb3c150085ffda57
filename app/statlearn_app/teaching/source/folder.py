"""The files that a source may read: those in its lesson's folder or below it."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple, TypeVar
from urllib.parse import unquote

from statlearn_app.runtime.paths import Stamp, real_path, stamp_of
from statlearn_app.teaching.source.faults import LineError
from statlearn_core import InputError
from statlearn_core.tables import text as plain_text
from statlearn_core.tables.grid import Undecided

MOST_TEXT_BYTES = 16 * 1024**2
_MOST_LINES = 200_000
_WESTERN = "cp1252"
T = TypeVar("T")


class Text(NamedTuple):
    content: bytes
    text: str
    encoding: str

    def with_text(self, text: str) -> bytes:
        """In the same encoding, as long as that has every letter."""
        try:
            return text.encode(self.encoding)
        except UnicodeError:
            return text.encode()


def decoded(content: bytes) -> Text:
    """A few letters do not tell a code page, so a guess counts only if it is the commonest one."""
    if content.count(b"\n") > _MOST_LINES:
        raise InputError(f"It has more than {_MOST_LINES:,} lines")
    if not content:
        return Text(content, "", "utf-8")
    with suppress(Undecided):
        text, encoding = plain_text.decode(content, None)
        if encoding not in plain_text.CODE_PAGES:
            return Text(content, text.removeprefix("\ufeff"), encoding)
        if text == content.decode(_WESTERN, "replace"):
            return Text(content, text, _WESTERN)
    line = content.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
    raise LineError(line, "The encoding of this line cannot be told. Save the file as UTF-8")


class Folder:
    """It notes every file that was asked for, so that a change to any of them can be seen."""

    def __init__(
        self, root: Path, before: "Folder | None" = None, unsaved: Mapping[Path, bytes] = {}
    ) -> None:
        """What `before` made of a file or a block is kept. `unsaved` files count as written."""
        self.root, self._real_root = root, real_path(root)
        self.stamps: dict[Path, Stamp] = {}
        self.texts: dict[Path, Text] = {}
        self._unsaved = unsaved
        self._made: dict[object, object] = {}
        self._files_asked_for = 0
        self._made_before = before._made if before else {}

    def resolve(self, written: str, beside: Path) -> Path:
        if re.match(r"[a-zA-Z][\w+.-]+:", written):
            raise InputError("Nothing is loaded from elsewhere. Put a copy in the lesson's folder")
        outside = InputError("It lies outside the lesson's folder. Put a copy there, or below it")
        if PureWindowsPath(written).anchor or "\0" in unquote(written):
            raise outside
        path = Path(os.path.normpath(beside.parent / unquote(written).replace("\\", "/")))
        if (
            not path.absolute().is_relative_to(self.root.absolute())
            or ".." in path.parts[len(self.root.parts) :]
        ):
            raise outside
        if not real_path(path).is_relative_to(self._real_root):
            raise InputError("It is a link to a file outside the lesson's folder. Put a copy there")
        return path

    def text(self, path: Path) -> Text:
        if path not in self.texts:
            self.stamps[path] = stamp_of(path)
            self.texts[path] = decoded(self._bytes(path, MOST_TEXT_BYTES))
        return self.texts[path]

    def made(self, path: Path, most: int, make: Callable[[bytes], T], variant: object = None) -> T:
        """What `make` gives for the file's bytes. `variant` tells one `make` from another."""
        self._files_asked_for += 1
        stamp = self.stamps.setdefault(path, stamp_of(path))
        key = path, stamp, variant
        if key not in self._made:
            is_known = stamp is not None and key in self._made_before
            self._made[key] = self._made_before[key] if is_known else make(self._bytes(path, most))
        return self._made[key]  # type: ignore[return-value]

    def kept(self, key: object, make: Callable[[], T]) -> T:
        """What `make` gives, which `key` decides, unless it turns out to ask for a file."""
        made = self._made.get(key) or self._made_before.get(key)
        asked_before = self._files_asked_for
        result: T = made or make()  # type: ignore[assignment]
        if self._files_asked_for == asked_before:
            self._made[key] = result
        return result

    def is_unchanged(self) -> bool:
        """The texts are compared by their contents, since a disk's clock may be coarse."""
        try:
            return all(stamp_of(path) == stamp for path, stamp in self.stamps.items()) and all(
                self._bytes(path, MOST_TEXT_BYTES) == text.content
                for path, text in self.texts.items()
            )
        except InputError:
            return False

    def _bytes(self, path: Path, most: int) -> bytes:
        if path in self._unsaved:
            return self._unsaved[path]
        if self.stamps[path] is None:
            raise InputError("There is no such file")
        return plain_text.read_bytes(path, most)
