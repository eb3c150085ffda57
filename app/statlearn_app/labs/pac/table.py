"""The page that shows how the sample size for Boolean functions grows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command, Edit
from statlearn_app.contract.page import Page
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Bars, Picture, Text
from statlearn_app.labs.pac import calculator
from statlearn_app.labs.pac.calculator.analysis import solve
from statlearn_app.labs.pac.calculator.derivation import symbolic
from statlearn_app.labs.pac.common import layout
from statlearn_app.labs.pac.state import State, example
from statlearn_app.text.markup import Cell, Markup, Verdict
from statlearn_app.text.numbers import short, whole
from statlearn_core.theory.capacities import BooleanRow, boolean_table


@dataclass(frozen=True)
class Sizes:
    rows: list[BooleanRow]
    by_variables: list[int]  # for k = 1, 2, …, at the first row's ε and δ


Now = Showing[State, Sizes]

NOTE = Markup(
    "<p>A truth table of k variables has 2ᵏ rows. So there are 2<sup>2ᵏ</sup> Boolean functions, "
    "and the logarithm of that number is 2ᵏ&nbsp;ln&nbsp;2. "
    "Five more variables multiply it by 32.</p>"
    "<p>In the table, dividing ε by ten costs ten times the examples, while dividing δ by ten "
    "adds less than a tenth.</p>"
    "<p>Each n exceeds the 2ᵏ inputs, since random draws repeat and the bound is loose.</p>"
)
ON_ROUNDING = Markup(
    "<p>The exact column is what the bound gives. The rounded column, which slides may show, "
    "first rounds ln|H| to three figures and ln(1/δ) to two.</p>"
    "<p>Slides may call n a lower bound. It suffices, but fewer can be enough.</p>"
)
_HEADERS = ("k", "ε", "δ", "examples n")
_ROUNDED_HEADERS = ("k", "ε", "δ", "n, exact", "n, rounded", "rounded as")
_FORMULA = symbolic(r"$n \ge \frac{2^{\color{best}{k}}\ln 2+\ln(1/$delta)}{$eps}")
_HINT = Markup("Click a row to open it in the calculator")


def _analyse(_state: State, _previous: Sizes | None) -> Iterator[Sizes]:
    rows = boolean_table()
    first = State(epsilon=float(rows[0].epsilon), delta=float(rows[0].delta))
    solved = (solve(replace(first, k=k)) for k in range(1, rows[-1].variables + 1))
    yield Sizes(rows, [int(solution.values.n) for solution in solved])


def _verdict(rows: list[BooleanRow]) -> Verdict:
    first, last = rows[0], rows[len(rows) // 2]
    return Verdict(
        Markup("The sample size grows exponentially in k."),
        Markup(
            f"At ε = δ = 0.1, {first.exact:,} examples suffice for k = {first.variables}, and "
            f"{last.exact:,} for {last.variables}. "
            "So the bound cannot show these functions to be PAC-learnable."
        ),
        "accent",
    )


def _cells(row: BooleanRow) -> list[Cell]:
    working = f"({short(row.rounded_ln_h)} + {short(row.rounded_ln_risk)})/{row.epsilon}"
    return [
        Cell(str(row.variables), "best"),
        Cell(str(row.epsilon), "focus"),
        Cell(str(row.delta), "weight"),
        Cell(whole(row.exact), "positive"),
        Cell(whole(row.rounded), "ink" if row.rounded == row.exact else "warning"),
        Cell(working, "muted"),
    ]


def growth_chart(sizes: Sizes) -> ChartSpec:
    heights = np.array(sizes.by_variables, dtype=float)
    picture: Picture = [
        Bars(np.arange(1.0, len(heights) + 1), heights, 0.7, colour="positive", width=0, fill=0.75)
    ]
    for k in sorted({row.variables for row in sizes.rows}):
        n = sizes.by_variables[k - 1]
        picture.append(Text((k, n), whole(n), (0, 6), colour="positive", bold=True))
    across = Axis("variables k", 0.4, len(heights) + 0.7, "whole")
    return ChartSpec(across, Axis("examples n, at ε = δ = 0.1", 0, 1.1 * heights[-1]), picture)


def _open_in_calculator(state: State, row: BooleanRow) -> Command:
    asked = replace(
        state, **calculator.CALCULATOR, bound="consistent", unknown="n", family="boolean"
    )
    filled = replace(asked, k=row.variables, epsilon=float(row.epsilon), delta=float(row.delta))
    return Edit(filled, "Open table row")


def _table(now: Now, headers: Sequence[str], widths: dict[int, float], ems: float) -> ui.Part:
    rows = now.result.rows if now.result else []
    return ui.Table(
        "Sample sizes for Boolean functions",
        ui.Rows(headers, len(rows), lambda at: _cells(rows[at])[: len(headers)], widths=widths),
        scale=1.25,
        ems=ems,
        choose=lambda at: _open_in_calculator(now.state, rows[at]),
    )


def _picture(now: Now) -> ui.Part:
    """The rounded columns take the chart's room."""
    formula = ui.Formula(_FORMULA, 4.4, 1.4)
    if now.state.rounded:
        table = _table(now, _ROUNDED_HEADERS, {0: 3, 1: 5, 2: 5, 5: 13}, 41)
        return ui.column(formula, (table, 1), margins=layout.AROUND_PICTURE)
    numbers = ui.column(formula, (_table(now, _HEADERS, {0: 2.6, 1: 4, 2: 4}, 19), 1))
    chart = ui.Chart("Sample size by variables", growth_chart(now.result) if now.result else None)
    return ui.row((chart, 5), (numbers, 4), margins=layout.AROUND_PICTURE, gap=16)


def _side(now: Now) -> ui.Part:
    on_rounding = ui.Paragraph(ON_ROUNDING) if now.state.rounded else None
    return layout.side(ui.Paragraph(NOTE), ui.Field("rounded"), on_rounding)


PAGE = Page[State, Sizes](
    title="Boolean functions",
    question=Markup("How many examples suffice for all Boolean functions of k variables?"),
    keywords=(
        "Boolean table",
        "table of sample sizes",
        "truth table",
        "unbiased learner",
        "PAC-learnable",
        "exponential sample complexity",
    ),
    taught_in="A class that is too large",
    where={"page": "table"},
    example=example,
    inputs=lambda _state: (),
    analyse=_analyse,
    verdict=lambda now: _verdict(now.result.rows) if now.result else layout.SOLVING,
    picture=_picture,
    side=_side,
    footer=lambda _now: ui.Hint(_HINT),
)
