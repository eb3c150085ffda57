"""The marks that a teacher gives by hand, which lie beside a source and never in it."""

from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from statlearn_app.labs import registry
from statlearn_app.lesson.format import MOST_BYTES, SUFFIX, decode, encode
from statlearn_app.lesson.marking_record import MarkingRecord
from statlearn_app.lesson.scene import Lesson
from statlearn_app.runtime.saving import write_file
from statlearn_core import InputError
from statlearn_core.tables.text import read_bytes


@dataclass(frozen=True)
class MarksFile:
    """As it was last read or written. What tasks are worth is the source's business."""

    path: Path
    record: MarkingRecord = MarkingRecord()  # noqa: RUF009
    content: bytes | None = None  # None if there was no file

    @classmethod
    def beside(cls, source: Path) -> "MarksFile":
        return cls(source.with_name(f"{source.stem}.marks{SUFFIX}"))

    def read(self) -> "MarksFile":
        try:
            content = self._on_disk()
            record = MarkingRecord() if content is None else decode(content, registry).marking
        except InputError as error:
            raise InputError(f"Its marks, in {self.path.name}, cannot be read. {error}") from None
        return MarksFile(self.path, replace(record, points={}), content)

    def holds(self, marking: MarkingRecord) -> bool:
        return (marking.by_hand, marking.rows) == (self.record.by_hand, self.record.rows)

    def has_changed(self) -> bool:
        """Whether saving would replace something that was not read."""
        try:
            return self._on_disk() not in (None, self.content)
        except InputError:
            return True

    def saved(self, marking: MarkingRecord) -> "MarksFile":
        record = replace(marking, points={})
        content = encode(Lesson(next(iter(registry.LABS)), {}, marking=record), registry)
        write_file(self.path, content)
        return MarksFile(self.path, record, content)

    def _on_disk(self) -> bytes | None:
        return read_bytes(self.path, MOST_BYTES) if self.path.exists() else None
