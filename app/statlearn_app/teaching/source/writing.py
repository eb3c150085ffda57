"""A lesson as a new source, and changed scenes written back into the source that they came from."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from statlearn_app.lesson.format import VERSION
from statlearn_app.lesson.macros import followed_by, reads_alike, shared_macros
from statlearn_app.lesson.scene import Lesson, SavedLab, Scene
from statlearn_app.runtime.saving import Output, write_file
from statlearn_app.teaching.source import toml_text
from statlearn_app.teaching.source.draft import Draft
from statlearn_app.teaching.source.faults import first_of
from statlearn_app.teaching.source.folder import Folder
from statlearn_app.teaching.source.outline import Piece, pieces_of, without_comments
from statlearn_app.teaching.source.pairing import in_order, paired
from statlearn_app.teaching.source.picture_files import Attachments, moved, relative
from statlearn_app.teaching.source.reading import Entry, Slot, Source, read_source
from statlearn_app.teaching.source.scene_writing import Block, Writer, comparable, fenced, keys_of
from statlearn_app.teaching.source.views import settings_of
from statlearn_core import InputError
from statlearn_core.progress import paced


@dataclass(frozen=True)
class Files:
    """What is to be written. It has been read back, and gives the lesson."""

    attachments: Mapping[Path, bytes]
    texts: Mapping[Path, bytes]

    def write(self, output: Output | None = None) -> None:
        """The texts come last, so none names a picture that is not there yet."""
        outputs = {path: output or Output(path, forced=True) for path in self.texts}
        for path, one in outputs.items():
            one.check(path.suffix.lower())
        for path, content in self.attachments.items():
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise InputError(f"{path.parent.name} cannot be made. {error.strerror}.") from None
            write_file(path, content)
        for path, content in self.texts.items():
            outputs[path].write(content)


def as_source(lesson: Lesson, path: Path) -> Files:
    attachments, macros = Attachments(path), shared_macros(lesson.scenes)
    macros = followed_by(macros)
    lead = "".join(f"{fenced('latex macros', one)}\n\n" for one in macros)
    if [piece.text for piece in _pieces_or_none(lead) if piece.kind != "gap"] != list(macros):
        macros, lead = (), ""
    writer = Writer(path, macros, attachments, Folder(path.parent, unsaved=attachments.new))
    settings = {"statlearn": VERSION} | ({"title": lesson.title} if lesson.title else {})
    scenes = (writer.text(one, _worth(lesson, one)) for one in paced(lesson.scenes, 1))
    text = f"+++\n{toml_text.written(settings)}\n+++\n\n{lead}{''.join(scenes)}".removesuffix("\n")
    return _verified(Files(attachments.new, {path: text.encode()}), path, lesson, None)


def as_pasted_text(scenes: Sequence[Scene]) -> str:
    """For a text editor. Pictures are named, but not saved."""
    path = Path("lesson.md")
    attachments = Attachments(path)
    folder = Folder(path.parent, unsaved=attachments.new)
    writer = Writer(path, (), attachments, folder, keeps_points_in_place=True)
    return "".join(map(writer.text, scenes)).removesuffix("\n")


def lab_as_text(lab: str, view: SavedLab, others: Sequence[SavedLab]) -> str:
    """Its block, which gives this view both at a scene's start and after any of the `others`."""
    settings: dict[str, Any] = {}
    for before in (None, *others):
        settings |= settings_of(lab, view, before)
    if settings.get("caption") == {} and "points" in settings:
        del settings["caption"]
    return fenced(f"toml {lab}", toml_text.written(settings)) + "\n"


def written_back(source: Source, lesson: Lesson, earlier: Mapping[Scene, Slot] = {}) -> Files:
    """Only the blocks that change. A scene that an `earlier` version held gets its text back."""
    return _verified(_Rewriter(source, lesson, earlier).files(), source.path, lesson, source.folder)


def _pieces_or_none(text: str) -> Sequence[Piece]:
    try:
        return pieces_of(text)
    except InputError:
        return ()


def _worth(lesson: Lesson, scene: Scene) -> float | None:
    return lesson.marking.points.get(scene.id) if scene.exercise else None


def _verified(files: Files, path: Path, lesson: Lesson, before: Folder | None) -> Files:
    again = read_source(path, Folder(path.parent, before, {**files.attachments, **files.texts}))
    if again.faults:
        raise InputError(f"As text it would have a fault: {first_of(again.faults, path.parent)}")
    for number, scene in enumerate(lesson.scenes, start=1):
        found = again.scenes[number - 1 : number] if len(again.slots) == len(lesson.scenes) else ()
        plain = [msgspec.structs.replace(comparable(one), macros=()) for one in (scene, *found)]
        if not found or plain[0] != plain[1] or not reads_alike(comparable(scene), found[0].macros):
            raise InputError(f"Scene {number} would not be the same when it is read back.")
    return files


class _Rewriter:
    def __init__(self, source: Source, lesson: Lesson, earlier: Mapping[Scene, Slot]) -> None:
        self._source, self._lesson, self._earlier = source, lesson, earlier
        known = {one: at for slot in source.slots for one, at in slot.placed.picture_paths.items()}
        self._attachments = Attachments(source.path, known)
        self._folder = Folder(source.folder.root, source.folder, self._attachments.new)
        self._replaced: dict[Entry, str] = {}
        self._before: dict[Entry, list[str]] = defaultdict(list)
        self._after: dict[Entry | None, list[str]] = defaultdict(list)  # None: at the very end

    def files(self) -> Files:
        source, scenes = self._source, self._lesson.scenes
        pairs = paired(source.scenes, scenes)
        staying = in_order(pairs)
        for at in set(range(len(source.slots))) - {pairs[at] for at in staying}:
            self._take_out(source.slots[at], keeps_comments=at not in pairs.values())
        last: Slot | None = None
        coming = [source.slots[pairs[at]] for at in sorted(staying, reverse=True)]
        for at, scene in paced(enumerate(scenes), 1):
            if at in staying:
                self._change(last := coming.pop(), scene)
                continue
            slot = source.slots[pairs[at]] if at in pairs else self._restored(scene)
            entry = coming and (coming[-1].chapter or coming[-1].standing)
            if last and entry and slot and last.standing.path != slot.standing.path == entry.path:
                last = None  # between two files, it goes into the one that it came from
            if last:
                self._after[last.standing].append(self._new_text(slot, scene, last.standing, last))
            elif entry:
                self._before[entry].append(self._new_text(slot, scene, entry, coming[-1]))
            else:
                self._after[None].append(self._new_text(slot, scene, None, None))
        texts = {path: self._text_of(path) for path in source.entries}
        old = source.folder.texts
        changed = {at: old[at].with_text(new) for at, new in texts.items() if new != old[at].text}
        return Files(self._needed(texts.values()), changed)

    def _restored(self, scene: Scene) -> Slot | None:
        """Its comments stayed behind when it was deleted, so they do not come back with it."""
        if not (slot := self._earlier.get(scene)):
            return None
        self._attachments.know(slot.placed.picture_paths)
        home = Entry(slot.home.path, [without_comments(one) for one in slot.home.pieces])
        return Slot(slot.placed, home, home, None, slot.macros)

    def _needed(self, texts: Iterable[str]) -> dict[Path, bytes]:
        """The earlier form of a scene may have asked for files too."""
        everything, root = "\n".join(texts), self._source.path
        return {
            at: one for at, one in self._attachments.new.items() if relative(at, root) in everything
        }

    def _writer(self, path: Path, macros: tuple[str, ...]) -> Writer:
        return Writer(path, macros, self._attachments, self._folder)

    def _take_out(self, slot: Slot, keeps_comments: bool) -> None:
        """Comments are not the scene's to lose: one may hold a scene that is put aside."""
        self._replaced[slot.standing] = _comments(slot.standing.pieces if keeps_comments else [])
        if slot.chapter:
            self._replaced[slot.chapter] = _comments(slot.chapter.pieces)

    def _change(self, slot: Slot, scene: Scene) -> None:
        if (scene, _worth(self._lesson, scene)) == (slot.placed.scene, slot.placed.worth):
            return
        chapter, text = self._rewritten(slot, scene, self._writer(slot.home.path, slot.macros))
        self._replaced[slot.home] = text
        old = slot.placed.scene
        if (scene.chapter, scene.chapter_asks) == (old.chapter, old.chapter_asks):
            return
        if slot.chapter:
            self._replaced[slot.chapter] = chapter + _comments(slot.chapter.pieces)
        else:
            self._before[slot.standing].append(chapter)

    def _new_text(
        self, slot: Slot | None, scene: Scene, beside: Entry | None, neighbour: Slot | None
    ) -> str:
        """Of a scene that is new, or that has moved there from its `slot`."""
        path = beside.path if beside else self._source.path
        has_its_macros = neighbour and neighbour.home is beside
        macros = neighbour.macros if neighbour and has_its_macros else self._source.macros
        writer = self._writer(path, macros)
        if slot and slot.standing is not slot.home and slot.placed.scene.id == scene.id:
            home = self._writer(slot.home.path, slot.macros)
            chapter, self._replaced[slot.home] = self._rewritten(slot, scene, home)
            line = f"{{{{< include {relative(slot.home.path, path)}#{scene.id} >}}}}\n\n"
            return chapter + line + _comments(slot.standing.pieces)
        if slot:
            return "".join(self._rewritten(slot, scene, writer))
        return writer.text(scene, _worth(self._lesson, scene))

    def _rewritten(self, slot: Slot, scene: Scene, writer: Writer) -> tuple[str, str]:
        """Its chapter's heading, and its own text with every unchanged block as it was typed."""
        old = self._writer(writer.path, slot.macros).blocks(slot.placed.scene, slot.placed.worth)
        new = writer.blocks(scene, _worth(self._lesson, scene))
        chapter = "".join(f"{new.pop(key).text}\n\n" for key in ["chapter"] if key in new)
        pieces = [moved(piece, slot.home.path, writer.path) for piece in slot.home.pieces]
        for keeps_entries in (True, False):
            text = _with_changes(pieces, old, new, keeps_entries)
            if writer.reads_as(chapter + text, scene):
                return chapter, text
        return chapter, "".join(f"{block.text}\n\n" for block in new.values()) + _comments(pieces)

    def _text_of(self, path: Path) -> str:
        draft = Draft(self._source.folder.texts[path].text)
        for entry in self._source.entries[path]:
            draft.add(*self._before.get(entry, ()))
            if (raw := "".join(piece.raw for piece in entry.pieces)) == self._replaced.get(
                entry, raw
            ):
                draft.keep(raw)
            else:
                draft.exchange(self._replaced[entry])
            draft.add(*self._after.get(entry, ()))
        draft.add(*(self._after[None] if path == self._source.path else []))
        return draft.text


def _comments(pieces: Sequence[Piece]) -> str:
    return "".join(f"{comment}\n\n" for piece in pieces for comment in piece.comments)


def _with_changes(
    pieces: Sequence[Piece], old: dict[str, Block], new: dict[str, Block], keeps_entries: bool
) -> str:
    keys, order, draft = list(keys_of(pieces)), list(new), Draft()
    waiting = [key for key in order if key not in keys and old.get(key) != new[key]]
    for at, (piece, key) in enumerate(zip(pieces, keys, strict=True)):
        while key in order and waiting and order.index(waiting[0]) < order.index(key):
            draft.add(new[waiting.pop(0)].text)
        if not key or (old.get(key) == new.get(key) and piece.raw):
            draft.keep(piece.raw)
            continue
        block = None if key in keys[:at] else new.get(key)
        if block and keeps_entries and block.settings is not None and key in old:
            body = toml_text.changed(piece, old[key].settings or {}, block.settings)
            block = Block(fenced(f"toml {piece.info}", body))
        draft.exchange(
            "\n".join([block.text, *piece.comments] if block else piece.comments),
            parted=not piece.raw,
        )
    draft.add(*(new[key].text for key in waiting))
    return draft.text
