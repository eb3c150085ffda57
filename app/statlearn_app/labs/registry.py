"""The labs, in the order of their tabs. Each is imported when it is first opened."""

from collections.abc import Mapping
from importlib import import_module
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from statlearn_app.contract import handover
from statlearn_core import InputError

if TYPE_CHECKING:
    from statlearn_app.contract.goal import AnyGoal
    from statlearn_app.contract.lab import LabModel
    from statlearn_app.contract.ties import Ties
    from statlearn_app.labkit.view import AnyLabView


class Entry(NamedTuple):
    title: str
    takes_points: bool = False  # labelled ones
    takes: tuple[type, ...] = ()  # what else other labs can hand to it


LABS = {
    "shattering": Entry("Shattering", takes_points=True),
    "perceptron": Entry("Perceptron", takes_points=True, takes=(handover.MappedPoints,)),
    "pac": Entry("PAC calculator", takes=(handover.VcDimension,)),
    "margins": Entry("Margins", takes_points=True),
    "kernels": Entry("SVM and beyond", takes_points=True),
    "overfitting": Entry("Overfitting", takes=(handover.SrmTest,)),
    "experiments": Entry(
        "Experiments",
        takes=(
            handover.ConjunctionTest,
            handover.RectangleTest,
            handover.CoinTest,
            handover.IntervalTest,
        ),
    ),
}
LAB_FOR_PAIRS = "overfitting"
LAB_FOR_A_LINE = "kernels"  # it takes labelled points of one feature, as well as of two
LAB_FOR_DATA = "perceptron"  # it alone takes any number of features


def lab_for_points(in_front: str) -> str:
    return in_front if LABS[in_front].takes_points else LAB_FOR_DATA


def taker_of(handed: object) -> str:
    return next(lab for lab, entry in LABS.items() if isinstance(handed, entry.takes))


def model_of(lab: str) -> "LabModel[Any]":
    if lab not in LABS:
        raise InputError(f"there is no lab called {lab[:40]!r}")
    model: LabModel[Any] = import_module(f"statlearn_app.labs.{lab}.lab").LAB
    return model


def goals_of(lab: str) -> "Mapping[str, AnyGoal]":
    return model_of(lab).goals


def ties_of(lab: str, state: Any) -> "Ties[Any, Any]":
    """Those of the page that this state shows."""
    return model_of(lab).page_of(state).ties


def create(lab: str) -> "AnyLabView":
    model = model_of(lab)
    usual = "canvas_view.CanvasView" if model.has_canvas else "view.LabView"
    view: AnyLabView = resolve_name(model.view or f"statlearn_app.labkit.{usual}")(model)
    return view
