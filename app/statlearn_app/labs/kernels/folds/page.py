"""The page on which each point is scored by a fit that has not seen it."""

from dataclasses import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command
from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.ties import Drawn, Found, Ties, Value
from statlearn_app.labs.kernels.common import classifier, kernel
from statlearn_app.labs.kernels.common.sides import side
from statlearn_app.labs.kernels.examples import ODD_POINT
from statlearn_app.labs.kernels.folds import analysis, narration, picture, table
from statlearn_app.labs.kernels.folds.analysis import Now, Result, Study
from statlearn_app.labs.kernels.state import State
from statlearn_app.text.markup import Markup, for_the_mouse

_LINES = 6  # of the working
_CLICK = for_the_mouse("Click a row or a point to see the fit without its fold. ")
_HOW = f"{_CLICK}The label is +1 only above 0."
_ORDER = (
    " Each run starts from 0, with η = 1, and visits its points in the order of the rows, which "
    "you can drag under “Type points”."
)


def _picture(now: Now) -> Canvas:
    state, study, point = now.state, analysis.study_of(now), analysis.chosen_point(now)
    chosen = analysis.chosen_round(now)
    lines = []
    if study and chosen and point is not None:
        lines = table.working(state, study, chosen, point)
    rules = narration.rules(state, study) if study else None
    rows = table.rows(state, study, point) if study else None
    beside = ui.column(
        (ui.Table("Held-out scores", rows, ems=22, choose=picture.choose, is_uncut=True), 1),
        ui.Paragraph(rules, "warning") if rules else None,
        ui.Statements(lines, _LINES, "ink"),
    )
    return replace(picture.plane(now), beside=beside, share_beside=0.5)


def _settings(state: State) -> list[ui.Line | str | None]:
    """Each line has its own place, and None stands where this classifier has no use for it."""
    is_svm, is_network = state.classifier == "svm", state.classifier == "network"
    has_kernel = analysis.has_kernel(state)
    kernels = ui.line((ui.Field("kernel"), 1), ui.Field("hard") if is_svm else None)
    epochs = ui.line((ui.Field("epochs"), 1), ui.Caption(" Seed"), ui.Field("seed"))
    return [
        "classifier",
        *(one if has_kernel else None for one in (kernels, *kernel.fields(state))),
        "C" if is_svm and not state.hard else None,
        None if is_svm or is_network else "bias",
        *(one if is_network else None for one in ("units", "rate", epochs)),
        "folding",
        None if state.folding == "single" else "folds",
        "fold_seed" if state.folding == "shuffled" else None,
    ]


def _side(now: Now) -> ui.Part:
    state = now.state
    has_formula = analysis.has_kernel(state) and state.kernel != "linear"
    how = _HOW if state.classifier in ("svm", "network") else _HOW + _ORDER
    return side(
        state,
        _settings(state),
        kernel.formula(state) if has_formula else None,
        ui.Spring(),
        ui.off_stage(ui.Paragraph(Markup(how), "muted")),
        holds_out=False,
    )


def _step(now: Now, count: int) -> Command:
    point = analysis.chosen_point(now)
    return None if point is None else picture.choose((point + count) % len(now.state.points))


def _error(_state: State, result: Result) -> Value:
    return result.error if isinstance(result, Study) and result.is_finished else None


def _support(_state: State, result: Result) -> Value:
    machine = result.whole.machine if isinstance(result, Study) else None
    return len(machine.support) if machine else None


PAGE = Page[State, Result](
    title="Leave one out",
    question=Markup("How many points are wrong when the learner has not seen them?"),
    keywords=(
        "LOOCV error of an SVM",
        "SVM cross-validation",
        "perceptron cross-validation",
        "k-fold for a classifier",
        "support vector bound",
        "remove a point",
    ),
    taught_in="Few support vectors, few errors",
    where={"page": "folds"},
    example=lambda: {
        "points": ODD_POINT.points(),
        "held_out": 0.0,
        "kernel": "linear",
        "hard": True,
    },
    inputs=analysis.inputs,
    analyse=analysis.analyse,
    second_job=picture.REGIONS,
    verdict=narration.verdict,
    picture=_picture,
    side=_side,
    step=_step,
    ties=Ties(
        (
            replace(classifier.SIZE, value=lambda state: len(state.points)),
            Found("support", "The number of support vectors", _support),
            Found("error", "The share of the points that is wrong when left out", _error),
        ),
        (classifier.BOUNDARY, Drawn("whole", "The boundary of the fit to all the points", "ink")),
        has_points=True,
    ),
)
