"""What lecturers type without thinking is shown rightly, or is said to be a fault."""

import pytest
from msgspec.structs import replace

from statlearn_app.drawing.formulas import typeset
from statlearn_app.lesson.scene import Named, Scene
from statlearn_app.lesson.wording import shown, worded
from statlearn_app.teaching import built_in
from statlearn_app.teaching.reading.chapters import chapter_title
from statlearn_app.teaching.text_faults import text_faults
from statlearn_app.text import notes

VALUES = {"a": "2", "b": "10", "m": "-3", "t": "1/3", "e": "2e-7"}
MACROS = r"\def\mul#1#2{#1#2} \def\pair#1#2{(#1,#2)} \def\va{{a}} \def\sq#1{#1^2} \def\R{\mathbb R}"
SCENE = Scene(title="A scene", numbers=(Named("d", ("3",)),), macros=(MACROS,))
TINY = r"2\times10^{-7}"


def filled(text):
    values = {name: shown(value) for name, value in VALUES.items()}
    return notes.filled(notes.with_macros(text, (MACROS,)), values)


def signs(latex):
    return [mark.element.partition(" d=")[2] for mark in typeset(latex).marks]


@pytest.mark.parametrize(
    ("typed", "by_hand"),
    [
        ("2{{b}}", r"2\cdot10"),
        (r"{{a}}\,{{b}}", r"2\cdot10"),
        ("4 {{b}}^2", r"4\cdot10^2"),
        ("{{b}}2", r"10\cdot2"),
        ("2{{t}}", r"2\cdot\frac13"),
        (r"{{a}}\frac12", r"2\cdot\frac12"),
        (r"\frac{1}{2}{{b}}", r"\frac12\cdot10"),
        (r"\sqrt[3]2{{b}}", r"\sqrt[3]2\cdot10"),
        ("2^3{{b}}", r"2^3\cdot10"),
        ("e^{2{{b}}}", r"e^{2\cdot10}"),
        (r"2\textcolor{red}{{{b}}}", r"2\cdot10"),
        ("2{{m}}", r"2\cdot(-3)"),
        ("x{{m}}", "x(-3)"),
        (r"\pi{{m}}", r"\pi(-3)"),
        ("1/{{e}}", f"1/({TINY})"),
        ("1/{{t}}", r"1/(\frac13)"),
        (r"\mul{{a}}{{b}}", r"2\cdot10"),
        (r"\sq{{m}}", "(-3)^2"),
        (r"\pair{{a}}{{b}}", "(2,10)"),
        (r"\hat{\va}{{b}}", r"\hat a10"),
        (r"\frac{{a}}{{b}}", r"\frac{2}{10}"),
        (r"\frac1{{b}}", r"\frac1{10}"),
        (r"\binom{{b}}{{a}}", r"\binom{10}2"),
        (r"\log_2{{b}}", r"\log_2 10"),
        (r"\sum_{i=1}^{{a}}{{b}}", r"\sum_{i=1}^2 10"),
        ("x_{1{{a}}}", "x_{12}"),
        ("0.{{a}} > {{m}}", "0.2>-3"),
        (r"\begin{matrix}1&{{m}}\\{{a}}&2\end{matrix}", r"\begin{matrix}1&-3\\2&2\end{matrix}"),
    ],
)
def test_a_number_in_a_formula_never_runs_into_its_neighbours(typed, by_hand):
    (formula,) = notes.parse(filled(f"${typed}$")).formulas
    assert signs(formula.latex) == signs(by_hand)


@pytest.mark.parametrize(
    ("typed", "by_hand"),
    [
        ("(2{{b}})", "(2 × 10)"),
        ("{{a}}{{b}} or {{a}}5", "2 × 10 or 2 × 5"),
        ("1/{{t}}, {{t}}/2, {{t}}^2", "1/(1/3), (1/3)/2, (1/3)^2"),
        ("5 - {{m}} and x{{m}}", "5 - (−3) and x(−3)"),
        ("It is {{m}}, {{a}} {{b}} or 1/{{b}}.", "It is −3, 2 10 or 1/10."),
    ],
)
def test_nor_does_one_in_words(typed, by_hand):
    assert filled(typed).replace("\xa0", " ") == by_hand


@pytest.mark.parametrize(
    ("typed", "by_hand"),
    [
        (r"The $\gamma$-margin", "The γ-margin"),
        (r"Lines in $\R^{{d}}$ and \(\R^d\)", "Lines in ℝ³ and ℝᵈ"),
        (r"$w_{k+1}$ and $L_q$", "wₖ₊₁ and L_q"),
        *((price, price) for price in ("From $5 to $6", "$5-$6", "5$ or 6$", r"a_b *c* C:\d")),
    ],
)
def test_a_titles_formulas_are_plain_text(typed, by_hand):
    assert worded(replace(SCENE, title=typed)).title == by_hand
    if "R" not in typed:
        assert worded(Scene(title=typed)).title == by_hand
        assert chapter_title((Scene(title="", chapter=typed),), range(1)) == f"1.  {by_hand}"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("| 1 | 2 | 3 |", "this row has 3 cells, and its table only 2"),
        ("| P(a|b) | $x$ |", r"write \|"),
        (r"A \textbf{bold} word", "Write **bold**"),
        (r"\item one", "Write - before"),
        (r"In \R too", r"\R is outside a formula"),
        ("  % ask them", "begins no comment"),
        ("See [this](https://example.org).", "a web link"),
        ("a <!-- b -->", "everyone will see"),
        ("::: notes", "everyone will see"),
        ("{{d+1}} points", "take one name"),
        ("$n = {{d + 1}}$", "take one name"),
    ],
)
def test_what_would_be_lost_or_shown_as_typed_is_a_fault_of_its_line(line, cause):
    ((at, found),) = text_faults(SCENE, f"| a | b |\n|--|--|\n{line}\n")
    assert at == 2 and cause in found


def test_a_row_with_too_many_cells_shows_its_fault():
    lines = notes.plain_lines("> | a | b |\n> |--|--|\n> | 1 | 2 | 3 |")
    assert "1 2 [this row has 3 cells" in lines[-1]


def test_sound_texts_have_no_faults():
    sound = (
        "$5$% of `\\item <!--` in C:\\data\\new, \\\\item, ![a](www.png), $x^{{d+1}}$\n\\% a\n\n"
        "| a | b |\n|--|--|\n| $|x|$ | a\\|b | |\n| 1 |\n\n```\n% code\n```"
    )
    assert text_faults(SCENE, sound) == []
    for scene in (scene for name in built_in.TITLES for scene in built_in.scenes_of(name)):
        assert [text_faults(scene, text) for text in scene.texts] == [[]] * len(scene.texts)
