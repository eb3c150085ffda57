"""The controls that a page offers, and the edit that chooses from a list. No Qt."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from statlearn_app.contract import openings
from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command, Edit, LoadPoints
from statlearn_app.contract.lab import LabModel
from statlearn_app.contract.page import Page
from statlearn_app.contract.settings import Examples, Menu, Setting
from statlearn_app.contract.showing import AnyShowing, Showing
from statlearn_app.drawing.points import Example


def usable_parts(page: Page[Any, Any], now: AnyShowing) -> list[ui.Part]:
    """Those of the page's panel and footer."""
    shown = ui.column(page.side(now), page.footer(now))
    usable = shown.without(lambda part: isinstance(part, ui.Line | ui.Field) and not part.enabled)
    return list(usable.within()) if usable else []


def fields_on(page: Page[Any, Any], state: Any, with_more: bool = False) -> dict[str, ui.Field]:
    """The controls that can be used on the page, before it has any result."""
    parts = usable_parts(page, Showing(state, None, unsaved={ui.MORE_IS_OPEN: with_more}))
    return {part.name: part for part in parts if isinstance(part, ui.Field) and not part.control}


def options_of(setting: Setting, state: Any) -> Mapping[Any, str]:
    """The values with their titles. There are none unless the control is a list."""
    match setting.kind:
        case Menu(options):
            return options(state) if callable(options) else options
        case Examples(examples):
            return {example: example.title for example in examples}
    return {}


def choosing(
    model: LabModel[Any], now: AnyShowing, name: str, value: Any, tick: str = ""
) -> Command:
    """What the open page's own control would do, once the box `tick` has been ticked.

    Where the user's other settings have put that control away, those go back to the page's own.
    """
    if isinstance(value, Example):
        return LoadPoints(value.points(), "Load example")
    page, setting, state = model.page_of(now.state), model.settings[name], now.state
    if name not in fields_on(page, state):
        state = openings.reset(model, state)
        state = replace(state, points=now.state.points) if model.has_canvas else state
    state = replace(state, **{tick: True}) if tick else state
    field = fields_on(page, state).get(name, ui.Field(name))
    changed = replace(state, **{name: value})
    if edit := field.edit or setting.edit:
        changed = edit(Showing(state, None, now.frame, unsaved=now.unsaved), value)
    return changed if isinstance(changed, Edit) else Edit(changed, f"Change “{setting.caption}”")
