"""The numbers and objects that a scene's words can name. Each experiment counts as a page."""

from collections.abc import Callable
from decimal import ROUND_CEILING
from fractions import Fraction
from functools import partial
from typing import Any

from msgspec.structs import replace

from statlearn_app.contract.old_ties import Drawn, Found, Ties, Value, setting, written
from statlearn_app.labs.experiments.model import CONTROLS, Result
from statlearn_app.labs.experiments.state import RANGES, TRIAL_STOPS, State
from statlearn_app.labs.experiments.stories import STORIES
from statlearn_core.arrays import Floats


def _mean(of: Callable[[State, Any, Floats], Any]) -> Callable[[State, Result], Value]:
    """Of a count or a yes for each trial, once all the trials are in."""

    def value(state: State, result: Result) -> Value:
        if len(result.rows) < state.trials:
            return None
        return Fraction(int(of(state, result.experiment, result.rows).sum()), state.trials)

    return value


def _of_game(value: Callable[[Any], Value]) -> Callable[[State, Result], Value]:
    return lambda _state, result: value(result.experiment)


def _covered(state: State, result: Result) -> Value:
    if state.redraw == "each":  # its trials have other columns
        return None
    mean = _mean(
        lambda _state, _game, rows: (rows[:, 2] <= rows[:, 0]) & (rows[:, 0] <= rows[:, 3])
    )
    return mean(state, result)


def _walked(state: State) -> State:
    if state.experiment == "truth_table":
        return replace(state, seen=None)
    return replace(state, trials=max(state.trials, TRIAL_STOPS[-1]))


def _applies(field: str, state: State) -> bool:
    settings = STORIES[state.experiment].settings
    return any(one.field == field and one.applies(state) for one in settings)


_PAGES_OF_SETTINGS = {
    field: [page for page, story in STORIES.items() if field in (s.field for s in story.settings)]
    for field in RANGES
    if field not in ("trials", "brush")
}

TIES: Ties[State, Result] = Ties(
    {page: story.title for page, story in STORIES.items()},
    lambda state: state.experiment,
    numbers=(
        Found(
            "observed",
            "The share of rounds in which someone guessed the code",
            ["psychic"],
            _mean(lambda _state, _game, rows: rows[:, 1] > 0),
        ),
        Found("chance", "The chance of that", ["psychic"], _of_game(lambda game: game.chance)),
        Found(
            "first",
            "The share of trials in which the first coin misled",
            ["coins"],
            _mean(lambda state, game, rows: game.deviates(rows[:, 0], state.deviation)),
        ),
        Found(
            "best",
            "That share for the best coin",
            ["coins"],
            _mean(lambda state, game, rows: game.deviates(rows[:, 1], state.deviation)),
        ),
        Found(
            "observed",
            "The share of trials with an error above ε",
            ["pac_game"],
            _mean(lambda state, _game, rows: rows[:, 0] > state.epsilon),
        ),
        Found(
            "asked",
            "The number of examples that the bound asks for",
            ["pac_game", "truth_table"],
            _of_game(lambda game: written(game.asked, ROUND_CEILING)),
        ),
        Found(
            "covered",
            "The share of trials in which the exact interval covered the true error",
            ["test_error"],
            _covered,
        ),
        Found(
            "updates",
            "The mean number of updates",
            ["perceptron"],
            _mean(lambda _state, _game, rows: rows[:, 0]),
        ),
        setting("trials", CONTROLS, STORIES),
        *(
            setting(field, CONTROLS, pages, partial(_applies, field))
            for field, pages in _PAGES_OF_SETTINGS.items()
        ),
    ),
    objects=(
        Drawn("bound", "The curve of the bound", ["psychic", "truth_table"], "warning"),
        Drawn("exact", "The curve of the exact chance", ["psychic", "truth_table"], "best"),
        Drawn("observed", "What the trials gave", ["psychic", "truth_table"], "focus"),
        Drawn("first", "The curves of the first coin", ["coins"], "positive"),
        Drawn("best", "The curves of the best coin", ["coins"], "negative"),
    ),
    walked=_walked,
)
