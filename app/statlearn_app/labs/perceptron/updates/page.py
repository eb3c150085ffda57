"""A table of all the updates of the run, which can list the checks between them too."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Browse, Command, CopyText
from statlearn_app.contract.page import Canvas
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.perceptron.common import analysis, outcome, sides, update_files, working
from statlearn_app.labs.perceptron.common.analysis import Now, Result, present_moment
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.common.pages import (
    about_the_evidence,
    run_canvas,
    run_page,
)
from statlearn_app.labs.perceptron.common.playback import seek_update
from statlearn_app.labs.perceptron.common.pseudocode import pseudocode
from statlearn_app.labs.perceptron.common.scoring import FROM_THE_TABLE
from statlearn_app.labs.perceptron.state import LAST_CHANGE, State
from statlearn_app.labs.perceptron.updates import check_files, checks
from statlearn_app.text import digits
from statlearn_app.text.markup import Cell, Markup, Verdict, label_colour, listing, tint
from statlearn_app.text.numbers import counted, equals, relation, short
from statlearn_core.exact.point_margins import Margins
from statlearn_core.perceptron import Run

_HEADERS = ("update", "point", "score", "new w", "new b")
_MOST_NAMED = 8
_NOTES = Markup("The score is w·x + b before the update. Click a row to go to it.")
_CHECK_NOTES = Markup("The score is w·x + b before the check. Click a row to see it worked out.")


def _analyse(state: State, previous: Result | None) -> Iterator[Result]:
    return (checks.analyse if state.lists_checks else analysis.analyse)(state, previous)


def _cells(points: PointSet, run: Run, index: int) -> list[Cell]:
    history, point = run.history, int(run.mistakes[index])
    examples = history.examples
    before = Margins(
        examples.points, examples.labels, *history.hyperplane(index), history.tolerance
    )
    w, b = history.hyperplane(index + 1)
    return [
        Cell(f"{index + 1:,}", "muted"),
        Cell(points.name(point), label_colour(points.labels[point])),
        Cell(short(before.score(point))),
        Cell(working.vector(w), "weight"),
        Cell(short(b), "weight"),
    ]


@lru_cache(1)
def _cells_of(
    points: PointSet, run: Run, _precision: digits.Precision
) -> Callable[[int], list[Cell]]:
    """The same function for a whole run, so that playback makes no row twice."""
    return lru_cache(200)(partial(_cells, points, run))


def _lit_row(step: RunMoment) -> int | None:
    latest = step.updates if step.beat == "mistake" else step.updates - 1
    return latest if latest >= 0 else None


def _in_the_whole_run(now: Now) -> RunMoment | None:
    """The present moment, once the table can list every update."""
    return present_moment(now) if now.result and now.result.played else None


def _rows(state: State, step: RunMoment) -> ui.Rows:
    cells = _cells_of(state.points, step.run, digits.present())
    return ui.Rows(_HEADERS, len(step.run.mistakes), cells, _lit_row(step))


def _worked(now: Now, step: RunMoment) -> Markup | None:
    """The arithmetic behind the lit row."""
    if (row := _lit_row(step)) is None or now.result is None:
        return None
    state, made = now.state, now.result.moment(int(step.run.history.update_checks[row]) + 1)
    lines = working.example(state, made), working.test(state, made), *working.update(state, made)
    return Markup(f"<b>Update {row + 1:,}.</b> {'<br>'.join(lines)}")


def summary(now: Now, step: RunMoment) -> Verdict | None:
    """Of a run that converges. For any other, the outcome says what became of it."""
    state, run = now.state, step.run
    if state.lists_checks:
        return checks.summary(now, step)
    if not run.converged or outcome.remark(state, run, now[LAST_CHANGE]):
        return None
    count, (w, b) = len(run.mistakes), run.history.hyperplane(len(run.mistakes))
    found = tint(f"w {relation(*w)} {working.vector(w)} and b {equals(b)}", "weight")
    if not count:
        headline = Markup("No update is needed, as the start makes no mistake.")
        return Verdict(headline, Markup(f"So the perceptron keeps {found}."), "good")
    reason = "Each row of the table corrects one mistake."
    if count <= _MOST_NAMED:
        names = listing([state.points.tinted_name(point) for point in run.mistakes.tolist()])
        reason = f"It corrects {'its mistakes' if count > 1 else 'a mistake'} on {names}."
    return Verdict(
        Markup(f"In {counted(count, 'update')} the run reaches {found}."),
        Markup(f"{reason} After that no point is a mistake, so the perceptron has converged."),
        "accent",
    )


def _with_checks(now: Now, step: RunMoment | None) -> Canvas:
    def choose(row: int) -> Command:
        return Browse({"position": row + 1, "mended": True})

    rows = checks.rows(now.state, step.run) if step else None
    table = ui.Table("All checks", rows, choose=choose, is_uncut=True)
    worked = ui.Label(checks.worked(now.state, step.run) if step else None, lines=5, scale=1.05)
    return replace(run_canvas(now), beside=ui.column((table, 1), worked), share_beside=0.68)


def _picture(now: Now) -> Canvas:
    step = _in_the_whole_run(now)
    if now.state.lists_checks:
        return _with_checks(now, step)
    rows = _rows(now.state, step) if step else None
    table = ui.Table("All updates", rows, choose=lambda row: seek_update(row + 1), is_uncut=True)
    worked = ui.Label(_worked(now, step) if step else None, lines=5, scale=1.05)
    return replace(run_canvas(now), beside=ui.column((table, 1), worked), share_beside=0.56)


def _side(now: Now) -> ui.Part:
    state, step = now.state, _in_the_whole_run(now)

    def copy() -> Command:
        as_text = check_files.checks_as_text if state.lists_checks else update_files.updates_as_text
        return CopyText(as_text(state, step.run)) if step else None

    copying = ui.Button("Copy the table", copy, enabled=step is not None)
    wanted = ui.form("every_check", "passes" if state.lists_checks else None)
    return sides.side(
        now,
        ui.off_stage(pseudocode(now, step)),
        None if state.order == "random_mistake" else wanted,
        ui.off_stage(ui.row(copying, ui.Spring())),
        *sides.notes(_CHECK_NOTES if state.lists_checks else _NOTES),
        without=["bias", "pocket"] if state.lists_checks else ["bias"],
    )


PAGE = replace(
    run_page("Table of updates", {"page": "updates"}, _side),
    question=Markup("Which updates does the run make, and where do they lead?"),
    keywords=(
        "perceptron updates",
        "trace of the run",
        "weights after each update",
        "final weight vector",
        "iterations",
        "worked example",
        "every check",
        "number of passes",
        "perceptron epochs",
        "perceptron worksheet",
        "perceptron by hand",
    ),
    taught_in="A whole run",
    example=lambda: {"position": None},
    inputs=lambda state: (analysis.inputs(state), state.lists_checks and state.passes),
    analyse=_analyse,
    suffices=lambda _state, _result: False,  # as its headline is the outcome
    verdict=about_the_evidence(summary),
    picture=_picture,
    exports=(*update_files.EXPORTS, *check_files.EXPORTS),
    scoring=FROM_THE_TABLE,
)
