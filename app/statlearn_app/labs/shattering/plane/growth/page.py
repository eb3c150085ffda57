"""The growth function of the class, beside its bounds and the counts on the user's points."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Drawn
from statlearn_app.labs.shattering.classes import shown_for
from statlearn_app.labs.shattering.classes.base import ShownClass
from statlearn_app.labs.shattering.common.growth_table import Columns, copy_buttons, rows_of
from statlearn_app.labs.shattering.common.sides import side
from statlearn_app.labs.shattering.plane import counting
from statlearn_app.labs.shattering.plane.base import BASE
from statlearn_app.labs.shattering.plane.counting import Count, count_labellings
from statlearn_app.labs.shattering.plane.growth.chart import growth_chart
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import whole
from statlearn_core.theory.growth import sauer_sum

_ROWS = 30
_GROWTH = r"{\color{weight}{\Pi_H(n)}}"
_BOUNDS = Latex(
    _GROWTH + r" \le {\color{best}{\sum_{i=0}^{d}{n \choose i}}} \le "
    r"{\color{warning}{\left(\frac{en}{d}\right)^d}}\quad\text{for } n \ge d"
)
_CURVES = (
    Drawn("total", "The curve 2ⁿ", "ink"),
    Drawn("sauer", "The curve of Sauer's sum", "best"),
    Drawn("growth", "The growth function of the class", "weight"),
)


@dataclass(frozen=True)
class GrowingCount(Count):
    """`growth` counts the labellings of the first 1, 2, … points, for the class and its rival."""

    growth: dict[ShownClass, list[int]] = field(default_factory=dict)  # empty while counting


Now = Showing[State, GrowingCount]


def _analyse(state: State, previous: Count | None) -> Iterator[GrowingCount]:
    for count in counting.analyse(state, previous):
        yield GrowingCount(**vars(count))
    xy, shown = state.points.xy, state.shown
    growth = {shown: (count.labellings or count_labellings(xy, shown)).prefix_counts}
    if state.rival and state.rival != state.family:
        rival = shown_for(state.rival, state)
        growth[rival] = count_labellings(xy, rival).prefix_counts
    yield GrowingCount(**vars(count), growth=growth)


def _columns(counts: dict[ShownClass, list[int]]) -> Columns:
    """The first class is the one under study."""
    first, *second = counts
    sizes = range(1, _ROWS + 1)
    columns: Columns = {
        "your first n": ("ink", [whole(count) for count in counts[first][:_ROWS]]),
        "growth Π(n)": ("weight", [_growth(first, n) for n in sizes]),
    }
    for rival in second:
        columns["second class"] = "focus", [_growth(rival, n) for n in sizes]
    if first.maths.vc_dim and not second:
        columns["Sauer's sum"] = "best", [whole(sauer_sum(n, first.maths.vc_dim)) for n in sizes]
    return columns


def _growth(shown: ShownClass, n: int) -> str:
    if exact := shown.maths.growth(n):
        return whole(exact)
    most = sauer_sum(n, shown.maths.vc_dim or n)
    return whole(most) if most == 2**n else f"≤ {whole(most)}"


def _chart(now: Now) -> ui.Part:
    growth = now.result.growth if now.result else {}
    return ui.Chart("Growth of the number of labellings", growth_chart(growth) if growth else None)


def _picture(now: Now) -> Canvas | ui.Part:
    return _chart(now) if now.state.growth_alone and now.on_stage else BASE.picture(now)


def _note(state: State) -> Markup:
    maths = state.shown.maths
    notes = ["There is no break point." if maths.vc_dim is None else f"Here d = {maths.vc_dim}."]
    if len(state.points) > maths.count_limit:
        notes.append(f"Counted up to {maths.count_limit} points.")
    elif not state.shown.growth_latex():
        notes.append("Past d, only the bounds are given here.")
    return Markup(" ".join(notes))


def _side(now: Now) -> ui.Part:
    state, known = now.state, now.state.shown.growth_latex()
    formula = Latex(f"{_GROWTH} {known}") if known else None
    columns = partial(_columns, now.result.growth) if now.result and now.result.growth else None
    if state.as_table:
        rows = rows_of(columns()) if columns else None
        counts: ui.Part = ui.Table("Growth function", rows, ems=30)
    else:
        counts = _chart(now)
    return side(
        ui.form("rival"),
        ui.Formula(formula, 2.9, 1.1) if formula else None,
        (counts, 1),
        None if state.shown.maths.vc_dim is None else ui.Formula(_BOUNDS, 2.6, 1),
        ui.Label(_note(state), 1, 0.93, "muted"),
        ui.off_stage(ui.row(ui.Field("as_table"), ui.Spring(), copy_buttons(columns, formula))),
        gap=4,
        families=[state.family, state.rival or state.family],
    )


PAGE: Page[State, GrowingCount] = replace(
    BASE,
    title="Growth",
    where={"page": "growth"},
    inputs=lambda state: (counting.inputs(state), state.rival),
    analyse=_analyse,
    picture=_picture,
    side=_side,
    ties=replace(BASE.ties, objects=(*BASE.ties.objects, *_CURVES)),
)
