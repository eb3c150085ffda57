"""A scene's beats, without a window."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from homework import BUILD, CHOICE, NUMBER, SIZE, TRIANGLE, WRITTEN
from statlearn_app.lesson.scene import Exercise, Option, Scene
from statlearn_app.teaching.beats import Run, beat_after, beats_of, clicker_reveals, counts_at

GUESS = replace(CHOICE, exercise=Exercise("predict", options=CHOICE.exercise.options))


def scene(breaks=(), views=0, conceals=False, walks=False, answer=""):
    return Scene(
        title="",
        lab="shattering" if views else "",
        note="".join(f"Words.\n\\{kind}\n" for kind in breaks) + "Last words.",
        answer=answer,
        hidden=("answer",) if conceals and views else (),
        walks=walks and views > 0,
        views=(TRIANGLE,) * views,
    )


scenes = st.builds(
    scene,
    st.lists(st.sampled_from(["pause", "step", "next"]), max_size=6),
    st.integers(0, 3),
    st.booleans(),
    st.booleans(),
    st.sampled_from(["", "Because."]),
)


def test_words_come_first_then_the_answer_the_views_and_the_run():
    assert beats_of(scene(["pause"], views=2, conceals=True, walks=True), run_presses=2) == (
        (0, False, 0, 0),
        (1, False, 0, 0),
        (1, True, 0, 0),
        (1, True, 1, 0),
        (1, True, 1, 1),
        (1, True, 1, 2),
    )


def test_a_step_in_the_note_takes_the_lab_along_for_as_long_as_it_has_steps():
    beats = beats_of(scene(["step", "pause", "step"], views=2))
    assert [(beat.words, beat.view) for beat in beats] == [(0, 0), (1, 1), (2, 1), (3, 1)]


@pytest.mark.parametrize(
    ("views", "walks", "is_hidden_at_first"),
    [(0, False, True), (1, False, True), (2, False, False), (1, True, False)],
)
def test_a_written_answer_takes_a_press_only_where_no_step_brings_it(
    views, walks, is_hidden_at_first
):
    first = beats_of(scene(views=views, walks=walks, answer="So."))[0]
    assert first.is_revealed != is_hidden_at_first


@given(scenes, st.integers(0, 18))
def test_each_press_shows_something_new_and_the_last_beat_shows_everything(scene, presses):
    beats = beats_of(scene, presses)
    for before, after in pairwise(beats):
        words, *lab = (new - old for old, new in zip(before, after, strict=True))
        assert (words, sum(lab)) in {(1, 0), (0, 1), (1, 1)} and min(lab) >= 0
    last_view, run = max(len(scene.views) - 1, 0), presses if scene.walks else 0
    assert beats[-1] == (scene.note.count("\\"), True, last_view, run)


@given(scenes, st.integers(0, 18))
def test_an_index_means_the_same_before_the_run_is_known(scene, presses):
    for known, guessed in zip(beats_of(scene, presses), beats_of(scene), strict=False):
        assert known == guessed._replace(run=min(guessed.run, presses))


@given(scenes)
def test_a_bookmark_s_counts_lead_back_to_its_beat(scene):
    indices = range(len(beats_of(scene, 5)))
    assert [beat_after(scene, *counts_at(scene, at)) for at in indices] == list(indices)


def test_the_lab_keeps_its_view_when_a_pause_is_written_into_the_note():
    old, new = scene(["pause"], views=3), scene(["pause", "pause"], views=3)
    assert beats_of(old)[2].view == beats_of(new)[beat_after(new, *counts_at(old, 2))].view == 1


@pytest.mark.parametrize(
    ("run", "stops"),
    [
        (Run(3, 3), [3]),
        (Run(-1, 2), [-1, 0, 1, 2]),
        (Run(0, 9), [*range(10)]),
        (Run(0, 10), [0, 1, 2, 3, 4, 10]),
        (Run(2, 20, 2), [*range(2, 21)]),
        (Run(2, 21, 2), [*range(2, 11), 21]),
    ],
)
def test_a_run_of_more_than_nine_steps_shows_four_and_then_its_end(run, stops):
    assert [run.stop_after(presses) for presses in range(run.presses + 1)] == stops
    for stop in range(run.start, run.last + 1):
        assert stops[run.presses_to(stop, round_up=False)] == max(s for s in stops if s <= stop)
        assert stops[run.presses_to(stop, round_up=True)] == min(s for s in stops if s >= stop)


def test_the_clicker_gives_a_question_s_answer_only_in_a_lecture_and_never_in_homework():
    unkeyed = replace(NUMBER, exercise=Exercise("number", options=(Option("1"),)))
    named = {"build": BUILD, "size": SIZE, "choice": CHOICE, "number": NUMBER, "written": WRITTEN}
    named |= {"guess": GUESS, "unkeyed": unkeyed, "slide": scene(answer="So.")}

    def revealed(**where):
        return {name for name, one in named.items() if clicker_reveals(one, **where)}

    in_a_lecture = revealed(is_presenting=True, is_homework=False)
    assert in_a_lecture == {"choice", "number", "written", "guess"}
    assert revealed(is_presenting=False, is_homework=False) == {"guess"}
    assert revealed(is_presenting=True, is_homework=True) == {"guess"}
