"""Among enough tries, one succeeds by luck."""

from bisect import bisect_left

from msgspec.structs import replace

from statlearn_app.contract.goal import (
    Attempt,
    Goal,
    Judgement,
    Solution,
)
from statlearn_app.labkit.picking import Picker
from statlearn_app.labkit.tasks import (
    drawn,
    one_of,
    staged,
)
from statlearn_app.labs.experiments.model import Result
from statlearn_app.labs.experiments.state import RANGES, State
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, counted, equals, short
from statlearn_core.draws import Draws
from statlearn_core.experiments.coins import Coins
from statlearn_core.experiments.psychic import Psychic

Try = Attempt[State, Result]

_MOST_TRIALS = 200  # the answer is exact, so marking need not wait for a long simulation


def _convincing(state: State) -> int:
    return Psychic(state.bits, state.players).convincing_bits(state.luck)[0]


def _judge_bits(attempt: Try) -> Judgement:
    bits, state = int(attempt.typed[0]), attempt.state
    chance = f"Luck then has a chance of {short(Psychic(bits, state.players).chance, 3)}"
    if bits == _convincing(state):
        return Judgement(True, Markup(f"{chance}, and with one bit fewer it has too much."))
    if bits < _convincing(state):
        alone = " Those bits would do for one player." if 2.0**-bits < state.luck else ""
        return Judgement(False, Markup(f"{chance}, which is not below δ.{alone}"))
    if bits == Psychic(bits, state.players).convincing_bits(state.luck)[1]:
        return Judgement(
            False, Markup(f"{chance}. The union bound asks for these, but fewer would do.")
        )
    return Judgement(False, Markup(f"{chance}, but fewer bits would do."))


def _bits(attempt: Try) -> Solution[State]:
    players, bits = attempt.state.players, _convincing(attempt.state)
    return Solution(
        Markdown(
            f"With n bits, luck has a chance of $1-(1-2^{{-n}})^{{{players}}}$. That first falls "
            f"below δ at n = {bits}."
        ),
        typed=(bits,),
    )


def _other_audience(state: State, seed: int) -> State:
    pick = Picker(seed).pick
    players, luck = pick([10, 20, 50, 80, 200, 500]), pick([0.01, 0.05, 0.1])
    return replace(state, players=players, luck=luck, trials=min(state.trials, _MOST_TRIALS))


def _best_coin_misleads(state: State, coins: int) -> float:
    return Coins(coins, state.flips).exact_tails(state.deviation)[1]


def _hoeffding(state: State) -> float:
    return Coins(1, state.flips).bounds(state.deviation)[0]


def _judge_coins(attempt: Try) -> Judgement:
    state = attempt.state
    chance, bound = _best_coin_misleads(state, state.coins), _hoeffding(state)
    found = Markup(
        f"With {counted(state.coins, 'coin')} the exact chance is {short(chance)}, against a bound "
        f"of {short(bound)}."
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
    counts = range(1, int(RANGES["coins"].most) + 1)
    at = bisect_left(counts, True, key=lambda coins: _best_coin_misleads(given, coins) > bound)
    if at == len(counts):
        return Solution(Markdown("No number of coins on offer does it."))
    return Solution(
        Markdown(
            "One coin shows too few heads with chance p "
            f"{equals(_best_coin_misleads(given, 1) / 2)}. The best of N coins is off if any shows "
            "too few, or all too many, which has the chance $1-(1-p)^N+p^N$. That first exceeds "
            f"{short(bound)} at N = {counts[at]:,}."
        ),
        replace(given, coins=counts[at]),
    )


def _other_flips(state: State, seed: int) -> State:
    def make(rng: Draws) -> State:
        flips, deviation = one_of(rng, range(20, 201, 10)), one_of(rng, (0.1, 0.15, 0.2, 0.25))
        return replace(state, coins=1, flips=flips, deviation=deviation)

    return drawn(seed, make, lambda new: 0.01 < _hoeffding(new) < 0.5, state)


GOALS: dict[str, Goal[State, Result]] = {
    "convince": Goal(
        title="Find the bits that convince",
        task=lambda state, _: Markdown(
            f"There are {counted(state.players, 'player')}. How many bits must the code "
            "have, for the "
            f"chance that at least one of them guesses it to be below δ = {short(state.luck, 15)}?"
        ),
        hint=staged(
            "One player guesses n bits with chance $2^{-n}$.",
            "The players guess independently. What is the chance that all of them are wrong?",
            "With m players, at least one is right with chance $1-(1-2^{-n})^m$. Try some n.",
        ),
        judge=_judge_bits,
        asks={"Bits": Range("The number of bits", 1, 1000, whole=True)},
        hides=("answer", "evidence"),
        unfit=lambda state: "" if state.experiment == "psychic" else "it needs the psychic game",
        solve=_bits,
        vary=_other_audience,
    ),
    "coins": Goal(
        title="Find the coins whose best one breaks Hoeffding's bound",
        task=lambda state, _: Markdown(
            f"Each fair coin is flipped {counted(state.flips, 'time')}. Call it *off* if its share "
            f"of heads is more than {short(state.deviation)} from ½. By Hoeffding, one coin is off "
            f"with chance at most {short(_hoeffding(state))}.\n\nThe *best* coin has the fewest "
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
        unfit=lambda state: "" if state.experiment == "coins" else "it needs the coins",
        solve=_coins,
        vary=_other_flips,
    ),
}
