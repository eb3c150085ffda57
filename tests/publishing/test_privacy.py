"""What a published page must not hold, anywhere in it."""

import base64
from dataclasses import replace

import pytest
from msgspec.structs import replace as with_fields

from published import (
    LESSON,
    PICTURES,
    Parsed,
    all_html_in,
    everything_in,
    lesson_file_in,
    lesson_in,
    published,
)
from sources import scenes_in
from statlearn_app.__main__ import main
from statlearn_app.labs import registry
from statlearn_app.lesson.format import decode, encode
from statlearn_app.lesson.scene import Lesson, Printed, SavedAttempt
from statlearn_app.teaching.homework.copying import student_copy
from statlearn_app.teaching.publishing.edition import Edition
from statlearn_app.teaching.publishing.markup import markup_html

pytestmark = pytest.mark.usefixtures("application")

KEYS = "KEYFEEDBACK", "KEYANSWER", "KEYSLIP", "KEYSTEP", "1152921504606846976", "1.8125", "0.375"


def picture(name):
    return base64.b64encode(PICTURES[f"{name}_png"]).decode()


def assert_nothing_private(held):
    assert "PRIVATE" not in held
    assert picture("private") not in held
    assert picture("public") in held


def test_by_default_neither_the_page_nor_its_lesson_has_notes_or_answers(tmp_path):
    page = published(lesson_in(tmp_path))
    held = everything_in(page)
    assert_nothing_private(held)
    assert [key for key in (*KEYS, picture("key"), "wrong / 8") if key in held] == []
    assert "B lies between the others." in held  # a prediction is no task
    assert "A rule errs on 3 of 8 examples." in held
    inside = decode(lesson_file_in(page.read_text("utf-8")), registry)
    assert inside.student == ""  # or the app would offer to solve the construction
    assert inside.title == "A small lesson"
    assert len(inside.scenes) == 10


@pytest.mark.sweep
def test_with_answers_it_has_them_all_and_still_no_notes(tmp_path):
    page = published(lesson_in(tmp_path), "--with-answers")
    held = everything_in(page)
    assert_nothing_private(held)
    assert [key for key in (*KEYS, picture("key")) if key not in held] == []
    assert decode(lesson_file_in(page.read_text("utf-8")), registry).student is None


def test_a_student_copy_gives_away_no_name_no_work_and_no_answers(tmp_path, capsys):
    copy = student_copy(scenes_in(lesson_in(tmp_path))[5:])
    work = SavedAttempt(exercise="number", lab="", typed=("PRIVATEWORK",))
    begun = replace(copy, student="PRIVATENAME", seed="0123456789abcdef", attempts=(work,))
    (path := tmp_path / "mine.statlearn").write_bytes(encode(begun, registry))
    assert main([str(path), "--publish", str(tmp_path / "page.html"), "--with-answers"]) == 1
    assert "mine.statlearn is a student copy" in capsys.readouterr().err
    edition = Edition.of(begun, with_answers=True)
    assert edition.withholds
    assert b"PRIVATE" not in edition.as_file() and b"0123456789abcdef" not in edition.as_file()


@pytest.mark.sweep
def test_the_right_option_is_not_always_where_its_author_put_it(tmp_path):
    choice = "## Q {{#q{}}}\n\n::: choice\nWhich?\n\n- [x] a\n- [ ] b\n- [ ] c\n:::\n"
    page = published(
        lesson_in(tmp_path, "\n".join(map(choice.format, range(12)))), "--with-answers"
    )
    given = Parsed(page.read_text("utf-8")).elements
    values = [one["value"] for _, one in given if one.get("type") == "radio"]
    assert set(values[::3]) == {"0", "1", "2"}


def test_the_digest_of_a_slides_notes_goes_with_them(tmp_path):
    scene = with_fields(scenes_in(lesson_in(tmp_path))[1], printed=Printed("deck", "2", "PRIVATE"))
    assert b"PRIVATE" not in Edition.of(Lesson("pac", {}, (scene,)), True).as_file()


HOSTILE = "</script></style></template>--><mark onclick=alert(1) id=x>'&amp;"


@pytest.mark.sweep
def test_a_teachers_text_stays_text_wherever_it_stands(tmp_path):
    text = LESSON
    for words in (
        "A small lesson",
        "Four points",
        "Look at",
        "one diagonal",
        "A blue square",
        "Go on.",
        "Surely",
        "KEYFEEDBACK",
        "You do.",
        "KEYSLIP",
        "First,",
    ):
        assert words in text
        text = text.replace(words, f"{words} {HOSTILE} ")
    text = text.replace("(point:A,C)", f'(point:A,C "{HOSTILE.replace("(1)", "")}")')
    text = text.replace('(-2, -2) -"', f'(-2, -2) -"\ncaption = {{ note = "{HOSTILE}" }}')
    text = text.replace("## A ceiling", f"# {HOSTILE}\n\n## A ceiling")
    text = text.replace("\\pause\n&", '\\text{<mark onclick=x>"}\\pause\n&')
    lesson = lesson_in(tmp_path, text)
    html = published(lesson.rename(lesson.with_name("a&b 'c'.md")), "--with-answers").read_text(
        "utf-8"
    )
    parsed = Parsed(all_html_in(html))
    tags = [tag for tag, _ in parsed.elements]
    assert "mark" not in tags and tags.count("script") == 1 and tags.count("style") == 1
    assert [name for _, given in parsed.elements for name in given if name.startswith("on")] == []
    assert parsed.text.count("<mark onclick=alert(1) id=x>") >= 12
    addresses = [
        given[name] for _, given in parsed.elements for name in ("href", "src") if name in given
    ]
    assert {address[:5] for address in addresses if not address.startswith("#")} == {"data:"}


@pytest.mark.parametrize(
    ("markup", "html"),
    [
        ('<span class="good">a &lt; b</span><br>c', '<span class="good">a &lt; b</span><br>c'),
        ('<img src=x onerror=y><b onclick="z">a', "<b>a</b>"),
        ('<span class="scene" style="x">a</div></span></span>', "<span>a</span>"),
        ("<script>1<2</script><!-- a -->", "1&lt;2"),
    ],
)
def test_a_labs_sentence_keeps_only_emphasis_and_colour(markup, html):
    assert markup_html(markup) == html
