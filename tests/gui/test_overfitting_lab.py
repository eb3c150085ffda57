import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QTabBar

from statlearn_app.drawing.description import picture_words
from statlearn_app.drawing.shapes import Curve, Rings
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.typeset.labels import FittedLabel


def test_a_drawn_parabola_of_years_follows_the_degree(user):
    user.open("overfitting")
    user.place([[2000 + k, 1e5 * k * k] for k in range(6)])
    user.type(user.control("degree").field, "2")
    assert user.verdict.startswith("Degree 2 looks right") and "training error 0." in user.verdict
    assert "y ≈ 100000(x − 2002.5)² + 500000(x − 2002.5) + 625000" in user.words
    x, y = user.shapes(Curve, legend="degree 2")[0].points.T
    assert y == pytest.approx(1e5 * (x - 2000) ** 2, abs=1e-3)
    user.click((2002.5, 2e6))
    assert user.points.xy[-1] == pytest.approx((2002.5, 2e6), rel=0.005)
    user.type(user.control("degree").field, "7")
    assert "not determined" in user.verdict and "and has 7" in user.verdict


def test_resamples_are_overlaid_and_clearing_forgets_the_source(user):
    user.open("overfitting", degree=3)
    user.control("resamples").click()
    assert len(user.shapes(Curve, colour="border")) == 20 and "true error" in user.verdict
    user.press("Ctrl+Backspace")
    for place in ((0.1, 0), (0.3, 0.5), (0.5, 1), (0.7, -1), (0.9, 0)):
        user.click(place)
    assert "source of these points is unknown" in user.verdict


def test_each_point_is_held_out_once(user):
    user.open("overfitting", page="validation", degree=3)
    assert user.verdict.startswith("5-fold cross-validation picks degree")
    held = []
    for _ in range(5):
        user.press("Right")
        held += user.shapes(Rings, legend="held out")[0].xy.tolist()
    assert sorted(held) == sorted(user.points.xy.tolist())
    user.control("leave_one_out").click()
    assert user.verdict.startswith("Leave-one-out")
    user.type(user.control("folds").field, "4")
    assert user.verdict.startswith("4-fold") and not user.control("leave_one_out").isChecked()


def test_a_click_on_a_round_holds_its_fold_out(user):
    view = user.open("overfitting", page="validation", degree=3)
    chart = user.part(Chart, "Rounds")
    for height, fold in ((-0.1, 1), (-0.7, 4), (-0.99, 5), (-1.1, 0)):
        user.drag_pixels(chart, chart.widget_position((0.5, height)).toPoint())
        assert view.state.fold == fold


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    "xy", [[], [[1, 1]], [[1, 1], [1, 2]], [[0, 0], [1, 0]], [[-1e12, 1e12], [0, 0], [1e-9, 1]]]
)
def test_odd_sets_get_a_sentence(user, xy):
    for page in ("fit", "validation"):
        user.open("overfitting", page=page, degree=1, resamples=True)
        user.place(xy)
        user.press("Right")
        user.window.grab()
        assert user.verdict and "undefined" not in user.verdict


@pytest.mark.sweep
def test_srm_from_vacuous_to_a_hundred_thousand(user):
    user.open("overfitting", page="srm")
    user.type(user.control("n").field, "10")
    assert "No k has a guarantee below 1" in user.verdict and "guarantees nothing" in user.verdict
    assert "a guarantee up here says nothing" in picture_words(
        user.part(Chart, "Errors by k").picture
    )
    user.type(user.control("n").field, "100000")
    assert "picks 3 intervals" in user.verdict
    curves = {
        shape.legend: np.array(shape.points)[:, 1]
        for shape in user.part(Chart, "Errors by k").picture
        if isinstance(shape, Curve)
    }
    k, n = np.arange(1, 21), 100_000
    phi = np.sqrt((2 * k * (np.log(n / k) + 1) + np.log(4 * 20 / 0.05)) / n)
    assert curves["guarantee"] == pytest.approx(curves["training error"] + phi)


def test_a_file_opens_as_x_and_y(user, tmp_path):
    user.open("overfitting", degree=1)
    (tmp_path / "xy.csv").write_text("0,0\n1,1\n2,0\n")
    user.window.files.open(tmp_path / "xy.csv")
    assert "training error 0.222" in user.verdict


def test_a_penalty_reaches_the_drawn_fit_and_too_small_a_one_is_refused(user):
    view = user.open("overfitting", degree=1)
    user.place([[-1, 1], [0, 1], [1, 7]])
    user.type(user.control("ridge").field, "1")
    x, y = user.shapes(Curve, legend="degree 1 with λ = 1")[0].points.T
    assert y == pytest.approx(3 + 2 * x) and "training error 2.67" in user.verdict
    user.type(user.control("ridge").field, "1e-12")
    assert "lost in rounding" in user.control("ridge").field.problem and view.state.ridge == 1


@pytest.mark.sweep
def test_every_page_fits_an_old_projector_and_exports_its_numbers(user, tmp_path):
    view = user.open("overfitting", repeated_size=20, k=1, degree=3)
    user.window.menus.choose_theme("projector")
    user.window.resize(1024, 738)
    heads = set()
    for page in view.model.pages:
        view.browse(**page.where)
        user.wait()
        assert user.window.grab().width() == 1024
        assert all(label.fits for label in user.parts(FittedLabel))
        assert all(bar.sizeHint().width() <= bar.width() for bar in user.parts(QTabBar))
        saved = user.export("numbers", tmp_path / f"{page.name}.csv")
        head, *rows = saved.read_text("utf-8-sig").splitlines()
        assert len(rows) >= 10
        heads.add(head)
    assert len(heads) == 6


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("where", "name", "across", "field", "value"),
    [
        ({"degree": 3}, "Errors by degree", 7, "degree", 7),
        ({"page": "validation", "degree": 3}, "Errors by degree", 9, "degree", 9),
        ({"fit_topic": "learning"}, "Errors by n", np.log10(12), "size", 12),
        ({"page": "srm"}, "Errors by k", 8, "k", 8),
        ({"page": "srm", "srm_topic": "gap", "k": 1}, "Largest gap", np.log10(15), "n", 15),
    ],
)
def test_a_click_on_a_chart_sets_what_its_axis_shows(user, where, name, across, field, value):
    view = user.open("overfitting", **where)
    before, chart = view.state, user.part(Chart, name)
    user.drag_pixels(chart, chart.widget_position((across, chart.spec.up.low)).toPoint())
    assert view.state == replace(before, **{field: value})
    user.press("Ctrl+Z")
    assert view.state == before


@pytest.mark.sweep
def test_new_points_turn_to_a_page_that_can_speak_of_them(user):
    view = user.open("overfitting", fit_topic="learning")
    user.example("Parabola")
    assert view.page.title == "Learning curves"
    user.place([[0, 0], [1, 1]])
    assert view.page.title == "Polynomial fit"
    for section, title in (("Cross-validation",) * 2, ("Structural risk", "Polynomial fit")):
        user.turn_to(section)
        user.place([[0, len(section)], [1, 1]])
        assert view.page.title == title
