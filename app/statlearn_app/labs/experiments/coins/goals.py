"""The exercise on the coins: among enough of them, the best breaks the bound for one."""

from bisect import bisect_left

from msgspec.structs import replace

from statlearn_app.contract.goal import Attempt, Goal, Judgement, Solution
from statlearn_app.contract.settings import settings_of
from statlearn_app.labkit.tasks import drawn, one_of, staged
from statlearn_app.labs.experiments.common.report import Reported
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import counted, equals, short, upper
from statlearn_core.draws import Draws
from statlearn_core.experiments.coins import Coins

Result = Reported[Coins]
Try = Attempt[State, Result]


def _best_coin_misleads(state: State, coins: int) -> float:
    return Coins(coins, state.flips).exact_tails(state.deviation)[1]


def _hoeffding(state: State) -> float:
    return Coins(1, state.flips).bounds(state.deviation)[0]


def _judge_coins(attempt: Try) -> Judgement:
    state = attempt.state
    chance, bound = _best_coin_misleads(state, state.coins), _hoeffding(state)
    exact = upper(chance) if chance > bound else short(chance)  # so that they keep their order
    found = Markup(
        f"With {counted(state.coins, 'coin')} the exact chance is {exact}, against a bound "
        f"of {upper(bound)}."
    )
    if chance <= bound:
        return Judgement(False, found)
    if _best_coin_misleads(state, state.coins - 1) > bound:
        return Judgement(False, Markup(f"{found} That breaks it, but so do fewer coins."))
    return Judgement(
        True, Markup(f"{found} The bound is for a coin that is chosen before the flips.")
    )


def _coins(attempt: Try) -> Solution[State]:
    given, bound = attempt.given, _hoeffding(attempt.given)
    counts = range(1, int(settings_of(State)["coins"].range.most) + 1)
    at = bisect_left(counts, True, key=lambda coins: _best_coin_misleads(given, coins) > bound)
    if at == len(counts):
        return Solution(Markdown("No number of coins on offer does it."))
    return Solution(
        Markdown(
            "One coin shows too few heads with chance p "
            f"{equals(_best_coin_misleads(given, 1) / 2)}. The best of N coins is off if any shows "
            "too few, or all too many, which has the chance $1-(1-p)^N+p^N$. That first exceeds "
            f"the bound, {upper(bound)}, at N = {counts[at]:,}."
        ),
        replace(given, coins=counts[at]),
    )


def _other_flips(state: State, seed: int) -> State:
    def make(rng: Draws) -> State:
        flips, deviation = one_of(rng, range(20, 201, 10)), one_of(rng, (0.1, 0.15, 0.2, 0.25))
        return replace(state, coins=1, flips=flips, deviation=deviation)

    return drawn(seed, make, lambda new: 0.01 < _hoeffding(new) < 0.5, state)


FEWEST_COINS = Goal[State, Result](
    title="Find the coins whose best one breaks Hoeffding's bound",
    task=lambda state, _: Markdown(
        f"Each fair coin is flipped {counted(state.flips, 'time')}. Call it *off* if its share "
        f"of heads is more than {short(state.deviation)} from ½. By Hoeffding, one coin is off "
        f"with chance at most {upper(_hoeffding(state))}.\n\nThe *best* coin has the fewest "
        "heads. Find the **fewest coins** whose best is off with a greater chance than that."
    ),
    hint=staged(
        "It takes only one coin with too few heads, for the best coin to have too few.",
        "So while the chance is small, it grows nearly in step with the number of coins.",
        "Double the coins until the bound breaks, then come back by halves.",
    ),
    judge=_judge_coins,
    controls=("coins",),
    hides=("verdict", "evidence", "playback"),
    solve=_coins,
    vary=_other_flips,
)
