"""The page that draws the chosen bound beside its rivals."""

import math
from functools import partial
from itertools import cycle

from msgspec.structs import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command, Edit
from statlearn_app.contract.page import Page
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Curve, Picture, Region, Rings, Text, horizontal, vertical
from statlearn_app.labs.pac.calculator import SECTION, analysis, layout, narration
from statlearn_app.labs.pac.calculator.curves import log10
from statlearn_app.labs.pac.calculator.goals import GOALS
from statlearn_app.labs.pac.calculator.layout import Now
from statlearn_app.labs.pac.calculator.ties import ties
from statlearn_app.labs.pac.common.layout import SOLVING
from statlearn_app.labs.pac.solution import Solution
from statlearn_app.labs.pac.state import State, range_of
from statlearn_app.text.markup import Colour, Markup
from statlearn_app.text.numbers import rounded

_CURVE_COLOURS: tuple[Colour, ...] = ("accent", "best", "negative", "weight")

_HINT = Markup(f"{layout.HOW_TO_TYPE} · drag in the chart to move the point")


def comparison_chart(state: State, solution: Solution) -> ChartSpec | None:
    comparison, values = solution.comparison, solution.values
    if comparison is None:
        return None
    n, epsilon = log10(values.n), log10(values.epsilon)
    # Where the unknown is on an axis, each bound's answer is a point on its curve.
    answers = [curve.solution.values for curve in comparison.curves]
    spots = [(log10(found.n), log10(found.epsilon)) for found in answers]
    heights = [height for _, height in spots if math.isfinite(height)] or [0]
    bottom = math.floor(min(*heights, 0) - 0.5) - 0.1
    top = max(0.45 if epsilon > -3 else epsilon + 2, max(heights) + 0.3)
    picture: Picture = [
        Region(horizontal(0), colour="warning", width=0, fill=0.13, name="vacuous"),
        Region(vertical(n), colour="positive", width=1, dash="dashed", name="n"),
    ]
    if top > 0:
        picture.append(Text((comparison.span[1], 0), "vacuous: ε ≥ 1", (-8, 8), colour="warning"))
    drawn = zip(comparison.curves, spots, cycle(_CURVE_COLOURS))
    # The thick one goes first, or it would hide a close rival.
    for curve, spot, colour in sorted(drawn, key=lambda each: not each[0].chosen):
        width = 4 if curve.chosen else 1.8
        picture.append(
            Curve(curve.points, colour=colour, width=width, legend=narration.legend(state, curve))
        )
        if state.unknown in ("n", "epsilon") and not curve.chosen and math.isfinite(spot[1]):
            picture.append(Rings([spot], 3, colour=colour, fill=1))
    if math.isfinite(epsilon):
        picture.append(
            Region(horizontal(epsilon), colour="focus", width=1, dash="dashed", name="epsilon")
        )
        picture.append(Rings([(n, epsilon)], 5, fill=1))
    titles = {"delta": "ε at the δ found", "capacity": "ε for the class found"}
    if solution.vacuous:
        titles = {"delta": "ε even at δ = 1", "capacity": "ε for the least class"}
    title = titles.get(state.unknown, "guaranteed ε")
    across = Axis("examples n", comparison.span[0] - 0.08, comparison.span[1] + 0.12, "log")
    return ChartSpec(across, Axis(title, bottom, top, "log"), picture, "lower left")


def _move_point(state: State, log_n: float, log_epsilon: float) -> Command:
    picked = {
        "n": round(rounded(10 ** min(log_n, 300), 2)),
        "epsilon": float(rounded(10**log_epsilon, 2)),
    }
    changes = {
        name: value
        for name, value in picked.items()
        if name != state.unknown and range_of(name).holds(value)
    }
    return Edit(replace(state, **changes), "Move point")


def _picture(now: Now) -> ui.Part:
    spec = comparison_chart(now.state, now.result) if now.result else None
    chart = ui.Chart("The bounds compared", spec, partial(_move_point, now.state))
    return layout.picture(layout.formulas(now), chart)


def _side(now: Now) -> ui.Part:
    sizes_too = ui.off_stage(ui.Field("sizes_too")) if now.state.unknown != "n" else None
    return layout.side(now, now.result, sizes_too)


PAGE = Page[State, Solution](
    title="Compare the bounds",
    where={**SECTION, "evidence": "comparison"},
    inputs=analysis.inputs,
    analyse=analysis.analyse,
    question=layout.asked,
    verdict=lambda now: narration.verdict(now.state, now.result) if now.result else SOLVING,
    picture=_picture,
    side=_side,
    footer=lambda _now: ui.Hint(_HINT),
    exports=[layout.AS_LATEX],
    goals=GOALS,
    ties=ties(),
    code=["bounds", "more_vc_bounds"],
)
