"""The course's words are about what the lab beside them shows."""

import re

import numpy as np
import pytest

from statlearn_app.drawing.shapes import Rings
from statlearn_app.teaching.built_in import scenes_of

TITLES = [scene.title for scene in scenes_of("course")]


def read(user, title):
    """With its prediction, if it has one, revealed."""
    user.window.workspace.study_built_in("course")
    stage = user.window.workspace.stage
    stage.go_to(TITLES.index(title))
    user.wait()
    if stage.scene.exercise:
        stage.panel.tracker.reveal()
        user.wait()
    return stage.scene


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    "title",
    ["The score is a projection", "Can a correction do harm?", "Why the update helps"],
)
def test_the_ringed_point_is_the_one_that_the_words_begin_with(user, title):
    scene = read(user, title)
    (ring,) = user.shapes(Rings, colour="focus")
    (at,) = np.flatnonzero((user.points.xy == np.ravel(ring.xy)).all(axis=1))
    assert re.search(r"\b[B-F]\b", scene.answer or scene.note)[0] == "ABCDEF"[at]


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    "title", ["How large a test set?", "A trap: “I only reported the best test”"]
)
def test_beside_words_on_a_test_set_the_headline_does_not_speak_of_training(user, title):
    scene = read(user, title)
    assert "test" in scene.note and user.view.banner.isVisible()
    assert "true error is within" in user.verdict and "training" not in user.verdict
