import json

import pytest
from PySide6.QtCore import QSettings

from statlearn_app.shell.files.reading import read_lesson
from statlearn_app.shell.files.recent import RecentFiles
from support import VERSION_1

EXAMPLE = VERSION_1 / "example.statlearn"


def test_a_file_of_version_1_opens_whole(user, tmp_path):
    user.window.files.open(EXAMPLE)
    user.wait()
    assert user.window.labs.lab_id == "perceptron" and "17 updates" in user.verdict
    assert "update 3 of 17" in user.view.playback._caption.markup
    expected = {
        "shattering": "Your disc",
        "pac": "71,439 examples",
        "margins": "80% of the maximal margin",
        "kernels": "After 40 epochs",
        "overfitting": "training error 0.222",
        "experiments": "chance of 0.4375",
    }
    for lab, words in expected.items():
        user.open(lab)
        assert words in user.verdict
    user.save_as(tmp_path / "again.statlearn")
    old, new = (read_lesson(path).lesson for path in (EXAMPLE, tmp_path / "again.statlearn"))
    scenes = user.window.workspace.document.state
    assert [(len(scene.views), scene.conceals) for scene in scenes] == [(2, True), (2, False)]
    assert scenes[1].exercise.target == 50
    assert [saved.state for saved in old.labs.values()] == [s.state for s in new.labs.values()]


def test_labs_that_were_never_shown_are_saved_again(user, tmp_path):
    user.window.files.open(EXAMPLE)
    user.wait()
    user.save_as(tmp_path / "no ending")
    saved = json.loads((tmp_path / "no ending.statlearn").read_bytes())
    assert saved["labs"]["kernels"]["state"]["epoch"] == 40


def test_the_mark_follows_edits_but_not_playback(user, tmp_path):
    user.open("perceptron")
    user.press("Right")
    assert not user.window.isWindowModified()
    user.click((2, 3))
    assert user.window.isWindowModified()
    user.save_as(tmp_path / "a & b.statlearn")
    assert not user.window.isWindowModified() and user.window.windowTitle().startswith("a & b")
    user.press("Ctrl+Z")
    assert user.window.isWindowModified()


def test_a_failed_save_leaves_the_old_file_and_says_why(user, tmp_path):
    resource = pytest.importorskip("resource")
    path = tmp_path / "work.statlearn"
    user.save_as(path)
    old, limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    user.click((0, 1))
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))  # as if the disk were full
    try:
        saved = user.window.lessons.save()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not saved and path.read_bytes() == old and list(tmp_path.iterdir()) == [path]
    assert "cannot be saved. File too large" in user.window.notice.label.text()
    assert user.window.isWindowModified()


def test_a_fault_in_the_last_lab_keeps_all_the_open_work(user, tmp_path):
    user.click((0, 1))
    before, damaged = user.view.state, json.loads(EXAMPLE.read_bytes())
    damaged["labs"]["experiments"]["state"]["bits"] = 99
    (tmp_path / "bad.statlearn").write_text(json.dumps(damaged))
    user.window.files.open(tmp_path / "bad.statlearn")
    user.wait()
    assert "experiments lab: bits must be from 1 to 30, got 99" in user.window.notice.label.text()
    assert user.view.state == before


def test_recent_files_are_remembered(user, tmp_path):
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    first = RecentFiles(user.window, settings)
    for name in ("a, b.csv", "R&D.csv", "a, b.csv"):
        first.add(tmp_path / name)
    second = RecentFiles(user.window, settings)
    second.aboutToShow.emit()
    assert [action.text().split("  ")[0] for action in second.actions()] == ["a, b.csv", "R&&D.csv"]
