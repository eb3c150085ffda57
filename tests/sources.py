"""Lessons as text, in a temporary folder."""

from io import BytesIO

import PIL.Image

from statlearn_app.teaching.source.reading import read_source
from support import ROOT

EXAMPLE = (ROOT / "tests" / "lessons" / "example.md").read_text(encoding="utf-8")


def png(colour):
    PIL.Image.new("RGB", (4, 3), colour).save(saved := BytesIO(), "PNG")
    return saved.getvalue()


def written(folder, text, name="lesson.md", **others):
    """`others` are further files, with `__` for a slash and `_` for the dot."""
    for other, content in {name: text, **others}.items():
        path = folder / (other if other == name else other.replace("__", "/").replace("_", "."))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def scenes_in(path):
    source = read_source(path)
    assert source.faults == []
    return source.scenes
