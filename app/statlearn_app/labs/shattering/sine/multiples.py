"""The points x, 2x, 3x and 4x, and a labelling that no ω gives them."""

from fractions import Fraction
from functools import partial
from itertools import product

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Curve, Picture, Polygon, Text
from statlearn_app.labs.shattering.common.variants import Variant
from statlearn_app.labs.shattering.space import common
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.markup import Cell, Markup, Verdict, label_colour, label_sign, tint
from statlearn_core.theory.sine_waves import signs_of_multiples

Signs = dict[tuple[int, ...], Fraction]
Now = Showing[State, Signs]

_LABELLINGS = list(product((1, -1), repeat=4))
_PROOF = {
    "x and 2x are +": Markup(
        "Only θ&nbsp;=&nbsp;ωx matters, up to whole turns. Both sin&nbsp;θ and sin&nbsp;2θ are "
        "positive only for 0&nbsp;&lt;&nbsp;θ&nbsp;&lt;&nbsp;π/2."
    ),
    "3x is −": Markup(
        "Then sin&nbsp;3θ&nbsp;≤&nbsp;0 leaves only "
        f"{tint('<b>π/3&nbsp;≤&nbsp;θ&nbsp;&lt;&nbsp;π/2</b>', 'bad')}, the marked strip."
    ),
    "4x cannot be +": Markup(
        "There 4θ is between π and 2π, so its sine is negative. "
        "<b>So these four points are not shattered.</b>"
    ),
}
_NO_HANDLING = common.Handling(lambda _place, _frame: None, lambda _at: None)


def _verdict(_state: State, found: Signs | None) -> Verdict:
    if found is None:
        return Verdict(Markup("Trying every angle…"), is_pending=True)
    return Verdict(
        Markup("No: it never shatters x, 2x, 3x and 4x."),
        Markup(
            "Whatever x is, no ω labels them + + − +. (If a sine of 0 counts as +, the same holds "
            "for − − + −.) An infinite VC dimension needs only <i>some</i> shattered set "
            "of each size."
        ),
        "accent",
    )


def _chart(is_solved: bool) -> ChartSpec:
    """One wave for each point, over θ/π."""
    picture = Picture()
    for k in range(1, 5):
        for half in range(2 * k):
            angles = np.linspace(half, half + 1, 40)
            arch = np.column_stack([angles / k, 0.36 * np.sin(np.pi * angles) - k])
            colour = label_colour(-1 if half % 2 else 1)
            picture += [
                Polygon(arch, colour=colour, fill=0.18, width=0),
                Curve(arch, colour=colour),
            ]
        picture.append(Text((0, -k), f"sin {k if k > 1 else ''}θ", (-6, 0), bold=True))
    if is_solved:
        strip = [(1 / 3, -4.5), (1 / 2, -4.5), (1 / 2, -0.5), (1 / 3, -0.5)]
        picture.append(Polygon(strip, colour="bad", fill=0.08, width=1.5, dash="dashed"))
    return ChartSpec(
        Axis("θ = ωx, in units of π", -0.25, 2.03), Axis("", -4.6, -0.4, "bare"), picture
    )


def _angle(half_turns: Fraction) -> str:
    top, bottom = half_turns.as_integer_ratio()
    return f"{top if top != 1 else ''}π" + (f"/{bottom}" if bottom > 1 else "")


def _row(found: Signs, at: int) -> list[Cell]:
    labels = _LABELLINGS[at]
    name = Cell(" ".join(map(label_sign, labels)))
    if labels in found:
        return [name, Cell(_angle(found[labels]))]
    for signs, angle in found.items():
        if tuple(sign or -1 for sign in signs) == labels:
            return [name, Cell(f"{_angle(angle)}, where a sine is 0")]
    return [name, Cell("there is none", "bad")]


def _picture(now: Now) -> ui.Part:
    return common.points_picture(now, _chart(now.result is not None), _NO_HANDLING, _PROOF)


def _side(now: Now) -> ui.Part:
    headers, count = ("labels", "a θ that gives them"), len(_LABELLINGS)
    rows = ui.Rows(headers, count, partial(_row, now.result), widths={0: 6}) if now.result else None
    return ui.column(ui.form("sine_points"), None, (ui.Table("The labellings", rows, ems=27), 1))


VARIANT = Variant[Signs](
    question=Markup("Does “+ where sin ωx > 0” shatter every set of points?"),
    inputs=lambda _state: None,
    solve=lambda _state: signs_of_multiples(),
    verdict=_verdict,
    picture=_picture,
    side=_side,
)
