"""The widgets of the page on margin as capacity."""

import math

from msgspec.structs import replace

from statlearn_app.labkit.lab_view import LabView
from statlearn_app.labs.margins.capacity import figures, sentences
from statlearn_app.labs.margins.census import Census, count
from statlearn_app.labs.margins.model import CAPACITY_PAGE, Result, State
from statlearn_app.text.markup import Markup
from statlearn_app.widgets.layout import column
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.typeset.labels import FittedLabel
from statlearn_core import InputError
from statlearn_core.exact.points import ExactPoints
from statlearn_core.theory.margin_capacity import MOST_POINTS

_LENGTHS = [step / 20 for step in (*range(40), *range(40, 101, 2))]
_FEATURES = [0, 1, 2, 3, 5, 10, 20, 50, *(10**power for power in range(2, 7))]
_LAW = Markup(
    "Within radius R, margin γ shatters at most about <b>R²/γ²&nbsp;+&nbsp;1</b> points, for any N."
)


class CapacityPage:
    def __init__(self, view: LabView[State, Result]) -> None:
        self._view = view
        self.required = view.slider("required", _LENGTHS)
        self.irrelevant = view.slider("irrelevant", _FEATURES)
        self.padding = view.slider("padding", _LENGTHS)
        self._form = view.form("required", "irrelevant", "padding")
        self.chart = Chart("Labellings that survive a margin", pickable=True)
        self.chart.picked.connect(self._require)
        law, self.bound = FittedLabel(2), FittedLabel(3)
        law.show_markup(_LAW)
        self.widget = column(self._form, (self.chart, 1), law, self.bound, margins=(0, 6, 0, 0))
        self.export = view.add_export("Every labelling's margin as CSV", "capacity.csv", self._csv)

    def show(self, state: State, census: Census | None) -> None:
        self.export.setEnabled(census is not None and census.margins is not None)
        if state.page == CAPACITY_PAGE:
            self.padding.setEnabled(state.irrelevant > 0)
            self.chart.show_chart(figures.chart(state, census) if census else None)
            self.bound.show_markup(sentences.bound(state, census) if census else Markup(""))

    def _require(self, gamma: float, _count: float, drag: object) -> None:
        """In about a hundred round steps across the chart."""
        places = 2 - math.floor(math.log10(self.chart.spec.across.high))
        required = min(max(round(float(gamma), places), 0) + 0.0, 1e100)
        view = self._view
        view.document.edit(replace(view.state, required=required), "Change margin γ", drag)

    def _csv(self) -> bytes:
        state, result = self._view.state, self._view.result
        if not 0 < len(state.points) <= MOST_POINTS:
            raise InputError(sentences.TOO_MANY)
        census = result.census if result else None
        if census is None or census.margins is None:
            *_, census = count(ExactPoints(state.points.xy), state.padded_by)
        return sentences.csv(state, census)
