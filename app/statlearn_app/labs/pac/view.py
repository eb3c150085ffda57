"""The PAC calculator's widgets."""

import dataclasses
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QStackedWidget, QWidget

from statlearn_app.contract.handover import VcDimension
from statlearn_app.contract.presentation import Presentation
from statlearn_app.contract.timeline import Stops
from statlearn_app.labkit.lab_view import LabView
from statlearn_app.labs.pac import derivation, entries, model, narration, question
from statlearn_app.labs.pac.bounds import WORDS
from statlearn_app.labs.pac.controls import EntryField, Query, QuestionLabel
from statlearn_app.labs.pac.families import FAMILIES
from statlearn_app.labs.pac.model import RANGES, Interval, Result, State, Unknown
from statlearn_app.labs.pac.pages import BoundPage, IntervalPage, TablePage
from statlearn_app.labs.pac.solution import Solution
from statlearn_app.text.markup import Markup, Verdict
from statlearn_app.text.numbers import rounded
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.fields import Choice, Switch
from statlearn_app.widgets.layout import column, scrolling
from statlearn_app.widgets.typeset.labels import Hint, RichLabel

_UNKNOWNS = {
    "n": "the examples n",
    "epsilon": "the error ε",
    "delta": "the chance of failure δ",
    "capacity": "the capacity, |H| or d",
}
_QUANTITIES = "family", "size", "k", "vc_dim", "n", "epsilon", "delta"
_HOW_TO_TYPE = Markup("Type 5%, 1/20, 1e-6, 3^10+1, C(20,3) or 2^(2^5)")
_HINTS = (
    Markup(f"{_HOW_TO_TYPE} · drag in the chart to move the point"),
    Markup("Click a row to open it in the calculator"),
    Markup("Drag in the chart to change the number of errors"),
)


class View(LabView[State, Result]):
    def __init__(self) -> None:
        super().__init__(model)
        self.bound_page, self.table_page = BoundPage(), TablePage()
        self.interval_page = IntervalPage()
        both = self.bound_page.chart, self.bound_page.derivation.widget
        self.evidence_pages = self.paged(model.EVIDENCE, *both, field="evidence")
        self._main = QStackedWidget()
        self._main.addWidget(self.bound_page.around(self.evidence_pages))
        self._main.addWidget(self.table_page.widget)
        self._main.addWidget(self.interval_page.widget)
        self.entries = {
            name: self.bind(EntryField(RANGES[name], reader), name)
            for name, reader in model.READERS.items()
        }
        self.fields = {
            name: self.entries[name].field if name in self.entries else self.number(name)
            for name in RANGES
        }
        self.queries = {name: Query() for name in question.SLIPS}
        for name, query in self.queries.items():
            query.accepted.connect(partial(self._take_meant, name))
        self.sizes_too = self.bind(
            Switch("Legend: add each n at the dashed ε"), "sizes_too", "Change legend"
        )
        self.question = QuestionLabel()
        self.bound = self.choice("bound", {name: words.title for name, words in WORDS.items()})
        self.unknown = self.bind(
            Choice("Solve for", _UNKNOWNS), "unknown", "Solve for", self._solve_for
        )
        self.family = self.choice("family", {name: way.title for name, way in FAMILIES.items()})
        self._form = self.form("bound", "unknown", *_QUANTITIES)
        self._assumptions, self._hint = RichLabel(), Hint()
        self.latex = self.add_export("The derivation as LaTeX", "derivation.tex", self._as_latex)
        self.test = Action(self, "Test this bound", self._hand_to_experiment)
        self._testing = [self.setting(text_button(self.test)) for _ in range(2)]
        self.pages = self.paged(
            model.PAGES,
            _side(
                self._form,
                self.queries["epsilon"],
                self.queries["delta"],
                self.sizes_too,
                self._testing[0],
                self._assumptions,
            ),
            _side(RichLabel(narration.TABLE_NOTE)),
            _side(
                self.form("errors", "trials", "confidence"),
                self.queries["confidence"],
                self._testing[1],
                RichLabel(narration.INTERVAL_NOTE),
            ),
        )
        self.bound_page.chart.picked.connect(self._pick_point)
        self.interval_page.chart.picked.connect(self._pick_errors)
        self.table_page.table.clicked.connect(self._open_row)
        self.table_page.table.activated.connect(self._open_row)
        self.arrange(self._main, self.pages, self._hint, side_ems=22)
        self.frame.put_above_banner(self.setting(column(self.question, margins=(20, 8, 12, 0))))

    def present(self, state: State, result: Result | None) -> Verdict:
        self._main.setCurrentIndex(self.pages.currentIndex())
        self.latex.setEnabled(isinstance(result, Solution))
        self.test.setEnabled(model.test_of(state, result) is not None)
        self.question.ask(question.question(state), question.question(state, may_break=False))
        for name, query in self.queries.items():
            query.ask(None if self._on_stage else question.slip(state, name))
        deriving = state.page == model.BOUND_PAGE and state.evidence == "derivation"
        self._hint.show_markup(_HOW_TO_TYPE if deriving else _HINTS[self.pages.currentIndex()])
        if state.page == model.TABLE_PAGE:
            return narration.table_verdict(self.table_page.rows)
        if state.page == model.INTERVAL_PAGE:
            objection = narration.too_many_errors(state)
            self.fields["errors"].object_to(objection)
            interval = result if isinstance(result, Interval) else None
            self.interval_page.show(state, interval)
            if objection:
                return Verdict(Markup("There is no such test."), objection, "warning")
            return (
                narration.interval_verdict(state, interval)
                if interval
                else Verdict(Markup("Solving…"), is_pending=True)
            )
        solution = result if isinstance(result, Solution) else None
        self._form.rows["family"].set_shown(state.capacity_field != "vc_dim")
        for name in ("size", "k", "vc_dim"):
            self._form.rows[name].set_shown(name == state.capacity_field)
        stops = self.clicker_stops() if self._on_stage else None
        reached = None if stops and stops.at < stops.last else solution
        self.fields[state.unknown_field].show_answer(
            narration.answer(state, reached) if reached else "…"
        )
        for name, entry in self.entries.items():
            meaning = "" if name == state.unknown_field else entries.meaning(getattr(state, name))
            entry.show_note(narration.beside_delta(state, reached) if name == "delta" else meaning)
        by_chart = state.evidence == "comparison" and state.unknown != "n"
        self.sizes_too.setVisible(by_chart and not self._on_stage)
        self._testing[0].setVisible(bool(WORDS[state.bound].test) and not self._on_stage)
        self._assumptions.show_markup(narration.assumptions(state))
        self.bound_page.show(state, solution, self._on_stage and state.by_line)
        if reached:
            return narration.verdict(state, reached)
        return (
            question.as_verdict(state) if solution else Verdict(Markup("Solving…"), is_pending=True)
        )

    def show_as(self, presentation: Presentation) -> None:
        """A stepped derivation takes the room of the notes beside it."""
        if self.state.by_line and not presentation.is_exercise:
            hidden = *presentation.hidden, "evidence"
            presentation = dataclasses.replace(presentation, hidden=hidden)
        super().show_as(presentation)

    def clicker_stops(self) -> Stops | None:
        """The lines of the derivation."""
        state, result = self.state, self.result
        if state.evidence == "comparison" or not isinstance(result, Solution):
            return None
        last = len(derivation.lines(state, result)) - 1

        def go(stop: int) -> None:
            whole = last + 1 if self._on_stage else None  # a stage keeps its layout to the end
            self.browse(lines_shown=whole if stop >= last else max(stop, 0) + 1)

        return Stops(min((state.lines_shown or last + 1) - 1, last), last, go)

    def step(self, count: int) -> None:
        if stops := self.clicker_stops():
            stops.go(stops.at + count)

    def receive(self, handed: VcDimension) -> None:
        self.document.edit(model.with_vc_dim(self.state, handed.value), "Take VC dimension")

    def _as_latex(self) -> bytes:
        assert isinstance(self.lab.result, Solution)
        return derivation.as_latex(self.state, self.lab.result)

    def _hand_to_experiment(self) -> None:
        if test := model.test_of(self.state, self.lab.result):
            self.handed_over.emit(test)

    def _take_meant(self, name: str, value: float) -> None:
        self.document.edit(replace(self.state, **{name: value}), "Take what was meant")

    def _solve_for(self, state: State, unknown: Unknown) -> State:
        return model.solving_for(state, unknown, self.result)

    def _pick_point(self, log_n: float, log_epsilon: float, gesture: object) -> None:
        picked = {
            "n": round(rounded(10 ** min(log_n, 300), 2)),
            "epsilon": float(rounded(10**log_epsilon, 2)),
        }
        changes = {
            name: value
            for name, value in picked.items()
            if name != self.state.unknown and RANGES[name].holds(value)
        }
        self.document.edit(replace(self.state, **changes), "Move point", gesture)

    def _pick_errors(self, errors: float, _height: float, gesture: object) -> None:
        count = min(max(round(errors), 0), self.state.trials)
        self.document.edit(replace(self.state, errors=count), "Change test", gesture)

    def _open_row(self, index: QModelIndex) -> None:
        row = self.table_page.rows[index.row()]
        state = replace(
            self.state, page=model.BOUND_PAGE, bound="consistent", unknown="n", family="boolean"
        )
        state = replace(state, k=row.variables, epsilon=float(row.epsilon), delta=float(row.delta))
        self.document.edit(state, "Open table row")


def _side(*parts: QWidget) -> QWidget:
    return scrolling(column(*parts, None, margins=(0, 10, 0, 0), gap=14))
