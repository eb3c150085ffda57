"""The pages of evidence beside the perceptron's canvas."""

from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from statlearn_app.drawing.gram import gram_block
from statlearn_app.labkit import margin_table
from statlearn_app.labs.perceptron import charts, dual, outcome, update_table, working
from statlearn_app.labs.perceptron.model import Result, State, Step, margins
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.layout import column, row
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.plot.heat_map import HeatMap
from statlearn_app.widgets.typeset.formula import Formula
from statlearn_app.widgets.typeset.labels import FittedLabel, Hint
from statlearn_core.kernels import Linear
from statlearn_core.perceptron import Run

_MARGINS = (0, 6, 0, 0)
_NEXT = {"start": "Start", "mistake": "Correct it", "end": "Back to the start"}


class StepPage:
    def __init__(self, go_on: Action) -> None:
        self._go_on, self.button = go_on, text_button(go_on)
        self.button.setObjectName("primary")
        self.with_arithmetic = False  # where the headline does not show it
        self.pseudocode, self.arithmetic = FittedLabel(6), FittedLabel(4)
        self.margins, self._spring = Table("Margins"), QWidget()
        self.margins.setToolTip(margin_table.EXPLANATION)
        parts = self.button, self.pseudocode, self.arithmetic, (self.margins, 1), (self._spring, 1)
        self.widget = column(*parts, margins=(0, 10, 0, 0), gap=8)

    def show(self, state: State, result: Result | None, step: Step | None) -> None:
        beat = step.beat if step else "start" if state.position == 0 else "update"
        self._go_on.setText(_NEXT.get(beat, "Find the next mistake"))
        self._go_on.setEnabled(bool(len(state.points)))
        self.pseudocode.show_markup(working.pseudocode(state, step))
        wide = state.points.dimension > 4
        self.arithmetic.set_lines(4 if self.with_arithmetic or beat == "end" else 1 + wide)
        board = working.board(state, step, self.with_arithmetic) if step else []
        self.arithmetic.show_markup("<br>".join(board))
        blank = beat == "start" and state.starts_at_zero and not state.overview
        self.margins.setVisible(not blank)
        self._spring.setVisible(blank)
        if step is None:
            self.margins.clear_rows()
            return
        rows = partial(margin_table.row, state.points, margins(step, step.shown), wrong=step.wrong)
        lit = step.check.point if step.check else None
        self.margins.show_rows(
            margin_table.HEADERS, len(state.points), rows, lit, margin_table.WIDTHS
        )


class UpdatesPage(QObject):
    chosen = Signal(int)  # an update, counted from 1

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._listed: tuple[State, Run] | None = None
        self.table = Table("All updates")
        self.table.setCursor(Qt.CursorShape.PointingHandCursor)
        for signal in (self.table.clicked, self.table.activated):
            signal.connect(lambda index: self.chosen.emit(index.row() + 1))
        self.copy = Action(parent, "Copy", self._copy)
        advice = Hint()
        advice.show_markup("The score is w·x + b before the update.")
        self.widget = column(
            (self.table, 1), row((advice, 1), text_button(self.copy)), margins=_MARGINS
        )

    def show(self, state: State, result: Result | None, step: Step | None) -> None:
        if step and not (self._listed and self._listed[1] is step.run):
            self._cells = lru_cache(200)(partial(update_table.cells, state, step.run))
        self._listed = (state, step.run) if step else None
        self.copy.setEnabled(step is not None)
        if step is None:
            self.table.clear_rows()
            return
        now = step.updates - (step.beat != "mistake")
        widths = {0: 1.6 + 0.7 * len(str(len(step.run.mistakes))), 1: 4.2, 2: 5.4, 4: 5.4}
        self.table.show_rows(
            update_table.HEADERS,
            len(step.run.mistakes),
            self._cells,
            now if now >= 0 else None,
            widths,
        )

    def _copy(self) -> None:
        if self._listed:
            QApplication.clipboard().setText(update_table.updates_as_text(*self._listed))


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
        self.formula.show_latex(outcome.BOUND_FORMULAS[state.bias])
        self._symbols.show_markup(outcome.bound_symbols(state))
        guarantee = result.guarantee if result else None
        self.numbers.show_markup(outcome.bound_numbers(state, guarantee))
        self.progress.show_markup(
            outcome.progress(step.updates, guarantee) if step and guarantee else ""
        )
        bound = guarantee.bound if guarantee else None
        self._gauge.setVisible(bound is not None)
        self._gauge.setValue(round(1000 * step.updates / bound) if step and bound else 0)
        self.chart.show_chart(charts.error_chart(result, step) if result and step else None)
