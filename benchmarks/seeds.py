"""Rows that give the median and the worst of several seeds. A target is for the worst.

A row without a target is a plain figure, for a contributor to compare before and after a change.
"""

import time
from collections.abc import Sequence
from statistics import median

from threadpoolctl import threadpool_limits

from benchmarks.measuring import Row, Work, ms, peak_bytes

Times = tuple[float, float]  # ours and theirs

_MOST_ROUNDS, _SECONDS = 15, 0.6


def _processor_seconds(work: Work) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def race(ours: Work, theirs: Work) -> Times:
    """The medians, taking turns. A side that has used its time sits out the later rounds."""
    mine: list[float] = []
    others: list[float] = []
    with threadpool_limits(1):  # a BLAS thread that waits would be charged for it
        for work, times in [(ours, mine), (theirs, others)] * _MOST_ROUNDS:
            if sum(times) < _SECONDS:
                times.append(_processor_seconds(work))
    return median(mine), median(others)


def _times(ratio: float) -> str:
    digits = 3 if 10 <= ratio < 20 else 2
    return f"{float(f'{ratio:.{digits}g}'):,g}×"


def _row(
    work: str,
    rival: str,
    times: list[Times],
    result: str,
    target: str = "",
    met: bool | None = None,
) -> Row:
    ours, theirs = map(median, zip(*times, strict=True))
    return Row(work, ms(ours), f"{rival}: {ms(theirs)}", result, target, met)


def within_over(work: str, rival: str, times: list[Times], most: float | None = None) -> Row:
    ratios = [ours / theirs for ours, theirs in times]
    result = f"{_times(median(ratios))} the time, worst {_times(max(ratios))}"
    if most is None:
        return _row(work, rival, times, result)
    return _row(work, rival, times, result, f"≤ {most:,}×", max(ratios) <= most)


def faster_over(work: str, rival: str, times: list[Times], least: float | None = None) -> Row:
    ratios = [theirs / ours for ours, theirs in times]
    result = f"{_times(median(ratios))} faster, worst {_times(min(ratios))}"
    if least is None:
        return _row(work, rival, times, result)
    return _row(work, rival, times, result, f"≥ {least:,}×", min(ratios) >= least)


def tenfold(work: str, usual: str, pairs: Sequence[tuple[Work, Work]], power: int) -> Row:
    """Each pair is a job at ten times its usual size, and at that size. Cost may go as `power`."""
    times = [race(*pair) for pair in pairs]
    ratios = [large / small for large, small in times]
    slowest = pairs[ratios.index(max(ratios))]
    memory = peak_bytes(slowest[0]) / peak_bytes(slowest[1])
    most = 1.5 * 10**power  # the slack is for processor caches
    result = (
        f"{_times(median(ratios))} the time, worst {_times(max(ratios))}; {_times(memory)} memory"
    )
    return _row(work, usual, times, result, f"≤ {most:,.0f}×", max(*ratios, memory) <= most)
