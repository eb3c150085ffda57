"""Cross-validation of the classifiers, against scikit-learn and against refitting by hand."""

import math
from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import Perceptron as TheirPerceptron
from sklearn.model_selection import KFold, LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

from statlearn_core import InputError, perceptron, svm
from statlearn_core.kernels import Features, Linear, Polynomial, Rbf, Spectrum
from statlearn_core.learners.network import train_network
from statlearn_core.validation import Network, Perceptron, Svm, cross_validate

HARD = Svm(C=math.inf)


def clouds(seed, size, apart=1.0):
    labels = np.resize([1, -1], size)
    noise = np.random.default_rng(seed).normal(size=(size, 2))
    return (noise + apart * labels[:, None]).round(2), labels


@pytest.mark.sample(3)
@pytest.mark.parametrize("folds", [None, 4])
@pytest.mark.parametrize(
    ("kernel", "theirs"),
    [
        (Linear(), {"kernel": "linear"}),
        (Rbf(0.5), {"kernel": "rbf", "gamma": 0.5}),
        (Polynomial(2, 1, 1), {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1}),
        (Features("x1, x2"), {"kernel": "linear"}),
    ],
    ids=["linear", "rbf", "polynomial", "features"],
)
@pytest.mark.parametrize("C", [0.01, 2])
def test_the_svms_scores_are_scikit_learns(kernel, theirs, C, folds):
    X, y = clouds(1, 22, 0.7)
    split = KFold(folds) if folds else LeaveOneOut()
    model = SVC(C=C, tol=1e-9, **theirs)
    expected = cross_val_predict(model, X, y, cv=split, method="decision_function")
    found = cross_validate(X, y, Svm(kernel, C), folds)
    assert found.scores == pytest.approx(expected, abs=1e-3)
    assert found.error == Fraction(int(((expected > 0) != (y > 0)).sum()), 22)


def test_shuffled_folds_are_even_and_the_perceptron_keeps_the_order_of_the_rows():
    X, y = clouds(2, 14, 2)
    found = cross_validate(X, y, Perceptron(bias="unit"), 4, seed=5)
    assert sorted(np.bincount(found.folds)) == [3, 3, 4, 4] and (np.diff(found.folds) < 0).any()
    model, split = TheirPerceptron(shuffle=False, tol=None), PredefinedSplit(found.folds)
    expected = cross_val_predict(model, X, y, cv=split, method="decision_function")
    assert found.scores == pytest.approx(expected)


@pytest.mark.parametrize("bias", ["radius", "unit", "none"])
def test_the_perceptron_is_the_primal_one_under_each_bias_rule(bias):
    X, y = clouds(3, 8, 2)
    runs = [perceptron.train(np.delete(X, at, 0), np.delete(y, at), bias=bias) for at in range(8)]
    expected = [run.w @ x + run.b for run, x in zip(runs, X, strict=True)]
    assert cross_validate(X, y, Perceptron(bias=bias)).scores == pytest.approx(expected)


def test_the_network_is_trained_on_the_other_folds_alone():
    X, y = clouds(4, 10)
    expected = train_network(X[5:], y[5:], 3, 0.1, 30, 7).scores(X[:5], 30)
    assert cross_validate(X, y, Network(3, 0.1, 30, 7), 2).scores[:5] == pytest.approx(expected)


@pytest.mark.sample(4)
@pytest.mark.parametrize("seed", range(60))
def test_a_spared_fit_is_the_one_that_would_have_been_made(seed):
    """On a small grid, where points coincide and α and b are often not unique."""
    random = np.random.default_rng(seed)
    X, y = random.integers(-1, 2, (7, 2)), np.array([1, -1, 1, -1, *random.choice([1, -1], 3)])
    C = [0.05, 0.5, 1, 10][seed % 4]
    fits = [svm.fit(np.delete(X, at, 0), np.delete(y, at), Linear(), C) for at in range(7)]
    expected = [fit.decision_function([x])[0] for fit, x in zip(fits, X, strict=True)]
    found = cross_validate(X, y, Svm(C=C))
    assert found.scores == pytest.approx(expected, abs=1e-9)
    assert ((y * found.scores)[svm.fit(X, y, Linear(), C).alpha == 0] >= 0).all()


@pytest.mark.parametrize(
    ("line", "kernel"),
    [([0.1, 0.2, 0.3], Linear()), ([0.1, 0.2, 0.3], Rbf(1)), ([1 / 3, 2 / 3, 1], Linear())],
)
@pytest.mark.parametrize("label", [1, -1])
def test_a_point_halfway_scores_0_and_gets_the_negative_label(line, kernel, label):
    found = cross_validate([[x] for x in line], [-1, label, 1], Svm(kernel, math.inf))
    assert (found.scores[1], found.predictions[1], found.wrong[1]) == (0, -1, label > 0)


def test_odd_folds_are_named_and_counted_by_their_rules():
    lone = cross_validate([[0], [2], [3]], [-1, 1, 1], HARD)
    assert lone.outcomes == ("one_label", "fitted", "fitted")
    assert lone.predictions.tolist() == [1, 1, 1] and math.isnan(lone.scores[0])
    mixed = [[0], [1], [2], [3]], [1, -1, 1, -1]
    found = cross_validate(*mixed, HARD)
    assert found.outcomes == ("no_hard_margin", "fitted", "fitted", "no_hard_margin")
    assert found.predictions.tolist() == [0, 1, -1, 0] and found.error == 1
    stopped = cross_validate(*mixed, Perceptron(max_updates=50))
    assert stopped.outcomes[0] == "not_converged" and np.isfinite(stopped.scores).all()
    unsolved = cross_validate(*clouds(1, 30, 3), Svm(C=math.inf, most_steps=1, most_work=1), 2)
    assert unsolved.outcomes == ("not_solved",) * 2 and unsolved.error == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: cross_validate([[0]], [1], HARD), "at least 2 points"),
        (lambda: cross_validate([[0], [1]], [1, -1], HARD, 3), "folds must be .* from 2 to 2"),
        (lambda: cross_validate([[0], [1]], [1, -1], HARD, 2, -1), "seed must be"),
        (lambda: cross_validate([[0], [1]], [1, -1], "svm"), "classifier must be"),
        (lambda: Svm(C=0), "C must be above 0"),
        (lambda: Svm(Spectrum()), "kernel must be"),
        (lambda: Perceptron(bias="big"), "bias must be"),
        (lambda: Network(units=0), "units must be"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
