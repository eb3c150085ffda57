import json
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from statlearn_app.drawing.points import Caption, PointSet
from statlearn_app.labs import registry
from statlearn_app.labs.registry import model_of
from statlearn_app.lesson import format as lesson_format
from statlearn_app.lesson.format import decode, encode
from statlearn_app.lesson.scene import Lesson, SavedLab, Scene
from statlearn_app.shell.files.reading import read_lesson
from statlearn_core import InputError
from support import ROOT, labelled

SAVED = (ROOT / "tests" / "lessons" / "version-1" / "example.statlearn").read_bytes()
names = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=9) | st.just(
    "[\n 1,\n 2\n]"
)


@given(labelled(st.lists(st.tuples(*[st.floats(-1e12, 1e12)] * 2), max_size=6)), names)
def test_a_lesson_survives_the_round_trip(data, name):
    points = PointSet.of(*data, Caption(name, 3, (name, "b"), ("", name)))
    labs = {
        "perceptron": SavedLab(
            replace(model_of("perceptron").initial(), points=points, position=None)
        ),
        "pac": SavedLab(replace(model_of("pac").initial(), n=10**330, delta=1e-300)),
    }
    assert decode(encode(Lesson("pac", labs), registry), registry) == Lesson("pac", labs)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{"format": "statlearn", "version": 99, "scenes": []}', "newer StatLearn, in format 99"),
        (SAVED[:900], "truncated"),
        (b"", "truncated"),
        (b'{"x": ' + b"[" * 200_000, "nested too deeply"),
        (SAVED.replace(b'"margins"', b'"os.system"'), "no lab called 'os.system'"),
        (SAVED.replace(b'"eta"', b'"etta"'), "unknown field `etta`"),
        (SAVED.replace(b"[-1, -1, -1, 1]", b"[-1, -1, -1]"), "4 points but 3 labels"),
        (SAVED.replace(b'"discs"', b'"rays"'), "handles of a hypothesis of rays"),
        (SAVED.replace(b'"updates"', b'"eval"'), "in scene 2: goal must be one of"),
        (SAVED.replace(b'"tools"', b'"saw"'), "no control called 'saw'"),
    ],
    ids=range(10),
)
def test_refusals_name_their_cause(data, message):
    with pytest.raises(InputError, match=message):
        decode(data, registry)


def crowd(size, seed=0):
    rng = np.random.default_rng(seed)
    points = PointSet.of(rng.normal(size=(size, 2)), rng.choice([1, -1], size))
    return SavedLab(replace(model_of("perceptron").initial(), points=points))


def with_scenes(views):
    scenes = tuple(Scene(title="", lab="perceptron", views=(view,)) for view in views[1:])
    return Lesson("perceptron", {"perceptron": views[0]}, scenes)


def test_a_point_set_is_stored_once_however_many_scenes_show_it():
    lesson = with_scenes([crowd(100_000) for _ in range(14)])
    data = encode(lesson, registry)
    assert len(data) < 1.01 * len(encode(with_scenes([crowd(100_000)]), registry))
    assert decode(data, registry) == lesson


@pytest.mark.sweep
def test_a_file_of_version_1_opens_past_the_size_that_it_could_read(tmp_path):
    points = crowd(100_000).state.points
    view = json.dumps({"state": {"points": {"xy": points.xy.tolist(), "labels": [1] * 100_000}}})
    scenes = ",".join([f'{{"title": "", "lab": "perceptron", "views": [{view}]}}'] * 17)
    path = tmp_path / "large.statlearn"
    path.write_text(f'{{"format": "statlearn", "version": 1, "lab": "pac", "scenes": [{scenes}]}}')
    assert path.stat().st_size > 76e6
    read = [scene.views[0].state.points for scene in read_lesson(path).lesson.scenes]
    assert np.array_equal(read[0].xy, points.xy) and len({id(each) for each in read}) == 1


def test_what_could_not_be_read_is_not_written(monkeypatch):
    view = crowd(5)
    with pytest.raises(InputError, match="eta must be"):
        encode(with_scenes([SavedLab(replace(view.state, eta=1e30))]), registry)
    with pytest.raises(InputError, match="more than 500 scenes"):
        encode(with_scenes([view] * 502), registry)
    monkeypatch.setattr(lesson_format, "MOST_BYTES", 1024**2)
    with pytest.raises(InputError, match="the limit is 1 MB"):
        encode(with_scenes([crowd(10_000, seed) for seed in range(3)]), registry)


def test_a_point_set_that_is_not_there_is_named():
    data = encode(with_scenes([crowd(101)]), registry)
    for index in (b"1", b"-1"):
        with pytest.raises(InputError, match="there is no point set"):
            decode(data.replace(b'"points": 0', b'"points": ' + index), registry)


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 2)):
            yield from places(value[key], (*path, key))


@cache
def has_result(lab, state):
    return bool(list(model_of(lab).analyse(state, None)))


@pytest.mark.sample(2)
@pytest.mark.parametrize(
    "value", [None, -1, 0, 1e308, 10**400, "x", [], {}, True, [[1, 2]]], ids=range(10)
)
def test_any_changed_value_is_refused_or_can_be_analysed(value):
    for *path, last in filter(None, places(json.loads(SAVED))):
        document = holder = json.loads(SAVED)
        for key in path:
            holder = holder[key]
        holder[last] = value
        try:
            lesson = decode(json.dumps(document).encode(), registry)
        except InputError:
            continue
        for scene in lesson.scenes if path[:1] == ["scenes"] else ():
            assert all(has_result(scene.lab, view.state) for view in scene.views)
        if len(path) > 2 and path[0] == "labs":
            state = lesson.labs[path[1]].state
            assert has_result(path[1], state) or path[1] == "pac"


@given(st.integers(0, len(SAVED)), st.integers(0, 40), st.binary(max_size=4))
def test_damaged_bytes_are_refused_or_mean_something(at, removed, inserted):
    try:
        lesson = decode(SAVED[:at] + inserted + SAVED[at + removed :], registry)
    except InputError:
        return
    assert decode(encode(lesson, registry), registry) == lesson
