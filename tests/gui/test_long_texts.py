"""Texts that are too long for a slide: a teacher's own, the course and the exercises."""

import re

import pytest
from PySide6.QtCore import QPoint, QSize

from printed import handout, texts_of
from statlearn_app.lesson.scene import Scene
from statlearn_app.runtime import theme
from statlearn_app.runtime.waiting import wait_while
from statlearn_app.shell.cli.unattended import settle
from statlearn_app.teaching import built_in
from statlearn_app.teaching.beats import LAST
from statlearn_app.teaching.previewer import dismiss, hidden_stage
from statlearn_app.text import notes
from statlearn_app.widgets.typeset.note import Note

PARTS = [f"Part {number} " + "goes on for a good while. " * 14 for number in range(6)]
LONG = Scene(title="Long", note="\n\n\\pause\n".join(PARTS))
CROWDED = {  # the scenes that have no further place to turn over, with their shares
    "Seven mistakes in fifty": 0.6,
    "The luckiest coin": 0.6,
    "The same network on random labels": 0.6,
    "Put the proof of Sauer's lemma in order": 0.7,
}


def parts_in(note):
    return [number for number in range(len(PARTS)) if f"Part {number}" in note.shown_text]


@pytest.fixture
def stage(user):
    theme.apply_for_hall(*theme.PROJECTOR)
    stage = hidden_stage(QSize(*theme.PROJECTOR))
    yield stage
    dismiss(stage)


def test_a_long_text_turns_over_alike_in_both_directions_and_is_whole_on_paper(stage):
    def seen_at(beat):
        stage.go_to(0, beat)
        wait_while(lambda: stage.busy, lambda: None)
        stage.grab()
        assert stage.shown.note.share >= 0.75
        return parts_in(stage.shown.note)

    stage.show_scenes((LONG,))
    assert stage.beat_count == len(PARTS)
    seen = [seen_at(beat) for beat in range(len(PARTS))]
    assert seen == [[0], [0, 1], [0, 1, 2], [3], [3, 4], [3, 4, 5]]
    assert [seen_at(beat) for beat in reversed(range(len(PARTS)))] == seen[::-1]
    printed = re.findall(r"Part (\d)", " ".join(texts_of(handout(LONG))))
    assert printed == list("012345")


@pytest.mark.sweep
def test_a_predictions_try_it_follows_its_options(stage):
    scenes = built_in.scenes_of("course")
    scene = next(one for one in scenes if one.lab and one.exercise and one.invitation)
    stage.show_scenes((scene,), 0, LAST)
    wait_while(lambda: stage.busy, lambda: None)
    stage.grab()
    trying, answers = stage.shown.trying, stage.shown.exercise.answers
    assert trying.isVisible()
    assert trying.mapTo(stage, QPoint()).y() > answers.mapTo(stage, answers.rect().bottomLeft()).y()


@pytest.mark.sweep
@pytest.mark.parametrize("lesson", [built_in.COURSE, built_in.EXERCISES])
def test_no_page_is_cut_or_small(user, lesson):
    """Each page is fullest at its end, and of the usual projectors this has the fewest lines."""
    window = user.window
    window.setFixedSize(1280, 720)
    window.workspace.study_built_in(lesson)
    window.workspace.present()
    stage, small = window.workspace.stage, {}
    stage.is_watched = False
    for number, scene in enumerate(stage.scenes):
        ends = [*notes.page_ends(scene.note), LAST]
        while ends:
            stage.go_to(number, ends.pop())
            settle(window)
            window.grab()
            shown = [one for one in stage.shown.findChildren(Note) if one.isVisible() and one.text]
            assert not any(note.is_cut for note in shown), scene.title
            if (share := min((note.share for note in shown), default=1)) < 0.75:
                small[scene.title] = min(share, small.get(scene.title, 1))
            if (earlier := stage.shown.paging.beat_before_turn) is not None:
                assert earlier < stage.place.beat, scene.title
                ends.append(earlier)
    assert {title: share for title, share in small.items() if share < CROWDED.get(title, 1)} == {}
