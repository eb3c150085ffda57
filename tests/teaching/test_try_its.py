"""Every "Try it" of the built-in lessons is silent at first, and answers the edit that it invites.

tests/try_its has a table for each file of a lesson, under that file's name. `[scene-id]` is
followed by the student's edit, and `[[scene-id]]` by one of several. An edit has keys of the lab's
block, and any of these:

    move = { D = [1, 2] }     add = "(1, 2) +"     flip = "A B"     select = "C"

It must bring a success, or with `nudge = true` a nudge. `says = "words"` must stand in the reply.
"""

import random
import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from statlearn_app.contract.settings import Menu, Slider
from statlearn_app.labs import registry
from statlearn_app.runtime.resources import resource
from statlearn_app.teaching import built_in, ties
from statlearn_app.teaching.noticing import replies
from statlearn_app.teaching.noticing.facts import Moment
from statlearn_app.teaching.reading.chapters import as_read
from statlearn_app.teaching.source import toml_text
from statlearn_app.teaching.source.folder import Folder
from statlearn_app.teaching.source.outline import pieces_of
from statlearn_app.teaching.source.views import read_view
from statlearn_app.text import notes
from statlearn_app.text.numbers import Range
from statlearn_core import InputError

TABLES = {
    path.stem: tomllib.loads(path.read_text("utf-8"))
    for path in sorted((Path(__file__).parents[1] / "try_its").glob("*.toml"))
}
NEAR = 0, 0.04  # how far from another point a dragged one is dropped
CASES = [(stem, name) for stem, table in TABLES.items() for name in table]


def scene_in(stem, name):
    (path,) = (
        one for one in resource("lessons").rglob(f"{stem}.md") if name in one.read_text("utf-8")
    )
    lesson = path.parent.name if path.parent.name in built_in.TITLES else stem
    return next(scene for scene in built_in.scenes_of(lesson) if scene.id == name)


def with_settings(scene, settings):
    (block,) = pieces_of(f"```toml {scene.lab}\n{toml_text.written(settings)}\n```\n")
    return read_view(block, scene.views[-1], Folder(Path()), Path()).state


def after(scene, move=None, add="", flip="", select="", **settings):
    state = with_settings(scene, settings)

    def points(names):
        found = ties.points_named(scene.lab, state, f"point:{','.join(names.split())}")
        assert len(found) == len(names.split()), f"The page has no point {names}"
        return found

    for name, place in (move or {}).items():
        state = replace(state, points=state.points.placed(points(name), [place]))
    if add:
        assert "tools" in scene.controls, "A reader can add points only with controls=tools"
        new = with_settings(scene, {"points": add}).points
        for place, label in zip(new.xy, new.labels, strict=True):
            state = replace(state, points=state.points.added(place, label))
    if flip:
        state = replace(state, points=state.points.flipped(points(flip)))
    return Moment(state, ties.result_of(scene.lab, state), tuple(points(select)))


@pytest.mark.sample(2)
@pytest.mark.parametrize(("stem", "name"), CASES)
def test_it_is_silent_at_first_and_answers_the_edit_that_it_invites(stem, name):
    scene, edits = scene_in(stem, name), TABLES[stem][name]
    assert [*replies.faults(scene)] == []  # among them, a reply that holds from the start
    start = replies.starting_moment(scene)
    if as_read((scene,), range(1), 0)[0].walks:  # the reader's presses are no answer to it
        walked = registry.model_of(scene.lab).page_of(start.state).walked(start.state)
        assert not replies.reply_to(scene, Moment(walked, ties.result_of(scene.lab, walked)), start)
    edits = [dict(edit) for edit in (edits if isinstance(edits, list) else [edits])]
    assert not all(edit.get("nudge") for edit in edits), "No edit brings a success"
    for edit in edits:
        is_nudge, says = edit.pop("nudge", False), edit.pop("says", "")
        reply = replies.reply_to(scene, after(scene, **edit), start)
        assert reply, f"There is no reply to {edit}"
        words = " ".join(" ".join(notes.plain_lines(reply.text)).split())
        print(f"{name}: {edit} -> {words}")  # for the writer, with -s
        assert reply.is_success != is_nudge and says in words, f"{edit} brings: {words}"


def other_values(scene, key, invited):
    """The ends of what the key's control offers, and some values near the start and the goal."""
    state = scene.views[-1].state
    setting, start = registry.model_of(scene.lab).settings.get(key), getattr(state, key)
    if setting and setting.caption and isinstance(menu := setting.kind, Menu):
        return [*(menu.options(state) if callable(menu.options) else menu.options)]
    if isinstance(invited, list):
        return [invited[:1], invited[1:], invited[::-1], invited[2:] + invited[:2]]
    if isinstance(start, str):  # a typed formula
        return ["0", "1", f"-({invited})", f"({invited})^9"]
    if not (setting and isinstance(setting.allowed, Range)):
        return [0, 1, 2, "end"]
    known = [one for one in (start, invited) if isinstance(one, int | float)]
    values = [factor * one for one in known for factor in (-1, 0, 0.1, 0.7, 1.4, 10)]
    if isinstance(setting.kind, Slider):
        values += [setting.kind.stops[0], setting.kind.stops[-1]]
    elif key in scene.controls:
        values += [setting.range.least, min(setting.range.most, 100 * max(known, default=1))]
    return sorted({round(one) if setting.range.whole else float(one) for one in values})


def other_places(scene, name, draw):
    """On another point, almost on it, a little way off, and anywhere in and around the picture."""
    state = scene.views[-1].state
    (at,), xy = ties.points_named(scene.lab, state, f"point:{name}"), state.points.xy
    size = float((xy.max(axis=0) - xy.min(axis=0)).max())
    others = [place for index, place in enumerate(xy) if index != at]
    near = [(place, reach) for place in draw.sample(others, min(4, len(others))) for reach in NEAR]
    for place, reach in [*near, *((xy[at], reach * size) for reach in (0.05, 0.3, 0.6, 1, 2))]:
        yield [round(float(x) + draw.uniform(-reach, reach), 2) for x in place]


def variations(scene, edit, draw):
    """Each control, and each thing that the edit changes, is varied alone and with the rest."""
    points = getattr(scene.views[-1].state, "points", ())
    names = [points.name(at).lstrip("#") for at in range(len(points))]
    offered = {key: None for key in scene.controls if hasattr(scene.views[-1].state, key)}
    for key, invited in {**offered, **edit}.items():
        if key == "move":
            first = next(iter(invited))
            values = [{first: place} for place in other_places(scene, first, draw)]
        elif key in ("flip", "select"):
            values = draw.sample(names, min(5, len(names)))
        elif key == "add":
            added = [f"({draw.uniform(-4, 4):.1f}, {draw.uniform(-4, 4):.1f}) +" for _ in range(30)]
            values = [", ".join(added[:count]) for count in (1, 2, 3, 8, 30)]
        else:
            values = other_values(scene, key, invited)
        for value in values:
            yield from ({key: value}, {**edit, key: value})


@pytest.mark.sweep
@pytest.mark.parametrize(("stem", "name"), CASES)
def test_it_answers_every_other_edit_of_the_same_things(stem, name):
    scene, edits = scene_in(stem, name), TABLES[stem][name]
    start, draw, tried, unanswered = replies.starting_moment(scene), random.Random(name), [], []
    listed = edits if isinstance(edits, list) else [edits]
    for edit in (one for one in listed if not one.get("nudge")):
        invited = {key: value for key, value in edit.items() if key != "says"}
        for varied in (invited, *variations(scene, invited, draw)):
            if varied in tried:
                continue
            tried.append(varied)
            try:
                now = after(scene, **varied)
            except InputError:  # the control refuses it too
                continue
            has_acted = now.state != start.state or now.selected
            reply = replies.reply_to(scene, now, start)
            print(f"{name}: {varied} -> {reply}")  # for the writer, with -s
            if has_acted and not reply:
                unanswered.append(varied)
    assert not unanswered, f"{name} has no reply to {unanswered}"


@pytest.mark.sweep
@pytest.mark.parametrize("lesson", built_in.TITLES)
def test_every_one_has_its_edit(lesson):
    listed = {name for _, name in CASES}
    scenes = built_in.scenes_of(lesson)
    assert [scene.id for scene in scenes if scene.invitation and scene.id not in listed] == []


@pytest.mark.sweep
@pytest.mark.parametrize(
    "path", sorted(resource("lessons").rglob("*.md")), ids=lambda path: path.stem
)
def test_none_is_left_as_plain_words_that_notice_nothing(path):
    assert "**Try it" not in path.read_text("utf-8")
