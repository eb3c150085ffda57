"""The pages of evidence beside the perceptron's canvas."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QProgressBar

from statlearn_app.drawing.gram import gram_block
from statlearn_app.labkit import margin_table
from statlearn_app.labs.perceptron import dual, narration, picture, working
from statlearn_app.labs.perceptron.model import Result, State, Step, margins
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.layout import column, row
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.plot.heat_map import HeatMap
from statlearn_app.widgets.typeset.formula import Formula
from statlearn_app.widgets.typeset.labels import FittedLabel
from statlearn_core.kernels import Linear


class StepPage:
    def __init__(self) -> None:
        self.pseudocode, self.arithmetic = FittedLabel(6), FittedLabel(4)
        self.margins = Table("Margins after this step")
        self.margins.setToolTip(margin_table.EXPLANATION)
        self.widget = column(
            self.pseudocode, self.arithmetic, (self.margins, 1), margins=(0, 6, 0, 0), gap=3
        )

    def show(self, state: State, result: Result | None, step: Step | None) -> None:
        self.pseudocode.show_markup(working.pseudocode(state, step))
        self.arithmetic.show_markup(working.arithmetic(state, step) if step else "")
        if step is None:
            self.margins.clear_rows()
            return
        rows = partial(margin_table.row, state.points, margins(step, step.after))
        lit = step.check.point if step.check else None
        self.margins.show_rows(
            margin_table.HEADERS, len(state.points), rows, lit, margin_table.WIDTHS
        )


class DualPage:
    def __init__(self) -> None:
        self.test, self.weights = FittedLabel(3), FittedLabel(3)
        self.gram, self.alphas = HeatMap("Gram matrix"), Table("Each point's α")
        both = row((self.gram, 5), (self.alphas, 3))
        self.widget = column(self.test, self.weights, (both, 1), margins=(0, 6, 0, 0), gap=3)

    def show(self, state: State, result: Result | None, step: Step | None) -> None:
        self.test.show_markup(dual.test(state, step) if step else "")
        self.weights.show_markup(dual.weights(state, step) if step else "")
        if step is None:
            self.gram.show_block(None)
            self.alphas.clear_rows()
            return
        lit, size = step.check.point if step.check else None, len(state.points)
        self.gram.show_block(gram_block(state.points, np.arange(size), Linear(), lit))
        rows = partial(dual.row, state, step, step.run.history.counts(step.updates))
        self.alphas.show_rows(dual.HEADERS, size, rows, lit, {1: 2.2})


class BoundPage:
    def __init__(self) -> None:
        self.formula = Formula(3.4, 1.2)
        self.numbers, self.progress = FittedLabel(), FittedLabel()
        self._symbols = FittedLabel(2, 0.93, colour="muted")
        self._gauge = QProgressBar(textVisible=False, maximum=1000)
        self.chart = Chart("Mistakes left after each update", pickable=True)
        self.widget = column(
            self.formula,
            self.numbers,
            self._symbols,
            row((self.progress, 2), (self._gauge, 1)),
            (self.chart, 1),
            margins=(0, 4, 0, 0),
            gap=4,
        )

    def show(self, state: State, result: Result | None, step: Step | None) -> None:
        self.formula.show_latex(narration.BOUND_FORMULAS[state.bias])
        self._symbols.show_markup(narration.bound_symbols(state))
        guarantee = result.guarantee if result else None
        self.numbers.show_markup(narration.bound_numbers(state, guarantee) if guarantee else "")
        self.progress.show_markup(
            narration.progress(step.updates, guarantee) if step and guarantee else ""
        )
        bound = guarantee.bound if guarantee else None
        self._gauge.setVisible(bound is not None)
        self._gauge.setValue(round(1000 * step.updates / bound) if step and bound else 0)
        self.chart.show_chart(picture.error_chart(result, step) if result and step else None)
