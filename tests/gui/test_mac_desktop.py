"""The app on a pretended Mac. `two_screens.py` gives a whole lecture there."""

import ctypes
import re
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from statlearn_app.labs.registry import LABS
from statlearn_app.runtime import desktop
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_app.widgets.typeset.note import Note


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(desktop, "is_mac", lambda: True)
    monkeypatch.setattr(desktop, "hide_mac_bars", lambda hidden: None)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Ctrl+Z, Ctrl+Shift+Z", "⌘Z, ⇧⌘Z"),
        ("Ctrl++, Ctrl+-, Ctrl+0", "⌘+, ⌘-, ⌘0"),
        ("Alt+arrows, Shift+F1, Shift+Del", "⌥ arrows, ⇧F1, ⇧⌦"),
        ("Ctrl+Backspace", "⌘⌫"),
        ("Shift-drag, Ctrl-drag, or with Alt.", "⇧-drag, ⌘-drag, or with ⌥."),
        ("F11, Ctrl+M", "⌃⌘F, ⇧⌘N"),
        ("Shift the points. Although Delete, F1", "Shift the points. Although Delete, F1"),
    ],
)
def test_keys_are_named_as_the_keyboard_names_them(monkeypatch, written, shown):
    for is_mac, expected in ((lambda: False, written), (lambda: True, shown)):
        monkeypatch.setattr(desktop, "is_mac", is_mac)
        assert desktop.with_native_keys(written) == expected


@pytest.mark.sweep
def test_no_help_or_hint_names_a_key_that_a_mac_lacks(mac, user):
    helper, texts = user.window.menus.help, []
    pages = [(helper.list_shortcuts,), (helper.explain_lessons,)]
    for show, *lab in [*pages, *((helper.explain, lab) for lab in LABS)]:
        show(*lab)
        texts += [note.text for note in helper.page.findChildren(Note)]
        texts += [label.markup for label in helper.page.findChildren(RichLabel)]
    helper.page.close()
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)
    user.open("perceptron")
    for tool in "123456":
        user.press(tool)
        texts.append(user.view.hint.markup)
    words = " ".join(texts)
    assert "⇧⌘S" in words and "⌘K captures" in words and "⌘-drag to pan" in words
    assert re.findall(r"\b(?:Ctrl|Alt|F11)\b|⌘M", words) == []


def test_command_m_minimises_and_the_text_slide_has_another_key(mac, user):
    document = user.window.workspace.document
    user.press("Ctrl+M")
    assert user.window.isMinimized() and document.state == ()
    user.window.showNormal()
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)
    user.press("Ctrl+Shift+N")
    assert user.window.workspace.panel.editor.isVisible()


def test_no_window_offers_the_macs_own_full_screen(mac, user):
    user.press("Ctrl+K", "F5", "N")
    for window in (user.window, user.window.workspace.front.presenter.tools.console):
        assert not window.windowFlags() & Qt.WindowType.WindowFullscreenButtonHint
        assert window.windowFlags() & Qt.WindowType.WindowCloseButtonHint


def test_the_desktops_own_keys_for_full_screen_work_beside_f11(monkeypatch, user):
    on_windows = [QKeySequence("F11"), QKeySequence("Alt+Enter")]
    monkeypatch.setattr(QKeySequence, "keyBindings", lambda standard: on_windows)
    user.press("F11")
    assert user.window.isFullScreen()
    user.press("Alt+Enter")
    assert not user.window.isFullScreen()


def test_appkit_is_told_to_hide_the_bars_and_to_show_them(monkeypatch):
    """Addresses need all 64 bits. AppKit's flags for the Dock and the menu bar are 1 and 4."""
    names = [b"NSApplication", b"sharedApplication", b"setPresentationOptions:"]
    kind, shared, setter, app = range(2**40, 2**40 + 4)
    pointer, sent = ctypes.c_void_p, []

    @ctypes.CFUNCTYPE(pointer, ctypes.c_char_p)
    def find(name):
        return kind + names.index(name)

    @ctypes.CFUNCTYPE(pointer, pointer, pointer, ctypes.c_ulong)
    def send(receiver, message, options):
        sent.append((receiver, message, options if message == setter else None))
        return app

    runtime = SimpleNamespace(objc_getClass=find, sel_registerName=find, objc_msgSend=send)
    monkeypatch.setattr(ctypes, "CDLL", lambda path: runtime)
    desktop.hide_mac_bars(True)
    desktop.hide_mac_bars(False)
    asked = kind, shared, None
    assert sent == [asked, (app, setter, 5), asked, (app, setter, 0)]
