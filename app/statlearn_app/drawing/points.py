"""The frozen set of labelled points that a canvas shows, and its edits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import ClassVar

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from statlearn_app.text.equations import feature_names
from statlearn_app.text.markup import label_colour, tint
from statlearn_app.text.numbers import Range
from statlearn_core import InputError
from statlearn_core.arrays import Floats, Ints, frozen
from statlearn_core.tables.plotting import LARGEST_COORDINATE, MOST_POINTS, TOO_MANY_VALUES, fits

COORDINATE = Range("A coordinate", -LARGEST_COORDINATE, LARGEST_COORDINATE)
MOST_LETTERED = 26
XY = ("x", "y")  # the axes of a regression

Indices = Sequence[int] | Ints


class Caption(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Where the points came from, and what a file called their axes and classes."""

    source: str = ""  # an example or a file, until the points are edited
    seed: int | None = None
    axes: tuple[str, ...] = ("x₁", "x₂")  # one for each feature
    classes: tuple[str, str] = ("", "")  # of −1 and of +1
    note: str = ""  # about the file's other features, until the points are edited
    remarks: tuple[str, ...] = ()  # on how the file was read
    imported: bool = False  # from a file or the clipboard, even if edited since


@dataclass(frozen=True, eq=False)
class PointSet:
    xy: Floats
    labels: Ints
    caption: Caption = field(default_factory=Caption)

    @classmethod
    def of(
        cls, xy: ArrayLike, labels: ArrayLike | None = None, caption: Caption | None = None
    ) -> "PointSet":
        places, caption = np.array(xy, dtype=np.float64) + 0.0, caption or Caption()  # no −0
        if places.ndim != 2:
            places = places.reshape(-1, len(caption.axes))
        if not fits(*places.shape) and places.shape[1] != 2:
            raise InputError(TOO_MANY_VALUES)
        if len(caption.axes) != places.shape[1]:
            caption = msgspec.structs.replace(caption, axes=feature_names(places.shape[1]))
        if len(places) > MOST_POINTS:
            raise InputError(f"A canvas holds at most {MOST_POINTS:,} points.")
        if not (np.abs(places) <= LARGEST_COORDINATE).all():
            raise InputError("A coordinate can be at most 10¹² in size.")
        signs = np.ones(len(places)) if labels is None else labels
        return cls(frozen(places), frozen(np.array(signs, dtype=np.int64)), caption)

    def __len__(self) -> int:
        return len(self.labels)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, PointSet)
            and self.caption == other.caption
            and np.array_equal(self.xy, other.xy)
            and np.array_equal(self.labels, other.labels)
        )

    def __hash__(self) -> int:
        return hash(self.xy.tobytes())

    @property
    def dimension(self) -> int:
        return int(self.xy.shape[1])

    @property
    def in_the_plane(self) -> "PointSet":
        """Its first two features."""
        # Caching itself would make a cycle, which only a rare full collection frees.
        return self if self.dimension == 2 else self._projected

    @cached_property
    def _projected(self) -> "PointSet":
        flat, note = self.with_features(2), self.projection_note("These are")
        return replace(flat, caption=msgspec.structs.replace(flat.caption, note=note))

    @cached_property
    def first_feature(self) -> "PointSet":
        """The points with only their first coordinate."""
        caption = msgspec.structs.replace(self.caption, axes=self.caption.axes[:1])
        return replace(self, xy=self.xy[:, :1], caption=caption)

    @cached_property
    def on_the_line(self) -> "PointSet":
        """The points as a number line shows them: in the plane, with heights from `lined_up`."""
        return replace(self.in_the_plane, xy=frozen(lined_up(self.xy[:, 0])))

    def projection_note(self, opening: str) -> str:
        """A sentence that begins with `opening`, if the plane leaves out some of the features."""
        if self.dimension <= 2:
            return ""
        return f"{opening} the first two of {self.dimension:,} features."

    @property
    def has_both_labels(self) -> bool:
        return bool(len(self) and self.labels.min() != self.labels.max())

    def name(self, index: int) -> str:
        return chr(ord("A") + index) if len(self) <= MOST_LETTERED else f"#{index + 1}"

    def tinted_name(self, index: int) -> str:
        return tint(f"<b>{self.name(index)}</b>", label_colour(self.labels[index]))

    def added(self, xy: ArrayLike, label: int) -> "PointSet":
        new = np.reshape(xy, (-1, self.dimension))
        return self._edited(np.vstack([self.xy, new]), np.append(self.labels, [label] * len(new)))

    def placed(self, indices: Indices, xy: ArrayLike) -> "PointSet":
        """Checks only the points that move, since it runs in every frame of a drag."""
        moved = np.asarray(indices, dtype=np.int64)
        new = PointSet.of(np.broadcast_to(xy, (len(moved), self.dimension))).xy
        if np.array_equal(new, self.xy[moved]):
            return self
        places = self.xy.copy()
        places[moved] = new
        return PointSet(frozen(places), self.labels, self._edited_caption)

    def flipped(self, indices: Indices) -> "PointSet":
        labels = self.labels.copy()
        labels[np.asarray(indices, dtype=np.int64)] *= -1
        return self._edited(self.xy, labels)

    def without(self, indices: Indices) -> "PointSet":
        gone = np.asarray(indices, dtype=np.int64)
        return self._edited(np.delete(self.xy, gone, axis=0), np.delete(self.labels, gone))

    def moved_in_order(self, index: int, to: int) -> "PointSet":
        order = np.insert(np.delete(np.arange(len(self)), index), to, index)
        return self._edited(self.xy[order], self.labels[order])

    def with_features(self, count: int) -> "PointSet":
        """The last are dropped, or new ones added with the value 0."""
        xy = np.pad(self.xy, ((0, 0), (0, max(0, count - self.dimension))))[:, :count]
        axes = (*self.caption.axes, *feature_names(count)[self.dimension :])[:count]
        return PointSet.of(
            xy, self.labels, msgspec.structs.replace(self._edited_caption, axes=axes)
        )

    def scaled(self, factor: Decimal) -> "PointSet":
        values = [float(Decimal(repr(value)) * factor) for value in self.xy.ravel().tolist()]
        return self._edited(np.reshape(values, self.xy.shape), self.labels)

    def relabelled(self, labels: Ints) -> "PointSet":
        return replace(self, labels=frozen(labels.copy()))

    def _edited(self, xy: Floats, labels: Ints) -> "PointSet":
        if np.array_equal(xy, self.xy) and np.array_equal(labels, self.labels):
            return self
        if not len(labels):
            plain = Caption(axes=self.caption.axes) if self.caption.axes == XY else None
            return PointSet.of([], caption=plain)
        return PointSet.of(xy, labels, self._edited_caption)

    @property
    def _edited_caption(self) -> Caption:
        return msgspec.structs.replace(self.caption, source="", seed=None, note="")


@dataclass(frozen=True, eq=False)
class NamedPoints(PointSet):
    """Points that are drawn beside the canvas, where a name must not stand for another point."""

    names: tuple[str, ...] = ()

    def name(self, index: int) -> str:
        return self.names[index]


PointEdit = Callable[[PointSet], PointSet]


class PointState(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The state of any lab with a canvas."""

    any_dimension: ClassVar[bool] = False
    takes_a_line: ClassVar[bool] = False  # whether its lab can load points of one coordinate

    points: PointSet

    @classmethod
    def loadable(cls, points: PointSet) -> PointSet:
        """With as many of their features as its lab takes."""
        is_kept = cls.any_dimension or (cls.takes_a_line and points.dimension == 1)
        return points if is_kept else points.in_the_plane


def dropped(xy: ArrayLike) -> Floats:
    """Places in the plane, each moved straight to the first axis."""
    places = np.array(xy, dtype=np.float64)
    places[..., 1] = 0
    return places


def lined_up(xs: Floats) -> Floats:
    """Places on the first axis. Equal numbers make a low pile, so that each of them can be seen."""
    order = np.argsort(xs, kind="stable")
    levels = np.empty(len(xs))
    levels[order] = np.arange(len(xs)) - np.searchsorted(xs[order], xs[order])
    span = (np.ptp(xs) if len(xs) else 0) or 4
    return np.column_stack([xs, levels * span * 0.2 / levels.max(initial=2)])


def shifted(xy: Floats, offset: Floats) -> Floats:
    """The sum as on paper, so that 0.1 + 0.2 is 0.3 and points in a row stay in a row."""
    largest = max(np.abs(xy).max(), np.abs(offset).max(), 1e-100)
    places = min(22, 13 - int(np.floor(np.log10(largest))))
    return np.round(xy + offset, places)


@dataclass(frozen=True)
class Example:
    """A point set a click away. A random one is made from a seed."""

    title: str
    make: Callable[[int], tuple[ArrayLike, ArrayLike]]
    random: bool = True

    @classmethod
    def fixed(cls, title: str, xy: Sequence[Sequence[float]], labels: ArrayLike) -> "Example":
        return cls(title, lambda _seed: (xy, labels), random=False)

    def points(self, seed: int = 1) -> PointSet:
        return PointSet.of(*self.make(seed), Caption(self.title, seed if self.random else None))
