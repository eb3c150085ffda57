"""Problems that ask what a learner makes of a new point. Each was first solved by hand."""

import math

import pytest

XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [-1, -1, 1, 1]


def ask(user, text):
    """What the bar under the picture then shows."""
    bar = user.view.asking.bar
    user.view.setFocus()
    user.press("7")
    user.type(bar.field, text)
    assert bar.working.fits
    return [*bar.working.describe(), *bar.conclusion.describe()]


def test_the_svm_for_xor_labels_a_new_point(user):
    """Train a hard-margin SVM on XOR with K = (1 + x·z)², and label (2, −1/2).

    By symmetry each α is 1/8 and b = 0, so f(x) = −x₁x₂, which is 1 there.
    """
    user.open("kernels", kernel="polynomial", degree=2, gamma=1.0, coef0=1.0)
    user.place(*XOR)
    assert ask(user, "2, -1/2") == [
        "K(A, x) = (1 + 1.5)² = 6.25; K(B, x) = (1 − 1.5)² = 0.25; "
        "K(C, x) = (1 + 2.5)² = 12.25; K(D, x) = (1 − 2.5)² = 2.25",
        "f(x) = Σ αⱼyⱼK(xⱼ, x) + b = −(1/8)·6.25 − (1/8)·0.25 + (1/8)·12.25 + (1/8)·2.25 + 0 = 1",
        "The score is above 0, so the label is +1.",
    ]
    assert ask(user, "0, 3")[-1] == "x is on the boundary, and gets the label −1."
    assert len(user.points) == 4


@pytest.mark.sweep
def test_a_gaussian_svm_on_two_points(user):
    """(0, 0) is + and (2, 0) is −. With K = exp(−‖x − z‖²/2), find the score of (0, 1).

    Both α are 1/(1 − e⁻²), and b = 0.
    """
    alpha, near, far = 1 / (1 - math.exp(-2)), math.exp(-0.5), math.exp(-2.5)
    user.open("kernels", kernel="rbf", gamma=0.5)
    user.place([[0, 0], [2, 0]], [1, -1])
    values, score, label = ask(user, "0, 1")
    assert values == f"K(A, x) = exp(−0.5·1) ≈ {near:.4g}; K(B, x) = exp(−0.5·5) ≈ {far:.4g}"
    assert score.endswith(
        f"≈ {alpha:.4g}·{near:.4g} − {alpha:.4g}·{far:.4g} + 0 ≈ {alpha * (near - far):.4g}"
    )
    assert label.endswith("+1.")
    assert "too close to 0" in ask(user, "1, 5")[-1]


@pytest.mark.sweep
def test_the_distance_of_a_new_point_from_the_best_line(user):
    """(0, 0) is − and (1, 2) is +. Label (3, 1), and say how far it is from the boundary.

    w = 2(1, 2)/5 and b = −1, so the score is 1, and the distance is 1/‖w‖ = √5/2.
    """
    user.open("margins", page="best")
    user.place([[0, 0], [1, 2]], [-1, 1])
    assert ask(user, "3, 1") == [
        "w = (0.4, 0.8), b = −1",
        "f(x) = w·x + b = 0.4·3 + 0.8·1 − 1 = 1",
        "distance |f(x)|/‖w‖ = 1/(2/√5) = √5/2 ≈ 1.118",
        "The score is above 0, so the label is +1.",
    ]


@pytest.mark.sweep
def test_a_perceptron_in_three_dimensions_scores_a_point_in_both_forms(user):
    """Run b ← b + y on (1, 0, 2)+ and (0, 1, 1)−, and label (1, 3, 0) with w and with the α.

    The mistakes are on A and on B. Then w = (1, −1, 1) and b = 0, which puts B on the boundary,
    so B is a mistake again: w = (1, −2, 0), b = −1. Now A is on it: w = (2, −2, 2), b = 0. Then B
    is: w = (2, −3, 1), b = −1, which is right on both. So α = (2, 3).
    """
    user.open("perceptron")
    user.place([[1, 0, 2], [0, 1, 1]], [1, -1])
    user.open("perceptron", bias="unit", position=None)
    assert ask(user, "1, 3, 0") == [
        "w = (2, −3, 1), b = −1",
        "f(x) = w·x + b = 2·1 − 3·3 + 1·0 − 1 = −8",
        "The score is below 0, so the label is −1.",
    ]
    user.turn_to("Dual form")
    assert "A·x = 1; B·x = 3\nf(x) = Σ αⱼyⱼ(xⱼ·x) + b = 2·1 − 3·3 − 1 = −8" in user.words


@pytest.mark.sweep
def test_a_kernel_perceptron_part_way_through_its_run(user):
    """With K = (1 + x·z)² on XOR, what is the score of (2, 1) after the first update?

    That is on A, so α = (1, 0, 0, 0) and b = −R² = −9. K(A, x) = 16.
    """
    user.open("kernels", page="perceptron", kernel="polynomial", degree=2, gamma=1.0)
    user.place(*XOR)
    user.open("kernels", position=1)
    assert ask(user, "2 1")[:2] == [
        "K(A, x) = (1 + 3)² = 16",
        "f(x) = Σ αⱼyⱼK(xⱼ, x) + b = −1·16 − 9 = −25",
    ]


@pytest.mark.sweep
def test_a_least_squares_line_predicts_beyond_its_points(user):
    """Fit a line to (1, 1), (2, 2) and (3, 2), and predict y at x = 4.

    The slope is Sxy/Sxx = 1/2, and the line passes through the means (2, 5/3).
    """
    user.open("overfitting", degree=1)
    user.place([[1, 1], [2, 2], [3, 2]])
    assert ask(user, "4") == [
        "f(x) = (1/2)x + 2/3",
        "f(4) = 0.5·4 + 2/3 = 8/3 ≈ 2.667",
        "This x is outside the points’ range, so the fit extrapolates.",
        "The fit predicts y = 8/3 ≈ 2.667.",
    ]


@pytest.mark.sweep
def test_a_new_point_on_a_line_is_mapped_and_then_scored(user):
    """On a line, −1 and 1 are + and 0 is −. With φ(x) = (√2·x, x²), label x = 1/2.

    By symmetry w = (0, 2) and b = −1, so the score is 2/4 − 1, at a distance of 1/4.
    """
    user.open("kernels", page="lift")
    user.place([[-1, 0], [0, 0], [1, 0]], [1, -1, 1])
    user.open("kernels", on_a_line=True, feature_map="typed", phi="sqrt(2)*x, x^2", learner="hard")
    expected = [
        "φ(x) = (√2·x, x²) = (1/√2, 0.25)",
        "w = (0, 2), b = −1",
        "f(x) = w·φ(x) + b = 0·(1/√2) + 2·0.25 − 1 = −1/2 = −0.5",
        "distance |f(x)|/‖w‖ = 0.5/2 = 1/4 = 0.25",
        "The score is below 0, so the label is −1.",
    ]
    assert ask(user, "1/2") == expected
    user.open("kernels", page="svm", kernel="features", hard=True)
    assert "\n".join(expected) in user.words
    user.open("kernels", kernel="polynomial", degree=2, gamma=1.0, coef0=1.0)
    user.view.tools.snap.setChecked(True)
    user.click((1.2, 0))
    assert user.view.state.query == (1.2,)
    assert "− 1 = 47/25 = 1.88" in user.words


@pytest.mark.sweep
def test_a_typed_kernel_scores_a_new_point(user):
    """(1, 0) is + and (0, 2) is −. With K = (x·z)² + x·z, find the SVM's score at (1, 1).

    The Gram matrix is diag(2, 20), so both α are 2/22, and b = 1 − 2/11.
    """
    user.open("kernels", kernel="typed", typed_kernel="(x.z)^2 + x.z")
    user.place([[1, 0], [0, 2]], [1, -1])
    assert ask(user, "1, 1") == [
        "K(A, x) = 2; K(B, x) = 6",
        "f(x) = Σ αⱼyⱼK(xⱼ, x) + b = (1/11)·2 − (1/11)·6 + 9/11 = 5/11 ≈ 0.4545",
        "The score is above 0, so the label is +1.",
    ]
