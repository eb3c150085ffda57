"""The open lesson's source: followed as it is saved elsewhere, and written back to."""

from collections.abc import Iterator
from operator import is_
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from statlearn_app.lesson.marking_record import MarkingRecord
from statlearn_app.lesson.scene import MOST_SCENES, Scene, Scenes
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.runtime.paths import Stamp, stamp_of
from statlearn_app.teaching.source.faults import first_of
from statlearn_app.teaching.source.folder import Folder
from statlearn_app.teaching.source.merging import merged
from statlearn_app.teaching.source.pairing import with_same_objects
from statlearn_app.teaching.workspace import Workspace
from statlearn_app.text.markup import listing
from statlearn_app.text.numbers import counted
from statlearn_core import InputError

if TYPE_CHECKING:
    from statlearn_app.teaching.source.reading import Slot, Source

_LOOK_MS, _MOST_NAMED = 200, 3


class Follower(QObject):
    """It looks at the files in turn, since a watcher loses one that an editor replaces.

    A change counts once it has stood for two looks, so a half-written file is never shown.
    """

    changed = Signal()
    troubled = Signal(str)  # with `trouble`, at each change
    mended = Signal()  # what it last complained of is over

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.source: Source | None = None  # the last version that the window has taken in
        self._latest: Source | None = None  # the last that was read, which may have faults
        self._told: Source | None = None
        self._states: set[object] = set()  # of labs, that some version has held
        self._earlier: dict[Scene, Slot] = {}  # gone from the files, but Undo may restore them
        self._seen: dict[Path, Stamp] = {}
        self._compared: tuple[object, ...] = (None,)
        self._differs = False
        self.jobs = JobRunner(self)
        self.jobs.delivered.connect(self._take)
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)
        self.changed.connect(lambda: self.troubled.emit(self.trouble))

    @property
    def has_unsaved_scenes(self) -> bool:
        """It is asked at every move of a drag, so it is worked out only after a change."""
        assert self.source
        scenes, worth = self._workspace.document.state, self._workspace.marking.state.points
        if not all(map(is_, self._compared, (self.source, scenes, worth))):
            held, self._compared = self.source.lesson, (self.source, scenes, worth)
            points = held.marking.points
            differ = (points.get(scene.id) != worth.get(scene.id) for scene in scenes)
            self._differs = held.scenes != scenes or any(differ)
        return self._differs

    @property
    def is_removed(self) -> bool:
        return bool(self._latest and self._latest.folder.stamps[self._latest.path] is None)

    @property
    def is_behind(self) -> bool:
        """Whether the files have a change that the window could not take in."""
        return self._latest is not self.source

    @property
    def fault(self) -> str:
        latest = self._latest
        return first_of(latest.faults, latest.path.parent) if latest and latest.faults else ""

    @property
    def clash(self) -> str:
        """Names what was changed both in the files and in the window, if anything was."""
        source, latest = self.source, self._latest
        if not (source and latest and self.is_behind) or latest.faults:
            return ""
        result = merged(source.scenes, latest.scenes, self._workspace.document.state)
        files = {slot.placed.scene: slot.home.path.name for slot in source.slots}
        named = [f"“{one.title}” in {files[one]}" for one in result.clashes[:_MOST_NAMED]]
        if result.clashes[_MOST_NAMED:]:
            named += [counted(len(result.clashes) - _MOST_NAMED, "other scene")]
        if result.has_two_orders:
            named += ["the order of the scenes"]
        if len(result.scenes) > MOST_SCENES:
            return f"With those that were added on disk, there would be over {MOST_SCENES} scenes."
        return (
            f"Both the file and this window have changed or removed {listing(named)}."
            if named
            else ""
        )

    @property
    def trouble(self) -> str:
        """Why the window's scenes must not be taken for the files', or ""."""
        if not (self.source and self.is_behind):
            return ""
        lacking = f"The window does not have the last version of {self.source.path.name}."
        return f"{lacking} {self.fault or self.clash}".strip()

    def holds(self, state: object) -> bool:
        """Whether a lab in this state shows nothing that was never saved."""
        return state in self._states

    def follow(self, source: "Source | None") -> None:
        self.jobs.cancel()
        self._states.clear()
        self._earlier.clear()
        self.source = self._latest = self._told = None
        self._timer.start() if source else self._timer.stop()
        if source:
            self._accept(source)
        self.mended.emit()

    def catch_up(self) -> None:
        """At once, and by the files' contents, since a disk's clock may be coarse."""
        assert self._latest
        self.jobs.cancel()
        if not self._latest.faults and self._latest.folder.is_unchanged():
            return
        latest, found = self._latest, _read_again(self._latest)
        if (found.digest, found.folder.stamps) != (latest.digest, latest.folder.stamps):
            self._take(found)

    def save(self) -> None:
        """Where the two clash, the window's scenes win. Raises InputError if it cannot."""
        from statlearn_app.teaching.source.writing import written_back

        assert self._latest and self.source
        if self.fault:
            raise InputError(f"Mend this first, or use Save as: {self.fault}")
        if self.is_behind:
            self._show(self._latest, prefers_file=False)
        written_back(self._latest, self._workspace.as_lesson(), self._earlier).write()
        self._latest = saved = _read_again(self._latest)
        if not saved.faults:
            self._accept(saved)
            self._workspace.exchange_scenes(saved.scenes)

    def close(self) -> None:
        self._timer.stop()
        self.jobs.close()

    def _look(self) -> None:
        latest = self._latest
        if latest is None or self.jobs.busy:
            return
        if self.is_behind:
            self._take(latest)

        def changed_source() -> Iterator["Source"]:
            before, self._seen = self._seen, {path: stamp_of(path) for path in latest.folder.stamps}
            if before == self._seen != latest.folder.stamps:
                yield _read_again(latest)

        self.jobs.submit(changed_source, wait=False)

    def _take(self, found: "Source") -> None:
        assert self.source
        is_new, self._latest = found is not self._latest, found
        workspace, name = self._workspace, found.path.name
        if self.is_removed:
            self._complain(f"{name} cannot be found. The window keeps its last version.")
        elif found.faults:
            self._complain(f"{self.fault} The window keeps the last version without a fault.")
        elif not workspace.is_editing_scene:
            if clash := self.clash:
                self._complain(f"{clash} The window waits with its version.", offers_file=True)
            else:
                self._show(found, prefers_file=True)
        if is_new:
            self.changed.emit()

    def _complain(self, text: str, offers_file: bool = False) -> None:
        """Once for each version, and never in front of a class."""
        if self._told is not self._latest and not self._workspace.situation.is_presenting:
            self._told = self._latest
            remedy = ("Take the file's version", self._take_file) if offers_file else None
            self._workspace.notice.tell(text, True, remedy=remedy, until=self.mended)

    def _take_file(self) -> None:
        if self._latest and not self._latest.faults and not self._workspace.is_editing_scene:
            self._show(self._latest, prefers_file=True)

    def _show(self, found: "Source", prefers_file: bool) -> None:
        assert self.source
        workspace, old, new = self._workspace, self.source.lesson, found.lesson
        was, now = old.marking.points.items(), new.marking.points.items()

        def weighed(record: MarkingRecord) -> MarkingRecord:
            return replace(
                record, points=dict(record.points.items() - (was - now)) | dict(now - was)
            )

        def with_changes(scenes: Scenes) -> Scenes:
            changed = merged(old.scenes, new.scenes, scenes).scenes
            return with_same_objects(changed, workspace.document.state)

        own = workspace.document.state
        self._accept(found)
        workspace.document.carry(with_changes)
        workspace.exchange_scenes(
            with_changes(own) if prefers_file else merged(old.scenes, own, new.scenes).scenes
        )
        if was != now:
            workspace.marking.carry(weighed)
            workspace.marking.show(weighed(workspace.marking.state))
        self.changed.emit()

    def _accept(self, source: "Source") -> None:
        kept = set(source.scenes)
        before = {slot.placed.scene: slot for slot in (self.source.slots if self.source else ())}
        recent = [*(self._earlier | before).items()]
        self._earlier = dict([pair for pair in recent if pair[0] not in kept][-2 * MOST_SCENES :])
        self.source = self._latest = source
        self._states |= {view.state for scene in source.scenes for view in scene.views}
        self._workspace.entitle(source.title)
        self._workspace.places.imported |= set(source.folder.stamps)
        self.mended.emit()


def _read_again(source: "Source") -> "Source":
    from statlearn_app.teaching.source.reading import read_source

    return read_source(source.path, Folder(source.folder.root, source.folder))
