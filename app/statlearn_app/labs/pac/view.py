"""The PAC calculator's widgets."""

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QStackedWidget, QWidget

from statlearn_app.labs.pac import derivation, model, narration
from statlearn_app.labs.pac.catalogue import ENTRIES, FAMILIES
from statlearn_app.labs.pac.model import RANGES, Interval, Result, Solution, State, Unknown
from statlearn_app.labs.pac.pages import BoundPage, IntervalPage, TablePage
from statlearn_app.values.handover import VcDimension
from statlearn_app.values.numbers import rounded
from statlearn_app.values.text import Verdict
from statlearn_app.widgets.actions import Action, text_button
from statlearn_app.widgets.fields import Choice, NumberField
from statlearn_app.widgets.form import Form
from statlearn_app.widgets.lab_view import LabView
from statlearn_app.widgets.labels import FittedLabel, RichLabel
from statlearn_app.widgets.layout import backstage, column, scrolling

_UNKNOWNS = {
    "n": "the examples n",
    "epsilon": "the error ε",
    "delta": "the chance of failure δ",
    "capacity": "the capacity, |H| or d",
}
_CAPTIONS = {
    "n": "Examples n",
    "epsilon": "Error ε",
    "delta": "Failure δ",
    "size": "|H|",
    "k": "k",
    "vc_dim": "VC dim. d",
}
_HINTS = (
    "Type 0.05, 0,05, 5%, 1/20, 1e-6 or 2^10 · drag in the chart to move the point",
    "Click a row to open it in the calculator",
    "Drag in the chart to change the number of errors",
)


class View(LabView[State, Result]):
    def __init__(self) -> None:
        super().__init__(model)
        self.bound_page, self.table_page, self.interval_page = (
            BoundPage(),
            TablePage(),
            IntervalPage(),
        )
        self.evidence = self.paged(self.bound_page.evidence, "evidence")
        self._main = QStackedWidget()
        for page in (
            self.bound_page.around(self.evidence),
            self.table_page.widget,
            self.interval_page.widget,
        ):
            self._main.addWidget(page)
        self.fields = {
            name: self.bind(NumberField(RANGES[name]), name, f"Change {RANGES[name].name}")
            for name in RANGES
        }
        self._assumptions, self._hint = RichLabel(), FittedLabel(scale=0.9, colour="muted")
        self.latex = self.add_export("The derivation as LaTeX", "derivation.tex", self._as_latex)
        self.test = Action(self, "Test this bound", self._hand_to_experiment)
        self.pages = self.paged(
            {
                "Bounds": _side(
                    self._bound_form(), backstage(text_button(self.test)), self._assumptions
                ),
                "Boolean table": _side(RichLabel(narration.TABLE_NOTE)),
                "Test error": _side(
                    self._interval_form(),
                    backstage(text_button(self.test)),
                    RichLabel(narration.INTERVAL_NOTE),
                ),
            }
        )
        self.bound_page.chart.picked.connect(self._pick_point)
        self.interval_page.chart.picked.connect(self._pick_errors)
        self.table_page.table.clicked.connect(self._open_row)
        self.table_page.table.activated.connect(self._open_row)
        self.arrange(self._main, self.pages, self._hint)

    def _bound_form(self) -> Form:
        titles = {bound: entry.title for bound, entry in ENTRIES.items()}
        self.bound = self.bind(Choice("Bound", titles), "bound", "Change bound")
        self.unknown = self.bind(
            Choice("Solve for", _UNKNOWNS), "unknown", "Solve for", self._solve_for
        )
        self.family = self.bind(Choice("Size of H", FAMILIES), "family", "Change class")
        form = Form()
        form.add("Bound", self.bound)
        form.add("Solve for", self.unknown)
        self._rows = {}
        for name, caption in _CAPTIONS.items():
            if name == "size":
                self._family_row = form.add("|H| is", self.family)
            self._rows[name] = form.add(caption, self.fields[name])
        return form

    def _interval_form(self) -> Form:
        form = Form()
        form.add("Errors x", self.fields["errors"])
        form.add("Test examples n", self.fields["trials"])
        form.add("Confidence", self.fields["confidence"])
        return form

    def present(self, state: State, result: Result | None) -> Verdict:
        self._main.setCurrentIndex(state.page)
        self.latex.setEnabled(isinstance(result, Solution))
        self.test.setEnabled(result is not None)
        self._hint.show_markup(_HINTS[state.page])
        if state.page == model.TABLE_PAGE:
            return narration.table_verdict(self.table_page.rows)
        if state.page == model.INTERVAL_PAGE:
            objection = narration.too_many_errors(state)
            self.fields["errors"].object_to(objection)
            interval = result if isinstance(result, Interval) else None
            self.interval_page.show(state, interval)
            if objection:
                return Verdict("There is no such test.", objection, "warning")
            return narration.interval_verdict(state, interval) if interval else Verdict("Solving…")
        solution = result if isinstance(result, Solution) else None
        self._family_row.set_shown(state.capacity_field != "vc_dim")
        for name in ("size", "k", "vc_dim"):
            self._rows[name].set_shown(name == state.capacity_field)
        self.fields[state.unknown_field].show_answer(
            narration.answer(state, solution) if solution else "…"
        )
        self._assumptions.show_markup(narration.assumptions(state))
        self.bound_page.show(state, solution)
        return narration.verdict(state, solution) if solution else Verdict("Solving…")

    def receive(self, gift: object) -> None:
        if isinstance(gift, VcDimension):
            self.document.edit(model.with_vc_dim(self.state, gift.value), "Take VC dimension")

    def _as_latex(self) -> bytes:
        assert isinstance(self.lab.result, Solution)
        return derivation.as_latex(self.state, self.lab.result)

    def _hand_to_experiment(self) -> None:
        if test := model.test_of(self.state, self.lab.result):
            self.handed_over.emit(*test)

    def _solve_for(self, state: State, unknown: Unknown) -> State:
        return model.solving_for(state, unknown, self.lab.result)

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
