"""Every update of a run, as CSV and as a LaTeX table."""

from collections.abc import Iterator
from fractions import Fraction

from statlearn_app.labs.perceptron.model import State
from statlearn_app.text.exports import as_csv, latex_text
from statlearn_app.text.numbers import tex
from statlearn_core.perceptron import Run
from statlearn_core.progress import report

MOST_LATEX_ROWS = 1000

Row = tuple[int, int, str, tuple[Fraction, ...]]


def _updates(state: State, run: Run, count: int) -> Iterator[Row]:
    """The update, its pass and its point; then x, y, the margin before, and w and b after."""
    history, examples = run.history, run.history.examples
    w1 = w2 = b = Fraction(0)
    for done, point in enumerate(run.mistakes[:count].tolist()):
        report(done / count)
        (x1, x2), y = examples.points.fractions(point), Fraction(int(examples.labels[point]))
        margin, step = y * (w1 * x1 + w2 * x2 + b), history.eta * y
        w1, w2, b = w1 + step * x1, w2 + step * x2, b + step * examples.bias_step
        this_pass = int(history.update_checks[done]) // history.visiting.checks_per_pass + 1
        yield done + 1, this_pass, state.points.name(point), (x1, x2, y, margin, w1, w2, b)


def updates_as_csv(state: State, run: Run) -> bytes:
    header = ("update", "pass", "point", "x1", "x2", "y", "margin_before", "w1", "w2", "b")
    rows = (
        (update, this_pass, name, *(int(v) if v.denominator == 1 else float(v) for v in values))
        for update, this_pass, name, values in _updates(state, run, len(run.mistakes))
    )
    return as_csv([header, *rows])


def updates_as_latex(state: State, run: Run) -> bytes:
    total = len(run.mistakes)
    title = f"Perceptron updates on {state.points.caption.source or 'drawn points'}"
    if total > MOST_LATEX_ROWS:
        title += f": the first {MOST_LATEX_ROWS:,} of {total:,}"
    lines = [
        r"% Needs \usepackage{amsmath,longtable}.",
        r"\begin{longtable}{rrlrrrrrrr}",
        rf"\caption{{{latex_text(title)}}}\\",
        r"$k$ & pass & point & $x_1$ & $x_2$ & $y$ & $y(w\cdot x+b)$ & $w_1$ & $w_2$ & $b$\\",
        r"\hline\endhead",
    ]
    for update, this_pass, name, values in _updates(state, run, min(total, MOST_LATEX_ROWS)):
        cells = [str(update), str(this_pass), latex_text(name), *(f"${tex(v)}$" for v in values)]
        lines.append(" & ".join(cells) + r"\\")
    return "\n".join([*lines, r"\end{longtable}", ""]).encode()
