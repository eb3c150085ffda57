"""The pages of evidence beside the perceptron's canvas."""

from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from statlearn_app.drawing.gram import gram_block
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit import margin_table
from statlearn_app.labkit.point_lab import PointLabView
from statlearn_app.labs.perceptron import (
    dual,
    model,
    neuron,
    update_table,
    working,
)
from statlearn_app.labs.perceptron.model import Result, RunMoment, State, margins
from statlearn_app.runtime.motion import Move
from statlearn_app.text.markup import Markup
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.controls.uncut_table import UncutTable
from statlearn_app.widgets.layout import column, row
from statlearn_app.widgets.plot.heat_map import HeatMap
from statlearn_app.widgets.plot.sketch import Sketch
from statlearn_app.widgets.typeset.labels import FittedLabel, Hint
from statlearn_core.kernels import Linear
from statlearn_core.perceptron import Run

_MARGINS = (0, 6, 0, 0)
_NEXT = {"start": "Start", "mistake": "Correct it", "end": "Back to the start"}


class StepPage:
    def __init__(self, view: PointLabView[State, Result], go_on: Action) -> None:
        self._go_on, self.button = go_on, view.setting(text_button(go_on))
        self.button.setObjectName("primary")
        self.with_arithmetic = False  # where the headline does not show it
        self.pseudocode, self.arithmetic = FittedLabel(6), FittedLabel(4)
        self.margins, self._spring = Table("Margins"), QWidget()
        self.margins.setToolTip(margin_table.EXPLANATION)
        parts = self.pseudocode, self.arithmetic, (self.margins, 1), (self._spring, 1)
        self.neuron = NeuronPage(view)
        pages = column(*parts, margins=_MARGINS, gap=8), self.neuron.widget
        self.views = view.paged(model.STEP_VIEWS, *pages, field="step_view")
        self.widget = column(self.button, (self.views, 1), margins=(0, 10, 0, 0), gap=4)

    def show(self, state: State, result: Result | None, step: RunMoment | None) -> None:
        beat = step.beat if step else "start" if state.position == 0 else "update"
        self._go_on.setText(_NEXT.get(beat, "Find the next mistake"))
        self._go_on.setEnabled(bool(len(state.points)))
        if self.views.currentIndex():
            self.neuron.show(state, step)
            return
        self.pseudocode.show_markup(working.pseudocode(state, step))
        wide = state.points.dimension > 4
        self.arithmetic.set_lines(4 if self.with_arithmetic or beat == "end" else 1 + wide)
        board = working.board(state, step, self.with_arithmetic) if step else []
        self.arithmetic.show_markup(Markup("<br>".join(board)))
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


class NeuronPage:
    """It shows the point that is being tested, or between tests the selected one."""

    def __init__(self, view: PointLabView[State, Result]) -> None:
        self._canvas = view.canvas
        self._fired: neuron.Firing | None = None
        self._place: object = None
        self.sketch, self.words = Sketch("The neuron", bare=True), FittedLabel(3)
        self.flow = Move(view, 600)
        self.widget = column((self.sketch, 1), self.words, margins=_MARGINS)
        for signal in (self.flow.valueChanged, self.flow.finished):
            signal.connect(self._draw)

    def show(self, state: State, step: RunMoment | None) -> None:
        chosen = [at for at in self._canvas.selection[:1].tolist() if at < len(state.points)]
        point = step.check.point if step and step.check else chosen[0] if chosen else 0
        self._fired = neuron.firing(state, step, point) if step else None
        self.words.show_markup(neuron.sentence(state, self._fired) if self._fired else Markup(""))
        if self._place != (place := (state.position, state.mended)):
            self._place = place
            self.flow.stop()
            self.flow.begin()
        self._draw()

    def _draw(self) -> None:
        picture = neuron.diagram(self._fired, self.flow.done) if self._fired else []
        self.sketch.draw(PointSet.of([]), picture, neuron.BOX)


class UpdatesPage(QObject):
    chosen = Signal(int)  # an update, counted from 1

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._listed: tuple[State, Run] | None = None
        self.table = UncutTable("All updates")
        self.table.setCursor(Qt.CursorShape.PointingHandCursor)
        for signal in (self.table.clicked, self.table.activated):
            signal.connect(lambda index: self.chosen.emit(index.row() + 1))
        self.copy = Action(parent, "Copy", self._copy)
        advice = Hint()
        advice.show_markup(Markup("The score is w·x + b before the update."))
        self.widget = column(
            (self.table, 1), row((advice, 1), text_button(self.copy)), margins=_MARGINS
        )

    def show(self, state: State, result: Result | None, step: RunMoment | None) -> None:
        if step and not (self._listed and self._listed[1] is step.run):
            self._cells = lru_cache(200)(partial(update_table.cells, state, step.run))
        self._listed = (state, step.run) if step else None
        self.copy.setEnabled(step is not None)
        if step is None:
            self.table.clear_rows()
            return
        now = step.updates - (step.beat != "mistake")
        self.table.show_rows(
            update_table.HEADERS, len(step.run.mistakes), self._cells, now if now >= 0 else None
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

    def show(self, state: State, result: Result | None, step: RunMoment | None) -> None:
        self.test.show_markup(dual.test(state, step) if step else Markup(""))
        self.weights.show_markup(dual.weights(state, step) if step else Markup(""))
        if step is None:
            self.gram.show_block(None)
            self.alphas.clear_rows()
            return
        lit, size = step.check.point if step.check else None, len(state.points)
        self.gram.show_block(gram_block(state.points, np.arange(size), Linear(), lit))
        rows = partial(dual.row, state, step, step.run.history.counts(step.updates))
        self.alphas.show_rows(dual.HEADERS, size, rows, lit, {1: 2.2})
