"""The PAC game, played by hand: guess the concept or draw it, paint P, and see the proof."""

from dataclasses import replace as changed

import numpy as np
from msgspec.structs import replace

from statlearn_app.drawing import shapes
from statlearn_app.drawing.shapes import Region
from statlearn_app.drawing.ticks import whole_stops
from statlearn_app.labs.experiments.state import EVEN, State
from statlearn_app.labs.experiments.stories import play_words
from statlearn_app.labs.experiments.stories.base import Finding, Layout, Report, Setting, Story
from statlearn_app.labs.experiments.stories.cells import NONE, chance_bound, exactly, mean, rate
from statlearn_app.labs.experiments.stories.pac_game import (
    DELTA,
    EPSILON,
    N,
    failure_verdict,
    histogram,
)
from statlearn_app.labs.experiments.stories.play_picture import board, game_of, shown_round
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, short, told_apart, typed
from statlearn_core.arrays import Floats
from statlearn_core.experiments.pac_game import RectangleGame
from statlearn_core.experiments.painted import (
    CELLS,
    EDGES,
    PaintedGame,
    Round,
    as_grid,
    as_rows,
    boxes_between,
    holds,
)

TABS = {
    "guess": "Guess",
    "draw": "Draw",
    "paint": "Paint",
    "proof": "Proof",
    "definition": "Definition",
}
_FIGURES = {"rectangle": "a rectangle", "ell": "an L, outside H", "cross": "a cross, outside H"}

_X, _Y = np.indices((CELLS, CELLS))
_GENERATORS = {
    EVEN: "even",
    as_rows((10.5 - 2 * np.hypot(_X - 4.5, _Y - 4.5)).clip(1, 9).astype(int)): "a hill",
    as_rows(_X): "a slope",
    as_rows(9 * ((np.hypot(_X - 2, _Y - 2) < 2) | (np.hypot(_X - 7, _Y - 7) < 2))): "two islands",
}


def next_round(state: State, seed: int) -> State:
    """Another seed hides another rectangle."""
    return replace(state, seed=seed, guess=None, revealed=False)


def _theory(state: State) -> RectangleGame:
    return RectangleGame(state.n, state.epsilon, state.delta, "none")


def _guessed(state: State, game: PaintedGame, errors: Floats) -> Verdict:
    last = shown_round(state)
    whose = "The tightest rectangle's" if last.positive.any() else "With no + seen, the learner's"
    learner = Markup(f"{whose} true error is {tint(short(last.row[0], 3), 'weight')}.")
    if state.guess is None and state.revealed:
        return Verdict(
            learner, Markup("The die hides another rectangle, for you to guess."), "accent"
        )
    if state.guess is None:
        seen = Markup(f"Of {counted(game.n, 'example')}, {last.positive.sum():,} fell inside it.")
        return Verdict(Markup("A rectangle is hidden here. Where is it?"), seen, "accent")
    guess = np.reshape(state.guess, (2, 2))
    wrong = int((holds(guess, last.sample) != last.positive).sum())
    if not state.revealed:
        return Verdict(
            Markup(f"Your guess gets {wrong:,} of {counted(game.n, 'example')} wrong."),
            Markup("That is its training error. Tick Reveal to learn its true error."),
            "accent",
        )
    error = game.task.errors(guess)[0]
    return Verdict(
        Markup(f"Your guess has a true error of {tint(short(error, 3), 'bad')}."),
        Markup(
            f"Its training error is {short(wrong / game.n, 3)}. {learner} That learner beat your "
            f"guess on {(errors < error).sum():,} of {counted(len(errors), 'sample')} of this size."
        ),
        "accent",
    )


def _failure(state: State, game: PaintedGame, errors: Floats) -> Finding:
    task, theory, exact = game.task, _theory(state), NONE
    if task.least_error > state.epsilon:
        exact = "1"
    elif not task.least_error and game.core is None:
        exact = "0"
    elif state.figure == "rectangle" and task.even_inside:
        exact = exactly(theory.failure_for_mass(task.mass, state.n))
    bound = NONE if task.least_error else chance_bound(theory.failure_bound)
    return Finding("chance of error > ε", rate(errors > state.epsilon), exact, bound)


def _outcome(state: State, game: PaintedGame, errors: Floats) -> Verdict:
    least, asked = game.task.least_error, _theory(state).asked
    failed = float((errors > state.epsilon).mean())
    if least:
        reason = (
            "That is above ε, so no number of examples can be enough."
            if least > state.epsilon
            else "That is within ε, but nothing promises that this learner comes so near."
        )
        error = told_apart(least, state.epsilon)[0]
        return Verdict(
            Markup(f"C is outside H: the best rectangle errs by {tint(error, 'best')}."),
            Markup(f"{reason} Only the + that the learner misses still obey the bound."),
            "warning",
        )
    if game.core is None:
        detail = f"The concept's mass, {short(game.task.mass, 3)}, is within ε: this cannot fail."
    elif state.n < asked:
        detail = f"The guarantee begins at n = {asked:,}, for every rectangle and P."
    else:
        detail = f"From n = {asked:,} the chance of that is within δ, for every rectangle and P."
        if failed > state.delta:
            detail += " These trials were unlucky."
    if state.figure != "rectangle":
        detail += " Under this P, a rectangle fits your concept."
    return failure_verdict(state, failed, Markup(detail))


def _proved(state: State, game: PaintedGame, rows: Floats) -> Report:
    findings = [_failure(state, game, rows[:, 0])]
    if game.core is None:
        verdict = Verdict(
            Markup("This concept needs no strips."),
            Markup(
                f"Its whole mass is {short(game.task.mass, 3)}, so the learner cannot miss more "
                "than ε of it. Draw a heavier one, or lower ε."
            ),
            "accent",
        )
        return Report(verdict, Markup(""), None, findings)
    bound = chance_bound(_theory(state).failure_bound)
    findings.append(
        Finding("some strip is empty", rate(rows[:, 2] > 0), exactly(game.exact_empty_strip), bound)
    )
    empty = int(shown_round(state).row[2])
    limited = "the missed + are" if game.task.least_error else "the error is"
    headline = Markup(f"Each strip holds a +, so {limited} within ε.")
    if empty:
        headline = Markup(
            f"{counted(empty, 'strip is', 'strips are')} empty, so this sample proves nothing."
        )
    detail = Markup(
        "A strip is narrow where P is dense and wide where it is thin, so the proof fits any P."
    )
    return Report(
        Verdict(headline, detail, "warning" if empty else "good"), Markup(""), None, findings
    )


def _defined(state: State) -> Report:
    verdict = Verdict(
        Markup("The rectangles are PAC-learnable by rectangles."),
        Markup("One learner, and one n for each ε and δ, must do for every concept and every P."),
        "accent",
    )
    met = state.figure == "rectangle"
    if not met:
        verdict = Verdict(
            Markup("With your concept in C, the rectangles are not enough."),
            Markup(
                "Under the even P, every rectangle errs by some fixed amount, and ε can be below "
                "that."
            ),
            "warning",
        )
    return Report(
        verdict, Markup(""), None, [], text=play_words.definition(_theory(state).asked, met)
    )


def _report(state: State, game: PaintedGame, rows: Floats, _last: Round) -> Report:
    errors, least = rows[:, 0], game.task.least_error
    if state.page == "guess":
        return Report(_guessed(state, game, errors), Markup(""), None, [])
    if state.page == "proof":
        return _proved(state, game, rows)
    if state.page == "definition":
        return _defined(state)
    chart, second = histogram(state, errors), Finding("mean error", mean(errors))
    if least:
        chart.picture.append(Region(shapes.vertical(least), colour="best", dash="dashed"))
        bound = chance_bound(_theory(state).failure_bound)
        second = Finding("chance of missed + > ε", rate(rows[:, 1] > state.epsilon), NONE, bound)
    return Report(
        _outcome(state, game, errors), Markup(""), chart, [_failure(state, game, errors), second]
    )


def _layout(state: State) -> Layout:
    return {
        "guess": Layout(beside="nothing", findings=0),
        "proof": Layout(beside="nothing", findings=2),
        "definition": Layout((2, 3), "text", findings=0),
    }.get(state.page, Layout((4, 3), findings=2))


def as_csv(state: State) -> str:
    weights = as_grid(state.generator).ravel()
    cells = boxes_between(EDGES, EDGES).reshape(-1, 4)
    table = np.column_stack([cells, weights, weights / weights.sum()])
    lines = (",".join(map(typed, row)) for row in table.tolist())
    return "\n".join(["left,bottom,right,top,weight,chance", *lines, ""])


def _offers_figures(state: State) -> bool:
    return state.page == "draw" or (state.page != "guess" and state.figure != "rectangle")


def _on(setting: Setting, *pages: str) -> Setting:
    return changed(setting, applies=lambda state: state.page in pages)


STORY = Story(
    "PAC game, played by you",
    play_words.about,
    [
        _on(Setting("clues", "Examples", whole_stops(0, 2)), "guess"),
        _on(Setting("revealed", "Reveal the rectangle"), "guess"),
        Setting("figure", "Concept c", options=_FIGURES, applies=_offers_figures),
        _on(Setting("generator", "Generator P", options=_GENERATORS), "paint", "proof"),
        _on(Setting("brush", "Brush weight", range(10)), "paint"),
        _on(N, "draw", "paint", "proof"),
        _on(EPSILON, "draw", "paint", "proof", "definition"),
        _on(DELTA, "draw", "paint", "definition"),
    ],
    game_of,
    _report,
    _layout,
    board,
)
