"""Problems that ask for more digits, or whose points have roots. Each was first solved by hand."""

import pytest
from PySide6.QtWidgets import QApplication


def test_a_margin_to_four_decimals(user):
    """Give the distance of (3, 5) from the line x₁ + 2x₂ − 1 = 0, to four decimals.

    It is (3 + 10 − 1)/√5 = 12/2.236068 = 5.366563…
    """
    user.open("margins")
    user.place([[3, 5], [-6, -6]], [1, -1])
    for name, text in (("w1", "1"), ("w2", "2"), ("b", "-1")):
        user.type(user.field(name), text)
    assert "geometric margin 5.367." in user.verdict
    user.press("Ctrl+.")
    assert "is 12, and dividing by ‖w‖ ≈ 2.2361 gives the geometric margin, 5.3666." in user.words
    user.press("Ctrl+Shift+L")
    assert "5.3666" in QApplication.clipboard().text()
    user.press("Ctrl+,")
    assert "5.3666" not in user.words


@pytest.mark.sweep
def test_a_sample_size_before_it_is_rounded_up(user):
    """To four decimals, what is (ln|H| + ln(1/δ))/ε for 2³² hypotheses, at ε = δ = 0.1?

    32 ln 2 = 22.18070978 and ln 10 = 2.30258509, so it is 244.8329487.
    """
    user.open("pac")
    user.press("Ctrl+.")
    assert "244.8329" in user.words and "245 examples suffice" in user.verdict


@pytest.mark.sweep
def test_the_widest_line_between_points_with_roots(user):
    """Find the SVM for (√2, √2) labelled + and (−√2, −√2) labelled −.

    The points are 4 apart, so the margin is 2, w = (1, 1)/(2√2), b = 0, and each α is 1/8.
    """
    user.open("kernels")
    user.paste("(sqrt(2), √2) +\n(-sqrt(2), -√2) -")
    words = user.words
    assert "w ≈ (0.3536, 0.3536)" in words and "b = 0" in words and "margin 1/‖w‖ ≈ 2" in words
    assert "≈ 0.125" in words and "×10" not in words and "Too close" not in words


@pytest.mark.sweep
def test_a_score_that_is_zero_on_paper_is_not_passed_over(user):
    """Run the perceptron through the origin on (√2, 1) and (√2, −2), both labelled +.

    After the first update w = (√2, 1), and the second point scores 2 − 2 = 0, which is a mistake.
    """
    user.open("perceptron", bias="none")
    user.place([], [])
    user.type_points([["sqrt(2)", "1", "+"], ["sqrt(2)", "-2", "+"]])
    user.turn_to("Table of updates")
    assert user.verdict.startswith("In 2 updates the run reaches w ≈ (2.828, −1)")
    assert "Too close" not in user.words
    user.place([], [])
    user.type_points([["sqrt(2)", "1", "+"], ["sqrt(2)", "-2", "+"], ["5", "1e-7", "+"]])
    assert "But √2 is kept to about 16 digits, so this answer may differ." in user.words


@pytest.mark.sweep
def test_points_on_a_circle_on_paper(user):
    """Can discs label 0°, 90°, 120° and 240° on the unit circle alternately?

    No, since a disc cuts one arc from the circle.
    """
    user.open("shattering", family="discs")
    user.paste("(1, 0) +\n(0, 1) -\n(-1/2, sqrt(3)/2) +\n(-1/2, -sqrt(3)/2) -")
    assert "On paper A, B, C and D seem to lie on one circle." in user.words
