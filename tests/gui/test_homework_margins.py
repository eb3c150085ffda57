"""Homework on margins, solved by hand and then worked in the window alone."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from statlearn_app.drawing.shapes import Rings


def type_points(user, rows):
    user.place([], [])
    user.view.setFocus()
    user.press("T")
    for text in " ".join(rows).split():
        for key in text:
            QTest.keyClick(QApplication.focusWidget(), key)
        user.press("Tab")
    user.press("Escape")
    user.wait()


def copied(user, keys="Ctrl+C"):
    user.wait()
    user.view.canvas.select([])
    user.view.setFocus()
    user.press(keys)
    return QApplication.clipboard().text()


def lines(user):
    return {line.strip() for line in copied(user).splitlines()}


@pytest.mark.sweep
def test_the_maximal_margin_line_of_five_points(user):
    """A(0, 3), B(4, 1) and C(4, 4) are +; D(1, 0) and E(−1, 0) are −. Give the maximal-margin line
    in canonical and in unit form, its margin, and the multipliers.

    The hulls are nearest at D and at (2, 2), the middle of AB, so w is along (1, 2). x₁ + 2x₂ is 6
    at A and B and 1 at D, so w = (2/5)(1, 2) and b = 1 − 12/5 = −7/5. C and E have 17/5 and 9/5.
    ‖w‖ = 2/√5, so γ = √5/2, and the unit form is (1, 2)/√5 with b = −7/(2√5) = −7√5/10.
    Σα = ‖w‖² = 4/5, half on each side: D has 2/5, and A and B have 1/5 each.
    """
    user.open("margins")
    type_points(user, ["0 3 1", "4 1 1", "4 4 1", "1 0 -1", "-1 0 -1"])
    user.turn_to("Hard-margin SVM")
    assert "γ = √5/2 ≈ 1.118. It is 2x₁ + 4x₂ − 7 = 0" in user.verdict
    assert lines(user) >= {
        "w = (2/5, 4/5) = (0.4, 0.8)",
        "b = −7/5 = −1.4",
        "w = (1, 2)/√5 ≈ (0.4472, 0.8944)",
        "b = −7√5/10 ≈ −1.565",
        "A | +1 | (0, 3) | 1/5",
        "B | +1 | (4, 1) | 1/5",
        "D | −1 | (1, 0) | 2/5",
    }
    assert "not unique" not in copied(user)
    latex = "".join(copied(user, "Ctrl+Shift+L").split())
    assert r"\[w=\left(\frac{2}{5},\frac{4}{5}\right)" in latex and latex.isascii()


@pytest.mark.sweep
def test_a_hard_margin_with_a_quadratic_kernel(user, tmp_path):
    """On a line, −1, 2 and 3 are + and 0 is −. Show that no linear hard margin exists. With
    K(x, z) = (xz + 1)², find the decision function, the multipliers and the margin.

    0 lies between + points. With the kernel, f = ax² + cx + b. Suppose that −1, 0 and 2 are on the
    margin: b = −1, a − c = 2 and 4a + 2c = 2, so f = x² − x − 1, and f(3) = 5 ≥ 1. From
    a = Σ αyx² and c = 2Σ αyx, α(−1) + 4α(2) = 1 and −α(−1) + 2α(2) = −1/2. So α(2) = 1/12 and
    α(−1) = 2/3, and α(0) is their sum, 3/4. All are positive, so this is the optimum.
    ‖w‖² = Σα = 3/2, and the margin is √6/3.
    """
    user.open_initial("kernels")
    type_points(user, ["-1 0 1", "0 0 -1", "2 0 1", "3 0 1"])
    user.control("hard").click()
    user.choose(user.control("kernel"), "linear")
    assert user.verdict.startswith("No hard margin exists") and "B (−) lies between" in user.verdict
    user.choose(user.control("kernel"), "polynomial")
    user.type(user.control("degree").field, "2")
    answer = {
        "f(x) = x₁² − x₁ − 1",
        "b = −1",
        "margin 1/‖w‖ = √6/3 ≈ 0.8165",
        "A | +1 | (−1, 0) | 2/3",
        "B | −1 | (0, 0) | 3/4",
        "C | +1 | (2, 0) | 1/12",
    }
    assert lines(user) >= answer
    user.save_as(tmp_path / "homework.statlearn")
    user.leave()
    user.arrive()
    user.open_file(tmp_path / "homework.statlearn")
    assert user.control("hard").isChecked() and lines(user) >= answer


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("lab", "fields"),
    [("margins", {"page": "best"}), ("kernels", {"kernel": "linear", "hard": True})],
)
def test_the_corners_of_a_rectangle_can_share_their_alphas_in_many_ways(user, lab, fields):
    user.open(lab, **fields)
    user.place([[0, 0], [0, 1], [3, 0], [3, 1]], [-1, -1, 1, 1])
    assert "w = (2/3, 0) ≈ (0.6667, 0)" in lines(user) and "α are not unique" in copied(user)


def test_a_soft_margin_with_no_free_support_vector_has_a_range_of_b(user):
    """With α = C = 1/10 at 0 and 2, w = 1/5. Both fall short while −b ≤ 1 and 2/5 + b ≤ 1."""
    user.open_initial("kernels", kernel="linear", C=0.1)
    user.place([[0, 0], [2, 0]], [-1, 1])
    assert lines(user) >= {"b = −1/5 = −0.2", "b is not unique: any from −1 to 3/5 will do."}


def test_an_rbf_is_never_given_as_exact(user):
    """α = 1/(1 − K) for two points, which is 1 but for e⁻⁵⁰."""
    user.open_initial("kernels", hard=True)
    user.place([[0, 0], [10, 0]], [-1, 1])
    assert lines(user) >= {"b ≈ 0", "A | −1 | (0, 0) | ≈ 1", "margin 1/‖w‖ ≈ 0.7071"}


def test_the_points_that_rule_out_a_hard_margin_are_training_points(user):
    view = user.open_initial("kernels", kernel="polynomial", degree=2, hard=True)
    assert "cannot even separate" in user.verdict
    ringed = user.shapes(Rings, legend="inseparable")[0].xy
    assert ringed.tolist() == user.points.xy[list(view.result.indices)].tolist()
    assert not view.state.held[list(view.result.indices)].any()
    user.place([[1, 1], [2, 0], [1, 1]], [1, 1, -1])
    assert "with any kernel" in user.verdict and "at one place" in user.verdict


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("kernel", "words"), [("rbf", "A hard margin exists, but"), ("polynomial", "before it knew")]
)
def test_a_solver_that_stops_does_not_deny_the_margin(user, monkeypatch, kernel, words):
    monkeypatch.setattr("statlearn_app.labs.kernels.svm.analysis.MOST_WORK", 10)
    user.open_initial("kernels", kernel=kernel, hard=True)
    assert words in user.verdict


def test_the_gram_matrix_is_copied_with_its_names_and_as_a_matrix(user):
    user.open_initial("kernels", page="perceptron", kernel="polynomial", degree=2, gamma=1.0)
    user.place([[1, 2], [-3, 0.5]], [1, -1])
    assert lines(user) >= {"K | A | B", "A | 36 | 1", "B | 1 | 105"}
    assert "K \\approx \\left(\\begin{array}{rr}\n36 & 1 \\\\\n" in copied(user, "Ctrl+Shift+L")
    user.place([[1, 2], [-3, 0]], [1, -1])
    assert "K = \\left(\\begin{array}{rr}\n36 & 4 \\\\\n4 & 100\n" in copied(user, "Ctrl+Shift+L")
