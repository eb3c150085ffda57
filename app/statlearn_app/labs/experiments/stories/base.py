"""What the lab needs to show one experiment."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, ROUND_FLOOR
from typing import Any

import numpy as np

from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.drawing.shapes import Picture
from statlearn_app.drawing.ticks import round_stops
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Verdict
from statlearn_app.text.numbers import rounded, short
from statlearn_core.arrays import Bools, Floats
from statlearn_core.estimation import binomial_interval, mean_interval
from statlearn_core.experiments import Experiment

NONE = "–"
_NEGLIGIBLE = 1e-99


@dataclass(frozen=True)
class Setting:
    """A field of the state: a slider with these stops, or a choice of these options."""

    field: str
    caption: str
    stops: Sequence[float] = ()
    options: Mapping[str, str] | None = None
    applies: Callable[[State], bool] = lambda _state: True


@dataclass(frozen=True)
class Finding:
    quantity: str
    observed: str
    exact: str = NONE
    bound: str = NONE


@dataclass(frozen=True)
class Report:
    """The last trial, as words and as a picture within `around`; then all the trials."""

    verdict: Verdict
    words: str
    chart: ChartSpec
    findings: list[Finding]
    picture: Picture = field(default_factory=list)
    around: Floats | None = None


@dataclass(frozen=True)
class Story:
    title: str
    about: str
    settings: Sequence[Setting]
    experiment: Callable[[State], Experiment]
    report: Callable[
        [State, Any, Floats, Any], Report
    ]  # from the experiment, its rows, its last trial


def whole_stops(lowest: int, highest: int) -> list[int]:
    return sorted({round(stop) for stop in round_stops(lowest, highest)})


def rate(happened: Bools) -> str:
    low, high = binomial_interval(int(happened.sum()), len(happened))
    return _with_interval(float(happened.mean()), low, high)


def _with_interval(value: float, low: float, high: float) -> str:
    return f"{short(value, 3)} ({short(low, 3, ROUND_FLOOR)} to {short(high, 3, ROUND_CEILING)})"


def mean(values: Floats) -> str:
    if len(values) < 2:
        return short(values[0], 3)
    if not np.ptp(values):
        return f"{short(values[0], 3)} (in every trial)"
    low, high = mean_interval(values)
    return _with_interval(float(values.mean()), max(low, 0), high)


def exactly(value: float, digits: int = 4) -> str:
    """A positive quantity, which may have underflowed, short enough for a cell."""
    if value < _NEGLIGIBLE:
        return "≈ 0"
    return short(rounded(value, 12), digits if value >= 1e-5 else 2)


def chance_bound(value: float) -> str:
    if value < _NEGLIGIBLE:
        return exactly(value)
    return f"≤ {exactly(value).replace(',', '')}" + (", vacuous" if value >= 1 else "")


def logs(values: Sequence[float] | Floats) -> Floats:
    """log₁₀, with zero far below any chart."""
    return np.log10(np.maximum(values, 1e-300))
