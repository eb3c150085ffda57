"""How often the first coin misleads, and how often the best one does."""

from functools import partial

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.contract.ties import Drawn, Found, Ties, Value, setting
from statlearn_app.labs.experiments.coins.goals import FEWEST_COINS
from statlearn_app.labs.experiments.coins.picture import COINS, chances, frequencies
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
from statlearn_app.labs.experiments.common.trials import (
    TRIALS,
    mean_over_trials,
    trials_of,
    with_trials,
)
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, short
from statlearn_core.arrays import Floats
from statlearn_core.experiments.coins import Coins, Tosses

Result = Reported[Coins]

_MOST_SHOWN = 12  # flips, for a coin's heads and tails to be shown one by one
_ABOUT = Markup(
    "All the coins are fair. The first is chosen before the flips, and the best, with the fewest "
    "heads, after them.<br><br>A coin is like a hypothesis with true error ½, and a head like a "
    "training error. A learner picks the best."
)


def _flips(game: Coins, heads: int, count: str) -> str:
    discs = "●" * heads + "○" * (game.flips - heads) if game.flips <= _MOST_SHOWN else ""
    return f"{count} {discs}".strip()


def _last_trial(state: State, game: Coins, last: Tosses) -> LastTrial:
    counts = counted(int(last.row[0]), "head"), f"{int(last.row[1]):,}"
    first, best = (
        tint(_flips(game, int(heads), count), colour)
        for heads, count, colour in zip(last.row, counts, COINS.values(), strict=True)
    )
    words = Markup(f"First coin: {first}<br>Best of {game.coins:,}: {best}")
    return LastTrial(words, ui.Chart(panes.SKETCH_NAME, frequencies(game, last, state.deviation)))


def _caption(game: Coins, epsilon: float) -> Markup:
    single, union = game.bounds(epsilon)
    if union < 1:
        return Markup("Dashes are bounds, and dots are what the trials gave.")
    which = "both bounds are" if single >= 1 else f"{tint('the union bound', COINS['best'])} is"
    return Markup(f"At this ε {which} 1 or more, which says nothing.")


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
    first, best = (
        tint(share(seen.mean()), colour) for seen, colour in zip(far, COINS.values(), strict=True)
    )
    verdict = Verdict(
        Markup(f"The best coin misled in {best} of trials, the first coin in {first}."),
        Markup(
            f"A coin misleads if its share of heads is more than ε = {short(epsilon, 15)} from ½. "
            "Hoeffding's bound covers the first coin, which is chosen before the flips. The best "
            "needs the union bound."
        ),
        "accent",
    )
    return Report(verdict, chances(game, rows, epsilon), findings, _caption(game, epsilon))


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
        title="Coin flips",
        question=Markup(
            "How often does the best of many fair coins, with the fewest heads, look biased?"
        ),
        keywords=(
            "Hoeffding's inequality experiment",
            "coins",
            "best of 1,000 coins",
            "selection bias",
            "winner's curse",
            "uniform convergence",
            "bins and marbles",
            "law of large numbers",
        ),
        taught_in="The luckiest coin",
        where={"experiment": "coins"},
        example=panes.opening(),
        inputs=trials_of("coins", "flips", "deviation"),
        analyse=report.analysis(
            lambda state: Coins(state.coins, state.flips), _report, _last_trial
        ),
        verdict=report.verdict,
        picture=lambda now: report.led_by_trial(now, findings=3),
        side=lambda _now: side(
            ui.form("coins", "flips", ui.line(ui.Field("deviation"), caption="Distance ε")), _ABOUT
        ),
        ties=_TIES,
        goals={"coins": FEWEST_COINS},
    )
)
