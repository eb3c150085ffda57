"""What the pages of the SVM lab say, against working by hand and scikit-learn."""

import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.svm import SVC

from labs.judging import showing, verdict_on
from statlearn_app.contract import parts as ui
from statlearn_app.contract.openings import turned_to
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Bars, Rings, Text
from statlearn_app.labs.kernels.examples import EXAMPLES
from statlearn_app.labs.kernels.lab import LAB
from statlearn_app.text.markup import plain
from statlearn_core.experiments import datasets
from support import XOR

PAGES = {page.title: page for page in LAB.pages}
TWO = PointSet.of([[0, 0], [2, 0]], [-1, 1])


def opened(title, **fields):
    return replace(LAB.opening(PAGES[title]), **fields)


def said(title, **fields):
    return verdict_on("kernels", opened(title, **fields))


def in_side(title, kind, now):
    return [part for part in PAGES[title].side(now).within() if isinstance(part, kind)]


def test_the_svm_opens_on_a_street_that_three_points_hold():
    points = opened("SVM").points
    theirs = SVC(kernel="linear", C=1e6).fit(points.xy, points.labels)
    assert sorted(theirs.support_) == [0, 1, 2]
    assert said("SVM").lines[0] == "The widest margin is held by 3 support vectors."


@pytest.mark.parametrize(
    ("title", "fields", "headline"),
    [
        # The hard margin of two points 2 apart has α = 1/2, so only a smaller C gives slack.
        ("SVM", {"C": 0.5}, "The widest margin is held by 2 support vectors."),
        ("SVM", {"C": 0.4}, "The soft margin is held by 2 support vectors."),
        ("Soft margin", {"C": 0.5}, "At C = 0.5, no point violates the margin."),
        ("Soft margin", {"C": 0.4}, "At C = 0.4, the SVM lets 2 points violate the margin."),
        ("Soft margin", {"hard": True}, "A hard margin lets no point violate it."),
        # By symmetry, the best w for XOR is 0.
        ("SVM", {"points": PointSet.of(*XOR)}, "No boundary pays off"),
        ("Soft margin", {"points": PointSet.of(*XOR)}, "No boundary pays off"),
    ],
)
def test_a_margin_is_called_soft_only_where_a_point_has_slack(title, fields, headline):
    assert said(title, **{"points": TWO, "hard": False, **fields}).text.startswith(headline)


@pytest.mark.parametrize(
    "fields", [{}, {"C": 0.02}, {"points": PointSet.of(*datasets.moons(2, 60)), "kernel": "rbf"}]
)
def test_the_slacks_are_those_of_scikit_learn(fields):
    state = opened("Soft margin", **fields)
    points, now = state.points, showing("kernels", state)
    theirs = SVC(kernel=state.kernel, gamma=0.5, C=state.C, tol=1e-9).fit(points.xy, points.labels)
    slacks = 1 - points.labels * theirs.decision_function(points.xy)
    order = np.argsort(-slacks)[: (slacks > 1e-4).sum()]
    assert f"lets {len(order)} points violate" in PAGES["Soft margin"].verdict(now).text
    (chart,), (label,) = (in_side("Soft margin", kind, now) for kind in (ui.Chart, ui.Label))
    (bars,) = (shape for shape in chart.spec.picture if isinstance(shape, Bars))
    assert bars.heights == pytest.approx(slacks[order], abs=1e-4)
    names = [shape.text for shape in chart.spec.picture if isinstance(shape, Text)]
    assert names == ([*map(points.name, order)] if len(order) <= 8 else [])
    assert f"Σ ξ ≈ {slacks[order].sum():.2f}".rstrip("0") in plain(label.markup)
    assert f"{len(theirs.support_) - len(order)} on the margin’s edge" in plain(label.markup)


@pytest.mark.parametrize("example", EXAMPLES[:7], ids=lambda example: example.title)
def test_a_legend_has_at_most_four_entries_and_nothing_is_greyed(example):
    for hard in (False, True):
        state = opened("SVM", points=example.points(), held_out=0.25, hard=hard)
        now = showing("kernels", state)
        shapes = PAGES["SVM"].picture(now).picture
        assert sum(bool(shape.legend) and not shape.on_curve for shape in shapes) <= 4
        fields = in_side("SVM", ui.Field, now)
        assert all(one.enabled for one in fields)
        assert ("C" in [one.name for one in fields]) != hard


def test_the_kernel_perceptron_takes_as_many_updates_as_by_hand():
    points = opened("Kernel perceptron").points
    gram, y, alpha = (1 + points.xy @ points.xy.T) ** 2, points.labels, np.zeros(8, int)
    for at in [*range(8)] * 20:
        alpha[at] += y[at] * (alpha * y) @ (gram[at] + gram.max()) <= 0
    headline = f"The kernel perceptron separates the points in {alpha.sum()} updates."
    assert said("Kernel perceptron").lines[0] == headline
    assert said("Kernel perceptron", position=1).text.startswith(
        f"So far the kernel perceptron has made 1 update. It will converge after {alpha.sum()} "
    )


@pytest.mark.parametrize(
    ("kernel", "worked"),
    [("polynomial", "= −1·1 + 1·4 + 0 = 3"), ("rbf", "≈ −1·0.3679 + 1·1 + 0 ≈ 0.6321")],
)
def test_a_picked_row_of_the_gram_matrix_is_summed(kernel, worked):
    """Each point is a mistake once, so b = 0. K(A, B) is (1 + 0)², or else e⁻¹."""
    points = PointSet.of([[1, 0], [0, 1]] if kernel == "polynomial" else [[0, 0], [1, 0]], [-1, 1])
    now = showing("kernels", opened("Kernel perceptron", points=points, kernel=kernel))

    def beside(kind):
        parts = PAGES["Kernel perceptron"].picture(now).beside.within()
        return [part for part in parts if isinstance(part, kind)][-1]

    beside(ui.HeatMap).pick(1)
    block = beside(ui.HeatMap).block
    assert (block.lit, [cell.text for cell in block.above["α"]]) == (1, ["1", "1"])
    assert plain(beside(ui.Label).markup) == f"Row B gives its score, f = Σ y·α·K + b {worked}"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"kernel": "linear"}, "cannot converge on these points"),
        ({"degree": 1}, "has not converged in 5,000 updates. That alone does not prove"),
    ],
)
def test_the_kernel_perceptron_is_said_to_fail_for_good_only_where_that_is_proved(fields, words):
    assert words in said("Kernel perceptron", **fields).text


@pytest.mark.parametrize(("units", "separates"), [(1, False), (3, True)])
def test_the_network_counts_the_points_that_it_gets_wrong(units, separates):
    state = opened("Neural network", units=units)
    now, xy = showing("kernels", state), state.points.xy
    *weights, offset = now.result.training.history[-1]
    w1, w2, b, v = np.reshape(weights, (-1, 4)).T
    x = (xy - xy.mean(axis=0)) / (xy - xy.mean(axis=0)).std()
    wrong = (state.points.labels * (np.tanh(x @ [w1, w2] + b) @ v + offset) <= 0).sum()
    ending = "separates the points." if separates else f"gets {wrong} points wrong."
    assert (wrong == 0) == separates
    assert PAGES["Neural network"].verdict(now).lines[0].endswith(ending)
    assert "at random" in said("Neural network", units=units, epoch=0).text


def test_the_map_opens_where_it_works_and_follows_a_selected_point():
    assert said("Feature maps").tone == "good"
    state = opened("Feature maps", points=PointSet.of([[0, 1], [-3, 2]], [1, -1]))
    now = showing("kernels", state, selection=(1,))
    assert "sends B from (−3, 2) to (9, 4)" in PAGES["Feature maps"].verdict(now).text
    plane = PAGES["Feature maps"].picture(now).beside
    assert [s.xy.tolist() for s in plane.picture if isinstance(s, Rings)] == [[[9, 4]]]


@pytest.mark.parametrize(("beat", "columns"), [(0, 2), (5, 2), (6, 3), (7, 4), (None, 4)])
def test_the_table_of_weights_has_no_empty_column(beat, columns):
    now = showing("kernels", opened("Backpropagation", beat=beat))
    (table,) = in_side("Backpropagation", ui.Table, now)
    assert (len(table.rows.headers), table.rows.count) == (columns, 3 * 4 + 1)
    assert all(cell.text for at in range(13) for cell in table.rows.cells(at))
    assert [table.choose(at).fields["unit"] for at in (3, 4, 12)] == [0, 1, 2]


@pytest.mark.parametrize(
    ("left", "change"), [("Soft margin", {"C": 5.0}), ("Backpropagation", {"beat": 2})]
)
def test_a_setting_of_one_page_is_kept_and_does_not_cost_another_its_example(left, change):
    there = turned_to(LAB, opened(left, **change), PAGES["Kernel perceptron"])
    assert there == opened("Kernel perceptron", **change, **other_detail(left))
    assert turned_to(LAB, there, PAGES[left]) == opened(left, **change)


def other_detail(title):
    return {name: value for name, value in PAGES[title].where.items() if name != "page"}


def test_a_setting_that_two_pages_share_keeps_the_points_that_it_was_chosen_for():
    state = opened("Soft margin", C=5.0)
    assert turned_to(LAB, state, PAGES["SVM"]) == replace(state, **PAGES["SVM"].where)
