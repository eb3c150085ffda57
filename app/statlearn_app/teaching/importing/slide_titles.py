"""Which of a slide's lines is its title, and which are its theme's. No Qt."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from statlearn_app.lesson.scene import LONGEST_TITLE
from statlearn_app.teaching.importing.pdf_lines import Line

_TINY = 0.026  # of a slide's height: Beamer's bars have 0.022, and its footnotes more
_HEAD, _EDGE = 0.25, 0.08  # of a slide's height
_USUAL, _FEWEST = 0.6, 3  # the share and the number of slides on which a theme repeats a line


class Words(NamedTuple):
    title: str
    is_headed: bool  # whether that stands above the rest, as a frame's title does
    lines: frozenset[str]


def words_of(slides: Sequence[Sequence[Line]], tallness: Sequence[float]) -> list[Words]:
    """`tallness` is each one's height over its width."""
    different = {tuple(lines) for lines in slides}
    counts = Counter(place for lines in different for place in set(map(_place, lines)))
    least = max(_FEWEST, _USUAL * len(different))
    repeated = {place for place, count in counts.items() if count >= least}
    return [
        _words(_own(lines, repeated, _TINY / max(1, tall / 0.75)))
        for lines, tall in zip(slides, tallness, strict=True)
    ]


def _place(line: Line) -> tuple[str, float]:
    return line.text, round(line.depth, 2)


def _own(lines: Sequence[Line], repeated: set[tuple[str, float]], tiny: float) -> list[Line]:
    """Without navigation bars, running heads, footers and numbers."""
    worded = [line for line in lines if any(map(str.isalpha, line.text)) and line.depth < 1 - _EDGE]
    largest = max((line.size for line in worded if _place(line) not in repeated), default=0)

    def is_the_themes(line: Line) -> bool:
        if _place(line) in repeated:
            return line.size < tiny or line.size <= largest
        return line.size < tiny and (line.depth < _EDGE or line.size < 0.8 * largest)

    return [line for line in worded if not is_the_themes(line)]


def _words(lines: list[Line]) -> Words:
    if not lines:
        return Words("", False, frozenset())
    largest = max(line.size for line in lines)
    above = [line for line in lines if line.depth < _HEAD and line.size > 0.45 * largest]
    least = 0.85 * max(line.size for line in above or lines)
    size = min((line for line in lines if line.size >= least), key=lambda one: one.depth).size
    alike = sorted(
        (line for line in lines if 0.96 < line.size / size < 1.04), key=lambda one: one.depth
    )
    stands_out = len(alike) <= 4 and (bool(above) or len(alike) < len(lines))
    title, depth = alike[0].text, alike[0].depth
    for line in alike[1:] if stands_out else ():
        if 0.5 * size < line.depth - depth < 1.45 * size:
            title, depth = title + ("" if title.endswith("-") else " ") + line.text, line.depth
    if len(title) > LONGEST_TITLE:
        title = title[: LONGEST_TITLE - 1] + "…"
    return Words(title, bool(above), frozenset(line.text for line in lines))
