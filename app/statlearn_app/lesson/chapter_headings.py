"""A chapter's heading is kept in its first scene, but belongs to the whole chapter."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from msgspec.structs import replace

from statlearn_app.lesson.scene import Scene


def rearranged(
    scenes: Sequence[Scene], order: Sequence[int], moved: Collection[int]
) -> list[Scene]:
    """Give the scenes whose numbers are in `order`, where those in `moved` have changed places.

    A heading stays before the rest of its chapter. It moves or goes only with all of that.
    """
    chapters = list(accumulate(1 if scene.chapter else 0 for scene in scenes))
    result = [scenes[at] for at in order]
    for first, headed in enumerate(scenes):
        if not headed.chapter:
            continue
        own = [place for place, at in enumerate(order) if chapters[at] == chapters[first]]
        start = next((place for place in own if order[place] not in moved), None)
        if start is None:
            continue
        while start - 1 in own:
            start -= 1
        if order[start] != first:
            heading = {"chapter": headed.chapter, "chapter_asks": headed.chapter_asks}
            result[start] = replace(result[start], **heading)
            if first in order:
                result[order.index(first)] = replace(headed, chapter="", chapter_asks="")
    return result
