"""What the page Leave one out says where the usual story does not hold."""

import numpy as np
import pytest
from msgspec.structs import replace

from labs.judging import showing
from labs.test_every_page import screen
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.kernels.folds.page import PAGE
from statlearn_app.labs.kernels.lab import LAB


def state_of(line, labels, **fields):
    points = PointSet.of([[x, 0] for x in line], labels)
    return replace(LAB.opening(PAGE), points=points, **fields)


def said(line, labels, **fields):
    now = showing("kernels", state_of(line, labels, **fields))
    return " ".join(screen(PAGE, now)).replace("\xa0", " ")


def test_the_bound_is_not_claimed_where_it_fails():
    """A and B cancel, so w = 0. Without C, any b from −1 to 1 will do, and the middle is 0."""
    words = said([0, 0, 1], [1, -1, 1], hard=False, left_out=2)
    assert "error is 3/3" in words and "2/3, need not bound it here" in words
    assert "C counts as wrong although its α is 0" in words and "at most" not in words
    assert "any b from −1 to 1 will do" in words and "exactly 0 gives the label −1" in words


def test_with_every_alpha_at_a_limit_b_moves_and_the_bound_holds():
    """α = (C, C, 0) and w = 1/5. C needs b ≥ 0, and without it b is anywhere from −4/5 to 4/5."""
    words = said([-1, 1, 5], [-1, 1, 1], hard=False, C=0.1, left_out=2)
    assert "at most the share of support vectors, 2/3" in words and "b may move" in words
    assert "changes nothing" not in words and "b = 0" in words


def test_a_labels_only_point_is_a_support_vector_and_wrong():
    words = said([0, 2, 3], [-1, 1, 1])
    assert "error is 1/3" in words and "at most the share of support vectors, 2/3" in words
    assert "1 fold (*) leaves only one label to train on. The SVM then says that label." in words


def test_it_says_where_other_alphas_are_as_good():
    assert "Other α are as good" in said([0, 0, 2, 2, 3], [-1, -1, 1, 1, 1])


def test_folds_without_a_hard_margin_are_in_the_headline():
    words = said([0, 1, 2, 3], [1, -1, 1, -1])
    assert "4/4 = 1, counting 2 points with no fit" in words and "at most" not in words


def test_a_run_that_does_not_converge_is_told():
    words = said([0, 1, 2, 3], [1, -1, 1, -1], classifier="perceptron")
    assert "2 folds (*) leave a run that has not converged in 5,000 updates" in words


def test_a_rounded_0_is_not_called_exact():
    words = said([0, 1, 2], [-1, 1, 1], kernel="rbf")
    assert "rounding cannot tell from 0" in words and "exactly 0" not in words


def test_too_many_points_are_refused_but_can_be_put_in_folds():
    line = np.arange(1001) % 2 * 2000 + np.arange(1001)
    labels = np.arange(1001) % 2 * 2 - 1
    assert "takes up to 1,000 points" in said(line, labels)
    assert "3-fold error is 0/1001" in said(line, labels, folding="consecutive")


def test_an_unfinished_result_gives_no_error():
    state = LAB.opening(PAGE)
    first = next(PAGE.analyse(state, None))
    assert PAGE.verdict(Showing(state, first)).is_pending
    assert PAGE.ties.numbers_by_name["error"].value(state, first) is None


@pytest.mark.sample(3)
@pytest.mark.parametrize("classifier", ["svm", "perceptron", "kernel_perceptron", "network"])
@pytest.mark.parametrize("kernel", ["polynomial", "rbf", "features", "typed"])
def test_every_classifier_takes_every_kernel_and_more_folds_than_points(classifier, kernel):
    fields = {"classifier": classifier, "kernel": kernel, "on_a_line": True, "epochs": 20}
    fields["typed_kernel"] = "(1 + x·z)^2"
    words = said([-2, -1, 1, 3], [-1, -1, 1, 1], folding="shuffled", folds=9, **fields)
    assert "The leave-one-out error is" in words and "So " in words and ", which is " in words
