"""Reaching the page Leave one out with one's points, and stopping it."""

import pytest
from msgspec.structs import replace

from statlearn_app.labs.kernels.examples import MOONS


@pytest.mark.sample(1)
@pytest.mark.parametrize("lab", ["margins", "perceptron"])
def test_points_that_are_sent_from_another_lab_are_validated(user, lab):
    """Only C is wrong: B and D put the boundary at (3, 3)."""
    user.open(lab)
    user.place([[0, 0], [1, 1], [2, 2], [5, 5], [6, 7]], [-1, -1, 1, 1, 1])
    next(one for one in user.window.menus.send.actions() if "SVM" in one.text()).trigger()
    user.turn_to("Leave one out")
    assert user.verdict.startswith("The leave-one-out error is 1/5")
    user.view.canvas.setFocus()
    user.press("Right")
    assert "Without D" in user.words


def test_stop_keeps_the_rows_so_far_and_gives_no_error(user):
    view = user.open("kernels")
    user.turn_to("Leave one out")
    slow = replace(view.state, points=MOONS.points(), classifier="network", epochs=2000)
    view.document.edit(slow, "Set up")
    user.qtbot.waitUntil(lambda: len(getattr(view.result, "folds", ())) == 80, timeout=60_000)
    user.qtbot.waitUntil(lambda: bool(view.result.rounds), timeout=60_000)
    view.banner.button.click()
    assert user.verdict.startswith("Stopped") and "Wrong so far" in user.verdict
    assert "right" in user.words and "…" in user.words and "error is" not in user.words
