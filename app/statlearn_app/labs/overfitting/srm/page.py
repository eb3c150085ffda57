"""The page that chooses k, and that takes a bound from the calculator to try it out."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command, Edit, Notify
from statlearn_app.contract.handover import BoundTest, within
from statlearn_app.contract.page import Page
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Drawn, Found, Ties, Value, written_up
from statlearn_app.labs.overfitting.common import bound, sides, ties
from statlearn_app.labs.overfitting.common.charts import picking
from statlearn_app.labs.overfitting.common.numbers import Columns, numbers_export
from statlearn_app.labs.overfitting.srm import analysis, charts, narration
from statlearn_app.labs.overfitting.srm.goals import GUARANTEE
from statlearn_app.labs.overfitting.state import State, example, range_of
from statlearn_app.text.markup import Markup
from statlearn_core.arrays import Floats
from statlearn_core.theory.structural_risk import MOST_INTERVALS, Study

Now = Showing[State, Study]


def receive(now: Showing[State, object], test: BoundTest) -> Command:
    k = min(max(-(-test.capacity // 2), int(range_of("k").least)), int(range_of("k").most))
    wanted = {"n": test.n, "delta": test.delta, "k": k}
    values, remark = within({field: range_of(field) for field in wanted}, wanted)
    if test.capacity != 2 * k:
        nearest = f"Unions of k intervals have VC dimension 2k, and d is {2 * values['k']} here."
        remark = f"{nearest} {remark}".strip()
    shared = f"SRM gives each of its {MOST_INTERVALS} classes δ/{MOST_INTERVALS}, which raises ε."
    state = replace(now.state, **PAGE.where, bound=test.bound, **values)
    return Edit(state, "Take numbers"), Notify(f"{shared} {remark}" if remark else shared)


def _picture(now: Now) -> ui.Part:
    state, study = now.state, now.result
    risks = charts.risk_chart(state, study) if study else None
    chart = ui.Chart("Errors by k", risks, picking(state, "k"))
    if "sample" in now.presentation.omitted:
        return chart
    strip = charts.sample_strip(state, study) if study else None
    return ui.column((ui.Chart("The sample", strip), 1), (chart, 4), gap=0)


def _columns(_state: State, study: Study) -> Columns:
    return {
        "k": np.arange(len(study.true)) + 1,
        "training_error": study.training,
        "vc_term": study.confidence,
        "cross_validated": study.validation,
        "true_error": study.true,
    }


def _at_k(by_k: Callable[[Study], Floats]) -> Callable[[State, Study], Value]:
    return lambda state, study: float(by_k(study)[state.k - 1])


def _bound_at_k(by_k: Callable[[Study], Floats]) -> Callable[[State, Study], Value]:
    return lambda state, study: written_up(_at_k(by_k)(state, study))


PAGE = Page[State, Study](
    title="Structural risk",
    question=Markup("Which number of intervals has the best guarantee on its true error?"),
    keywords=(
        "structural risk minimisation",
        "structural risk minimization",
        "SRM",
        "complexity penalty",
        "nested classes",
        "guaranteed risk",
        "capacity control",
        "VC confidence",
        "empirical risk minimisation",
    ),
    taught_in="Structural risk minimisation",
    where={"page": "srm", "srm_topic": "choice"},
    example=example,
    inputs=analysis.inputs,
    analyse=analysis.analyse,
    verdict=narration.verdict,
    picture=_picture,
    side=lambda now: bound.side(*narration.notes(now.state), switch=sides.FULL_CHART),
    exports=[numbers_export(_columns)],
    goals={"guarantee": GUARANTEE},
    ties=Ties(
        (
            *ties.error_numbers(
                training=_at_k(lambda study: study.training),
                true=_at_k(lambda study: study.true),
                estimate=_at_k(lambda study: study.validation),
            ),
            Found("phi", "The bound Φ on the gap", _bound_at_k(lambda study: study.confidence)),
            Found(
                "guarantee",
                "The training error plus Φ",
                _bound_at_k(lambda study: study.guaranteed),
            ),
            Found("picked", "The k that SRM picks", lambda _state, study: study.choices["SRM"]),
            *bound.SETTINGS,
        ),
        (
            *ties.ERROR_CURVES,
            ties.ESTIMATE_CURVE,
            bound.CURVE,
            Drawn("sum", "The curve of the training error plus Φ", "weight"),
            Drawn("teacher", "The teacher's intervals", "ink"),
            Drawn("rule", "The best k intervals", "focus"),
        ),
        panes={"sample": "The strip of the sample, above the chart"},
    ),
    code=["bounds"],
)
