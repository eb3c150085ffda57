"""The words, handles and drawings of each of the core's classes, in a file named by its id."""

from importlib import import_module

from statlearn_app.labs.shattering.classes.base import ShownClass
from statlearn_core.hypotheses import CLASSES

SHOWN: dict[str, ShownClass] = {
    name: import_module(f"{__name__}.{name}").Shown(maths) for name, maths in CLASSES.items()
}
