"""The margins of the user's line as sentences."""

from decimal import ROUND_FLOOR

from statlearn_app.contract.showing import Showing
from statlearn_app.labs.margins.state import State
from statlearn_app.labs.margins.your_line.analysis import Result
from statlearn_app.text.equations import digits_for, linear
from statlearn_app.text.exact_numbers import root_equals
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, percent, short
from statlearn_core.exact.decimals import square_root
from statlearn_core.exact.point_margins import Margins
from statlearn_core.exact.separation import Gap


def verdict(now: Showing[State, Result]) -> Verdict:
    state, result = now.state, now.result
    if not len(state.points):
        return Verdict(
            Markup("Click to place points."), Markup("Then drag the line, or turn it by its arrow.")
        )
    if state.side is None:
        return Verdict(
            Markup("With w = 0, or as good as 0, there is no line."),
            Markup("Type a w₁ or a w₂ other than 0."),
            "warning",
        )
    if result is None:
        return Verdict(Markup("Measuring the margins…"), is_pending=True)
    margins, weakest = result.margins, result.weakest
    functional, geometric = margins.functional(weakest), short(margins.geometric(weakest))
    detail = Markup(f"{least_margin(state, result)} {_closeness(state, result)}")
    if functional > 0:
        if not state.points.has_both_labels:
            headline = Markup(f"Only one label occurs. Your line has geometric margin {geometric}.")
            return Verdict(headline, detail, "accent")
        return Verdict(
            Markup(f"Your line separates, with geometric margin {geometric}."), detail, "good"
        )
    wrong = counted(int(result.wrong.sum()), "point")
    return Verdict(Markup(f"Your line has {wrong} on it or on the wrong side."), detail, "bad")


def least_margin(state: State, result: Result) -> Markup:
    margins, weakest = result.margins, result.weakest
    return Markup(
        f"The least margin is at {state.points.tinted_name(weakest)}. Its functional margin "
        f"y(w·x&nbsp;+&nbsp;b) is {short(margins.functional(weakest))}, and dividing by "
        f"‖w‖ {root_equals(margins.length_squared)} gives the geometric margin, "
        f"{tint(short(margins.geometric(weakest)), 'focus')}."
    )


def share_of_best(margins: Margins, weakest: int, best: Gap) -> str:
    squared = margins.functional(weakest) ** 2 / margins.length_squared / best.gamma_squared
    return percent(min(square_root(squared), 1 if squared == 1 else 1 - 1e-15), 3, ROUND_FLOOR)


def _closeness(state: State, result: Result) -> str:
    best = result.rivals.best
    if not state.show_best or not isinstance(best, Gap) or result.wrong.any():
        return ""
    gamma = tint(short(square_root(best.gamma_squared)), "best")
    return (
        f"That is <b>{share_of_best(result.margins, result.weakest, best)}</b> "
        f"of the maximal margin, {gamma}."
    )


def scaled_equation(state: State) -> Markup:
    if state.side is None:
        return tint("none, since w is 0 or as good as 0", "muted")
    digits = max(6, digits_for(*state.hyperplane, state.points.xy))
    return tint(f"{linear(*state.hyperplane, digits)} = 0", "weight")
