"""The page that tabulates the sample sizes for Boolean functions."""

from collections.abc import Iterator

from msgspec.structs import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command, Edit
from statlearn_app.contract.page import Page
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.pac import calculator
from statlearn_app.labs.pac.calculator.derivation import symbolic
from statlearn_app.labs.pac.common import layout
from statlearn_app.labs.pac.state import State
from statlearn_app.text.markup import Cell, Markup, Verdict
from statlearn_app.text.numbers import short, whole
from statlearn_core.theory.capacities import BooleanRow, boolean_table

Rows = list[BooleanRow]
Now = Showing[State, Rows]

NOTE = Markup(
    "<p>There are 2<sup>2ᵏ</sup> Boolean functions of k variables, "
    "so ln|H|&nbsp;=&nbsp;2ᵏ&nbsp;ln&nbsp;2.</p>"
    "<p>A tenth of ε costs ten times the examples. A tenth of δ adds under a tenth. "
    "Five more variables multiply ln|H| by 32.</p>"
    "<p>Each n exceeds the 2ᵏ inputs, since random draws repeat and the bound is loose.</p>"
    "<p>The exact column is what the bound gives. The rounded column, which slides may show, "
    "first rounds ln|H| to three figures and ln(1/δ) to two.</p>"
    "<p>Slides may call n a lower bound. It suffices, but fewer can be enough.</p>"
)
_HEADERS = ("k", "ε", "δ", "n, exact", "n, rounded", "rounded as")
_WIDTHS = {0: 3, 1: 5, 2: 5, 5: 13}
_QUESTION = Markup("How many examples are enough to learn any Boolean function of k variables?")
_FORMULA = symbolic(r"$n \ge \frac{2^{\color{best}{k}}\ln 2+\ln(1/$delta)}{$eps}")
_HINT = Markup("Click a row to open it in the calculator")


def _analyse(_state: State, _previous: Rows | None) -> Iterator[Rows]:
    yield boolean_table()


def _verdict(rows: Rows) -> Verdict:
    first, last = rows[0], rows[len(rows) // 2]
    return Verdict(
        Markup(
            f"{first.exact:,} examples suffice for {first.variables} Boolean variables, "
            f"{last.exact:,} for {last.variables}."
        ),
        Markup(
            "That is at ε = δ = 0.1. The count about doubles with each variable, "
            "so this bound does not show that Boolean functions are PAC-learnable."
        ),
        "good",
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


def _open_in_calculator(state: State, row: BooleanRow) -> Command:
    asked = replace(state, **calculator.SECTION, bound="consistent", unknown="n", family="boolean")
    filled = replace(asked, k=row.variables, epsilon=float(row.epsilon), delta=float(row.delta))
    return Edit(filled, "Open table row")


def _picture(now: Now) -> ui.Part:
    rows = now.result or []
    table = ui.Table(
        "Sample sizes for Boolean functions",
        ui.Rows(_HEADERS, len(rows), lambda at: _cells(rows[at]), widths=_WIDTHS),
        scale=1.25,
        ems=41,
        choose=lambda at: _open_in_calculator(now.state, rows[at]),
    )
    return ui.column(ui.Formula(_FORMULA, 4.4, 1.4), (table, 1), margins=layout.AROUND_PICTURE)


PAGE = Page[State, Rows](
    title="Boolean table",
    where={"page": "table"},
    inputs=lambda _state: (),
    analyse=_analyse,
    question=_QUESTION,
    verdict=lambda now: _verdict(now.result) if now.result else layout.SOLVING,
    picture=_picture,
    side=lambda _now: layout.side(ui.Paragraph(NOTE)),
    footer=lambda _now: ui.Hint(_HINT),
)
