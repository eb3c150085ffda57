"""What the lab saves. The points' own labels are the labelling under study."""

from typing import Annotated

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.commands import Edit
from statlearn_app.contract.limits import POSITION, SEED
from statlearn_app.contract.settings import Custom, Menu, Setting, Slider
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.points import Caption, PointSet, PointState
from statlearn_app.labkit.classes import SHOWN, shown_for, with_either_side
from statlearn_app.labkit.classes.base import Handles, ShownClass
from statlearn_app.labs.shattering.table_text.presets import presets
from statlearn_app.text.numbers import Range
from statlearn_core import InputError
from statlearn_core.arrays import Floats
from statlearn_core.exact.decimals import Row
from statlearn_core.hypotheses.features import USUAL_FEATURES
from statlearn_core.hypotheses.intervals import MOST_INTERVALS
from statlearn_core.theory.boxes import Point, spread_points
from statlearn_core.theory.radon import tidy_points

TOSSES = 1000  # of the labels, in one run
COORDINATE = Range("A coordinate", -999, 999, whole=True)
BOX_COORDINATE = Range("A coordinate", -999, 999)
MOST_DEALS = 1000
_SPACE_CLASSES = {"hyperplanes": "hyperplanes (linear rules)", "boxes": "boxes (hyper-rectangles)"}
_SINE_POINTS = {"halves": "1/2, 1/4, 1/8, …", "multiples": "x, 2x, 3x, 4x"}
_TITLES = {family: shown.listed_as or shown.title for family, shown in SHOWN.items()}
_TYPED = {family: "phi" for family, shown in SHOWN.items() if shown.field == "phi"}


def with_new_handles(state: "State") -> "State":
    """If the user is trying a hypothesis, it starts afresh, to suit the class and the points."""
    return _with_attempt(state, state.is_trying)


def _with_attempt(state: "State", is_trying: bool) -> "State":
    xy = state.shown.seen(state.points).xy
    return replace(state, attempt=state.shown.first_handles(xy) if is_trying else None)


def with_class(state: "State", family: str) -> Edit:
    state = with_new_handles(replace(state, family=family))
    return Edit(state, "Change “Class”", framing="keep in view")


def shattered_example(state: "State") -> PointSet:
    """The largest set known to be shattered, or `circle_size` points where there is no limit."""
    shown = state.shown
    xy = shown.shattered_set(shown.maths.vc_at_least or state.circle_size)
    return PointSet.of(xy, np.resize([1, -1], len(xy)), Caption(f"Shattered by {shown.title}"))


def _with_circle(now: "Showing[State, object]", size: int) -> Edit:
    state = replace(now.state, circle_size=size, with_own_points=True)
    state = with_new_handles(replace(state, points=shattered_example(state)))
    return Edit(state, "Points on a circle", framing="fit")


def with_ringed_at(state: "State", point: Row) -> "State":
    """The ringed one of the N + 2 points is moved there."""
    if point == state.ringed_coordinates:
        return state
    moved = {**dict(state.moved), state.ringed_among(state.dimension + 2): point}
    return replace(state, moved=tuple(sorted(moved.items())))


def with_ringed_box_point(state: "State", point: Point) -> "State":
    """The ringed one of the 2N + 1 points is moved there."""
    if point == state.ringed_box_point:
        return state
    moved = {**dict(state.box_moved), state.ringed_among(2 * state.dimension + 1): point}
    return replace(state, box_moved=tuple(sorted(moved.items())))


class State(PointState, frozen=True):
    family: Annotated[
        str,
        Setting(
            "Class",
            _TITLES,
            Menu(_TITLES, placeholder="a table", typed=_TYPED),
            rank=0,
            edit=lambda now, family: with_class(now.state, family),
        ),
    ] = "halfplanes"
    only_impossible: Annotated[bool, Setting("Only the impossible", rank=5)] = False
    # The user's own hypothesis, while they try one.
    attempt: Annotated[
        Handles | None,
        Setting(
            "Try it",
            rank=4,
            shows="is_trying",
            edit=lambda now, is_trying: _with_attempt(now.state, is_trying),
            undo_text="Try it",
            tip="Drag a hypothesis of this class yourself",
        ),
    ] = None
    page: str = "gallery"
    rival: Annotated[str, Setting("Compare with", {"": "no second class", **_TITLES}, rank=6)] = ""
    circle_size: Annotated[
        int,
        Setting(
            "Points on a circle",
            Range("The number of points", 3, 100, whole=True),
            rank=9,
            edit=_with_circle,
        ),
    ] = 8
    dimension: Annotated[
        int,
        Setting(
            "Dimensions N",
            Range("N", 1, 200, whole=True),
            Slider([*range(1, 21), 25, 30, 50, 100, 200]),
            rank=10,
            edit=lambda now, dimension: replace(
                now.state, dimension=dimension, moved=(), box_moved=()
            ),
        ),
    ] = 5
    # The most intervals in a union.
    k: Annotated[
        int,
        Setting(
            "Intervals k",
            Range("k", 1, MOST_INTERVALS, whole=True),
            Slider(range(1, MOST_INTERVALS + 1)),
            rank=1,
            edit=lambda now, k: with_new_handles(replace(now.state, k=k)),
        ),
    ] = 1
    phi: Annotated[
        str,
        Setting(
            "Features φ",
            control=Custom(f"{__package__}.common.panel.FeatureField"),
            rank=2,
            edit=lambda now, text: with_new_handles(replace(now.state, phi=text)),
        ),
    ] = USUAL_FEATURES
    as_table: Annotated[bool, Setting("Show the table", rank=7)] = False
    growth_alone: bool = False  # whether in a scene the growth chart takes the canvas's place
    # The table of hypotheses as it was typed. None stands for the first preset.
    table: Annotated[
        str | None,
        Setting(
            "Preset",
            control=Menu(lambda _state: presets(), placeholder="Your own table"),
            rank=8,
            shows="table_text",
        ),
    ] = None
    space_part: str = "count"
    # Which of a page's fixed points, such as the origin and the unit vectors, are labelled −.
    negative: Annotated[
        tuple[int, ...],
        Setting(
            "Label",
            control=Custom(f"{__package__}.space.fields.FlipButton"),
            rank=11,
            undo_text="Flip label",
        ),
    ] = (1, 4)
    # The seed of the drawn points in R^N. This one spreads them well.
    space_seed: Annotated[
        int,
        Setting(
            "Seed",
            SEED,
            rank=12,
            edit=lambda now, seed: replace(now.state, space_seed=seed, moved=(), box_moved=()),
            undo_text="Draw points",
        ),
    ] = 90
    # Those of the N + 2 points that the user has put elsewhere.
    moved: Annotated[
        tuple[tuple[int, Row], ...],
        Setting(
            "Ringed point",
            control=Custom(f"{__package__}.space.fields.CoordinatesField"),
            rank=13,
            shows="ringed_coordinates",
            edit=lambda now, point: with_ringed_at(now.state, point),
            undo_text="Move point",
        ),
    ] = ()
    ringed: Annotated[int, Setting(allowed=POSITION)] = 1
    # Whether the pages about a whole class have the canvas beside their own picture.
    with_own_points: Annotated[
        bool,
        Setting(
            "Your own points", rank=14, tip="Place points, and see what the class does to them"
        ),
    ] = True
    either_side: Annotated[
        bool,
        Setting(
            "Either side may be +",
            rank=15,
            edit=lambda now, is_on: with_new_handles(replace(now.state, either_side=is_on)),
            tip="Add the complement of each region to the class",
        ),
    ] = False
    # Whether the counting argument for the growth formula takes the chart's place.
    why_growth: Annotated[
        bool, Setting("Why this formula?", rank=16, tip="Show the counting argument")
    ] = False
    space_class: Annotated[str, Setting("Class in Rᴺ", _SPACE_CLASSES, rank=5)] = "hyperplanes"
    # Those of the 2N + 1 points for boxes that the user has put elsewhere.
    box_moved: Annotated[
        tuple[tuple[int, Point], ...],
        Setting(
            "Coordinates",
            control=Custom(f"{__package__}.space.fields.CoordinatesField"),
            rank=18,
            shows="ringed_box_point",
            edit=lambda now, point: with_ringed_box_point(now.state, point),
            undo_text="Move point",
        ),
    ] = ()
    # The axis along which a point is dragged. It is always among those in view.
    box_axis: Annotated[
        int, Setting("Show axis", Range("The axis", 1, 200, whole=True), rank=19)
    ] = 1
    sine_points: Annotated[str, Setting("Points x", _SINE_POINTS, rank=20)] = "halves"
    sine_size: Annotated[
        int,
        Setting("How many, n", Range("n", 1, 20, whole=True), Slider(range(1, 21)), rank=21),
    ] = 5
    # Whether a preset table comes with its proof for any number of bits.
    for_any_bits: Annotated[
        bool, Setting("Proof for any number of bits", rank=22, undo_text="Show or hide the proof")
    ] = False
    # The toss of the labels that is shown. 0 stands for the points' own, and None for the last.
    toss: Annotated[int | None, Setting(allowed=Range("The toss", 0, TOSSES, whole=True))] = None
    toss_seed: Annotated[int, Setting(allowed=SEED)] = 1
    splits_typed_table: Annotated[
        bool,
        Setting(
            "Split a typed table", rank=30, tip="Prove the lemma for the table of “Finite classes”"
        ),
    ] = False
    # The steps that the two watched proofs show. None is the last.
    sauer_step: Annotated[int | None, Setting(allowed=POSITION)] = 0
    second_step: Annotated[int | None, Setting(allowed=POSITION)] = 0
    gap: Annotated[
        float,
        Setting("Gap ε", Range("ε", 0.01, 0.5), Slider([n / 20 for n in range(1, 11)]), rank=31),
    ] = 0.4
    deals: Annotated[
        int,
        Setting(
            "Deals",
            Range("The number of deals", 1, MOST_DEALS, whole=True),
            Slider([1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, MOST_DEALS]),
            rank=32,
        ),
    ] = MOST_DEALS
    deal_seed: Annotated[int, Setting("Shuffle", SEED, rank=33, undo_text="Deal again")] = 1

    @property
    def shown(self) -> ShownClass:
        plain = shown_for(self.family, self)
        return with_either_side(plain) if self.either_side else plain

    @property
    def is_trying(self) -> bool:
        return self.attempt is not None

    @property
    def wrong(self) -> list[int]:
        """The points to which the user's own hypothesis gives the other label."""
        assert self.attempt is not None
        predicted = self.shown.hypothesis(self.attempt).predict(self.points.xy)
        return np.flatnonzero(predicted != self.points.labels).tolist()

    @property
    def table_text(self) -> str:
        return next(iter(presets())) if self.table is None else self.table

    @property
    def radon_points(self) -> list[Row]:
        moved, drawn = dict(self.moved), tidy_points(self.dimension, self.space_seed)
        return [moved.get(at, point) for at, point in enumerate(drawn)]

    @property
    def ringed_coordinates(self) -> Row:
        """Those of the ringed one of the N + 2 points."""
        return self.radon_points[self.ringed_among(self.dimension + 2)]

    @property
    def has_boxes(self) -> bool:
        return self.space_class == "boxes"

    @property
    def vc_dim_in_space(self) -> int:
        return 2 * self.dimension if self.has_boxes else self.dimension + 1

    @property
    def box_points(self) -> list[Point]:
        moved, drawn = dict(self.box_moved), spread_points(self.dimension, self.space_seed)
        return [moved.get(at, point) for at, point in enumerate(drawn)]

    @property
    def ringed_box_point(self) -> Point:
        return self.box_points[self.ringed_among(2 * self.dimension + 1)]

    def ringed_among(self, count: int) -> int:
        """The ring is on the last of so many points, if its own point is not among them."""
        return min(self.ringed, count - 1)


def worth_seeing(state: State) -> Floats:
    """What the canvas is fitted to, even while another picture is in its place."""
    return state.shown.worth_seeing(state.points.xy)


def check(state: State) -> None:
    """Raises InputError for the faults of a stored state that no one setting can tell."""
    for name, allowed in (("moved", COORDINATE), ("box_moved", BOX_COORDINATE)):
        for _, point in getattr(state, name):
            is_in_range = all(allowed.least <= x <= allowed.most for x in point)
            if len(point) != state.dimension or not is_in_range:
                raise InputError(f"{name} must give N coordinates a point, each from −999 to 999")
    check_features(state.phi)
    if state.attempt is not None and not state.shown.accepts(state.attempt):
        raise InputError(f"attempt must be the handles of a hypothesis of {state.family}")


def check_features(text: str) -> None:
    """Raises InputError unless every class that takes features can be made of these."""
    state = State(points=PointSet.of([]), phi=text)
    for family in SHOWN:
        shown_for(family, state)
