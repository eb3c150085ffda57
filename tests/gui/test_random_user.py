import os

import pytest
from PySide6.QtWidgets import QWidget
from pytestqt.exceptions import capture_exceptions

from random_user import RandomUser
from statlearn_app.labs import registry
from statlearn_app.labs.perceptron.state import LAST_CHANGE
from statlearn_app.lesson.format import decode, encode
from statlearn_app.runtime.waiting import wait_while

ACTIONS = int(os.environ.get("STATLEARN_ACTIONS", "150"))
SEEDS = range(*map(int, os.environ.get("STATLEARN_SEEDS", "0:3").split(":")))


class Referee:
    """Labs of its own, which have seen nothing of the way to a state."""

    def __init__(self):
        self.views = {}

    def view(self, lab, state, presentation, selection, on_stage):
        if (lab, on_stage) not in self.views:
            self.views[lab, on_stage] = registry.create(lab)
            if on_stage:  # where a page has fewer words
                self.views[lab, on_stage].enter_stage(QWidget(), QWidget())
        view = self.views[lab, on_stage]
        view.lab._previous = view.lab._inputs = None
        view.presentation = presentation  # a headline speaks of what its scene leaves in sight
        view.document.show(state)
        if view.model.has_canvas:
            view.canvas.select(selection)
            view.document.show(state)  # since selecting a point may choose it too
        wait_while(lambda: view.busy, lambda: None)
        view.redraw()
        return view

    def leave(self):
        for view in self.views.values():
            view.shut_down()
            view.deleteLater()


def check_at_rest(window, referee):
    lab, view = window.workspace.front_lab, window.view
    state, shown = view.state, view.banner.verdict
    # All is read first, because playback goes on while the referee works.
    is_asked = view.model.page_of(state).scoring and state.query
    working = view.asking.bar.describe() if is_asked else None
    assert view.lab.error is None and "undefined" not in shown.text
    if not (view.lab.stopped or view.presentation.concealed):
        other = referee.view(lab, state, view.presentation, view.now.selection, view.now.on_stage)
        fresh = other.banner.verdict
        # After a change of η or of scale, the perceptron's second line speaks of that change,
        # and the table of updates gives way to the outcome, which has that line.
        remarks = lab == "perceptron" and view.now[LAST_CHANGE]
        headlines = fresh.headline, other.outcome().headline
        assert shown == fresh or (remarks and shown.headline in headlines), state
        assert not is_asked or working == other.asking.bar.describe(), state
    lesson = window.workspace.as_lesson()
    assert decode(encode(lesson, registry), registry) == lesson


def visit(user, folder, seed, actions):
    """Returns the visitor, after checking the window along the way.

    A visit that is long enough includes every habit, however rare.
    """
    visitor, referee, checked = RandomUser(user, seed, folder), Referee(), 0
    due = {}
    if actions >= 4 * len(visitor.habits):
        turns = visitor.random.sample(range(actions), len(visitor.habits))
        due = dict(zip(turns, visitor.habits, strict=True))
    try:
        with capture_exceptions() as raised, visitor.survival.answering("Discard"):
            for done in range(actions):
                habit = visitor.act(due.get(done))
                if done % 4 == 0 and visitor.rests(patience=0.3):
                    check_at_rest(user.window, referee)
                    checked += 1
                if raised:
                    raise AssertionError(f"action {done}, {habit}") from raised[0][1]
    finally:
        referee.leave()
    assert checked > actions / 40
    return visitor


def test_a_short_visit(user, tmp_path):
    visit(user, tmp_path, seed=6, actions=30)


@pytest.mark.sweep
@pytest.mark.timeout(300 + ACTIONS)
@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_raises_and_every_verdict_is_that_of_a_fresh_computation(user, tmp_path, seed):
    assert visit(user, tmp_path, seed, ACTIONS).survival.checks
