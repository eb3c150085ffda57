"""Ways in which work could be lost, and must not be."""

import pytest
from PySide6.QtTest import QTest

from statlearn_app.lesson import format as lesson_format
from statlearn_app.lesson.scene import MOST_SCENES
from statlearn_app.shell.files import copies
from statlearn_app.shell.files.reading import read_lesson
from statlearn_app.teaching import built_in
from statlearn_core import InputError
from support import VERSION_1

TITLES = [scene.title for scene in built_in.scenes_of("exercises")]
DRAWN = "Three points that beat every line"


@pytest.fixture
def path(user, tmp_path):
    """The saved file of a window that asks and autosaves."""
    user.window.lessons.protect(tmp_path / "autosave")
    user.save_as(tmp_path / "work.statlearn")
    return tmp_path / "work.statlearn"


def points_in(path):
    return len(read_lesson(path).lesson.labs["shattering"].state.points)


def autosaves(path):
    return list(path.parent.glob("autosave/*.statlearn"))


def killed_and_started(user, path):
    user.window.lessons.autosave.write()
    user.leave(killed=True)
    user.arrive()
    user.window.lessons.protect(path.parent / "autosave")
    return user.window.offer.answers["Restore it"]


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("answer", "closes"), [("Cancel", False), ("Discard", True), ("Save", True)]
)
def test_closing_asks_about_unsaved_work(user, path, answer, closes):
    user.click((0, 1))
    user.window.lessons.autosave.write()
    with user.replying(answer):
        assert user.window.close() == closes
    assert points_in(path) == 3 + (answer == "Save") and bool(autosaves(path)) != closes


def test_opening_the_open_file_and_saving_first_shows_what_was_saved(user, path):
    user.click((0, 1))
    with user.replying("Save"):
        user.window.files.recent.chosen.emit(path)
    assert len(user.points) == 4
    user.press("Ctrl+S")
    assert points_in(path) == 4


@pytest.mark.sample(1)
@pytest.mark.parametrize("name", ["work.statlearn", "data.csv"])
def test_a_half_typed_cell_stays_out_of_the_next_file(user, path, name):
    path.with_name("data.csv").write_text("x,y,label\n1,2,1\n2,1,-1\n0,3,1\n")
    expected = {"work.statlearn": user.points.xy.tolist(), "data.csv": [[1, 2], [2, 1], [0, 3]]}[
        name
    ]
    user.type_points([])
    table = user.view.point_table.table
    table.setFocus()
    QTest.keyClicks(table, "7")
    user.window.files.asks = False
    user.open_file(path.with_name(name))
    user.view.setFocus()
    user.wait()
    assert user.points.xy.tolist() == expected


def test_a_lesson_that_is_too_large_replaces_nothing(user, path, monkeypatch):
    user.click((0, 1))
    user.window.lessons.autosave.write()
    user.click((1, 0))
    monkeypatch.setattr(lesson_format, "MOST_BYTES", 100)
    assert not user.window.lessons.save() and "the limit is" in user.window.notice.label.text()
    user.window.lessons.autosave.write()
    assert "Autosave does not work" in user.window.notice.label.text()
    monkeypatch.undo()
    assert [points_in(file) for file in (path, *autosaves(path))] == [3, 4]


@pytest.mark.sample(1)
@pytest.mark.parametrize("answer", ["Cancel", "Save as…", "Replace it"])
def test_saving_over_a_changed_file_asks(user, path, answer):
    theirs, copy = (VERSION_1 / "example.statlearn").read_bytes(), path.with_stem("copy")
    user.click((0, 1))
    path.write_bytes(theirs)
    with user.replying(answer) as asked, user.answering(copy):
        user.press("Ctrl+S")
    assert "changed on disk" in asked[0]
    assert (path.read_bytes() == theirs) == (answer != "Replace it")
    assert copy.exists() == (answer == "Save as…")


def test_a_cancelled_save_over_a_changed_file_leaves_the_work_to_autosave(user, path):
    path.write_text("{}")
    with user.replying("Cancel"):
        user.press("Ctrl+S")
    user.window.lessons.autosave.write()
    assert user.window.isWindowModified() and [*map(points_in, autosaves(path))] == [3]


@pytest.mark.sample(1)
@pytest.mark.parametrize("fate", ["changed", "removed"])
def test_the_only_copy_of_a_saved_lesson_is_not_forgotten(user, path, fate):
    path.unlink() if fate == "removed" else path.write_text("{}")
    with user.replying("Cancel") as asked:
        assert not user.window.close()
    assert f"{fate} on disk" in asked[0] and user.window.isWindowModified()
    user.window.lessons.autosave.write()
    assert len(autosaves(path)) == 1


def test_a_file_that_is_only_touched_raises_no_question(user, path):
    path.write_bytes(path.read_bytes())
    with user.replying():
        assert user.window.lessons.save() and user.window.close()


def writing(user, text):
    user.press("Ctrl+K", "Return")
    user.wait()
    editor = user.window.workspace.panel.editor
    editor.note.setPlainText(text)
    return editor


@pytest.mark.sample(1)
@pytest.mark.parametrize(("answer", "note"), [("Keep", "Mine"), ("Discard", ""), ("Cancel", "")])
def test_escape_in_the_editor_asks(user, answer, note):
    editor = writing(user, "Mine")
    with user.replying(answer):
        editor.reject()
    assert user.window.workspace.document.state[0].note == note
    assert (user.window.workspace.panel.editor is editor) == (answer == "Cancel")
    if answer == "Cancel":
        editor.abandon()


@pytest.mark.sweep
def test_text_in_the_editor_is_autosaved_even_beside_a_goal_that_does_not_suit(user, path):
    editor = writing(user, "From a\x0cslide")
    user.choose(editor.exercise.goal, "Drag a hypothesis")
    assert not editor.confirm.isEnabled()
    user.push(killed_and_started(user, path))
    assert user.window.workspace.document.state[0].note == "From a slide"


@pytest.mark.sweep
def test_restoring_keeps_the_copy_when_no_new_one_can_be_written(user, path, monkeypatch):
    def full(*_):
        raise InputError("No space left on device.")

    user.click((0, 1))
    restore = killed_and_started(user, path)
    monkeypatch.setattr(copies, "write_file", full)
    user.push(restore)
    assert len(user.points) == 4 and [points_in(file) for file in autosaves(path)] == [4]
    assert not user.window.offer.isVisible()


@pytest.mark.sweep
def test_the_offer_outlasts_a_cancelled_restore(user, path):
    user.click((0, 1))
    restore = killed_and_started(user, path)
    user.click((1, 0))
    with user.replying("Cancel"):
        restore.click()
    assert user.window.offer.isVisible()
    with user.replying("Discard"):
        restore.click()
    assert user.points.xy[-1].round().tolist() == [0, 1]


def test_copying_more_scenes_than_fit_says_so(user):
    workspace = user.window.workspace
    own = built_in.scenes_of("exercises")[:1] * (MOST_SCENES - 10)
    workspace.document.show(own)
    workspace.study_built_in("linear-classifiers")
    workspace.commands.copying.trigger()
    assert workspace.document.state == own and "at most 500" in user.window.notice.label.text()


def exercise(user, title):
    user.window.workspace.study_built_in("exercises")
    user.window.workspace.stage.go_to(TITLES.index(title))
    user.wait()
    return user.window.workspace.stage.shown.exercise


def visit_a_lecture(user, _path):
    user.window.workspace.study_built_in("pac-learning")


def save_and_reopen(user, path):
    user.press("Ctrl+S", "Ctrl+N")
    user.open_file(path)


DETOURS = {
    "page": lambda user, _: user.press("PgDown", "PgUp"),
    "lecture": visit_a_lecture,
    "lab": lambda user, _: user.press("Ctrl+2"),
    "solution": lambda user, _: user.window.workspace.stage.shown.exercise.solution.trigger(),
    "R": lambda user, _: user.press("R", "Ctrl+Z"),
    "save": save_and_reopen,
    "kill": lambda user, path: user.push(killed_and_started(user, path)),
}


@pytest.mark.sample(1)
@pytest.mark.parametrize("detour", DETOURS)
def test_an_attempt_and_its_numbers_outlast(user, path, detour):
    panel = exercise(user, "Examples for a perfect fit")
    user.type(panel.seed.field, "20261234")
    user.type(panel.fields[0], "300")
    task = panel.task
    DETOURS[detour](user, path)
    user.wait()
    panel = exercise(user, "Examples for a perfect fit")
    assert (panel.seed.value, panel.fields[0].text(), panel.task) == (20261234, "300", task)
    exercise(user, DRAWN)
    user.drag((0, 2), (1, 1))
    drawn = user.points
    DETOURS[detour](user, path)
    user.wait()
    exercise(user, DRAWN)
    assert (
        user.points
        == drawn
        != built_in.scenes_of("exercises")[TITLES.index(DRAWN)].views[0].state.points
    )


@pytest.mark.sweep
def test_each_choice_of_numbers_keeps_its_own_attempt(user):
    panel = exercise(user, "Examples for a perfect fit")
    assert not user.window.isWindowModified()
    for numbers, answer in (("7", "70"), ("71", "710")):
        user.type(panel.seed.field, numbers)
        assert panel.fields[0].text() == ""
        user.type(panel.fields[0], answer)
    user.type(panel.seed.field, "7")
    assert panel.fields[0].text() == "70" and user.window.isWindowModified()


@pytest.mark.sample(1)
@pytest.mark.parametrize("text", ["1" * 17, "12o4"])
def test_numbers_that_are_refused_stay_as_typed(user, text):
    field = exercise(user, "Examples for a perfect fit").seed.field
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    assert field.text() == text and field.problem
