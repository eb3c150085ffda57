"""Screen readers, other keyboards, and the desktop's theme."""

from unittest.mock import patch

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driver import PLAIN, SHIFT
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import SavedLab, Scene
from statlearn_app.runtime import theme
from statlearn_app.runtime.waiting import wait_while
from statlearn_app.widgets import screen_reader

SQUARE = PointSet.of([[1, 1], [-1, 1], [-1, -1], [1, -1]], [1, 1, -1, -1])


def read_out(widget):
    """All that a reader can reach, even what is marked as invisible."""

    def texts(part):
        yield from map(part.text, (QAccessible.Text.Name, QAccessible.Text.Description))
        for at in range(part.childCount()):
            yield from texts(part.child(at))

    return "\n".join(filter(None, texts(QAccessible.queryAccessibleInterface(widget))))


def views(lab, **fields):
    return (SavedLab(replace(registry.model_of(lab).initial(), **fields)),)


@pytest.fixture
def announced(monkeypatch):
    said = []
    monkeypatch.setattr(screen_reader, "_REST_MS", 20)
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda one: said.append(one.message()))
    return said


def test_a_lab_is_read_with_its_verdict_formulas_and_pictures(user, announced):
    user.open("pac", rivals=True)
    heard = read_out(user.window)
    assert "245 examples suffice." in heard and "no training error: n equals 245" in heard
    assert "n is at least the fraction natural log the size of H plus" in heard
    user.open("shattering", points=SQUARE)
    assert "C (minus 1, minus 1) minus 1" in read_out(user.view.canvas)
    assert "245" not in read_out(user.window)
    user.qtbot.waitUntil(lambda: "14 of 16" in "".join(announced))
    user.view.canvas.setFocus()
    user.press(".")
    assert announced[-1] == "A (1, 1) plus 1"


@pytest.mark.sweep
def test_nothing_is_read_before_it_is_shown(user, announced):
    stage = user.present(
        Scene(title="Words", note="First.\n\n\\pause\nThen $k^2$.", speaker="Private."),
        Scene(
            title="Predict",
            lab="shattering",
            note="Four corners.",
            question="How many?",
            answer="All but two.",
            hidden=("answer",),
            views=views("shattering", points=SQUARE),
        ),
        Scene(title="Quiet", lab="pac", hidden=("verdict", "evidence"), views=views("pac")),
    )
    secrets = ["k squared", "Four corners", "14 of 16", "All but two", "245 examples", "Private"]

    def known():
        heard = set()

        def preparing():  # the next scene is walked through meanwhile, to its answer
            text = read_out(user.window) + "".join(announced)
            heard.update(secret for secret in secrets if secret in text)
            return stage.stack.preparation.busy or stage.busy

        wait_while(preparing, lambda: None)
        QTest.qWait(40)
        preparing()
        return heard

    assert known() == set() and announced[-1] == "Words\nFirst."
    user.press("Right")
    assert known() == set(secrets[:1]) and announced[-1] == "Then k squared."
    user.press("Right")
    assert known() == set(secrets[:2]) and "How many?" in announced[-1]
    user.press("Right")
    assert known() == set(secrets[:4])
    user.press("Right")
    assert known() == set(secrets[:4]) and stage.number == 2


def test_a_lecture_takes_the_signs_of_a_french_keyboard(user):
    stage = user.present(Scene(title="One"), Scene(title="Two"))
    for sign, modifier in (".", SHIFT), (":", PLAIN):
        QTest.keyClick(stage, sign, modifier)
        assert stage.blank.isVisible()
        user.press("B")
    QTest.keyClick(stage, "2", SHIFT)
    user.press("Return")
    assert stage.number == 1


def test_the_theme_follows_the_desktop_until_one_is_chosen(user):
    hints = QApplication.styleHints()
    items = {action.text(): action for action in user.window.actions()}
    with patch.object(type(hints), "colorScheme") as scheme:

        def turn(name):
            scheme.return_value = Qt.ColorScheme[name]
            hints.colorSchemeChanged.emit(scheme.return_value)
            return theme.current().name

        items["System theme"].trigger()
        assert turn("Dark") == "dark" and items["System theme"].isChecked()
        user.present(Scene(title="One"))
        assert turn("Light") == "projector"
        user.press("Esc")
        assert theme.current().name == "light"
        items["Light theme"].trigger()
        assert turn("Dark") == "light"
        items["System theme"].trigger()
        assert theme.current().name == "dark"
