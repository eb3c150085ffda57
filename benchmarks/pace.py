"""Limits in milliseconds, scaled to this machine by matplotlib's perceptron frame."""

import statistics
from collections.abc import Sequence

from benchmarks.driving import lab_with, separable
from benchmarks.measuring import Row, ms, seconds_for
from benchmarks.replica import Replica

_USUAL_FRAME = 0.074  # seconds, on the machine for which the limits are stated


def frame() -> float:
    """Its seconds. Measure it next to the work, since a virtual machine's speed drifts."""
    with lab_with("perceptron", separable(1000), position=None) as window:
        replica = Replica(window.view)
        seconds = statistics.median(seconds_for(replica.redraw) for _ in range(15))
        replica.close()
    return seconds


def in_frames(work: str, times: Sequence[float], one_frame: float, most: float) -> Row:
    """The worst of the times may last so many of matplotlib's frames."""
    worst = max(times) / one_frame
    ours = ms(statistics.median(times)) + (f", worst {ms(max(times))}" if times[1:] else "")
    beside = f"matplotlib: {ms(one_frame)}"
    return Row(work, ours, beside, f"{worst:.1f} frames", f"≤ {most:g}", worst <= most)


def slowness() -> float:
    return frame() / _USUAL_FRAME


def timed(work: str, times: Sequence[float], slow: float, limit: float) -> Row:
    """The worst must meet the limit."""

    def told(scale: float) -> str:
        worst = f", worst {ms(max(times) / scale)}" if len(times) > 1 else ""
        return ms(statistics.median(times) / scale) + worst

    return Row(
        work,
        told(1),
        f"matplotlib: {ms(slow * _USUAL_FRAME)}",
        f"scaled: {told(slow)}",
        f"≤ {ms(limit)}",
        max(times) / slow <= limit,
    )
