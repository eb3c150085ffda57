"""The kernel perceptron, played update by update beside its Gram matrix."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas, Page, playback_of
from statlearn_app.contract.run_timeline import UNITS, RunTimeline
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Found
from statlearn_app.contract.timeline import resolved
from statlearn_app.drawing.gram import gram_block, sizes_by_alpha
from statlearn_app.drawing.regions import Surface, point_by_point
from statlearn_app.drawing.shapes import Picture, Rings
from statlearn_app.labs.kernels.common import classifier, kernel
from statlearn_app.labs.kernels.common.fitting import (
    MOST_UPDATES,
    Fit,
    Refusal,
    TrainingSet,
    learning,
)
from statlearn_app.labs.kernels.common.goals import GOALS, PLAY_ON
from statlearn_app.labs.kernels.common.predictions import predicting
from statlearn_app.labs.kernels.common.sides import side
from statlearn_app.labs.kernels.state import State
from statlearn_app.text.markup import Colour, Markup, Verdict, tint
from statlearn_app.text.numbers import counted, equals
from statlearn_core.arrays import Floats
from statlearn_core.learners.dual_perceptron import DualRun, train_dual


@dataclass(frozen=True, eq=False)
class DualFit(Fit):
    run: DualRun

    @property
    def timeline(self) -> RunTimeline:
        return RunTimeline(self.run.update_checks, self.run.checks, len(self.run.scorer.labels))

    def moment(self, state: State) -> int:
        return self.timeline.updates_at(resolved(state.position, self.timeline))

    def tested(self, state: State) -> int | None:
        """The place, among the training points, of the one that is being tested."""
        timeline = self.timeline
        at = resolved(state.position, timeline)
        return (at - 1) % timeline.checks_per_pass if 0 < at < timeline.end else None

    def scores(self, state: State, xy: Floats) -> Floats:
        return self.run.settled_scores(xy, self.moment(state))

    def surface(self, state: State) -> Surface:
        updates = self.moment(state)
        return point_by_point(lambda xy: self.run.scores(xy, updates))

    def advice(self, state: State) -> str:
        if self.moment(state) < len(self.run.mistakes):
            return PLAY_ON
        return f"It has not converged within {counted(len(self.run.mistakes), 'update')}."


Result = DualFit | Refusal
Now = Showing[State, Result]


def _analyse(state: State, _previous: Result | None) -> Iterator[Result]:
    def learn(training: TrainingSet) -> Iterator[DualFit]:
        kernel.check_size(state)
        yield DualFit(
            train_dual(training.xy, training.labels, state.kernel_function, MOST_UPDATES),
            twins=training.twins,
            lines_fail=state.kernel == "linear" and training.lines_fail,
        )

    return learning(state, state.training, learn)


def _fit(now: Now) -> DualFit | None:
    return now.result if isinstance(now.result, DualFit) else None


def _verdict(state: State, fit: DualFit, errors: Markup) -> Verdict:
    run, updates = fit.run, fit.moment(state)
    total = counted(len(run.mistakes), "update")
    if run.converged:
        ending = f"The kernel perceptron converges after {total}."
    elif fit.twins or fit.lines_fail:
        ending = f"It cannot converge, and is stopped after {total}."
    else:
        ending = f"It has not converged within {total}, which alone does not prove that it cannot."
    moment = f"This is update {updates:,}. " if updates < len(run.mistakes) else ""
    no_line = "No line separates these points: try another kernel."
    remark = classifier.remark(state, fit, no_line if fit.lines_fail else kernel.about_gamma(state))
    tone: Colour = "accent" if run.converged else "warning"
    return Verdict(errors, Markup(f"{moment}{ending} {remark}"), tone)


def _picture(now: Now) -> Canvas:
    state, fit = now.state, _fit(now)
    if fit is None:
        return classifier.canvas(now, [])
    tested, run = fit.tested(state), fit.run
    named = [] if tested is None else [int(state.training[tested])]
    ring: Picture = [Rings(state.points.xy[named], 18, colour="focus", width=3.5, legend="tested")]
    sizes = np.full(len(state.points), 0.9)
    largest = run.alpha(len(run.mistakes)).max()
    sizes[state.training] = sizes_by_alpha(run.alpha(fit.moment(state)), largest)
    return classifier.canvas(now, ring if named else [], named, sizes)


def about_test(state: State, fit: DualFit) -> Markup:
    run, tested = fit.run, fit.tested(state)
    if tested is None:
        return Markup(
            "f(x) = Σ α<sub>j</sub>y<sub>j</sub>K(x<sub>j</sub>, x) + b. A mistake "
            "adds 1 to α and yR² to b. Point size shows α."
        )
    index, updates = int(state.training[tested]), fit.moment(state)
    mistake = bool(updates) and run.update_checks[updates - 1] + 1 == state.position
    score = run.settled_scores(state.points.xy[[index]], updates - mistake)[0]
    margin = equals(score * state.points.labels[index])
    start = f"From row {state.points.tinted_name(index)}: y·f(x) {margin}"
    if not mistake:
        return Markup(f"{start} &gt; 0, {tint('<b>correct</b>', 'good')}.")
    alpha = run.alpha(updates)[tested]
    return Markup(f"{start} ≤ 0, {tint('<b>a mistake</b>', 'bad')}. Its α becomes {alpha:,}.")


def _side(now: Now) -> ui.Part:
    state, fit = now.state, _fit(now)
    points, function = state.points, state.kernel_function
    gram = gram_block(points, state.training, function, fit.tested(state)) if fit else None
    return side(
        state,
        *kernel.chooser(state),
        ui.Label(about_test(state, fit) if fit else None, lines=2),
        (ui.HeatMap("Gram matrix of the kernel", gram), 1),
    )


PAGE = Page[State, Result](
    title="Perceptron",
    where={"page": "perceptron"},
    inputs=kernel.inputs,
    analyse=_analyse,
    second_job=predicting(),
    verdict=lambda now: classifier.verdict(now, _verdict),
    picture=_picture,
    side=_side,
    playback=playback_of(
        "position", UNITS, lambda now: fit.timeline if (fit := _fit(now)) else None
    ),
    goals=GOALS,
    ties=classifier.ties(
        [Found("updates", "The updates so far", classifier.moment), *kernel.NUMBERS]
    ),
    code=["kernel_perceptron"],
)
