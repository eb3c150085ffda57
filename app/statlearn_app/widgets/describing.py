"""What a widget shows, as lines of plain text."""

from collections.abc import Iterator
from typing import Protocol, runtime_checkable

from PySide6.QtWidgets import QWidget


@runtime_checkable
class Describable(Protocol):
    def describe(self) -> list[str]: ...


def describe_within(parent: QWidget) -> Iterator[str]:
    """Its visible parts, in the order of reading."""
    parts = [part for part in parent.children() if isinstance(part, QWidget)]
    for part in sorted(parts, key=lambda part: (part.y(), part.x())):
        if part.isVisible() and not part.isWindow():
            yield from part.describe() if isinstance(part, Describable) else describe_within(part)
