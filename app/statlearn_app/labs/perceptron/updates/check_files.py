"""Every check of a run, as text, as CSV and as a LaTeX table."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from statlearn_app.contract.commands import Export
from statlearn_app.labs.perceptron.common import update_files as files
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.exports import as_csv, latex_text
from statlearn_app.text.numbers import tex, typed
from statlearn_core import InputError
from statlearn_core.exact.decimals import dot, settled
from statlearn_core.perceptron import Run
from statlearn_core.progress import report

_MOST_COPIED, _MOST_EXPORTED = 100_000, 5_000_000  # cells
_MOST_TYPESET = 4  # features, each of which takes three columns

Entry = str | Fraction


def _checks(state: State, run: Run, count: int) -> Iterator[list[Entry]]:
    history, examples = run.history, run.history.examples
    w, b = history.hyperplane(0)
    for index in range(count):
        report(index / count)
        check = history.check(index)
        x, y = examples.points.fractions(check.point), Fraction(examples.labels.item(check.point))
        before, this_pass = (
            (*w, b, settled(dot(w, x) + b, history.tolerance)),
            index // history.visiting.checks_per_pass + 1,
        )
        if check.mistake:
            w = tuple(a + history.eta * y * v for a, v in zip(w, x, strict=True))
            b += history.eta * y * examples.bias_step
        name, judged = state.points.name(check.point), "wrong" if check.mistake else "right"
        yield [Fraction(this_pass), name, *x, y, *before, judged, *w, b]


def _header(state: State, x: str = "x{}", w: str = "w{}", y: str = "y", b: str = "b") -> list[str]:
    weights = [*files.numbered(state, w), b]
    after = (f"new {name}" for name in weights)
    return ["pass", "point", *files.numbered(state, x), y, *weights, "score", "result", *after]


def checks_as_text(state: State, run: Run) -> str:
    """With tabs, so that it pastes into a spreadsheet."""
    header = _header(state)
    count = min(run.history.checks, max(1, _MOST_COPIED // len(header)))
    lines = ["\t".join(header)]
    for row in _checks(state, run, count):
        lines.append("\t".join(v if isinstance(v, str) else typed(float(v)) for v in row))
    if rest := run.history.checks - count:
        lines.append(f"… and {rest:,} more, which File > Export saves as CSV.")
    return "\n".join(lines)


def checks_as_csv(state: State, run: Run) -> bytes:
    header = _header(state)
    if run.history.checks * len(header) > _MOST_EXPORTED:
        raise InputError(
            f"These checks fill more than {_MOST_EXPORTED:,} cells, which is too many to export. "
            "List every check of fewer passes, or export the updates."
        )
    rows = (
        [v if isinstance(v, str) else int(v) if v.denominator == 1 else float(v) for v in row]
        for row in _checks(state, run, run.history.checks)
    )
    return as_csv([header, *rows])


def checks_as_latex(state: State, run: Run) -> bytes:
    if state.points.dimension > _MOST_TYPESET:
        raise InputError(f"A page has room for {_MOST_TYPESET} features. Export the CSV instead.")
    total = run.history.checks
    rows = (
        [latex_text(v) if isinstance(v, str) else f"${tex(v)}$" for v in row]
        for row in _checks(state, run, min(total, files.MOST_LATEX_ROWS))
    )
    header = _header(state, "$x_{{{}}}$", "$w_{{{}}}$", "$y$", "$b$")
    return files.long_table(state, "checks", total, header, rows)


def _export(text: str, file_name: str, make: Callable[[State, Run], bytes]) -> Export:
    return Export(text, file_name, lambda now: make(now.state, now.result.played), files.has_run)


EXPORTS = (
    _export("Every check as CSV", "checks.csv", checks_as_csv),
    _export("Every check as a LaTeX table", "checks.tex", checks_as_latex),
)
