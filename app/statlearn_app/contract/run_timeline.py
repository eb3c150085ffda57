"""Playback positions in a run of checks, some of which cause updates.

Position 0 is the start, position p shows check p − 1 (counted from 0), and the last is the end.
"""

from dataclasses import dataclass

import numpy as np

from statlearn_app.text.markup import Markup
from statlearn_core.arrays import Ints

UNITS = {"update": "by update", "check": "by check", "pass": "by pass"}


@dataclass(frozen=True, eq=False)
class RunTimeline:
    update_checks: Ints
    checks: int
    checks_per_pass: int

    @property
    def end(self) -> int:
        return self.checks + 1

    @property
    def updates(self) -> int:
        return len(self.update_checks)

    @property
    def marks(self) -> int:
        return self.updates + 1

    def updates_at(self, position: int) -> int:
        return int(np.searchsorted(self.update_checks, position))

    def mark_at(self, position: int) -> int:
        return self.marks if position >= self.end else self.updates_at(position)

    def position_of(self, mark: int) -> int:
        if mark <= 0:
            return 0
        return self.end if mark > self.updates else int(self.update_checks[mark - 1]) + 1

    def step(self, position: int, unit: str, count: int) -> int:
        if unit == "update":
            done = self.updates_at(position) if count > 0 else self.updates_at(position - 1) + 1
            return self.position_of(done + count)
        size = self.checks_per_pass if unit == "pass" else 1
        done = position // size if count > 0 else -(-position // size)
        return min(max((done + count) * size, 0), self.end)

    def caption(self, position: int, noun: str = "update", with_total: bool = True) -> Markup:
        """Such as "Pass 2 · update 3 of 7". The `noun` is what the updates are called."""
        count = f"{self.updates_at(position):,}"
        if with_total:
            count += f" of {self.updates:,}"
        if position in (0, self.end):
            return Markup(f"{'End' if position else 'Start'} · {noun} {count}")
        if self.checks_per_pass > 1:
            return Markup(f"Pass {(position - 1) // self.checks_per_pass + 1:,} · {noun} {count}")
        return Markup(f"{noun.capitalize()} {count}")
