"""A table of every check in a chosen number of passes, as a worksheet asks for it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from statlearn_app.contract import parts as ui
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.margin_table import name_and_label
from statlearn_app.labs.perceptron.common import analysis, working
from statlearn_app.labs.perceptron.common.analysis import Now, Result, cannot_converge
from statlearn_app.labs.perceptron.common.moment import RunMoment, moment_at, timeline_of
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text import digits
from statlearn_app.text.markup import Cell, Markup, Verdict, listing, tint
from statlearn_app.text.numbers import counted, equals, relation, short
from statlearn_core.exact.decimals import dot, settled
from statlearn_core.perceptron import Run

MOST_ROWS = 1_000_000
_HEADERS = ("pass", "point", "x", "y", "w", "b", "score", "result", "new w", "new b")
_MOST_TALLIED = 8  # passes


@dataclass(frozen=True, eq=False)
class PassesResult(Result):
    """It plays a run of the chosen passes, which goes on where the lab's own run repeats."""

    passes: int = 0
    limited: Run | None = None

    @property
    def played(self) -> Run | None:
        return self.limited

    def pocketed(self, updates: int) -> None:
        return None


def _with_passes(state: State, result: PassesResult) -> PassesResult:
    if result.passes == state.passes:
        return result
    return replace(result, passes=state.passes, limited=analysis.run_of(state, state.passes))


def analyse(state: State, previous: Result | None) -> Iterator[Result]:
    return analysis.in_stages(PassesResult, state, previous, first=_with_passes)


def _cells(points: PointSet, run: Run, index: int) -> list[Cell]:
    history, check = run.history, run.history.check(index)
    x = history.examples.points.fractions(check.point)
    w, b = history.hyperplane(check.updates_before)
    new_w, new_b = history.hyperplane(check.updates_before + 1) if check.mistake else (w, b)
    name, label = name_and_label(points, check.point)
    vector = partial(working.vector, most=working.MOST_LISTED)
    return [
        Cell(f"{index // len(points) + 1:,}", "muted"),
        name,
        Cell(vector(x)),
        label,
        Cell(vector(w)),
        Cell(short(b)),
        Cell(short(settled(dot(w, x) + b, history.tolerance))),
        Cell("wrong", "bad") if check.mistake else Cell("right", "good"),
        *(
            Cell(text, "weight" if check.mistake else "muted")
            for text in (vector(new_w), short(new_b))
        ),
    ]


def _lit_row(state: State, run: Run) -> int | None:
    checks = run.history.checks
    made = checks if state.position is None else min(state.position, checks)
    return made - 1 if made else None


@lru_cache(1)
def _cells_of(
    points: PointSet, run: Run, _precision: digits.Precision
) -> Callable[[int], list[Cell]]:
    """The same function at every position, so that playback makes no row twice."""
    return lru_cache(200)(partial(_cells, points, run))


def rows(state: State, run: Run) -> ui.Rows:
    count, lit = min(run.history.checks, MOST_ROWS), _lit_row(state, run)
    cells = _cells_of(state.points, run, digits.present())
    return ui.Rows(_HEADERS, count, cells, lit if lit is not None and lit < count else None)


def worked(state: State, run: Run) -> Markup | None:
    """The arithmetic behind the lit row."""
    if (row := _lit_row(state, run)) is None:
        return None
    made = moment_at(run, row + 1, mended=True)
    changes = ["That is right, so w and b stay as they are."]
    if made.beat == "update":
        changes = [*working.update(state, made)]
    lines = working.example(state, made), working.test(state, made), *changes
    return Markup(f"<b>Pass {row // len(state.points) + 1:,}.</b> {'<br>'.join(lines)}")


def _tally(run: Run, passes: int) -> str:
    if not 1 < passes <= _MOST_TALLIED:
        return f"The run makes {counted(len(run.mistakes), 'mistake')}."
    timeline = timeline_of(run)
    ends = [timeline.updates_at(at * timeline.checks_per_pass) for at in range(passes + 1)]
    each = listing([f"{ends[at + 1] - ends[at]:,}" for at in range(passes)])
    return f"The passes make {each} mistakes."


def _outlook(now: Now, run: Run) -> str:
    state, result = now.state, now.result
    assert result
    if run.converged:
        return "The last pass changes nothing, so the perceptron has converged."
    wrong = run.history.wrong(len(run.mistakes))
    if not wrong.any():
        return "No point is a mistake now, so another pass would change nothing."
    endless = cannot_converge(state, result.guarantee) or (
        result.run and result.run.outcome == "repeated"
    )
    left = f"At the end {working.are_mistakes(state.points, wrong)}"
    return f"{left}, and no number of passes will converge." if endless else f"{left}."


def summary(now: Now, step: RunMoment) -> Verdict:
    state, run = now.state, step.run
    checks, (w, b) = run.history.checks, run.history.hyperplane(len(run.mistakes))
    found = tint(f"w {relation(*w)} {working.vector(w)} and b {equals(b)}", "weight")
    passes = checks // len(state.points)
    cut = f" The table has the first {MOST_ROWS:,} checks." if checks > MOST_ROWS else ""
    if not run.converged and passes < state.passes:
        limit = counted(state.budget, "update")
        return Verdict(
            Markup(f"At its limit of {limit} the run has {found}."),
            Markup(
                f"That is in pass {(checks - 1) // len(state.points) + 1:,} of {state.passes:,}. "
                f"The limit is “Most updates”, under More.{cut}"
            ),
            "warning",
        )
    return Verdict(
        Markup(f"After {counted(passes, 'pass', 'passes')}, {found}."),
        Markup(f"{_tally(run, passes)} {_outlook(now, run)}{cut}"),
        "accent",
    )
