"""The controls of a lab that work in a page, over values that are worked out beforehand."""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from statlearn_app.contract.lab import TOOLS
from statlearn_app.drawing.description import value_text
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.lesson.scene import Scene
from statlearn_app.lesson.wording import worded
from statlearn_app.teaching.publishing.recording import DialKind
from statlearn_app.teaching.publishing.unseen_labs import values_in_sight
from statlearn_app.text.markup import plain
from statlearn_app.widgets.controls.fields import Choice, Switch
from statlearn_app.widgets.controls.slider import NumberSlider

MOST_VALUES = 100  # of a slider or a list
MOST_STOPS = 40  # of a run
_NUMBER = re.compile(r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?")  # which a "Try it" may ask for


class Control(NamedTuple):
    kind: DialKind
    name: str  # of its field, if it has one
    caption: str
    places: list[int]  # of its values, with the lesson's own first and the least wanted last
    go_to: Callable[[int], None]  # one of those
    label: Callable[[], str]  # of the value that the lab has now


def by_want(count: int, wanted: Iterable[int], most: int) -> list[int]:
    """List places below `count`: the wanted ones, both ends, and then each widest gap's middle."""
    chosen = [*dict.fromkeys([*wanted, 0, count - 1])]
    while len(chosen) < min(count, most):
        low, high = max(pairwise(sorted(chosen)), key=lambda gap: gap[1] - gap[0])
        chosen.append((low + high) // 2)
    return chosen


def run_of(view: AnyLabView, scene: Scene) -> Control | None:
    """The updates, labellings, folds or trials that a reader or the clicker can step through."""
    part = "playback" if view.playback else "evidence"
    stops = view.clicker_stops() if scene.walks or part not in scene.hidden else None
    if stops is None or stops.last < 1 or view.presentation.withholds:
        return None
    first = range(min(stops.last, MOST_STOPS // 2))
    places = by_want(stops.last + 1, [max(stops.at, 0), stops.last, *first], MOST_STOPS)

    def go_to(stop: int) -> None:
        if stop >= 0 and (now := view.clicker_stops()):
            now.go(stop)

    def label() -> str:
        if view.playback:
            return plain(view.playback.caption)
        now = view.clicker_stops()
        return f"{now.at + 1:,} of {now.last + 1:,}" if now and now.at >= 0 else "As given"

    return Control("run", "", "Step", [*dict.fromkeys([stops.at, *places])], go_to, label)


def setting_of(view: AnyLabView, scene: Scene) -> Control | None:
    """The scene's only control, if that is a slider, a list or a box to tick."""
    names = [name for name in scene.controls if name != TOOLS]
    widget = view.controls.get(names[0]) if len(names) == 1 else None
    if not (isinstance(widget, NumberSlider | Choice | Switch) and widget.isEnabled()):
        return None
    if isinstance(widget, Choice) and widget.currentIndex() < 0:
        return None
    kind: DialKind = "list"
    values: list[Any] = [*widget.options] if isinstance(widget, Choice) else [False, True]
    wanted = [widget.value]
    if isinstance(widget, NumberSlider):
        values, kind = sorted({*widget.stops, widget.value}), "slider"
        named = {float(text.replace(",", "")) for text in _NUMBER.findall(worded(scene).invitation)}
        wanted += [value for value in values if value in named]
    if len(values) < 2:
        return None
    places = by_want(len(values), map(values.index, wanted), MOST_VALUES)
    [name] = names
    return Control(
        kind,
        name,
        view.model.controls[name],
        places,
        go_to=lambda at: widget.chosen.emit(values[at], None),
        label=lambda: values_in_sight(view).get(name, value_text(widget.value)),
    )
