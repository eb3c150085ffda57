"""The psychic game's rounds, against the exact chance and the union bound."""

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.contract.ties import Found, Ties, setting
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Curve, Picture, Region, Rings, Segments, Text, horizontal
from statlearn_app.labs.experiments.common import report
from statlearn_app.labs.experiments.common.cells import NONE, Finding, chance_bound, rate
from statlearn_app.labs.experiments.common.report import LastTrial, Report, Reported
from statlearn_app.labs.experiments.common.sides import side
from statlearn_app.labs.experiments.common.ties import CURVES
from statlearn_app.labs.experiments.common.trials import TRIALS, mean_over_trials, with_trials
from statlearn_app.labs.experiments.psychic.goals import CONVINCE
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, rounded, short
from statlearn_core.arrays import Floats
from statlearn_core.estimation import binomial_interval
from statlearn_core.experiments.psychic import Psychic, Round

Result = Reported[Psychic]

_LINES, _LETTERS = 8, 28  # of the table of guesses
_ABOUT = Markup(
    "Every player guesses a secret code at random. A player is a hypothesis and a bit is an "
    "example: with enough hypotheses, one fits by luck."
)


def _last_trial(game: Psychic, last: Round) -> LastTrial:
    across = max(1, _LETTERS // (game.bits + 2))
    shown = np.arange(game.players)
    if game.players > across * _LINES:  # the psychics must be among those shown
        shown = np.argsort(last.guesses != last.code, kind="stable")[: across * _LINES]
    cells = [
        f"<td class=lit>{tint(f'<b>{guess:0{game.bits}b}</b>', 'focus')}</td>"
        if guess == last.code
        else f"<td>{guess:0{game.bits}b}</td>"
        for guess in last.guesses[np.sort(shown)].tolist()
    ]
    rows = "".join(
        f"<tr>{''.join(cells[at : at + across])}</tr>" for at in range(0, len(cells), across)
    )
    more = f"… and {game.players - len(cells):,} more." if game.players > len(cells) else ""
    code = tint(f"<b>{last.code:0{game.bits}b}</b>", "focus")
    found = counted(last.row[1], "psychic")
    return LastTrial(
        Markup(f"The code is {code}: {found}.<table cellpadding=4>{rows}</table>{more}")
    )


def _report(state: State, game: Psychic, rows: Floats) -> Report:
    happened, (exact_bits, union_bits) = rows[:, 1] > 0, game.convincing_bits(state.luck)
    games = [Psychic(bits, game.players) for bits in range(1, max(union_bits, game.bits) + 3)]
    low, high = binomial_interval(int(happened.sum()), len(rows))
    union = [(g.bits, min(g.union_bound, 50)) for g in games]
    interval = [(game.bits, low)], [(game.bits, high)]
    picture: Picture = [
        Region(horizontal(state.luck), colour="weight", width=1, dash="dashed"),
        Text((0.6, state.luck), "δ", (6, 6), colour="weight"),
        Curve(union, colour="warning", legend="union bound", name="bound"),
        Curve(
            [(g.bits, g.chance) for g in games],
            colour="best",
            width=3,
            legend="exact",
            name="exact",
        ),
        Rings(
            [(game.bits, happened.mean())],
            4,
            colour="focus",
            fill=1,
            legend="observed",
            name="observed",
        ),
        Segments(*interval, colour="focus", width=3, legend="its 95% interval"),
    ]
    across = Axis("bits", 0.5, len(games) + 0.5, "whole")
    chart = ChartSpec(across, Axis("chance of a psychic", -0.03, 1.3), picture)
    chance, certain = short(game.chance), rounded(game.chance) == 1  # but luck can always fail
    verdict = Verdict(
        Markup(f"Someone guessed the code in {happened.sum():,} of {counted(len(rows), 'round')}."),
        Markup(
            f"Luck alone gives a chance of {'nearly 1' if certain else chance}. Among "
            f"{counted(game.players, 'player')}, "
            f"it takes {counted(exact_bits, 'bit')} to convince at δ = {short(state.luck, 15)}."
        ),
        "accent",
    )
    bound = chance_bound(game.union_bound)
    findings = [
        Finding("chance of a psychic", rate(happened), "≈ 1" if certain else chance, bound),
        Finding("bits that convince", NONE, str(exact_bits), f"≤ {union_bits}"),
    ]
    return Report(verdict, chart, findings)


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
        where={"experiment": "psychic"},
        analyse=report.analysis(
            lambda state: Psychic(state.bits, state.players), _report, _last_trial
        ),
        verdict=report.verdict,
        picture=report.picture,
        side=lambda _now: side(
            ui.form("bits", "players", ui.line(ui.Field("luck"), caption="δ")), _ABOUT
        ),
        ties=_TIES,
        goals={"convince": CONVINCE},
    )
)
