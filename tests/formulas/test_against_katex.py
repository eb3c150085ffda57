"""What is drawn has the signs of KaTeX's MathML, each in its alphabet and in its place.

scripts/katex_reference.py makes the reference.
"""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

from drawn import LINE, STROKE, Sign, around, signs
from statlearn_app.drawing.formulas import typeset
from statlearn_app.text.formula_text import formula_text
from statlearn_app.text.formula_words import formula_words
from statlearn_app.text.macros import expanded
from support import ROOT

HERE = Path(__file__).parent
PREAMBLE = (HERE / "preamble.tex").read_text("utf-8")
STORED = (ROOT / "tests" / "reference" / "katex.jsonl").read_text("utf-8")
CASES = [json.loads(line) for line in STORED.splitlines()]
NEAR = 60  # thousandths of an em


def whole(parts):
    """The signs as one, or None if there are none."""
    if not (parts := [part for part in parts if part]):
        return None
    box = around([part[3:] for part in parts])
    return Sign(set().union(*(p.names for p in parts)), "", max(p.scale for p in parts), *box)


def across(part):
    return (part.left + part.right) / 2


def height(part):
    return (part.bottom + part.top) / 2


def assert_above(upper, lower):
    if upper and lower:
        assert upper.bottom > lower.top - NEAR, "it is not above"
        assert upper.left < lower.right and lower.left < upper.right, "it is beside"


class Reader:
    """Follows KaTeX's parts through the signs, and checks each arrangement."""

    def __init__(self, drawn):
        self.rest, self.is_coloured = drawn, False

    def take(self, name):
        name = STROKE if name == "\u0338" else name
        assert self.rest, f"{name} is missing"
        sign = self.rest.pop(0)
        if name == "‖" and "|" in sign.names:  # two bars of one height, close together
            twin = self.take("|")
            assert (twin.bottom, twin.top) == (sign.bottom, sign.top)
            assert 0 < twin.left - sign.right < 3 * NEAR
            sign = sign._replace(names={name}, right=twin.right)
        assert name in sign.names, f"{sign.names or 'another sign'} is in the place of {name}"
        assert (sign.colour != "ink") == self.is_coloured, f"{name} has the wrong colour"
        return sign

    def read(self, part):
        if isinstance(part, str):
            return self.in_order([self.take(character) for character in part])
        return getattr(self, part[0].replace(" ", "_"))(*part[1:])

    def in_order(self, parts):
        for one, other in pairwise(filter(None, parts)):
            assert across(one) < across(other) or other.names == {STROKE}, "the order is wrong"
        return whole(parts)

    def row(self, *parts):
        return self.in_order([self.read(part) for part in parts])

    def coloured(self, part):
        before, self.is_coloured = self.is_coloured, True
        found, self.is_coloured = self.read(part), before
        return found

    def stack(self, *parts):
        upper, lower = map(self.read, parts)
        assert_above(upper, lower)
        return whole([upper, lower])

    def fraction(self, *parts):
        upper, lower, line = *map(self.read, parts), self.take(LINE)
        assert_above(upper, line)
        assert_above(line, lower)
        return whole([upper, lower, line])

    def scripts(self, *parts):
        base, power, index = map(self.read, parts)
        for script, side in ((power, 1), (index, -1)):
            if base and script:
                assert script.left > across(base), "a script is not after its base"
                assert side * height(script) > side * height(base), "a script is on the wrong side"
                assert script.scale < base.scale or script.scale < 0.6 or "′" in script.names
        assert not (power and index) or height(power) > height(index)
        return whole([base, power, index])

    def limits(self, *parts):
        base, above, below = map(self.read, parts)
        assert_above(above, base)
        assert_above(base, below)
        return whole([base, above, below])

    def overline(self, part):
        base, line = self.read(part), self.take(LINE)
        assert_above(line, base)
        return whole([base, line])

    def underline(self, part):
        base, line = self.read(part), self.take(LINE)
        assert_above(base, line)
        return whole([base, line])

    def root(self, part, order):
        index, radical = self.read(order), self.take("√")
        covered = self.overline(part)
        assert abs(radical.top - covered.top) < NEAR and radical.bottom < covered.bottom + NEAR
        return self.in_order([index, radical, covered])

    def box(self, part):
        inside, frame = self.read(part), whole([self.take(LINE) for _ in range(4)])
        assert whole([inside, frame])[3:] == frame[3:]
        return frame

    def updiagonalstrike(self, part):
        return whole([self.read(part), self.take(STROKE)])

    downdiagonalstrike = updiagonalstrike

    def updiagonalstrike_downdiagonalstrike(self, part):
        return whole([self.updiagonalstrike(part), self.take(STROKE)])

    def table(self, *rows):
        found = [self.row(*cells) for cells in rows]
        for upper, lower in pairwise(filter(None, found)):
            assert upper.bottom > lower.top - NEAR, "rows overlap"
        return whole(found)


def lines_of_arrays(latex):
    """KaTeX's MathML leaves these to a style sheet, so they are counted in the source."""
    columns = "".join(re.findall(r"\\begin\{array\}\{([^}]*)\}", latex))
    return latex.count(r"\hline"), columns.count("|")


def assert_agrees(formula, parts, lines=(0, 0)):
    alphabet = set(json.dumps(parts, ensure_ascii=False)) - {" ", "\\"} | {"√", "|"}
    drawn = signs(formula, alphabet)
    reader = Reader(drawn)
    if any(lines):
        rules = [sign for sign in drawn if LINE in sign.names]
        rules = [r for r in rules if min(r.right - r.left, r.top - r.bottom) == pytest.approx(40)]
        upright = sum(rule.top - rule.bottom > NEAR for rule in rules)
        assert (len(rules) - upright, upright) == lines
        reader = Reader([sign for sign in drawn if sign not in rules])
    reader.read(parts)
    assert reader.rest == [], "more is drawn"


@pytest.mark.parametrize(
    ("latex", "is_display", "uses_macros", "parts"), CASES, ids=range(len(CASES))
)
def test_a_formula_is_drawn_as_katex_reads_it(latex, is_display, uses_macros, parts):
    source = expanded(latex, (PREAMBLE,) * uses_macros)
    assert_agrees(typeset(source, not is_display), parts, lines_of_arrays(latex))
    for line in (formula_text(source), formula_words(source)):
        assert line and "\\" not in line


def test_the_reference_is_of_these_formulas():
    lines = (HERE / "lectures.tex").read_text("utf-8").splitlines()
    written = [line.partition(" %= ")[0] for line in lines if line and line[0] != "%"]
    assert written == [latex if shown else f"${latex}$" for latex, shown, *_ in CASES]
    assert len(written) > 300


@pytest.mark.parametrize(
    ("latex", "parts"),
    [
        ("1", "𝟙"),
        ("ab", "𝑎"),
        ("a", "𝑎𝑏"),
        ("x_2", ["scripts", "𝑥", "2", ""]),
        ("x2", ["scripts", "𝑥", "2", ""]),
        (r"\sum\nolimits_i", ["limits", "∑", "", "𝑖"]),
        (r"{a\atop b}", ["fraction", "𝑎", "𝑏"]),
        ("ab", ["table", ["𝑎"], ["𝑏"]]),
        (r"\color{red}a", "𝑎"),
    ],
)
def test_the_comparison_tells_different_formulas_apart(latex, parts):
    with pytest.raises(AssertionError):
        assert_agrees(typeset(latex), parts)
