"""The large left-hand side of each of the calculator's three pages."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from statlearn_app.labs.pac import derivation, narration, picture
from statlearn_app.labs.pac.bounds import WORDS
from statlearn_app.labs.pac.model import Interval, State
from statlearn_app.labs.pac.solution import Solution
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Latex
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.layout import column, row, scrolling
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.typeset.formula import Formula
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_core.theory.capacities import boolean_table

_MARGINS = (20, 0, 12, 6)
_MOST_LINES = 7


class Derivation:
    def __init__(self) -> None:
        self.lines = [(RichLabel(colour="muted"), Formula(3.1, 1.2)) for _ in range(_MOST_LINES)]
        for reason, _ in self.lines:
            reason.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._rows = [row((reason, 4), (formula, 5), gap=16) for reason, formula in self.lines]
        self.widget = scrolling(column(*self._rows, None, margins=(0, 4, 0, 0), gap=4))
        self._follows = False
        self.widget.verticalScrollBar().rangeChanged.connect(self._follow)

    def show(self, lines: list[tuple[str, Latex]], follows: bool) -> None:
        """If it `follows`, the newest line stays in sight where not all fit."""
        self._follows = follows
        for number, (reason, formula) in enumerate(self.lines):
            text, latex = lines[number] if number < len(lines) else ("", Latex(""))
            self._rows[number].setVisible(bool(text))
            reason.show_markup(Markup(f"<b>{number + 1}.</b> {text}"))
            formula.show_latex(latex)

    def _follow(self, _top: int, bottom: int) -> None:
        if self._follows:
            self.widget.verticalScrollBar().setValue(bottom)


class BoundPage:
    def __init__(self) -> None:
        self.statement, self.where = Formula(3.7, 1.4), Formula(3.7, 1.15)
        self.numbers, self.tighter = Formula(3.9, 1.4), Formula(3.9, 1.15)
        self.chart = Chart("The bounds compared", pickable=True)
        self.derivation = Derivation()
        symbols = row(self.statement, (self.where, 3), gap=16)
        self._summary = column(symbols, row((self.numbers, 1), (self.tighter, 1), gap=16), gap=2)

    def around(self, evidence: QWidget) -> QWidget:
        return column(self._summary, (evidence, 1), margins=_MARGINS, gap=2)

    def show(self, state: State, solution: Solution | None, revealing: bool) -> None:
        # A derivation ends with these formulas, so an audience must not see them first.
        self._summary.setVisible(not revealing)
        self.statement.show_latex(derivation.symbolic(WORDS[state.bound].statement))
        # A statement with a VC dimension is the longer of the two.
        policy = self.statement.sizePolicy()
        policy.setHorizontalStretch(6 if state.capacity_field == "vc_dim" else 2)
        self.statement.setSizePolicy(policy)
        self.where.show_latex(derivation.where(state, solution))
        self.tighter.setVisible(bool(WORDS[state.bound].tighter_statement))
        self.numbers.show_latex(derivation.with_numbers(state, solution) if solution else Latex(""))
        self.tighter.show_latex(derivation.tighter(state, solution) if solution else Latex(""))
        if state.evidence == "comparison":
            self.chart.show_chart(picture.comparison_chart(state, solution) if solution else None)
        else:
            lines = derivation.lines(state, solution) if solution else []
            self.derivation.show(lines[: state.lines_shown], revealing)


class TablePage:
    def __init__(self) -> None:
        self.rows = boolean_table()
        latex = derivation.symbolic(r"$n \ge \frac{2^{\color{best}{k}}\ln 2+\ln(1/$delta)}{$eps}")
        formula = Formula(4.4, 1.4, latex)
        self.table = Table("Sample sizes for Boolean functions", scale=1.25, ems=41)
        self.table.setCursor(Qt.CursorShape.PointingHandCursor)
        self.table.show_rows(
            narration.TABLE_HEADERS,
            len(self.rows),
            lambda index: narration.table_row(self.rows[index]),
            widths={0: 3, 1: 5, 2: 5, 5: 13},
        )
        self.widget = column(formula, (self.table, 1), margins=_MARGINS)


class IntervalPage:
    def __init__(self) -> None:
        self.formulas = Formula(3.7, 1.4), Formula(2.4, 1.3)
        self.chart = Chart("Both tails of the binomial distribution", pickable=True)
        self.widget = column(*self.formulas, (self.chart, 1), margins=_MARGINS, gap=2)

    def show(self, state: State, interval: Interval | None) -> None:
        latex = narration.interval_formulas(state, interval) if interval else (Latex(""), Latex(""))
        for formula, source in zip(self.formulas, latex, strict=True):
            formula.show_latex(source)
        self.chart.show_chart(picture.tails_chart(state, interval) if interval else None)
