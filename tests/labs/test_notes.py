import random
from xml.etree import ElementTree

import pytest

import version_1_notes
from statlearn_app.lesson.version_1 import as_markdown
from statlearn_app.text.formula_text import formula_text
from statlearn_app.text.notes import PLACE, parse, plain_lines
from statlearn_app.text.older_notes import as_meant


def test_markdown_with_formulas():
    parsed = parse("**So far** ($a * b$), \\$5\n\n$$c$$\n\n- *d*")
    assert parsed.formulas == [("a * b", True), ("c", False)]
    assert f"<strong>So far</strong> ({PLACE}), $5" in parsed.html and "<li><em>d" in parsed.html


@pytest.mark.parametrize("note", ["<img src='b.png'>", "[a](b)", "<file:///b>"])
def test_a_note_names_nothing_to_load(note):
    assert plain_lines(note) == [note] and parse(note).html.count("<") == 2


def test_a_display_needs_no_empty_lines_around_it():
    assert parse("So\n$$a$$\nand\n> $$b$$").formulas == [("a", False), ("b", False)]


def seen(note):
    """Each paragraph's kind, and each of its letters with its style."""
    parsed, paragraphs = parse(note), []
    formulas, kinds = iter(parsed.formulas), {"p": "text", "h1": "heading", "li": "bullet"}
    for block in ElementTree.fromstring(f"<a>{parsed.html}</a>").iter():
        if block.tag in ("a", "ul", "strong"):
            continue
        pieces = [(block.text, "plain")]
        for bold in block:
            pieces += [(bold.text, "bold"), (bold.tail, "plain")]
        letters = [
            (next(formulas)[0], "formula") if letter == PLACE else (letter, style)
            for text, style in pieces
            for letter in "".join((text or "").split())
        ]
        paragraphs.append(("display" if block.get("align") else kinds[block.tag], letters))
    return paragraphs


PIECES = [*"ab1 *$\\#-+>_`[]()<&!~=.|字\n", "*a b*", "$x$", "$$y$$", "\n- ", "\n# ", "1. ", " " * 4]


def test_a_note_of_version_1_reads_as_it_did():
    for seed in range(5000):
        note = "".join(random.Random(seed).choices(PIECES, k=seed % 9))
        before = version_1_notes.parse(note)
        formulas = [text for _, line in before for text, style in line if style == "formula"]
        if all(text and not text.endswith("\\") for text in formulas):  # the others were faults
            assert seen(as_meant(as_markdown(note))) == before, note


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"n \ge \frac{2^{k}\ln 2+1}{\color{focus}{\varepsilon}}", "n ≥ (2^k ln 2 + 1)/ε"),
        (r"\sqrt{a-b} = -1", "√(a − b) = −1"),
        (r"\frac{1}{2}x", "(1/2) x"),
        (r"x_{i+1}^{2n}", "x_(i + 1)^(2n)"),
        (r"\frac{1}{2n}", "1/(2n)"),
    ],
)
def test_a_formula_as_plain_text_keeps_its_meaning(latex, text):
    assert formula_text(latex) == text
