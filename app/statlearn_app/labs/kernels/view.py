"""The widgets of the lab beyond lines."""

from functools import partial

from statlearn_app.labs.kernels import model, narration, picture
from statlearn_app.labs.kernels.examples import EXAMPLES
from statlearn_app.labs.kernels.model import (
    LIFT_PAGE,
    NETWORK_PAGE,
    PERCEPTRON_PAGE,
    Fit,
    Lifted,
    Result,
    State,
)
from statlearn_app.labs.kernels.pages import LiftPage, NetworkPage, PerceptronPage, SvmPage
from statlearn_app.labs.kernels.survey import Survey, survey
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.values.epoch_timeline import EpochTimeline
from statlearn_app.values.run_timeline import UNITS
from statlearn_app.values.text import Verdict
from statlearn_app.widgets.actions import Action, text_button
from statlearn_app.widgets.fields import Choice
from statlearn_app.widgets.form import Form
from statlearn_app.widgets.layout import column
from statlearn_app.widgets.point_lab import PointLabView
from statlearn_core.dual_perceptron import DualRun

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
        self.seen: Survey | None = None
        self._surveyed: tuple[object, object] = None, None  # the moment, and the window
        self._surveyor, self._asking = JobRunner(self), False
        self._surveyor.delivered.connect(self._accept_survey)
        self._surveyor.failed.connect(self.report)
        self.canvas.view_changed.connect(self.redraw)
        self.held_out = self.bind(Choice("Held out", _SHARES), "held_out", "Hold out")
        self.sample = text_button(
            Action(self, f"Keep a sample of {model.MOST_POINTS:,} points", self._sample)
        )
        self.perceptron, self.svm = PerceptronPage(self), SvmPage(self)
        self.network, self.lift = NetworkPage(self), LiftPage(self)
        self._pages: list[PerceptronPage | SvmPage | NetworkPage | LiftPage] = [
            self.perceptron,
            self.svm,
            self.network,
            self.lift,
        ]
        titles = "Perceptron", "SVM", "Network", "Why it works"
        self.pages = self.paged(
            {title: page.widget for title, page in zip(titles, self._pages, strict=True)}
        )
        self.updates = self.playback_bar("position", UNITS)
        self.epochs = self.playback_bar(
            "epoch", {"1": "by epoch", "10": "by 10", "100": "by 100"}, speed=100
        )
        self.network.chart.picked.connect(self._pick_epoch)
        form = Form({"Example": self.examples, "Hold out": self.held_out})
        side = column(form, self.sample, (self.pages, 1), gap=2)
        self.arrange_around_canvas(side, column(self.updates, self.epochs))

    def present(self, state: State, result: Result | None) -> Verdict:
        fit = result if isinstance(result, Fit) else None
        self._request_survey(state, fit)
        tested = model.tested(state, fit) if fit else None
        named = [] if tested is None else [int(state.training[tested])]
        if fit and isinstance(fit.learner, Lifted) and fit.learner.explanation.witness:
            named += fit.learner.explanation.witness.indices
        named += fit.twins or () if fit else ()
        drawn, sizes = (
            (picture.scene(state, fit, self.seen), picture.sizes(state, fit)) if fit else ([], None)
        )
        self.draw(drawn, named, sizes, hollow=state.held)
        run = fit.learner if fit and isinstance(fit.learner, DualRun) else None
        self.updates.show_position(model.run_timeline(run) if run else None, state.position)
        self.epochs.show_position(EpochTimeline(state.epochs) if fit else None, state.epoch)
        self.updates.setVisible(state.page == PERCEPTRON_PAGE)
        self.epochs.setVisible(state.page == NETWORK_PAGE)
        self.sample.setVisible(len(state.points) > model.MOST_POINTS)
        self.held_out.setEnabled(state.page != LIFT_PAGE)
        self._pages[state.page].show(state, fit, self.seen)
        return narration.verdict(state, result, self.seen)

    def _request_survey(self, state: State, fit: Fit | None) -> None:
        moment, window = fit and (fit, model.moment(state, fit)), self.canvas.frame.window
        if (moment, window) == self._surveyed:
            return
        if moment != self._surveyed[0]:
            self.seen = None
        self._surveyed = moment, window
        if fit is None:
            self._surveyor.cancel()
            return
        self._asking = True
        try:
            self._surveyor.submit(partial(survey, state, fit, window, self.seen))
        finally:
            self._asking = False

    def _accept_survey(self, seen: Survey) -> None:
        self.seen = seen
        if not self._asking:
            self.redraw()

    def _sample(self) -> None:
        self.load(model.sampled(self.state.points, self.state.seed), "Keep a sample")

    def _pick_epoch(self, epoch: float) -> None:
        self.epochs.seek(round(epoch))
