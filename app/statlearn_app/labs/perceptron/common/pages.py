"""The usual page of this lab, from which each page departs only where it has to."""

from collections.abc import Callable, Mapping
from typing import Any

from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.parts import Part
from statlearn_app.labs.perceptron.common import (
    analysis,
    narration,
    picture,
    sides,
    ties,
    update_files,
)
from statlearn_app.labs.perceptron.common.analysis import Now, present_moment
from statlearn_app.labs.perceptron.common.playback import playback
from statlearn_app.labs.perceptron.state import State


def run_canvas(now: Now) -> Canvas:
    overview = now.state.overview
    return picture.canvas(now, present_moment(now), picture.Detail(radius=overview, best=overview))


def run_page(
    title: str, where: Mapping[str, str], own_side: Callable[[Now], Part]
) -> Page[State, Any]:
    """It plays the run and tells each beat, with `own_side` under its tab."""
    return Page(
        title=title,
        where=where,
        inputs=analysis.inputs,
        analyse=analysis.analyse,
        builds_on=analysis.analyse,
        verdict=lambda now: narration.verdict(now, lambda now: narration.opening(now.state)),
        picture=run_canvas,
        side=lambda now: sides.side(now, own_side(now)),
        worth_seeing=lambda state: picture.worth_seeing(state, with_radius=state.overview),
        playback=playback(tells_total=lambda state: state.overview),
        exports=update_files.EXPORTS,
        ties=ties.OF_THE_RUN,
        code=["perceptron"],
    )
