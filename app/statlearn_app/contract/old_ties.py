"""TRANSITIONAL: the ties of labs that are not yet made of pages."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from statlearn_app.contract import ties
from statlearn_app.contract.model import R, S
from statlearn_app.contract.ties import HIDDEN as HIDDEN
from statlearn_app.contract.ties import Shown as Shown
from statlearn_app.contract.ties import Value as Value
from statlearn_app.contract.ties import root as root
from statlearn_app.contract.ties import typed as typed
from statlearn_app.contract.ties import vector as vector
from statlearn_app.contract.ties import written as written

Listed = tuple[Collection[str], Any]


def Given(name: str, meaning: str, pages: Collection[str], *rest: Any) -> Listed:
    return pages, ties.Given(name, meaning, *rest)


def Found(name: str, meaning: str, pages: Collection[str], *rest: Any, **more: Any) -> Listed:
    return pages, ties.Found(name, meaning, *rest, **more)


def Drawn(name: str, meaning: str, pages: Collection[str], *rest: Any) -> Listed:
    return pages, ties.Drawn(name, meaning, *rest)


def setting(
    field: str,
    captions: Mapping[str, str],
    pages: Collection[str],
    applies: Callable[[Any], object] = lambda _state: True,
) -> Listed:
    def value(state: Any) -> Value:
        return typed(getattr(state, field)) if applies(state) else None

    return pages, ties.Given(field, f"The setting “{captions[field]}”", value)


@dataclass(frozen=True)
class Ties(Generic[S, R]):
    pages: Mapping[str, str]
    page_of: Callable[[S], str]
    numbers: tuple[Listed, ...]
    objects: tuple[Listed, ...]
    with_points: Collection[str] = ()
    walked: Callable[[S], S] = lambda state: state

    def on(self, state: S) -> ties.Ties[S, R]:
        page = self.page_of(state)
        numbers, objects = (
            tuple(one for pages, one in listed if page in pages)
            for listed in (self.numbers, self.objects)
        )
        return ties.Ties(numbers, objects, page in self.with_points, self.walked)
