import numpy as np
import pytest
from PySide6.QtWidgets import QTabBar

from statlearn_app.drawing.shapes import Curve, Rings
from statlearn_app.labs.overfitting.state import TOPICS
from statlearn_app.widgets.typeset.labels import FittedLabel


def test_a_drawn_parabola_of_years_follows_the_degree(user):
    view = user.open("overfitting")
    user.place([[2000 + k, 1e5 * k * k] for k in range(6)])
    user.type(view.degree.field, "2")
    assert user.verdict.startswith("Degree 2: training error 0,")
    assert "y ≈ 100000(x − 2002.5)² + 500000(x − 2002.5) + 625000" in view.equation.markup
    x, y = user.shapes(Curve, legend="degree 2")[0].points.T
    assert y == pytest.approx(1e5 * (x - 2000) ** 2, abs=1e-3)
    user.click((2002.5, 2e6))
    assert user.points.xy[-1] == pytest.approx((2002.5, 2e6), rel=0.005)
    user.type(view.degree.field, "7")
    assert "not determined" in user.verdict and "and has 7" in user.verdict


def test_resamples_are_overlaid_and_clearing_forgets_the_source(user):
    view = user.open("overfitting")
    view.resamples.click()
    assert len(user.shapes(Curve, colour="border")) == 20 and "true error" in user.verdict
    user.press("Ctrl+Backspace")
    for place in ((0.1, 0), (0.3, 0.5), (0.5, 1), (0.7, -1), (0.9, 0)):
        user.click(place)
    assert "source of these points is unknown" in user.verdict


def test_each_point_is_held_out_once(user):
    view = user.open("overfitting", page="validation")
    assert user.verdict.startswith("5-fold cross-validation picks degree")
    held = []
    for _ in range(5):
        user.press("Right")
        held += user.shapes(Rings, legend="held out")[0].xy.tolist()
    assert sorted(held) == sorted(user.points.xy.tolist())
    view.leave_one_out.click()
    assert user.verdict.startswith("Leave-one-out")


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


def test_srm_from_vacuous_to_a_hundred_thousand(user):
    view = user.open("overfitting", page="srm")
    user.type(view.n.field, "10")
    assert "SRM's bounds are all vacuous" in user.verdict
    assert sum(shape.legend == "vacuous" for shape in view.risks.picture) == 20
    user.type(view.n.field, "100000")
    assert "SRM picks k = 3" in user.verdict
    curves = {
        shape.legend: np.array(shape.points)[:, 1]
        for shape in view.risks.picture
        if isinstance(shape, Curve)
    }
    assert curves["their sum"] == pytest.approx(curves["training error"] + curves["Φ"])


def test_a_file_opens_as_x_and_y(user, tmp_path):
    user.open("overfitting", degree=1)
    (tmp_path / "xy.csv").write_text("0,0\n1,1\n2,0\n")
    user.window.files.open(tmp_path / "xy.csv")
    assert "training error 0.222" in user.verdict


def test_a_penalty_reaches_the_drawn_fit_and_too_small_a_one_is_refused(user):
    view = user.open("overfitting", degree=1)
    user.place([[-1, 1], [0, 1], [1, 7]])
    user.type(view.ridge.field, "1")
    x, y = user.shapes(Curve, legend="degree 1 with λ = 1")[0].points.T
    assert y == pytest.approx(3 + 2 * x) and "training error 2.67" in user.verdict
    user.type(view.ridge.field, "1e-12")
    assert "lost in rounding" in view.ridge.field.problem and view.state.ridge == 1


def test_every_topic_fits_an_old_projector_and_exports_its_numbers(user):
    view = user.open("overfitting", repeated_size=20, k=1)
    user.window.menus.choose_theme("projector")
    user.window.resize(1024, 738)
    heads = set()
    for page, topics in TOPICS.items():
        for topic in topics:
            view.browse(page=page, **{f"{page}_topic": topic})
            user.wait()
            assert user.window.grab().width() == 1024
            assert all(one.fits for one in view.findChildren(FittedLabel) if one.isVisible())
            for bar in (bar for bar in view.findChildren(QTabBar) if bar.isVisible()):
                assert bar.sizeHint().width() <= bar.width()
            head, *rows = view.exports["numbers.csv"]().decode("utf-8-sig").splitlines()
            assert view.save.isEnabled() and len(rows) >= 10
            heads.add(head)
    assert len(heads) == 6
