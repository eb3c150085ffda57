"""The syntax of a scene's text, as docs/lessons-as-text.md gives it."""

import random

import pytest

from statlearn_app.text import notes
from statlearn_app.text.notes import PLACE, Shown, filled, parse, plain_lines

ALIGN = "\\begin{align*}\na &= b \\\\\n\\pause\n&= c\n\\end{align*}"


def formulas(note):
    return [(" ".join(latex.split()), inline) for latex, inline in parse(note).formulas]


@pytest.mark.parametrize(
    ("note", "found"),
    [
        (r"Let \(x_i * y_i * z\) be", [("x_i * y_i * z", True)]),
        (r"So \[ a \\[2mm] b \] holds", [(r"a \\[2mm] b", False)]),
        ("The bound is\n$$\nm\n+ a\n=\nb\n$$\nas claimed", [("m + a = b", False)]),
        (
            "\\begin{equation}\na\n\n- b\n\\end{equation}",
            [(r"\begin{equation} a - b \end{equation}", False)],
        ),
        ("> It is\n> \\[\n> a\n> > b\n> \\]", [("a > b", False)]),
        ("\\[\na\n> b\n\\]", [("a > b", False)]),
        ("1. It is\n   $$\n   a\n   - b\n   $$\n2. Next", [("a - b", False)]),
        ("| a | b |\n|-|-|\n| $|H|$ | \\(\\|w\\|\\) |", [("|H|", True), (r"\|w\|", True)]),
        (r"$x \text{ for all $x$}$", [(r"x \text{ for all $x$}", True)]),
        ("It costs $5 and $6, or 7$.\n- and 8$", [("6, or 7", True)]),
        ("| $5 | $6 |\n|-|-|", []),
        ("`$x$` and\n```\n\\[y\\]\n```", []),
    ],
)
def test_a_formula_is_taken_whole(note, found):
    assert formulas(note) == found


def test_a_display_stays_in_its_item_or_box_and_keeps_emphasis_around_it():
    display = f'<p align="center">{PLACE}</p>'
    item = parse("- a\n  \\[\n  x\n  \\]\n  b\n- c").html
    assert item.count("<li>") == 2 and item.index(display) < item.index("</li>")
    for note in ("> *a $$x$$ b*\n\nc", "> *a\n> $$x$$\n> b*\n\nc"):
        box = "".join(parse(note).html.split())
        assert f"<p><em>a</em></p>{display.replace(' ', '')}<p><em>b</em></p></td>" in box


@pytest.mark.parametrize(
    ("note", "closing"),
    [
        (r"So \(\alpha + 1", r"\)"),
        ("So\n\\[\n\\alpha", r"\]"),
        ("So\n$$\n\\alpha", "$$"),
        (r"So $\alpha + 1", "$"),
        ("So\n\\begin{align}\n\\alpha\n\\end{align*}", r"\end{align}"),
    ],
)
def test_an_unclosed_formula_says_so_and_spoils_only_its_paragraph(note, closing):
    lines = plain_lines(f"{note}\n\nThen $y$.")
    assert " ".join(lines) == f"So [this formula has no closing {closing}] Then y."


def test_a_pause_between_rows_waits_and_projects_no_source():
    note = f"So\n{ALIGN}\nat last.\n\\pause\nDone."
    said = [" ".join(plain_lines(notes.revealed(note, presses))) for presses in range(3)]
    assert notes.breaks(note) == ["pause", "pause"]
    assert [("c" in words, "last" in words, "Done" in words) for words in said] == [
        (False, False, False),
        (True, True, False),
        (True, True, True),
    ]
    assert all("a = b" in words and "\\" not in words for words in said)
    assert len(notes.stages(note)) == 2


def test_a_pause_may_end_a_line_as_in_beamer():
    assert plain_lines(notes.revealed("- a \\pause\n- b", 0)) == ["a"]
    assert notes.breaks("`a \\pause`\n\\[\n% \\pause\nx\n\\]") == []


def test_next_replaces_on_a_screen_but_takes_no_words_from_a_reader():
    note = "a\n\\pause\nb\n\\next\n![](one)\n\\next\n![](two)"
    assert [plain_lines(notes.revealed(note, presses)) for presses in range(4)] == [
        ["a"],
        ["a", "b"],
        ["[Picture: one]"],
        ["[Picture: two]"],
    ]
    assert plain_lines(notes.told(note)) == ["a", "b", "[Picture: two]"]
    assert notes.page_ends(note) == [1]
    assert plain_lines(note) == ["a", "b", "[Picture: one]", "[Picture: two]"]


VALUES = {
    "n": Shown("14", "14"),
    "m": Shown("−3", "-3"),
    "x": Shown("0.33", "0.33", is_exact=False),
}


@pytest.mark.parametrize(
    ("note", "shown"),
    [
        ("{{n}} of {{other}}, `{{n}}`, \\{{n}}", "14 of {{other}}, {{n}}, {{n}}"),
        ("n = {{n}}, x = **{{x}}**", "n = 14, x ≈ 0.33"),
        ("It is {{x}}, or about {{x}}", "It is ≈ 0.33, or about 0.33"),
        ("x <= {{x}}", "x <= ≈ 0.33"),
        ("$x =$ {{x}} and x = ${{x}}$", "x ≈ 0.33 and x ≈ 0.33"),
    ],
)
def test_numbers_in_words(note, shown):
    assert " ".join(" ".join(plain_lines(filled(note, VALUES))).split()) == shown


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"2^{{n}} = \frac{{n}}{{q}}", r"2^{14}=\frac{14}{{q}}"),
        ("{{m}}^2 - {{m}}", "{(-3)}^2-{(-3)}"),
        (r"a = b = 2\cdot{{x}} = c", r"a=b\approx2\cdot{0.33}\approxc"),
        (r"y = \sum_{i=1}^n \frac{{x}}{2}", r"y\approx\sum_{i=1}^n\frac{0.33}{2}"),
        (r"P(X = 1) \le {{x}}", r"P(X=1)\le{{\approx}\,0.33}"),
        (r"a = 1, \quad b = {{x}}", r"a=1,\quadb\approx{0.33}"),
        (r"a &= {{x}} \\ &= b \\ c &= d", r"a&\approx{0.33}\\&\approxb\\c&=d"),
        (r"\text{just {{m}}}", r"\text{just−3}"),
    ],
)
def test_numbers_in_a_formula(latex, shown):
    (formula,) = parse(filled(f"${latex}$", VALUES)).formulas
    assert formula.latex.replace(" ", "") == shown


def test_macros_are_expanded_in_formulas_alone_and_keep_names_and_pauses():
    macros = (r"\newcommand{\norm}[1]{\|#1\|} \newcommand{\loop}{\loop x}",)
    note = notes.with_macros("> \\norm{a} $\\norm{{n}}$\n> \\[\n> \\norm b\n> > 0\n> \\]", macros)
    assert plain_lines(filled(note, VALUES)) == [r"\norm{a} ‖14‖", "‖b‖ > 0"]
    broken = notes.with_macros(ALIGN.replace("c", r"\loop"), macros)
    assert notes.breaks(broken) == ["pause"]
    for presses in range(2):
        (said,) = plain_lines(notes.revealed(broken, presses))
        assert said.startswith(r"[the macro \loop")


@pytest.mark.parametrize(
    ("note", "limit"),
    [
        ("|a" * 21 + "|\n" + "|-" * 21 + "|", "20 columns"),
        ("|a|a|\n|-|-|\n" + "|a|a|\n" * 500, "1,000 cells"),
        ("> a\n\n" * 101, "100 boxes"),
        ("$x$ " * 1001, "1,000 formulas"),
    ],
    ids=range(4),
)
def test_a_note_past_a_limit_is_refused_by_name(note, limit):
    (said,) = plain_lines(note)
    assert limit in said


PIECES = [*"a $|>`*&%{}\n\n", "$$", r"\(", r"\)", r"\[", r"\]", r"\\", "- ", "```", "{{x}}", "="]
PIECES += [r"\pause", "\n\\next\n", r"\begin{align}", r"\end{align}", "[a](point:A)", "\n|-|\n"]
PIECES += ["![", "](b)", "[[", "]]", PLACE, "&#xfffc;"]


def test_any_text_can_be_shown_at_any_press():
    for seed in range(3000):
        note = filled("".join(random.Random(seed).choices(PIECES, k=seed % 14)), VALUES)
        for presses in range(len(notes.breaks(note)) + 1):
            parsed = parse(notes.revealed(note, presses))
            assert parsed.html.count(PLACE) == len(parsed.objects), note
