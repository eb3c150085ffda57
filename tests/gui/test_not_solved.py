"""A solver that refuses is no crash: the lab says so, and draws no answer."""

import pytest
from msgspec.structs import replace

from statlearn_app.drawing.shapes import Curve, Region
from statlearn_app.labs.overfitting.cross_validation import page as folds
from statlearn_core.arrays import NotSolved
from statlearn_core.theory import bounds


def refuse(*_arguments):
    raise NotSolved("the answer failed its check")


@pytest.mark.sample(1)
@pytest.mark.parametrize("lab", ["shattering", "perceptron", "pac", "overfitting", "experiments"])
def test_an_analysis_that_is_refused_midway_shows_none_of_its_parts(user, lab, monkeypatch):
    view = user.open(lab, **({"position": None} if lab == "perceptron" else {}))
    solved, analyse = user.verdict, view.model.analyse

    def refusing(state, previous):
        yield from analyse(state, previous)
        refuse()

    with monkeypatch.context() as patch:
        patch.setattr(view.model, "analyse", refusing)
        view.lab.analyse()
        assert user.verdict.startswith("Not solved.") and user.outcome == user.verdict
        assert view.result is None
        figures = [figure for figure in view.figures if hasattr(figure, "picture")]
        assert figures and not any(
            isinstance(shape, Curve | Region) for figure in figures for shape in figure.picture
        )
    view.lab.analyse()
    assert user.verdict == solved


def test_a_fit_that_is_refused_while_it_is_drawn(user, monkeypatch):
    view = user.open("overfitting", page="validation")
    with monkeypatch.context() as patch:
        patch.setattr(folds, "fitted_curve", refuse)
        view.browse(fold=1)
        assert user.verdict.startswith("Not solved.") and not user.shapes(Curve)
    view.document.show(replace(view.state, fold=2))
    assert "picks degree" in user.verdict and user.shapes(Curve)


@pytest.mark.parametrize(("unknown", "formula"), [("epsilon", "epsilon"), ("delta", "ln_delta")])
def test_the_calculator_checks_an_epsilon_or_a_delta_too(user, monkeypatch, unknown, formula):
    bound = type(bounds.BOUNDS["hoeffding"])
    right = getattr(bound, formula)
    monkeypatch.setattr(bound, formula, lambda *given: right(*given) * 2)
    user.open("pac", bound="hoeffding", unknown=unknown, n=5000)
    assert user.verdict.startswith("Not solved.")
