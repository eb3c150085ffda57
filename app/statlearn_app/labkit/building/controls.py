"""The control of a field. It shows the field's value, and makes its changes undoable edits."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from msgspec.structs import replace

from statlearn_app.contract import settings
from statlearn_app.contract.commands import Edit, LoadPoints
from statlearn_app.contract.parts import Field
from statlearn_app.contract.settings import ControlKind
from statlearn_app.labkit.building.built import Built, Host, build
from statlearn_app.labkit.example_picker import ExamplePicker
from statlearn_app.widgets.controls.fields import Choice, NumberField, Switch
from statlearn_app.widgets.controls.seed import SeedField
from statlearn_app.widgets.controls.slider import NumberSlider


class _Binding:
    """A gesture that ends on the value that it began with, as refused typing does, is no edit."""

    def __init__(self, part: Field, host: Host) -> None:
        self.part, self._name, self._host = part, part.name, host
        self._setting = setting = host.model.settings[part.name]
        self._undo_text = part.undo_text or setting.undo_text or f"Change “{setting.caption}”"
        self._gesture: tuple[object, Any, Any] | None = None  # with the states before and after

    def value_in(self, state: Any) -> Any:
        if self.part.shown is not None:
            return self.part.shown
        return getattr(state, self._setting.shows or self._name)

    def apply(self, value: object, gesture: object) -> None:
        now, edit = self._host.now, self.part.edit or self._setting.edit
        changed = before = self._state_before(gesture)
        if value != self.value_in(before):
            changed = edit(now, value) if edit else replace(now.state, **{self._name: value})
        self._host.perform(
            changed if isinstance(changed, Edit) else Edit(changed, self._undo_text), gesture
        )
        self._gesture = None if gesture is None else (gesture, before, self._host.now.state)

    def _state_before(self, gesture: object) -> Any:
        """Where the gesture began, unless something else has changed the state since."""
        state = self._host.now.state
        if self._gesture and self._gesture[0] is gesture and self._gesture[2] is state:
            return self._gesture[1]
        return state


def _widget(name: str, kind: ControlKind, host: Host) -> Any:
    setting = host.model.settings[name]
    match kind:
        case settings.Typed(width):
            return NumberField(setting.range, width)
        case settings.Slider(stops):
            return NumberSlider(setting.range, stops)
        case settings.Seed():
            return SeedField(setting.range)
        case settings.Tick(text):
            return Switch(text or setting.caption)
        case settings.Menu(_, letters, placeholder):
            choice = Choice(setting.caption, {}, letters)
            choice.setPlaceholderText(placeholder)
            return choice
        case settings.Examples(examples):
            return ExamplePicker(examples)
        case settings.Custom(widget):
            return resolve_name(widget)(host, name)


def _offered(menu: settings.Menu, host: Host, name: str) -> Mapping[Any, str]:
    options = menu.options(host.state) if callable(menu.options) else menu.options
    if not (menu.typed and (now := host.now).on_stage):
        return options
    useless = {
        value for value, field in menu.typed.items() if field not in now.presentation.controls
    }
    useless -= {getattr(now.state, name)}
    return {value: title for value, title in options.items() if value not in useless}


@build.register
def _field(part: Field, host: Host) -> Built:
    name, setting = part.name, host.model.settings[part.name]
    kind = part.control or setting.kind
    control, binding = _widget(name, kind, host), _Binding(part, host)
    if setting.tip:
        control.setToolTip(setting.tip)
    is_bound = name not in host.model.other_controls
    if is_bound:
        control.chosen.connect(binding.apply)
    elif isinstance(kind, settings.Examples):
        control.picked.connect(
            lambda points, gesture: host.perform(LoadPoints(points, "Load example"), gesture)
        )

    def show(part: Field) -> None:
        binding.part = part
        control.setEnabled(part.enabled)
        if isinstance(kind, settings.Menu):
            control.offer(_offered(kind, host, name))
        if is_bound:
            control.show_value(binding.value_in(host.state))
        if hasattr(control, "present"):
            control.present(host.now, *part.values)

    return Built(control, show)
