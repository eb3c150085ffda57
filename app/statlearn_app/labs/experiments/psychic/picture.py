"""The secret code above the players and their guesses, and the chance of a psychic."""

import math
from functools import lru_cache, partial

import numpy as np

from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import (
    Area,
    Circle,
    Picture,
    Polygon,
    Rings,
    Segments,
    Text,
    Traced,
    Window,
)
from statlearn_app.labs.experiments.common import chances
from statlearn_app.labs.experiments.common.boxes import UNIT, corners, shaded
from statlearn_app.text.markup import Colour
from statlearn_core.arrays import Bools, Floats
from statlearn_core.experiments.psychic import Psychic, Round

MOST_FIGURES = 60  # in a larger crowd, each player is one square
_BITS_IN_A_LINE = 10
_MOST_RINGED = 20
_HEADER = 0.15  # the code's share of the height
_TILE = corners(UNIT)[[0, 1, 2, 3, 0]] - 0.5  # closed, so that all four sides are drawn
_TURN = np.linspace(0, np.pi, 13)
_SHOULDERS = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def _tiles(word: int, bits: int, across: int, top: Floats, size: float, colour: Colour) -> Picture:
    """A filled tile for each 1 and an empty one for each 0, in lines that hang from `top`."""
    line, place = np.divmod(np.arange(bits), across)
    middles = top + size * np.column_stack([place + 0.5 - across / 2, -line - 0.5])
    tiles = middles[:, None] + 0.78 * size * _TILE
    ones = np.array([word >> shift & 1 for shift in reversed(range(bits))], dtype=bool)
    return [
        Area(list(tiles[ones]), colour=colour, width=1, fill=0.45 if colour == "muted" else 1),
        Area(list(tiles[~ones]), colour=colour, width=1),
    ]


def _seats(count: int, room: Floats, shape: Floats) -> Floats:
    """Boxes in reading order, each with the proportions of `shape` and as large as fits."""
    extent, columns = room[1] - room[0], np.arange(1, count + 1)
    grids = np.column_stack([columns, np.ceil(count / columns)])
    scales = (extent / (grids * shape)).min(axis=1)
    grid = grids[scales.argmax()]
    size = shape * min(scales.max(), extent[1] / shape[1] / 2.5)
    row, column = np.divmod(np.arange(count), grid[0])
    middles = room.mean(axis=0) + size * (np.column_stack([column, row]) + 0.5 - grid / 2) * (1, -1)
    return np.stack([middles - size / 2, middles + size / 2], axis=1)


def _figures(game: Psychic, last: Round, room: Floats) -> Picture:
    """Each player as a head and shoulders, above the guess."""
    lines = math.ceil(game.bits / _BITS_IN_A_LINE)
    across = math.ceil(game.bits / lines)
    body = max(2.2, 0.4 * across)  # its height, in tiles
    shape = np.array([max(across, 3) + 1.6, body + lines + 1.5])
    picture: Picture = []
    for seat, guess in zip(_seats(game.players, room, shape), last.guesses.tolist(), strict=True):
        tile, is_psychic = (seat[1, 0] - seat[0, 0]) / shape[0], guess == last.code
        waist, tall = np.array([seat[:, 0].mean(), seat[1, 1] - tile * (body + 0.65)]), tile * body
        colour: Colour = "focus" if is_psychic else "muted"
        fill = 1 if is_psychic else 0.35
        if is_psychic:
            card = corners(seat + 0.2 * tile * np.array([[1], [-1]]))
            picture.append(Polygon(card, colour=colour, fill=0.12))
        picture += [
            Polygon(waist + 0.45 * tall * _SHOULDERS, colour=colour, width=0, fill=fill),
            Circle(np.add(waist, (0, 0.75 * tall)), 0.25 * tall, colour=colour, width=0, fill=fill),
            *_tiles(guess, game.bits, across, waist - (0, 0.25 * tile), tile, colour),
        ]
    return picture


def _squares(is_psychic: Bools, room: Floats) -> Picture:
    """The crowd is a few ruled bands, which are far quicker to draw than its squares."""
    seats = _seats(len(is_psychic), room, np.ones(2))
    across, up = (np.unique(seats[..., axis].round(9)) for axis in (0, 1))
    full = np.array([(across[0], up[1]), (across[-1], up[-1])])
    last_row = np.array([(across[0], up[0]), seats[-1, 1]])
    starts = [*((x, up[0]) for x in across), *((across[0], y) for y in up)]
    ends = [*((x, up[-1]) for x in across), *((across[-1], y) for y in up)]
    lucky = seats[is_psychic]
    return [
        shaded(np.array([full, last_row]), "muted", 0.25),
        shaded(lucky, "focus", 1),
        Segments(starts, ends, colour="paper", width=max(60 / len(across), 1)),
        Rings(lucky.mean(axis=1) if len(lucky) <= _MOST_RINGED else [], 14, colour="focus"),
    ]


def _hall(game: Psychic, last: Round, window: Window) -> Picture:
    left, right, bottom, top = window
    height, middle = top - bottom, (left + right) / 2
    tile = min(0.06 * height, 0.95 * (right - left) / game.bits)
    code_at = np.array([middle, top - 0.07 * height])
    room = np.array([(left, bottom), (right, top - _HEADER * height)])
    is_crowd = game.players > MOST_FIGURES
    return [
        Text(code_at, "the secret code", (0, 8), bold=True),
        *_tiles(last.code, game.bits, game.bits, code_at, tile, "ink"),
        *(_squares(last.guesses == last.code, room) if is_crowd else _figures(game, last, room)),
    ]


def hall(game: Psychic, last: Round) -> Picture:
    """The players fill whatever room there is."""
    return [Traced(lru_cache(1)(partial(_hall, game, last)))]


def chance_by_bits(game: Psychic, happened: Bools, delta: float) -> ChartSpec:
    most = max(game.convincing_bits(delta)[1], game.bits) + 2
    games = [Psychic(bits, game.players) for bits in range(1, most + 1)]
    exact = [(one.bits, one.chance) for one in games]
    union = [(math.log2(game.players), 1.0)]
    union += [(one.bits, one.union_bound) for one in games if one.union_bound < 1]
    picture: Picture = [
        *chances.against_risk(delta, exact, union, "union bound"),
        *chances.observed([game.bits], happened[None]),
    ]
    across = Axis("bits in the code", 0.5, most + 0.5, "whole")
    return ChartSpec(across, chances.chance_axis("chance of a psychic"), picture)
