"""The VC dimension of the class, and the argument for it on the user's own points."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import LoadPoints
from statlearn_app.contract.page import Page
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.points import NamedPoints, PointSet
from statlearn_app.labs.shattering.classes.base import ShownClass
from statlearn_app.labs.shattering.common.sides import side, use_in_pac_bound
from statlearn_app.labs.shattering.plane import counting, narration, picture
from statlearn_app.labs.shattering.plane.base import BASE
from statlearn_app.labs.shattering.plane.counting import Count
from statlearn_app.labs.shattering.state import State, shattered_example
from statlearn_app.text.markup import Markup
from statlearn_app.text.numbers import counted, subscript
from statlearn_core.shattering import Explanation

_POINTS_FOR_ANY_NUMBER = 6  # in the example of a class that shatters any number


@dataclass(frozen=True)
class Illustration:
    """The class's argument on the user's first d + 1 points; for convex polygons, on them all."""

    points: PointSet
    explanation: Explanation
    own: bool  # False where the user has too few points, or is trying, and an example stands in


@dataclass(frozen=True, kw_only=True)
class IllustratedCount(Count):
    illustration: Illustration


def _analyse(state: State, previous: Count | None) -> Iterator[IllustratedCount]:
    illustration = None
    for count in counting.analyse(state, previous):
        illustration = illustration or _illustrate(state, count.explanation)
        yield IllustratedCount(**vars(count), illustration=illustration)


def _illustrate(state: State, explanation: Explanation) -> Illustration:
    shown, vc_dim = state.shown, state.shown.maths.vc_dim
    own = not state.is_trying and len(state.points) > (vc_dim or 0)
    if vc_dim is not None:
        example = sorted(map(tuple, [*shown.shattered_set(vc_dim), shown.spare]))  # left to right
        xy = state.points.xy if own else np.array(example)
        points = shown.defeated(xy[: vc_dim + 1])
    elif own:
        return Illustration(state.points, explanation, own)
    else:
        size = _POINTS_FOR_ANY_NUMBER
        points = PointSet.of(shown.shattered_set(size), np.resize([1, -1], size))
    names = (state.points.name(at) if own else f"p{subscript(at + 1)}" for at in range(len(points)))
    named = NamedPoints(points.xy, points.labels, names=tuple(names))
    return Illustration(named, shown.explain(points), own)


def _argument(shown: ShownClass) -> Markup:
    if (vc_dim := shown.maths.vc_dim) is None:
        return shown.argument
    return Markup(f"<b>No set of {vc_dim + 1} is shattered.</b> {shown.argument}")


def _caption(state: State, example: Illustration) -> Markup:
    size = len(example.points)
    words = narration.proof(example.points, example.explanation, state.shown)
    if example.own:
        whose = "Your points" if size == len(state.points) else f"Your first {size}"
        return Markup(f"{whose}: {words}")
    missing = (state.shown.maths.vc_dim or 0) + 1 - len(state.points)
    invitation = f" Add {counted(missing, 'more point')} to see it on your own."
    return Markup(f"An example: {words}{'' if state.is_trying else invitation}")


def _sketch(shown: ShownClass, example: Illustration) -> ui.Part:
    points = shown.seen(example.points)
    proof = [*picture.ground(shown), *picture.proof(points, example.explanation, shown)]
    return ui.Sketch("The argument on your points", proof, shown.worth_seeing(points.xy), points)


def _side(now: Showing[State, IllustratedCount]) -> ui.Part:
    state, shown, vc_dim = now.state, now.state.shown, now.state.shown.maths.vc_dim
    example = now.result.illustration if now.result else None
    claim = Markup(f"<b>The VC dimension is {'infinite' if vc_dim is None else vc_dim}.</b>")
    shatter = ui.Button(
        f"Show {counted(vc_dim or state.circle_size, 'point')} that it shatters",
        lambda: LoadPoints(shattered_example(state), "Load example"),
    )
    circle = ui.line(ui.Field("circle_size"), caption="Points on the circle")
    sizes = ui.form(circle if vc_dim is None else None)
    return side(
        ui.row((ui.Label(claim), 1), ui.off_stage(use_in_pac_bound(vc_dim))),
        ui.off_stage(ui.column(ui.row(shatter, ui.Spring()), sizes, gap=4)),
        ui.Label(_argument(shown), lines=4),
        (_sketch(shown, example) if example else ui.Blank(), 1),
        ui.Label(_caption(state, example) if example else None, lines=3),
        families=[state.family],
    )


PAGE: Page[State, IllustratedCount] = replace(
    BASE,
    title="VC dimension",
    where={"page": "dimension"},
    inputs=lambda state: (counting.inputs(state), state.is_trying),
    analyse=_analyse,
    side=_side,
)
