"""The page that works out one point's margin from its projection onto w."""

import math
from fractions import Fraction

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.ties import Drawn
from statlearn_app.drawing.hyperplanes import feet
from statlearn_app.drawing.shapes import Arrow, Picture, Region, Rings, Segments, Side
from statlearn_app.labs.margins.common.layout import UNDER_TABS
from statlearn_app.labs.margins.state import State
from statlearn_app.labs.margins.your_line.page import Now, line_page
from statlearn_app.labs.margins.your_line.ties import ties
from statlearn_app.text.markup import Markup, tint
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import Number, factor, relation, short, vector
from statlearn_core.exact.decimals import square_root
from statlearn_core.exact.point_margins import Margins

_FORMULA = Latex(
    r"\Vert{\color{focus}{x}}\Vert\cos({\color{focus}{x}},{\color{weight}{w}}) = "
    r"{\color{accent}{\frac{x\cdot w}{\Vert w\Vert}}}"
)
_ADVICE = Markup("Click a point to make it x.")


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
        degrees = short(math.degrees(math.acos(cosine)))
        angle = (
            f"cos(x, w) {divided} {short(product)}/({lengths[0]}·{lengths[1]}) "
            f"{_result(cosine, product, *norms)}, or {degrees}°"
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


def _shapes(state: State, side: Side) -> Picture:
    x, unit = state.points.xy[state.chosen_point], np.array(side[:2])
    shadow, origin = unit * (x @ unit), np.zeros(2)
    return [
        Region(
            [(-side[1], side[0], 0)],
            colour="muted",
            width=1,
            dash="dashed",
            legend="direction of w",
        ),
        Segments(
            [origin], [shadow], colour="accent", width=6, legend="projection", name="projection"
        ),
        Segments([x], [shadow], colour="accent", width=1.5, dash="dotted"),
        Segments([x], feet(x[None], side), colour="weight", width=1.5, legend="margin"),
        Arrow(origin, x, "x", colour="focus", width=3, name="x"),
        Rings([x], 16, colour="focus", width=3),
    ]


def _panel(now: Now) -> ui.Part:
    state, result = now.state, now.result
    working = ui.Paragraph(_working(state, result.margins) if result and state.side else None)
    advice = ui.Paragraph(_ADVICE, "muted")
    return ui.scrolling(
        ui.column(ui.Formula(_FORMULA), working, advice, ui.Spring(), margins=UNDER_TABS, gap=10)
    )


PAGE = line_page(
    title="Projection",
    name="projection",
    evidence=lambda now: (
        _shapes(now.state, now.state.side) if now.result and now.state.side else []
    ),
    panel=_panel,
    ties=ties(
        [
            Drawn("x", "The arrow x", "focus"),
            Drawn("projection", "The projection of x onto w", "accent"),
        ]
    ),
    worth_seeing=lambda state: np.vstack([state.points.xy, [0, 0]]),
)
