"""Age beside salary."""

import statistics

import numpy as np
import pytest

from statlearn_app.drawing.shapes import Curve, Region
from support import age_and_salary


def open_table(user, tmp_path, X, y):
    path = tmp_path / "people.csv"
    rows = (f"{age},{salary},{label}\n" for (age, salary), label in zip(X, y, strict=True))
    path.write_text("age,salary,bought\n" + "".join(rows))
    user.open_file(path)


@pytest.mark.sample(1)
@pytest.mark.parametrize("lab", ["perceptron", "margins", "kernels"])
def test_the_lab_offers_to_standardise_and_undo_takes_it_back(user, tmp_path, lab):
    offer, (X, y) = user.open(lab).scale_offer, age_and_salary(1, 20)
    assert not offer.isVisible()
    open_table(user, tmp_path, X, y)
    ratio = statistics.pstdev(X[:, 1]) / statistics.pstdev(X[:, 0])
    assert offer.isVisible()
    assert f"<b>salary</b> has about {round(ratio, -2):,.0f} times" in offer.label.markup
    user.push(offer.button)
    assert user.points.xy == pytest.approx((X - X.mean(axis=0)) / X.std(axis=0), abs=1e-6)
    assert not offer.isVisible()
    user.press("Ctrl+Z")
    user.wait()
    assert np.array_equal(user.points.xy, X) and offer.isVisible()


def test_small_numbers_get_the_offer_from_a_file_but_not_when_clicked(user, tmp_path):
    offer = user.open("margins").scale_offer
    X, y = [[0.01, 1], [0.02, 3], [0.04, -2]], [1, 1, -1]
    user.place(X, y)
    assert not offer.isVisible()
    user.place([[25, 30_000], [40, 52_000], [58, 41_000]], y)
    assert offer.isVisible()
    open_table(user, tmp_path, X, y)
    assert offer.isVisible()


def test_a_machine_short_of_its_optimum_draws_no_boundary(user, monkeypatch):
    user.open_initial("kernels", kernel="linear")
    assert user.shapes(Curve, name="boundary")
    monkeypatch.setattr("statlearn_app.labs.kernels.svm.analysis.MOST_WORK", 10)
    monkeypatch.setattr("statlearn_app.labs.kernels.svm.analysis.MOST_STEPS", 100)
    user.place(*age_and_salary(1, 60))
    assert "optimum was not reached" in user.verdict
    assert not user.shapes(Curve) and not user.shapes(Region)
