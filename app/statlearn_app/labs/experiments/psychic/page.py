"""The psychic game's rounds, against the exact chance and the union bound."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.contract.ties import Found, Ties, setting
from statlearn_app.labs.experiments.common import panes, report
from statlearn_app.labs.experiments.common.boxes import UNIT
from statlearn_app.labs.experiments.common.cells import NONE, Finding, chance_bound, rate
from statlearn_app.labs.experiments.common.report import LastTrial, Report, Reported
from statlearn_app.labs.experiments.common.sides import side
from statlearn_app.labs.experiments.common.ties import CURVES
from statlearn_app.labs.experiments.common.trials import (
    TRIALS,
    mean_over_trials,
    trials_of,
    with_trials,
)
from statlearn_app.labs.experiments.psychic.goals import CONVINCE
from statlearn_app.labs.experiments.psychic.picture import MOST_FIGURES, chance_by_bits, hall
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import as_shown, counted, short
from statlearn_core.arrays import Floats
from statlearn_core.experiments.psychic import Psychic, Round

Result = Reported[Psychic]

_ABOUT = Markup(
    "Every player guesses a secret code at random, with a filled tile for each 1. One who gets "
    "every bit right is called psychic.<br><br>A player is like a hypothesis, and each bit like an "
    "example: among enough hypotheses, one fits by luck."
)


def _last_trial(_state: State, game: Psychic, last: Round) -> LastTrial:
    found = tint(f"<b>{counted(last.row[1], 'psychic')}</b>", "focus")
    key = " Each square is a player." if game.players > MOST_FIGURES else ""
    words = Markup(
        f"The code is {last.code:0{game.bits}b}: {found} among "
        f"{counted(game.players, 'player')}.{key}"
    )
    return LastTrial(words, panes.sketch(hall(game, last), UNIT))


def _caption(game: Psychic) -> Markup:
    bound, useless = tint("the union bound", "warning"), game.players.bit_length() - 1
    if not useless:
        return Markup(f"For one player, {bound} is exact.")
    return Markup(f"Up to {counted(useless, 'bit')} {bound} is 1 or more, so useless.")


def _report(state: State, game: Psychic, rows: Floats) -> Report:
    happened, (exact_bits, union_bits) = rows[:, 1] > 0, game.convincing_bits(state.luck)
    chance, certain = short(game.chance), as_shown(game.chance) == 1  # but luck can always fail
    trials = counted(len(rows), "trial")
    verdict = Verdict(
        Markup(f"Someone guessed the code in {happened.sum():,} of {trials}."),
        Markup(
            f"One guess in {2**game.bits:,} is right, so with {counted(game.players, 'player')} "
            f"luck has a chance of {'nearly 1' if certain else chance}. It takes "
            f"{counted(exact_bits, 'bit')} to bring that below δ = {short(state.luck, 15)}."
        ),
        "accent",
    )
    bound = chance_bound(game.union_bound)
    findings = [
        Finding("chance of a psychic", rate(happened), "≈ 1" if certain else chance, bound),
        Finding("bits that convince", NONE, str(exact_bits), f"≤ {union_bits}"),
    ]
    return Report(verdict, chance_by_bits(game, happened, state.luck), findings, _caption(game))


_TIES = Ties[State, Result](
    (
        Found(
            "observed",
            "The share of rounds in which someone guessed the code",
            lambda state, result: mean_over_trials(state, result.rows[:, 1] > 0),
        ),
        Found("chance", "The chance of that", lambda _state, result: result.experiment.chance),
        TRIALS,
        *(setting(State, name) for name in ("luck", "bits", "players")),
    ),
    CURVES,
)


PAGE = with_trials(
    Page[State, Result](
        title="Psychic game",
        question=Markup("How often does someone guess a secret code by pure luck?"),
        keywords=(
            "union bound",
            "fitting by luck",
            "multiple comparisons",
            "lucky hypothesis",
            "guess the code",
            "Boole's inequality",
            "data dredging",
        ),
        taught_in="The psychic game",
        where={"experiment": "psychic"},
        example=panes.opening(),
        inputs=trials_of("bits", "players", "luck"),
        analyse=report.analysis(
            lambda state: Psychic(state.bits, state.players), _report, _last_trial
        ),
        verdict=report.verdict,
        picture=lambda now: report.led_by_trial(now, findings=2),
        side=lambda _now: side(
            ui.form("bits", "players", ui.line(ui.Field("luck"), caption="Risk δ")), _ABOUT
        ),
        ties=_TIES,
        goals={"convince": CONVINCE},
    )
)
