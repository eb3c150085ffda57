"""Every labelling of the points, and what this one set says about the VC dimension."""

from dataclasses import replace

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.shapes import Picture, Rings, Text
from statlearn_app.labs.shattering.common.sides import GALLERY, class_lines
from statlearn_app.labs.shattering.examples import OPENING
from statlearn_app.labs.shattering.plane import narration, picture
from statlearn_app.labs.shattering.plane.base import BASE
from statlearn_app.labs.shattering.plane.counting import MOST_IN_GALLERY, Count
from statlearn_app.labs.shattering.plane.stepping import NEXT_IMPOSSIBLE
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.numbers import counted

Now = Showing[State, Count]


def _invitation(on_a_line: bool) -> Picture:
    """It goes beside the three points that the lab opens on."""
    place, words = (1, 0) if on_a_line else (2, 2), "Click to add a fourth point"
    return [
        Rings([place], 11, colour="accent", dash="dashed", for_the_mouse=True),
        Text(
            place, words, (0, 45 if on_a_line else -20), True, colour="accent", for_the_mouse=True
        ),
    ]


def _picture(now: Now) -> Canvas:
    state, canvas = now.state, picture.canvas(now)
    is_opening = np.array_equal(state.points.xy, OPENING.points().xy) and not state.is_trying
    if is_opening and now.result and now.result.shattered and not now.on_stage:
        return replace(canvas, picture=[*canvas.picture, *_invitation(canvas.on_a_line)])
    return canvas


def _why_not_listed(state: State) -> str:
    if not len(state.points):
        return "Every labelling of your points will appear here."
    if len(state.points) > MOST_IN_GALLERY:
        return (
            f"Labellings are drawn for up to {MOST_IN_GALLERY} points. With more, "
            "flip their labels, or step with ← and →, to test one."
        )
    if state.is_trying:
        return "The answers are hidden while you try. ← and → change the labelling."
    return ""


def _scope(state: State, result: Count | None) -> Markup:
    """What this one set does and does not show about all sets of its size."""
    size, vc_dim = len(state.points), state.shown.maths.vc_dim
    if result and result.shattered and size:
        return Markup(
            f"<b>Every labelling is possible</b>, so the VC dimension is at least {size}. "
            "One such set is enough."
        )
    lacking = ""
    if result and result.labellings and size <= MOST_IN_GALLERY:
        count = 2**size - len(result.labellings.possible)
        lacking = f"<b>The other {f'{count:,} are' if count > 1 else 'one is'} impossible.</b> "
    if vc_dim is not None and size > vc_dim:
        return Markup(
            f"{lacking}Wherever you put {size:,} points, this class misses some labelling. "
            "The page “VC dimension” says why."
        )
    if not size or result is None or result.shattered is None:
        return Markup("")
    if size > (found := state.shown.maths.vc_at_least or size):
        return Markup(
            f"{lacking}The largest shattered set that we know has {counted(found, 'point')}. "
            f"Whether some set of {size} is shattered is not settled here."
        )
    if lacking:
        return Markup(
            f"{lacking}That is down to where you put the point{'s' if size > 1 else ''}: "
            f"other sets of {counted(size, 'point')} are shattered. "
            f"Try moving {'one' if size > 1 else 'it'}."
        )
    return Markup(
        f"Other sets of {counted(size, 'point')} are shattered, so this one does not limit "
        "the VC dimension."
    )


def _filter(now: Now) -> ui.Part | None:
    """The ways to the impossible labellings, unless there are none or they are hidden."""
    state, key = now.state, NEXT_IMPOSSIBLE
    size, is_shattered = len(state.points), bool(now.result and now.result.shattered)
    if state.is_trying or (is_shattered and not state.only_impossible):
        return None
    button = ui.Button(key.text, lambda: key.press(now), key.is_ready(now))
    return ui.row(
        ui.Field("only_impossible") if size <= MOST_IN_GALLERY else None,
        ui.Spring(),
        button if size <= state.shown.maths.count_limit and not is_shattered else None,
    )


def _side(now: Now) -> ui.Part:
    state, ways = now.state, _filter(now)
    return ui.column(
        ui.form(*class_lines(state, can_try=True), *ui.points_lines()),
        ways and ui.off_stage(ways),
        (ui.Panel(f"{__package__}.panel.Gallery", (_why_not_listed(state),)), 1),
        ui.Label(_scope(state, None if state.is_trying else now.result), lines=3),
    )


PAGE: Page[State, Count] = replace(
    BASE,
    title="Labellings",
    question=narration.question,
    keywords=(
        "shatter",
        "shattered set",
        "dichotomies",
        "labelings",
        "hypothesis class",
        "concept class",
        "realisable",
        "XOR",
        "gallery",
        "number line",
        "either side may be +",
        "complement of a region",
        "inside or outside",
    ),
    taught_in="Shattering a set",
    where=GALLERY,
    picture=_picture,
    side=_side,
    code=["shattering"],
)
