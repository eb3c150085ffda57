import numpy as np
import pytest
from hypothesis import assume, given
from sklearn.svm import SVC

from statlearn_core import InputError
from statlearn_core.margins import max_margin
from support import AND, grid_points, labelled, reference, separable_by_lp


@pytest.mark.parametrize("case", reference("margins"))
def test_reference_margins(case):
    result = max_margin(case["X"], case["y"])
    assert result.separable == (case["gamma"] is not None)
    if result.separable:
        assert result.gamma == pytest.approx(case["gamma"], rel=1e-14)
        reached = (case["y"] * (np.array(case["X"]) @ result.w + result.b)).min()
        assert reached == pytest.approx(case["gamma"], rel=1e-9)
        assert np.linalg.norm(result.w) == pytest.approx(1)


def test_support_is_every_point_on_the_edge_of_the_band():
    assert max_margin(*AND).support.tolist() == [1, 2, 3]
    square = max_margin([[1, 0], [1, 2], [3, 0], [3, 2], [9, 9]], [-1, -1, 1, 1, 1])
    assert square.support.tolist() == [0, 1, 2, 3]


@given(labelled(grid_points(least=2, most=8, dimension=3)))
def test_separability_agrees_with_a_linear_program(data):
    assume(len(set(data[1])) == 2)
    assert max_margin(*data).separable == separable_by_lp(*data)


@pytest.mark.parametrize("dimension", [2, 5, 40])
def test_agrees_with_libsvm(dimension):
    rng = np.random.default_rng(dimension)
    X = rng.normal(size=(300, dimension))
    score = X @ rng.normal(size=dimension) + 0.3
    X, y = X[abs(score) > 0.3], np.sign(score[abs(score) > 0.3])
    svc = SVC(kernel="linear", C=1e6, tol=1e-9).fit(X, y)
    length = np.linalg.norm(svc.coef_)
    result = max_margin(X, y)
    assert result.gamma == pytest.approx(1 / length, rel=1e-4)
    assert result.w == pytest.approx(svc.coef_[0] / length, abs=1e-4)
    assert set(result.support) == set(svc.support_)


def test_overlap_in_many_dimensions_is_found():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 20)).round(3), rng.choice([-1, 1], 200)
    assert not separable_by_lp(X, y)
    assert not max_margin(X, y).separable


def test_one_label_has_no_margin():
    with pytest.raises(InputError, match=r"both \+1 and -1, got only \+1"):
        max_margin([[0, 0], [1, 1]], [1, 1])
