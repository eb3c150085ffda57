"""The words for each of the core's bounds, in a file named by its id."""

from importlib import import_module

from statlearn_app.labs.pac.bounds.base import BoundWords
from statlearn_core.theory.bounds import BOUNDS
from statlearn_core.theory.bounds.base import Bound

WORDS: dict[str, BoundWords] = {name: import_module(f"{__name__}.{name}").WORDS for name in BOUNDS}


def rivals(name: str) -> dict[Bound, str]:
    """The bounds on this one's chart, itself among them, with their legends."""
    legends = {}
    for other, words in WORDS.items():
        if WORDS[name].groups[0] in words.groups:
            legends[BOUNDS[other]] = words.legend
            if tighter := BOUNDS[other].tighter:
                legends[tighter] = words.tighter_legend
    return legends
