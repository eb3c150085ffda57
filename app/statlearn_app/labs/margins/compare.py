"""The page that sets the user's line beside the best one and the perceptron's."""

import math
from dataclasses import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Browse, Command
from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.ties import Drawn
from statlearn_app.drawing import conflicts
from statlearn_app.drawing.shapes import Picture
from statlearn_app.labs.margins.common.rivals import BEST_OBJECTS, best_numbers
from statlearn_app.labs.margins.common.scoring import BY_YOUR_LINE
from statlearn_app.labs.margins.state import State, example
from statlearn_app.labs.margins.your_line import analysis, narration
from statlearn_app.labs.margins.your_line.analysis import PERCEPTRON_BUDGET, Result
from statlearn_app.labs.margins.your_line.page import Now, side
from statlearn_app.labs.margins.your_line.picture import canvas, distances, least_distance
from statlearn_app.labs.margins.your_line.ties import DISTANCES, ties
from statlearn_app.text.digits import present
from statlearn_app.text.exact_numbers import root_equals
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import short
from statlearn_core.exact.decimals import square_root
from statlearn_core.exact.point_margins import Margins
from statlearn_core.exact.separation import Gap
from statlearn_core.hypotheses.base import Witness

_ONLY_GEOMETRIC = Markup(
    "Lines are compared by their geometric margins. There is no largest functional margin, since "
    "rescaling w and b makes it as large as you like."
)


def _question(state: State) -> Markup:
    if state.show_best:
        return Markup("How close does your line come to the widest margin?")
    return Markup("How wide a margin can you reach by hand?")


def _verdict(now: Now) -> Verdict:
    """The best line is spoken of only while it is shown, since a scene may ask for it."""
    state, result, alone = now.state, now.result, narration.verdict(now)
    if not (result and state.show_best and state.side and state.points.has_both_labels):
        return alone
    best = result.rivals.best
    if isinstance(best, Witness):
        headline = Markup("No line separates these points, so there is no widest margin.")
        return Verdict(headline, alone.headline, "warning")
    if result.wrong.any():
        return alone
    least = narration.least_margin(state, result)
    if best is None:
        return Verdict(Markup("Finding the best line…"), least, is_pending=True)
    share = narration.share_of_best(result.margins, result.weakest, best)
    gamma = tint(short(square_root(best.gamma_squared)), "best")
    return Verdict(
        Markup(f"Your line has {share} of the maximal margin, {gamma}."), least, "accent"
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
    turned = short(angle if present().decimals else round(angle, 2))
    return Markup(f"{text} Your line is turned {turned}° from it.")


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
    share = (
        f", {narration.share_of_best(theirs, weakest, best)} of the best"
        if isinstance(best, Gap)
        else ""
    )
    return Markup(
        f"It stops as soon as it makes no mistake: margin "
        f"{short(theirs.geometric(weakest))}{share}."
    )


# For each switch: what it shows, and what there is to say while it is on.
_NOTES = {
    "show_best": ("The separating line that keeps farthest from the nearest point.", _about_best),
    "show_hulls": ("The shape of a rubber band around the points of each label.", _about_hulls),
    "show_perceptron": ("The first separating line that the perceptron meets.", _about_perceptron),
}


def _panel(now: Now) -> ui.Part:
    state, result = now.state, now.result
    rivals: list[ui.Part] = []
    for field, (meaning, about) in _NOTES.items():
        note = None if now.on_stage else tint(meaning, "muted")
        if getattr(state, field):
            note = about(state, result) if result else None
        rivals += [ui.Field(field), ui.Label(note, lines=2)]
    remark = ui.Paragraph(_ONLY_GEOMETRIC, "muted")
    return ui.scrolling(ui.column(*rivals, ui.Field("show_margins"), remark, ui.Spring()))


def _picture(now: Now) -> Canvas:
    """The legend is kept for the lines, of which there may be three."""
    state = now.state
    each: Picture = (
        [replace(one, legend="") for one in distances(now)] if state.show_margins else []
    )
    least = least_distance(now) if state.show_margins or state.show_best else []
    return canvas(now, [*each, *least])


def _with_a_rival(now: Now) -> Command:
    """The user's own points keep the page's example away, but not its comparison."""
    is_compared = any(getattr(now.state, field) for field in _NOTES)
    return () if is_compared else Browse({"show_best": True})


PAGE = Page[State, Result](
    title="Compare lines",
    question=_question,
    keywords=(
        "convex hulls",
        "perceptron versus SVM",
        "which line is best",
        "closest points of two hulls",
        "widest street",
        "beat the best line",
    ),
    taught_in="Which line is best?",
    where={"page": "compare"},
    example=lambda: example(show_best=True, show_margins=False),
    inputs=analysis.inputs,
    analyse=analysis.analyse,
    verdict=_verdict,
    picture=_picture,
    side=lambda now: side(now.state, _panel(now)),
    scoring=BY_YOUR_LINE,
    on_opening=_with_a_rival,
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
