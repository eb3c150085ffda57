"""The proof of the bound: a strip of mass ε/4 along each side of the concept."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.drawing.shapes import Picture, Text
from statlearn_app.labs.experiments.common import panes
from statlearn_app.labs.experiments.common.boxes import shaded
from statlearn_app.labs.experiments.common.cells import Finding, chance_bound, exactly, rate
from statlearn_app.labs.experiments.common.panes import KeyedPicture
from statlearn_app.labs.experiments.common.trials import RUNNING, with_trials
from statlearn_app.labs.experiments.play.common import layout
from statlearn_app.labs.experiments.play.common.teaching import (
    Now,
    Result,
    analyse,
    concept_board,
    drag_concept,
    figure_unless_usual,
    game_of,
    shown_round,
    theory_of,
)
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Colour, Markup, Verdict, tint
from statlearn_app.text.numbers import counted, equals, short
from statlearn_core.experiments.painted import PaintedGame, Round, common

_STRIP_LABELS = ((-5, 0), (0, -5), (5, 0), (0, 5))  # outwards: left, bottom, right, top


def _strips(game: PaintedGame, last: Round) -> Picture:
    assert game.core is not None
    picture: Picture = []
    for side, (hit, outwards) in enumerate(zip(last.hits, _STRIP_LABELS, strict=True)):
        (end, axis), strip = divmod(side, 2), game.task.outer.astype(float)
        strip[1 - end, axis] = game.core[end, axis]
        at = strip.mean(axis=0)
        at[axis] = strip[end, axis]
        colour: Colour = "good" if hit else "bad"
        picture += [
            shaded(common(game.task.concept, strip), colour, 0.3),
            Text(at, "ε/4" if hit else "empty", outwards, bold=True, colour=colour),
        ]
    return picture


def _board(state: State) -> KeyedPicture:
    game = game_of(state)
    return concept_board(state, None if game.core is None else _strips(game, shown_round(state)))


def _verdict(now: Now) -> Verdict:
    if now.result is None:
        return RUNNING
    game = now.result.experiment
    if game.core is None:
        return Verdict(
            Markup("This concept needs no strips."),
            Markup(
                f"Its whole mass is {short(game.task.mass, 3)}, so the learner cannot miss more "
                "than ε of it. Draw a heavier one, or lower ε."
            ),
            "accent",
        )
    empty = int(shown_round(now.state).row[2])
    limited = "the missed + are" if game.task.least_error else "the error is"
    headline = Markup(f"Each strip holds a +, so {limited} within ε.")
    if empty:
        headline = Markup(
            f"{counted(empty, 'strip is', 'strips are')} empty, so this sample proves nothing."
        )
    detail = Markup(
        "A strip is narrow where P is dense and wide where it is thin, so the proof fits any P."
    )
    return Verdict(headline, detail, "warning" if empty else "good")


def _findings(state: State, result: Result) -> list[Finding]:
    game = result.experiment
    if game.core is None:
        return [result.failure]
    observed, exact = rate(result.rows[:, 2] > 0), exactly(game.exact_empty_strip)
    bound = chance_bound(theory_of(state).failure_bound)
    return [result.failure, Finding("some strip is empty", observed, exact, bound)]


def _picture(now: Now) -> ui.Part:
    table = panes.table(_findings(now.state, now.result) if now.result else [], room=2)
    return layout.around_board(now, _board, drag_concept, below=table)


def _proof(state: State) -> Markup:
    rest = "It errs nowhere else" if state.figure == "rectangle" else "Here it can also cover −"
    steps = (
        f"Along each side, take a strip of mass ε/4 {equals(state.epsilon / 4)} under P.",
        f"With a + in each strip, the learned h misses at most ε. {rest}.",
        "A strip stays empty with chance (1 − ε/4)ⁿ.",
        "So one of the four does with chance at most <nobr>4e<sup>−nε/4</sup></nobr>, which "
        "is within δ from <nobr>n = (4/ε) ln(4/δ)</nobr>.",
    )
    return tint("<br><br>".join(f"<b>{at}.</b> {step}" for at, step in enumerate(steps, 1)), "ink")


def _side(now: Now) -> ui.Part:
    figure = figure_unless_usual(now.state)
    return layout.tabbed_side(ui.form(figure, "generator", "n", "epsilon"), _proof(now.state))


PAGE = with_trials(
    Page[State, Result](
        title="Proof",
        where=layout.where("proof"),
        analyse=analyse,
        verdict=_verdict,
        picture=_picture,
        side=_side,
        exports=layout.EXPORTS,
        ties=layout.ties("n", "epsilon"),
    )
)
