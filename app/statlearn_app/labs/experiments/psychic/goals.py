"""The exercise on the psychic game: how many bits rule out luck?"""

from msgspec.structs import replace

from statlearn_app.contract.goal import Attempt, Goal, Judgement, Solution
from statlearn_app.labkit.picking import Picker
from statlearn_app.labkit.tasks import staged
from statlearn_app.labs.experiments.common.report import Reported
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, counted, short
from statlearn_core.experiments.psychic import Psychic

Result = Reported[Psychic]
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


CONVINCE = Goal[State, Result](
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
    solve=_bits,
    vary=_other_audience,
)
