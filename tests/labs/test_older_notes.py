"""A saved note shows what the release that saved it showed."""

import json
import random
import re
from pathlib import Path

import pytest

import version_2_notes
from statlearn_app.text import notes
from statlearn_app.text.older_notes import as_meant

LESSONS = sorted((Path(__file__).parents[1] / "lessons" / "version-2").rglob("*.statlearn"))
TEXTS = "note", "question", "answer", "speaker", "hint", "text", "feedback"
EVERY_NAME = {"n": notes.Shown("7", "7")}


def texts_in(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(inner, dict | list):
            yield from texts_in(inner)
        elif key in TEXTS and isinstance(inner, str) and inner:
            yield inner


def alike(html, objects, breaks):
    """Apart from white space, the paragraphs of a list's items, and how % is spelled."""
    if "<li>" in html:
        html = re.sub("</?p>", "", html)
    sources = [(re.sub(r"\s|\\(?=%)", "", source), kind) for source, kind in objects]
    return re.sub(r"\s", "", html), sources, breaks


def then(note):
    return alike(*version_2_notes.parse(note))


def now(note):
    note = notes.filled(as_meant(note), EVERY_NAME)
    return alike(notes.parse(note).html, notes.parse(note).objects, notes.breaks(note))


def test_the_notes_that_were_released_stay_as_they_are():
    texts = {text for path in LESSONS for text in texts_in(json.loads(path.read_text("utf-8")))}
    assert len(texts) > 500
    for text in texts:
        assert now(text) == then(text), text
    assert [text for text in texts if as_meant(text) != text] == []


WORDS = [
    *("a", "b1", " ", " ", "*", "**", " _", "[", "]", "(", ")", "!", "&", "%", "<", "5"),
    *(r"\(", r"\)", r"\[", r"\]", r"\$", r"\\", r"\*", "&amp;", "&#91;", "{{n}}", "{", "}"),
    *("[a](point:A)", "(object:w)", "[[margin]]", "![](pic)", r" \next", r" \pause", "`$c$`"),
    *("$x$", "$ y $", "$$z$$", "$p%$", r"$5\%$", "$2{{n}}$", r"\begin{align}"),
]
STARTS = ["", "", "", "- ", "1. ", "> ", "> - ", "# ", "  "]
LINES = ["", r"\pause", r"\step", r"\next", "$$d$$", "> $$e$$", "---", "\n$$\nf\n+ g\n$$\n"]
LINES += ["\n```\n$h$ \\( {{n}}\n```", "\n| a | b |\n|---|---|\n| $P(y\\|x)$ | $5 |\n"]


def random_note(seed):
    draw = random.Random(seed)

    def line():
        words = draw.choices(WORDS, k=draw.randint(1, 5))
        spaced = (f" {word} " if "$" in word else word for word in words)
        return draw.choice(STARTS) + "".join(spaced).strip()

    return "\n".join(draw.choice([line(), line(), draw.choice(LINES)]) for _ in range(seed % 5 + 1))


def was_an_error(note):
    return any("$" in source for source, _ in version_2_notes.parse(note)[1])


@pytest.mark.sweep
def test_a_random_note_reads_as_it_did():
    shown = [note for note in map(random_note, range(3000)) if not was_an_error(note)]
    assert len(shown) > 2900
    for note in shown:
        assert now(note) == then(note), note


@pytest.mark.parametrize(
    ("note", "formulas"),
    [
        (r"Let \(x_i\) be given.", [("x_i", True)]),
        (r"\[ w = \sum a \]", [(r"w = \sum a", False)]),
        (
            "\\begin{align*}\na &= b\n\\end{align*}",
            [("\\begin{align*}\na &= b\n\\end{align*}", False)],
        ),
        ("It is\n$$\na\n+ b\n$$", [("a\n+ b", False)]),
        ("| a |\n|---|\n| $|H|$ |\n| $\\|w\\|$ |", [("|H|", True), (r"\|w\|", True)]),
        ("$x^{2$", [("x^{2}", True)]),
        (r"See \[1\], and \(a\).", []),
    ],
)
def test_latex_that_was_shown_as_its_source_is_now_typeset(note, formulas):
    assert notes.parse(as_meant(note)).formulas == formulas
