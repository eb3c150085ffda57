"""The weights and the rounds as a worksheet has them, on screen and in files."""

from fractions import Fraction

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Export
from statlearn_app.labs.kernels.boosting.analysis import Beat, Boosting
from statlearn_app.labs.kernels.boosting.narration import rule
from statlearn_app.labs.kernels.state import State
from statlearn_app.text.exact_numbers import cell
from statlearn_app.text.exports import as_csv, latex_table
from statlearn_app.text.markup import Cell, label_colour
from statlearn_app.text.numbers import upper


def weights(state: State, fit: Boosting) -> ui.Rows:
    """Each point's weight in this round, in red if it is a mistake, and then its new weight."""
    moment, given = fit.at(state), fit.given
    t = moment.round
    columns = [fit.written_weights(max(t - 1, 0))]
    if t and moment.beat is Beat.REWEIGHTING:
        columns.append(fit.written_weights(t))
    missed = fit.missed(t) if t and moment.beat >= Beat.MISTAKES else None

    def cells(at: int) -> list[Cell]:
        name = Cell(state.points.name(int(given.among[at])), label_colour(given.labels[at]))
        is_missed = missed is not None and missed[at]
        shown = [Cell(cell(column[at]), "bad" if is_missed else "ink") for column in columns]
        return [name, *shown, Cell("")][:3]

    return ui.Rows(("point", "weight", "new weight"), len(given.among), cells, widths={0: 3.6})


def _rounds_as_csv(state: State, fit: Boosting) -> bytes:
    run, size, held = fit.run, len(fit.given.labels), int(state.held.sum())
    head = "round, feature, threshold, label above, epsilon, alpha, training error, bound, "
    head += "mean of exp(-y f), least margin, held-out error"
    bounds = run.bound.tolist()
    rows = (
        [
            t,
            "" if stump.threshold is None else state.points.caption.axes[stump.feature],
            "" if stump.threshold is None else float(stump.threshold),
            stump.sign,
            float(fit.error(t)),
            float(run.alpha[t - 1]),
            int(fit.mistakes[t]) / size,
            bounds[t],
            fit.loss(t),
            float(fit.least_margins[t]),
            int(fit.held_mistakes[t]) / held if held else "",
        ]
        for t, stump in enumerate(run.stumps, 1)
    )
    return as_csv([head.split(", "), *rows])


def _rounds_as_latex(state: State, fit: Boosting) -> bytes:
    size, bounds = len(fit.given.labels), fit.run.bound.tolist()
    rows = [
        [
            str(t),
            rule(state, stump),
            cell(fit.error(t)),
            cell(float(fit.run.alpha[t - 1])) if fit.error(t) else "∞",
            cell(Fraction(int(fit.mistakes[t]), size)),
            f"≈ {upper(bounds[t])}" if fit.error(t) else "0",
        ]
        for t, stump in enumerate(fit.run.stumps, 1)
    ]
    return latex_table([["round", "stump", "ε", "α", "training error", "bound"], *rows]).encode()


def _weights_as_csv(state: State, fit: Boosting) -> bytes:
    """A row for each training point, and a column for each number of rounds."""
    rounds = range(fit.timeline.count + 1)
    columns = [[*map(float, fit.written_weights(t))] for t in rounds]
    names = map(state.points.name, fit.given.among.tolist())
    head = ["point", "label", "at the start", *(f"after round {t}" for t in rounds[1:])]
    return as_csv([head, *zip(names, fit.given.labels.tolist(), *columns, strict=True)])


EXPORTS = [
    Export(
        text,
        name,
        lambda now, make=make: make(now.state, now.result),  # type: ignore[misc]
        lambda now: isinstance(now.result, Boosting),
    )
    for text, name, make in (
        ("AdaBoost’s rounds as CSV", "rounds.csv", _rounds_as_csv),
        ("AdaBoost’s rounds as a LaTeX table", "rounds.tex", _rounds_as_latex),
        ("AdaBoost’s weights as CSV", "weights.csv", _weights_as_csv),
    )
]
