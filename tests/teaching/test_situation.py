"""The workspace's mode and place, without a window."""

from operator import methodcaller

from hypothesis import given
from hypothesis import strategies as st

from homework import CHOICE, IN_A_ROW, TRIANGLE
from statlearn_app.lesson.scene import Scene
from statlearn_app.teaching.beats import LAST
from statlearn_app.teaching.situation import (
    ListState,
    Mode,
    Overlay,
    Place,
    Situation,
    Spot,
    WhatIf,
)

SLIDES = Scene(title="One"), Scene(title="Two"), CHOICE
BOOK = Scene(title="One", chapter="First"), Scene(title="Two"), Scene(title="3", chapter="Second")
BEATS = 3, 1, 2  # of each scene
DRAGGED, MOVED = (WhatIf(lab, frozenset({"points"}), None) for lab in (TRIANGLE, IN_A_ROW))
STUDYING = Situation().open(SLIDES, Place(0, 1))
LECTURE = STUDYING.present()


def shown(situation):
    """As the stage does, it puts the last beat's index in the place of LAST."""
    scene, beat = situation.place
    return situation if beat < BEATS[scene] else situation.at_beat(BEATS[scene] - 1)


def forward(situation):
    return situation.forward(BEATS[situation.place.scene])


def present(situation):
    """As F5 does."""
    begun = situation.present()
    return begun if begun.is_on_stage or situation.is_presenting else begun.open(SLIDES, Place())


def on_stage(transition):
    return lambda situation: transition(situation) if situation.is_on_stage else situation


lessons, numbers = st.sampled_from([SLIDES, BOOK]), st.integers(0, 2)
what_ifs = st.sampled_from([None, DRAGGED, MOVED])
PLAIN = "visit_labs resume stop_waiting stop_presenting escape leave forget_lesson follow_edit"
anywhere = st.one_of(
    st.sampled_from([present, present, *map(methodcaller, [*PLAIN.split(), "end_detour"])]),
    st.builds(methodcaller, st.sampled_from(["show_list", "blank", "edit"]), st.booleans()),
    st.builds(methodcaller, st.just("cover"), st.sampled_from([None, *Overlay])),
    st.builds(
        methodcaller,
        st.just("open"),
        lessons,
        st.builds(Place, numbers),
        st.sampled_from(["", "course"]),
    ),
)
in_a_lesson = st.one_of(
    st.sampled_from([forward, methodcaller("back")]),
    st.builds(methodcaller, st.just("jump_to"), numbers, what_ifs),
    st.builds(methodcaller, st.just("jump_back"), what_ifs),
    st.builds(methodcaller, st.just("list_chapters"), st.booleans()),
    st.builds(methodcaller, st.just("exchange"), lessons, st.builds(Place, numbers)),
    st.builds(methodcaller, st.just("take_detour"), st.just(Spot(BOOK, 1, "course"))),
).map(on_stage)


@st.composite
def histories(draw):
    found = [draw(st.sampled_from([Situation(), STUDYING, LECTURE]))]
    for transition in draw(st.lists(anywhere | in_a_lesson, min_size=10, max_size=40)):
        found.append(shown(transition(found[-1])))
    return found


@given(histories())
def test_no_history_leads_to_a_situation_that_cannot_be_shown(history):
    for now in history:
        assert now.mode is Mode.LABS or now.place.scene in range(len(now.scenes))
        assert now.is_on_stage or not (now.is_blank or now.is_editing or now.overlay)
        assert now.is_presenting or now.scene_list is not ListState.PUT_AWAY
        assert now.is_reading or not (now.lists_chapters and now.mode is not Mode.LABS)


@given(histories())
def test_leaving_always_ends_in_the_plain_labs_with_the_list_as_it_was_chosen(history):
    for now in history:
        left = now.leave()
        assert (left.mode, left.lecture, left.place) == (Mode.LABS, None, now.place)
        assert left.shows_list == (now.scene_list is not ListState.CLOSED)


@given(histories())
def test_escape_ends_any_lecture_within_two_presses(history):
    assert not any(now.escape().escape().is_presenting for now in history)


@given(histories())
def test_a_visit_to_the_labs_begins_no_scene_anew(history):
    for now in filter(lambda one: one.is_on_stage, history):
        back = now.visit_labs().resume()
        assert back.is_on_stage and back.is_presenting == now.is_presenting
        assert (back.place, back.arrival, back.departure) == (now.place, now.arrival, now.departure)


@given(histories(), numbers, what_ifs, st.integers(0, 4))
def test_jumping_back_returns_to_the_place_and_its_what_if(history, number, what_if, presses):
    for now in filter(lambda one: one.is_on_stage and one.is_presenting, history):
        away = now.jump_to(number, what_if)
        assert (away.place, away.arrival.what_if, away.is_blank) == ((number, 0), None, False)
        for _ in range(presses):
            away = forward(away)
        back = away.jump_back(MOVED)
        assert (back.place, back.arrival.what_if) == (now.place, what_if)
        again = back.jump_back(what_if)
        assert (again.place, again.arrival.what_if) == (away.place, MOVED)


def test_presses_walk_every_beat_both_ways_and_stop_at_the_ends():
    now, places = LECTURE.go_to(Place()), [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0), (2, 1)]
    for place in [*places[1:], places[-1]]:
        assert (now := forward(now)).place == place
    for place in [*places[-2::-1], places[0]]:
        assert (now := shown(now.back())).place == place


def test_only_another_scene_is_begun_anew():
    within = forward(LECTURE)
    assert within.arrival == LECTURE.arrival != forward(within).arrival


def test_a_lecture_ends_where_it_began():
    from_the_labs = Situation().present().open(SLIDES, Place())
    assert from_the_labs.stop_presenting().mode is Mode.LABS
    assert LECTURE.stop_presenting() == STUDYING
    assert STUDYING.visit_labs().present().stop_presenting() == STUDYING


def test_a_revealed_answer_is_hidden_again_when_the_lecture_ends():
    assert LECTURE.go_to(Place(2, 1)).stop_presenting().place == (2, 0)


def test_the_hall_does_not_see_the_scene_list_unless_it_is_asked_for():
    visiting = STUDYING.show_list(True).present().visit_labs()
    assert not visiting.shows_list and visiting.show_list(True).shows_list


def test_a_lesson_with_chapters_is_read_and_ends_in_their_list():
    reading = Situation().open(BOOK, Place(2, 1))
    assert reading.is_reading and forward(reading).lists_chapters
    assert reading.back().place == (1, LAST)
    lecture = forward(reading).present()
    assert not (lecture.is_reading or forward(lecture).lists_chapters)
    assert reading.jump_to(0, DRAGGED).departure.what_if is None


def test_an_edit_ends_the_wait_of_the_user_s_own_lesson_only():
    assert STUDYING.visit_labs().follow_edit().mode is Mode.LABS
    built_in = Situation().open(SLIDES, Place(), "exercises").visit_labs()
    assert built_in.follow_edit() == built_in


def test_a_detour_leads_back_to_its_exercise_until_that_is_edited():
    away = STUDYING.go_to(Place(2)).take_detour(Spot(BOOK, 1, "course"))
    assert (away.scene.title, away.built_in) == ("Two", "course")
    back = away.end_detour()
    assert (back.scene, back.built_in, back.detour_from) == (CHOICE, "", None)
    assert away.follow_edit().detour_from is None


def test_another_version_begins_the_scene_anew_only_if_that_has_changed():
    longer = LECTURE.exchange((Scene(title="New"), *SLIDES), Place(1, LAST))
    assert (longer.place, longer.arrival) == ((1, 1), LECTURE.arrival)
    reworded = LECTURE.exchange((Scene(title="First"), *SLIDES[1:]), Place(0, 2))
    assert reworded.place == (0, 2) and reworded.arrival != LECTURE.arrival
