"""Playback in beats: an update is first its mistake, and then its correction.

Position 2p is the run's position p. Where that is a mistake, 2p − 1 shows it before its update.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from statlearn_app.contract.commands import Seek
from statlearn_app.contract.page import Playback
from statlearn_app.contract.run_timeline import UNITS, RunTimeline
from statlearn_app.contract.timeline import resolved
from statlearn_app.labs.perceptron.common.analysis import Now, present_moment
from statlearn_app.labs.perceptron.common.moment import timeline_of
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.markup import Markup


@dataclass(frozen=True, eq=False)
class Beats:
    """Mark 2k − 1 is the k-th mistake, and mark 2k its correction."""

    run: RunTimeline
    tells_total: bool = False

    @property
    def end(self) -> int:
        return 2 * self.run.end

    @property
    def marks(self) -> int:
        return 2 * self.run.updates + 1

    def at(self, run_position: int, mended: bool) -> int:
        is_mistake = self.run.updates_at(run_position) > self.run.updates_at(run_position - 1)
        return 2 * run_position - (is_mistake and not mended)

    def mark_at(self, position: int) -> int:
        if position >= self.end:
            return self.marks
        return 2 * self.run.updates_at((position + 1) // 2) - position % 2

    def position_of(self, mark: int) -> int:
        if mark >= self.marks:
            return self.end
        return max(0, 2 * self.run.position_of((mark + 1) // 2) - mark % 2)

    def step(self, position: int, unit: str, count: int) -> int:
        if unit == "update":
            mark = self.mark_at(position)
            past_mark = count < 0 and self.position_of(mark) != position
            return self.position_of(mark + past_mark + count)
        if unit == "pass":
            return 2 * self.run.step((position + (count < 0)) // 2, unit, count)
        for _ in range(abs(count)):
            position = min(max(position + (1 if count > 0 else -1), 0), self.end)
            if position % 2 and self.at((position + 1) // 2, mended=False) != position:
                position += 1 if count > 0 else -1  # a check that is no mistake has one beat
        return position

    def caption(self, position: int) -> Markup:
        """It keeps the number of updates for the end, unless it `tells_total`."""
        with_total = self.tells_total or position == self.end
        if not (position or with_total):
            return Markup("No point checked yet")
        noun = "mistake" if position % 2 else "update"
        return self.run.caption((position + 1) // 2, noun, with_total)


def _as_fields(position: int | None) -> dict[str, object]:
    if position is None:
        return {"position": None, "mended": True}
    return {"position": (position + 1) // 2, "mended": position % 2 == 0}


def _beats(now: Now, tells_total: bool = False) -> Beats | None:
    timeline = now.result.timeline if now.result else None
    return Beats(timeline, tells_total) if timeline else None


def _beats_so_far(now: Now) -> Beats | None:
    """They reach the next mistake, even before the run is finished."""
    step = present_moment(now)
    return Beats(timeline_of(step.run)) if step else None


def _position(now: Now) -> int | None:
    state, beats = now.state, _beats_so_far(now)
    if beats is None:
        return None if state.position is None else 2 * state.position
    return beats.at(resolved(state.position, beats.run), state.mended)


def playback(
    tells_total: Callable[[State], bool], applies: Callable[[State], bool] = lambda _state: True
) -> Playback[State, Any]:
    """All of these share one bar."""
    return Playback(
        UNITS,
        lambda now: _beats(now, tells_total(now.state)),
        _position,
        _as_fields,
        presses_per_step=2,
        applies=applies,
    )


def seek_update(update: float) -> Seek:
    """To the correction of the update with the nearest number."""
    return Seek(2 * round(update))


def next_mark(now: Now) -> int:
    """That of the next mistake or correction. After the end comes the start."""
    beats = _beats_so_far(now)
    return (beats.mark_at(_position(now) or 0) + 1) % (beats.marks + 1) if beats else 0


def fields_at_mark(now: Now, mark: int) -> dict[str, object]:
    """Where seeking this mark leads, for a page that has no playback bar. There must be a run."""
    beats = _beats_so_far(now)
    assert beats
    return _as_fields(beats.position_of(mark) if mark < beats.marks else None)
