import dataclasses
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtTest import QTest
from sklearn.svm import SVC

from statlearn_app.drawing.shapes import Curve, Region, Rings, Segments, Text
from statlearn_app.labs.kernels.backprop.panel import NetworkDiagram
from statlearn_app.labs.kernels.words.panel import WordMatrix
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.plot.heat_map import HeatMap
from statlearn_app.widgets.plot.painting import text_size
from statlearn_app.widgets.plot.plane import Plane
from statlearn_core.experiments import datasets
from support import XOR


def test_errors_rings_and_curves_agree_with_scikit_learn(user):
    view = user.open_initial("kernels")
    user.example("Clouds with label noise")
    xy, labels, held = user.points.xy, user.points.labels, view.state.held
    theirs = SVC(gamma=0.5, tol=1e-7).fit(xy[~held], labels[~held])
    wrong = theirs.predict(xy) != labels
    assert f"({wrong[~held].sum()} of {(~held).sum()})" in user.verdict
    assert f"({wrong[held].sum()} of {held.sum()})" in user.verdict
    bound = np.isclose(abs(theirs.dual_coef_[0]), 1)
    assert len(user.shapes(Rings, legend="past the edge")[0].xy) == bound.sum()
    assert len(user.shapes(Rings, legend="support vector")[0].xy) == len(bound)
    assert f"{(~bound).sum()} on the margin’s edge and {bound.sum()} past it" in user.verdict
    for name, level in (("boundary", 0), ("margin", 1)):
        curve = user.shapes(Curve, name=name)[0].points
        assert theirs.decision_function(curve[~np.isnan(curve[:, 0])]) == pytest.approx(
            level, abs=0.02
        )


def test_linear_slacks_end_on_the_margin(user):
    view = user.open_initial("kernels", kernel="linear")
    ends = user.shapes(Segments, legend="slack")[0].ends
    assert abs(view.lab.result.machine.decision_function(ends)) == pytest.approx(1)


def test_the_kernel_perceptron_steps_with_its_gram_row_lit(user):
    user.open_initial("kernels", page="perceptron", kernel="polynomial", degree=2, gamma=1.0)
    user.example("XOR")
    assert user.verdict.startswith("The kernel perceptron separates the points in")
    user.press("Home", "Right", "Right")
    user.wait()
    assert user.part(HeatMap).block.lit == 1
    assert user.part(HeatMap).numbers[1] == ["1", "4", "1", "4"]
    assert "−10 ≤ 0" in user.words  # −K(A, B) − R², with R² = 9


def test_the_network_is_stepped_by_epoch(user):
    user.open_initial("kernels", page="network")
    assert len(user.shapes(Region, colour="best")) == 6
    trained = user.verdict
    user.press("Home", "Right")
    assert "After 1 epoch " in user.verdict
    user.press("End")
    assert user.verdict == trained
    user.control("seed").roll.trigger()
    assert user.verdict != trained


@pytest.mark.sample(1)
@pytest.mark.parametrize(("example", "map_"), [("Rings", "(x₁²"), ("XOR", "(x₁ +")])
def test_a_map_makes_a_curve_straight(user, example, map_):
    user.open_initial("kernels", page="lift")
    user.example(example)
    user.choose(user.control("feature_map"), map_)
    assert user.verdict.startswith("After the map, a straight line separates")
    x, y = user.shapes(Curve)[0].points.T
    lifted = (x * x, y * y) if example == "Rings" else (x + y, x * y)
    a, b, c = user.part(Plane, "The points after the map").picture[2].sides[0]
    assert np.nanmax(abs(a * lifted[0] + b * lifted[1] + c)) < 0.01


MOONS = datasets.moons(1, 30)
ODD_SETS = {
    "no points": ([], [], "Click to place"),
    "one label": ([[0, 0], [1, 1]], [1, 1], "Only one label"),
    "twins": ([[1, 1], [1, 1], [2, 0]], [1, -1, 1], "at one place"),
    "huge": (MOONS[0] * 1e6, MOONS[1], ""),
    "far": (MOONS[0] + 1e6, MOONS[1], ""),
    "tiny": (MOONS[0] * 1e-6, MOONS[1], ""),
}


@pytest.mark.sweep
@pytest.mark.parametrize("name", ODD_SETS)
def test_odd_sets_get_an_answer_from_every_learner(user, name):
    user.open_initial("kernels")
    xy, labels, words = ODD_SETS[name]
    user.place(xy, labels)
    learners = [
        (page, kernel)
        for page in ("perceptron", "svm")
        for kernel in ("linear", "polynomial", "rbf")
    ]
    for page, kernel in [*learners, ("network", "rbf"), ("lift", "rbf")]:
        user.open("kernels", page=page, kernel=kernel)
        user.window.grab()
        assert words in user.verdict and user.view.lab.result is not None
        if name in ("huge", "tiny") and kernel == "rbf" and page in ("perceptron", "svm"):
            assert "try γ near" in user.verdict


def test_too_many_points_are_offered_a_sample(user):
    user.open_initial("kernels")
    user.place(*datasets.moons(1, 6000))
    assert "up to 5,000 points" in user.verdict
    user.push(user.button("Keep a sample"))
    assert len(user.points) == 5000 and "Training error" in user.verdict


def test_points_are_sent_between_labs(user):
    user.open_initial("kernels")
    sent = user.points
    user.window.menus.senders["perceptron"].trigger()
    assert (user.window.labs.lab_id, user.points) == ("perceptron", sent)
    assert user.outcome.startswith("Not separable")


@pytest.mark.sample(1)
@pytest.mark.parametrize(("xy", "kernel"), [(XOR[0], "linear"), ([[1, 1]] * 4, "rbf")])
def test_a_score_that_cancels_draws_no_boundary(user, xy, kernel):
    user.open_initial("kernels", page="perceptron", kernel=kernel)
    user.place(np.array(xy) * 0.7, XOR[1])
    assert "cannot converge" in user.verdict
    assert not len(user.shapes(Curve, name="boundary")[0].points)


@pytest.mark.sweep
def test_typed_words_are_classified_and_an_entry_is_explained(user):
    user.open_initial("kernels", page="words")
    fields = [*map(user.control, ("positive_words", "negative_words", "new_word"))]
    matrix = user.part(WordMatrix)
    for field, text in zip(fields, ("banana $x_1", "bread", "ananas"), strict=True):
        user.type(field, text)
    assert user.verdict.startswith("Both learners label “ananas” +1")
    assert user.part(Table, "Shared substrings").describe()[2:] == [
        "  ana | 2 | 2 | 4",
        "  nan | 1 | 1 | 1",
    ]
    user.press("Down", "Down", "Left")
    assert "K(bread, bread) = 3" in user.words.splitlines()
    QTest.mouseMove(matrix, matrix.place_of((0, 0)).toPoint())
    assert "K(banana, banana) = 6" in user.words.splitlines()
    assert r"\$x\_1 & 0 & 2" in matrix.as_latex()
    user.type(fields[2], "two words")
    assert fields[2].problem == "Type one word here, not 2."
    assert fields[2].text() == "two words"


def test_one_step_shows_each_number_only_once_it_is_known(user):
    view = user.open_initial("kernels", page="network", network_detail="step")
    view.setFocus()

    def written():
        return "".join(user.part(NetworkDiagram).describe())

    for known in ("h₁ ≈", "f ≈", "L ≈", "δ ≈", "δ₁ ≈", "∂L/∂w₁,₁", "new w₁,₁"):
        assert known not in written()
        user.press("Right")
        assert known in written()
    user.press("Down", "PgDown")
    assert "new w₂,₁" in written() and "loss has fallen" in user.verdict
    assert view.clicker_stops().at == view.clicker_stops().last
    assert b"v\xe2\x82\x86," in view.exports["step.csv"]()


def test_a_click_follows_a_point_through_the_map_and_sums_a_row_of_the_gram_matrix(user):
    user.open("kernels", page="lift")
    user.place([[0, 1], [-3, 2]], [1, -1])
    user.click((-3, 2))
    user.wait()
    assert "sends B from (−3, 2) to (9, 4)" in user.verdict
    user.open("kernels", page="perceptron")
    matrix = user.part(HeatMap)
    QTest.mouseClick(matrix, Qt.MouseButton.LeftButton, pos=matrix.cell(1, 0).center().toPoint())
    assert "Row B gives its score" in user.words


@pytest.mark.parametrize("beat", [6, 7])
def test_no_number_of_a_narrow_network_covers_another_or_is_cut(user, beat):
    user.open("kernels", page="network", network_detail="step", units=6, beat=beat)
    diagram = user.part(NetworkDiagram).diagram
    width, height = 24 * diagram.usual_em, 26 * diagram.usual_em
    boxes = []
    for text in dataclasses.replace(diagram, width=width, height=height).picture():
        if isinstance(text, Text):
            across, up = (text.scale * side for side in text_size(text.text, text.bold))
            boxes.append(QRectF(text.at[0] - across / 2, text.at[1] - up / 2, across, up))
    assert len(boxes) > 20 and all(QRectF(0, 0, width, height).contains(box) for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
