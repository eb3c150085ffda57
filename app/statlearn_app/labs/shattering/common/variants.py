"""A page whose content depends on the choice in one of its lists."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command
from statlearn_app.contract.model import R
from statlearn_app.contract.page import Page
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.shattering.state import State, worth_seeing
from statlearn_app.text.markup import Markup, Verdict


@dataclass(frozen=True, kw_only=True)
class Variant(Generic[R]):
    """What the page asks, computes and shows for one choice."""

    question: Markup
    inputs: Callable[[State], object]
    solve: Callable[[State], R]
    verdict: Callable[[State, R | None], Verdict]
    picture: Callable[[Showing[State, R]], ui.Part]
    side: Callable[[Showing[State, R]], ui.Part]
    hint: Markup | None = None
    step: Callable[[State, int], Command] = lambda _state, _count: None


def page_of_variants(
    field: str, variants: Mapping[str, Variant[Any]], title: str, where: Mapping[str, str]
) -> Page[State, Any]:
    """The start of a page that has a variant for each value of the field."""

    def variant(state: State) -> Variant[Any]:
        return variants[getattr(state, field)]

    def analyse(state: State, _previous: object) -> Iterator[Any]:
        yield variant(state).solve(state)

    def footer(now: Showing[State, Any]) -> ui.Part | None:
        hint = variant(now.state).hint
        return ui.off_stage(ui.Hint(hint)) if hint else None

    return Page(
        title=title,
        question=lambda state: variant(state).question,
        where=where,
        inputs=lambda state: (getattr(state, field), variant(state).inputs(state)),
        analyse=analyse,
        verdict=lambda now: variant(now.state).verdict(now.state, now.result),
        picture=lambda now: variant(now.state).picture(now),
        side=lambda now: variant(now.state).side(now),
        footer=footer,
        worth_seeing=worth_seeing,
        step=lambda now, count: variant(now.state).step(now.state, count),
    )
