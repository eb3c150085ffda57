"""The growth function of the class, beside its bounds and the counts on the user's points."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import ROUND_CEILING
from functools import partial

import msgspec

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Drawn
from statlearn_app.labkit.classes import shown_for
from statlearn_app.labkit.classes.base import ShownClass
from statlearn_app.labs.shattering.common.growth_table import Columns, copy_buttons, rows_of
from statlearn_app.labs.shattering.plane import counting, narration, whole_class
from statlearn_app.labs.shattering.plane.base import BASE
from statlearn_app.labs.shattering.plane.counting import Count, count_labellings
from statlearn_app.labs.shattering.plane.growth.argument import counting_argument
from statlearn_app.labs.shattering.plane.growth.chart import growth_chart, last_size
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import superscript, whole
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
    Drawn("power", "The curve (en/d)ᵈ", "warning"),
    Drawn("growth", "The growth function of the class", "weight"),
)


@dataclass(frozen=True)
class GrowingCount(Count):
    """`growth` counts the labellings of the first 1, 2, … points, for the class and its rival."""

    growth: dict[ShownClass, list[int]] = field(default_factory=dict)  # empty while counting


Now = Showing[State, GrowingCount]


def _classes(state: State) -> list[ShownClass]:
    """The second has only its usual side +, so that a class can be compared with its plain self."""
    rivals = [shown_for(state.rival, state)] if state.rival else []
    return [*dict.fromkeys([state.shown, *rivals])]


def _analyse(state: State, previous: Count | None) -> Iterator[GrowingCount]:
    for count in counting.analyse(state, previous):
        yield GrowingCount(**vars(count))
    xy, shown = state.points.xy, state.shown
    growth = {shown: (count.labellings or count_labellings(xy, shown)).prefix_counts}
    for rival in _classes(state)[1:]:
        growth[rival] = count_labellings(xy, rival).prefix_counts
    yield GrowingCount(**vars(count), growth=growth)


def _counts(now: Now) -> dict[ShownClass, list[int]]:
    """A class has no counts while they are being made, or if the points are put away."""
    classes, known = _classes(now.state), now.result.growth if now.result else {}
    return {one: known.get(one, []) if whole_class.has_canvas(now) else [] for one in classes}


def _answer(now: Now) -> Verdict:
    shown, vc_dim = now.state.shown, now.state.shown.maths.vc_dim
    if vc_dim is None:
        return Verdict(
            Markup("Labellings grow like 2ⁿ for ever: each point doubles them."),
            Markup("Sets of any size are shattered, so the growth function is 2ⁿ for every n."),
            "accent",
        )
    n, power = last_size(vc_dim), f"n{superscript(vc_dim)}" if vc_dim > 1 else "n"
    sauer, exact = (
        tint(f"at most {whole(sauer_sum(n, vc_dim), ROUND_CEILING)}", "best"),
        shown.maths.growth(n),
    )
    reached = f" This class reaches {tint(whole(exact), 'weight')}." if exact else ""
    course = f"until n = {vc_dim}, then at most like {power}"
    if shown.maths.is_vc_dim_open:
        course = f"at least until n = {shown.maths.vc_at_least}, and at most like {power}"
    return Verdict(
        Markup(f"Labellings grow like 2ⁿ {course}."),
        Markup(
            f"No set of {vc_dim + 1} points is shattered, so by Sauer's lemma "
            f"{n} points get {sauer} of "
            f"their {narration.all_labellings(n)} labellings.{reached}"
        ),
        "accent",
    )


def _columns(counts: dict[ShownClass, list[int]]) -> Columns:
    """The first class is the one under study."""
    first, *second = counts
    sizes = range(1, _ROWS + 1)
    columns: Columns = {}
    if counts[first]:
        columns["your first n"] = "ink", [whole(count) for count in counts[first][:_ROWS]]
    columns["growth Π(n)"] = "weight", [_growth(first, n) for n in sizes]
    for rival in second:
        columns["second class"] = "focus", [_growth(rival, n) for n in sizes]
    if first.maths.vc_dim and not second:
        columns["Sauer's sum"] = (
            "best",
            [whole(sauer_sum(n, first.maths.vc_dim), ROUND_CEILING) for n in sizes],
        )
    return columns


def _growth(shown: ShownClass, n: int) -> str:
    if exact := shown.maths.growth(n):
        return whole(exact)
    most = sauer_sum(n, shown.maths.vc_dim or n)
    return whole(most) if n <= (shown.maths.vc_at_least or n) else f"≤ {whole(most, ROUND_CEILING)}"


def _is_arguing(now: Now) -> bool:
    """Whether the counting argument is shown. It would give an exercise's answer away."""
    is_allowed = not (now.presentation.concealed or now.presentation.is_exercise)
    return now.state.why_growth and is_allowed and bool(now.state.shown.growth_latex())


def _seen(now: Now) -> Now:
    """The counting argument needs all the room, so the points are put away while it is shown."""
    if not _is_arguing(now):
        return now
    return replace(now, state=msgspec.structs.replace(now.state, with_own_points=False))


def _picture(now: Now) -> Canvas | ui.Part:
    shown = now.state.shown
    if _is_arguing(now) and (proof := shown.growth_proof()):
        return counting_argument(Latex(f"{_GROWTH} {shown.growth_latex()}"), proof)
    points = len(now.state.points) if whole_class.has_canvas(now) else 0
    spec = None if now.presentation.concealed else growth_chart(_counts(now), points)
    chart = ui.Chart("Growth of the number of labellings", spec)
    if not whole_class.has_canvas(now) or (now.state.growth_alone and now.on_stage):
        return chart
    return whole_class.beside_the_points(now, chart)


def _symbols(now: Now) -> Markup:
    shown, maths = now.state.shown, now.state.shown.maths
    growth = tint("growth function Π", "weight")
    meaning = f"The {growth} is the most labellings that the class H gives any n points."
    notes = [] if now.state.as_table else [meaning]  # the table needs the room
    if maths.is_vc_dim_open:
        notes.append(
            f"The VC dimension is from {maths.vc_at_least} to {maths.vc_dim}, so the bounds take "
            f"d&nbsp;=&nbsp;{maths.vc_dim}."
        )
    elif maths.vc_dim:
        notes.append(f"The VC dimension is d&nbsp;=&nbsp;{maths.vc_dim}.")
    if not shown.growth_latex():
        notes.append("This class has no formula here, only the bounds.")
    if now.state.rival and not shown_for(now.state.rival, now.state).growth_latex():
        notes.append("The second class has no formula here, and so no curve.")
    if whole_class.has_canvas(now) and len(now.state.points) > maths.count_limit:
        notes.append(f"Your points are counted up to {maths.count_limit}.")
    return Markup(" ".join(notes))


def _table(now: Now, formula: Latex | None) -> ui.Part:
    columns = partial(_columns, _counts(now))
    table = ui.Table("Growth function", rows_of(columns()), ems=30)
    return ui.column((table, 1), ui.off_stage(copy_buttons(columns, formula)))


def _side(now: Now) -> ui.Part:
    state, known = now.state, now.state.shown.growth_latex()
    formula = Latex(f"{_GROWTH} {known}") if known else None
    has_bounds = state.shown.maths.vc_dim is not None
    return ui.column(
        whole_class.controls(now, "rival", rival=state.rival, offers_points=not _is_arguing(now)),
        ui.Paragraph(_symbols(now)),
        ui.Formula(formula, 2.9, 1.1) if formula else None,
        ui.Formula(_BOUNDS, 3.2, 1.1) if has_bounds else None,
        ui.off_stage(
            ui.row(ui.Field("as_table"), ui.Field("why_growth") if formula else None, ui.Spring())
        ),
        (_table(now, formula) if state.as_table else ui.Blank(), 1),
        gap=8,
    )


PAGE: Page[State, GrowingCount] = replace(
    whole_class.page(
        Markup("How fast do the possible labellings grow with the points?"), _answer, _seen
    ),
    title="Growth function",
    keywords=(
        "Sauer's sum",
        "break point",
        "shatter coefficient",
        "shattering number",
        "number of dichotomies",
        "polynomial growth",
        "m_H(N)",
        "counting argument",
        "gaps between points",
    ),
    taught_in="The growth function",
    where={"page": "growth"},
    inputs=lambda state: (counting.inputs(state), state.rival),
    analyse=_analyse,
    picture=_picture,
    side=lambda now: _side(_seen(now)),
    ties=replace(BASE.ties, objects=(*BASE.ties.objects, *_CURVES)),
)
