"""The mistake bound, its proof, and its indifference to the number of features."""

from PySide6.QtWidgets import QProgressBar

from statlearn_app.drawing.ticks import whole_stops
from statlearn_app.labkit.lab_view import LabView
from statlearn_app.labs.perceptron import charts, many_features, model, outcome, proof
from statlearn_app.labs.perceptron.model import Result, RunMoment, State
from statlearn_app.text.markup import Markup
from statlearn_app.widgets.layout import column, row
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.typeset.formula import Formula
from statlearn_app.widgets.typeset.labels import FittedLabel

_MARGINS = (0, 4, 0, 0)


class BoundPage:
    def __init__(self, view: LabView[State, Result]) -> None:
        self.formula = Formula(3.4, 1.2)
        self.numbers, self.progress = FittedLabel(), FittedLabel()
        self._symbols = FittedLabel(3, 0.93, colour="muted")
        self._gauge = QProgressBar(textVisible=False, maximum=1000)
        self.chart = Chart("Mistakes left after each update", pickable=True)
        so_far = row((self.progress, 5), (self._gauge, 1))
        parts = self.formula, self.numbers, self._symbols, so_far, (self.chart, 1)
        self.proof, self.padding = ProofPage(), PaddingPage(view)
        pages = column(*parts, margins=_MARGINS, gap=4), self.proof.widget, self.padding.widget
        self.widget = view.paged(model.BOUND_VIEWS, *pages, field="bound_view")

    def show(self, state: State, result: Result | None, step: RunMoment | None) -> None:
        if state.bound_view != model.BOUND:
            (self.proof if state.bound_view == model.PROOF else self.padding).show(
                state, result, step
            )
            return
        self.formula.show_latex(outcome.BOUND_FORMULAS[state.bias])
        self._symbols.show_markup(outcome.bound_symbols(state))
        guarantee = result.guarantee if result else None
        self.numbers.show_markup(outcome.bound_numbers(state, guarantee))
        self.progress.show_markup(
            outcome.progress(step.updates, guarantee) if step and guarantee else Markup("")
        )
        bound = guarantee.bound if guarantee else None
        self._gauge.setVisible(bound is not None)
        self._gauge.setValue(round(1000 * step.updates / bound) if step and bound else 0)
        self.chart.show_chart(charts.error_chart(result, step) if result and step else None)


class ProofPage:
    def __init__(self) -> None:
        self.setting, self.lines = FittedLabel(3, 0.93, colour="muted"), FittedLabel(4)
        self.chart = Chart("The proof on this run")
        self.widget = column(self.setting, self.lines, (self.chart, 1), margins=_MARGINS, gap=4)

    def show(self, state: State, result: Result | None, step: RunMoment | None) -> None:
        self.setting.show_markup(proof.setting(state))
        self.lines.show_markup(proof.lines(state))
        self.chart.show_chart(proof.chart(result, step) if result and step else None)


class PaddingPage:
    def __init__(self, view: LabView[State, Result]) -> None:
        self.features = view.slider("padding", whole_stops(0, 6))
        self.length = view.slider("padding_length", [step / 2 for step in range(1, 21)])
        explanation = FittedLabel(3, 0.93, colour="muted")
        explanation.show_markup(many_features.EXPLANATION)
        self.chart = Chart("Updates by the number of features", pickable=True)
        parts = explanation, view.form("padding", "padding_length"), (self.chart, 1)
        self.widget = column(*parts, margins=_MARGINS, gap=4)

    def show(self, state: State, result: Result | None, step: RunMoment | None) -> None:
        runs = result.padded if result else None
        self.chart.show_chart(many_features.chart(state, runs) if runs else None)
