"""What the lab needs to show one experiment."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.drawing.shapes import Picture
from statlearn_app.labs.experiments.state import State
from statlearn_app.labs.experiments.stories.cells import NONE
from statlearn_app.text.markup import Markup, Verdict
from statlearn_core.arrays import Floats
from statlearn_core.experiments import Experiment


@dataclass(frozen=True)
class Setting:
    """A field of the state: a slider with these stops, a choice of these options, or a switch."""

    field: str
    caption: str
    stops: Sequence[float] = ()
    options: Mapping[Any, str] | None = None
    applies: Callable[[State], bool] = lambda _state: True
    edit: Callable[[State, Any], State] | None = None  # where other fields change with it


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
    words: Markup
    chart: ChartSpec | None
    findings: list[Finding]
    picture: Picture = field(default_factory=list)
    around: Floats | None = None
    text: Markup = Markup("")  # in the chart's place


@dataclass(frozen=True)
class Layout:
    """It follows from the state alone, so that nothing shifts under the mouse."""

    shares: tuple[int, int] = (2, 3)  # of the width: the picture's, and the chart's or the text's
    beside: Literal["chart", "text", "nothing"] = "chart"
    findings: int = 3


@dataclass(frozen=True)
class Story:
    title: str
    about: Markup | Callable[[State], Markup]
    settings: Sequence[Setting]
    experiment: Callable[[State], Experiment]
    report: Callable[[State, Any, Floats, Any], Report]  # of the experiment, its rows, its last
    layout: Callable[[State], Layout] = lambda _state: Layout()
    # Words and a picture in the unit square that keep up with the mouse, as they need one trial.
    live: Callable[[State], tuple[Markup, Picture]] | None = None
