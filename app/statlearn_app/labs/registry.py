"""The labs, in the order of their tabs. Each is imported when it is first opened."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from statlearn_app.widgets.lab_view import LabView

LABS = {
    "shattering": "Shattering",
    "perceptron": "Perceptron",
    "pac": "PAC calculator",
}
LAB_FOR_DATA = "perceptron"


def create(lab: str) -> "LabView[Any, Any]":
    view: LabView[Any, Any] = import_module(f"statlearn_app.labs.{lab}.view").View()
    return view
