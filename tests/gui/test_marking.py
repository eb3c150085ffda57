"""The marking window."""

import zipfile
from unittest.mock import patch

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from driver import LEFT
from homework import (
    CHOICE,
    NUMBER,
    SIZE,
    WRITTEN,
    attempt,
    download,
    file_of,
    hand_in,
    lesson_of,
    load,
    needed_by,
    save,
)
from statlearn_app.text.markup import plain
from statlearn_app.widgets.typeset.note import Note

TASKS = SIZE, CHOICE, WRITTEN


def work(name, chosen):
    made = attempt(name, SIZE, str(needed_by(name))), attempt(name, CHOICE, chosen)
    return file_of(name, (*made, attempt(name, WRITTEN, f"{name} says $x^2$.")), TASKS)


def opening(path):
    return patch.object(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))


def marked(user, source):
    with opening(source):
        user.window.menus.homework.mark_zip()
    dialog = user.window.menus.homework.dialog
    dialog.activateWindow()
    user.qtbot.waitUntil(dialog.isActiveWindow)
    return dialog


@pytest.fixture
def own(user, tmp_path):
    user.open_file(path := save(tmp_path / "own.statlearn", lesson_of(*TASKS)))
    return path


@pytest.fixture
def dialog(user, own, tmp_path):
    chosen = {"Ada": "2", "Bo": "1", "Cy": "1"}
    files = {
        f"{n}_{at}_assignsubmission_file/a": work(n, c) for at, (n, c) in enumerate(chosen.items())
    }
    dialog = marked(user, download(tmp_path, files))
    yield dialog
    user.window.menus.homework.dialog.close()


def cells(dialog, row):
    model = dialog.students.model
    return [model.index(row, column).data() for column in range(2, model.columnCount() - 1)]


def click(dialog, row, task):
    table = dialog.students.table
    place = table.visualRect(dialog.students.model.index(row, 3 + task)).center()
    QTest.mouseClick(table.viewport(), LEFT, pos=place)
    return dialog.review


def keys(text):
    for part in text.split("\n")[:-1]:
        QTest.keyClicks(QApplication.focusWidget(), part)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)


@pytest.mark.sweep
def test_an_answer_is_seen_in_its_lab_with_the_students_numbers(user, dialog):
    assert cells(dialog, 1) == ["", "✓", "×", "?"]
    stage = click(dialog, 1, 0).view.stage
    user.qtbot.waitUntil(lambda: stage.panel.tracker.judgement is not None)
    assert stage.panel.tracker.judgement.passed and stage.panel.fields[0].value == needed_by("Bo")
    user.press("PgDown")
    assert stage.panel.fields[0].value == needed_by("Cy") and dialog.review.mark.hasFocus()
    assert not user.window.isWindowModified()


@pytest.mark.sweep
def test_a_task_is_marked_across_the_class_by_keyboard_and_saved(user, own, dialog, tmp_path):
    dialog.pages.setCurrentIndex(1)
    row = dialog.tasks.rows[2]
    user.type(row.worth, "4")
    assert row.button.text() == "Mark 3 by hand"
    row.button.click()
    assert dialog.review.view.answer.text.startswith("Ada says $x^2$")
    keys("4\n5\n")
    assert "from 0 to 4" in dialog.review.verdict.markup and dialog.review.file.student == "Bo"
    dialog.review.mark.selectAll()
    QTest.keyClicks(dialog.review.mark, "1,5\t")
    keys("Say why.\n0\n")
    assert dialog.review.isHidden() and row.button.text() == "See the answers"
    assert [cells(dialog, at)[::3] for at in range(3)] == [
        ["6 / 6", "4"],
        ["2.5 / 6", "1.5 ✎"],
        ["1 / 6", "0"],
    ]
    user.press("Ctrl+Z")
    assert cells(dialog, 2)[::3] == ["", "?"] and user.window.isWindowModified()
    user.press("Ctrl+S")
    assert not user.window.isWindowModified() and len(load(own).marking.by_hand) == 2
    dialog.close()
    user.window.lessons.new()
    user.open_file(own)
    assert cells(marked(user, tmp_path / "download.zip"), 1) == ["2.5 / 6", "✓", "×", "1.5 ✎"]


def test_undo_turns_to_the_student_whose_mark_it_takes_back(user, dialog):
    review = click(dialog, 0, 2)
    keys("1\n0.5\n")
    user.press("Ctrl+Z")
    assert (review.file.student, review.mark.text()) == ("Bo", "")
    assert "Undone: change a mark, for Bo." in review.verdict.markup
    assert [cells(dialog, at)[3] for at in range(3)] == ["1", "?", "?"]


def test_an_override_can_go_to_all_with_that_slip_and_be_taken_back(user, dialog):
    review = click(dialog, 1, 1)
    assert not review.repeating.isVisible()
    QTest.keyClicks(review.mark, "1/2")
    assert review.repeating.text() == "The same for 1 other with this slip"
    review.repeating.trigger()
    assert [cells(dialog, at)[2] for at in range(3)] == ["✓", "0.5", "0.5"]
    review.mark.selectAll()
    user.press("Backspace", "Esc")
    assert [cells(dialog, at)[2] for at in range(3)] == ["✓", "×", "0.5"]


@pytest.mark.sweep
def test_marks_by_hand_come_back_after_a_crash(user, own, tmp_path):
    user.window.lessons.protect(tmp_path / "autosave")
    source = download(tmp_path, {"a": work("Ada", "2")})
    QTest.keyClicks(click(dialog := marked(user, source), 0, 2).mark, "0.75")
    user.window.lessons.autosave.write()
    dialog.close()
    user.leave(killed=True)
    user.arrive()
    user.window.lessons.protect(tmp_path / "autosave")
    user.push(user.window.offer.answers["Restore it"])
    dialog = marked(user, source)
    assert cells(dialog, 0)[0] == "2.75 / 3"
    user.press("Ctrl+S")
    assert [one.share for one in load(own).marking.by_hand] == [0.75]
    dialog.close()


def test_answers_to_an_earlier_revision_can_be_marked_by_the_present_one(user, tmp_path):
    before = replace(NUMBER, question="See slide 3. What is $\\ln 100$?")
    user.open_file(
        save(
            tmp_path / "own.statlearn",
            lesson_of(replace(before, question=before.question.replace("3", "4"))),
        )
    )
    files = {
        name: file_of(name, [attempt(name, before, typed)], (before,))
        for name, typed in (("A", "4.6"), ("B", "2"))
    }
    review = click(dialog := marked(user, download(tmp_path, files)), 0, 0)
    assert "See slide 3." in review.view.task.text and cells(dialog, 0) == ["", "?"]
    review.accepting.trigger()
    assert [cells(dialog, at)[0] for at in range(2)] == ["1 / 1", "0 / 1"]
    dialog.close()


def test_an_unclear_row_is_asked_for_and_the_answer_is_kept(user, dialog, tmp_path):
    dialog.book.edit(dialog.book.scores.with_worth(WRITTEN, 0), "Set up")
    (sheet := tmp_path / "sheet.csv").write_text(
        "Name,Number,Mark\nAda,0071234,\nBo,1002,\nBo,1003,\nDi,1004,\n"
    )
    with opening(sheet):
        dialog.filling.trigger()
    asking = dialog.inner
    bo, cy = asking.questions.values()
    assert [bo.itemText(at) for at in range(2)] == [
        "Bo · 1002",
        "Bo · 1003",
    ] and cy.currentIndex() < 0
    bo.setCurrentIndex(1)
    bo.activated.emit(1)
    with user.answering(sheet):
        asking.confirm.click()
    assert "its own input" in asking.problem.markup
    with user.answering(out := tmp_path / "out.csv"):
        asking.confirm.click()
    assert out.read_text() == "Name,Number,Mark\nAda,0071234,2\nBo,1002,\nBo,1003,1\nDi,1004,\n"
    assert [*user.window.workspace.as_lesson().marking.rows.values()] == ["Bo · 1003"]


def test_the_table_and_the_pages_are_saved_but_never_over_the_download(user, dialog, tmp_path):
    with user.answering(tmp_path / "download.zip"):
        dialog.paging.trigger()
    assert "its own input" in dialog.status.markup
    for action, name in ((dialog.paging, "pages"), (dialog.listing, "marks")):
        with user.answering(tmp_path / name):
            action.trigger()
    assert len(zipfile.ZipFile(tmp_path / "pages.zip").namelist()) == 3
    assert ",Bo,1,0,,," in (tmp_path / "marks.csv").read_text("utf-8")
    assert plain(dialog.status.markup) == "Saved marks.csv. There is no total yet for 3 files."


def test_the_projection_shows_no_name(user, dialog):
    dialog.pages.setCurrentIndex(2)
    dialog.projecting.trigger()
    view, seen = dialog.inner.view, []
    for _ in TASKS:
        seen += (one.text for one in view.findChildren(Note) if one.isVisible())
        seen += (one.text() for one in view.findChildren(QLabel))
        view.next.trigger()
    assert {"**2 students:** Two", "SECRET more", "Right: **3**"} <= set(seen)
    assert not any(name in text for text in seen for name in ("Ada", "Bo ", "Cy"))
    dialog.inner.reject()


@pytest.mark.sweep
def test_the_marks_close_when_another_lesson_opens(user, own, tmp_path):
    dialog, closed = marked(user, download(tmp_path, {"a": work("Ada", "2")})), []
    dialog.finished.connect(closed.append)
    user.open_file(hand_in(tmp_path / "copy.statlearn", "A"))
    assert closed


@pytest.mark.sweep
def test_a_class_is_not_marked_into_a_student_copy(user, tmp_path):
    user.open_file(hand_in(tmp_path / "copy.statlearn", "A"))
    user.window.workspace.study_built_in("exercises")
    user.window.menus.homework.mark_folder()
    assert "is a student copy" in user.window.notice.label.text()


def test_marks_by_a_source_that_has_changed_are_withheld_until_they_are_made_again(user, tmp_path):
    text = "## Sum {{#sum}}\n\n::: number\nWhat is 2 + 2?\n\n- [x] {}\n:::\n"
    (source := tmp_path / "own.md").write_text(text.format(5))
    user.open_file(source)
    tasks = user.window.workspace.document.state
    files = {"a": file_of("A", (attempt("A", tasks[0], "4"),), tasks)}
    dialog = marked(user, download(tmp_path, files))
    assert cells(dialog, 0) == ["0 / 1", "×"]

    def save_source(key):
        source.write_text(text.format(key))
        user.window.lessons.follower.catch_up()

    def name_the_file(*_, **__):
        save_source(4)
        return str(tmp_path / "marks.csv"), ""

    dialog.projecting.trigger()
    save_source(44)
    assert not dialog.students.isVisible() and dialog.inner is None
    save_source(5)
    assert dialog.students.isVisible()
    with patch.object(QFileDialog, "getSaveFileName", name_the_file):
        dialog.listing.trigger()
    assert not dialog.students.isVisible() and not (tmp_path / "marks.csv").exists()
    (sheet := tmp_path / "sheet.csv").write_text("Name,Mark\nA,\n")
    with opening(sheet):
        dialog.filling.trigger()
    with user.answering(tmp_path / "filled.csv"):
        dialog.inner.confirm.click()
    assert "have changed" in dialog.inner.problem.markup and not (tmp_path / "filled.csv").exists()
    dialog.inner.reject()
    dialog.marking_again.trigger()
    again = user.window.menus.homework.dialog
    assert again.students.isVisible() and cells(again, 0) == ["1 / 1", "✓"]
    again.close()


def test_a_long_total_is_shown_whole(dialog):
    book, table = dialog.book, dialog.students.table
    for task, points in ((SIZE, 100 / 3), (WRITTEN, 0)):
        book.edit(book.scores.with_worth(task, points), "Change a weight")
    assert cells(dialog, 0)[0] == "34.3333 / 34.3333"
    assert table.columnWidth(2) >= table.sizeHintForColumn(2)
