"""A source that is read again takes over only what cannot have changed."""

import os

from statlearn_app.teaching.source.folder import Folder
from statlearn_app.teaching.source.reading import read_source

LESSON = """## A

```toml perceptron
points = {}
```

```toml perceptron
budget = 7
```
"""


def again(source):
    return read_source(source.path, Folder(source.folder.root, source.folder))


def first_points(source):
    return [view.state.points.xy[0].tolist() for view in source.scenes[0].views]


def test_an_unchanged_block_is_kept_unless_the_view_before_it_has_changed(tmp_path):
    (path := tmp_path / "a.md").write_text(LESSON.format('"(1, 2) +, (0, 3) -"'))
    source = read_source(path)
    assert again(source).scenes[0].views[1] is source.scenes[0].views[1]
    assert source.folder.is_unchanged()
    before = path.stat()
    path.write_text(LESSON.format('"(5, 2) +, (0, 3) -"'))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert not source.folder.is_unchanged()
    assert first_points(again(source)) == [[5, 2], [5, 2]]


def test_an_unchanged_block_follows_its_data_file(tmp_path):
    (path := tmp_path / "a.md").write_text(LESSON.format('{ file = "d.csv" }'))
    (data := tmp_path / "d.csv").write_text("x,y,label\n1,2,1\n0,3,-1\n")
    source = read_source(path)
    data.write_text("x,y,label\n50,2,1\n0,3,-1\n")
    assert not source.folder.is_unchanged()
    assert first_points(again(source)) == [[50, 2], [50, 2]]
