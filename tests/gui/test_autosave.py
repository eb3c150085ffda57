"""Which copies are offered back, and where restored work belongs."""

import os
import time

import pytest

from homework import NUMBER, SCENES, load, save
from statlearn_app.lesson.scene import Scene
from statlearn_app.teaching.homework.copying import student_copy

OTHER_COMPUTER = "4242\nstatlearn\nroom-2-seat-7\n0123456789abcdef\nfedcba9876543210\n"
LOCKS = pytest.mark.parametrize("lock", [OTHER_COMPUTER, ""], ids=["other computer", "empty"])


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "autosave"


def kill(user):
    user.window.lessons.autosave.write()
    user.leave(killed=True)
    user.arrive()


def start(user, folder):
    user.window.lessons.protect(folder)
    return user.window.offer


def age(path):
    os.utime(path, (time.time() - 120,) * 2)


def leave_locked(user, folder, lock):
    start(user, folder)
    user.click((0, 1))
    kill(user)
    (copy,) = folder.glob("*.statlearn")
    copy.with_suffix(".lock").write_text(lock)
    return copy.with_suffix(".lock")


@pytest.mark.sample(1)
@LOCKS
def test_a_lock_that_nobody_touches_does_not_hide_the_work(user, folder, lock):
    age(leave_locked(user, folder, lock))
    offer = start(user, folder)
    assert offer.isVisible()
    user.push(offer.answers["Restore it"])
    assert len(user.points) == 4


@pytest.mark.sample(1)
@LOCKS
def test_a_fresh_lock_is_respected_until_it_goes_stale(user, folder, lock):
    path = leave_locked(user, folder, lock)
    assert not (offer := start(user, folder)).isVisible()
    age(path)
    user.window.lessons.autosave.do_round()
    assert offer.isVisible()


@pytest.mark.sweep
def test_an_offer_that_comes_in_a_lecture_waits_for_its_end(user, folder):
    path = leave_locked(user, folder, OTHER_COMPUTER)
    offer = start(user, folder)
    user.window.workspace.add_scenes((Scene(title="One"),), "Add")
    user.press("F5")
    age(path)
    user.window.lessons.autosave.do_round()
    assert not offer.isVisible()
    user.press("Esc")
    assert offer.isVisible()


def test_a_living_window_keeps_its_lock_fresh_and_its_work_to_itself(user, other_user, folder):
    start(user, folder)
    user.click((0, 1))
    user.window.lessons.autosave.write()
    age(lock := next(folder.glob("*.lock")))
    aged = lock.stat().st_mtime
    assert not start(other_user, folder).isVisible()
    user.wait()
    user.window.lessons.autosave.do_round()
    assert lock.stat().st_mtime > aged + 60


@pytest.mark.sweep
def test_work_that_another_window_has_restored_is_not_discarded(user, other_user, folder):
    age(leave_locked(user, folder, ""))
    offers = start(user, folder), start(other_user, folder)
    user.push(offers[0].answers["Restore it"])
    other_user.push(offers[1].answers["Discard it"])
    (copy,) = folder.glob("*.statlearn")
    assert len(load(copy).labs["shattering"].state.points) == 4 and not offers[1].isVisible()


@pytest.fixture
def homework(user, folder, tmp_path):
    """The file of a student who answered, did not save, and whose window was killed."""
    start(user, folder)
    user.open_file(path := save(tmp_path / "course" / "week 3.statlearn", student_copy(SCENES)))
    stage = user.window.workspace.stage
    user.type(stage.name_bar.field, "Ada")
    stage.go_to(SCENES.index(NUMBER))
    user.type(stage.panel.fields[0], "4.6")
    kill(user)
    return path


@pytest.mark.sample(1)
@pytest.mark.parametrize("kills", [1, 2])
def test_restored_homework_is_saved_in_its_own_file(user, folder, homework, kills):
    for left in reversed(range(kills)):
        offer = start(user, folder)
        assert "week 3.statlearn" in offer.label.text()
        user.push(offer.answers["Restore it"])
        if left:
            kill(user)
    assert user.window.windowTitle().startswith("week 3") and user.window.isWindowModified()
    with user.replying(), user.answering(homework.with_stem("elsewhere")):
        user.press("Ctrl+S")
    assert [one.typed for one in load(homework).attempts] == [("4.6",)]
    assert not list(folder.iterdir())


@pytest.mark.sweep
def test_restored_work_does_not_silently_replace_a_newer_file(user, folder, homework):
    newer = save(homework, student_copy(SCENES[:2])).read_bytes()
    user.push(start(user, folder).answers["Restore it"])
    assert "has changed since" in user.window.notice.label.text()
    with user.replying("Cancel"):
        user.press("Ctrl+S")
    assert homework.read_bytes() == newer and user.window.notice.isVisible()
    user.save_as(homework.with_stem("mine"))
    assert not user.window.notice.isVisible()


@pytest.mark.sample(1)
@pytest.mark.parametrize("noted", [None, "", "[]", '{"path": 3}'])
def test_work_without_a_readable_origin_is_restored_untitled(user, folder, homework, noted):
    (origin,) = folder.glob("*.origin")
    origin.unlink() if noted is None else origin.write_text(noted)
    user.push(start(user, folder).answers["Restore it"])
    assert user.window.lessons.path is None and user.window.workspace.attempts.student == "Ada"
