"""Pauses, in units of the time that matplotlib takes to draw the perceptron's frame."""

import statistics
from collections.abc import Sequence

from benchmarks.driving import lab_with, separable
from benchmarks.measuring import Row, ms, seconds_for
from benchmarks.replica import Replica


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
