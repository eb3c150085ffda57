"""The machine's two pages, which share one fit and one picture."""

from dataclasses import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Drawn, Found, Given, Shown, Value, typed
from statlearn_app.labs.kernels.common import classifier, kernel
from statlearn_app.labs.kernels.common.goals import GOALS
from statlearn_app.labs.kernels.common.predictions import PREDICTIONS, predicting
from statlearn_app.labs.kernels.common.sides import UNDER_TABS, side
from statlearn_app.labs.kernels.state import State
from statlearn_app.labs.kernels.svm import analysis, goals, narration, picture, solution
from statlearn_app.labs.kernels.svm.analysis import Result, SvmFit
from statlearn_app.text.markup import tint
from statlearn_app.text.notations import Latex

Now = Showing[State, Result]


def _side(state: State, *items: ui.Item) -> ui.Part:
    cost = ui.line((ui.Field("C", enabled=not state.hard), 1), ui.Field("hard"))
    details = ui.column(*items, margins=UNDER_TABS, gap=3)
    return side(state, *kernel.chooser(state, cost), (details, 1), gap=0)


def _solution_side(now: Now) -> ui.Part:
    state, result = now.state, now.result
    if not isinstance(result, SvmFit):
        none = [tint("There is no solution to show.", "muted")] if result else []
        table = ui.Blank() if result else ui.Multipliers(state.points, {})
        return _side(state, ui.Statements(none, 3, "weight"), (table, 1), None)
    machine = result.machine
    alphas, remark = solution.alphas(machine), solution.remark(machine)
    by_point = dict(zip(state.training[list(alphas)].tolist(), alphas.values(), strict=True))
    bound = (machine.alpha[list(alphas)] == machine.C).tolist()
    return _side(
        state,
        ui.Statements(solution.lines(state, machine), 3, "weight"),
        (ui.Multipliers(state.points, by_point, bound), 1),
        ui.Label(remark, 1, 0.93) if remark else None,
    )


def _slacks_side(now: Now) -> ui.Part:
    state, fit, seen = now.state, now.result, now[PREDICTIONS]
    machine = fit.machine if isinstance(fit, SvmFit) else None
    chart = picture.slack_chart(state, machine, seen) if machine and seen else None
    return _side(
        state,
        ui.Formula(narration.HARD_FORMULA if state.hard else narration.SOFT_FORMULA, 2, 1.1),
        ui.Label(narration.slack_total(state, seen) if seen else None, lines=2),
        (ui.Chart("Slacks", chart), 1),
    )


def _support(_state: State, result: Result) -> Value:
    return len(result.machine.support) if isinstance(result, SvmFit) else None


def _cost(state: State) -> Value:
    return Shown("∞", Latex(r"\infty")) if state.hard else typed(state.C)


SOLUTION = Page[State, Result](
    title="Solution",
    where={"page": "svm", "svm_detail": "solution"},
    inputs=analysis.inputs,
    analyse=analysis.analyse,
    second_job=predicting(with_margins=True),
    verdict=narration.verdict,
    picture=picture.canvas,
    side=_solution_side,
    goals={**GOALS, **goals.GOALS},
    ties=classifier.ties(
        [
            Found("support", "The number of support vectors", _support),
            Given("C", "The cost of slack, which is ∞ for a hard margin", _cost),
            *kernel.NUMBERS,
        ],
        [
            Drawn("margin", "The curves on which the score is ±1", "weight"),
            Drawn("support", "The rings on all the support vectors", "best"),
            Drawn("slacks", "The slacks, for the linear kernel", "bad"),
        ],
    ),
    code=["svm"],
)
SLACKS = replace(
    SOLUTION, title="Slacks", where={"page": "svm", "svm_detail": "slacks"}, side=_slacks_side
)
