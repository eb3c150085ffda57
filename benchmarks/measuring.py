"""Timing two things in turn, and the rows of the table."""

import statistics
import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import dataclass

Work = Callable[[], object]


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    beside: str
    result: str
    target: str
    met: bool | None

    def markdown(self, verdict: str = "") -> str:
        verdict = verdict or {True: "yes", False: "**no**", None: ""}[self.met]
        cells = self.work, self.ours, self.beside, self.result, self.target, verdict
        return f"| {' | '.join(cells)} |"


Rows = Iterator[Row]


def ms(seconds: float) -> str:
    return f"{float(f'{1000 * seconds:.3g}'):,g} ms"


def mb(size: float) -> str:
    return f"{size / 1e6:.1f} MB"


def seconds_for(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_turn(ours: Work, theirs: Work, rounds: int = 15) -> tuple[float, float]:
    """The two medians. Taking turns spreads the machine's noise over both."""
    times = [(seconds_for(ours), seconds_for(theirs)) for _ in range(rounds)]
    return statistics.median(t[0] for t in times), statistics.median(t[1] for t in times)


def peak_bytes(work: Work) -> int:
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def faster(work: str, rival: str, times: tuple[float, float], least: float) -> Row:
    ratio = times[1] / times[0]
    result = f"{ratio:,.{0 if ratio > 20 else 1}f}× faster"
    return Row(
        work, ms(times[0]), f"{rival}: {ms(times[1])}", result, f"≥ {least:,}×", ratio >= least
    )


def within(work: str, rival: str, times: tuple[float, float], most: float) -> Row:
    ratio = times[0] / times[1]
    beside = f"{rival}: {ms(times[1])}"
    return Row(work, ms(times[0]), beside, f"{ratio:.2f}×", f"≤ {most}×", ratio <= most)


def require_same(agree: object, what: str) -> None:
    if not agree:
        raise SystemExit(f"The two sides disagree on {what}.")
