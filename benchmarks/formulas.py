"""Typesetting the formulas of lectures, beside matplotlib's mathtext."""

import json
import logging
from contextlib import suppress
from functools import partial
from pathlib import Path

from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import MathTextParser

from benchmarks.measuring import Rows, faster, in_turn
from statlearn_app.drawing.formulas import typeset
from statlearn_app.drawing.palettes import LIGHT
from statlearn_app.text.notations import Latex

_LECTURES = Path(__file__).parent.parent / "tests" / "reference" / "katex.jsonl"
_COLOURS = {str(name): code for name, code in LIGHT.items()}


def _ours(formulas: list[Latex]) -> None:
    typeset.cache_clear()
    for latex in formulas:
        typeset(latex).svg(_COLOURS)


def _matplotlibs(formulas: list[Latex]) -> list[Latex]:
    """Those that it accepts. A new parser has nothing cached."""
    parser, accepted = MathTextParser("path"), []
    for latex in formulas:
        with suppress(ValueError):
            parser.parse(f"${latex}$", prop=FontProperties())
            accepted.append(latex)
    return accepted


def lectures() -> Rows:
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    stored = map(json.loads, _LECTURES.read_text("utf-8").splitlines())
    shared = _matplotlibs([latex for latex, _, uses_macros, _ in stored if not uses_macros])
    times = in_turn(partial(_ours, shared), partial(_matplotlibs, shared), 3)
    yield faster(f"Typesetting {len(shared)} formulas of lectures", "matplotlib", times, 3)


BENCHMARKS = [lectures]
