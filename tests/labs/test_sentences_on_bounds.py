"""What the calculator and the experiments say, against the formulas in floats."""

import random
from bisect import bisect_left
from math import ceil, log

import pytest

from labs.judging import judged, result_of, solved
from statlearn_app.labs.experiments.state import State as Trials
from statlearn_app.labs.pac.bounds import WORDS
from statlearn_app.labs.pac.interval import narration
from statlearn_app.labs.pac.state import State


def test_the_growth_bound_asks_for_at_least_eight_times_the_examples():
    assert "at least eight times" in WORDS["vc_growth"].remark
    rng = random.Random(1)
    for _ in range(300):
        d, epsilon, delta = round(10 ** rng.uniform(0, 3)), rng.uniform(0.01, 1), rng.random()

        def vapnik(n, d=d, epsilon=epsilon, delta=delta):
            return n >= d and d * (log(2 * n / d) + 1) + log(4 / delta) <= n * epsilon**2

        fewer = 8 * bisect_left(range(10**12), True, key=vapnik) - 1
        assert 8 * (log((2 * fewer) ** d + 1) + log(4 / delta)) > fewer * epsilon**2


@pytest.mark.parametrize("size", [1, 10, 500, 10**6])
def test_feedback_on_n_speaks_of_the_bound(size):
    state = State(family="count", size=size, epsilon=0.05, delta=0.01)
    n = ceil(log(100 * size) / 0.05)
    right, more = (judged("pac", "sample_size", state, typed) for typed in (n, n + 1))
    assert right.passed and right.reason == f"The bound gives its guarantee from {n} examples on."
    assert not more.passed and "the bound asks for fewer" in more.reason


@pytest.mark.sample(2)
@pytest.mark.parametrize("bound", WORDS)
def test_a_root_is_advised_only_where_there_is_one(bound):
    state = State(bound=bound, unknown="epsilon", n=50_000)
    (epsilon,) = solved("pac", "epsilon", state).typed
    has_root = "sqrt" in WORDS[bound].solved.get("epsilon", "")
    assert ("Take the root" in judged("pac", "epsilon", state, epsilon**2).reason) == has_root


@pytest.mark.parametrize("fields", [{}, {"bound": "vapnik", "vc_dim": 100}])
def test_a_vacuous_epsilon_is_called_so(fields):
    state = State(unknown="epsilon", n=10, **fields)
    judgement = judged("pac", "epsilon", state, *solved("pac", "epsilon", state).typed)
    assert judgement.passed and "vacuous" in judgement.reason


@pytest.mark.parametrize("percent", [80, 95, 99])
def test_an_interval_names_its_confidence(percent):
    level = percent / 100
    state = State(
        page="interval", errors=0, trials=ceil(log((1 - level) / 2) / log(0.95)), confidence=level
    )
    judgement = judged("pac", "test_size", state, target=5)
    assert judgement.passed and f"{percent}%" in judgement.reason
    assert f"{percent}%" in narration.verdict(state, result_of("pac", state)).headline
    trials = Trials(experiment="test_error", trials=3, confidence=level)
    assert f"exact {percent}% interval" in result_of("experiments", trials).report.verdict.headline


def test_enough_examples_are_claimed_only_where_the_trials_got_there():
    outcomes = set()
    for seed in range(60):
        # A δ this large lets single trials fail even at the n that the bound asks for.
        state = Trials(experiment="pac_game", n=1, epsilon=0.35, delta=0.999, trials=1, seed=seed)
        result = result_of("experiments", state)
        text, needed = result.report.verdict.text, result.rows[0, 1]
        outcomes.add("too few" in text)
        assert ("were too few" in text) == (needed == float("inf")) and "over " not in text
    assert outcomes == {True, False}


@pytest.mark.parametrize("n", [100, 175, 176])
def test_the_bound_is_said_to_hold_only_from_its_own_n(n):
    reason = judged("experiments", "break", Trials(experiment="pac_game", n=n, trials=50)).reason
    assert ("so does the bound" in reason) == (n >= 40 * log(80))


@pytest.mark.parametrize(
    ("fields", "exact"),
    [
        ({"experiment": "coins", "coins": 1, "flips": 5000, "deviation": 0.49}, "≈ 0"),
        ({"experiment": "coins", "deviation": 0.5}, "0"),
        ({"experiment": "pac_game", "n": 50_000}, "≈ 0"),
        ({"experiment": "pac_game", "epsilon": 0.9}, "0"),
    ],
)
def test_only_the_impossible_has_chance_zero(fields, exact):
    finding = result_of("experiments", Trials(trials=1, **fields)).report.findings[0]
    assert finding.exact == exact and finding.bound != "≤ 0"
