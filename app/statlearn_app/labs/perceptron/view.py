"""The perceptron lab's widgets."""

from decimal import Decimal
from functools import partial

import numpy as np
from msgspec.structs import replace
from PySide6.QtGui import QImage

from statlearn_app.contract.run_timeline import UNITS
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.linear_examples import LINEAR_EXAMPLES
from statlearn_app.labkit.point_lab import PointLabView
from statlearn_app.labs.perceptron import model, narration, picture
from statlearn_app.labs.perceptron.model import Result, State
from statlearn_app.labs.perceptron.narration import Change
from statlearn_app.labs.perceptron.panels import BoundPage, DualPage, StepPage
from statlearn_app.labs.perceptron.update_table import updates_as_csv, updates_as_latex
from statlearn_app.text.markup import Verdict
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.controls.form import Form, caption
from statlearn_app.widgets.controls.layer_menu import LayerMenu
from statlearn_app.widgets.export import figures
from statlearn_app.widgets.layout import column, row
from statlearn_core.arrays import Floats
from statlearn_core.perceptron import Run
from statlearn_core.progress import report

_MOST_FRAMES = 100
_BIAS_RULES = {"radius": "ηyR² (lecture)", "unit": "ηy (textbooks)", "none": "none: b = 0"}
_ORDERS = {
    "cyclic": "in order",
    "shuffled": "shuffled each pass",
    "random_mistake": "a random mistake",
}


class View(PointLabView[State, Result]):
    def __init__(self) -> None:
        super().__init__(model, LINEAR_EXAMPLES)
        self._change: tuple[object, Change] | None = None  # with the inputs that it led to
        self.playback = self.playback_bar("position", UNITS)
        self.steps, self.bound, self.dual = StepPage(), BoundPage(), DualPage()
        self.bound.chart.picked.connect(self._seek_update)
        self._pages = self.steps, self.bound, self.dual
        self.pages = self.paged(model.PAGES, *(page.widget for page in self._pages))
        layers = self.bind(LayerMenu(picture.LAYERS), "hidden", "Show or hide")
        self.pages.setCornerWidget(self.setting(layers))
        self._add_exports()
        self.arrange_around_canvas(
            column(self._settings_form(), (self.pages, 1), gap=4), self.playback
        )

    def _add_exports(self) -> None:
        self._run_exports = [
            self.add_export("The run as an animated GIF", "perceptron.gif", self._as_gif),
            self.add_export(
                "The updates as CSV", "updates.csv", lambda: updates_as_csv(self.state, self._run)
            ),
            self.add_export(
                "The updates as a LaTeX table",
                "updates.tex",
                lambda: updates_as_latex(self.state, self._run),
            ),
        ]

    @property
    def _run(self) -> Run:
        assert self.lab.result and self.lab.result.run
        return self.lab.result.run

    def _as_gif(self) -> bytes:
        """One frame an update, or of a long run an even selection."""
        from statlearn_app.widgets.export.animation import as_gif

        timeline, start = self.lab.result.timeline if self.lab.result else None, self.state.position
        assert timeline
        marks = np.unique(np.linspace(0, timeline.marks, _MOST_FRAMES).round().astype(int)).tolist()

        def frame(mark: int) -> QImage:
            report(mark / timeline.marks)
            self.playback.seek(mark)
            return figures.as_image(self.canvas, 900)

        try:
            return as_gif(map(frame, marks), 700 if len(marks) <= 30 else 200)
        finally:
            self.browse(position=start)

    def _settings_form(self) -> Form:
        self.bias, self.order = self.choice("bias", _BIAS_RULES), self.choice("order", _ORDERS)
        self.eta = self.bind(NumberField(model.RANGES["eta"], 4), "eta", edit=self._with_eta)
        self.seed, self.budget = self.seed_field(), self.number("budget")
        self.budget.setToolTip("The most updates that a run may make")
        self.scalers = [
            text_button(Action(self, text, partial(self._scale, Decimal(factor))))
            for text, factor in (("÷10", "0.1"), ("×10", "10"))
        ]
        self.pocket = self.switch("pocket")
        self.pocket.setToolTip("Keep the weights with the fewest mistakes so far")
        form = self.setting(Form())
        form.add("Example", self.examples)
        form.add("Bias step", (self.bias, 1), caption(" η"), self.eta)
        form.add("Visit", (self.order, 1), self.seed, self.pocket)
        self.controls["scale"] = scale = row(*self.scalers)
        form.add("Budget", (self.budget, 1), caption(" Scale data"), scale)
        return form

    def present(self, state: State, result: Result | None) -> Verdict:
        step = model.step_at(result, state.position)
        named = [step.check.point] if step and step.check else []
        if result and result.guarantee.witness:
            named += result.guarantee.witness.indices
        self.draw(
            picture.scene(state, result, step) if result else [], named, picture.sizes(state, step)
        )
        for action in self._run_exports:
            action.setEnabled(step is not None)
        self.seed.setVisible(state.order != "cyclic")
        self.playback.show_position(result.timeline if result else None, state.position)
        self._pages[self.pages.currentIndex()].show(state, result, step)
        if self._change and self._change[0] != model.run_inputs(state):
            self._change = None
        verdict = narration.verdict(state, result, self._change[1] if self._change else None)
        return narration.with_pocket(verdict, state, result, step) if result and step else verdict

    def with_new_points(self, points: PointSet) -> State:
        self.playback.pause()
        return replace(self.state, points=points, position=0)

    def worth_seeing(self) -> Floats:
        return picture.worth_seeing(self.state)

    def _seek_update(self, update: float) -> None:
        self.playback.seek(round(update))

    def _noting_change(self, state: State, scaled: bool) -> State:
        run = self.lab.result.run if self.lab.result else None
        if run and run.converged and state != self.state:
            self._change = model.run_inputs(state), Change(scaled, len(run.mistakes))
        return state

    def _with_eta(self, state: State, eta: float) -> State:
        return self._noting_change(replace(state, eta=eta), scaled=False)

    def _scale(self, factor: Decimal) -> None:
        def scaled(points: PointSet) -> PointSet:
            return self._noting_change(
                replace(self.state, points=points.scaled(factor)), True
            ).points

        self.edit_points(scaled, "Scale data", reframe=True)
