"""macOS sends the file to open as an event, just after the launch."""

import pytest

from statlearn_app.shell import system_files
from statlearn_app.shell.launch import Launch
from support import VERSION_1

LESSON = VERSION_1 / "pac-learning.statlearn"


def launched(user, file, arguments):
    launch = Launch(file, scene=14, present=True)
    files = system_files.SystemFiles(user.window, launch, ["statlearn", *arguments])
    launch.carry_out(user.window)
    return files


@pytest.mark.sample(1)
@pytest.mark.parametrize("file", [LESSON, None], ids=["also an argument", "only an event"])
def test_the_file_is_presented_at_the_scene_that_was_asked_for(user, file):
    launched(user, file, [str(file)] if file else []).open(LESSON)
    user.wait()
    workspace = user.window.workspace
    assert workspace.situation.is_presenting and workspace.stage.scene.title == "Four points"
    assert workspace.stage.number == 13


def test_a_file_that_comes_later_is_only_opened(user, monkeypatch):
    monkeypatch.setattr(system_files, "_LAUNCH_SECONDS", -1)
    launched(user, None, []).open(LESSON)
    user.wait()
    assert user.window.lessons.path == LESSON and not user.window.workspace.situation.is_presenting
