"""The widgets of the lab beyond lines."""

from functools import partial

from statlearn_app.contract.epoch_timeline import EpochTimeline
from statlearn_app.contract.run_timeline import UNITS
from statlearn_app.labkit.point_lab import PointLabView
from statlearn_app.labs.kernels import model, narration, picture
from statlearn_app.labs.kernels.examples import EXAMPLES
from statlearn_app.labs.kernels.model import (
    LIFT_PAGE,
    NETWORK_PAGE,
    PERCEPTRON_PAGE,
    Fit,
    Inseparable,
    Lifted,
    Result,
    State,
)
from statlearn_app.labs.kernels.pages import LiftPage, NetworkPage, PerceptronPage, SvmPage
from statlearn_app.labs.kernels.predictions import Predictions, predict
from statlearn_app.text.markup import Verdict
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.layout import column
from statlearn_core.learners.dual_perceptron import DualRun

_MOST_NAMED = 12
_SHARES = {
    0.0: "none",
    0.1: "a tenth of the points",
    0.25: "a quarter of the points",
    0.5: "half of the points",
}


class View(PointLabView[State, Result]):
    def __init__(self) -> None:
        super().__init__(model, EXAMPLES)
        # The regions depend on the playback position and the view too, so they have their own job.
        self.seen: Predictions | None = None
        self._predicted_for: tuple[object, object] = None, None  # the moment, and the window
        self._predictor, self._asking = self.runner(), False
        self._predictor.delivered.connect(self._accept_predictions)
        self.canvas.view_changed.connect(self.redraw)
        self.held_out = self.choice("held_out", _SHARES)
        self.sample = text_button(
            Action(self, f"Keep a sample of {model.MOST_POINTS:,} points", self._sample)
        )
        self.perceptron, self.svm = PerceptronPage(self), SvmPage(self)
        self.network, self.lift = NetworkPage(self), LiftPage(self)
        self._pages = self.perceptron, self.svm, self.network, self.lift
        self.pages = self.paged(model.PAGES, *(page.widget for page in self._pages))
        self.updates = self.playback_bar("position", UNITS)
        self.epochs = self.playback_bar(
            "epoch", {"1": "by epoch", "10": "by 10", "100": "by 100"}, speed=100
        )
        self.network.chart.picked.connect(self._pick_epoch)
        form = self.form("points", "held_out")
        side = column(form, self.sample, (self.pages, 1), gap=2)
        self.arrange_around_canvas(side, column(self.updates, self.epochs))

    def present(self, state: State, result: Result | None) -> Verdict:
        fit = result if isinstance(result, Fit) else None
        self._request_predictions(state, fit)
        tested = model.tested(state, fit) if fit else None
        named = [] if tested is None else [int(state.training[tested])]
        if fit and isinstance(fit.learner, Lifted) and fit.learner.explanation.witness:
            named += fit.learner.explanation.witness.indices
        named += fit.twins or () if fit else ()
        drawn, sizes = (
            (picture.scene(state, fit, self.seen), picture.sizes(state, fit)) if fit else ([], None)
        )
        if isinstance(result, Inseparable):
            drawn, named = picture.obstacle(state, result), list(result.indices[:_MOST_NAMED])
        self.draw(drawn, named, sizes, hollow=state.held)
        run = fit.learner if fit and isinstance(fit.learner, DualRun) else None
        self.updates.show_position(model.run_timeline(run) if run else None, state.position)
        self.epochs.show_position(EpochTimeline(state.epochs) if fit else None, state.epoch)
        self.updates.setVisible(state.page == PERCEPTRON_PAGE)
        self.epochs.setVisible(state.page == NETWORK_PAGE)
        self.sample.setVisible(len(state.points) > model.MOST_POINTS)
        self.held_out.setEnabled(state.page != LIFT_PAGE)
        self._pages[self.pages.currentIndex()].show(state, fit, self.seen)
        self.svm.show_unsolved(result is not None and fit is None)
        return narration.verdict(state, result, self.seen)

    def _request_predictions(self, state: State, fit: Fit | None) -> None:
        moment, window = fit and (fit, model.moment(state, fit)), self.canvas.frame.window
        if (moment, window) == self._predicted_for:
            return
        if moment != self._predicted_for[0]:
            self.seen = None
        self._predicted_for = moment, window
        if fit is None:
            self._predictor.cancel()
            return
        self._asking = True
        try:
            self._predictor.submit(partial(predict, state, fit, window, self.seen))
        finally:
            self._asking = False

    def _accept_predictions(self, seen: Predictions) -> None:
        self.seen = seen
        if not self._asking:
            self.redraw()

    def _sample(self) -> None:
        self.load(model.sampled(self.state.points, self.state.seed), "Keep a sample")

    def _pick_epoch(self, epoch: float) -> None:
        self.epochs.seek(round(epoch))
