"""A page of a lab: all that it computes, says, shows and asks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from msgspec.structs import replace
from numpy.typing import ArrayLike

from statlearn_app.contract.commands import Command, Export
from statlearn_app.contract.goal import Goal
from statlearn_app.contract.model import R, S
from statlearn_app.contract.parts import Field, Part
from statlearn_app.contract.query import Scoring
from statlearn_app.contract.showing import Showing, Unsaved
from statlearn_app.contract.ties import Ties
from statlearn_app.contract.timeline import Timeline
from statlearn_app.drawing.shapes import Picture, Side
from statlearn_app.text.markup import Markup, Verdict
from statlearn_core.arrays import Bools, Floats, Ints

GLIDE = Unsaved(1.0)  # how much of the step to the playback's position has been shown, from 0 to 1


@dataclass(frozen=True, eq=False)
class Canvas:
    """The state's points, which the user can edit, with a picture around them."""

    picture: Picture = field(default_factory=list)
    named: Sequence[int] = ()  # points that get their name however many there are
    sizes: Floats | None = None  # of the points, as factors
    hollow: Bools | None = None
    labels: Ints | None = None  # that are drawn in the place of the points' own
    handles: ArrayLike = ()
    handle_line: Side | None = None  # dragging it anywhere drags the first handle
    drag_handle: Callable[[int, Floats], Command] | None = None  # its index, and its new place
    click: Callable[[int], Command] | None = None  # on a point
    hint: str = ""  # on what the mouse does, in the place of the usual tool's own
    flip_refusal: str = ""  # why a flip on the canvas is refused, where it would not be seen
    select: Callable[[tuple[int, ...]], Command] | None = None
    on_a_line: bool = False  # a number line of the first feature; edits leave the others alone
    beyond_the_plane: Part | None = None  # in the canvas's place, for points of other dimensions
    beside: Part | None = None  # a second picture, which a scene hides with the evidence
    share_beside: float = 0.55  # of the room
    names_all: bool = True  # while the points are few, or else only those that are `named`


@dataclass(frozen=True, eq=False)
class Playback(Generic[S, R]):
    """A run that can be stepped and played."""

    units: Mapping[str, str]
    timeline: Callable[[Showing[S, R]], Timeline | None]
    position: Callable[[Showing[S, R]], int | None]  # None is the end
    fields_at: Callable[[int | None], Mapping[str, object]]
    speed: float = 2
    presses_per_step: int = 1
    applies: Callable[[S], bool] = lambda _state: True  # or else its bar is absent
    otherwise: "Playback[S, R] | None" = None  # takes its place where it does not apply
    # Whether the page shows the way from one position to another as a move, by reading GLIDE.
    glides: Callable[[int, int], bool] | None = None

    def in_use(self, state: S) -> "Playback[S, R] | None":
        return self if self.applies(state) else self.otherwise

    @property
    def bar(self) -> object:
        """Playbacks that agree in this share one bar, which plays on when the page is turned."""
        return self.fields_at, tuple(self.units), self.speed


def playback_of(
    name: str,
    units: Mapping[str, str],
    timeline: Callable[[Showing[S, R]], Timeline | None],
    speed: float = 2,
) -> Playback[S, R]:
    """A playback whose position is one field of the state."""
    return Playback(
        units, timeline, lambda now: getattr(now.state, name), lambda at: {name: at}, speed
    )


@dataclass(frozen=True)
class Walk:
    """The stops that a clicker walks through on a page without playback."""

    at: int  # −1 if what is shown is none of them
    last: int
    to: Callable[[int], Command]


@dataclass(frozen=True, eq=False)
class Shortcut(Generic[S, R]):
    """A key that works anywhere in the window, unless the field with the focus wants it."""

    text: str
    keys: str
    press: Callable[[Showing[S, R]], Command]
    is_ready: Callable[[Showing[S, R]], bool]


@dataclass(frozen=True, eq=False)
class SecondJob(Generic[S, R]):
    """Slow work that follows the result, and that depends on the canvas's window too."""

    output: Unsaved[Any]  # holds what it last yielded, until the result or the `inputs` change
    inputs: Callable[[Showing[S, R]], object]
    work: Callable[[Showing[S, R]], Iterator[object]]  # runs on a worker thread


@dataclass(frozen=True, eq=False, kw_only=True)
class Page(Generic[S, R]):
    """Pages that have the same `analyse` share its result while their `inputs` are equal.

    `analyse` runs on a worker thread, and yields ever more complete results, the quick part
    first. It is also given the last result that it made, from which it may take unchanged parts.
    Pages that name the same analysis in `builds_on` are given each other's last result too.
    """

    title: str  # in the lab's row of pages
    question: Markup | Callable[[S], Markup] = Markup("")  # that the verdict answers
    keywords: tuple[str, ...] = ()  # what a student would search for, beyond its title
    taught_in: str = ""  # the title of a scene of the course
    where: Mapping[str, str]  # the saved fields that select it
    also_where: Sequence[Mapping[str, str]] = ()  # those of the pages that were merged into it
    example: Callable[[], Mapping[str, object]] = dict  # the fields in which it opens differently

    inputs: Callable[[S], object] = lambda state: state
    analyse: Callable[[S, R | None], Iterator[R]]
    builds_on: Callable[..., Iterator[object]] | None = None  # an analysis that its own extends
    is_slow: Callable[[S], bool] = lambda _state: False  # so that no frame waits for its result
    # Whether this part of the result is all that the picture and the headline need.
    suffices: Callable[[S, R], bool] = lambda _state, _result: False
    second_job: SecondJob[S, R] | None = None

    verdict: Callable[[Showing[S, R]], Verdict]
    has_long_verdict: Callable[[S], bool] = lambda _state: False  # and so more than two lines
    picture: Callable[[Showing[S, R]], Canvas | Part]
    side: Callable[[Showing[S, R]], Part]
    footer: Callable[[Showing[S, R]], Part | None] = lambda _now: None
    needs_labels: bool = True  # or else points can be typed without them
    worth_seeing: Callable[[S], Floats] | None = None  # on the canvas, if more than the points
    scoring: Scoring[S, R] | None = None  # of a new point, if the state is a QueryState

    playback: Playback[S, R] | None = None
    walk: Callable[[Showing[S, R]], Walk | None] = lambda _now: None
    step: Callable[[Showing[S, R], int], Command] | None = None  # ← and →, without playback
    shortcuts: Sequence[Shortcut[S, R]] = ()
    on_opening: Callable[[Showing[S, R]], Command] | None = None  # after a turn to it

    exports: Sequence[Export] = ()
    goals: Mapping[str, Goal[S, R]] = field(default_factory=dict)  # that need this page
    ties: Ties[S, R] = field(default_factory=Ties)
    code: Sequence[str] = ()  # the textbook's modules that it teaches

    def is_open(self, state: S) -> bool:
        return any(
            all(getattr(state, name) == value for name, value in where.items())
            for where in (self.where, *self.also_where)
        )

    def question_for(self, state: S) -> Markup:
        return self.question(state) if callable(self.question) else self.question

    def controls(self, state: S) -> list[str]:
        """The fields that can be set in its side panel."""
        side = self.side(Showing(state, None))
        return [part.name for part in side.within() if isinstance(part, Field)]

    def walked(self, state: S) -> S:
        """The state once the clicker has passed all its stops."""
        if self.playback:
            playback = self.playback.in_use(state) or self.playback
            return replace(state, **playback.fields_at(None))
        return self.ties.walked(state)

    @property
    def name(self) -> str:
        return "-".join(self.where.values())
