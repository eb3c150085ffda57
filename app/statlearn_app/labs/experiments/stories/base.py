"""What the lab needs to show one experiment."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.drawing.shapes import Picture
from statlearn_app.labs.experiments.state import State
from statlearn_app.labs.experiments.stories.cells import NONE
from statlearn_app.text.markup import Verdict
from statlearn_core.arrays import Floats
from statlearn_core.experiments import Experiment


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
    report: Callable[[State, Any, Floats, Any], Report]  # of the experiment, its rows, its last
