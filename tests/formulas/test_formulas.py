"""A formula is drawn as it was meant, or refused with its fault."""

import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drawn import LINE, signs
from statlearn_app.drawing.formulas import SIZE, fault_of, typeset
from statlearn_app.drawing.palettes import DARK, LIGHT
from statlearn_app.text.formula_text import formula_text
from statlearn_app.text.formula_words import formula_words
from statlearn_app.text.latex.commands import SIGNATURES, SYNONYMS


@pytest.mark.parametrize(
    ("latex", "same"),
    [
        (r"\mathbbm{1}\mathds 1\mathbb R", "{𝟙}{𝟙}{ℝ}"),
        (r"\mathbf{w\cdot x+2}", r"{𝐰\cdot 𝐱+𝟐}"),
        (r"a\not=b\not\le c\not\in d", r"a\neq b\nleq c\notin d"),
        ("5% x", r"5\% x"),
        ("p% + q", r"p\% + q"),
        ("a % a comment\n+ 5%\n% and a line", r"a+5\%"),
        ("||w||", r"\|w\|"),
        ("|x||y|", r"\vert x\vert\vert y\vert"),
        (r"\argmin_h", r"\operatorname*{arg\:min}_h"),
        (r"\left{x\right}", r"\left\{x\right\}"),
        ("#S", r"\#S"),
        ("x^{(t)}'", r"x^{(t)\prime}"),
        ("a≲b↦c⋅d∖e", r"a\lesssim b\mapsto c\mathbin⋅d\setminus e"),
        (r"\abs{x}+\norm*{w}", r"\lvert x\rvert+\left\|w\right\|"),
        (r"\tg x", r"\operatorname{tg}x"),
        (r"\begin{equation}\label{a}x\nonumber\end{equation}", "x"),
    ],
)
def test_spellings_of_one_thing_are_drawn_alike(latex, same):
    one, other = typeset(latex).marks, typeset(same).marks
    assert [mark.box for mark in one] == [pytest.approx(mark.box, abs=60) for mark in other]
    assert [m.element.partition(" d=")[2] for m in one] == [
        m.element.partition(" d=")[2] for m in other
    ]


@pytest.mark.parametrize(
    ("latex", "tight"),
    [(r"\{-1,+1\}", r"\{{-}1,{+}1\}"), ("x=-1", "x={-}1"), (r"\exp(-2n)", r"\exp({-}2n)")],
)
def test_a_sign_clings_to_its_number(latex, tight):
    assert typeset(latex).width == pytest.approx(typeset(tight).width)
    assert typeset("(x)-1").width > typeset("(x){-}1").width + 0.25


@pytest.mark.parametrize(
    "latex", [r"1\color{red}=2", r"1\textcolor{red}{=}2", r"1\displaystyle=2", r"1\alert{=2}"]
)
def test_a_colour_or_style_keeps_the_room_around_a_sign(latex):
    assert typeset(latex).width == pytest.approx(typeset("1=2").width)


@pytest.mark.parametrize("size", ["big", "Big", "bigg", "Bigg"])
@pytest.mark.parametrize("bracket", ["(", r"\{", "|", r"\|", r"\langle"])
def test_a_sized_bracket_is_about_as_tall_as_in_tex(size, bracket):
    ems = {"big": 1.2, "Big": 1.8, "bigg": 2.4, "Bigg": 3.0}[size]
    boxes = [mark.box for mark in typeset(rf"\{size}{bracket}").marks]
    assert max(b[3] for b in boxes) - min(b[1] for b in boxes) == pytest.approx(1000 * ems, rel=0.1)


def test_a_norm_grows_no_more_than_round_brackets():
    norm, rounded = (typeset(rf"\left{a}w_k^2\right{b}").box for a, b in ([r"\|"] * 2, "()"))
    assert norm[3] - norm[1] <= rounded[3] - rounded[1] + 50


@pytest.mark.parametrize("letter", "iIlfRw")
def test_a_wide_hat_is_over_its_letter(letter):
    base, hat = (mark.box for mark in typeset(rf"\widehat{{{letter}}}").marks)
    assert base[0] < (hat[0] + hat[2]) / 2 < base[2] + 50 and hat[1] > base[3]


@pytest.mark.parametrize("around", ["%s", r"\frac{%s}{x}", "x_{%s}", r"\color{red}\left(%s\right)"])
def test_an_arrays_line_runs_between_its_columns_from_top_to_bottom(around):
    array = r"\begin{array}{c|c}1&2\\\dfrac{3}{4}&5\\6&7\end{array}"
    found = signs(typeset(around % array), "1234567")
    digit = {name: sign for sign in found for name in sign.names}
    (line,) = (s for s in found if LINE in s.names and s.top - s.bottom > s.right - s.left)
    assert digit["1"].top < line.top < digit["1"].top + 300
    assert digit["7"].bottom - 450 < line.bottom < digit["7"].bottom
    assert digit["6"].right < line.left and line.right < digit["7"].left
    assert line.colour == digit["1"].colour


def test_a_boxed_array_has_closed_corners_and_a_double_line_is_two():
    found = signs(typeset(r"\begin{array}{|c||c|}\hline 1&2\\\hline\end{array}"), "12")
    lines = [sign for sign in found if LINE in sign.names]
    top, bottom = (line for line in lines if line.right - line.left > 100)
    left, one, two, right = (line for line in lines if line.right - line.left < 100)
    assert (left.left, right.right) == pytest.approx((top.left, top.right), abs=41)
    assert (left.top, left.bottom) == pytest.approx((top.top, bottom.bottom), abs=41)
    assert one.right < two.left


def test_a_gap_after_a_row_is_kept():
    plain, wide = (typeset(rf"\begin{{aligned}}a\\{gap}b\end{{aligned}}") for gap in ("", "[1em]"))
    assert (wide.box[3] - wide.box[1]) - (plain.box[3] - plain.box[1]) == pytest.approx(1000)


@pytest.mark.parametrize(
    "latex", [r"\sum_{\mathclap{1\le i\le j\le n}}", r"\smash{\frac ab}", r"\llap{a}b", r"\!\!f"]
)
def test_no_ink_is_outside_the_picture(latex):
    formula = typeset(latex)
    view = ElementTree.fromstring(formula.svg(LIGHT)).get("viewBox")
    left, top, width, height = (1000 * float(length) / SIZE for length in view.split())
    for mark in formula.marks:
        assert left - 1 <= mark.box[0] and mark.box[2] <= left + width + 1
        assert top - 1 <= -mark.box[3] and -mark.box[1] <= top + height + 1


@pytest.mark.parametrize("colours", [LIGHT, DARK])
def test_colours_are_the_themes(colours):
    latex = r"a\textcolor{red}{b}{\color{Blue}c}\textcolor{weight}d\textcolor{ForestGreen!50}e"
    latex += r"\textcolor[rgb]{0.9,0.4,0}f\textcolor[HTML]{808080}g\textcolor{#123456}h"
    fills = re.findall('fill="(#[0-9a-f]+)"', typeset(latex).svg(colours).decode())
    names = "ink", "bad", "positive", "weight", "good", "negative", "muted"
    assert fills == [*(colours[name] for name in names), "#123456"]


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\color{reed}x", "unknown colour reed"),
        (r"\textcolor{url(x)}{y}", "unknown colour"),
        (r"\color[rgb]{2,0}x", "unknown colour [rgb]{2,0}"),
        (r"\begin{tikzcd}x\end{tikzcd}", "unknown environment tikzcd"),
        (r"\begin{array}{c:c}1&2\end{array}", "the columns {c:c} cannot be drawn"),
        (r"\begin{cases}1\end{matrix}", r"\begin{cases} ends with \end{matrix}"),
        (r"\begin{align}1", r"\begin{align} has no matching \end"),
        (r"\mathbb{\alpha}", "has no α"),
        (r"\text{学}", "has no 学"),
        ("x_学", "has no 学"),
        ("\\text{a\ue000b}", "has no U+E000"),
        ("x\u200by", "has no U+200B"),
        ("\ud800", "has no U+D800"),
        (r"\frac{1}", r"\frac is missing an argument"),
        ("x^", "^ is missing an argument"),
        ("x_1_2", "two subscripts"),
        ("{x", "{ has no matching }"),
        ("x}", "} has no matching {"),
        (r"\left(x", r"\left has no matching \right"),
        (r"\left(a&b\\c\right)", r"\left has no matching \right"),
        (r"x\right)", r"\right has no matching \left"),
        ("A & B", "& needs rows to align"),
        ("a$b", "$ begins or ends a formula"),
        (r"\eqref{eq:a}", "has no number to show"),
        (r"\alert<2>{x}", "an overlay"),
        (r"\ip{a}{b}", r"unknown command \ip"),
        (r"\text{\foo}", r"unknown command \foo"),
        (r"\operatorname{\foo}", r"unknown command \foo"),
        (r"\input{notes}", r"unknown command \input"),
        (r"\href{file:x}{y}", r"unknown command \href"),
        (r"\def\a{\a\a}\a", "belongs in the lesson's macros"),
        ("{" * 100 + "x" + "}" * 100, "nested too deeply"),
        (r"\frac1" * 3000, "nested too deeply"),
        (r"\text{" * 2000 + "}" * 2000, "nested too deeply"),
        (r"\begin{cases}" * 99 + "x" + r"\end{cases}" * 99, "nested too deeply"),
        (r"\underbrace{a\hspace{100000cm}b}", "too large"),
        (r"\sqrt{\rule{1em}{999999999em}}", "too large"),
        (r"\overbrace{" + r"a\hspace{40in}" * 99 + "}", "too large"),
        (r"\scalebox{20}{\scalebox{20}{xx}}", "too large"),
        (r"\hspace{3}", "needs a length"),
        ("x" * 20_001, "longer than 20,000"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_what_cannot_be_drawn_names_its_cause(latex, cause):
    assert cause in fault_of(latex)


@pytest.mark.parametrize("latex", [r"\text{<image href='x'/>}", "<math><mi>x</mi></math>"])
def test_markup_is_drawn_as_the_signs_that_it_is(latex):
    svg = ElementTree.fromstring(typeset(latex).svg(LIGHT))
    assert {part.tag.partition("}")[2] for part in svg.iter()} == {"svg", "g", "path"}
    assert len(typeset(latex).marks) == len(re.sub(r"\\text|[{} ]", "", latex))


def test_every_listed_command_is_drawn_with_all_its_arguments():
    examples = {"m": "{7}", "t": "{7}", "o": "[7]", "x": "", "l": "{1pt}"}
    formulas = {
        command + "".join(map(examples.get, kinds)): len(re.findall("[mto]", kinds))
        for command, kinds in SIGNATURES.items()
        if "r" not in kinds and not re.search("phantom", command)
    }
    for name, macro in SYNONYMS.items():
        if macro.body and name not in (r"\mathchoice", r"\cr", r"\newline"):
            formulas[name + "{7}" * (macro.arguments + 1)] = macro.arguments + 1
    assert len(formulas) > 200
    for latex, count in formulas.items():
        drawn = signs(typeset(rf"\begin{{aligned}}{latex}\end{{aligned}}"), "7")
        assert sum("7" in sign.names for sign in drawn) == count, latex


PIECES = r"""7 7 7 7 x + = , ' ^ _ { { { } } } & \\ [ ] ( | $ \frac \sqrt \hat \text \textbf \mathbf
    \left( \right) \left\| \middle| \big( \sum \max \limits \nolimits \operatorname \mathop \not
    \color{red} \textcolor{blue} \displaystyle \over \underbrace \overset \tag \hline \bf \dots
    \begin{aligned} \end{aligned} \begin{array}{c|c} \end{array} \begin{cases} \end{cases}
    \xrightarrow \substack \ensuremath \norm \intertext \smash \sideset \underbracket \cfrac"""


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=9).map(" ".join))
def test_any_jumble_is_refused_in_words_or_drawn_with_every_digit(latex):
    if cause := fault_of(latex):
        assert not re.search("Stop|unexpected|invalid|unsupported|[A-Z][a-z]+[A-Z]", cause)
    else:
        drawn = signs(typeset(latex), "7𝟕")
        assert sum(bool({*"7𝟕"} & sign.names) for sign in drawn) == latex.count("7")
        assert formula_text(latex).count("7") == formula_words(latex).count("7") == latex.count("7")


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\mathbb{1}[y\not=\binom{n}{k_{1}}]", "𝟙[y ≠ (n choose k_1)]"),
        (r"\underset{h}{\arg\min}\,\mathrm{err}(h)", "arg min_h err (h)"),
        (r"\left\|w\right\|^2\le\big\|x_i'\big\|", "‖w‖^2 ≤ ‖x′_i ‖"),
        (r"{a+b}^2", "(a + b)^2"),
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}", "(1, 2; 3, 4)"),
        (r"\foo", r"\foo"),
    ],
)
def test_the_plain_text_agrees(latex, text):
    assert formula_text(latex) == text
