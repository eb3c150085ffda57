"""A lab: its state, its list of pages, and what follows from those two."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic

import msgspec

from statlearn_app.contract.commands import Command, Export
from statlearn_app.contract.goal import Goal
from statlearn_app.contract.limits import require
from statlearn_app.contract.model import KnownAnswer, S
from statlearn_app.contract.page import Page
from statlearn_app.contract.query import QueryState, check_query
from statlearn_app.contract.settings import Setting, settings_of
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.points import PointSet, PointState
from statlearn_app.text.digits import MOST
from statlearn_app.text.markup import Markup, listing
from statlearn_app.text.numbers import Range
from statlearn_core import InputError

TOOLS = "tools"  # the canvas's own, which a scene can offer like a control


def _with_points(now: Showing[S, Any], points: PointSet) -> S:
    return msgspec.structs.replace(now.state, points=points)


@dataclass(eq=False, kw_only=True)
class LabModel(Generic[S]):
    state: type[S]
    initial: Callable[[], S]
    pages: Sequence[Page[S, Any]]  # in the order in which they are learnt
    known_answer: Callable[[], KnownAnswer[S]]
    check_further: Callable[[S], None] = lambda _state: None  # what no one Setting can say
    goals_on_any_page: Mapping[str, Goal[S, Any]] = field(default_factory=dict)
    other_controls: Mapping[str, Setting] = field(
        default_factory=dict
    )  # that are bound to no field
    receive: Callable[[Showing[S, Any], Any], Command] | None = None  # from another lab
    before_other_work: Callable[[S], S] = lambda state: state  # on a turn to another analysis
    known_digits: Callable[[S], int] = lambda _state: MOST  # of any result, at most
    # A sentence on a tie that rounded numbers miss, where nudging them would change no answer.
    missed_tie: Callable[[S], Markup] = lambda _state: Markup("")
    settles_ties: Callable[[S], bool] = lambda _state: False  # as on paper, for all the rounding
    view: str = ""  # the dotted name of its own subclass of the view, if it needs one

    # For a lab with a canvas.
    with_new_points: Callable[[Showing[S, Any], PointSet], S] = _with_points  # a whole new set
    with_edited_points: Callable[[Showing[S, Any], PointSet], S] = _with_points
    labelled: bool = True  # or else the points are x and y of a function
    scale_matters: bool = False  # whether stretching one feature changes what is learnt

    def page_of(self, state: S) -> Page[S, Any]:
        for page in self.pages:
            if page.is_open(state):
                return page
        raise InputError(f"no page is selected by {' and '.join(self.page_fields)}")

    def inputs(self, state: S) -> object:
        """What the analysis depends on. While this stays equal, the result is kept."""
        page = self.page_of(state)
        return page.analyse, page.inputs(state)

    def analyse(self, state: S, previous: object = None) -> Iterator[Any]:
        return self.page_of(state).analyse(state, previous)

    def check(self, state: S) -> None:
        """Raises InputError unless the lab can show this state, which came from a file."""
        limits = {n: one.stored or one.allowed for n, one in self.settings.items() if one.allowed}
        require(state, {**limits, **self.page_fields})
        if isinstance(state, QueryState):
            check_query(state)
        self.check_further(state)

    def opening(self, page: Page[S, Any]) -> S:
        """The state in which a page first opens. A scene's defaults never follow it."""
        fields = {**self._common_example, **page.example(), **page.where}
        return msgspec.structs.replace(self.initial(), **fields)

    def works_on(self, state: S, name: str, other_value: object) -> bool:
        """Whether the open page sets this field, or plays it, or would give another result."""
        page = self.page_of(state)
        analysis = page.builds_on or page.analyse
        alike = (one for one in self.pages if (one.builds_on or one.analyse) == analysis)
        played = (name for one in alike if one.playback for name in one.playback.fields_at(None))
        other = msgspec.structs.replace(state, **{name: other_value})
        return name in {*played, *page.controls(state)} or page.inputs(state) != page.inputs(other)

    @cached_property
    def _common_example(self) -> dict[str, object]:
        """The numbers on which the examples agree, and that no other page works on.

        The lab has them from the start, so that they do not depend on the way to their page.
        """
        examples, initial = {page: page.example() for page in self.pages}, self.initial()
        common: dict[str, object] = {}
        for name in self.controls.keys() & self.ranges.keys():
            own = [page for page, example in examples.items() if name in example]
            if len({examples[page][name] for page in own}) != 1:
                continue
            value = examples[own[0]][name]
            others = (msgspec.structs.replace(initial, **p.where) for p in examples if p not in own)
            if not any(self.works_on(state, name, value) for state in others):
                common[name] = value
        return common

    @cached_property
    def settings(self) -> dict[str, Setting]:
        return {**settings_of(self.state), **self.other_controls}

    @cached_property
    def controls(self) -> dict[str, str]:
        """What a scene can offer, with the captions."""
        ranks = {n: s.rank for n, s in self.settings.items() if s.caption and s.rank is not None}
        captions = {n: self.settings[n].caption for n in sorted(ranks, key=ranks.__getitem__)}
        return captions | {TOOLS: "Drawing tools"} if self.has_canvas else captions

    @cached_property
    def ranges(self) -> dict[str, Range]:
        return {n: s.allowed for n, s in self.settings.items() if isinstance(s.allowed, Range)}

    @cached_property
    def goals(self) -> dict[str, Goal[S, Any]]:
        own = {name: goal for page in self.pages for name, goal in page.goals.items()}
        return {**self.goals_on_any_page, **{n: self._on_its_pages(n, own[n]) for n in own}}

    @property
    def exports(self) -> list[Export]:
        found = dict.fromkeys(export for page in self.pages for export in page.exports)
        return sorted(found, key=lambda export: export.rank)

    @property
    def code(self) -> list[str]:
        return [*dict.fromkeys(module for page in self.pages for module in page.code)]

    @property
    def has_canvas(self) -> bool:
        return issubclass(self.state, PointState)

    @cached_property
    def page_fields(self) -> dict[str, list[str]]:
        """The fields that select pages, with their values."""
        wheres = [where for page in self.pages for where in (page.where, *page.also_where)]
        names = dict.fromkeys(name for where in wheres for name in where)
        return {
            name: [*dict.fromkeys(where[name] for where in wheres if name in where)]
            for name in names
        }

    def _on_its_pages(self, name: str, goal: Goal[S, Any]) -> Goal[S, Any]:
        pages = [page for page in self.pages if name in page.goals]
        titles = listing([f"“{page.title}”" for page in pages], "or")

        def unfit(state: S) -> str:
            is_there = self.page_of(state) in pages
            return goal.unfit(state) if is_there else f"it needs the page {titles}"

        return replace(goal, unfit=unfit)
