"""Where a chapter's heading goes when scenes are moved or deleted."""

import pytest

from statlearn_app.lesson.chapter_headings import rearranged
from statlearn_app.lesson.scene import Scene

NAMES = "abcde"
SCENES = [
    Scene(title=name, chapter=chapter, chapter_asks=chapter and f"{chapter}?")
    for name, chapter in zip(NAMES, ["1", "", "2", "", ""], strict=True)
]


@pytest.mark.parametrize(
    ("order", "moved", "expected"),
    [
        ("abdce", "c", "1ab2dce"),
        ("abdce", "d", "1ab2dce"),
        ("acbde", "c", "1acb2de"),
        ("bcdea", "a", "1b2cdea"),
        ("acbde", "b", "1a2cbde"),
        ("cdeab", "cde", "2cde1ab"),
        ("abde", "", "1ab2de"),
        ("cde", "", "2cde"),
    ],
)
def test_a_heading_stays_with_the_rest_of_its_chapter(order, moved, expected):
    found = rearranged(SCENES, [*map(NAMES.index, order)], [*map(NAMES.index, moved)])
    assert "".join(scene.chapter + scene.title for scene in found) == expected
    assert all(scene.chapter_asks == (scene.chapter and f"{scene.chapter}?") for scene in found)
