"""The beats at which a handout prints a scene, and the words that go with each. No Qt."""

from itertools import pairwise
from typing import NamedTuple

from statlearn_app.lesson.scene import Scene
from statlearn_app.lesson.wording import worded
from statlearn_app.teaching.beats import beats_of
from statlearn_app.text import notes
from statlearn_app.text.notations import Markdown


class Stop(NamedTuple):
    beat: int
    words: Markdown  # its part of the note
    is_asked: bool  # whether the note ends here, so that the question follows


def stops_of(scene: Scene) -> list[Stop]:
    """One for each view and each passage, and for the start and the end of a run."""
    beats, note = beats_of(scene), worded(scene).note
    told, last = len(notes.breaks(note)), len(beats) - 1
    ends = [at for at in notes.passage_ends(note) if beats[at].is_revealed]
    changes = (
        at
        for at, (this, following) in enumerate(pairwise(beats))
        if this.view != following.view or (following.run and not this.run)
    )
    places = sorted({*ends, *changes, last})
    asked = next(at for at in places if at >= told)
    words = dict(zip([*ends, asked], notes.told_apart(note, ends), strict=True))
    return [Stop(at, words.get(at, Markdown("")), at == asked) for at in places]
