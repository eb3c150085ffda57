"""How often the learner fails, and how many examples it needed, against the bound."""

import math

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Found, Ties, setting
from statlearn_app.labs.experiments.common import report
from statlearn_app.labs.experiments.common.cells import (
    NONE,
    Finding,
    chance_bound,
    enough,
    exactly,
    examples,
    rate,
)
from statlearn_app.labs.experiments.common.failures import failure_verdict, histogram
from statlearn_app.labs.experiments.common.report import Report, Reported
from statlearn_app.labs.experiments.common.sides import side
from statlearn_app.labs.experiments.common.ties import ASKED
from statlearn_app.labs.experiments.common.trials import TRIALS, mean_over_trials, with_trials
from statlearn_app.labs.experiments.pac_game.goals import BREAK
from statlearn_app.labs.experiments.pac_game.picture import last_trial
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.numbers import percent
from statlearn_core import bounds
from statlearn_core.arrays import Floats
from statlearn_core.estimation import quantile_with_interval
from statlearn_core.experiments.pac_game import NOISE, ConjunctionGame, PacGame, RectangleGame

Result = Reported[PacGame]

_ABOUT = Markup(
    "The learner answers with the most specific hypothesis that covers the + examples. "
    "For rectangles the bound is n ≥ (4/ε) ln(4/δ); for conjunctions it counts 3ᵏ. With "
    "“always −” there are 3ᵏ + 1, but the hidden one cannot be a bad answer."
)


def _game(state: State) -> PacGame:
    if state.concept == "rectangle":
        return RectangleGame(state.n, state.epsilon, state.delta, state.breach)
    return ConjunctionGame(state.n, state.epsilon, state.delta, state.breach, state.variables)


def _report(state: State, game: PacGame, rows: Floats) -> Report:
    failed, intact = rows[:, 0] > state.epsilon, state.breach == "none"
    most = max(game.n, game.asked)
    quantiles = quantile_with_interval(rows[:, 1], 1 - state.delta)
    trivial = game.concept_mass(state.seed) <= state.epsilon
    exact = NONE, NONE
    if intact:
        failure = "0" if trivial else exactly(game.exact_failure(state.seed, state.n))
        exact = failure, f"{game.exact_enough(state.seed):,}"
    findings = [
        Finding("chance of error > ε", rate(failed), exact[0], chance_bound(game.failure_bound)),
        Finding(
            "n that is enough",
            enough(rows[:, 1], state.delta, most),
            exact[1],
            f"≤ {game.asked:,}",
        ),
    ]
    needed = f"{examples(quantiles[0], most)} would have been enough"
    if quantiles[0] == math.inf:
        needed = f"even {most:,} were too few"
    detail = (
        f"The bound asks for {game.asked:,} examples. To keep the failure rate of these trials "
        f"within δ, {needed}."
    )
    if state.concept == "rectangle":
        blumer = bounds.sample_size(
            "vc_consistent", epsilon=state.epsilon, delta=state.delta, vc_dim=4
        )
        findings.append(Finding("by Blumer et al., d = 4", NONE, NONE, f"≤ {blumer:,}"))
    if trivial and not rows[:, 1].any():
        detail = "The concept's own share is within ε, so always saying − is good enough. Lower ε."
    elif not intact:
        broken = (
            "Training and test distributions differ"
            if state.breach == "shift"
            else f"Each training label is wrong with chance {percent(NOISE)}"
        )
        detail = f"{broken}, so the bound's {game.asked:,} examples guarantee nothing."
        if failed.mean() <= state.delta:
            detail += " These trials stayed within δ all the same."
    verdict = failure_verdict(state, float(failed.mean()), Markup(detail))
    return Report(verdict, histogram(state, rows[:, 0]), findings)


def _has_variables(state: State) -> bool:
    return state.concept == "conjunction"


def _side(now: Showing[State, Result]) -> ui.Part:
    variables = "variables" if _has_variables(now.state) else None
    return side(ui.form("concept", variables, "n", "epsilon", "delta", "breach"), _ABOUT)


_TIES = Ties[State, Result](
    (
        Found(
            "observed",
            "The share of trials with an error above ε",
            lambda state, result: mean_over_trials(state, result.rows[:, 0] > state.epsilon),
        ),
        ASKED,
        TRIALS,
        *(setting(State, name) for name in ("delta", "epsilon", "n")),
        setting(State, "variables", _has_variables),
    )
)


PAGE = with_trials(
    Page[State, Result](
        title="PAC game",
        where={"experiment": "pac_game"},
        analyse=report.analysis(_game, _report, last_trial),
        verdict=report.verdict,
        picture=report.picture,
        side=_side,
        ties=_TIES,
        goals={"break": BREAK},
    )
)
