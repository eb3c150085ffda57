"""Labels and arrows that a scene's words put into its lab's picture."""

import numpy as np
import pytest
from msgspec.structs import replace

from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Arrow, Text
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import SavedLab, Scene
from statlearn_app.teaching.labels import label_text
from statlearn_app.teaching.text_faults import text_faults
from statlearn_app.text import notes

POINTS = PointSet.of([[-2, 2], [3, 4], [2, -2], [-2, -2]], [1, 1, -1, -1])


def scene(note, **more):
    state = replace(registry.model_of("perceptron").initial(), points=POINTS, page="bound")
    return Scene(title="T", lab="perceptron", note=note, views=(SavedLab(state),), **more)


def labelled(user):
    """The labels' words, and their arrows' tips."""
    canvas = user.view.canvas
    own = canvas.words_and_labels()[len(canvas.words()) :]
    tips = [one.end for one in own if isinstance(one, Arrow)]
    return [one.text for one in own if isinstance(one, Text)], np.array(tips)


def pixels_between(user, a, b):
    return np.hypot(*np.subtract(*user.view.canvas.frame.to_pixels([a, b])))


def test_a_label_without_a_phrase_leaves_no_gap_in_the_words():
    bare = '[](point:A "here")'
    parsed = notes.parse(f"{bare}\n\nOne\n{bare}\ntwo {bare}\n\n{bare} {bare}")
    assert parsed.html == notes.parse("One\ntwo").html.replace("two", "two ")
    assert [*parsed.labels] == [("point:A", "here")] * 5


@pytest.mark.parametrize("words", ["+ side", "- side", "1. here", "# 3", "> 0"])
def test_a_label_keeps_its_first_sign(words):
    assert label_text(words) == words


def test_the_faults_of_labels_are_named():
    note = f'[](point:Z "a")\n[](place:1;2 "b")\n[](point:A "{"c" * 81}")\n[d](place:1,-2.5 "e")'
    faults = sorted(text_faults(scene(note), note))
    assert [line for line, _ in faults] == [0, 1, 2]
    for (_, cause), words in zip(faults, ["A to D", "two numbers", "at most 80"], strict=True):
        assert words in cause


@pytest.mark.sweep
def test_a_label_follows_its_point_through_a_drag(user):
    user.present(scene('See [this one](point:A "one of {{n}}").'))
    words, tips = labelled(user)
    assert words == ["one of 4"] and pixels_between(user, tips[0], (-2, 2)) < 25
    user.drag((-2, 2), (0, 1), release=False)
    user.wait()
    assert pixels_between(user, labelled(user)[1][0], (0, 1)) < 25
    user.drag((0, 1))


@pytest.mark.sweep
def test_labels_come_with_their_presses_and_quote_the_lab(user):
    note = 'One\n\\pause\n[](object:radius "$R = {{R}}$")\n\\next\nTwo [](place:1,1 "a spot")'
    user.present(scene(note), scene("No labels"))
    assert labelled(user)[0] == []
    user.press("Right")
    user.wait()
    words, tips = labelled(user)
    off_circle, off_spoke = np.hypot(*tips[0]) - 5, tips[0] @ (0.8, -0.6)  # which ends at (3, 4)
    assert words == ["R = 5"] and min(abs(off_circle), abs(off_spoke)) < 0.1
    assert "  A label says: R = 5" in user.view.canvas.describe()
    user.press("Right")
    assert labelled(user)[0] == ["a spot"]
    user.press("Right")
    user.wait()
    assert labelled(user)[0] == []


@pytest.mark.sweep
def test_a_label_gives_no_hidden_answer_away(user):
    user.present(scene('[](point:A "γ is {{gamma}}")', hidden=("answer",)))
    assert labelled(user)[0] == ["γ is ?"]
