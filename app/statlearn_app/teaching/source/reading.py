"""A whole source: its file, those that it includes, and the lesson that they make."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from statlearn_app.labs import registry
from statlearn_app.lesson.checks import check_ids, check_macros, check_title
from statlearn_app.lesson.format import VERSION
from statlearn_app.lesson.macros import followed_by
from statlearn_app.lesson.marking_record import MarkingRecord
from statlearn_app.lesson.scene import MOST_SCENES, Lesson, Scenes
from statlearn_app.runtime.paths import real_path
from statlearn_app.teaching.source import attributes, toml_text
from statlearn_app.teaching.source.faults import Fault, LineError, at_line, sentence, unknown
from statlearn_app.teaching.source.folder import Folder
from statlearn_app.teaching.source.outline import Line, Piece, pieces_of
from statlearn_app.teaching.source.scene_reading import (
    HEADING_ATTRIBUTES,
    ChapterHeading,
    Placed,
    read_chapter_heading,
    read_scene,
)
from statlearn_app.teaching.source.telling import MARKDOWN
from statlearn_app.teaching.source.views import converted
from statlearn_core import InputError
from statlearn_core.progress import report

FIRST_VERSION = 3
_DEEPEST, _MOST_INCLUDES, _MOST_FAULTS = 8, 2000, 200
_PREAMBLES = ".tex", ".sty"
_OF_A_SCENE = "words", "box", "toml"
# Quarto and Pandoc have these. They are let pass, and mean nothing here.
_OTHER_SETTINGS = "author", "date", "subtitle"


@dataclass(eq=False)
class Entry:
    """A scene's pieces, its heading first, or else one piece that stands between scenes."""

    path: Path
    pieces: list[Piece]

    @property
    def kind(self) -> str:
        return self.pieces[0].kind


@dataclass(eq=False)
class Slot:
    """How a scene comes into the lesson."""

    placed: Placed
    home: Entry  # its text
    standing: Entry  # that again, or the line that includes it by its id
    chapter: Entry | None
    macros: tuple[str, ...]  # those that it gets from outside its text


@dataclass(eq=False)
class Source:
    path: Path
    folder: Folder
    title: str = ""
    slots: list[Slot] = field(default_factory=list)
    entries: dict[Path, list[Entry]] = field(default_factory=dict)
    macros: tuple[str, ...] = ()  # of the whole lesson
    preambles: list[tuple[Path, Sequence[Line]]] = field(default_factory=list)  # all its macros
    faults: list[Fault] = field(default_factory=list)  # with any, some scenes may be missing

    @property
    def scenes(self) -> Scenes:
        return tuple(slot.placed.scene for slot in self.slots)

    @property
    def lesson(self) -> Lesson:
        placed = [slot.placed for slot in self.slots]
        worth = {one.scene.id: one.worth for one in placed if one.worth is not None}
        lab = next((scene.lab for scene in self.scenes if scene.lab), next(iter(registry.LABS)))
        return Lesson(lab, {}, self.scenes, marking=MarkingRecord(worth), title=self.title)

    @property
    def digest(self) -> bytes:
        """Of all its texts."""
        texts = self.folder.texts.values()
        return hashlib.sha256(b"\0".join(text.content for text in texts)).digest()

    def in_order(self, faults: Sequence[Fault]) -> list[Fault]:
        order = {path: at for at, path in enumerate(self.folder.texts)}
        return sorted(dict.fromkeys(faults), key=lambda one: (order.get(one.path, 0), one.line))


def read_source(path: Path, folder: Folder | None = None) -> Source:
    """Faults are collected, and never raised."""
    if os.path.normpath(path) != str(path):  # it has a .. within, which a link may come before
        path = real_path(path.parent) / path.name
    return _Reader(Source(path, folder or Folder(path.parent))).read()


def read_pasted(text: str, lesson: Path | None) -> Scenes:
    """A lab's block alone is a scene too. Without a `lesson`, no file can be read."""
    path = (lesson or Path(os.devnull, "none")).with_name("pasted.md")
    lab = re.match(r"\s*```toml\s+(\w+)", text)
    heading = f"## {registry.LABS[lab[1]].title}\n" if lab and lab[1] in registry.LABS else ""
    source = read_source(
        path, Folder(path.parent, unsaved={path: f"{heading}{text}".encode(errors="replace")})
    )
    for fault in source.faults:
        where = (
            f"Line {fault.line - bool(heading)}"
            if fault.path == path
            else f"{fault.path.name}:{fault.line}"
        )
        raise InputError(f"{where}: {sentence(fault.cause)}")
    return source.scenes


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._chapter: Entry | None = None  # which waits for its first scene
        self._includes = 0

    def read(self) -> Source:
        source = self._source
        try:
            entries = self._entries(source.path)
        except InputError as error:
            self._note(source.path, 1, error)
        else:
            source.macros = self._read_file(entries, (), [source.path])
        if self._chapter:
            self._note_empty_chapter()
        self._check_ids()
        source.faults = source.in_order(source.faults)
        return source

    def _note(self, path: Path, line: int, error: InputError) -> None:
        line = error.line if isinstance(error, LineError) else line
        self._source.faults.append(Fault(path, line, str(error)))

    def _entries(self, path: Path) -> list[Entry]:
        if path not in self._source.entries:
            try:
                text = self._source.folder.text(path).text
                self._source.entries[path] = list(_grouped(path, pieces_of(text)))
            except LineError as error:
                self._source.entries[path] = []
                self._note(path, 1, error)
        return self._source.entries[path]

    def _read_file(
        self, entries: list[Entry], macros: tuple[str, ...], within: list[Path]
    ) -> tuple[str, ...]:
        """Gives the macros that hold at its end."""
        for entry in entries:
            is_too_long = len(self._source.slots) > MOST_SCENES or self._includes > _MOST_INCLUDES
            if is_too_long or len(self._source.faults) >= _MOST_FAULTS:
                break
            report()
            try:
                macros = self._read_entry(entry, macros, within)
            except InputError as error:
                self._note(entry.path, entry.pieces[0].line, error)
        return macros

    def _read_entry(
        self, entry: Entry, macros: tuple[str, ...], within: list[Path]
    ) -> tuple[str, ...]:
        piece = entry.pieces[0]
        if entry.kind == "front":
            self._read_settings(piece, is_first=len(within) == 1)
        elif entry.kind == "macros":
            return self._with_preamble(macros, entry.path, piece.body)
        elif entry.kind == "include":
            return self._include(entry, macros, within)
        elif entry.kind == "chapter":
            if self._chapter:
                self._note_empty_chapter()
            self._chapter = entry
        elif entry.kind == "heading":
            self._add_scene(entry, entry, macros)
        elif piece.text.startswith("---"):
            raise InputError('Settings stand between two lines of +++, as in title = "…"')
        elif entry.kind != "gap":
            raise InputError("This belongs to no scene. Begin one above it, with ## and a title")
        return macros

    def _note_empty_chapter(self) -> None:
        assert self._chapter
        cause = "This chapter has no scene. Add one, with ## and a title"
        if not self._source.faults:  # or else its scenes may only be unreadable
            self._note(self._chapter.path, self._chapter.pieces[0].line, InputError(cause))

    def _read_settings(self, piece: Piece, is_first: bool) -> None:
        lines = toml_text.key_lines(piece)
        for key, value in toml_text.read(piece).items():
            with at_line(lines.get(key, piece.line)):
                if key == "statlearn":
                    _check_version(converted(key, value, int))
                elif key == "title":
                    check_title(title := converted(key, value, str))
                    self._source.title = title if is_first else self._source.title
                elif key not in _OTHER_SETTINGS:
                    raise InputError(unknown("setting", key, ["statlearn", "title"]))

    def _with_preamble(
        self, macros: tuple[str, ...], path: Path, lines: Sequence[Line]
    ) -> tuple[str, ...]:
        text = "\n".join(line.text for line in lines).replace("\f", " ").strip()
        check_macros((*macros, text))
        self._source.preambles.append((path, lines))
        return followed_by(macros, text)

    def _add_scene(self, home: Entry, standing: Entry, macros: tuple[str, ...]) -> None:
        source, chapter, heading = self._source, self._chapter, ChapterHeading()
        self._chapter = None
        if chapter:
            try:
                heading = read_chapter_heading(chapter.pieces[0])
                for text in heading:
                    check_title(text)
            except InputError as error:
                self._note(chapter.path, chapter.pieces[0].line, error)
        try:
            placed = read_scene(home.pieces, heading, macros, source.folder, home.path)
        except LineError as error:
            self._note(home.path, error.line, error)
            return
        source.preambles += [(home.path, one.body) for one in home.pieces if one.kind == "macros"]
        source.slots.append(Slot(placed, home, standing, chapter, macros))
        if len(source.slots) > MOST_SCENES:
            raise InputError(f"A lesson holds at most {MOST_SCENES} scenes")

    def _include(
        self, entry: Entry, macros: tuple[str, ...], within: list[Path]
    ) -> tuple[str, ...]:
        written, wanted = _target(entry.pieces[0].info)
        self._includes += 1
        if len(within) > _DEEPEST or self._includes > _MOST_INCLUDES:
            raise InputError(f"A lesson may have {_MOST_INCLUDES:,} includes, {_DEEPEST} deep")
        folder = self._source.folder
        try:
            path = folder.resolve(written, entry.path)
            if path.suffix.lower() in _PREAMBLES:
                lines = enumerate(folder.text(path).text.splitlines(), start=1)
                return self._with_preamble(macros, path, [Line(*line) for line in lines])
            if path.suffix.lower() not in MARKDOWN:
                raise InputError("Only Markdown files, and macros in .tex or .sty files, can be")
            if path in within:
                raise InputError("It would include itself")
            entries = self._entries(path)
        except LineError as error:
            self._note(path, 1, error)
            return macros
        except InputError as error:
            raise InputError(f"{written[:80]} cannot be included. {error}") from None
        if wanted:
            self._include_scene(entry, entries, wanted, macros, [*within, path])
            return macros
        count = len(self._source.slots)
        own = self._read_file(entries, macros, [*within, path])
        return own if len(self._source.slots) == count else macros

    def _include_scene(
        self,
        line: Entry,
        entries: list[Entry],
        wanted: str,
        macros: tuple[str, ...],
        within: list[Path],
    ) -> None:
        """With the macros that stand above it in its own file."""
        ids = {_id_of(entry): at for at, entry in enumerate(entries) if entry.kind == "heading"}
        if wanted not in ids:
            raise InputError(unknown(f"scene in {within[-1].name}", wanted, [*filter(None, ids)]))
        above = [entry for entry in entries[: ids[wanted]] if _gives_macros(entry)]
        self._add_scene(entries[ids[wanted]], line, self._read_file(above, macros, within))

    def _check_ids(self) -> None:
        first: dict[str, Slot] = {}
        for slot in self._source.slots:
            scene, piece = slot.placed.scene, slot.standing.pieces[0]
            try:
                check_ids([scene])
                if scene.id and (other := first.setdefault(scene.id, slot)) is not slot:
                    where = f"line {other.standing.pieces[0].line} of {other.standing.path.name}"
                    advice = "Give each its own, as in {#name}"
                    raise InputError(f"The scene at {where} has the id {scene.id} too. {advice}")
            except InputError as error:
                self._note(slot.standing.path, piece.line, error)


def _grouped(path: Path, pieces: Sequence[Piece]) -> Iterator[Entry]:
    """Words straight under a chapter's heading are a scene with the chapter's title."""
    scene: Entry | None = None
    chapter: Piece | None = None
    for piece in pieces:
        if piece.kind in _OF_A_SCENE and chapter:
            yield (scene := Entry(path, [replace(chapter, kind="heading", raw="", comments=())]))
        if piece.kind == "heading":
            yield (scene := Entry(path, [piece]))
        elif scene and piece.kind not in ("chapter", "include"):
            scene.pieces.append(piece)
        else:
            scene = None
            yield Entry(path, [piece])
        if piece.kind not in ("gap", "macros"):
            chapter = piece if piece.kind == "chapter" else None


def _target(info: str) -> tuple[str, str]:
    """The file, and the id of one of its scenes, if it names one."""
    found = re.fullmatch(r"""include\s+(["']?)(.+?)(?:#([^\s#"']+))?\1""", info)
    if not found:
        raise InputError("Write {{< include FILE >}}, or {{< include FILE#id >}} for one scene")
    return found[2], found[3] or ""


def _id_of(entry: Entry) -> str:
    try:
        return attributes.split(entry.pieces[0].info, (*HEADING_ATTRIBUTES, "asks"))[1].get(
            "id", ""
        )
    except InputError:
        return ""


def _gives_macros(entry: Entry) -> bool:
    is_preamble = entry.pieces[0].info.rstrip("\"'").lower().endswith(_PREAMBLES)
    return entry.kind == "macros" or (entry.kind == "include" and is_preamble)


def _check_version(version: int) -> None:
    if version > VERSION:
        raise InputError(
            f"It is written for a newer StatLearn, in format {version}; this one reads up to "
            f"format {VERSION}. Update StatLearn to open it"
        )
    if version < FIRST_VERSION:
        raise InputError(f"Lessons as text begin with format {FIRST_VERSION}")
