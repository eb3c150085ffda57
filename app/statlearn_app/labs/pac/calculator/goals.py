"""Exercises on the bounds."""

import re
import unicodedata
from decimal import ROUND_CEILING

from msgspec.structs import replace

from statlearn_app.contract import goal
from statlearn_app.contract.goal import ANY_COUNT, ANY_NUMBER, Attempt, Goal, Judgement, close
from statlearn_app.labkit.picking import Picker
from statlearn_app.labkit.tasks import slip, staged
from statlearn_app.labs.pac import entries
from statlearn_app.labs.pac.bounds import WORDS
from statlearn_app.labs.pac.calculator import derivation, question
from statlearn_app.labs.pac.calculator.analysis import solve
from statlearn_app.labs.pac.families import FAMILIES
from statlearn_app.labs.pac.solution import Solution
from statlearn_app.labs.pac.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import counted, short

Try = Attempt[State, Solution]


def _with_typeset_powers(number: str) -> str:
    def formula(power: re.Match[str]) -> str:
        return f"${power[1]}^{{{unicodedata.normalize('NFKC', power[2])}}}$"

    return re.sub("([0-9]+)([⁰¹²³⁴-⁹]+)", formula, number)


def _setting(state: State) -> str:
    words = WORDS[state.bound]
    statement = derivation.symbolic(words.statement)
    where = f"Here ${derivation.symbolic(words.where)}$. " if words.where else ""
    hypotheses = question.described(state, _with_typeset_powers)
    return f"Take {hypotheses}, and the bound\n\n$${statement}$$\n\n{where}"


def _not_solving_for(unknown: str, state: State) -> str:
    return "" if state.unknown == unknown else f"it needs the calculator to solve for {unknown}"


def _judge_sample_size(attempt: Try) -> Judgement:
    typed, needed = int(attempt.typed[0]), int(attempt.result.values.n)
    if typed == needed or (needed > 10**6 and needed < typed < needed + needed // 1000):
        return Judgement(
            True, Markup(f"The bound gives its guarantee from {counted(needed, 'example')} on.")
        )
    if typed == needed - 1:
        return Judgement(False, Markup("One short: n must be rounded up."))
    if typed < 1:
        return Judgement(False, Markup("It takes at least one example."))
    for size, words in WORDS[attempt.state.bound].size_slips(attempt.result.values):
        if abs(typed - size) < 1 + size / 10**5:
            return Judgement(False, words)
    if typed > needed:
        return Judgement(False, Markup("That is enough, but the bound asks for fewer."))
    reached = solve(replace(attempt.state, unknown="epsilon", n=typed))
    if reached.vacuous:
        return Judgement(False, Markup("Too few: with those the bound says nothing."))
    epsilon = short(reached.values.epsilon, 3, ROUND_CEILING)
    return Judgement(False, Markup(f"Too few: with those the bound only reaches ε ≈ {epsilon}."))


def _working(attempt: Try) -> Markdown:
    return Markdown(f"$${derivation.with_numbers(attempt.state, attempt.result)}$$")


def _epsilon(attempt: Try) -> float | None:
    """None where the bound gives no number that could be typed."""
    epsilon = attempt.result.values.epsilon
    return float(epsilon) if ANY_NUMBER.holds(epsilon) else None


def _judge_epsilon(attempt: Try) -> Judgement:
    (typed,), epsilon = attempt.typed, _epsilon(attempt)
    if epsilon is None:
        return Judgement(typed >= 1, Markup("Here the bound is vacuous: it gives no ε below 1."))
    if close(typed, epsilon):
        vacuous = ", which is vacuous" if epsilon >= 1 else ""
        return Judgement(
            True, Markup(f"The bound gives ε ≈ {short(epsilon, 4, ROUND_CEILING)}{vacuous}.")
        )
    if WORDS[attempt.state.bound].is_a_root and close(typed, min(epsilon, 1e150) ** 2, 0.02):
        return Judgement(False, Markup("That is ε². Take the root."))
    slips = WORDS[attempt.state.bound].epsilon_slips(attempt.result.values)
    if words := slip(typed, ((float(value), words) for value, words in slips)):
        return Judgement(False, words)
    side = "small" if typed < epsilon else "large"
    return Judgement(False, Markup(f"Too {side}. Check each logarithm's base, and your rounding."))


def _other_numbers(state: State, seed: int) -> State:
    pick = Picker(seed).pick
    return replace(
        state,
        epsilon=pick([0.01, 0.02, 0.05, 0.1, 0.2]),
        delta=pick([0.001, 0.01, 0.02, 0.05, 0.1]),
        n=pick([2000, 5000, 10_000, 20_000, 50_000]),
        size=pick([100, 500, 1000, 5000, 10**6]),
        k=pick(FAMILIES[state.family].exercise_ks),
        vc_dim=pick(range(2, 21)),
    )


GOALS: dict[str, Goal[State, Solution]] = {
    "sample_size": Goal(
        title="Find n",
        task=lambda state, _: Markdown(
            f"{_setting(state)}What is the smallest n at which it gives "
            f"ε = {entries.as_text(state.epsilon)} and δ = {entries.as_text(state.delta)}?"
        ),
        hint=staged(
            "Put in all that you know, so that n is the only unknown.",
            "Solve for n, or search for it. ln is the logarithm to base e.",
            "n is a whole number, and one too few breaks the promise: round up.",
        ),
        judge=_judge_sample_size,
        asks={"n": ANY_COUNT},
        hides=("answer", "evidence"),
        unfit=lambda state: _not_solving_for("n", state),
        solve=lambda attempt: goal.Solution(
            _working(attempt), typed=(int(attempt.result.values.n),)
        ),
        vary=_other_numbers,
    ),
    "epsilon": Goal(
        title="Find ε",
        task=lambda state, _: Markdown(
            f"{_setting(state)}What is ε for n = {entries.as_text(state.n)} "
            f"and δ = {entries.as_text(state.delta)}?"
        ),
        hint=staged(
            "Work from the inside out, and keep four figures on the way.",
            "ln is the logarithm to base e, and is negative below 1.",
            "Give three significant figures.",
        ),
        judge=_judge_epsilon,
        asks={"ε": ANY_NUMBER},
        hides=("answer", "evidence"),
        unfit=lambda state: _not_solving_for("epsilon", state),
        solve=lambda attempt: goal.Solution(
            _working(attempt), typed=(float(f"{_epsilon(attempt) or 1:.4g}"),)
        ),
        vary=_other_numbers,
    ),
}
