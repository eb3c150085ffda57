"""Exercises on the experiments."""

import random

from msgspec.structs import replace

from statlearn_app.contract.goal import Attempt, Goal, Judgement, Solution
from statlearn_app.labs.experiments.model import Result
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.numbers import Range, counted, percent, short
from statlearn_core.experiments.pac_game import PacGame
from statlearn_core.experiments.psychic import Psychic

Try = Attempt[State, Result]


def _convincing(state: State) -> int:
    return Psychic(state.bits, state.players).convincing_bits(state.luck)[0]


def _judge_bits(attempt: Try) -> Judgement:
    bits, state = int(attempt.typed[0]), attempt.state
    chance = f"Luck then has a chance of {short(Psychic(bits, state.players).chance, 3)}"
    if bits == _convincing(state):
        return Judgement(True, f"{chance}, and with one bit fewer it has too much.")
    if bits < _convincing(state):
        return Judgement(False, f"{chance}, which is not below δ.")
    return Judgement(False, f"{chance}, but fewer bits would do.")


def _bits(attempt: Try) -> Solution[State]:
    players, bits = attempt.state.players, _convincing(attempt.state)
    return Solution(
        f"With n bits, luck has a chance of $1-(1-2^{{-n}})^{{{players}}}$. That first falls below "
        f"δ at n = {bits}.",
        typed=(bits,),
    )


def _other_audience(state: State, seed: int) -> State:
    pick = random.Random(seed).choice
    return replace(state, players=pick([10, 20, 50, 80, 200, 500]), luck=pick([0.01, 0.05, 0.1]))


def _judge_failure(attempt: Try) -> Judgement:
    state = attempt.state
    rate = (attempt.result.rows[:, 0] > state.epsilon).mean()
    found = f"The error exceeds ε in {percent(rate, 3)} of the trials"
    failed, game = bool(rate > state.delta), attempt.result.experiment
    assert isinstance(game, PacGame)
    if state.breach != "none":
        remark = ""
    elif state.n < game.asked:
        remark = f" The bound asks for {game.asked:,} examples, so it does not promise δ at this n."
    elif failed:
        remark = " That is bad luck in these trials: the bound still holds."
    else:
        remark = " While its assumptions hold, so does the bound."
    return Judgement(
        failed, f"{found}, which {'is more than δ' if failed else 'δ allows'}.{remark}"
    )


GOALS: dict[str, Goal[State, Result]] = {
    "convince": Goal(
        title="Find the bits that convince",
        task=lambda state, _: (
            f"There are {counted(state.players, 'player')}. How many bits must the code "
            "have, for the "
            f"chance that at least one of them guesses it to be below δ = {short(state.luck)}?"
        ),
        hint="One player is right with chance $2^{-n}$. What is the chance that all are wrong?",
        judge=_judge_bits,
        asks={"Bits": Range("The number of bits", 1, 1000, whole=True)},
        hides=("answer", "evidence"),
        unfit=lambda state: "" if state.experiment == "psychic" else "it needs the psychic game",
        solve=_bits,
        vary=_other_audience,
    ),
    "break": Goal(
        title="Make the PAC guarantee fail",
        task=lambda _state, _: "Make the learner fail more often than δ allows.",
        hint="What does the bound assume about the test examples, and about the labels?",
        judge=_judge_failure,
        controls=("breach",),
        hides=("evidence",),
        unfit=lambda state: "" if state.experiment == "pac_game" else "it needs the PAC game",
    ),
}
