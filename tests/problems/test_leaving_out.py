"""Problems about cross-validating a classifier, solved by hand and then worked in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from driver import LEFT
from statlearn_app.widgets.controls.table import Table


def begin(user, rows):
    user.open("kernels")
    user.turn_to("Leave one out")
    user.push(user.button("Clear"))
    user.type_points([row.split() for row in rows])
    user.push(user.button("Type points"))


def column(user, header):
    model = user.part(Table, "Held-out scores").model()
    headers = [model.headerData(at, Qt.Orientation.Horizontal) for at in range(model.columnCount())]
    return [model.index(row, headers.index(header)).data() for row in range(model.rowCount())]


def click_row(user, row):
    table = user.part(Table, "Held-out scores")
    QTest.mouseClick(
        table.viewport(), LEFT, pos=table.visualRect(table.model().index(row, 0)).center()
    )


def words(user):
    return user.words.replace("\xa0", " ")


def test_the_leave_one_out_error_of_a_hard_margin_and_its_bound(user):
    """Find the leave-one-out error of the hard SVM on −(0, 0), −(1, 1), +(2, 2), +(5, 5), +(6, 7).

    B and C hold the margin, with f = x₁ + x₂ − 3, so the error is at most 2/5. Without B, A and C
    give f = (x₁ + x₂)/2 − 1, on which B scores 0 and gets −1, rightly. Without C, B and D give
    f = (x₁ + x₂)/4 − 3/2, on which C scores −1/2. So the error is 1/5.
    """
    begin(user, ["0 0 -", "1 1 -", "2 2 +", "5 5 +", "6 7 +"])
    assert user.verdict.startswith("The leave-one-out error is 1/5 = 0.2.")
    assert "at most the share of support vectors, 2/5" in words(user)
    assert "α = 0 changes nothing" in words(user)
    assert column(user, "Score") == ["−3", "0", "−1/2", "7", "10"]
    assert column(user, "Result") == ["right", "right", "wrong", "right", "right"]
    assert "w = (0.25, 0.25), b = −1.5" in words(user)
    assert "0.25·2 + 0.25·2 − 1.5 = −1/2" in words(user)
    click_row(user, 1)
    assert "So B gets −1, which is right." in words(user)
    assert "A score of exactly 0 gives the label −1." in words(user)
    user.click((5, 5))
    assert "Without D, the fit is the same" in words(user) and len(user.points) == 5


@pytest.mark.sweep
def test_two_folds_for_a_perceptron_whose_bias_moves_by_y(user):
    """Cross-validate the perceptron on +(1, 2), −(−1, 0), +(2, −1) | −(0, −2), +(−1, 3).

    On D and E, it errs only on D: w = (0, 2) and b = −1. So A, B and C score 3, −1 and −3.
    On A, B and C, it errs on A and then on B, which scores 0: w = (2, 2) and b = 0. So D and E
    score −4 and 4. One of the five is wrong, and the folds' errors 1/3 and 0 have the mean 1/6.
    """
    begin(user, ["1 2 +", "-1 0 -", "2 -1 +", "0 -2 -", "-1 3 +"])
    user.choose(user.control("classifier"), "perceptron")
    user.choose(user.control("bias"), "by y, like")
    user.choose(user.control("folding"), "k, consecutive")
    user.type(user.field("folds"), "2")
    assert user.verdict.startswith("The 2-fold error is 1/5 = 0.2.")
    assert "1/3 and 0/2" in user.verdict and "1/6" in user.verdict
    assert column(user, "Fold") == ["1", "1", "1", "2", "2"]
    assert column(user, "Score") == ["3", "−1", "−3", "−4", "4"]
    assert "Without fold 1" in words(user) and "w = (0, 2), b = −1" in words(user)


@pytest.mark.sweep
def test_xor_is_learnt_by_a_quadratic_kernel_and_yet_every_point_fails(user):
    """Find the leave-one-out error of the hard SVM with K = (1 + x·z)² on XOR at (±1, ±1).

    K is 9 on the diagonal and 1 elsewhere. Without A, let its partner have α = 2a and the other
    two α = a. Then 16a + b = 1 and −8a + b = −1, so a = 1/12 and b = −1/3. A scores
    2a − a − a + b = −1/3, and is wrong. By symmetry all four are, and all are support vectors.
    """
    begin(user, ["1 1 +", "-1 -1 +", "1 -1 -", "-1 1 -"])
    user.choose(user.control("kernel"), "your own K")
    user.type(user.field("typed_kernel"), "(1 + x.z)^2")
    assert user.verdict.startswith("The leave-one-out error is 4/4 = 1.")
    assert "share of support vectors, 4/4" in user.verdict
    assert column(user, "Score") == ["−1/3", "−1/3", "1/3", "1/3"]
    assert "(1/6)·1 − (1/12)·1 − (1/12)·1 − 1/3 = −1/3" in words(user)
