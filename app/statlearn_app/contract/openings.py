"""The example on which a page opens, and the ways back to it."""

from typing import Any

from msgspec.structs import asdict, replace

from statlearn_app.contract.lab import LabModel
from statlearn_app.contract.model import S
from statlearn_app.contract.page import Page
from statlearn_core import InputError


def turned_to(model: LabModel[S], state: S, page: Page[S, Any]) -> S:
    """The state on another page. That shows its own example, unless the points are the user's own,
    or the user has changed a field that both pages work on."""
    left = model.page_of(state)
    if page.analyse != left.analyse:
        state = model.before_other_work(state)
    plain = replace(state, **page.where)
    found, wanted = asdict(model.opening(left)), asdict(model.opening(page))
    unwatched = {*model.page_fields, *(n for n, one in model.settings.items() if one.is_remembered)}
    changed = {name for name in found.keys() - unwatched if getattr(state, name) != found[name]}
    if "points" in changed or any(
        model.works_on(state, name, found[name]) and model.works_on(plain, name, found[name])
        for name in changed
    ):
        return plain
    names = {*left.example(), *page.example()} - changed
    opened = replace(plain, **{name: wanted[name] for name in names})
    return opened if _is_sound(model, opened) else plain


def reset(model: LabModel[S], state: S) -> S:
    """The open page as it first opens. What only other pages work on stays as it is."""
    page = model.page_of(state)
    opening = model.opening(page)
    own = {*page.example(), *page.controls(state), *page.controls(opening)}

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


def _is_sound(model: LabModel[S], state: S) -> bool:
    try:
        model.check(state)
    except InputError:
        return False
    return True
