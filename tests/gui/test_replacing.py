"""What an output may replace: by the command line, and by the window's own commands."""

import errno
import io
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import PIL.Image
import pytest
from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QFileDialog

from homework import LESSON, SCENES, hand_in, load, save
from printed import save_handout
from slide_files import RED
from statlearn_app.__main__ import main
from statlearn_app.runtime import saving
from statlearn_app.shell.files.reading import read_file
from statlearn_app.teaching.homework.copying import student_copy
from statlearn_core import InputError

POINTS = "x,y,label\n1,2,1\n2,1,-1\n0,3,1\n"
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")


def statlearn(*arguments, output=subprocess.PIPE):
    command = [sys.executable, "-m", "statlearn_app", *map(str, arguments)]
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    return subprocess.run(
        command, stdout=output, stderr=subprocess.PIPE, env=buffered, text=True, timeout=300
    )


def deck():
    """A PDF that another program made."""
    saved = io.BytesIO()
    PIL.Image.new("RGB", (400, 300), "navy").save(saved, "PDF")
    return saved.getvalue()


def written(path, content):
    path.write_bytes(content)
    return path


@pytest.fixture
def master(tmp_path):
    return save(tmp_path / "master.statlearn", LESSON)


def copy_to(source, target, *flags):
    return main([str(source), "--student-copy", str(target), *flags])


def linked(path, link):
    link(other := path.with_stem("other"), path)
    return other


SPELLINGS = [
    pytest.param(lambda path: path, id="same"),
    pytest.param(lambda path: Path(path.name), id="relative"),
    pytest.param(lambda path: Path("..", path.parent.name, path.name), id="roundabout"),
    pytest.param(lambda path: linked(path, Path.symlink_to), id="link", marks=needs_links),
    pytest.param(lambda path: linked(path, Path.hardlink_to), id="hard link"),
]


@pytest.mark.parametrize("spell", SPELLINGS)
def test_not_even_force_replaces_the_input(master, spell, monkeypatch, capsys):
    monkeypatch.chdir(master.parent)
    other, before = spell(master), master.read_bytes()
    for source, target in ((master, other), (other, master)):
        assert copy_to(source, target, "--force") == 1
        assert "its own input" in capsys.readouterr().err
    assert master.read_bytes() == other.read_bytes() == before


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("flag", "name", "content"),
    [
        ("--export", "slides.pdf", deck()),
        ("--export", "photo.png", RED),
        ("--screenshot", "photo.png", RED),
    ],
    ids=["deck", "figure", "screenshot"],
)
def test_no_picture_replaces_the_file_that_it_shows(tmp_path, flag, name, content):
    path = written(tmp_path / name, content)
    done = statlearn(path, flag, path, "--force")
    assert (done.returncode, path.read_bytes()) == (1, content) and "its own input" in done.stderr


@pytest.mark.sweep
def test_two_outputs_cannot_share_a_file(tmp_path):
    done = statlearn("--screenshot", tmp_path / "a.png", "--export", tmp_path / "a.png")
    assert "different files" in done.stderr and not list(tmp_path.iterdir())


@pytest.mark.sample(2)
@pytest.mark.parametrize("flag", ["--export", "--screenshot", "--student-copy", "--mark"])
def test_a_flag_that_is_given_twice_is_refused(master, flag):
    done = statlearn(master, flag, master.with_name("b.png"), flag, master.with_name("c.png"))
    assert done.returncode == 2 and f"{flag} can be given only once" in done.stderr
    assert list(master.parent.iterdir()) == [master]


@pytest.mark.parametrize("name", ["d.pdf", "d.PNG", "d.svg", "d", "d.week3", "d.json", "d.csv"])
def test_a_copy_is_written_only_under_a_name_that_opens(master, name, capsys):
    status = copy_to(master, target := master.with_name(name), "--force")
    if name in ("d.pdf", "d.PNG", "d.svg"):
        assert status == 1 and "may end in" in capsys.readouterr().err and not target.exists()
    else:
        assert status == 0 and read_file(target, "perceptron").lesson.student == ""


@pytest.mark.parametrize("scenes", [SCENES, SCENES[:1]], ids=["tasks", "no tasks"])
@pytest.mark.parametrize("flags", [[], ["--force"]])
def test_swapped_names_never_cost_the_master(master, scenes, flags, capsys):
    copy = save(master.with_stem("copy"), student_copy(scenes))
    assert copy_to(copy, master, *flags) == 1 and load(master) == LESSON
    said = capsys.readouterr().err
    assert "may be swapped" in said and "--force" not in said


WORK = {
    "a master": lambda path: save(path, LESSON),
    "handed in": lambda path: hand_in(path, "Ada"),
    "only signed": lambda path: hand_in(path, "Ada", []),
    "answered without a name": lambda path: hand_in(path, ""),
    "damaged": lambda path: written(path, hand_in(path, "Ada").read_bytes()[:-40]),
    "newer": lambda path: written(path, b'{"format":"statlearn","version":99,"student":""}'),
}


@pytest.mark.parametrize("work", WORK)
def test_a_copy_replaces_work_only_by_force(master, work, capsys):
    target = WORK[work](master.with_stem("target"))
    before = target.read_bytes()
    assert (copy_to(master, target), target.read_bytes()) == (1, before)
    assert "--force" in capsys.readouterr().err
    assert copy_to(master, target, "--force") == 0 and load(target) == student_copy(SCENES)


def test_an_untouched_copy_is_made_anew(master):
    target = save(master.with_stem("copy"), student_copy(SCENES[:2]))
    assert copy_to(master, target) == 0 and len(load(target).scenes) == len(SCENES)


def test_a_copy_whose_scenes_were_edited_is_not_untouched(user, master):
    user.open_file(target := save(master.with_stem("copy"), student_copy(SCENES)))
    document = user.window.workspace.document
    document.edit(document.state[:2], "Delete scenes")
    user.press("Ctrl+S")
    assert copy_to(master, target) == 1 and len(load(target).scenes) == 2


def test_force_replaces_no_file_of_another_kind(master, capsys):
    target = written(master.with_name("points.csv"), POINTS.encode())
    assert copy_to(master, target, "--force") == 1 and target.read_text() == POINTS
    assert "another kind" in capsys.readouterr().err


@pytest.mark.sweep
def test_a_pdf_is_replaced_only_by_force_or_if_it_is_as_we_exported_it(tmp_path):
    path = written(tmp_path / "slides.pdf", theirs := deck())
    done = statlearn("--export", path)
    assert (done.returncode, path.read_bytes()) == (1, theirs) and "--force" in done.stderr
    assert statlearn("--export", path, "--force").returncode == 0
    ours = path.read_bytes()
    saving.Output(path).write(theirs)
    assert ours != theirs == path.read_bytes()
    path.write_bytes(ours)
    PIL.Image.new("RGB", (9, 9)).save(path, append=True)  # as a viewer adds notes
    with pytest.raises(InputError, match="--force"):
        saving.Output(path).write(ours)


@pytest.mark.sweep
@pytest.mark.parametrize("flag", ["--describe", "--mark", "--help", "--version"])
def test_a_reader_that_has_had_enough_is_no_failure(master, flag):
    hand_in(master.parent / "in" / "ada.statlearn", "Ada")
    arguments = {"--mark": [master, flag, master.parent / "in"]}.get(flag, [flag])
    reading, writing = os.pipe()
    os.close(reading)
    done = statlearn(*arguments, output=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.sweep
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it stands in for a full disk")
def test_marks_that_cannot_be_written_are_a_failure(master):
    hand_in(master.parent / "in" / "ada.statlearn", "Ada")
    with Path("/dev/full").open("w") as full:
        done = statlearn(master, "--mark", master.parent / "in", output=full)
    assert done.returncode == 1
    assert done.stderr == "statlearn: The output cannot be written. No space left on device.\n"


def copy_in_window(user, target, *answers):
    homework = user.window.menus.homework
    homework.make_copy()
    with user.answering(target), user.replying(*answers) as asked:
        homework.dialog.confirm.click()
    homework.dialog.reject()
    return asked


@pytest.mark.sample(1)
@pytest.mark.parametrize("answer", ["Cancel", "Replace it"])
def test_the_window_asks_before_a_copy_replaces_work(user, master, answer):
    user.open_file(master)
    target = hand_in(master.with_stem("ada"), "Ada")
    assert "a student's work" in copy_in_window(user, target, answer)[0]
    assert load(target).student == {"Cancel": "Ada", "Replace it": ""}[answer]


def test_the_window_replaces_an_untouched_copy_but_never_the_open_lesson(user, master):
    user.open_file(master)
    copy_in_window(
        user, target := save(master.with_stem("copy"), student_copy(SCENES[:2])), "Replace it"
    )
    copy_in_window(user, master)
    assert len(load(target).scenes) == len(SCENES) and load(master) == LESSON


@pytest.mark.sample(1)
@pytest.mark.parametrize("answer", ["Cancel", "Replace it"])
def test_save_as_names_the_work_that_it_would_replace(user, master, answer):
    user.open_file(hand_in(master.with_stem("bo"), "Bo"))
    with user.replying(answer) as asked:
        user.save_as(target := hand_in(master.with_stem("ada"), "Ada"))
    assert "a student's work" in asked[0]
    assert load(target).student == {"Cancel": "Ada", "Replace it": "Bo"}[answer]


def test_save_as_onto_the_open_file_asks_only_if_that_has_changed(user, master):
    user.open_file(master)
    with user.replying():
        user.save_as(master)
    hand_in(master, "Ada")
    with user.replying("Cancel") as asked:
        user.save_as(master)
    assert "changed on disk" in asked[0] and load(master).student == "Ada"


def test_nobody_asks_about_a_file_that_will_not_be_replaced(user, tmp_path):
    other = written(tmp_path / "annot.pdf", theirs := deck())
    dialog = patch.object(QFileDialog, "getSaveFileName", return_value=(str(other), ""))
    with dialog as asking, user.replying():
        user.window.lessons.save_as()
    assert QFileDialog.Option.DontConfirmOverwrite in asking.call_args.args
    with dialog, user.replying("Cancel") as asked:
        user.view.export("numbers.csv", lambda: b"old")
        user.view.export("numbers.csv", lambda: b"new")
    assert asked == ["annot.pdf.csv exists already."] and other.read_bytes() == theirs
    assert other.with_name("annot.pdf.csv").read_bytes() == b"old"
    assert other.with_name("annot.pdf.statlearn").exists()


@pytest.mark.sweep
def test_a_handout_replaces_a_foreign_pdf_only_when_asked_to(user, tmp_path):
    user.open_file(save(tmp_path / "talk.statlearn", replace(LESSON, scenes=SCENES[:1])))
    path, other = written(tmp_path / "talk.pdf", theirs := deck()), tmp_path / "other.pdf"
    names = iter([path, other, other])
    with patch.object(QFileDialog, "getSaveFileName", lambda *_: (str(next(names)), "")):
        with user.replying("Choose another name"):
            save_handout(user)
        with user.replying("Replace it") as asked:
            save_handout(user)
    assert asked == ["other.pdf exists already."]
    assert path.read_bytes() == theirs and other.read_bytes().startswith(b"%PDF")


@pytest.mark.sweep
def test_an_export_never_replaces_what_was_imported(user, tmp_path):
    slides = written(tmp_path / "slides.pdf", theirs := deck())
    data = written(tmp_path / "data.csv", POINTS.encode())
    user.window.files.asks = False
    user.open_file(data)
    user.export("CSV", data)
    assert "its own input" in user.window.notice.label.text() and data.read_text() == POINTS
    user.open_file(slides)
    with user.answering(slides), user.replying():
        save_handout(user)
    assert "its own input" in user.window.notice.label.text() and slides.read_bytes() == theirs


def start_of(command):
    starts = []

    def cancel(_parent, _title, start, *_):
        starts.append(Path(start))
        return "", ""

    with patch.object(QFileDialog, "getSaveFileName", cancel):
        command()
    return starts[0].parent


@pytest.mark.sweep
def test_a_save_dialog_starts_where_the_users_files_are(user, master, tmp_path, monkeypatch):
    documents, figures = tmp_path / "Documents", tmp_path / "figures"
    documents.mkdir()
    figures.mkdir()
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(documents))
    user.settings = QSettings(str(tmp_path / "settings"), QSettings.Format.IniFormat)

    def export():
        user.view.export("numbers.csv", bytes)

    assert start_of(user.window.lessons.save_as) == start_of(export) == documents
    user.open_file(master)
    assert start_of(export) == master.parent
    user.export("CSV", figures / "points.csv")
    assert start_of(export) == figures and start_of(user.window.lessons.save_as) == master.parent
    user.leave()
    user.arrive()
    assert start_of(export) == figures
    figures.rename(tmp_path / "gone")
    assert start_of(export) == documents


def held(code):
    error = PermissionError(errno.EACCES, "Access is denied")
    error.winerror = code
    return error


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr(saving.time, "sleep", (taken := []).append)
    return taken


@pytest.mark.parametrize("code", [5, 32])
def test_a_save_outwaits_a_scanner_on_windows(tmp_path, pauses, code):
    path, errors = written(tmp_path / "marks.csv", b"old"), [held(code)] * 3

    def replacing(source, target):
        if errors:
            raise errors.pop()
        source.rename(target.unlink() or target)

    with patch.object(Path, "replace", replacing):
        saving.write_file(path, b"new")
    assert (path.read_bytes(), len(pauses), list(tmp_path.iterdir())) == (b"new", 3, [path])


@pytest.mark.parametrize(("step", "error"), [("replace", held(32)), ("open", held(None))])
def test_a_file_that_stays_open_elsewhere_is_named(tmp_path, pauses, monkeypatch, step, error):
    path = written(tmp_path / "marks.csv", b"old")
    monkeypatch.setattr(saving, "_ON_WINDOWS", True)
    named = pytest.raises(InputError, match=r"marks\.csv cannot be saved.*another program")
    with patch.object(Path, step, side_effect=error), named:
        saving.write_file(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])
    assert sum(pauses) == pytest.approx(1)


def test_another_error_is_not_retried(tmp_path, pauses):
    full = OSError(errno.ENOSPC, "No space left on device")
    with patch.object(Path, "replace", side_effect=full), pytest.raises(InputError, match="space"):
        saving.write_file(tmp_path / "marks.csv", b"new")
    assert not pauses and not list(tmp_path.iterdir())


def test_a_drive_on_which_realpath_raises_stops_nothing(master, capsys):
    target = master.with_stem("copy")
    hand_in(master.parent / "in" / "ada.statlearn", "Ada")
    with patch("os.path.realpath", side_effect=OSError(errno.EINVAL, "Unrecognised volume")):
        statuses = [copy_to(master, path) for path in (target, target, master)]
        statuses.append(main([str(master), "--mark", str(master.parent / "in")]))
    assert statuses == [0, 0, 1, 0] and "Ada,1,1,1,1,4" in capsys.readouterr().out
    assert load(target).student == "" and load(master) == LESSON
