"""Perceptron problems that were solved on paper first, and are here worked in the window alone."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driver import LEFT
from statlearn_app.widgets.controls.fields import Choice
from statlearn_app.widgets.controls.table import Table


def begin(user, rows, rule):
    user.open("perceptron")
    user.choose(user.part(Choice, "Bias rule"), rule)
    user.press("Ctrl+Backspace")
    if len(rows[0].split(",")) > 3:
        user.push(user.button("Type points"))
        user.push(user.button("One more"))
    user.type_points([row.split(",") for row in rows])


def lines(user):
    return [line.strip() for line in user.words.replace("\xa0", " ").splitlines()]


def list_checks(user, passes):
    user.turn_to("Table of updates")
    user.control("every_check").click()
    user.type(user.control("passes"), passes)
    return user.part(Table, "All checks")


def test_two_passes_with_every_check(user):
    """Take A(1, 2)+, B(2, 1)− and C(−1, 0)− in order, with b ← b + y. Tabulate two passes."""
    begin(user, ["1,2,+", "2,1,-", "-1,0,-"], "b ← b + ηy")
    table = list_checks(user, "2")
    assert [line.strip() for line in table.describe()[1:]] == [
        "pass | point | x | y | w | b | score | result | new w | new b",
        "1 | A | (1, 2) | +1 | (0, 0) | 0 | 0 | wrong | (1, 2) | 1",
        "1 | B | (2, 1) | −1 | (1, 2) | 1 | 5 | wrong | (−1, 1) | 0",
        "1 | C | (−1, 0) | −1 | (−1, 1) | 0 | 1 | wrong | (0, 1) | −1",
        "2 | A | (1, 2) | +1 | (0, 1) | −1 | 1 | right | (0, 1) | −1",
        "2 | B | (2, 1) | −1 | (0, 1) | −1 | 0 | wrong | (−2, 0) | −2",
        "2 | C | (−1, 0) | −1 | (−2, 0) | −2 | 0 | wrong | (−1, 0) | −3",
    ]
    assert user.verdict == (
        "After 2 passes, w = (−1, 0) and b = −3. The passes make 3 and 2 mistakes. "
        "At the end A is a mistake."
    )
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.rows.index(3, 1)).center())
    assert "y(w·x + b) = +1·(0·1 + 1·2 + (−1)) = 1 > 0" in lines(user)
    assert "That is right, so w and b stay as they are." in lines(user)
    user.push(user.button("Copy"))
    copied = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert copied[5] == ["2", "B", "2", "1", "-1", "0", "1", "-1", "0", "wrong", "-2", "0", "-2"]


@pytest.mark.sweep
def test_three_passes_over_xor_go_on_where_the_run_repeats(user, tmp_path):
    """With b ← b + y, each pass goes (0, 0; −1), (0, 1; 0), (1, 1; 1), and back to (0, 0; 0)."""
    begin(user, ["0,0,-", "0,1,+", "1,0,+", "1,1,-"], "b ← b + ηy")
    list_checks(user, "3")
    assert user.verdict.startswith(
        "After 3 passes, w = (0, 0) and b = 0. The passes make 4, 4 and 4"
    )
    assert user.verdict.endswith("no number of passes will converge.")
    assert "3 | D | (1, 1) | −1 | (1, 1) | 1 | 3 | wrong | (0, 0) | 0" in lines(user)
    rows = (
        user.export("Every check as CSV", tmp_path / "checks.csv")
        .read_text("utf-8-sig")
        .split("\n")
    )
    assert rows[0] == "pass,point,x1,x2,y,w1,w2,b,score,result,new w1,new w2,new b"
    assert rows[10:] == [
        "3,B,0,1,1,0,0,-1,-1,wrong,0,1,0",
        "3,C,1,0,1,0,1,0,0,wrong,1,1,1",
        "3,D,1,1,-1,1,1,1,3,wrong,0,0,0",
        "",
    ]
    user.turn_to("The algorithm")
    user.press("End")
    assert "After 4 updates it is back where pass 1 began" in user.verdict


@pytest.mark.sweep
def test_the_bound_from_a_unit_vector_in_three_dimensions(user):
    """A(1, 2, 2)+, B(3, 0, 0)+, C(0, −3, −4)−, D(2, −1, −3)−, through the origin.

    u = (1, 2, 2)/3 has the margins 3, 1, 14/3 and 2, and R = ‖C‖ = 5, so the bound is 25.
    u = (1, 2, 0)/√5 passes through D.
    """
    begin(user, ["1,2,2,+", "3,0,0,+", "0,-3,-4,-", "2,-1,-3,-"], "b stays 0")
    user.turn_to("Mistake bound")
    user.type(user.control("separator"), "1/3, 2/3, 2/3")
    assert user.verdict.startswith(
        "Your hyperplane gives a bound of 25 updates. That follows from R = 5 and its margin γ = 1,"
    )
    assert {
        "C | −1 | 25 | 14 | 14/3 ≈ 4.667",
        "No point is farther from the origin than C:",
        "R² = 0² + (−3)² + (−4)² = 25, so R = 5",
        "No point has a smaller margin than B:",
        "y(w·x + b) = +1·(1·3 + 2·0 + 2·0 + 0) = 3 > 0",
        "‖w‖² = 1² + 2² + 2² = 9, so γ = 1",
        "(R/γ)² = 25 / 1 = 25",
    } <= set(lines(user))
    user.type(user.control("separator_b"), "1/3")
    assert user.verdict.endswith("its bound needs a separator through the origin.")
    user.type(user.control("separator_b"), "0")
    user.type(user.control("separator"), "(1, 2, 0)/sqrt(5)")
    assert user.verdict.startswith("Your hyperplane does not separate: D lies on the hyperplane.")


@pytest.mark.sweep
def test_the_bound_for_and_with_the_bias_as_a_weight(user):
    """With a 1 added to each point, R² = 3, and (2, 2, −3) has γ² = 1/17, so the bound is 51."""
    begin(user, ["0,0,-", "0,1,-", "1,0,-", "1,1,+"], "b ← b + ηy")
    user.turn_to("Mistake bound")
    user.type(user.control("separator"), "sqrt(2), sqrt(2)")
    user.type(user.control("separator_b"), "-3/sqrt(2)")
    assert user.verdict.startswith("Your line gives a bound of 51 updates.")
    assert "(R² + 1)(1 + b*²)/γ² = (2 + 1)(1 + (9/8)) / (1/8) = 51" in lines(user)
    assert user.view.playback is None
    user.control("separator").selectAll()
    user.control("separator").setFocus()
    user.press("Backspace")
    assert user.verdict.startswith("Here the perceptron needs at most 51") and user.view.playback


@pytest.mark.sweep
def test_the_weights_from_counts_of_mistakes(user):
    """A(2, 1)+, B(−1, 3)−, C(1, −2)− and D(0, 4)+ were mistakes 3, 0, 2 and 1 times, with η = ½."""
    begin(user, ["2,1,+", "-1,3,-", "1,-2,-", "0,4,+"], "b ← b + ηy")
    user.turn_to("Dual form")
    user.type(user.control("eta"), "1/2")
    user.type(user.control("counts"), "3, 0, 2, 1")
    assert user.verdict.startswith("Your counts give w = (2, 5.5) and b = 1.")
    assert user.verdict.endswith("After these 6 updates, B is a mistake.")
    assert "w = Σ αjyjxj = 1.5·(2, 1) − 1·(1, −2) + 0.5·(0, 4) = (2, 5.5)" in lines(user)
    assert "b = Σ αjyj = 1.5 − 1 + 0.5 = 1" in lines(user)
    user.choose(user.control("bias"), "by ηyR²")
    assert "b = R² Σ αjyj = 16·(1.5 − 1 + 0.5) = 16" in lines(user)
    user.type(user.control("counts"), "3, 0, 2")
    assert "Type 4 numbers" in user.words and "b = 16" in user.verdict
