"""Problems on explicit feature maps, each solved by hand and then worked in the window."""

import pytest

from statlearn_app.drawing.shapes import Rings
from statlearn_app.widgets.controls.table import Table


def begin(user, on_a_line=False):
    user.open("kernels")
    user.turn_to("Feature maps")
    user.push(user.button("Clear"))
    if on_a_line:
        user.control("on_a_line").click()
    else:
        user.choose(user.control("feature_map"), "your own")


def rows(user, name):
    model = user.part(Table, name).model()
    columns = range(model.columnCount())
    return [[model.index(r, c).data() for c in columns] for r in range(model.rowCount())]


def test_a_hard_margin_for_points_on_a_line(user):
    """The number 0 is −, and 2 and 3 are +. With φ(x) = (1, √2x, x²), find w, b, the margin, and
    the numbers at which the decision changes.

    φ(2) − φ(0) = (0, 2√2, 4) has squared length 24, so α = 2/24 and the margin is √24/2. Then
    f(x) = (x² + x)/3 − 1, which is 3 at x = 3, and 0 at (−1 ± √13)/2.
    """
    begin(user, on_a_line=True)
    user.type_points([("0", "-"), ("2", "+"), ("3", "+")])
    user.type(user.control("phi"), "1, sqrt(2)x, x^2")
    assert user.verdict == (
        "After the map, a plane separates the points. Before the map, the score is "
        "f(x) = (1/3)x² + (1/3)x − 1, which is 0 at x = −1/2 − √13/2 ≈ −2.303 and "
        "x = −1/2 + √13/2 ≈ 1.303."
    )
    assert rows(user, "Mapped points") == [
        ["A", "−1", "(1, 0, 0)", "1/12", "−1"],
        ["B", "+1", "(1, 2√2, 4)", "1/12", "1"],
        ["C", "+1", "(1, 3√2, 9)", "0", "3"],
    ]
    for line in (
        "K(x, z) = φ(x)·φ(z) = 1 + 2xz + x²z²",
        "w = Σ αyφ(x) = −(1/12)φ(A) + (1/12)φ(B) = (0, √2/6, 1/3)",
        "b = y − w·φ(A) = −1 − 0 = −1",
        "margin 1/‖w‖ = √6 ≈ 2.449",
    ):
        assert line in user.words
    (marked,) = user.shapes(Rings, colour="weight")
    assert user.view.canvas.is_line
    assert [x for x, _ in marked.xy] == pytest.approx([(-1 - 13**0.5) / 2, (-1 + 13**0.5) / 2])


@pytest.mark.sweep
def test_one_map_fails_on_the_four_quarters_and_another_does_not(user):
    """(1, 1) and (−1, −1) are +, and (1, −1) and (−1, 1) are −. Show that (x₁, x₂, x₁² + x₂²) does
    not help, and find the widest margin after (x₁², √2x₁x₂, x₂²).

    The first map gives each label the sum (0, 0, 4). The second sends them to (1, ±√2, 1).
    """
    begin(user)
    user.type_points([("1", "1", "+"), ("-1", "-1", "+"), ("1", "-1", "-"), ("-1", "1", "-")])
    user.type(user.control("phi"), "x1, x2, x1^2 + x2^2")
    assert "no plane separates" in user.verdict and "AB (+) crosses the segment CD" in user.verdict
    assert "φ(A) + φ(B) = φ(C) + φ(D)" in user.words
    user.type(user.control("phi"), "(x1^2, sqrt(2)*x1*x2, x2^2)")
    assert user.verdict.endswith("the boundary is where x₁x₂ = 0.")
    assert "= (0, 1/√2, 0)" in user.words and "margin 1/‖w‖ = √2" in user.words
    user.turn_to("SVM")
    user.choose(user.control("kernel"), "your own φ")
    assert "w = (0, 1/√2, 0)" in user.words and "f(x) = x₁x₂" in user.words


@pytest.mark.sweep
def test_a_perceptron_meets_a_tie_that_rounded_roots_would_miss(user):
    """Run the perceptron without a bias on 1 (+) and −2 (−), with φ(x) = (√2x, x²).

    The first update gives (√2, 1), which scores φ(−2) = (−2√2, 4) as exactly 0. The second gives
    (3√2, −3), with the scores 3 and −24. With b moving by y, the second score is 1 instead.
    """
    begin(user, on_a_line=True)
    user.type_points([("1", "+"), ("-2", "-")])
    user.type(user.control("phi"), "sqrt(2)x, x^2")
    user.choose(user.control("learner"), "perceptron")
    assert "R² = max ‖φ(x)‖² = 24" in user.words
    user.choose(user.control("bias"), "not at all")
    assert rows(user, "All updates") == [
        ["1", "A", "0", "(√2, 1)", "0"],
        ["2", "B", "0", "(3√2, −3)", "0"],
    ]
    assert "finds it in 2 updates" in user.verdict and "0 at x = 0 and x = 2." in user.verdict
    assert [row[-1] for row in rows(user, "Mapped points")] == ["3", "−24"]
    user.choose(user.control("bias"), "by y,")
    assert [row[2::2] for row in rows(user, "All updates")] == [["0", "1"], ["1", "0"]]
    user.turn_to("Kernel perceptron")
    user.choose(user.control("kernel"), "your own φ")
    assert "w = Σ αyφ(x) = (3√2, −3)" in user.words


@pytest.mark.sweep
def test_a_soft_margin_on_pasted_numbers(user):
    """1 is − and 2 is +. With φ(x) = x² and C = 0.1, find w and every optimal b.

    A hard margin would need α = 2/9, so both α are C, and w = 0.1·(4 − 1). Both points must have
    y·f ≤ 1, which gives −1.3 ≤ b ≤ −0.2.
    """
    user.open("kernels")
    user.turn_to("Feature maps")
    user.paste("x,label\n1,-1\n2,1\n")
    user.confirm_preview()
    assert user.view.state.on_a_line and user.points.xy[:, 0].tolist() == [1, 2]
    user.type(user.control("phi"), "x^2")
    user.choose(user.control("learner"), "SVM, soft")
    user.type(user.field("C"), "0.1")
    assert "−(1/10)φ(A) + (1/10)φ(B) = (3/10)" in user.words
    assert "b is not unique: any from −13/10 to −1/5 will do." in user.words
