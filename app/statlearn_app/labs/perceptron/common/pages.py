"""The usual page of this lab, from which each page departs only where it has to."""

from collections.abc import Callable, Mapping
from typing import Any

from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.parts import Part
from statlearn_app.labs.perceptron.common import (
    analysis,
    narration,
    outcome,
    picture,
    ties,
    update_files,
)
from statlearn_app.labs.perceptron.common.analysis import Now, present_moment
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.common.playback import playback
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.markup import Verdict


def run_canvas(now: Now) -> Canvas:
    overview = now.state.overview
    return picture.canvas(now, present_moment(now), picture.Detail(radius=overview, best=overview))


def about_the_evidence(
    own: Callable[[Now, RunMoment], Verdict | None],
) -> Callable[[Now], Verdict]:
    """A verdict that quotes a table or a matrix, and so gives way when a scene hides that."""

    def verdict(now: Now) -> Verdict:
        step = present_moment(now)
        if now.state.overview or "evidence" in now.presentation.hidden:
            return narration.of_the_run(now)
        if step is None:
            return outcome.told_at(now, None)
        return own(now, step) or outcome.told_at(now, step)

    return verdict


def run_page(title: str, where: Mapping[str, str], side: Callable[[Now], Part]) -> Page[State, Any]:
    """It plays the run and tells each beat."""
    return Page(
        title=title,
        where=where,
        inputs=analysis.inputs,
        analyse=analysis.analyse,
        builds_on=analysis.analyse,
        suffices=lambda state, result: result.beginning is not None and not state.overview,
        verdict=narration.of_the_run,
        picture=run_canvas,
        side=side,
        worth_seeing=lambda state: picture.worth_seeing(state, with_radius=state.overview),
        playback=playback(tells_total=lambda state: state.overview),
        exports=update_files.EXPORTS,
        ties=ties.OF_THE_RUN,
        code=["perceptron"],
    )
