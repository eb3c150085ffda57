"""The numbers and claims in the words of the lecture on linear classifiers, worked out afresh."""

from itertools import product
from math import ceil, log, sqrt

import numpy as np
import pytest
from sklearn.svm import SVC

from statlearn_app.teaching.built_in import scenes_of

SCENES = {scene.title: scene for scene in scenes_of("linear-classifiers")}


def states(title):
    return [view.state for view in SCENES[title].views]


def margins(state):
    return state.points.labels * (state.points.xy @ (state.w1, state.w2) + state.b)


def updates(xy, labels, eta=1.0, moves_b=True, passes=500):
    """Each update's point, and the weights after it."""
    w, b, made, radius_squared = np.zeros(2), 0.0, [], (xy**2).sum(axis=1).max()
    for at in list(range(len(xy))) * passes:
        if labels[at] * (w @ xy[at] + b) <= 0:
            w, b = w + eta * labels[at] * xy[at], b + moves_b * eta * labels[at] * radius_squared
            made.append((at, w, b))
    return made


def boolean_size(k, epsilon, delta):
    return ceil((2**k * log(2) + log(1 / delta)) / epsilon)


def test_degree_three_predicts_best_and_degree_nine_meets_every_point():
    title = "How flexible should the curve be?"
    x, y = states(title)[0].points.xy.T
    grid = np.linspace(0, 1, 2001)
    fits = {s.degree: np.polynomial.Polynomial.fit(x, y, s.degree) for s in states(title)}
    best = min(fits, key=lambda d: np.mean((fits[d](grid) - np.sin(2 * np.pi * grid)) ** 2))
    assert SCENES[title].answer.startswith(f"Degree {best}. Degree 9 meets all {len(x)} points")
    assert fits[9](x) == pytest.approx(y)


def test_the_rectangle_game_fails_too_often_at_first_and_then_has_enough():
    title = "Play it a thousand times"
    few, enough = states(title)
    assert enough.n == ceil(4 / enough.epsilon * log(4 / enough.delta))
    assert f"{few.n} examples fail too often. What will {enough.n} do" in SCENES[title].question
    assert f"ε = {few.epsilon} and δ = {few.delta}" in SCENES[title].note
    left, bottom, right, top = few.box
    sample = np.random.default_rng(1).random((2000, few.n, 2))
    inside = ((sample >= (left, bottom)) & (sample <= (right, top))).all(axis=2)
    areas = [np.ptp(xy[kept], axis=0).prod() for xy, kept in zip(sample, inside, strict=True)]
    assert np.mean((right - left) * (top - bottom) - np.array(areas) > few.epsilon) > 2 * few.delta


def test_the_boolean_functions():
    example, size = SCENES["Example: any Boolean function"], boolean_size(5, 0.1, 0.1)
    assert "four billion functions of 5" in example.question and 4e9 < 2**2**5 < 5e9
    assert f"**{size}**" in example.answer and f"{2**5} rows" in example.answer
    title = "With no assumption, learning is memorising"
    first, second, last = states(title)
    asked = boolean_size(last.arity, last.epsilon, last.delta)
    assert f"{first.seen}, {second.seen} and {asked} examples" in SCENES[title].speaker


def test_the_prices_of_confidence_accuracy_and_variables():
    table = SCENES["Confidence is cheap, accuracy is not"]
    assert all(said in table.note for said in ("under a tenth", "by ten", "more than 25"))
    for k, given in product((5, 10), (0.1, 0.01)):
        assert boolean_size(k, given, 0.01) < 1.1 * boolean_size(k, given, 0.1)
        assert boolean_size(k, 0.01, given) / boolean_size(k, 0.1, given) == pytest.approx(10, 0.01)
        assert boolean_size(10, 0.1, given) > 25 * boolean_size(5, 0.1, given)
    rounded, exact = round((22.2 + 2.3) / 0.01), boolean_size(5, 0.01, 0.1)
    assert f"print {rounded:,} where the formula gives {exact:,}" in table.speaker


def test_a_lower_bias_leaves_only_g_on_the_wrong_side():
    before, after = states("Turning and shifting")
    assert f"from −{-before.b:g} to −{-after.b:g}" in SCENES["Turning and shifting"].question
    assert margins(before).min() > 0
    assert np.flatnonzero(margins(after) <= 0).tolist() == ["ABCDEFGH".index("G")]


def test_the_neurons_sum():
    title = "One neuron is a linear classifier"
    state = states(title)[1]
    x = state.points.xy[state.position - 1]
    assert f"B = ({x[0]:g}, −{-x[1]:g})" in SCENES[title].question
    assert f"sum is −{-(x @ state.w0 + state.b0):g}," in SCENES[title].answer


def test_the_table_of_functional_margins():
    title = "4 · The functional margin"
    (state,), note = states(title), SCENES[title].note
    values = margins(state)
    cells = (f"**{value:g}**" if value == values.min() else f"{value:g}" for value in values)
    assert f"| {' | '.join(cells)} |" in note
    assert f"$w=({state.w1:g},{state.w2:g})$ and $b={state.b:g}$" in note


def test_each_step_of_novikoffs_proof_holds_on_the_lectures_run():
    points = states("The proof, on a real run")[0].points
    xy, labels = points.xy, points.labels
    best = SVC(kernel="linear", C=1e6, tol=1e-9).fit(xy, labels)
    gamma, radius = 1 / np.linalg.norm(best.coef_), np.linalg.norm(xy, axis=1).max()
    star = np.append(best.coef_, best.intercept_ / radius) * gamma / sqrt(2)
    run = updates(xy, labels)
    assert np.linalg.norm(star) <= 1 and 0 < len(run) <= (2 * radius / gamma) ** 2
    assert (radius, round(gamma, 5), len(run)) == (5, 2, 9)
    for k, (_, w, b) in enumerate(run, start=1):
        hat = np.append(w, b / radius)
        assert k * gamma / sqrt(2) - 1e-5 <= hat @ star
        assert np.linalg.norm(hat) <= radius * sqrt(2 * k)


def test_the_rate_and_the_scale_keep_the_mistakes_and_a_move_does_not():
    title = "The learning rate and the scale"
    runs = [updates(s.points.xy, s.points.labels, s.eta) for s in states(title)]
    assert len({tuple(at for at, *_ in run) for run in runs}) == 1
    points = states(title)[0].points
    assert f"takes {len(updates(points.xy + 3, points.labels))} updates" in SCENES[title].speaker


def test_the_dual_form_needs_its_bias():
    assert "(1, 0) labelled − and (2, 0) labelled +" in SCENES["The perceptron without w"].speaker
    xy, labels = np.array([[1.0, 0], [2, 0]]), [-1, 1]
    assert len(updates(xy, labels)) < 100 < 500 <= len(updates(xy, labels, moves_b=False))


def test_the_kernels_are_those_that_are_written():
    title = "One algorithm, any kernel"
    cubic, gaussian = states(title)
    assert (cubic.gamma, cubic.coef0, gaussian.gamma) == (1, 1, 1)
    assert rf"(x\cdot z+1)^{cubic.degree}" in SCENES[title].note


def test_the_pieces_that_words_share():
    title = "No vectors at all: words"
    (state,), scene = states(title), SCENES[title]

    def pieces(*words):
        return {word[at : at + state.p] for word in words for at in range(len(word) - state.p + 1)}

    new = pieces(*state.new_word)
    assert "five pieces with “talking”" in scene.answer and len(new & pieces("talking")) == 5
    assert "only “sta”" in scene.answer and new & pieces(*state.negative_words) == {"sta"}
    assert all(", ".join(w) in scene.note for w in (state.positive_words, state.negative_words))
