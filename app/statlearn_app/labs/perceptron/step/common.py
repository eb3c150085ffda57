"""What the pages under Step share: the button that goes on to the next beat."""

from collections.abc import Callable
from typing import Any

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Seek
from statlearn_app.contract.page import Page
from statlearn_app.labs.perceptron.common.analysis import Now, present_moment
from statlearn_app.labs.perceptron.common.pages import run_page
from statlearn_app.labs.perceptron.common.playback import next_mark
from statlearn_app.labs.perceptron.state import State

_NEXT = {"start": "Start", "mistake": "Correct it", "end": "Back to the start"}


def present_beat(now: Now) -> str:
    """Until the run has arrived, this is a guess that keeps the panel still during a drag."""
    if step := present_moment(now):
        return step.beat
    return "start" if now.state.position == 0 else "update"


def step_page(title: str, name: str, own_side: Callable[[Now], ui.Part]) -> Page[State, Any]:
    def side(now: Now) -> ui.Part:
        go_on = ui.Button(
            _NEXT.get(present_beat(now), "Find the next mistake"),
            lambda: Seek(next_mark(now)),
            enabled=bool(len(now.state.points)),
            is_primary=True,
        )
        own = own_side(now)
        return ui.column(ui.off_stage(go_on), (own, 1), margins=(0, 10, 0, 0), gap=4)

    return run_page(title, {"page": "step", "step_view": name}, side)
