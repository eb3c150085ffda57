"""The controls of a lab that work in a page, over values that are worked out beforehand."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QLineEdit, QWidget

from statlearn_app.contract.lab import TOOLS
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.lesson.scene import Scene
from statlearn_app.teaching.publishing.recording import DialKind
from statlearn_app.text.markup import plain
from statlearn_app.widgets.controls.fields import Choice, Switch
from statlearn_app.widgets.controls.slider import NumberSlider

MOST_VALUES = 100  # of a slider or a list
MOST_STOPS = 40  # of a run


class Control(NamedTuple):
    kind: DialKind
    name: str  # of its field, if it has one
    caption: str
    settings: Sequence[Callable[[], None]]  # each puts the lab at one of its values
    own: int  # which of those the lesson has
    label: Callable[[], str]  # of the value that the lab has now


def spread(count: int, most: int, kept: int, first: int = 1) -> list[int]:
    """Choose at most so many of the indices: the `first` ones, `kept`, and the rest evenly."""
    if count <= most:
        return [*range(count)]
    gaps = most - first
    chosen = [
        *range(first - 1),
        *(first - 1 + (count - first) * at // gaps for at in range(gaps + 1)),
    ]
    if kept not in chosen:
        chosen[min(range(1, most - 1), key=lambda at: abs(chosen[at] - kept))] = kept
    return chosen


def run_of(view: AnyLabView, scene: Scene) -> Control | None:
    """The updates, labellings, folds or trials that a reader or the clicker can step through."""
    part = "playback" if view.playback else "evidence"
    stops = view.clicker_stops() if scene.walks or part not in scene.hidden else None
    if stops is None or stops.last < 1 or view.presentation.withholds:
        return None
    chosen = spread(stops.last + 1, MOST_STOPS, max(stops.at, 0), first=MOST_STOPS // 2)
    start = [_stay] if stops.at < 0 else []

    def go(stop: int) -> None:
        if now := view.clicker_stops():
            now.go(stop)

    def label() -> str:
        if view.playback:
            return plain(view.playback.caption)
        now = view.clicker_stops()
        return f"{now.at + 1:,} of {now.last + 1:,}" if now and now.at >= 0 else "As given"

    settings: list[Callable[[], None]] = [*start, *(partial(go, stop) for stop in chosen)]
    return Control("run", "", "Step", settings, 0 if start else chosen.index(stops.at), label)


def setting_of(view: AnyLabView, scene: Scene) -> Control | None:
    """The scene's only control, if that is a slider, a list or a box to tick."""
    names = [name for name in scene.controls if name != TOOLS]
    widget = view.controls.get(names[0]) if len(names) == 1 else None
    if not (isinstance(widget, NumberSlider | Choice | Switch) and widget.isEnabled()):
        return None
    setting = view.model.settings[names[0]]
    if isinstance(widget, Choice) and widget.currentIndex() < 0:
        return None
    own = widget.value
    kind: DialKind = "list"
    values: list[Any] = [*widget.options] if isinstance(widget, Choice) else [False, True]
    if isinstance(widget, NumberSlider):
        values, kind = sorted({*widget.stops, own}), "slider"
    if len(values) < 2:
        return None
    values = [values[at] for at in spread(len(values), MOST_VALUES, values.index(own))]
    settings = [partial(widget.chosen.emit, value, None) for value in values]
    caption = setting.caption
    return Control(kind, names[0], caption, settings, values.index(own), partial(_text, widget))


def fixed_settings(view: AnyLabView, scene: Scene) -> dict[str, str]:
    """The values that the scene's controls show, as "caption: value" by their fields."""
    shown = ((name, view.controls.get(name)) for name in scene.controls)
    texts = {name: _text(widget) for name, widget in shown if widget and widget.isEnabled()}
    return {
        name: f"{view.model.settings[name].caption}: {text}" for name, text in texts.items() if text
    }


def _text(widget: QWidget) -> str:
    if isinstance(widget, Choice):
        return widget.currentText()
    if isinstance(widget, Switch):
        return "on" if widget.isChecked() else "off"
    fields = [widget] if isinstance(widget, QLineEdit) else widget.findChildren(QLineEdit)
    return ", ".join(field.text() for field in fields if field.isVisible() and field.text())


def _stay() -> None:
    """Leave the lab as it is given, which is none of its stops."""
