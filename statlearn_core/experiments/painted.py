"""The PAC game for any generator that is even within each cell of a grid on the unit square.

A box is two rows, its least and its greatest coordinates, and is empty if those cross. A concept
is made of boxes, so every chance is a finite sum. H is the boxes, whatever the concept is.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import ClassVar, Literal

import numpy as np

from statlearn_core.arrays import Bools, Floats, Ints
from statlearn_core.draws import Draws
from statlearn_core.experiments import stream

Box = tuple[float, float, float, float]  # left, bottom, right, top
Figure = Literal["rectangle", "ell", "cross"]

CELLS = 10
EDGES = np.arange(CELLS + 1) / CELLS
_FIGURES = {"rectangle": ("1",), "ell": ("100", "100", "111"), "cross": ("010", "111", "010")}
_DIGITS = 12  # so that rounding errors neither hide a 0 nor lift ε above itself


def as_grid(rows: tuple[str, ...]) -> Ints:
    """From digits as they are read, top row first, to [across, up]."""
    return np.array([list(map(int, row)) for row in rows])[::-1].T


def as_rows(grid: Ints) -> tuple[str, ...]:
    return tuple("".join(map(str, row)) for row in grid.T[::-1])


def holds(box: Floats, xy: Floats) -> Bools:
    return np.asarray(((box[0] <= xy) & (xy <= box[1])).all(axis=-1))


def common(boxes: Floats, box: Floats) -> Floats:
    """The part of each that is within `box`."""
    return np.stack([np.maximum(boxes[:, 0], box[0]), np.minimum(boxes[:, 1], box[1])], axis=1)


def boxes_between(across: Floats, up: Floats) -> Floats:
    """The cells of a grid with these lines, by [across, up]."""
    corners = np.stack(np.meshgrid(across, up, indexing="ij"), axis=-1)
    return np.stack([corners[:-1, :-1], corners[1:, 1:]], axis=2)


@dataclass(frozen=True)
class Task:
    """A generator, as a digit for each cell's weight, and a figure that fills a box."""

    generator: tuple[str, ...]
    figure: Figure
    box: Box

    @cached_property
    def weights(self) -> Ints:
        return as_grid(self.generator)

    @cached_property
    def concept(self) -> Floats:
        """Boxes that do not overlap."""
        filled = as_grid(_FIGURES[self.figure]) > 0
        lines = np.linspace(self.box[:2], self.box[2:], len(filled) + 1).round(_DIGITS + 2)
        pieces: Floats = boxes_between(*lines.T)[filled]
        return pieces

    def draw(self, rng: Draws, count: int) -> tuple[Floats, Bools]:
        """Points, and which of them are +."""
        drawn, running = rng.random((count, 3)), self.weights.cumsum()
        cells = np.searchsorted(running, drawn[:, 0] * running[-1], side="right")
        xy = (np.column_stack(np.divmod(cells, CELLS)) + drawn[:, 1:]) / CELLS
        return xy, np.any([holds(piece, xy) for piece in self.concept], axis=0)

    def masses(self, boxes: Floats) -> Floats:
        """The chance that a point falls in each."""
        low, high = boxes[..., 0, :, None], boxes[..., 1, :, None]
        shares = CELLS * np.maximum(np.minimum(high, EDGES[1:]) - np.maximum(low, EDGES[:-1]), 0)
        weighed: Floats = (shares[..., 0, :] @ self.weights * shares[..., 1, :]).sum(axis=-1)
        return weighed / float(self.weights.sum())

    @cached_property
    def mass(self) -> float:
        """The concept's."""
        return round(float(self.masses(self.concept).sum()), _DIGITS)

    def errors(self, box: Floats) -> tuple[float, float]:
        """The true error of a hypothesis, and the part of that which is missed +."""
        masses = self.masses(np.concatenate([[box], common(self.concept, box)]))
        both = float(masses[1:].sum())
        missed, extra = self.mass - both, float(masses[0]) - both
        return abs(round(missed + extra, _DIGITS - 1)), abs(round(missed, _DIGITS - 1))

    @cached_property
    def _refined(self) -> tuple[list[Floats], Floats, Bools]:
        """Grid lines between which neither P nor the label changes; each cell's mass and label."""
        lines = [np.union1d(EDGES, self.concept[..., axis]) for axis in (0, 1)]
        cells = boxes_between(*lines)
        inside = np.any([holds(piece, cells.mean(axis=2)) for piece in self.concept], axis=0)
        return lines, self.masses(cells), inside

    @cached_property
    def best(self) -> Floats:
        """A box of least error. That is linear in each side between two lines, so try the lines."""
        (across, up), masses, inside = self._refined
        gains = np.pad(np.where(inside, masses, -masses), (1, 0)).cumsum(0).cumsum(1)
        bands = gains[None] - gains[:, None]  # by left, right, top
        boxed = bands[:, :, None] - bands[..., None]  # by left, right, bottom, top
        boxed[np.tril_indices(len(across))] = 0
        left, right, bottom, top = np.unravel_index(np.triu(boxed).argmax(), boxed.shape)
        return np.array([[across[left], up[bottom]], [across[right], up[top]]])

    @property
    def least_error(self) -> float:
        return self.errors(self.best)[0]

    @property
    def even_inside(self) -> bool:
        """Whether P is the same all over the concept's box."""
        across, up = ((EDGES[1:] > low) & (EDGES[:-1] < high) for low, high in self.outer.T)
        return not np.ptp(self.weights[across][:, up])

    @property
    def outer(self) -> Floats:
        return np.reshape(self.box, (2, 2))

    def within_strips(self, mass: float) -> Floats:
        """The box that is left when each side moves in just far enough to pass this much +."""
        lines, masses, inside = self._refined
        box = np.empty((2, 2))
        for axis, (end, way) in product((0, 1), enumerate((1, -1))):
            passed = np.append(0, (masses * inside).sum(axis=1 - axis)[::way].cumsum())
            # Over cells of weight 0 the sum stands still, so take the first line that is enough.
            at = int(np.argmax(passed.round(_DIGITS) >= round(mass, _DIGITS)))
            step = slice(at - 1, at + 1)
            box[end, axis] = np.interp(mass, passed[step], lines[axis][::way][step])
        return box


@dataclass(frozen=True, eq=False)
class Round:
    sample: Floats
    positive: Bools
    learned: Floats
    hits: Bools  # whether each strip holds a + example: left, bottom, right, top
    row: tuple[float, float, float]


@dataclass(frozen=True)
class PaintedGame:
    """The learner answers with the tightest box around the + examples."""

    task: Task
    n: int
    epsilon: float

    columns: ClassVar[tuple[str, ...]] = ("true_error", "missed_positive_mass", "empty_strips")

    @cached_property
    def core(self) -> Floats | None:
        """What strips of mass ε/4 leave. A concept of mass ε or less needs none."""
        return self.task.within_strips(self.epsilon / 4) if self.task.mass > self.epsilon else None

    def trial(self, seed: int, number: int) -> Round:
        sample, positive = self.task.draw(stream(seed, number), self.n)
        held = sample[positive]
        learned = np.array([held.min(axis=0, initial=1), held.max(axis=0, initial=0)])
        hits, empty = np.zeros(0, bool), np.nan
        if self.core is not None:
            hits = np.append(learned[0] <= self.core[0], learned[1] >= self.core[1])
            empty = 4.0 - hits.sum()
        return Round(sample, positive, learned, hits, (*self.task.errors(learned), empty))

    @property
    def exact_empty_strip(self) -> float:
        """The chance that some strip gets no example, by inclusion and exclusion."""
        assert self.core is not None
        chance = 0.0
        for chosen in list(product((False, True), repeat=4))[1:]:
            rest = np.where(np.reshape(chosen, (2, 2)), self.core, self.task.outer)
            in_strips = self.task.errors(rest)[1]
            chance -= (-1) ** sum(chosen) * (1 - in_strips) ** self.n
        return chance
