"""The example on which a page opens, and the ways back to it."""

from typing import Any

from msgspec.structs import asdict, replace

from statlearn_app.contract.lab import LabModel
from statlearn_app.contract.model import S
from statlearn_app.contract.page import Page
from statlearn_app.contract.parts import Field
from statlearn_app.contract.showing import Showing
from statlearn_core import InputError


def turned_to(model: LabModel[S], state: S, page: Page[S, Any]) -> S:
    """The state on another page. That shows its own example, unless the points are the user's own,
    or the user has changed a field that an example sets and that both pages work on."""
    left = model.page_of(state)
    if page.analyse != left.analyse:
        state = model.before_other_work(state)
    plain = replace(state, **page.where)
    names = {*left.example(), *page.example()}
    found, wanted = asdict(model.opening(left)), asdict(model.opening(page))
    watched = names | ({"points"} & found.keys())
    changed = {name for name in watched if getattr(state, name) != found[name]}
    if "points" in changed or any(
        _works_on(left, state, name, found[name]) and _works_on(page, plain, name, found[name])
        for name in changed
    ):
        return plain
    opened = replace(plain, **{name: wanted[name] for name in names - changed})
    return opened if _is_sound(model, opened) else plain


def reset(model: LabModel[S], state: S) -> S:
    """The open page as it first opens. What only other pages work on stays as it is."""
    page = model.page_of(state)
    opening = model.opening(page)
    own = {*page.example(), *_controls(page, state), *_controls(page, opening)}

    def matters(name: str, to: Page[S, Any], among: S) -> bool:
        mine, usual = (
            replace(among, **{name: getattr(source, name), **to.where})
            for source in (state, opening)
        )
        return to.inputs(mine) != to.inputs(usual)

    kept = {
        name: value
        for name, value in asdict(state).items()
        if value != getattr(opening, name)
        and name not in own
        and not (matters(name, page, state) or matters(name, page, opening))
        and any(matters(name, other, state) for other in model.pages)
    }
    mixed = replace(opening, **kept)
    return mixed if _is_sound(model, mixed) else opening


def _works_on(page: Page[S, Any], state: S, name: str, other_value: object) -> bool:
    played = page.playback.fields_at(None) if page.playback else {}
    other = replace(state, **{name: other_value})
    return name in {*played, *_controls(page, state)} or page.inputs(state) != page.inputs(other)


def _controls(page: Page[S, Any], state: S) -> list[str]:
    side = page.side(Showing(state, None))
    return [part.name for part in side.within() if isinstance(part, Field)]


def _is_sound(model: LabModel[S], state: S) -> bool:
    try:
        model.check(state)
    except InputError:
        return False
    return True
