"""The page that works out one point's margin from its projection onto w."""

import math
from fractions import Fraction

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.contract.ties import Drawn, Found, Value, root
from statlearn_app.drawing.hyperplanes import feet
from statlearn_app.drawing.shapes import Arrow, Picture, Region, Rings, Segments
from statlearn_app.labs.margins.common.scoring import BY_YOUR_LINE
from statlearn_app.labs.margins.state import State, example
from statlearn_app.labs.margins.your_line import analysis, narration
from statlearn_app.labs.margins.your_line.analysis import Result
from statlearn_app.labs.margins.your_line.page import Now, side, without_rivals
from statlearn_app.labs.margins.your_line.picture import canvas, is_crowded, label, may_give_numbers
from statlearn_app.labs.margins.your_line.ties import ties
from statlearn_app.text.markup import Markup, Verdict, for_the_mouse, tint
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import Number, factor, relation, short, vector
from statlearn_core.exact.decimals import square_root
from statlearn_core.exact.point_margins import Margins

_FORMULA = Latex(
    r"\Vert{\color{focus}{x}}\Vert\cos({\color{focus}{x}},{\color{weight}{w}}) = "
    r"{\color{accent}{\frac{x\cdot w}{\Vert w\Vert}}}"
)
_ADVICE = for_the_mouse("Click a point to make it x.")


def _result(value: Number, *operands: Number) -> str:
    """It equals a sum as that is shown only if neither has been rounded."""
    return f"{relation(value, *operands)} {short(value)}"


def _working(state: State, margins: Margins) -> Markup:
    index = state.chosen_point
    x, product = margins.points.fractions(index), margins.product(index)
    x_squared = sum((value * value for value in x), Fraction(0))
    norms = [square_root(value) for value in (x_squared, margins.length_squared)]
    lengths = [*map(short, norms)]
    terms = " + ".join(f"{factor(a)}·{factor(b)}" for a, b in zip(x, margins.w, strict=True))
    divided = relation(product, *norms)
    angle = "x = 0 makes no angle with w"
    if x_squared:
        cosine = math.copysign(
            square_root(product**2 / (x_squared * margins.length_squared)), product
        )
        sine = square_root(1 - product**2 / (x_squared * margins.length_squared))
        degrees = short(math.degrees(math.atan2(sine, cosine)))  # acos is coarse near 0°
        angle = (
            f"cos(x, w) {divided} {short(product)}/({lengths[0]}·{lengths[1]}) "
            f"{_result(cosine, product, *norms)}, so the angle is {degrees}°"
        )
    along, offset = margins.per_length(product), margins.per_length(margins.b)
    sign = int(state.points.labels[index])
    lines = [
        f"{tint('x', 'focus')} = {state.points.tinted_name(index)} "
        f"{relation(*x)} {tint(vector(x), 'focus')}, "
        f"{tint('w', 'weight')} {relation(*margins.w)} {tint(vector(margins.w), 'weight')}",
        f"x·w {relation(*x, *margins.w)} {terms} {_result(product, *x, *margins.w)}",
        angle,
        tint(
            f"<b>projection</b> {relation(product, norms[1])} {short(product)}/{lengths[1]} "
            f"<b>{_result(along, product, norms[1])}</b>",
            "accent",
        ),
        "The geometric margin is y(projection + b/‖w‖):<br>"
        f"{factor(sign)}·({short(along)} + {factor(offset)}) "
        f"<b>{_result(margins.geometric(index), along, offset)}</b>",
    ]
    return Markup("".join(f"<p>{line}</p>" for line in lines))


def _question(state: State) -> Markup:
    name = state.points.tinted_name(state.chosen_point) if len(state.points) else "a point"
    return Markup(f"How far is {name} from your line?")


def _verdict(now: Now) -> Verdict:
    """An exercise that hides the working is told only of the line as a whole."""
    state, result = now.state, now.result
    if not (result and state.side and len(state.points)) or now.presentation.withholds:
        return narration.verdict(now)
    margins, index = result.margins, state.chosen_point
    name, functional = state.points.tinted_name(index), margins.functional(index)
    margin = margins.geometric(index)
    which = "its own" if functional > 0 else "the wrong"
    place = (
        f"{short(abs(margin))} from your line, on {which} side" if functional else "on your line"
    )
    shadow = tint(short(margins.per_length(margins.product(index))), "accent")
    line = tint(short(margins.per_length(-margins.b)), "weight")
    return Verdict(
        Markup(f"{name} is {place}."),
        Markup(
            f"{name} projects to {shadow} on the axis along w, which your line crosses at {line}. "
            f"The distance is their difference. The geometric margin is {short(margin)}."
        ),
        "good" if functional > 0 else "bad",
    )


def _shapes(now: Now) -> Picture:
    state, result = now.state, now.result
    if result is None or (line := state.side) is None:
        return []
    margins, index = result.margins, state.chosen_point
    x, unit = state.points.xy[index], np.array(line[:2])
    shadow, origin, foot = unit * (x @ unit), np.zeros(2), feet(x[None], line)[0]
    across = np.array([-unit[1], unit[0]])
    outwards = across if x @ across >= 0 else -across
    projection, margin = "projection", "margin"
    if may_give_numbers(now):
        projection += f" {short(margins.per_length(margins.product(index)))}"
        margin += f" {short(margins.geometric(index))}"
    labels = (
        label(shadow / 2, projection, -outwards, "accent", "projection"),
        label((x + foot) / 2, margin, outwards, "weight"),
    )
    has_room = not is_crowded(state)
    legends = ("", "") if has_room else ("projection", "margin")
    axis = [(across[0], across[1], 0)]
    return [
        Region(
            axis, colour="muted", width=1, dash="dashed", legend="axis along w", on_curve=has_room
        ),
        Segments(
            [origin], [shadow], colour="accent", width=6, legend=legends[0], name="projection"
        ),
        Segments([x], [shadow], colour="accent", width=1.5, dash="dotted", goes_with="projection"),
        Segments([x], [foot], colour="weight", width=2.5, legend=legends[1]),
        Arrow(origin, x, "x", colour="focus", width=3, name="x"),
        Rings([x], 16, colour="focus", width=3, goes_with="x"),
        *(labels if has_room else ()),
    ]


def _panel(now: Now) -> ui.Part:
    state, result = now.state, now.result
    working = ui.Paragraph(_working(state, result.margins) if result and state.side else None)
    advice = ui.Paragraph(_ADVICE, "muted")
    has_least = state.show_least and result and state.side and not now.presentation.withholds
    least = ui.Paragraph(narration.verdict(now).detail) if has_least else None
    parts = ui.Formula(_FORMULA), working, least, advice, ui.Field("show_least")
    return ui.scrolling(ui.column(*parts, ui.Spring(), gap=10))


def _projection(state: State, result: Result) -> Value:
    if not (state.side and len(state.points)):
        return None
    product = result.margins.product(state.chosen_point)
    return root(product * product / result.margins.length_squared, product < 0)


PAGE = Page[State, Result](
    title="Projection",
    question=_question,
    keywords=(
        "distance from a point to a line",
        "distance to a hyperplane",
        "dot product",
        "inner product",
        "scalar projection",
        "signed distance",
        "normal vector",
        "cosine of the angle",
    ),
    taught_in="The score is a projection",
    where={"page": "projection"},
    example=lambda: example(anchor=(-2, -3)),  # the handles, clear of the projection
    inputs=analysis.inputs,
    analyse=analysis.analyse,
    verdict=_verdict,
    picture=lambda now: canvas(now, _shapes(now)),
    side=lambda now: side(now.state, _panel(now)),
    scoring=BY_YOUR_LINE,
    on_opening=without_rivals,
    ties=ties(
        [
            Drawn("x", "The arrow x", "focus"),
            Drawn("projection", "The projection of x onto w", "accent"),
        ],
        [Found("projection", "The signed length of x's projection onto w", _projection)],
    ),
    worth_seeing=lambda state: np.vstack([state.points.xy, [0, 0]]),
)
