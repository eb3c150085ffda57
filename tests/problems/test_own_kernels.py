"""Problems about a given K(x, z), solved by hand and then worked in the window."""

import pytest
from PySide6.QtTest import QTest

from driver import LEFT
from statlearn_app.widgets.controls.fields import Choice
from statlearn_app.widgets.plot.heat_map import HeatMap


def begin(user, rows, formula):
    user.open("kernels")
    user.turn_to("Your kernel")
    user.push(user.button("Clear"))
    user.type_points(rows)
    user.type(user.field("typed_kernel"), formula)


def matrix(user):
    return user.part(HeatMap).numbers


def test_a_triangle_of_similarities_that_no_features_give(user):
    """Is K(x, z) = max(0, 5 − (x − z)²) a kernel? Try the numbers 0, 1 and 2, and then 0, 1 and 3.

    On the first, K = [[5, 4, 1], [4, 5, 4], [1, 4, 5]]. Every pair obeys Cauchy–Schwarz, but
    c = (1, −2, 1) has Kc = (−2, −2, −2), so cᵀKc = 0, and c = (2, −3, 2) has Kc = (0, 1, 0), so
    cᵀKc = −3. On the second, K = [[5, 4, 0], [4, 5, 1], [0, 1, 5]] has the eigenvalues 5 and
    5 ± √17, which are all positive.
    """
    begin(user, [["0", "0", "+"], ["1", "0", "+"], ["2", "0", "+"]], "max(0, 5 - (x-z)^2)")
    assert matrix(user) == [["5", "4", "1"], ["4", "5", "4"], ["1", "4", "5"]]
    assert user.verdict.startswith("This K is no kernel")
    assert "c = (2, −3, 2) on A, B and C" in user.verdict
    assert "= 2·0 − 3·1 + 2·0 = −3 < 0" in user.words

    heat_map = user.part(HeatMap)
    QTest.mouseClick(heat_map, LEFT, pos=heat_map.cell(2, 0).center().toPoint())
    assert "K(C, A) = max(0, 5 − 4) = 1" in user.words

    user.type_points([["3"]], first_row=2)
    assert user.verdict.startswith("These 3 points do not refute K.")
    assert "The eigenvalues are about 9.123, 5 and 0.8769." in user.words


@pytest.mark.sweep
def test_the_gram_matrix_of_xor_and_its_svm(user):
    """Give the Gram matrix of (1 + xᵀz)² on (±1, ±1), its eigenvalues, and the SVM's α for XOR.

    K = 8I + 11ᵀ, with the eigenvalues 12, 8, 8 and 8. By symmetry b = 0 and all α are equal, so
    y·f(x) = α(9 + 1 − 1 − 1) = 1 gives α = 1/8. Then ‖w‖² = Σ α = 1/2, and the margin is √2.
    """
    rows = [["1", "1", "+"], ["-1", "-1", "+"], ["1", "-1", "-"], ["-1", "1", "-"]]
    begin(user, rows, "(1 + x^T z)^2")
    assert matrix(user) == [["9" if i == j else "1" for j in range(4)] for i in range(4)]
    assert "x·z = 1·(−1) + 1·(−1) = −2" in user.words
    assert "K(A, B) = (1 + (−2))² = 1" in user.words
    assert "The eigenvalues are 12, 8, 8 and 8." in user.words
    user.push(user.button("Use it in the SVM"))
    assert "4 support vectors" in user.verdict
    assert user.words.count("1/8") == 4 and "1/‖w‖ = √2" in user.words


@pytest.mark.sweep
def test_which_of_four_candidates_the_numbers_1_2_and_4_refute(user):
    """Test min(x, z), |x − z|, x·z² and 1/(x − z) on the numbers 1, 2 and 4.

    The minimum has the pivots 1, 1 and 2, so it passes. |1 − 2|² = 1 exceeds 0·0. The third gives
    1·2² = 4 one way, and 2·1² = 2 the other. The last has no value where x = z.
    """
    begin(user, [["1", "0", "+"], ["2", "0", "-"], ["4", "0", "+"]], "min(x, z)")
    assert matrix(user) == [["1", "1", "1"], ["1", "2", "2"], ["1", "2", "4"]]
    assert user.verdict.startswith("These 3 points do not refute K.")
    user.type(user.field("typed_kernel"), "x*z^2")
    assert "not symmetric. K(A, B) = 4, but K(B, A) = 2." in user.verdict
    assert user.part(HeatMap).block.marked == [(0, 1), (1, 0)]
    user.type(user.field("typed_kernel"), "1/(x - z)")
    assert user.verdict.startswith("K(A, A) cannot be worked out.")
    assert "divides by 0" in user.verdict
    user.type(user.field("typed_kernel"), "|x - z|")
    assert "Cauchy–Schwarz" in user.verdict and "give 1² > 0·0" in user.words

    user.turn_to("Kernel perceptron")
    user.choose(user.part(Choice, "Kernel"), "your own K")
    assert "nothing is learnt" in user.verdict
    assert "K(A, B)² = 1, which is more than K(A, A)·K(B, B) = 0." in user.verdict
