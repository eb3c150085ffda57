"""What the user does while a save is still being written."""

import threading

import pytest
from PySide6.QtGui import QAction

from statlearn_app.runtime import saving
from statlearn_app.shell.files.reading import read_lesson
from support import VERSION_1


class SlowDisk:
    """It holds each lesson back until it may go on, and then may be full."""

    def __init__(self, user, path, monkeypatch):
        self.user, self.path, self.fault = user, path, None
        self.may_go_on, write = threading.Event(), saving._write_whole

        def held(target, pieces):
            assert threading.current_thread() is not threading.main_thread()
            if target.parent == path.parent:
                assert self.may_go_on.wait(30)
                if self.fault:
                    raise self.fault
            write(target, pieces)

        monkeypatch.setattr(saving, "_write_whole", held)

    def choose(self, command="&Save"):
        (action,) = (one for one in self.user.window.findChildren(QAction) if one.text() == command)
        action.trigger()

    def go_on(self):
        self.may_go_on.set()
        self.user.wait()

    def go_on_soon(self):
        threading.Timer(0.05, self.may_go_on.set).start()

    @property
    def points(self):
        return points_in(self.path)

    @property
    def autosaved(self):
        return [*map(points_in, self.path.parent.glob("autosave/*.statlearn"))]


def points_in(path):
    return len(read_lesson(path).lesson.labs["shattering"].state.points)


@pytest.fixture
def disk(user, tmp_path, monkeypatch):
    """The file has three points, and a save of four goes on."""
    user.window.lessons.protect(tmp_path / "autosave")
    user.save_as(path := tmp_path / "work.statlearn")
    user.click((0, 1))
    disk = SlowDisk(user, path, monkeypatch)
    disk.choose()
    yield disk
    disk.go_on()


def test_the_work_is_unsaved_until_the_save_ends_and_a_later_edit_stays_so(user, disk):
    assert user.window.isWindowModified() and user.window.lessons.modified and disk.points == 3
    user.click((1, 0))
    user.view.document.undo_stack.undo()
    assert user.window.isWindowModified()
    user.click((1, 0))
    disk.go_on()
    assert user.window.isWindowModified() and (disk.points, disk.autosaved) == (4, [5])
    user.press("Ctrl+Z")
    assert not user.window.isWindowModified()


@pytest.mark.sweep
def test_saving_again_meanwhile_saves_the_later_edit(user, disk):
    user.click((1, 0))
    disk.choose()
    with user.replying():
        disk.go_on()
    assert not user.window.isWindowModified() and (disk.points, disk.autosaved) == (5, [])


@pytest.mark.sweep
def test_saving_under_another_name_meanwhile_writes_both_files(user, disk):
    user.click((1, 0))
    disk.go_on_soon()
    user.save_as(other := disk.path.with_stem("other"))
    assert (disk.points, points_in(other), user.window.lessons.path) == (4, 5, other)


def test_a_save_that_fails_leaves_the_work_unsaved_and_the_window_open(user, disk):
    disk.fault = OSError(28, "No space left on device")
    disk.go_on_soon()
    assert not user.window.close()
    assert "No space left" in user.window.notice.label.text() and disk.points == 3
    with user.replying("Cancel"):
        assert not user.window.close()
    user.window.lessons.secure()
    assert user.window.isWindowModified() and disk.autosaved == [4]


@pytest.mark.sweep
def test_a_fault_of_the_app_is_a_failed_save_too(user, disk, qtbot):
    disk.fault = MemoryError()
    with qtbot.captureExceptions() as raised:
        disk.go_on()
    assert len(raised) == 1 and "cannot be saved" in user.window.notice.label.text()
    assert user.window.lessons.modified and disk.points == 3


@pytest.mark.sweep
def test_closing_waits_for_the_save_and_asks_nothing(user, disk):
    disk.go_on_soon()
    with user.replying():
        assert user.window.close()
    assert (disk.points, disk.autosaved) == (4, [])


@pytest.mark.sweep
def test_opening_another_file_waits_for_the_save_and_asks_about_a_later_edit(user, disk):
    user.click((1, 0))
    disk.go_on_soon()
    with user.replying("Save"):
        user.window.files.open(other := VERSION_1 / "example.statlearn")
    assert (disk.points, user.window.lessons.path) == (5, other)
    assert not user.window.isWindowModified()


@pytest.mark.sweep
def test_reopening_the_file_meanwhile_shows_what_was_saved(user, disk):
    disk.go_on_soon()
    with user.replying():
        user.window.files.open(disk.path)
    assert len(user.points) == 4 and not user.window.isWindowModified()


@pytest.mark.sweep
def test_logging_out_waits_for_the_save_and_keeps_a_later_edit(user, disk):
    user.click((1, 0))
    disk.go_on_soon()
    user.window.lessons.secure()
    assert (disk.points, disk.autosaved) == (4, [5])
