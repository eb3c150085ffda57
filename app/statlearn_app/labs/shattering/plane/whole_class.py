"""What the pages about a whole class share. The canvas beside their picture is optional."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Browse, Command
from statlearn_app.contract.page import Canvas, Page, Shortcut, Walk
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.shattering.common.sides import class_lines
from statlearn_app.labs.shattering.plane import narration, picture, stepping
from statlearn_app.labs.shattering.plane.base import BASE
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.markup import Markup, Verdict

Now = Showing[State, Any]


def has_canvas(now: Now) -> bool:
    """An exercise is always done on the points."""
    return now.state.with_own_points or now.presentation.is_exercise


def beside_the_points(now: Now, large: ui.Part) -> Canvas:
    share = 0.52 if now.on_stage or now.state.shown.on_a_line else 0.6
    return replace(picture.canvas(now), beside=large, share_beside=share)


def controls(
    now: Now, *more: ui.Line | str | None, rival: str = "", offers_points: bool = True
) -> ui.Form:
    is_open = has_canvas(now)
    attempt = ui.Field("attempt") if is_open else None
    return ui.form(
        *class_lines(now.state, rival),
        *more,
        ui.line(ui.Field("with_own_points"), ui.Spring(), attempt) if offers_points else None,
        *(ui.points_lines() if is_open else (None, None)),
    )


def page(
    question: Markup, answer: Callable[[Now], Verdict], seen: Callable[[Now], Now] = lambda now: now
) -> Page[State, Any]:
    """The start of such a page, whose `answer` is about the class. `seen` may hide the points."""

    def verdict(now: Now) -> Verdict:
        """It keeps to the points where they are the task, or are all that is in sight."""
        wanted = now.presentation
        is_about_points = now.state.is_trying or wanted.is_exercise or "evidence" in wanted.hidden
        if (has_canvas(now) and is_about_points) or wanted.concealed:
            return narration.verdict(now)
        found = answer(now)
        if not has_canvas(now):
            return found
        return replace(
            found,
            detail=narration.tally(now.state, now.result),
            is_pending=now.result is None or now.result.shattered is None,
        )

    def asked(state: State) -> Markup:
        is_trying = state.is_trying and has_canvas(seen(Showing(state, None)))
        return narration.question(state) if is_trying else question

    def on_the_canvas(key: Shortcut[State, Any]) -> Shortcut[State, Any]:
        return replace(key, is_ready=lambda now: has_canvas(seen(now)) and key.is_ready(now))

    return replace(
        BASE,
        question=asked,
        example=lambda: {"with_own_points": False},
        on_opening=lambda _now: Browse({"attempt": None}),  # which would hide the page's answer
        verdict=lambda now: verdict(seen(now)),
        walk=lambda now: _walk(seen(now)),
        step=lambda now, count: _step(seen(now), count),
        shortcuts=[*map(on_the_canvas, BASE.shortcuts)],
    )


def _walk(now: Now) -> Walk | None:
    return stepping.walk(now) if has_canvas(now) else None


def _step(now: Now, count: int) -> Command:
    return stepping.step(now, count) if has_canvas(now) else None
