"""The overview, the ink, the console and the keys, in a lecturer's hands."""

import gc
import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from pytestqt.exceptions import capture_exceptions

from driver import LEFT
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import SavedLab, Scene
from statlearn_app.runtime.waiting import wait_while
from statlearn_app.teaching import frame_hold
from statlearn_app.teaching.presenter import awake, stopwatch
from statlearn_app.teaching.presenter.key_sheet import presenting_keys

ASKED = Scene(
    title="Asked", note="One\n\\pause\nTwo", question="Why?", answer="So.", speaker="Wait."
)
PLAIN = Scene(title="Plain", note="Words")


def present(user, scenes=(ASKED, PLAIN)):
    user.window.workspace.document.show(scenes)
    user.press("F5")
    user.wait()
    return user.window.workspace.stage, user.window.workspace.front.presenter.tools


def finish(part):
    wait_while(lambda: part.busy, lambda: None)


def colour(widget, x, y):
    return widget.grab().toImage().pixelColor(x, y)


@pytest.mark.sweep
def test_the_overview_of_500_scenes_works_before_it_has_a_thumbnail(user):
    stage, tools = present(user, (ASKED, *[PLAIN] * 499))
    overview = tools.overview
    user.press("Right", "O", "End", "Up", "Left", "B", "Return")
    assert stage.number == 494 and overview.isHidden() and stage.blank.isHidden()
    user.press("J")
    assert stage.place == (0, 1)
    user.press("O", "Right", "Esc", "O", "Return")
    assert stage.place == (0, 1) and user.window.workspace.situation.is_presenting
    user.press("O")
    finish(overview)
    assert {0, 7} <= set(overview.thumbnails) <= set(range(24))
    QTest.mouseClick(
        overview.viewport(), LEFT, pos=overview.visualItemRect(overview.item(5)).center()
    )
    assert stage.number == 5 and overview.isHidden()


@pytest.mark.sweep
def test_a_thumbnail_is_the_same_whatever_the_answer(user):
    thumbnails = []
    stage, tools = present(user)
    for question, answer in (("Why?", "Yes."), ("Why?", "No, never."), ("How?", "Yes.")):
        stage.show_scenes((Scene(title="", question=question, answer=answer),))
        user.press("Right", "O")
        finish(tools.overview)
        thumbnails.append(tools.overview.thumbnails[0].toImage())
        user.press("O")
    assert thumbnails[0] == thumbnails[1] != thumbnails[2]


def test_ink_follows_the_mouse_and_stays_in_its_scene(user):
    stage, tools = present(user)
    user.press("P")
    assert "Pen" in stage.count.text()
    user.drag_pixels(tools.glass, QPoint(100, 600), QPoint(300, 600))
    assert colour(stage, 200, 600).green() < 40 and stage.place == (0, 0)
    user.press("Right", "H")
    user.drag_pixels(tools.glass, QPoint(100, 500), QPoint(300, 500))
    marked = colour(stage, 200, 508)
    assert marked.red() == 255 and 100 < marked.blue() < 200
    assert colour(stage, 200, 600).green() < 40 and "Two" in stage.shown.note.shown_text
    user.press("C")
    assert colour(stage, 200, 600) == colour(stage, 200, 508) == Qt.GlobalColor.white
    QTest.mouseClick(tools.glass, LEFT, pos=QPoint(200, 500))
    assert colour(stage, 200, 500) == marked
    user.press("PgDown", "Space")
    assert stage.number == 1 and colour(stage, 200, 500) == Qt.GlobalColor.white
    user.press("H", "L")
    QTest.mouseMove(tools.glass, QPoint(600, 600))
    assert colour(stage, 600, 600).lightness() == 255 and colour(stage, 200, 600).lightness() < 128
    user.press("Esc")
    assert tools.glass.isHidden() and stage.count.text() == "2 / 2"
    assert stage.situation.is_presenting


def test_the_keys_are_announced_once_and_shown_on_request(user):
    stage, tools = present(user)
    assert tools.hint.isVisible() and "?" in tools.hint.label.text()
    for key in ("?", "Shift+?", "F1"):
        user.press(key)
        assert tools.sheet.isVisible() and user.window.menus.help.page is None
        assert tools.sheet.note.document.defaultFont().pixelSize() >= 20
        user.press("Esc")
        assert tools.sheet.isHidden() and stage.situation.is_presenting
    user.press("?", "P")
    assert tools.sheet.isHidden() and tools.ink.tool == "Pen"
    listed = {key for keys, _ in presenting_keys() for key in keys.split(", ")}
    assert {chr(key) for key in tools.remote.keys if key < 128 and chr(key).isalpha()} <= listed
    assert {"Ctrl+1 … Ctrl+7", "Ctrl++", "Ctrl+-", "Ctrl+0", "full stop"} <= listed
    user.press("Esc", "Esc", "F5")
    assert tools.hint.isHidden()


@pytest.mark.sweep
def test_n_shows_the_console_for_rehearsing(user, qtbot):
    stage, tools = present(user)
    user.press("N")
    console = tools.console
    qtbot.waitUntil(console.isActiveWindow)
    finish(console)
    foreseen = console.next.picture.toImage()
    assert console.notes.text == "Wait." and not console.isFullScreen()
    user.press("Right")
    finish(console)
    assert stage.place == (0, 1) and console.next.picture.toImage() != foreseen
    user.press("B")
    finish(console)
    assert colour(console.now, 100, 100).lightness() == 0 and "Blank" in console.place.text()
    user.press("End")
    finish(console)
    assert console.next.text == "The end of the lesson"
    QTest.mouseClick(console.pause, LEFT)
    assert not tools.stopwatch.running
    user.press("Esc")
    assert tools.console is None and not stage.situation.is_presenting


def test_the_overview_goes_with_its_lesson(user):
    stage, tools = present(user, (PLAIN,) * 3)
    user.press("O")
    stage.jump_to(1)
    assert tools.overview.isVisible()
    user.window.workspace.commands.built_in["linear-classifiers"].trigger()
    user.wait()
    assert tools.overview.isHidden()
    user.press("O")
    assert tools.overview.count() == len(stage.scenes) > 3


@pytest.mark.sweep
def test_a_half_typed_scene_number_ends_with_the_lecture(user):
    _, tools = present(user)
    user.press("2", "Esc")
    user.window.lessons.new()
    with capture_exceptions() as raised:
        tools.remote._forget.timeout.emit()
    assert not raised


@pytest.mark.sweep
def test_the_console_changes_no_scene_behind_the_editor(user, qtbot):
    workspace = user.window.workspace
    _, tools = present(user)

    def press_in_console(key):
        tools.console.activateWindow()
        qtbot.waitUntil(tools.console.isActiveWindow)
        QTest.keySequence(tools.console.windowHandle(), QKeySequence(key))

    def titles():
        return [scene.title for scene in workspace.document.state]

    user.press("N", "Ctrl+1")
    workspace.panel.select(0)
    press_in_console("Ctrl+M")
    editor = workspace.panel.editor
    editor.title.setText("Between")
    for key in ("Ctrl+Z", "Ctrl+M", "Ctrl+K"):
        press_in_console(key)
    editor.confirm.click()
    assert titles() == ["Asked", "Between", "Plain"]
    press_in_console("Ctrl+K")
    assert len(titles()) == 4


@pytest.mark.sweep
def test_a_jump_paints_no_frame_before_its_result_is_there(user, monkeypatch):
    monkeypatch.setattr(frame_hold, "_LONGEST_MS", 100_000)
    slow = replace(registry.model_of("kernels").initial(), page="network", epochs=5000)
    training = Scene(title="Slow", lab="kernels", views=(SavedLab(slow),))
    stage, _ = present(user, (PLAIN, PLAIN, training))
    waiting = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                waiting.append(bool(stage.shown.view and stage.shown.view.result is None))
            return False

    stage.title.installEventFilter(Watcher(stage))
    user.press("End")
    user.wait()
    assert waiting and not any(waiting)
    waiting.clear()
    user.press("Home")
    user.wait()
    assert waiting  # and painting goes on


@pytest.mark.sweep
@pytest.mark.parametrize("desktop", ["macOS", "another"])
def test_two_screens(tmp_path, desktop):
    sizes = {"laptop": (0, 1024, 640), "projector": (1024, 1920, 1080)}
    screens = [
        {"name": name, "x": x, "y": 0, "width": width, "height": height}
        for name, (x, width, height) in sizes.items()
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    paths = os.pathsep.join(os.path.abspath(path) for path in sys.path)  # noqa: PTH100
    changed = {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json", "PYTHONPATH": paths}
    command = [sys.executable, Path(__file__).with_name("two_screens.py"), desktop]
    done = subprocess.run(command, env=os.environ | changed, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0 and b"Traceback" not in done.stderr, done.stderr.decode()


def test_the_timer_pauses_and_is_reset(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(stopwatch, "monotonic", lambda: clock.now)
    watch, seen = stopwatch.Stopwatch(), []
    for running, seconds in ((True, 65), (False, 500), (True, 3600)):
        watch.run(running)
        clock.now += seconds
        seen.append(watch.text)
    watch.reset()
    clock.now += 7
    assert [*seen, watch.text] == ["0:01:05", "0:01:05", "1:01:05", "0:00:07"]


@pytest.mark.sweep
def test_the_screen_is_kept_awake_until_the_end(user, qtbot, monkeypatch):
    import wakepy

    monkeypatch.setattr(awake, "_DELAY", 0)
    qtbot.waitUntil(lambda: wakepy.modecount() == 0)
    present(user)
    qtbot.waitUntil(lambda: [mode.name for mode in wakepy.global_modes()] == ["keep.presenting"])
    user.press("Esc")
    qtbot.waitUntil(lambda: wakepy.modecount() == 0)


@pytest.mark.filterwarnings("error")
def test_a_desktop_that_cannot_stay_awake_is_only_logged(qtbot, monkeypatch, caplog):
    monkeypatch.setattr(awake, "_DELAY", 0)
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "yes")  # before any method is tried
    monkeypatch.setattr(threading, "excepthook", raised := Mock())
    held = awake.Awake()
    qtbot.waitUntil(lambda: "offers no way" in caplog.text)
    held.end()
    held.thread.join()
    raised.assert_not_called()


@pytest.mark.skipif(sys.platform != "linux", reason="no D-Bus")
def test_letting_the_screen_sleep_collects_no_garbage(monkeypatch):
    monkeypatch.setattr(gc, "collect", collect := Mock())
    adapter, connection = awake.bus_adapter()(), Mock()
    adapter._connections["SESSION"] = connection
    adapter.close_connections()
    assert connection.close.called and not collect.called
