"""Homework on shattering, solved by hand and then worked with the window's own controls."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit


def push(user, words):
    user.push(user.button(words))


def type_points(user, cells):
    user.view.setFocus()
    user.press("Ctrl+Backspace", "T")
    for cell in cells.split():
        for letter in cell:
            QTest.keyClicks(QApplication.focusWidget(), letter)
        user.press("Tab")
        QApplication.processEvents()


def copied_column(user, heading):
    push(user, "Copy table")
    head, *rows = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    return [int(row[head.index(heading)]) for row in rows]


def test_a_union_of_three_intervals(user):
    """Find the VC dimension of unions of 3 intervals, and their labellings of 7 and of 8 points.

    Six points have at most three runs of +, and + − + − + − + has four, so d = 6. A labelling
    puts 0, 2, 4 or 6 ends into the n + 1 gaps: 1 + 28 + 70 + 28 = 127 for n = 7, and
    1 + 36 + 126 + 84 = 247 for n = 8.
    """
    user.open("shattering")
    user.choose(user.control("family"), "intervals")
    user.type(user.control("k").field, "3")
    user.turn_to("VC dimension")
    assert user.verdict.startswith("The VC dimension of unions of 3 intervals of x₁ is 6.")
    assert "label them + − + … +. That takes 4 intervals, one for each +" in user.words
    push(user, "Load the 6")
    assert "Your 6 points get all 64 labellings." in user.verdict
    user.click((2.5, 0.5))
    assert "Your 7 points get 127 of 128 labellings." in user.verdict
    assert "read + − + − + − +, and that takes 4 intervals" in user.words
    user.click((0.5, 0.5))
    assert "247 of 256" in user.verdict
    user.turn_to("Growth function")
    user.push(user.control("as_table"))
    assert copied_column(user, "growth Π(n)")[5:8] == [64, 127, 247]
    push(user, "Copy as LaTeX")
    latex = QApplication.clipboard().text()
    assert r"= \sum_{i=0}^{3}{n+1 \choose 2i}" in latex and "8 & 247 & 247 & 247 & 256" in latex


@pytest.mark.sweep
def test_rings_about_the_origin(user):
    """In how many ways do rings r ≤ ‖x‖ ≤ s label (1, 0), (0, 2), (3, 4), (5, 0) and (−3, 0)?

    Can (0, 2) alone be −? What is the most for any five points?

    The distances are 1, 2, 5, 5 and 3. A ring takes a stretch of the four different ones, or none:
    4 + 3 + 2 + 1 + 1 = 11. One that holds the distances 1 and 5 holds 2, so no. Five different
    distances give C(6, 2) + 1 = 16.
    """
    view = user.open("shattering")
    user.choose(user.control("family"), "rings")
    type_points(user, "1 0 + 0 2 - 3 4 + 5 0 + -3 0 +")
    assert user.verdict.startswith("Not shattered: 11 of 32 labellings are possible.")
    assert "impossible, because from the origin outwards A, B and C read + − +" in user.verdict
    user.turn_to("Growth function")
    user.push(view.controls["as_table"])
    view.setFocus()
    view.copy_results("text")
    text = QApplication.clipboard().text()
    assert "= (n + 1 choose 2) + 1" in text and "5 | 11 | 16 | 16 | 32" in text


@pytest.mark.sweep
def test_squared_features_and_exclusive_or(user):
    """Can φ = (1, x₁², x₂²) give (0, 0), (1, 0), (0, 1), (1, 1) the labels + − − +? With x₁x₂?

    φ(A) + φ(D) = (2, 1, 1) = φ(B) + φ(C), so A and D cannot both score above B and C. Only that
    labelling and its opposite fail: 14 of 16. x₁x₂ is 0 but at D, which makes the four vectors
    independent, so they are shattered and d = 4. (x₁ + x₂)² is a sum of those, and adds nothing.
    """
    user.open("shattering")
    user.choose(user.control("family"), "your own features")
    user.type(user.control("phi"), "1, x1^2, x2**2")
    type_points(user, "0 0 + 1 0 - 0 1 - 1 1 +")
    assert "14 of 16" in user.verdict and "because φ(A) + φ(D) = φ(B) + φ(C)" in user.verdict
    user.type(user.control("phi"), "1, x1^2, x2^2, x1 x2")
    # Scores 0.2, −0.3, −0.3 and 0.2.
    assert "16 of 16" in user.verdict and "−0.5x₁² − 0.5x₂² + x₁x₂ + 0.2 > 0" in user.verdict
    user.type(user.control("phi"), "1, x1^2, x2^2, x1 x2, (x1+x2)^2")
    user.turn_to("VC dimension")
    assert user.verdict.startswith("The VC dimension of this class is 4.")


def test_a_table_of_hypotheses(user):
    """H says 1 on exactly two of a, b, c, d. Find its VC dimension and growth function.

    And the VC dimension of the parities of 3 bits?

    Any two points get all 4 labellings. Three never get 000 or 111, but the other 6, and four get
    one for each hypothesis: d = 2, and the growth is 2, 4, 6, 6. The 8 parities label 001, 010 and
    100 in all 8 ways, and four points would need 16.
    """
    user.open("shattering")
    user.turn_to("Finite classes")
    editor = user.part(QPlainTextEdit)
    editor.setFocus()
    user.press("Ctrl+A")
    for line in ("a b c d", "1 1 0 0", "1 0 1 0", "1 0 0 1", "0 1 1 0", "0 1 0 1", "0 0 1 1"):
        QTest.keyClicks(editor, line)
        QTest.keyClick(editor, Qt.Key.Key_Return)
    assert user.verdict.startswith("The VC dimension is 2. The points a and b are shattered")
    assert "No set of 3 is: at most 6 of its 8" in user.verdict
    assert copied_column(user, "growth Π(n)") == [2, 4, 6, 6]
    user.choose(user.control("table"), "parities of 3 bits")
    assert user.verdict.startswith("The VC dimension is 3. The points 001, 010 and 100 are")
    push(user, "Use in PAC bound")
    assert (user.window.labs.lab_id, user.view.state.vc_dim) == ("pac", 3)
