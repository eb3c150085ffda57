"""The wall of experts, with the vote above it and the count of mistakes below. Units are pixels."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from statlearn_app.drawing.points import lined_up
from statlearn_app.drawing.shapes import Area, Markers, Picture, Polygon, Segments, Shape, Text
from statlearn_app.labs.perceptron.halving.game import Moment
from statlearn_app.labs.perceptron.halving.narration import amount, is_amount, is_bound
from statlearn_app.text.markup import Colour, label_colour, label_sign
from statlearn_app.text.numbers import counted
from statlearn_core.arrays import Floats, Ints

Box = tuple[float, float, float, float]  # left, top, width, height

_MOST_ROWS = 12  # of typed experts that are shown as a table
_MOST_APART = 600  # tiles; beyond that, those that look alike are joined
_MOST_DOTS = 1500  # in all the tiles' small pictures
_DARKEST, _SHADES = 0.8, 24
_TINTS: dict[int, Colour] = {1: "positive", -1: "negative", 0: "muted"}


def _corners(box: Box) -> Floats:
    left, top, width, height = box
    right, bottom = left + width, top + height
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])


def _block(box: Box, colour: Colour, fill: float, name: str = "") -> Polygon:
    return Polygon(_corners(box), colour=colour, width=0, fill=fill, name=name)


@dataclass(frozen=True)
class Look:
    """The room that the wall has, and what it takes from the theme."""

    width: float
    height: float
    em: float
    stroke: float


@dataclass(frozen=True, eq=False)
class Wall:
    moment: Moment
    look: Look
    on_a_line: bool = False
    chosen: int | None = None  # the expert whose rule is drawn
    shows_bound: bool = True
    done: float = 1  # how far the experts that were just wrong have dimmed

    def picture(self) -> Picture:
        contents = self._table() if self.is_table else self._small_pictures()
        return [*self._vote(), *self._tints(), *contents, *self._darkness(), *self._meter()]

    def expert_at(self, x: float, y: float) -> int | None:
        left, top, width, height = self._boxes.T
        hit = np.flatnonzero((left <= x) & (x <= left + width) & (top <= y) & (y <= top + height))
        return int(hit[0]) if len(hit) else None

    def column_at(self, x: float) -> int | None:
        """Of the table, if the wall is one."""
        if not self.is_table:
            return None
        away = np.abs(self._columns - x)
        return int(away.argmin()) if away.min() <= self._column_width / 2 else None

    # Where things are.

    @property
    def is_table(self) -> bool:
        return 0 < len(self.moment.game.experts.names) <= _MOST_ROWS

    @property
    def _room(self) -> Box:
        look = self.look
        return 0, 3.3 * look.em, look.width, max(look.height - 6.2 * look.em, 1)

    @property
    def _is_crowd(self) -> bool:
        return len(self.moment.errors) > _MOST_APART

    @cached_property
    def _boxes(self) -> Floats:
        """One for each expert. A crowd is sorted, so that those that look alike stand together."""
        _, top, width, height = self._room
        size = len(self.moment.errors)
        if self.is_table:
            across, high = 1, min(height / (size + 2), 4.6 * self.look.em)
            top += (height - size * high) / 2
        else:
            counts = np.arange(1, size + 1)
            sides = np.minimum(width / counts, height / np.ceil(size / counts))
            across = int(counts[sides.argmax()])
            high = min(height / math.ceil(size / across), 1.3 * width / across)
            top += (height - high * math.ceil(size / across)) / 2
        wide, places = width / across, np.arange(size)
        if self._is_crowd:
            places = np.argsort(np.lexsort((-self.moment.advice, self.moment.errors_at_the_vote)))
        gap = 0 if self._is_crowd else min(4, 0.14 * min(wide, high))
        lefts, tops = places % across * (width + gap) / across, top + places // across * high
        return np.column_stack([lefts, tops, np.tile((wide - gap, high - gap), (size, 1))])

    @property
    def _margins(self) -> tuple[float, float]:
        """The room of a table's names, and that of its weights."""
        longest = max(map(len, self.moment.game.experts.names))
        names = min(max(0.6 * longest + 1, 3.4) * self.look.em, 0.24 * self.look.width)
        return names, min(5 * self.look.em, 0.18 * self.look.width) if self.moment.game.beta else 0

    @property
    def _column_width(self) -> float:
        return (self.look.width - sum(self._margins)) / len(self.moment.game.experts.points)

    @property
    def _columns(self) -> Floats:
        size = len(self.moment.game.experts.points)
        return self._margins[0] + (np.arange(size) + 0.5) * self._column_width

    # The tiles.

    def _areas(self, kinds: Ints) -> Iterator[tuple[int, list[Floats]]]:
        """The outlines of the tiles of each kind."""
        order = np.lexsort(self._boxes[:, :2].T)
        boxes, kinds = self._boxes[order], kinds[order]
        is_first = np.append(True, (np.diff(kinds) != 0) | (np.diff(boxes[:, 1]) != 0))
        firsts = np.flatnonzero(is_first | (not self._is_crowd))
        runs = boxes[firsts]
        runs[:, 2] *= np.diff(firsts, append=len(boxes))
        outlines = runs[:, None, :2] + runs[:, None, 2:] * _corners((0, 0, 1, 1))
        for kind in np.unique(kinds).tolist():
            yield kind, list(outlines[kinds[firsts] == kind])

    def _tints(self) -> Iterator[Shape]:
        is_plain = not (self.is_table or self._dot_radius)
        has_a_vote = self._light(self.moment.errors_at_the_vote) > 0
        for side, rings in self._areas((self.moment.advice * has_a_vote).astype(np.int64)):
            fill = (0.6 if is_plain else 0.2) if side else (0.3 if is_plain else 0.1)
            name = {1: "plus", -1: "minus", 0: ""}[side]
            yield Area(rings, colour=_TINTS[side], width=0, fill=fill, name=name)

    def _light(self, errors: Ints) -> Floats:
        """Each weight as a share of the greatest, so that the wall never fades as a whole."""
        beta = float(self.moment.game.beta)
        light: Floats = np.power(beta, errors - errors.min() if beta else errors)
        return light

    def _darkness(self) -> Iterator[Shape]:
        before, after = map(self._light, (self.moment.errors_at_the_vote, self.moment.errors))
        shades = np.ceil(_SHADES * (1 - before - self.done * (after - before)) - 1e-9)
        for shade, rings in self._areas(shades.astype(np.int64)):
            if shade:
                # The eye takes a little darkness for much, so the shades begin gently.
                fill = _DARKEST * (shade / _SHADES) ** 1.7
                yield Area(rings, colour="shade", width=0, fill=fill)
        if self._is_crowd:
            yield self._joints()
        if self.chosen is not None:
            outline = _corners(tuple(self._boxes[self.chosen]))
            yield Polygon(outline, colour="best", width=3, name="rule")

    def _joints(self) -> Segments:
        """The lines that part the joined tiles of a crowd again."""
        xs, ys = np.unique(self._boxes[:, 0]), np.unique(self._boxes[:, 1])
        right, bottom = np.array([xs[-1], ys[-1]]) + self._boxes[0, 2:]
        starts = [*((x, ys[0]) for x in xs), *((0, y) for y in ys)]
        ends = [*((x, bottom) for x in xs), *((right, y) for y in ys)]
        return Segments(starts, ends, colour="paper", width=0.4)

    @property
    def _dot_radius(self) -> float:
        """Of the points in a tile's small picture, or 0 if there is no room for one."""
        experts = self.moment.game.experts
        size, (width, height) = len(experts.points), self._boxes[0, 2:]
        in_a_row = self.on_a_line or experts.places is None
        radius = 0.36 * width / size if in_a_row else 0.2 * min(width, height) / math.sqrt(size)
        radius = min(radius / self.look.stroke, 5.8)
        return float(radius) if radius >= 1.6 and experts.table.size <= _MOST_DOTS else 0

    def _small_pictures(self) -> Picture:
        experts, radius = self.moment.game.experts, self._dot_radius
        if not radius:
            return []
        places = experts.places
        if places is None or self.on_a_line:  # only their order counts
            along = np.arange(len(experts.points)) if places is None else places[:, 0]
            places = lined_up(np.unique(along, return_inverse=True)[1].astype(float))
        span, room = np.ptp(places, axis=0), self._boxes[0, 2:] - 4 * radius * self.look.stroke
        scale = min((room / np.where(span > 0, span, np.nan))[span > 0], default=0)
        offsets = (places - places.min(axis=0) - span / 2) * (scale, -scale)
        middles = self._boxes[:, :2] + self._boxes[:, 2:] / 2
        return [Markers((middles[:, None] + offsets).reshape(-1, 2), experts.table.ravel(), radius)]

    def _table(self) -> Iterator[Shape]:
        moment, look, boxes = self.moment, self.look, self._boxes
        experts, (names, weights), high = moment.game.experts, self._margins, boxes[0, 3]
        rows, wide = boxes[:, 1] + high / 2, self._column_width
        above, below = boxes[0, 1] - high / 2, boxes[-1, 1] + 1.5 * high
        radius = min(11, 0.36 * min(wide, high) / look.stroke)

        def cell(x: float, y: float, text: str, room: float, colour: Colour = "ink") -> Text:
            return Text((x, y), text, (0, 0), colour=colour, room=(room, 2 * high))

        if moment.point is not None:
            box = (
                self._columns[moment.point] - wide / 2,
                above - high / 2,
                wide,
                below - above + high,
            )
            yield Polygon(_corners(box), colour="focus", name="asked")
        for at, (x, name) in enumerate(zip(self._columns, experts.points, strict=True)):
            yield cell(x, above, name, wide, "focus" if at == moment.point else "muted")
        for y, name in zip(rows, experts.names, strict=True):
            yield cell(names / 2, y, name, names)
        if weights:
            yield cell(look.width - weights / 2, above, "weight", weights, "weight")
            for y, errors in zip(rows, moment.errors.tolist(), strict=True):
                yield cell(look.width - weights / 2, y, amount(moment.game.beta**errors), weights)
        cells = np.column_stack(
            [np.tile(self._columns, len(rows)), rows.repeat(len(self._columns))]
        )
        yield Markers(cells, experts.table.ravel(), radius)
        yield cell(names / 2, below, "label", names, "muted")
        given = moment.given
        places = np.column_stack([self._columns, np.full(len(given), below)])
        yield Markers(places[given != 0], given[given != 0], radius)

    # Above and below the tiles.

    def _vote(self) -> Iterator[Shape]:
        """A bar of all the weight, from which the wrong side's loss is then taken."""
        moment, (width, em) = self.moment, (self.look.width, self.look.em)
        top, high, total = 1.6 * em, 1.1 * em, sum(moment.sides.values())
        if moment.point is None or not total:
            yield _block((0, top, width, high), "weight" if moment.weight else "muted", 0.5, "vote")
            words = f"total weight W {is_amount(moment.weight)}"
            words = words if moment.game.beta else counted(int(moment.weight), "expert")
            yield Text((width / 2, 0.7 * em), words, (0, 0), True, colour="weight")
            return
        gone: tuple[Colour, float] = "muted", 0.6  # on dark paper, a shade could not be seen
        for side, weight in moment.sides.items():
            length = width * float(weight / total)
            lost = self.done * float(1 - moment.game.beta) if moment.label == -side else 0
            start, kept = 0 if side > 0 else width - length, length * (1 - lost)
            yield _block((start, top, length, high), *gone)
            start = 0 if side > 0 else width - kept
            yield _block((start, top, kept, high), label_colour(side), 1, "vote")
            words, room = f"{amount(weight)} for {label_sign(side)}1", (width / 2, 2 * em)
            at = 0 if side > 0 else width, 0.7 * em
            yield Text(at, words, (side, 0), True, "across", room, colour=label_colour(side))
        yield Segments([(width / 2, top - 0.3 * em)], [(width / 2, top + high + 0.3 * em)])

    def _meter(self) -> Iterator[Shape]:
        """A block for each mistake, on a track that is as long as the bound."""
        moment, (width, em) = self.moment, (self.look.width, self.look.em)
        top, high, line = self.look.height - 2.4 * em, 0.8 * em, self.look.height - 0.8 * em
        mistakes, room = moment.mistakes, (width / 2, 2 * em)
        bound = moment.bound if self.shows_bound else None
        step = width / (bound or max(mistakes, len(moment.game.experts.points)))
        track = "bound" if self.shows_bound else ""  # without the bound, a plain track stays
        yield _block((0, top, width, high), "warning" if bound else "muted", 0.2, track)
        blocks = [(at * step, top, step - min(3, step / 4), high) for at in range(mistakes)]
        yield Area([*map(_corners, blocks)], colour="bad", width=0, fill=1, name="mistakes")
        yield Text(
            (0, line),
            f"mistakes M = {mistakes}",
            (1, 0),
            True,
            "across",
            room,
            colour="bad",
            goes_with="mistakes",
        )
        words = "no bound" if bound is None else f"bound {is_bound(moment.game, moment.rounds)}"
        if self.shows_bound:
            yield Text((width, line), words, (-1, 0), True, "across", room, colour="warning")
