"""A picture and its words, placed side by side or one above the other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtGui import QPainter

from statlearn_app.runtime import theme
from statlearn_app.teaching.handout.blocks import Block, Drawn, Span, height_of

_GAP, _GUTTER = 0.5, 1.4  # ems, between blocks and between columns
_ALONE = 0.8  # of the width, for a picture above its words
_SHORT = 8  # ems: more words than that take the whole width, once they are below the picture
_LEAST_BESIDE = 45  # ems of width, for words beside a picture


@dataclass
class Row:
    """One view of a scene, or a task's solution."""

    words: list[Block] = field(default_factory=list)
    pictures: list[list[Block]] = field(default_factory=list)  # each a figure with its own labels
    caption: list[Block] = field(default_factory=list)
    room: list[Block] = field(default_factory=list)  # to write an answer


class _Placed(NamedTuple):
    block: Block
    left: int
    top: float
    width: int


class Galley:
    """Blocks in their places on a strip of paper, which can be cut between any two lines."""

    def __init__(self, width: int) -> None:
        self.width, self.height = width, 0.0
        self._placed: list[_Placed] = []
        self._lines: list[Span] = []

    def put(self, blocks: Sequence[Block], top: float, left: int = 0, width: int = 0) -> float:
        """Put them one below another, and say where the next may begin."""
        width = width or self.width
        for block in blocks:
            if height := height_of(block, width):
                self._placed.append(_Placed(block, left, top, width))
                self._lines += [(top + start, top + end) for start, end in block.lines(width)]
                self.height = max(self.height, top + height)
                top += height + theme.em(_GAP)
        return top

    def hold_together(self, span: Span) -> None:
        self._lines.append(span)

    def cut(self, start: float, room: float) -> float | None:
        """Find the lowest place within that room at which no line would be cut, if there is one."""
        if self.height <= start + room:
            return self.height
        lowest, reach = None, start
        for top, bottom in sorted(line for line in self._lines if line[1] > start + 1):
            if start < reach <= top + 1 and top <= start + room:
                lowest = top
            reach = max(reach, bottom)
        return lowest

    def paint(self, painter: QPainter, start: float, end: float) -> None:
        for block, left, top, width in self._placed:
            if top < end - 1 and top + height_of(block, width) > start + 1:
                painter.save()
                painter.translate(left, top - start)
                block.paint(painter, width, (start - top, end - top))
                painter.restore()


def galley_of(heading: Sequence[Block], row: Row, width: int) -> Galley:
    """Pictures stand in pairs, unless they are wide. One left over has the words beside it."""
    galley, half = Galley(width), (width - theme.em(_GUTTER)) // 2
    top = galley.put(heading, 0)
    if heading:
        galley.hold_together((0, top + theme.em(2)))
    pictures, caption = [], row.caption
    for blocks in row.pictures:
        if max(one.least_width for one in blocks if isinstance(one, Drawn)) > half:
            top = galley.put(blocks, top)
        else:
            pictures.append(blocks)
    while len(pictures) > 1:
        pair = (pictures.pop(0), 0), (pictures.pop(0), width - half)
        top = max(galley.put(blocks, top, left, half) for blocks, left in pair)
    if pictures and width >= theme.em(_LEAST_BESIDE):
        below = galley.put(pictures[0], top, 0, half)
        picture, words = below - top, row.words
        has_room = _height([*words, *caption, *row.room], half) <= picture
        if has_room or _height(caption, half) > picture:
            words = [*words, *caption]
        else:
            below = galley.put(caption, below, 0, half)
        words = [*words, *row.room]
        for at, block in enumerate(words):
            is_beside = top < below or _height(words[at:], half) < theme.em(_SHORT)
            if not is_beside:
                galley.put(words[at:], top)
                break
            top = galley.put([block], top, width - half, half)
        return galley
    for blocks in pictures:
        wide = round(width * _ALONE)
        top = galley.put(blocks, top, (width - wide) // 2, wide)
    galley.put([*caption, *row.words, *row.room], top)
    return galley


def _height(blocks: Sequence[Block], width: int) -> float:
    return sum(height_of(block, width) + theme.em(_GAP) for block in blocks)
