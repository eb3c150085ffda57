"""A lesson's pictures are read alike, however its JSON is laid out."""

import base64
import json

import pytest

from statlearn_app.drawing.image import Image
from statlearn_app.labs import registry
from statlearn_app.lesson.format import decode, encode
from statlearn_app.lesson.scene import Lesson, Scene
from statlearn_core import InputError

DATA = b"\x89PNG one", b"\x89PNG another"
SCENES = tuple(Scene(title="", pictures=(Image("a", data),)) for data in DATA)
SAVED = encode(Lesson("shattering", {}, SCENES), registry)


@pytest.mark.parametrize("indent", [None, 1, 2])
@pytest.mark.parametrize("after", [{}, {"macros": ["AAAA"]}])
def test_any_layout_gives_the_same_pictures(indent, after):
    parsed = json.loads(SAVED)
    assert [*map(base64.b64decode, parsed["pictures"])] == [*DATA]
    other = f"{json.dumps(parsed | after, indent=indent)}\n".encode()
    assert decode(other, registry).scenes == decode(SAVED, registry).scenes == SCENES


def test_a_damaged_picture_is_refused_with_its_place():
    with pytest.raises(InputError, match=r"base64.*pictures\[1\]"):
        decode(SAVED.replace(base64.b64encode(DATA[1]), b"!"), registry)
