"""What the pages on the bound share. They draw R and the best line, and tell the bound at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.ties import setting
from statlearn_app.labs.perceptron.common import narration, outcome, picture, ties
from statlearn_app.labs.perceptron.common.analysis import Now, present_moment
from statlearn_app.labs.perceptron.common.pages import run_page
from statlearn_app.labs.perceptron.common.playback import playback
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.markup import Markup, Verdict
from statlearn_core.arrays import Ints
from statlearn_core.perceptron import Run

_MOST_CHARTED = 400
# A scene may quote N on any of these pages, but it has a value only where features are added.
TIES = ties.with_numbers(ties.OF_THE_RUN, setting(State, "padding", applies=lambda _state: False))


def charted_updates(run: Run) -> Ints:
    """The numbers of updates that a chart shows, which of a long run are an even selection."""
    total = len(run.mistakes)
    return np.linspace(0, total, min(total, _MOST_CHARTED) + 1).round().astype(np.int64)


def _foreseen(now: Now) -> Verdict | None:
    """What the theorem says of a run that has not begun, if it gives a bound."""
    guarantee = now.result.guarantee if now.result else None
    if guarantee is None or guarantee.bound is None:
        return None
    most = outcome.most_updates(guarantee.bound)
    return Verdict(
        Markup(f"Here the perceptron needs at most {most}."),
        Markup(
            f"That follows from {outcome.given_lengths(now.state, guarantee)}, in any order and "
            "for any η. Step on, and see how many it takes."
        ),
        "accent",
    )


def run_verdict(now: Now) -> Verdict:
    return narration.verdict(now, _foreseen)


def bound_canvas(now: Now) -> Canvas:
    detail = picture.Detail(radius=True, best=True, update=False, margins=now.state.overview)
    return picture.canvas(now, present_moment(now), detail)


def bound_page(title: str, name: str, side: Callable[[Now], ui.Part]) -> Page[State, Any]:
    return replace(
        run_page(title, {"page": "bound", "bound_view": name}, side),
        verdict=run_verdict,
        picture=bound_canvas,
        worth_seeing=partial(picture.worth_seeing, with_radius=True),
        playback=playback(tells_total=lambda _state: True),
        ties=TIES,
    )
