"""What the section's two pages both show: the question, the formulas and the fields."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Export
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.pac.bounds import WORDS
from statlearn_app.labs.pac.calculator import derivation, narration
from statlearn_app.labs.pac.calculator.handing import test_of
from statlearn_app.labs.pac.calculator.question import question
from statlearn_app.labs.pac.common import layout as common
from statlearn_app.labs.pac.common.complements import Suspect, query
from statlearn_app.labs.pac.solution import Solution
from statlearn_app.labs.pac.state import State
from statlearn_app.text.markup import Markup

Now = Showing[State, Solution]

HOW_TO_TYPE = Markup("Type 5%, 1/20, 1e-6, 3^10+1, C(20,3) or 2^(2^5)")
AS_LATEX = Export(
    "The derivation as LaTeX",
    "derivation.tex",
    lambda now: derivation.as_latex(now.state, now.result),
)
_EPSILON = Suspect(
    "epsilon", "ε", 0.75, 0.999999, "ε is an error, not an accuracy, and {typed} is a large one."
)
_DELTA = Suspect(
    "delta", "δ", 0.5, 0.999999, "δ is the chance of failure, so {typed} leaves {meant} confidence."
)


def asked(state: State) -> Markup:
    return question(state, may_break=False)


def formulas(now: Now) -> ui.Part:
    """The bound in symbols, and below that in numbers."""
    state, solution, words = now.state, now.result, WORDS[now.state.bound]
    statement = ui.Formula(derivation.symbolic(words.statement), 3.7, 1.4)
    where = ui.Formula(derivation.where(state, solution), 3.7, 1.15)
    numbers = ui.Formula(derivation.with_numbers(state, solution) if solution else None, 3.9, 1.4)
    tighter = ui.Formula(derivation.tighter(state, solution) if solution else None, 3.9, 1.15)
    share = 6 if state.capacity_field == "vc_dim" else 2  # such a statement is the longer one
    return ui.column(
        ui.row((statement, share), (where, 3), gap=16),
        ui.row((numbers, 1), (tighter if words.tighter_statement else None, 1), gap=16),
        gap=2,
    )


def picture(above: ui.Part | None, own: ui.Part) -> ui.Part:
    return ui.column(above, (own, 1), margins=common.AROUND_PICTURE, gap=2)


def side(now: Now, answered: Solution | None, option: ui.Part | None = None) -> ui.Part:
    """`answered` is the solution, once the page may give it away."""
    state = now.state

    def field(name: str, *note: str) -> ui.Field:
        answer = ""
        if name == state.unknown_field:
            answer = narration.answer(state, answered) if answered else "…"
        return ui.Field(name, values=(answer, *note))

    can_be_tested = WORDS[state.bound].test is not None
    return common.side(
        ui.form(
            "bound",
            "unknown",
            None if state.capacity_field == "vc_dim" else "family",
            field(state.capacity_field),
            field("n"),
            field("epsilon"),
            field("delta", narration.beside_delta(state, answered)),
        ),
        query(state, _EPSILON),
        query(state, _DELTA),
        option,
        common.experiment_button(test_of(state, now.result)) if can_be_tested else None,
        ui.Paragraph(narration.assumptions(state)),
    )
