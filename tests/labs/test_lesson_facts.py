"""Claims in the lectures' notes that no verdict repeats, from their formulas."""

from math import ceil, log, sqrt

import pytest
from scipy.stats import beta

from statlearn_app.teaching.built_in import scenes_of


def scene(title):
    scenes = scenes_of("linear-classifiers") + scenes_of("pac-learning")
    return next(scene for scene in scenes if scene.title == title)


def test_the_boolean_functions():
    learning = scene("Learning any Boolean function")
    assert "four billion" in learning.question and 4e9 < 2**2 ** learning.views[0].state.k < 5e9
    exact, rounded = ceil((32 * log(2) + log(10)) / 0.01), round((22.2 + 2.3) / 0.01)
    words = f"get {rounded:,} where the formula gives {exact:,}"
    assert words in scene("Confidence is cheap, accuracy is not").note


def test_the_interval():
    test = scene("What a test error tells us")
    x, n = test.views[0].state.errors, test.views[0].state.trials
    low, high = beta.ppf(0.025, x, n - x + 1), beta.ppf(0.975, x + 1, n - x)
    assert f"95% confidence, anything from about {low:.0%} to {high:.0%}" in test.answer


def test_the_one_sided_test_size():
    sizing = next(scene for scene in scenes_of("exercises") if scene.title == "How large a test?")
    assert f"needs only {ceil(log(0.05) / log(1 - sizing.exercise.target / 100))}." in sizing.answer


def test_the_psychics():
    game, longer = scene("The psychic game"), scene("How to be convincing")
    state = game.views[0].state
    assert f"{1 - (1 - 2**-state.bits) ** state.players:.0%}" in game.answer
    last = longer.views[-1].state
    assert last.players / 2**last.bits < last.luck <= last.players / 2 ** (last.bits - 1)


def test_the_price_of_training_error():
    noisy = scene("Finite H, any training error")
    state = noisy.views[0].state
    consistent = (state.k * log(3) + log(1 / state.delta)) / state.epsilon
    hoeffding = (state.k * log(3) + log(2 / state.delta)) / (2 * state.epsilon**2)
    assert f"asked for {ceil(consistent)} examples" in noisy.question
    assert "Over five times" in noisy.answer and 5 < hoeffding / consistent < 6


def test_a_hundred_times_the_examples():
    bound = scene("The VC bound")
    before, after = (
        sqrt((s.vc_dim * (log(2 * s.n / s.vc_dim) + 1) - log(s.delta / 4)) / s.n)
        for s in (view.state for view in bound.views)
    )
    assert "an eighth" in bound.answer and before / after == pytest.approx(8, abs=0.3)
