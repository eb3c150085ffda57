"""--publish, and Lessons > Publish."""

import json
from unittest.mock import patch

import pytest
from PySide6.QtWidgets import QFileDialog

from published import LESSON, Parsed, everything_in, lesson_in, published
from sources import written
from statlearn_app.__main__ import main
from statlearn_app.runtime import theme
from statlearn_app.teaching.publishing import page as pages
from statlearn_app.teaching.publishing import recorder
from statlearn_app.teaching.publishing.command import WITH_ANSWERS, WITHOUT_ANSWERS
from statlearn_app.teaching.publishing.dials import by_want
from statlearn_app.teaching.publishing.edition import Edition
from statlearn_core.progress import Interrupted, watching

pytestmark = pytest.mark.usefixtures("application")

WORDS = "## Words\n\nSome words.\n"
TASK = "## A task {#task}\n\n::: number\nTwo and two?\n\n- [x] 4\n- [ ] 5\n  KEYSLIP\n:::\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--publish", "page.html"], "--publish needs a lesson FILE"),
        (["lesson.md", "--with-answers"], "--with-answers needs --publish"),
        (["lesson.md", "--publish", "page.pdf"], "--publish needs a name that ends in .html"),
        (["lesson.md", "--publish", "page.html", "--check"], "cannot go with"),
        (["absent.md", "--publish", "page.html"], "absent.md cannot be opened"),
        (["data.csv", "--publish", "page.html"], "so it cannot be published"),
        (["lesson.md", "--publish", "index.html"], "a web page that StatLearn did not publish"),
        (["lesson.md", "--publish", "nowhere/page.html"], "Its folder does not exist"),
    ],
)
def test_a_bad_command_names_its_cause_and_writes_nothing(
    tmp_path, monkeypatch, capsys, arguments, cause
):
    written(tmp_path, WORDS, index_html="<p>My course page", data_csv="x,y,label\n0,0,1\n1,1,-1\n")
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 1
    assert cause in capsys.readouterr().err
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "data.csv",
        "index.html",
        "lesson.md",
    ]
    assert (tmp_path / "index.html").read_text() == "<p>My course page"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TASK.replace(" {#task}", ""), "This task needs an id"),
        (TASK.replace("[x]", "[ ]"), "right"),
        (LESSON.replace("(0, 0) -", "(0, 3) -"), "It is solved as it is given."),
    ],
)
@pytest.mark.sample(1)
def test_without_answers_it_refuses_what_could_not_be_homework(tmp_path, capsys, text, cause):
    assert main([str(lesson_in(tmp_path, text)), "--publish", str(tmp_path / "page.html")]) == 1
    assert cause in capsys.readouterr().err and not (tmp_path / "page.html").exists()


def test_it_replaces_its_own_page_and_another_only_by_force(tmp_path):
    lesson = written(tmp_path, WORDS, other_html="<p>Mine")
    first = published(lesson).read_bytes()
    assert published(lesson).read_bytes() == first
    assert published(lesson, "--force", name="other.html").read_bytes() == first


def test_a_lesson_beyond_the_limit_is_refused_before_it_is_drawn(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(pages, "LARGEST_LESSON", 1000)
    monkeypatch.setattr(pages, "recorder_for", None)
    assert main([str(lesson_in(tmp_path)), "--publish", str(tmp_path / "page.html")]) == 1
    assert "can be published. Publish it in parts" in capsys.readouterr().err


def test_the_wanted_values_come_first_and_then_the_ends_and_ever_finer_steps():
    assert by_want(9, [], 100) == [0, 8, 4, 2, 6, 1, 3, 5, 7]
    assert by_want(10**6 + 1, [7, 7, 10**6], 5) == [7, 10**6, 0, 500_003, 750_001]
    assert by_want(1, [0], 100) == [0]


@pytest.mark.sweep
def test_a_slow_slider_keeps_its_own_value_and_the_invited_one_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(recorder, "_SECONDS_A_DIAL", 0)
    text = LESSON.replace("Find a curve", "Take degree 7, or 1,000, for a curve")
    html = published(lesson_in(tmp_path, text)).read_text("utf-8")
    dials = [
        json.loads(given["data-labels"])
        for _, given in Parsed(html).elements
        if "data-labels" in given
    ]
    assert dials[2] == ["0", "7", "20"]
    assert "Here you can use some of the slider’s values." in html


@pytest.mark.parametrize(("button", "has_key"), [(WITHOUT_ANSWERS, False), (WITH_ANSWERS, True)])
@pytest.mark.sample(1)
def test_the_window_asks_whether_the_answers_go_in(user, tmp_path, button, has_key):
    user.open_file(written(tmp_path, WORDS + TASK))
    agreeing = patch.object(QFileDialog, "getSaveFileName", lambda *given: (given[2], ""))
    with agreeing, user.replying(button) as asked:
        user.window.workspace.commands.publishing.trigger()
    [page] = tmp_path.glob("*.html")
    assert page.name == ("lesson with answers.html" if has_key else "lesson.html")
    assert asked[0].startswith("This lesson has 1 task.")
    assert ("KEYSLIP" in everything_in(page)) == has_key


@pytest.mark.sweep
def test_the_window_asks_nothing_without_tasks_and_cancel_writes_nothing(user, tmp_path):
    user.open_file(written(tmp_path, WORDS))
    with user.answering(tmp_path / "words.html"), user.replying():
        user.window.workspace.commands.publishing.trigger()
    user.open_file(written(tmp_path, TASK, "task.md"))
    with user.answering(tmp_path / "task.html"), user.replying("Cancel"):
        user.window.workspace.commands.publishing.trigger()
    assert [path.name for path in tmp_path.glob("*.html")] == ["words.html"]


@pytest.mark.sweep
def test_progress_only_grows_and_stopping_leaves_the_window_as_it_was(user, tmp_path):
    user.open_file(lesson_in(tmp_path))
    theme.choose("dark")
    heard = []

    def stop_in_the_fourth_scene(fraction):
        heard.extend([] if fraction is None else [fraction])
        if heard.count(0.3) == 20:
            raise Interrupted

    edition = Edition.of(user.window.workspace.as_lesson(), with_answers=False)
    with pytest.raises(Interrupted), watching(stop_in_the_fourth_scene):
        pages.web_page(edition, "lesson")
    assert heard == sorted(heard) and set(heard) == {0, 0.1, 0.2, 0.3}
    assert theme.current().name == "dark"
