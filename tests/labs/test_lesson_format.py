import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from statlearn_app.labs import registry
from statlearn_app.labs.registry import model_of
from statlearn_app.lesson.format import decode, encode
from statlearn_app.lesson.scene import Lesson, SavedLab
from statlearn_app.values.points import Caption, PointSet
from statlearn_core import InputError
from support import ROOT, labelled

SAVED = (ROOT / "tests" / "lessons" / "version-1" / "example.statlearn").read_bytes()
names = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=9) | st.just(
    "[\n 1,\n 2\n]"
)


@given(
    labelled(st.lists(st.tuples(*[st.floats(-1e12, 1e12)] * 2), max_size=6)), names, st.booleans()
)
def test_a_lesson_survives_the_round_trip(data, name, readable):
    points = PointSet.of(*data, Caption(name, 3, (name, "b"), ("", name)))
    labs = {
        "perceptron": SavedLab(
            replace(model_of("perceptron").initial(), points=points, position=None)
        ),
        "pac": SavedLab(replace(model_of("pac").initial(), n=10**330, delta=1e-300)),
    }
    assert decode(encode(Lesson("pac", labs), readable), registry) == Lesson("pac", labs)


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


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 2)):
            yield from places(value[key], (*path, key))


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
            assert all(list(model_of(scene.lab).analyse(view.state, None)) for view in scene.views)
        if len(path) > 2 and path[0] == "labs":
            state = lesson.labs[path[1]].state
            assert list(model_of(path[1]).analyse(state, None)) or path[1] == "pac"


@given(st.integers(0, len(SAVED)), st.integers(0, 40), st.binary(max_size=4))
def test_damaged_bytes_are_refused_or_mean_something(at, removed, inserted):
    try:
        lesson = decode(SAVED[:at] + inserted + SAVED[at + removed :], registry)
    except InputError:
        return
    assert decode(encode(lesson), registry) == lesson
