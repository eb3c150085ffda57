"""What a handout prints and keeps back, its pages, its sheets and keys, and its dialog."""

import math
import re
from itertools import pairwise
from unittest.mock import patch

import pypdfium2
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication, QFileDialog

from homework import (
    BUILD,
    CHOICE,
    LESSON,
    NUMBER,
    SCENES,
    SIZE,
    WRITTEN,
    download,
    file_of,
    hand_in,
    lesson_of,
    needed_by,
    save,
    seed_of,
)
from printed import handout, handout_dialog, save_handout, texts_of
from proofs import BROKEN, ORDERING
from statlearn_app.lesson.scene import Exercise, Named, Option, Scene
from statlearn_app.runtime import theme
from statlearn_app.teaching import built_in
from statlearn_app.teaching.exercises.tasks import given_view
from statlearn_app.teaching.exercises.trial import own_numbers
from statlearn_app.teaching.handout import saving
from statlearn_app.teaching.handout.dialog import SHEETS, remembered
from statlearn_app.teaching.handout.paper import Paper, usual_size
from statlearn_app.teaching.handout.printing import as_pdf, key_as_pdf
from statlearn_app.teaching.handout.sheets import Sheet
from statlearn_app.teaching.handout.stops import stops_of
from statlearn_app.teaching.lab_scene import LabScene
from statlearn_app.teaching.source.reading import read_source
from statlearn_core.progress import Interrupted, watching

sweep = pytest.mark.sweep
PRODUCT = Scene(
    title="A product",
    id="product",
    question="What is {{a}} times {{b}}?",
    numbers=(Named("a", ("11", "12", "13", "14", "15")), Named("b", ("21", "23", "29", "31"))),
    exercise=Exercise("number", options=(Option("a * b", True), Option("a + b", False, "Added."))),
)
ANIMALS = Scene(
    title="Animals",
    id="animals",
    question="Which barks?",
    exercise=Exercise(
        "choice", options=(Option("dog", True), Option("cat"), Option("owl")), shuffled=True
    ),
)
COUNTING = Scene(
    title="Counting",
    id="counting",
    question="Count.",
    exercise=Exercise("order", options=tuple(Option(one, True) for one in ("one", "two", "three"))),
)
VIEWS = r"""
## Squares

```toml shattering
points = "(0, 0) +, (1, 0) -, (0, 1) +"
```

First there are {{count}} of them.

\step

Then there are {{count}} of them.

```toml shattering
points = "(0, 0) +, (1, 0) -, (0, 1) +, (1, 1) +"
```

```toml shattering
points = "(0, 0) +, (1, 0) -"
```
"""


def words(pdf):
    return " ".join(texts_of(pdf))


def scenes_in(source, folder):
    (path := folder / "lesson.md").write_text(source, "utf-8")
    read = read_source(path)
    assert not read.faults
    return read.scenes


def test_answers_are_printed_only_if_wanted_and_speaker_notes_never(application):
    scenes = Scene(title="Rules", speaker="Whisper"), CHOICE, NUMBER, WRITTEN, ORDERING, BROKEN
    plain, solved = (handout(*scenes, with_answers=wanted, a_page=4) for wanted in (False, True))
    assert not re.search("SECRET|Solution|4.605|Whisper", words(plain))
    assert "A. Two B. Three C. Four Answer:" in words(plain)
    assert "Solution. B. Three SECRET Radon Not A: SECRET more" in words(solved)
    assert "Solution. 4.60517 Not 6.644: SECRET base 2" in words(solved)
    assert "Solution. SECRET hulls" in words(solved) and "Whisper" not in words(solved)
    assert pypdfium2.PdfDocument(plain).get_metadata_dict()["Title"] == ""


def test_each_sheet_agrees_with_its_key(application):
    tasks, sheets = lesson_of(PRODUCT, ANIMALS, COUNTING), [*map(Sheet.numbered, range(1, 9))]
    pages = texts_of(as_pdf(tasks, Paper(scenes=4), sheets=sheets))
    key = words(key_as_pdf(tasks, Paper(), sheets)).replace(" ", "")  # PDFium guesses its spaces
    solutions = re.split(r"Sheet\d1Aproduct", key)[1:]
    seen = set()
    for number, (page, solution) in enumerate(zip(pages, solutions, strict=True), start=1):
        assert page.startswith(f"Sheet {number} 1 Name:")
        a, b = map(int, re.search(r"What is (\d+) times (\d+)", page).groups())
        assert f"Solution.{a * b}Not{a + b}:Added." in solution
        letter = {word: mark for mark, word in re.findall(r"\b([ABC])\. (\w+)", page)}
        assert f"Solution.{letter['dog']}.dog" in solution
        order = ",".join(letter[word] for word in ("one", "two", "three"))
        assert f"Arightorderis{order}." in solution and order != "A,B,C"
        seen |= {(a, b), letter["dog"]}
    assert len(seen) > 6


def test_the_order_of_options_says_nothing_of_how_they_were_written():
    options = ANIMALS.exercise.options
    turned = replace(ANIMALS, exercise=replace(ANIMALS.exercise, options=options[::-1]))
    for sheet in (Sheet(), Sheet.numbered(1), Sheet.numbered(2)):
        assert sheet.deal(turned).options == sheet.deal(ANIMALS).options


@pytest.mark.sample(1)
@pytest.mark.parametrize("a_page", [1, 2, 4])
@pytest.mark.parametrize(("name", "size"), [("A4", (595, 842)), ("Letter", (612, 792))])
def test_pages_have_their_size_their_scenes_and_margins(application, name, size, a_page):
    short = [Scene(title=f"Short {at}", note="A few words.") for at in range(4)]
    lines = [f"Line{at} " + "and so on " * (at % 30) for at in range(90)]
    wide = "|" + "Broadest|" * 20 + "\n" + "|-" * 20 + "|\n\n```\n" + "x" * 300 + "END\n```"
    long = Scene(title="Long", note="\n\n".join(lines)), Scene(title="Wide", note=wide)
    pdf = as_pdf(lesson_of(*short, *long), Paper(name, a_page))
    first = texts_of(pdf)[: 4 // a_page]
    assert [page.count("Short") for page in first] == [a_page] * (4 // a_page)
    assert re.findall(r"Line(\d+)", words(pdf)) == [str(at) for at in range(90)]
    assert "Long, continued" in words(pdf) and "END" in words(pdf).replace(" ", "")
    for number, page in enumerate(pypdfium2.PdfDocument(pdf), start=1):
        text = page.get_textpage()
        assert page.get_size() == size and text.get_text_bounded(top=45).strip() == str(number)
        for left, bottom, right, top in map(text.get_rect, range(text.count_rects())):
            assert 46 < left < right < size[0] - 46 and 28 < bottom < top < size[1] - 28


@sweep
def test_each_view_has_its_picture_and_its_own_numbers(application, tmp_path):
    (scene,) = scenes_in(VIEWS, tmp_path)
    assert [stop.beat for stop in stops_of(scene)] == [0, 1, 2]
    pdf = handout(scene, a_page=4)
    told = re.findall(r"(First|Then) there are (\d+)", words(pdf))
    assert told == [("First", "8"), ("Then", "14"), ("Then", "4")] and words(pdf).count("x₂") >= 3
    page = pypdfium2.PdfDocument(pdf)[0]
    assert not list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])) and b"/URI" not in pdf


@sweep
def test_a_run_is_printed_at_its_start_and_its_end(application):
    scenes = built_in.scenes_of("mistakes-losses-boosting")
    text = words(handout(next(one for one in scenes if one.title == "Halving"), a_page=4))
    assert re.findall(r"mistakes M = (\d)", text) == ["0", "4"]
    assert "Click" not in text


@sweep
def test_a_chart_with_a_long_title_gets_the_whole_width(application):
    scene = next(one for one in built_in.scenes_of("course") if one.title == "More features")
    text = pypdfium2.PdfDocument(handout(scene, a_page=2))[0].get_textpage()
    start, _ = text.search("one bar for each point").get_next()
    assert text.get_charbox(start)[0] > 100  # in half the width it would begin at the margin


@sweep
def test_a_labs_task_keeps_its_result_back_and_its_solution_has_it(application):
    state = SIZE.views[0].state
    needed = math.ceil((math.log(state.size) - math.log(state.delta)) / state.epsilon)
    plain, solved = (words(handout(BUILD, SIZE, with_answers=one)) for one in (False, True))
    assert not re.search(f"SECRET|7.25|{needed}", plain) and "Not shattered" in plain
    assert f"Solution. {needed}" in solved and "7.25" in solved and "8 of 8" in solved


@sweep
def test_printing_can_be_cancelled_and_leaves_nothing_behind(user):
    def stop_late(fraction):
        heard.append(fraction)
        if fraction > 0.3:
            raise Interrupted

    heard = []
    theme.apply("dark")
    with pytest.raises(Interrupted), watching(stop_late):
        handout(*SCENES)
    assert theme.current().name == "dark" and all(a <= b for a, b in pairwise(heard))
    windows = QApplication.topLevelWidgets()
    assert not [one for one in windows if isinstance(one, LabScene) and one.isVisible()]


def test_the_paper_follows_the_country_and_damaged_choices_are_as_usual(tmp_path):
    assert [*map(usual_size, ("US", "CA", "GB", "DE", ""))] == ["Letter"] * 2 + ["A4"] * 3
    settings = QSettings(str(tmp_path / "own.ini"), QSettings.Format.IniFormat)
    for key in ("paper", "scenes", "content", "sheets"):
        settings.setValue(f"handout/{key}", "9999")
    assert remembered(settings) == remembered(None)


@sweep
def test_sheets_and_their_key_are_two_files_and_the_choices_are_remembered(user, tmp_path):
    user.settings = QSettings(str(tmp_path / "own.ini"), QSettings.Format.IniFormat)
    user.open_file(save(tmp_path / "own.statlearn", lesson_of(SCENES[0], PRODUCT)))
    dialog = handout_dialog(user)
    assert not dialog.sheets.isVisible()
    user.choose(dialog.content, "Sheets of the tasks, and a key")
    user.choose(dialog.paper, "Letter")
    user.type(dialog.sheets, "0")
    assert not dialog.confirm.isEnabled()
    user.type(dialog.sheets, "3")
    with patch.object(QFileDialog, "getSaveFileName", lambda _p, _t, start, *_: (start, "")):
        dialog.confirm.click()
    assert user.window.notice.label.text() == "Saved own sheets.pdf and own sheets key.pdf."
    sheets, key = (words((tmp_path / f"own sheets{end}.pdf").read_bytes()) for end in ("", " key"))
    assert sheets.count("Name:") == key.count("Solution.") == 3
    assert "Solution" not in sheets and "Work alone" not in sheets
    dialog = handout_dialog(user)
    assert dialog.choices == (Paper("Letter", 2), SHEETS, 3)
    with user.answering(tmp_path / "same.pdf"):
        dialog.confirm.click()
    assert "different names" in user.window.notice.label.text()
    assert not (tmp_path / "same.pdf").exists()


@sweep
def test_no_sheets_are_written_if_their_key_is_cancelled(user, tmp_path):
    user.open_file(save(tmp_path / "own.statlearn", lesson_of(PRODUCT)))
    dialog = handout_dialog(user)
    dialog.content.show_value(SHEETS)
    with (
        patch.object(QFileDialog, "getSaveFileName", lambda _p, _t, start, *_: (start, "")),
        patch.object(saving, "key_as_pdf", side_effect=Interrupted) as making_key,
    ):
        dialog.confirm.click()
    assert making_key.called and not [*tmp_path.glob("*.pdf")]


@sweep
def test_a_student_prints_their_own_numbers_and_no_answers(user, tmp_path):
    user.open_file(hand_in(tmp_path / "unsigned.statlearn", "", ()))
    user.window.workspace.commands.handout.trigger()
    assert "Type your name" in user.window.notice.label.text()
    user.open_file(hand_in(tmp_path / "ada.statlearn", "Ada"))
    dialog = handout_dialog(user)
    assert not dialog.content.isVisible()
    dialog.close()
    with user.answering(path := tmp_path / "out.pdf"):
        save_handout(user)
    pages, given = texts_of(path.read_bytes()), given_view(SIZE, own_numbers(seed_of("Ada"), SIZE))
    assert all("Ada" in page for page in pages) and given.state.size != SIZE.views[0].state.size
    assert f"class of {given.state.size:,} hypotheses" in pages[2]
    assert not re.search(f"SECRET|Solution|{needed_by('Ada'):,}", " ".join(pages))


@sweep
def test_a_teacher_prints_one_students_tasks_with_their_solutions(user, tmp_path):
    user.open_file(save(tmp_path / "own.statlearn", LESSON))
    source = download(tmp_path, {f"{name}.statlearn": file_of(name) for name in ("Ada", "Bo")})
    with patch.object(QFileDialog, "getOpenFileName", lambda *_: (str(source), "")):
        user.window.menus.homework.mark_zip()
    dialog = user.window.menus.homework.dialog
    scores = dialog.book.scores
    dialog.students.chosen.emit(scores.submissions[1], scores.tasks[0])
    with user.answering(path := tmp_path / "bo.pdf"):
        dialog.review.printing.trigger()
    text = words(path.read_bytes()).replace(",", "")
    assert "Bo" in text and "Ada" not in text and f"Solution. {needed_by('Bo')}" in text
    assert "Saved bo.pdf." in dialog.review.verdict.markup
    dialog.close()


def heights_of(pdf, letter):
    page = pypdfium2.PdfDocument(pdf)[0].get_textpage()
    places = [at for at in range(page.count_chars()) if page.get_text_range(at, 1) == letter]
    return [top - bottom for _, bottom, _, top in map(page.get_charbox, places)]


def test_wide_code_wraps_and_a_wide_table_shrinks_alone(application):
    cells = [f"Zone{at}x" for at in range(10, 24)]
    table = "\n".join(f"|{'|'.join(row)}|" for row in (cells, ["-"] * 14, ["0.123456"] * 14))
    usual = heights_of(handout(Scene(title="A", note="Q")), "Q")
    pdf = handout(Scene(title="A", note=f"Q\n\n```\n{'code ' * 80}END\n```\n\n{table}"))
    assert heights_of(pdf, "Q") == pytest.approx(usual, rel=0.01)
    assert "END" in words(pdf) and " ".join(cells) in words(pdf)
    assert words(pdf).count("0.123456") == 14


def test_each_right_answer_has_its_own_feedback(application):
    options = Option("2", True, "Even."), Option("3", True, "Odd."), Option("4", False, "Square.")
    scenes = (
        Scene(title=goal, id=goal, question="A prime?", exercise=Exercise(goal, options=options))
        for goal in ("choice", "number")
    )
    solved = words(handout(*scenes, with_answers=True))
    assert "A. 2 Even. B. 3 Odd. Not C: Square." in solved
    assert "2 or 3 For 2: Even. For 3: Odd. Not 4: Square." in solved
