"""Playback positions that are simply counted: epochs, folds or trials."""

from dataclasses import dataclass

from statlearn_app.text.markup import Markup


@dataclass(frozen=True)
class EpochTimeline:
    end: int
    noun: str = "Epoch"

    @property
    def marks(self) -> int:
        return self.end

    def step(self, position: int, unit: str, count: int) -> int:
        """A unit is a number of positions, as text."""
        return min(max(position + count * int(unit), 0), self.end)

    def mark_at(self, position: int) -> int:
        return position

    def position_of(self, mark: int) -> int:
        return mark

    def caption(self, position: int) -> Markup:
        return Markup(f"{self.noun} {position:,} of {self.end:,}")
