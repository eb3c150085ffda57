"""The perceptron shows the position on view before its whole run is known, and shows it truly."""

import numpy as np
import pytest
from msgspec.structs import replace

from labs.test_every_page import screen
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.perceptron.common.analysis import present_moment
from statlearn_app.labs.perceptron.common.ties import OF_THE_STEP, TOTAL
from statlearn_app.labs.perceptron.lab import LAB
from statlearn_app.labs.perceptron.practice import answering, questions
from statlearn_app.labs.perceptron.state import State
from statlearn_core.perceptron import train

_RNG = np.random.default_rng(3)
_XY = _RNG.normal(size=(20, 2)).round(4)
POINTS = {
    "overlapping": PointSet.of(_XY, _RNG.choice([-1, 1], 20)),
    "unscaled": PointSet.of(_XY * [7, 15_000] + [43, 70_000], np.where(_XY[:, 0] > 0, 1, -1)),
}
PAGES = "step", "updates", "practice", "bound", "dual"


def early_and_finished(state):
    """The lab with only the beginning of its run, and at the end of its analysis."""
    results = [*LAB.analyse(state, None)]
    (early,) = (result for result in results if result.beginning and not result.run)
    return Showing(state, early), Showing(state, results[-1])


def beat_of(now):
    step = present_moment(now)
    pocketed = now.result.pocketed(step.updates)
    return step.beat, step.check, step.updates, step.shown, step.wrong.tolist(), pocketed


@pytest.mark.sample(6)
@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("points", POINTS)
@pytest.mark.parametrize("order", ["cyclic", "shuffled", "random_mistake"])
@pytest.mark.parametrize("more", [{}, {"pocket": True, "overview": True}], ids=["plain", "more"])
def test_the_beginning_shows_what_the_whole_run_will(page, points, order, more):
    state = State(points=POINTS[points], page=page, order=order, position=45, budget=600, **more)
    early, finished = early_and_finished(state)
    shown = LAB.page_of(state)
    assert len(early.result.beginning.run.mistakes) < 400 < len(finished.result.run.mistakes)
    assert beat_of(early) == beat_of(finished)
    assert finished.result.beginning is None
    verdict, final = shown.verdict(early), shown.verdict(finished)
    assert verdict.is_pending or verdict.headline == final.headline
    assert shown.suffices(state, early.result) == (not more and page != "updates")
    if shown.suffices(state, early.result):
        assert verdict == final
    assert "limit" not in " ".join(screen(shown, early))


def test_what_needs_the_whole_run_waits_for_it():
    early, _ = early_and_finished(State(points=POINTS["unscaled"], position=45, budget=600))
    assert LAB.page_of(early.state).playback.timeline(early) is None
    assert {number.value(early.state, early.result) for number in (*OF_THE_STEP, TOTAL)} == {None}
    for position in (None, early.result.beginning.run.history.checks):
        assert (
            present_moment(Showing(replace(early.state, position=position), early.result)) is None
        )


def test_an_answer_by_hand_counts_before_the_run_is_finished():
    state = State(points=POINTS["overlapping"], page="practice", budget=600)
    early, finished = early_and_finished(state)
    point = questions.next_mistake(present_moment(finished))
    assert answering.pick(early, point) == answering.pick(finished, point)
    assert answering.pick(early, point).fields == {"position": 1, "mended": False}


def test_a_pause_still_sees_a_loop_which_a_limit_on_the_passes_does_not():
    line = [[0], [1], [2]], [1, -1, 1]
    whole, paused = train(*line), train(*line, pause_after=50)
    assert (paused.outcome, paused.history.checks) == ("repeated", whole.history.checks)
    assert train(*line, max_passes=50).history.checks == 150
    assert train(*line, pause_after=1).history.checks == 3
