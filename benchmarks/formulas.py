"""Typesetting the formulas of lectures, beside matplotlib's mathtext, and unkind formulas."""

import json
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import MathTextParser

from benchmarks.measuring import Rows, faster, in_turn, within
from statlearn_app.drawing.formulas import fault_of, typeset
from statlearn_app.drawing.palettes import LIGHT
from statlearn_app.text.macros import expanded, faults
from statlearn_app.text.notations import Latex
from statlearn_core import InputError

_LECTURES = Path(__file__).parent.parent / "tests" / "reference" / "katex.jsonl"
_COLOURS = {str(name): code for name, code in LIGHT.items()}
_UNKIND: dict[str, Callable[[int], Latex]] = {
    "rows of an alignment": lambda n: Latex(r"\begin{align*}" + r"a&=b\\" * n + r"\end{align*}"),
    "braces that never close": lambda n: Latex("{" * 20 * n),
    "bars": lambda n: Latex("|x" * 2 * n),
    "runs of ignored commands": lambda n: Latex(r"\nonumber " * 10 * n),
}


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


def unkind() -> Rows:
    def judged(latex: Latex) -> None:
        typeset.cache_clear()
        fault_of(latex)

    for name, make in _UNKIND.items():
        times = in_turn(partial(judged, make(160)), partial(judged, make(20)), 5)
        yield within(f"A formula with 8 times the {name}", "the smaller", times, 12)
    preambles = (
        r"\newcommand{\a}[1]{\mathbb{#1}}" * 8000,
        r"\newcommand{\a}[1]{\mathbb{#1}}" * 1000,
    )
    times = in_turn(partial(faults, preambles[0]), partial(faults, preambles[1]), 3)
    yield within("Reading 8,000 macros", "1,000", times, 12)

    def runaway() -> None:
        with suppress(InputError):
            expanded(r"\a", (r"\def\a{\a\a}",))

    rows = _UNKIND["rows of an alignment"](160)
    times = in_turn(runaway, partial(judged, rows), 5)
    yield within("Refusing a macro that uses itself", "typesetting 160 rows", times, 1)


BENCHMARKS = [lectures, unkind]
