"""Exercises on the bounds."""

import re
import unicodedata
from bisect import bisect_left
from decimal import ROUND_CEILING

from msgspec.structs import replace

from statlearn_app.contract import goal
from statlearn_app.contract.goal import ANY_COUNT, ANY_NUMBER, Attempt, Goal, Judgement, close
from statlearn_app.labkit.picking import Picker
from statlearn_app.labkit.tasks import one_of, slip, staged
from statlearn_app.labs.pac import derivation, entries, model, question
from statlearn_app.labs.pac.bounds import WORDS
from statlearn_app.labs.pac.families import FAMILIES
from statlearn_app.labs.pac.model import BOUND_PAGE, INTERVAL_PAGE, Interval, Result, State
from statlearn_app.labs.pac.solution import Quantities, Solution
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, counted, percent, short
from statlearn_core.draws import Draws
from statlearn_core.estimation import MOST_TRIALS, binomial_interval

Try = Attempt[State, Result]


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
    solving = state.page == BOUND_PAGE and state.unknown == unknown
    return "" if solving else f"it needs the Bounds page, solving for {unknown}"


def _solved(attempt: Try) -> Quantities:
    assert isinstance(attempt.result, Solution)
    return attempt.result.values


def _judge_sample_size(attempt: Try) -> Judgement:
    typed, needed = int(attempt.typed[0]), int(_solved(attempt).n)
    if typed == needed or (needed > 10**6 and needed < typed < needed + needed // 1000):
        return Judgement(
            True, Markup(f"The bound gives its guarantee from {counted(needed, 'example')} on.")
        )
    if typed == needed - 1:
        return Judgement(False, Markup("One short: n must be rounded up."))
    if typed < 1:
        return Judgement(False, Markup("It takes at least one example."))
    for size, words in WORDS[attempt.state.bound].size_slips(_solved(attempt)):
        if abs(typed - size) < 1 + size / 10**5:
            return Judgement(False, words)
    if typed > needed:
        return Judgement(False, Markup("That is enough, but the bound asks for fewer."))
    reached = model.solve(replace(attempt.state, unknown="epsilon", n=typed))
    if reached.vacuous:
        return Judgement(False, Markup("Too few: with those the bound says nothing."))
    epsilon = short(reached.values.epsilon, 3, ROUND_CEILING)
    return Judgement(False, Markup(f"Too few: with those the bound only reaches ε ≈ {epsilon}."))


def _working(attempt: Try) -> Markdown:
    assert isinstance(attempt.result, Solution)
    return Markdown(f"$${derivation.with_numbers(attempt.state, attempt.result)}$$")


def _epsilon(attempt: Try) -> float | None:
    """None where the bound gives no number that could be typed."""
    epsilon = _solved(attempt).epsilon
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
    slips = WORDS[attempt.state.bound].epsilon_slips(_solved(attempt))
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


def _upper_end(state: State, trials: int) -> float:
    if trials <= state.errors:
        return 1.0
    return binomial_interval(state.errors, trials, state.confidence)[1]


def _judge_test_size(attempt: Try) -> Judgement:
    state, most = attempt.state, attempt.target / 100
    assert isinstance(attempt.result, Interval)
    confidence = percent(state.confidence, 15)
    if attempt.result.high > most:
        high = percent(attempt.result.high, 4, ROUND_CEILING)
        found = f"At {confidence} confidence the true error could still be {high}."
        one_sided = replace(state, confidence=2 * state.confidence - 1)
        if state.confidence > 0.5 and _upper_end(one_sided, state.trials) <= most:
            found += " This size would do for a one-sided interval."
        return Judgement(False, Markup(found))
    if _upper_end(state, state.trials - 1) <= most:
        return Judgement(
            False, Markup("That is enough, but a smaller test's interval is low enough too.")
        )
    return Judgement(
        True,
        Markup(
            f"With {state.trials:,} the {confidence} interval is low enough; with one fewer, not."
        ),
    )


def _test_size(attempt: Try) -> goal.Solution[State]:
    most = attempt.target / 100
    enough = bisect_left(
        range(MOST_TRIALS), True, key=lambda n: _upper_end(attempt.given, n) <= most
    )
    if _upper_end(attempt.given, enough) > most:
        return goal.Solution(Markdown(f"Even {enough:,} test examples are too few."))
    ends = (percent(_upper_end(attempt.given, n), 4, ROUND_CEILING) for n in (enough, enough - 1))
    return goal.Solution(
        Markdown(
            f"With {counted(enough, 'test example')} the interval ends at {next(ends)}, and with "
            f"one fewer at {next(ends)}."
        ),
        replace(attempt.given, trials=enough),
    )


def _other_test(state: State, seed: int) -> State:
    rng = Draws(seed)
    errors, confidence = one_of(rng, range(10)), one_of(rng, (0.9, 0.95, 0.98, 0.99))
    return replace(state, errors=errors, trials=10, confidence=confidence)


GOALS: dict[str, Goal[State, Result]] = {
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
        solve=lambda attempt: goal.Solution(_working(attempt), typed=(int(_solved(attempt).n),)),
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
    "test_size": Goal(
        title="Size a test set, for an error in per cent",
        task=lambda state, most: Markdown(
            f"A classifier will make {counted(state.errors, 'error')} on its test set. What is the "
            f"smallest test set whose two-sided {percent(state.confidence, 15)} interval "
            f"for the true error ends at or below {short(most)}%?"
        ),
        hint=staged(
            "The same errors among more examples give a lower and narrower interval.",
            "Double the size until the interval's upper end is low enough, then come back "
            "by halves.",
        ),
        judge=_judge_test_size,
        target=Range("The error in per cent", 0.01, 99),
        usual_target=5,
        controls=("trials",),
        hides=("evidence",),
        unfit=lambda state: (
            ""
            if state.page == INTERVAL_PAGE and state.errors <= state.trials
            else "it needs a test on the Test error page"
        ),
        solve=_test_size,
        vary=_other_test,
    ),
}
