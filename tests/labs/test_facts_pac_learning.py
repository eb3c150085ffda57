"""The numbers in the PAC lecture's words, from their formulas."""

from itertools import count
from math import ceil, comb, log, sqrt

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.stats import beta, binom

from statlearn_app.labs import registry
from statlearn_app.labs.experiments.play.common import teaching
from statlearn_app.labs.experiments.play.guess.hidden import shown_round
from statlearn_app.teaching.built_in import scenes_of

SCENES = {scene.title: scene for scene in scenes_of("pac-learning")}


def scene(title):
    found = SCENES[title]
    return found, *(view.state for view in found.views)


def result(lab, state):
    return list(registry.model_of(lab).analyse(state, None))[-1]


def test_the_guess_fits_and_errs():
    _, state, _ = scene("Be the learner")
    drawn, (low, high) = shown_round(state), np.reshape(state.guess, (2, 2))
    inside = ((low <= drawn.sample) & (drawn.sample <= high)).all(axis=1)
    assert inside.tolist() == drawn.positive.tolist() and drawn.row[0] > 0.1


def test_the_interval():
    def ends(x, n):
        return beta.ppf(0.025, x, n - x + 1), beta.ppf(0.975, x + 1, n - x)

    test, state = scene("What a test error tells us")
    low, high = ends(state.errors, state.trials)
    assert f"{state.errors} errors on {state.trials} test" in test.question
    assert f"95% confidence, anything from about {low:.0%} to {high:.0%}" in test.answer
    assert "500 examples and 70 errors" in test.speaker and "about a third" in test.speaker
    assert np.ptp(ends(70, 500)) / (high - low) == pytest.approx(1 / 3, abs=0.04)


def test_the_sizes_in_cross_validation():
    folds, state, *_ = scene("Cross-validation")
    assert f"$m={state.folds}$" in folds.note and len(state.points) % state.folds == 0
    bias, state = scene("The bias of cross-validation")
    assert f"all {state.repeated_size} points" in bias.note


def test_the_psychics():
    game = SCENES["3 · A perfect fit: the psychic game"]
    longer, few, many = scene("How to be convincing")
    assert f"{few.bits} bits" in game.note and f"Among {few.players} " in game.question
    assert rf"{100 * binom.sf(0, few.players, 2**-few.bits):.0f}\%" in game.answer
    bits = [next(n for n in count() if s.players / 2**n < s.luck) for s in (few, many)]
    assert f"{few.players} players? And for {many.players:,}?" in longer.question
    assert f"{bits[0]} bits, and {bits[1]}." in longer.answer and many.bits == bits[1]


def test_the_rectangles():
    fooling, state, _ = scene("Try to fool the learner")
    n = ceil(4 / state.epsilon * log(4 / state.delta))
    theorem = SCENES["Rectangles are PAC-learnable"].note
    assert rf"={state.epsilon}$ and $\delta={state.delta}$, that is {n} examples" in theorem
    assert f"{n} examples" in fooling.note and state.n == n
    proof, lucky, unlucky = scene("Proof: four strips")
    assert f"ε is {lucky.epsilon} here" in proof.speaker
    assert all(teaching.shown_round(lucky).hits) and not all(teaching.shown_round(unlucky).hits)


def test_the_price_of_training_error():
    _, fitting = scene("Proof, and the examples that suffice")
    price, noisy = scene("Proof, and the price of training error")
    assert replace(fitting, bound="hoeffding") == noisy
    consistent = (noisy.k * log(3) + log(1 / noisy.delta)) / noisy.epsilon
    hoeffding = (noisy.k * log(3) + log(2 / noisy.delta)) / (2 * noisy.epsilon**2)
    assert f"$k={noisy.k}$" in SCENES["Finite H, no training error"].note
    assert f"{ceil(consistent)} examples sufficed" in SCENES["Finite H, any training error"].note
    assert f"over five times the {ceil(consistent)}" in price.speaker
    assert 5 < hoeffding / consistent < 6


def test_the_best_coin():
    coins, state = scene("One coin, or the best of many")
    assert f"{state.coins:,} coins {state.flips} times" in coins.question
    assert "Almost never" in coins.answer and binom.sf(1, state.flips, 0.5) ** state.coins < 1e-4


def test_the_growth_of_lines():
    def cover(n):
        return 2 * sum(comb(n - 1, i) for i in range(3))

    growth, state = scene("From exponential to polynomial")
    n = len(state.points)
    assert f"{2**n:,} labellings" in growth.question
    sauer = sum(comb(n, i) for i in range(4))
    assert growth.answer == f"At most {cover(n)}. Sauer's sum allows {sauer}."
    assert f"{cover(3)} at n = 3, and {cover(4)} at n = 4" in SCENES["The growth function"].speaker


def test_the_choice_of_a_class():
    choosing, state = scene("Choosing the class")

    def picks(n):
        training = result("overfitting", replace(state, n=n)).training
        phi = [
            sqrt((d * (log(2 * n / d) + 1) - log(state.delta / 20 / 4)) / n)
            for d in range(2, 41, 2)
        ]
        return training.argmin() + 1, (training + phi).argmin() + 1

    erm, srm = picks(state.n)
    assert choosing.answer == f"ERM picks {erm}, and SRM picks {srm}."
    assert f"from {state.intervals} intervals" in choosing.note
    assert "picks too few" in choosing.speaker and picks(50)[1] < state.intervals
