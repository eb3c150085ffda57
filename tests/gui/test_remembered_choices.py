"""The bias rule is chosen in the pseudocode, and a fresh lab starts with the last choice."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSettings

from statlearn_app.labs.perceptron.lab import LAB
from statlearn_app.lesson.scene import SavedLab, Scene
from statlearn_app.widgets.controls.fields import Choice


@pytest.fixture
def remembering(user, tmp_path):
    user.leave()
    user.arrive()
    user.settings = QSettings(str(tmp_path / "settings"), QSettings.Format.IniFormat)
    yield
    user.leave()
    user.settings = None
    user.arrive()


def choose(user, line):
    user.choose(user.part(Choice, "Bias rule"), line)


@pytest.mark.parametrize("page", ["The algorithm", "Table of updates", "Be the perceptron"])
def test_the_keys_choose_the_rule_in_the_pseudocode_and_nowhere_else(user, page):
    view = user.open("perceptron")
    user.turn_to(page)
    user.push(user.button("More"))
    assert "bias" not in view.controls
    user.part(Choice, "Bias rule").setFocus()
    user.press("Down")
    assert view.state.bias == "unit" and "b ← b + ηy" in user.words.splitlines()
    user.press("Ctrl+Z")
    assert user.part(Choice, "Bias rule").currentText() == "b ← b + ηyR²"


@pytest.mark.usefixtures("remembering")
def test_a_choice_lasts_for_fresh_labs_and_changes_nothing_that_was_saved(user, tmp_path):
    user.open("perceptron")
    user.save_as(path := tmp_path / "radius.statlearn")
    choose(user, "b stays 0")
    user.leave()
    user.arrive()
    view = user.open("perceptron")
    assert view.state.bias == "none" and not user.window.isWindowModified()
    user.open_file(path)
    assert view.state.bias == "radius"
    user.push(view.links.reset)
    assert view.state.bias == "none"
    view.adopt(SavedLab(replace(view.state, bias="unit")), "Open scene")  # which is no choice
    user.press("Ctrl+N")
    assert user.open("perceptron").state.bias == "none" and not user.window.isWindowModified()
    user.present(Scene(title="Rule", lab="perceptron", views=(SavedLab(LAB.initial()),)))
    assert user.view.state.bias == "radius" and not user.parts(Choice, "Bias rule")


@pytest.mark.usefixtures("remembering")
def test_a_stored_choice_that_is_not_offered_is_ignored(user):
    user.settings.setValue("choices/perceptron/bias", ["half", "unit"])
    assert user.open("perceptron").state.bias == "radius"


def test_a_window_without_settings_remembers_nothing(user):
    view = user.open("perceptron")
    choose(user, "b stays 0")
    user.push(view.links.reset)
    assert view.state.bias == "radius"
