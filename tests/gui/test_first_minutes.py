import re

import pytest
import shiboken6
from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QPushButton, QSlider, QWidget

from statlearn_app.labs.registry import LABS
from statlearn_app.runtime.resources import resource
from statlearn_app.shell.cli.unattended import settle
from statlearn_app.shell.window.main_window import MainWindow
from statlearn_app.teaching import built_in
from statlearn_app.widgets.typeset.note import Note


def test_the_offer_is_made_until_it_is_taken(user, tmp_path):
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    first = MainWindow(settings=settings)
    offers = first.welcome.findChildren(QPushButton)
    assert [offer.text() for offer in offers] == ["Learn", "Lectures", "Exercises"]
    lectures = offers[1].menu().actions()
    assert [lecture.text() for lecture in lectures] == [*built_in.LECTURES.values()]
    lectures[1].trigger()
    settle(first)
    assert first.workspace.stage.scene.title == "PAC learning and VC dimension"
    second = MainWindow(settings=settings)
    assert second.welcome is None
    for window in (first, second):
        window.close()
        window.deleteLater()


@pytest.mark.sample(1)
@pytest.mark.parametrize("lab", LABS)
def test_f1_explains_the_lab(user, lab):
    user.open(lab)
    user.press("F1")
    notes = user.window.menus.help.page.findChildren(Note)
    user.wait()
    headings = re.findall("^# (.*)", "\n".join(note.text for note in notes), re.MULTILINE)
    assert headings[:2] == ["The idea", "Symbols"] and "Things to try" in headings
    assert not any(note.problems for note in notes)


@pytest.mark.sweep
def test_the_sheet_lists_every_shortcut(user):
    for lab in LABS:
        user.open(lab)
    user.press("Ctrl+K", "F5")
    lines = resource("help", "shortcuts.txt").read_text("utf-8").splitlines()
    listed = {key for line in lines for key in re.split(", | … ", line.split("\t")[0])}
    listed |= {*"2345", *(f"Ctrl+{number}" for number in range(2, len(LABS)))}
    used = {action.shortcut().toString() for action in user.window.findChildren(QAction)}
    assert used - listed == {""}


@pytest.mark.sample(1)
@pytest.mark.parametrize("place", [*LABS, "scenes", "exercises"])
def test_the_tab_key_reaches_every_control_and_each_has_a_name(user, place):
    if place == "exercises":
        user.window.workspace.study_built_in(place)
        user.window.workspace.stage.go_to(7)
    elif place == "scenes":
        user.press("Ctrl+K")
        user.view.setFocus()
    else:
        user.open(place)
    user.wait()
    kinds = QAbstractButton, QComboBox, QLineEdit, QSlider
    controls = {
        w
        for w in user.window.findChildren(QWidget)
        if isinstance(w, kinds) and w.isVisible() and w.isEnabled()
    }
    reached = set()
    for _ in range(3 * len(controls) + 20):
        user.press("Tab")
        reached.add(user.window.focusWidget())
    assert [w.accessibleName() or w.text() for w in controls - reached] == []
    for widget in reached:
        assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text())


def test_the_menus_leave_their_actions_to_the_window(user):
    """One that Python owned as well was deleted twice, which crashed the process."""
    user.open("perceptron")
    user.open("pac")
    actions = user.window.findChildren(QAction)
    assert len(actions) > 40 and not any(map(shiboken6.ownedByPython, actions))
