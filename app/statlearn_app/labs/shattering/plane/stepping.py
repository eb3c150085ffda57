"""Going from one labelling to another, by keys, by a clicker or in the gallery."""

from functools import partial

from msgspec.structs import replace

from statlearn_app.contract.commands import Edit
from statlearn_app.contract.page import Shortcut, Walk
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.shattering.plane.counting import MOST_IN_GALLERY, Count, Labellings
from statlearn_app.labs.shattering.state import State
from statlearn_core.hypotheses.base import labelling_of, labels_of

Now = Showing[State, Count]


def with_labelling(state: State, labelling: int) -> State:
    return replace(state, points=state.points.relabelled(labels_of(labelling, len(state.points))))


def choose(state: State, labelling: int) -> Edit:
    """Several choices in a row are undone as one."""
    return Edit(with_labelling(state, labelling), "Choose labelling", gesture="labelling")


def step(now: Now, count: int) -> Edit:
    return _step(now, count, now.state.only_impossible)


def walk(now: Now) -> Walk | None:
    """Through the labellings that the gallery lists."""
    state, labellings = now.state, now.result.labellings if now.result else None
    if not (labellings and 0 < len(state.points) <= MOST_IN_GALLERY):
        return None
    listed = labellings.gallery(state.only_impossible).tolist()
    current = labelling_of(state.points.labels)
    at = listed.index(current) if current in listed else -1
    return Walk(at, len(listed) - 1, lambda stop: choose(state, listed[stop]))


def _step(now: Now, count: int, only_impossible: bool) -> Edit:
    skips = only_impossible and not now.presentation.withholds
    skipping = now.result.labellings if now.result and skips else None
    return choose(now.state, _neighbour(now.state, count, skipping))


def _neighbour(state: State, count: int, skipping: Labellings | None) -> int:
    """The next or previous labelling in the gallery's order that is not possible in `skipping`."""
    labelling, total = labelling_of(state.points.labels), 1 << len(state.points)
    if skipping and skipping.shattered:
        return labelling
    for _ in range(2**MOST_IN_GALLERY):
        labelling = (labelling - count) % total
        if not skipping or labelling not in skipping.possible:
            return labelling
    # The next could be millions of labellings away.
    return labelling_of(state.shown.defeated(state.points.xy).labels)


def _can_skip(now: Now) -> bool:
    labellings = now.result.labellings if now.result else None
    return not (labellings is None or labellings.shattered or now.presentation.is_exercise)


NEXT_IMPOSSIBLE, PREVIOUS_IMPOSSIBLE = (
    Shortcut(text, keys, partial(_step, count=count, only_impossible=True), _can_skip)
    for text, keys, count in (
        ("Next impossible (N)", "N", 1),
        ("Previous impossible", "Shift+N", -1),
    )
)
