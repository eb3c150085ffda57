import csv
import math
import re

import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.svm import SVC

from statlearn_app.labs.kernels.backprop import narration as beats
from statlearn_app.labs.kernels.backprop.walk import Beat, first_step
from statlearn_app.labs.kernels.lab import LAB
from statlearn_app.labs.kernels.words import narration, study
from statlearn_app.text.markup import plain
from statlearn_core import InputError
from statlearn_core.textbook.back_propagation import back_propagation


def typed(positive, negative, new, p=3):
    return study.study(*(study.read(text, 30) for text in (positive, negative, new)), p, budget=50)


def worked_out(text):
    """The value of a sum as it stands on screen."""
    text = re.sub(r"\(from .*?\)", "", text).translate(str.maketrans("−·", "-*"))
    functions = {"tanh": math.tanh, "ln": math.log, "exp": math.exp}
    return eval(text.replace("²", "**2"), functions)


def test_a_new_word_is_labelled_as_by_hand():
    found = typed("sing", "lion", "ring")  # K is 2·I, and the new word shares "ing" with the first
    assert narration.verdict(found).lines[0] == "Both learners label “ring” +1."
    assert [plain(narration.deciding_sum(one)) for one in found.decisions] == [
        "Perceptron: f = 1·1 + 0 = 1, so +1",
        "SVM: f = 0.5·1 + 0 = 0.5, so +1",
    ]
    assert typed("banana", "x", "ananas").shared((0, 2)) == [("ana", 2, 2), ("nan", 1, 1)]


def test_the_sums_on_screen_add_up_and_the_machine_is_that_of_scikit_learn():
    found = next(LAB.analyse(replace(LAB.initial(), page="words", p=1)))
    theirs = SVC(kernel="precomputed", C=1e6, tol=1e-9).fit(found.gram[:, :-1], found.labels)
    (score,) = theirs.decision_function([found.gram[:, -1]])
    assert float(found.decisions[1].score) == pytest.approx(score, abs=1e-4)
    for decision in found.decisions:
        _, terms, _ = re.split("[=≈]", plain(narration.deciding_sum(decision)))
        assert worked_out(terms) == pytest.approx(float(decision.score), abs=0.03)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("", "lion", "ring"), "Type words in both lists"),
        (("sing", "lion", ""), "Type a new word"),
        (("sing", "lion", "go"), "on the boundary. The new word is shorter than p = 3"),
        (("sing", "lion", "SING"), "shares no substring of length 3"),
        (("caf\xe9", "cafe\u0301", "x"), "“café” is in both lists"),
        (("listen", "silent", "x", 1), "“listen” and “silent” have the same substrings"),
        (("a", "b", "c"), "both shorter than p: the perceptron stopped after 50 updates"),
        (("a aaa", "aa", "a", 1), "cannot separate “a”, “aaa” and “aa”"),
        (("sing", "lion", "<b>ing&lt"), "label “<b>ing&lt” +1"),
    ],
)
def test_awkward_words_are_explained(words, said):
    assert said in narration.verdict(typed(*words)).text


def test_a_word_stays_text_in_a_spreadsheet():
    saved = narration.matrix_as_csv(typed("=1+2", "@cmd", "1+2")).decode("utf-8-sig")
    head, first, *_ = csv.reader(saved.splitlines())
    assert head[2:5] == ["'=1+2", "'@cmd", "1+2"]
    assert first == ["'=1+2", "1", "2", "0", "1", "1.0", "0.5"]


@pytest.mark.parametrize(
    "fields",
    [
        {"new_word": ("a", "b")},
        {"positive_words": ("a b",)},
        {"positive_words": ("",)},
        {"negative_words": ("a" * 61,)},
        {"negative_words": ("a\0",)},
        {"entry": (-1, 0)},
        {"p": 0},
        {"beat": -1},
        {"network_detail": "x"},
    ],
)
def test_a_file_cannot_hold_what_could_not_be_typed(fields):
    with pytest.raises(InputError, match=next(iter(fields))):
        LAB.check(replace(LAB.initial(), **fields))


def as_network(parameters):
    units = parameters[:-1].reshape(-1, 4)
    return units[:, :2], units[:, 2], units[:, 3], parameters[-1]


def loss(parameters, x, y):
    w, b, v, v0 = as_network(parameters)
    return math.log1p(math.exp(-y * (v @ np.tanh(w @ x + b) + v0)))


@pytest.mark.parametrize(("units", "point"), [(1, 0), (6, 41), (9, 79)])
def test_the_step_is_the_textbooks_and_its_gradient_that_of_finite_differences(units, point):
    state = replace(LAB.initial(), page="network", units=units, point=point, unit=7, epochs=1)
    found = first_step(state)
    step, at = found.step, state.stepped_point
    assert not state.held[at] and step.y == state.points.labels[at]
    assert np.array_equal(step.before, next(LAB.analyse(state, None)).training.history[0])
    theirs = back_propagation(as_network(step.before), step.x, step.y, state.rate)
    for ours, expected in zip(as_network(step.after), theirs, strict=True):
        assert ours == pytest.approx(np.array(expected))
    slopes = [
        (loss(step.before + nudge, step.x, step.y) - loss(step.before - nudge, step.x, step.y))
        / 2e-6
        for nudge in 1e-6 * np.eye(len(step.before))
    ]
    assert step.gradient == pytest.approx(slopes, abs=1e-8)
    assert step.loss_after == pytest.approx(loss(step.after, step.x, step.y))
    for beat in range(Beat.HIDDEN, Beat.AGAIN):
        _, numbers, result = beats.verdict(replace(state, beat=beat), found).lines[-1].split("≈")
        assert worked_out(numbers) == pytest.approx(worked_out(result), rel=0.02, abs=0.004)


def test_the_last_beat_says_whether_the_loss_fell():
    outcomes = set()
    for seed in range(40):
        state = replace(LAB.initial(), rate=(1e-6, 30)[seed % 2], seed=seed, units=2, beat=None)
        step = (found := first_step(state)).step
        fell = loss(step.after, step.x, step.y) < loss(step.before, step.x, step.y)
        assert ("has fallen" in beats.verdict(state, found).headline) == fell
        outcomes.add(fell)
    assert outcomes == {True, False}
