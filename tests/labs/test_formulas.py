"""A formula is drawn as it was meant, or refused with its fault."""

import re

import pytest

from statlearn_app.drawing.formulas import typeset
from statlearn_app.runtime.theme import THEMES
from statlearn_app.text.formula_text import formula_text
from statlearn_core import InputError

COLOURS = THEMES["light"].colours


def drawn(latex):
    return typeset(latex).svg(COLOURS).decode()


def width(latex):
    return float(re.search(r'width="([\d.]+)"', drawn(latex).replace('stroke-width="0"', ""))[1])


@pytest.mark.parametrize(
    ("latex", "characters"),
    [
        (r"\mathbb{1}\mathbb R", "{𝟙}{ℝ}"),
        (r"\mathbf{w\cdot x+2}", r"{𝐰\cdot 𝐱+𝟐}"),
        (r"\mathcal{H}\mathfrak X", r"{ℋ}\mathfrak{X}"),
        (r"a\not=b\not\le c\not\in d", r"a\neq b\nleq c\notin d"),
        (r"5% x", r"5\% x"),
        (r"||w||", r"\|w\|"),
        (r"\argmin_h", r"\arg\min_h"),
    ],
)
def test_spellings_of_one_thing_are_drawn_alike(latex, characters):
    assert drawn(latex) == drawn(characters)


@pytest.mark.parametrize(
    ("latex", "tight"),
    [(r"\{-1,+1\}", r"\{{-}1,{+}1\}"), ("x=-1", "x={-}1"), (r"\exp(-2n)", r"\exp({-}2n)")],
)
def test_a_sign_clings_to_its_number(latex, tight):
    assert width(latex) == pytest.approx(width(tight), abs=0.1)
    assert width("(x)-1") > width("(x){-}1") + 5


@pytest.mark.parametrize("operator", ["sum", "prod", "int", "bigcup", "bigwedge", "max"])
def test_brackets_fit_a_large_operator(operator):
    height = re.search(r'height="([\d.]+)"', drawn(rf"\left(\{operator}_j a\right)"))[1]
    assert 20 < float(height) < 80


def test_a_box_is_stroked_and_colours_are_the_themes():
    assert re.search(r'<rect[^>]*stroke-opacity="1"', drawn(r"\boxed{x}"))
    fills = re.findall('fill="(#[0-9a-f]+)"', drawn(r"a\textcolor{red}{b}{\color{Blue}c}d"))
    assert fills == [COLOURS[name] for name in ("ink", "bad", "positive", "ink")]


def test_every_command_of_the_two_lectures_draws_something():
    symbols = r"\Delta \Phi \Pi \Re \Rightarrow \alpha \cdot \circ \cos \delta \dots \epsilon \eta"
    symbols += r" \exists \forall \gamma \ge \geq \in \int \langle \le \leftarrow \leq \ln \max"
    symbols += r" \neq \rangle \rightarrow \sim \sum \sup \varepsilon \vee \Bigg( \text{a}"
    for symbol in symbols.split():
        assert drawn(symbol + r"\quad x").count("<path") > 1, symbol
    for marked in (r"\vec{x}", r"\sqrt{x}", r"\left(x\right)", r"\frac{x}{\operatorname{a}}"):
        assert drawn(marked).count("<path") > 1, marked


@pytest.mark.parametrize(
    ("latex", "fault"),
    [
        (r"\color{reed}x", "unknown colour reed"),
        (r"\textcolor{url(x)}{y}", "unknown colour"),
        (r"\begin{tikzcd}x\end{tikzcd}", "unknown environment tikzcd"),
        (r"\begin{array}{c|c}1&2\end{array}", "a line in an array"),
        (r"\mathbb{\alpha}", "has no α"),
        (r"\text{学}", "has no 学"),
        (r"\not{ab}", "cannot be drawn"),
    ],
)
def test_what_cannot_be_drawn_says_so(latex, fault):
    with pytest.raises(InputError, match=fault):
        drawn(latex)


def test_the_plain_text_agrees():
    assert formula_text(r"\mathbb{1}[y\not=\binom{n}{k_{1}}]") == "𝟙[y ≠ (n choose k_1)]"
