"""A table of all the updates of the run."""

from collections.abc import Callable
from functools import lru_cache, partial

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command, CopyText
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.perceptron.common import working
from statlearn_app.labs.perceptron.common.analysis import Now, present_moment
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.common.pages import run_page
from statlearn_app.labs.perceptron.common.playback import seek_update
from statlearn_app.labs.perceptron.common.sides import UNDER_TABS
from statlearn_app.labs.perceptron.common.update_files import updates_as_text
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.markup import Cell, Markup, label_colour
from statlearn_app.text.numbers import short
from statlearn_core.exact.point_margins import Margins
from statlearn_core.perceptron import Run

_HEADERS = ("k", "point", "score", "new w", "new b")
_ADVICE = ui.Hint(Markup("The score is w·x + b before the update."))


def _cells(points: PointSet, run: Run, index: int) -> list[Cell]:
    history, point = run.history, int(run.mistakes[index])
    before = Margins(history.examples.points, history.examples.labels, *history.hyperplane(index))
    w, b = history.hyperplane(index + 1)
    return [
        Cell(f"{index + 1:,}", "muted"),
        Cell(points.name(point), label_colour(points.labels[point])),
        Cell(short(before.product(point) + before.b)),
        Cell(working.vector(w), "weight"),
        Cell(short(b), "weight"),
    ]


@lru_cache(1)
def _cells_of(points: PointSet, run: Run) -> Callable[[int], list[Cell]]:
    """The same function for a whole run, so that playback makes no row twice."""
    return lru_cache(200)(partial(_cells, points, run))


def _rows(state: State, step: RunMoment) -> ui.Rows:
    latest = step.updates if step.beat == "mistake" else step.updates - 1
    cells = _cells_of(state.points, step.run)
    return ui.Rows(_HEADERS, len(step.run.mistakes), cells, latest if latest >= 0 else None)


def _side(now: Now) -> ui.Part:
    state, step = now.state, present_moment(now)

    def copy() -> Command:
        return CopyText(updates_as_text(state, step.run)) if step else None

    rows = _rows(state, step) if step else None
    table = ui.Table("All updates", rows, choose=lambda row: seek_update(row + 1), is_uncut=True)
    return ui.column(
        (table, 1),
        ui.row((_ADVICE, 1), ui.Button("Copy", copy, enabled=step is not None)),
        margins=UNDER_TABS,
    )


PAGE = run_page("Updates", {"page": "updates"}, _side)
