"""The page that sets the user's line beside the best one and the perceptron's."""

import math

from statlearn_app.contract import parts as ui
from statlearn_app.contract.ties import Drawn
from statlearn_app.drawing import conflicts
from statlearn_app.labs.margins.common.rivals import BEST_OBJECTS, best_numbers
from statlearn_app.labs.margins.state import State
from statlearn_app.labs.margins.your_line.analysis import PERCEPTRON_BUDGET, Result
from statlearn_app.labs.margins.your_line.narration import share_of_best
from statlearn_app.labs.margins.your_line.page import Now, line_page
from statlearn_app.labs.margins.your_line.picture import distances
from statlearn_app.labs.margins.your_line.ties import DISTANCES, ties
from statlearn_app.text.exact_numbers import root_equals
from statlearn_app.text.markup import Markup
from statlearn_app.text.numbers import short
from statlearn_core.exact.point_margins import Margins
from statlearn_core.exact.separation import Gap
from statlearn_core.hypotheses.base import Witness

_ONLY_GEOMETRIC = Markup(
    "Slides may speak of the largest functional margin. There is none, since rescaling (w, b) "
    "makes it as large as you like. Only the geometric margin has a maximum."
)


def _about_best(state: State, result: Result) -> Markup:
    best, points = result.rivals.best, state.points
    if not points.has_both_labels:
        return Markup("With only one label, a line can be any distance away: there is no maximum.")
    if isinstance(best, Witness):
        return Markup(f"There is none, because {conflicts.describe(points, best)}.")
    if best is None or not (solution := result.rivals.solution):
        return Markup("")
    support = conflicts.named(points, tuple(solution.support))  # three at most, in the plane
    text = Markup(f"γ {root_equals(best.gamma_squared)}, held by {support}.")
    if state.side is None:
        return text
    (a, b), (c, d) = result.margins.w, best.w
    size = max(abs(a * d - b * c), abs(a * c + b * d))
    angle = math.degrees(math.atan2(abs(a * d - b * c) / size, (a * c + b * d) / size))
    return Markup(f"{text} Your line is turned {short(round(angle, 2))}° from it.")


def _about_hulls(state: State, result: Result) -> Markup:
    best = result.rivals.best
    if isinstance(best, Gap):
        link = root_equals(4 * best.gamma_squared)
        return Markup(
            f"Their shortest link has length 2γ {link}. The best line cuts it in half, square on."
        )
    return Markup("They meet, so no line separates them." if best else "")


def _about_perceptron(state: State, result: Result) -> Markup:
    run, best = result.rivals.run, result.rivals.best
    if run is None:
        return Markup("")
    if not run.converged:
        cause = (
            "repeats itself"
            if run.outcome == "repeated"
            else f"has not converged in {PERCEPTRON_BUDGET:,} updates"
        )
        last = "This is its last line." if run.w.any() else "It ends with w = 0, which is no line."
        return Markup(f"It {cause}. {last}")
    theirs = Margins(
        result.rivals.exact, state.points.labels, *run.history.hyperplane(len(run.mistakes))
    )
    if not any(theirs.w):
        return Markup("It ends with w = 0, which is no line.")
    weakest = theirs.weakest()
    share = f", {share_of_best(theirs, weakest, best)} of the best" if isinstance(best, Gap) else ""
    return Markup(
        f"It stops as soon as it makes no mistake: margin "
        f"{short(theirs.geometric(weakest))}{share}."
    )


_NOTES = {
    "show_best": _about_best,
    "show_hulls": _about_hulls,
    "show_perceptron": _about_perceptron,
}


def _panel(now: Now) -> ui.Part:
    state, result = now.state, now.result
    rivals: list[ui.Part] = []
    for field, about in _NOTES.items():
        note = about(state, result) if result and getattr(state, field) else None
        rivals += [ui.Field(field), ui.Label(note, lines=2)]
    remark = ui.Paragraph(_ONLY_GEOMETRIC, "muted")
    return ui.scrolling(
        ui.column(*rivals, ui.Field("show_margins"), remark, ui.Spring(), margins=(0, 10, 0, 0))
    )


PAGE = line_page(
    title="Compare",
    name="compare",
    evidence=lambda now: distances(now.state, now.result) if now.state.show_margins else [],
    panel=_panel,
    ties=ties(
        [
            *DISTANCES,
            *BEST_OBJECTS,
            Drawn("link", "The shortest link between the hulls", "ink"),
            Drawn("perceptron", "The perceptron's line", "warning"),
        ],
        best_numbers(lambda result: result.rivals),
    ),
)
