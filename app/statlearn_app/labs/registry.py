"""The labs, in the order of their tabs. Each is imported when it is first opened."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from statlearn_app.contract import handover
from statlearn_core import InputError

if TYPE_CHECKING:
    from statlearn_app.contract.goal import AnyGoal
    from statlearn_app.contract.model import LabModel
    from statlearn_app.contract.ties import Ties
    from statlearn_app.labkit.lab_view import LabView


class Entry(NamedTuple):
    title: str
    takes_points: bool = False  # labelled ones
    takes: tuple[type, ...] = ()  # what else other labs can hand to it


LABS = {
    "shattering": Entry("Shattering", takes_points=True),
    "perceptron": Entry("Perceptron", takes_points=True),
    "pac": Entry("PAC calculator", takes=(handover.VcDimension,)),
    "margins": Entry("Margins", takes_points=True),
    "kernels": Entry("Beyond lines", takes_points=True),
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
LAB_FOR_DATA = "perceptron"  # it alone takes any number of features


def lab_for_points(in_front: str) -> str:
    return in_front if LABS[in_front].takes_points else LAB_FOR_DATA


def taker_of(handed: object) -> str:
    return next(lab for lab, entry in LABS.items() if isinstance(handed, entry.takes))


@cache
def _has_pages(lab: str) -> bool:  # TRANSITIONAL
    return find_spec(f"statlearn_app.labs.{lab}.lab") is not None


def model_of(lab: str) -> "LabModel[Any, Any]":
    if lab not in LABS:
        raise InputError(f"there is no lab called {lab[:40]!r}")
    if _has_pages(lab):
        return import_module(f"statlearn_app.labs.{lab}.lab").LAB  # type: ignore[no-any-return]
    model: LabModel[Any, Any] = import_module(f"statlearn_app.labs.{lab}.model")
    return model


def goals_of(lab: str) -> "Mapping[str, AnyGoal]":
    model: Any = model_of(lab)
    if _has_pages(lab):
        return model.goals  # type: ignore[no-any-return]
    goals: Mapping[str, AnyGoal] = import_module(f"statlearn_app.labs.{lab}.goals").GOALS
    return goals


def ties_of(lab: str, state: Any) -> "Ties[Any, Any]":
    """Those of the page that this state shows."""
    model: Any = model_of(lab)
    if _has_pages(lab):
        return model.page_of(state).ties  # type: ignore[no-any-return]
    ties: Ties[Any, Any] = import_module(f"statlearn_app.labs.{lab}.ties").TIES.on(state)
    return ties


def create(lab: str) -> "LabView[Any, Any]":
    model: Any = model_of(lab)
    if _has_pages(lab):
        usual = "canvas_view.CanvasView" if model.has_canvas else "view.LabView"
        return resolve_name(model.view or f"statlearn_app.labkit.{usual}")(model)  # type: ignore[no-any-return]
    view: LabView[Any, Any] = import_module(f"statlearn_app.labs.{lab}.view").View()
    return view
