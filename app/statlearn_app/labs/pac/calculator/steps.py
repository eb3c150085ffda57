"""The page that derives the bound line by line."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Browse, Command
from statlearn_app.contract.page import Page, Walk
from statlearn_app.labs.pac.calculator import (
    SECTION,
    analysis,
    derivation,
    layout,
    narration,
    question,
)
from statlearn_app.labs.pac.calculator.goals import GOALS
from statlearn_app.labs.pac.calculator.layout import Now
from statlearn_app.labs.pac.calculator.ties import ties
from statlearn_app.labs.pac.common.layout import SOLVING
from statlearn_app.labs.pac.solution import Solution
from statlearn_app.labs.pac.state import State
from statlearn_app.text.markup import Markup, Verdict
from statlearn_app.text.notations import Latex

_MOST_LINES = 7


def _is_unfinished(state: State, solution: Solution) -> bool:
    """Whether the line that gives the answer is still to come."""
    shown = state.lines_shown
    return shown is not None and shown < len(derivation.lines(state, solution))


def _answered(now: Now) -> Solution | None:
    """An audience sees the answer only once the derivation has reached it."""
    is_early = now.on_stage and now.result and _is_unfinished(now.state, now.result)
    return None if is_early else now.result


def _verdict(now: Now) -> Verdict:
    if answered := _answered(now):
        return narration.verdict(now.state, answered)
    return question.as_verdict(now.state) if now.result else SOLVING


def _line(number: int, reason: str, formula: Latex) -> ui.Part:
    words = ui.Paragraph(Markup(f"<b>{number}.</b> {reason}"), "muted", is_centred=True)
    return ui.row((words, 4), (ui.Formula(formula, 3.1, 1.2), 5), gap=16)


def _picture(now: Now) -> ui.Part:
    state = now.state
    lines = derivation.lines(state, now.result)[: state.lines_shown] if now.result else []
    rows = [_line(at + 1, *lines[at]) if at < len(lines) else None for at in range(_MOST_LINES)]
    working = ui.column(*rows, ui.Spring(), margins=(0, 4, 0, 0), gap=4)
    is_revealed = now.on_stage and state.lines_shown is not None
    # The derivation ends with these formulas, so an audience must not see them first.
    above = None if is_revealed else layout.formulas(now)
    return layout.picture(above, ui.scrolling(working, follows=is_revealed))


def _walk(now: Now) -> Walk | None:
    """Each line is a stop."""
    if now.result is None:
        return None
    count = len(derivation.lines(now.state, now.result))
    whole = count if now.on_stage else None  # a stage keeps its layout to the end

    def to(stop: int) -> Command:
        return Browse({"lines_shown": whole if stop >= count - 1 else max(stop, 0) + 1})

    return Walk(min(now.state.lines_shown or count, count) - 1, count - 1, to)


def _step(now: Now, count: int) -> Command:
    walk = _walk(now)
    return walk.to(walk.at + count) if walk else None


PAGE = Page[State, Solution](
    title="Derivation",
    where={**SECTION, "evidence": "derivation"},
    inputs=analysis.inputs,
    analyse=analysis.analyse,
    question=layout.asked,
    verdict=_verdict,
    picture=_picture,
    side=lambda now: layout.side(now, _answered(now)),
    footer=lambda _now: ui.Hint(layout.HOW_TO_TYPE),
    walk=_walk,
    step=_step,
    exports=[layout.AS_LATEX],
    goals=GOALS,
    ties=ties(is_withheld=_is_unfinished),
    code=["bounds", "more_vc_bounds"],
)
