"""The perceptron lab's widgets."""

from dataclasses import replace as changed
from decimal import Decimal
from functools import partial

import numpy as np
from msgspec.structs import replace
from PySide6.QtWidgets import QStackedWidget, QWidget

from statlearn_app.contract.run_timeline import UNITS
from statlearn_app.contract.timeline import Stops, resolved
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.ticks import whole_stops
from statlearn_app.labkit.point_lab import PointLabView
from statlearn_app.labs.perceptron import (
    charts,
    many_features,
    model,
    narration,
    outcome,
    picture,
    practice,
    proof,
)
from statlearn_app.labs.perceptron.bound_pages import BoundPage
from statlearn_app.labs.perceptron.exports import Exports
from statlearn_app.labs.perceptron.model import BOUND_PAGE, PRACTICE_PAGE, Result, RunMoment, State
from statlearn_app.labs.perceptron.pages import DualPage, StepPage, UpdatesPage
from statlearn_app.labs.perceptron.practice_page import PracticePage
from statlearn_app.labs.perceptron.timeline import Beats, as_fields
from statlearn_app.runtime.motion import Move
from statlearn_app.text.markup import Markup, Verdict
from statlearn_app.widgets.canvas.edge_arrow import EdgeArrow
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.controls.form import Form
from statlearn_app.widgets.controls.layer_menu import LayerMenu
from statlearn_app.widgets.controls.vector_field import VectorField
from statlearn_app.widgets.layout import column, row, scrolling
from statlearn_app.widgets.plot.chart import Chart
from statlearn_core.arrays import Floats

_FASTEST_ANIMATED = 2  # beats a second
_BIAS_RULES = {"radius": "by ηyR²", "unit": "by ηy, like a weight", "none": "not at all"}
_TIES = {"mistake": "is always a mistake", "negative": "predicts −1", "positive": "predicts +1"}
_ORDERS = {
    "cyclic": "in order",
    "shuffled": "shuffled each pass",
    "random_mistake": "a random mistake",
}


class View(PointLabView[State, Result]):
    scale_matters = True

    def __init__(self) -> None:
        self.distances = Chart("Each point's signed distance")
        super().__init__(model, model.EXAMPLES, beyond_the_plane=self.distances)
        self._change: tuple[object, outcome.Change] | None = None  # with the inputs that it led to
        self._step: RunMoment | None = None
        self._points_of_step: PointSet | None = None
        self.swing = Move(self)
        self.far_line = EdgeArrow(self.canvas, "The line is out here")
        self.playback = self.playback_bar(as_fields, UNITS)
        self.steps, self.updates = StepPage(self, Action(self, "", self._go_on)), UpdatesPage(self)
        self.bound, self.dual, self.practice = BoundPage(self), DualPage(), PracticePage(self)
        self._pages = self.steps, self.updates, self.bound, self.dual, self.practice
        self.pages = self.paged(model.PAGES, *(page.widget for page in self._pages))
        self.more = text_button(Action(self, "More"))
        self.more.setCheckable(True)
        self._side = QStackedWidget()
        self._side.addWidget(self.pages)
        self._side.addWidget(self._settings_page())
        self.typing = text_button(Action(self, "Table", self.tools.table.toggle))
        self.typing.setToolTip("Type the points, add features, or change their order (T)")
        form = self.setting(Form())
        form.add("Example", (self.examples, 1), self.typing, self.more)
        self._exports = Exports(self, self.playback, self.distances)
        self.arrange_around_canvas(column(form, (self._side, 1), gap=4), self.playback)
        self.more.toggled.connect(self._show_settings)
        for changed_view in (
            self.swing.valueChanged,
            self.swing.finished,
            self.canvas.view_changed,
        ):
            changed_view.connect(self._draw_picture)
        self.pages.currentChanged.connect(self.keep_in_view)
        self.pages.tabBarClicked.connect(self._prepare_practice)
        self.far_line.clicked.connect(self._fit_line)
        self.bound.chart.picked.connect(self._seek_update)
        self.bound.padding.chart.picked.connect(self._pick_padding)
        self.canvas.selection_changed.connect(self._follow_selection)
        self.updates.chosen.connect(self._seek_update)
        self.practice.advanced.connect(self._go_on)
        self.practice.restarted.connect(partial(self.playback.seek, 0))
        self.canvas.point_clicked.connect(self._pick)

    def _settings_page(self) -> QWidget:
        self.bias, self.ties = self.choice("bias", _BIAS_RULES), self.choice("ties", _TIES)
        self.eta = self.bind(NumberField(model.RANGES["eta"], 4), "eta", edit=self._with_eta)
        self.w0 = self.bind(VectorField(model.WEIGHT), "w0", shows="start")
        self.b0 = self.number("b0")
        self.w0.setAccessibleName("The starting w")
        self.order, self.seed = self.choice("order", _ORDERS), self.seed_field()
        self.budget = self.number("budget")
        self.pocket = self.switch("pocket", "Pocket: keep the best line so far")
        self.overview = self.switch("overview", "Tell the outcome, R and γ at every step")
        self.scalers = [
            text_button(Action(self, text, partial(self._scale, Decimal(factor))))
            for text, factor in (("÷10", "0.1"), ("×10", "10"))
        ]
        self.controls["scale"] = row(*self.scalers, None)
        form = self.form("w0", "b0", "eta", "bias", "ties")
        form.add("Visit", (self.order, 1), self.seed)
        form.add(model.CONTROLS["budget"], self.budget)
        form.add("Scale data", self.controls["scale"])
        layers = self.bind(LayerMenu(picture.LAYERS), "hidden", "Show or hide")
        parts = form, self.pocket, self.overview, row(layers, None), None
        return scrolling(column(*parts, margins=(0, 10, 0, 0), gap=10))

    @property
    def busy(self) -> bool:
        return super().busy or self.swing.running or self.steps.neuron.flow.running

    def present(self, state: State, result: Result | None) -> Verdict:
        last, step = self._step, model.step_at(result, state.position, state.mended)
        self._step, self._points_of_step = step, state.points
        self.swing.stop()
        hurried = self.playback.playing and self.playback.speed.value > _FASTEST_ANIMATED
        same_check = last and step and (last.run, last.check) == (step.run, step.check)
        if last and step and same_check and not hurried and last.beat == "mistake" != step.beat:
            self.swing.begin()
        self._draw_picture()
        self._exports.enable(state, result)
        self.seed.setVisible(state.order != "cyclic")
        self.playback.setVisible(state.page != PRACTICE_PAGE and state.about_bound != model.PADDING)
        beats = self._beats
        at = beats.at(resolved(state.position, beats.run), state.mended) if beats else 0
        self.playback.show_position(beats, at)
        self.steps.with_arithmetic = state.overview or "verdict" in self.presentation.hidden
        self._pages[self.pages.currentIndex()].show(state, result, step)
        if self._change and self._change[0] != model.run_inputs(state):
            self._change = None
        return self._narrate(state, step)

    def redraw(self) -> None:
        self.w0.dimension = self.state.points.dimension
        super().redraw()

    def outcome(self) -> Verdict:
        if self._unsolved:
            return super().outcome()
        return self._outcome(
            model.step_at(self.result, None) if not self.state.overview else self._step
        )

    def clicker_stops(self) -> Stops | None:
        stops = super().clicker_stops()
        return stops and changed(stops, presses_per_step=2)

    def with_new_points(self, points: PointSet) -> State:
        self.playback.pause()
        w0 = self.state.w0 if points.dimension == self.state.points.dimension else ()
        state = replace(self.state, points=points, w0=w0)
        if self.presentation.withholds_playback:  # nothing would lead on from the start
            return state
        return replace(state, position=0, mended=True)

    def with_edited_points(self, points: PointSet) -> State:
        return replace(self.state, points=points) if len(points) else self.with_new_points(points)

    def worth_seeing(self) -> Floats:
        return picture.worth_seeing(self.state)

    @property
    def _beats(self) -> Beats | None:
        timeline = self.result.timeline if self.result else None
        return Beats(timeline, picture.shows_bound(self.state)) if timeline else None

    def _narrate(self, state: State, step: RunMoment | None) -> Verdict:
        if not len(state.points):
            return self._outcome(step)
        if state.page == PRACTICE_PAGE:
            if obstacle := practice.obstacle(state):
                return Verdict(Markup("This run cannot be done by hand."), obstacle, "warning")
            asking = step and not practice.is_over(step)
            return practice.prompt(state, step) if step and asking else self.outcome()
        if state.about_bound == model.PADDING and self.result:
            return many_features.verdict(state, self.result)
        if state.about_bound == model.PROOF and self.result and step:
            return proof.verdict(state, self.result, step)
        if state.overview:
            return self._outcome(step)
        if state.position == 0 and state.page == BOUND_PAGE:
            return outcome.foreseen(state, self.result) or self._outcome(step)
        if state.position == 0:
            return narration.opening(state)
        return narration.beat(state, step) if step and step.check else self._outcome(step)

    def _outcome(self, step: RunMoment | None) -> Verdict:
        state, result = self.state, self.result
        verdict = outcome.verdict(state, result, self._change[1] if self._change else None)
        return outcome.with_pocket(verdict, state, result, step) if result and step else verdict

    def _draw_picture(self) -> None:
        if self.state.points is not self._points_of_step:
            return  # the view moved before new points were presented, which draws them
        state, result, frame = self.state, self.result, self.canvas.frame
        step = None if state.about_bound == model.PADDING else self._step
        if state.points.dimension != 2:
            self.draw([])
            self.distances.show_chart(charts.distance_chart(state, step, self.swing.done))
            return
        named = [step.check.point] if step and step.check else []
        if (
            result
            and result.guarantee
            and result.guarantee.witness
            and (picture.shows_bound(state) or (step and step.beat == "end"))
        ):
            named += result.guarantee.witness.indices
        drawn = picture.scene(state, result, step, frame, self.swing.done) if result else []
        self.draw(drawn, named, picture.sizes(state, step))
        self.far_line.point_to(
            None if self.swing.running else picture.line_beyond_view(step, frame)
        )

    def _show_settings(self, shown: bool) -> None:
        self._side.setCurrentIndex(shown)
        self.more.setText("Back" if shown else "More")

    def _go_on(self) -> None:
        """One beat, and from the end back to the start."""
        stops = self.playback.clicker_stops()
        if stops:
            stops.go(0 if stops.at == stops.last else stops.at + 1)

    def _prepare_practice(self, tab: int) -> None:
        """A finished run would leave nothing to ask."""
        if self._pages[tab] is self.practice and self._step and practice.is_over(self._step):
            self.playback.seek(0)

    def _pick(self, point: int) -> None:
        if self.state.page == PRACTICE_PAGE:
            self.canvas.select([])
            self.practice.pick(point)

    def _follow_selection(self) -> None:
        if self.steps.neuron.sketch.isVisible():
            self.steps.neuron.show(self.state, self._step)

    def _pick_padding(self, log_features: float, _height: float, gesture: object) -> None:
        features = min(whole_stops(0, 6), key=lambda stop: abs(np.log10(stop) - log_features))
        self.document.edit(replace(self.state, padding=features), "Change features N", gesture)

    def _fit_line(self) -> None:
        if (nearest := picture.line_beyond_view(self._step, self.canvas.frame)) is not None:
            self.canvas.fit(np.vstack([self.worth_seeing(), nearest]))

    def _seek_update(self, update: float) -> None:
        self.playback.seek(2 * round(update))

    def _noting_change(self, state: State, scaled: bool) -> State:
        """Only where the outcome is already on view, so that no ending is given away."""
        run = self.lab.result.run if self.lab.result else None
        known = state.overview or (self._step and self._step.beat == "end")
        if run and run.converged and known and state != self.state:
            self._change = model.run_inputs(state), outcome.Change(scaled, len(run.mistakes))
        return state

    def _with_eta(self, state: State, eta: float) -> State:
        return self._noting_change(replace(state, eta=eta), scaled=False)

    def _scale(self, factor: Decimal) -> None:
        def scaled(points: PointSet) -> PointSet:
            state = replace(self.state, points=points.scaled(factor))
            return self._noting_change(state, scaled=True).points

        self.edit_points(scaled, "Scale data", reframe=True)
