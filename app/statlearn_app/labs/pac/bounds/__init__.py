"""The words for each of the core's bounds, in a file named by its id."""

from importlib import import_module

from statlearn_app.labs.pac.bounds.base import BoundWords
from statlearn_core.theory.bounds import BOUNDS

WORDS: dict[str, BoundWords] = {name: import_module(f"{__name__}.{name}").WORDS for name in BOUNDS}
