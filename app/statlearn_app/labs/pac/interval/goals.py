"""The exercise on the size of a test."""

from bisect import bisect_left
from decimal import ROUND_CEILING

from msgspec.structs import replace

from statlearn_app.contract.goal import Attempt, Goal, Judgement, Solution
from statlearn_app.labkit.tasks import one_of, staged
from statlearn_app.labs.pac.interval.analysis import Interval
from statlearn_app.labs.pac.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, counted, percent, short
from statlearn_core.draws import Draws
from statlearn_core.estimation import MOST_TRIALS, binomial_interval

Try = Attempt[State, Interval]


def _upper_end(state: State, trials: int) -> float:
    if trials <= state.errors:
        return 1.0
    return binomial_interval(state.errors, trials, state.confidence)[1]


def _judge_test_size(attempt: Try) -> Judgement:
    state, most = attempt.state, attempt.target / 100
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


def _test_size(attempt: Try) -> Solution[State]:
    most = attempt.target / 100
    enough = bisect_left(
        range(MOST_TRIALS), True, key=lambda n: _upper_end(attempt.given, n) <= most
    )
    if _upper_end(attempt.given, enough) > most:
        return Solution(Markdown(f"Even {enough:,} test examples are too few."))
    ends = (percent(_upper_end(attempt.given, n), 4, ROUND_CEILING) for n in (enough, enough - 1))
    return Solution(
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


GOALS: dict[str, Goal[State, Interval]] = {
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
            if state.errors <= state.trials
            else "it needs a test with no more errors than examples"
        ),
        solve=_test_size,
        vary=_other_test,
    ),
}
