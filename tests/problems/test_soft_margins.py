"""Problems on the SVM's numbers and on its picture far from the points, solved by hand."""

import numpy as np
import pytest

from statlearn_app.drawing.regions import decision_picture
from statlearn_app.drawing.shapes import Area, Curve
from statlearn_app.labs.kernels.common.far_field import far_field
from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import Features, Rbf
from statlearn_core.learners.svm_dual.training import hard_margin

XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]
SEVEN = [[1, 1], [2, 2], [2, 0], [0.5, 0.5], [0, 0], [1, 0], [0, 1]], [1] * 4 + [-1] * 3


def test_the_objective_and_the_slack_of_each_point(user):
    """With C = ½, w = (1, ¼) and b = −1 leave the slacks ¾, 11/8, 1 and ¼, whose sum is 27/8.

    The α ½, 0, ⅜, ½, ⅜, ½, ½ give that w, and their dual value 11/4 − 17/32 is 71/32 too.
    """
    user.open("kernels", kernel="linear", hard=False, C=0.5, svm_detail="slacks")
    user.place(*SEVEN)
    words = user.words
    assert "w = (1, 1/4)" in words
    assert "b = −1" in words
    assert "= ½·(17/16) + 0.5·(27/8)" in words
    assert "= 71/32 = 2.21875" in words
    rows = [line.replace(",", " ").replace("|", " ").split() for line in words.splitlines()]
    assert ["D", "+1", "1/2", "−3/8", "11/8"] in rows
    assert ["C", "+1", "3/8", "1", "0"] in rows


@pytest.mark.sample(1)
@pytest.mark.parametrize("page", ["SVM", "Kernel perceptron", "Leave one out"])
def test_the_gaussian_boundary_of_xor_is_the_axes_however_far_out(user, page):
    """With equal α and b = 0, f is a positive multiple of sinh(2γx₁)·sinh(2γx₂)."""
    user.open("kernels", kernel="rbf", gamma=0.5, hard=True)
    user.turn_to(page)
    user.place(*XOR)
    user.view.canvas.show_window((-60, 60, -40, 40))
    user.wait()
    (curve,) = user.shapes(Curve, name="whole" if page == "Leave one out" else "boundary")
    assert np.nanmax(np.abs(curve.points)) > 30
    assert np.nanmax(np.abs(curve.points).min(axis=1)) < 1.5


def test_nothing_is_drawn_where_the_sign_of_b_is_unknown():
    """One corner is a float away from its place, so b is not 0, but is as small as rounding."""
    xy = np.array([[1 + 2e-16, 1], *XOR[0][1:]])
    machine = hard_margin(ExactPoints(xy), np.array(XOR[1]), Rbf(0.5))
    score = far_field(machine).for_drawing(machine.decision_function)

    def surface(xs, ys):
        return np.array([score(np.column_stack([xs, np.full(len(xs), y)])) for y in ys])

    *shapes, unknown = decision_picture(surface, (-20, 20, -20, 20), False)
    (curve,) = (shape for shape in shapes if isinstance(shape, Curve))
    assert np.nanmax(np.abs(curve.points).min(axis=1)) < 0.3
    assert 5 < np.nanmax(np.abs(curve.points)) < 12
    assert isinstance(unknown, Area)
    assert unknown.legend == "too close to tell"


def test_far_points_are_labelled_one_after_another(user):
    user.open("kernels", kernel="rbf", gamma=0.5, hard=True)
    user.place(*XOR)
    bar = user.view.asking.bar
    user.view.setFocus()
    user.press("7")
    user.type(bar.field, "6, 6")
    assert bar.conclusion.describe() == ["The score is above 0, so the label is +1."]
    user.press("9", ",", "-", "9", "Return")
    user.wait()
    assert user.view.state.query == (9, -9)
    assert bar.conclusion.describe() == ["The score is below 0, so the label is −1."]
    user.type(bar.field, "0, 6")
    assert bar.conclusion.describe() == ["The score is too close to 0 to tell its sign."]
    assert bar.working.describe()[-1].endswith("so no label is given.")


def test_the_line_says_what_it_takes_and_gives_the_map_back(user):
    user.open("kernels")
    user.turn_to("Feature maps")
    user.open("kernels", feature_map="typed", phi="x1*x2, x2")
    user.place(*XOR)
    notices = []
    user.view.notified.connect(lambda text, _is_problem: notices.append(text))
    user.control("on_a_line").click()
    (notice,) = notices
    assert notice.startswith("Your points have lost their x₂. Your φ needs x₂")
    assert notice.endswith("Z undoes that.")
    user.control("on_a_line").click()
    assert user.view.state.phi == "x1*x2, x2"


@pytest.mark.parametrize("mark", ["^T", "ᵀ", "^{T}", r"^\top", "'", " ^ ⊤"])
def test_a_map_may_be_transposed(mark):
    assert Features(f"[1, sqrt2 x, x^2]{mark}")([[2]], [[3]])[0, 0] == pytest.approx(7**2)
