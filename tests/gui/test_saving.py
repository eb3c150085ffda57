import json
import subprocess
import sys
import time

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMessageBox, QPushButton

from statlearn_app.shell.recent import RecentFiles
from support import ROOT

Button = QMessageBox.StandardButton
VERSION_1 = ROOT / "tests" / "lessons" / "version-1" / "example.statlearn"


def test_a_file_of_version_1_opens_whole(user, tmp_path):
    user.window.files.open(VERSION_1)
    user.wait()
    assert user.window.lab_id == "perceptron" and "17 updates" in user.verdict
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
    old, new = (
        json.loads(path.read_bytes())["labs"] for path in (VERSION_1, tmp_path / "again.statlearn")
    )
    scenes = user.window.teaching.document.state
    assert [(len(scene.views), scene.conceals) for scene in scenes] == [(2, True), (2, False)]
    assert scenes[1].exercise.target == 50
    assert all(old[lab]["state"].items() <= new[lab]["state"].items() for lab in old)


def test_labs_that_were_never_shown_are_saved_again(user, tmp_path):
    user.window.files.open(VERSION_1)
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
    assert "cannot be saved" in user.window.notice.label.text() and user.window.isWindowModified()


def test_a_fault_in_the_last_lab_keeps_all_the_open_work(user, tmp_path):
    user.click((0, 1))
    before, damaged = user.view.state, json.loads(VERSION_1.read_bytes())
    damaged["labs"]["experiments"]["state"]["bits"] = 99
    (tmp_path / "bad.statlearn").write_text(json.dumps(damaged))
    user.window.files.open(tmp_path / "bad.statlearn")
    user.wait()
    assert "experiments lab: bits must be from 1 to 30, got 99" in user.window.notice.label.text()
    assert user.view.state == before


@pytest.mark.parametrize(
    ("answer", "closes"), [(Button.Cancel, False), (Button.Discard, True), (Button.Save, True)]
)
def test_closing_asks_about_unsaved_work(user, tmp_path, monkeypatch, answer, closes):
    user.window.lessons.protect(tmp_path / "autosave")
    user.click((0, 1))
    user.window.lessons.autosave()
    monkeypatch.setattr(QMessageBox, "warning", lambda *_: answer)
    with user.answering(tmp_path / "kept.statlearn"):
        assert user.window.close() == closes
    assert (tmp_path / "kept.statlearn").exists() == (answer == Button.Save)
    assert bool(list((tmp_path / "autosave").iterdir())) != closes


WORKING = """
import sys
from pathlib import Path
from statlearn_app.runtime import theme
from statlearn_app.shell import application
app = application.create()
theme.apply("light")
window = application.MainWindow()
window.show()
window.lessons.protect(Path(sys.argv[1]))
window.view.edit_points(lambda points: points.added([7, 7], 1), "Add")
app.exec()
"""


def test_work_is_offered_back_after_a_kill_but_not_while_its_owner_lives(user, tmp_path):
    with subprocess.Popen([sys.executable, "-c", WORKING, tmp_path]) as other:
        try:
            while not list(tmp_path.glob("*.statlearn")):
                assert other.poll() is None
                time.sleep(0.1)
            user.window.lessons.protect(tmp_path)
            assert not user.window.offer.isVisible()
        finally:
            other.kill()
    user.window.lessons.protect(tmp_path)
    user.push(user.window.offer.findChildren(QPushButton)[1])
    assert user.points.xy[-1].tolist() == [7, 7] and user.window.isWindowModified()
    assert len(list(tmp_path.glob("*.statlearn"))) == 1


def test_recent_files_are_remembered(user, tmp_path):
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    first = RecentFiles(user.window, settings)
    for name in ("a, b.csv", "R&D.csv", "a, b.csv"):
        first.add(tmp_path / name)
    second = RecentFiles(user.window, settings)
    second.aboutToShow.emit()
    assert [action.text().split("  ")[0] for action in second.actions()] == ["a, b.csv", "R&&D.csv"]
