"""How often the first coin misleads, and how often the best one does."""

from functools import partial

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.contract.ties import Drawn, Found, Ties, Value, setting
from statlearn_app.labs.experiments.coins.goals import FEWEST_COINS
from statlearn_app.labs.experiments.coins.picture import COLOURS, chances, frequencies
from statlearn_app.labs.experiments.common import panes, report
from statlearn_app.labs.experiments.common.cells import (
    Finding,
    chance_bound,
    exactly,
    mean,
    rate,
    share,
)
from statlearn_app.labs.experiments.common.report import LastTrial, Report, Reported
from statlearn_app.labs.experiments.common.sides import side
from statlearn_app.labs.experiments.common.trials import TRIALS, mean_over_trials, with_trials
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, short
from statlearn_core.arrays import Floats
from statlearn_core.experiments.coins import Coins, Tosses

Result = Reported[Coins]

_ABOUT = Markup(
    "Each fair coin is a hypothesis with true error ½, and heads is a training error. "
    "The best coin is the one with the fewest heads, which a learner would pick."
)


def _last_trial(game: Coins, last: Tosses) -> LastTrial:
    words = Markup(f"Frequencies of heads of {counted(game.coins, 'coin')}.")
    return LastTrial(words, panes.sketch(frequencies(game, last), np.array([[0, 0], [1, 0.92]])))


def _report(state: State, game: Coins, rows: Floats) -> Report:
    epsilon = state.deviation
    far = [game.deviates(rows[:, column], epsilon) for column in (0, 1)]
    tails = zip(
        ("first coin off by > ε", "best coin off by > ε"),
        far,
        game.exact_tails(epsilon),
        game.bounds(epsilon),
        strict=True,
    )
    possible = epsilon < 0.5  # no frequency is more than ½ away from ½
    findings = [
        Finding(name, rate(seen), exactly(exact) if possible else "0", chance_bound(bound))
        for name, seen, exact, bound in tails
    ]
    lowest = mean(rows[:, 1] / game.flips), exactly(game.mean_lowest_frequency, 5)
    findings.append(Finding("mean lowest frequency", *lowest))
    shares = [tint(share(seen.mean()), colour) for seen, colour in zip(far, COLOURS, strict=True)]
    verdict = Verdict(
        Markup(f"The first coin misled in {shares[0]} of trials, the best in {shares[1]}."),
        Markup(
            f"Misled: its frequency of heads was more than {short(epsilon, 15)} "
            f"from ½. Hoeffding's bound is for "
            "a coin chosen beforehand; one chosen by its result needs the union bound."
        ),
        "accent",
    )
    return Report(verdict, chances(state, game, rows), findings)


def _misled(column: int, state: State, result: Result) -> Value:
    return mean_over_trials(
        state, result.experiment.deviates(result.rows[:, column], state.deviation)
    )


_TIES = Ties[State, Result](
    (
        Found("first", "The share of trials in which the first coin misled", partial(_misled, 0)),
        Found("best", "That share for the best coin", partial(_misled, 1)),
        TRIALS,
        *(setting(State, name) for name in ("coins", "flips", "deviation")),
    ),
    (
        Drawn("first", "The curves of the first coin", "positive"),
        Drawn("best", "The curves of the best coin", "negative"),
    ),
)


PAGE = with_trials(
    Page[State, Result](
        title="Coins",
        where={"experiment": "coins"},
        analyse=report.analysis(
            lambda state: Coins(state.coins, state.flips), _report, _last_trial
        ),
        verdict=report.verdict,
        picture=report.picture,
        side=lambda _now: side(
            ui.form("coins", "flips", ui.line(ui.Field("deviation"), caption="ε")), _ABOUT
        ),
        ties=_TIES,
        goals={"coins": FEWEST_COINS},
    )
)
