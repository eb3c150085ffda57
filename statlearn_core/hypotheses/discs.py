"""Closed discs. On (x₁, x₂, 1, ‖x‖²), a disc is a half-space whose last weight is negative."""

from fractions import Fraction
from itertools import combinations, count

import numpy as np

from statlearn_core.arrays import Ints
from statlearn_core.exact.decimals import Row, square_root
from statlearn_core.exact.geometry import convex_hull, lifted, turn
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.separation import Gap, Overlap, Vector, separate_vectors
from statlearn_core.hypotheses.base import Hypothesis, HypothesisClass, Witness, pack
from statlearn_core.hypotheses.conflicts import by_label, negative_in_hull, pruned
from statlearn_core.hypotheses.regions import EMPTY, Disc
from statlearn_core.hypotheses.rounding import elbow_room, short_near, short_square_between
from statlearn_core.progress import batches, paced, report
from statlearn_core.theory.growth import cover_count, sauer_sum


class Discs(HypothesisClass):
    id = "discs"
    vc_dim: int = 3
    count_limit = 30
    either_side_vc = 4, 4

    def growth(self, n: int) -> int:
        return sauer_sum(n, self.vc_dim)

    def either_side_growth(self, n: int) -> int:
        return cover_count(n, 3)

    def labellings(self, points: ExactPoints) -> set[int]:
        # A circle can be moved until it touches three points. Nudging it then lets in any one
        # arc of the points that it touches.
        at_place: dict[Row, int] = {}
        for index, row in enumerate(points.rows):
            at_place[row] = at_place.get(row, 0) | 1 << index
        places = map(points.rows.index, at_place)
        triples = [t for t in combinations(places, 3) if turn(*map(points.row, t))]
        if not triples:
            in_line = [at_place[place] for place in sorted(at_place)]
            return {sum(in_line[a:b]) for a, b in combinations(range(len(in_line) + 1), 2)} | {0}
        depths = np.vstack([_depths(points, np.array(some)) for some in batches(triples, 100)])
        circles = zip(pack(depths > 0), pack(depths == 0), strict=True)
        found = set()
        for done, (inside, touched) in enumerate(dict.fromkeys(circles)):
            report(done / len(triples))
            rim = [place for place, bits in at_place.items() if bits & touched]
            if len(rim) > 3:
                ring = convex_hull(points, np.array([points.rows.index(place) for place in rim]))
                rim = [points.row(index) for index in ring]
            around = [at_place[place] for place in rim] * 2
            lengths = range(len(rim) + 1)
            found |= {
                inside + sum(around[a : a + size]) for a in range(len(rim)) for size in lengths
            }
        return found

    def explain(self, points: ExactPoints, labels: Ints) -> Hypothesis | Witness:
        if not (labels > 0).any():
            return EMPTY
        if conflict := negative_in_hull(points, labels):
            return conflict
        outcome = _centre(points.rows, labels.tolist())
        if not isinstance(outcome, Overlap):
            centre = tuple(value / points.scale for value in outcome)
            return _with_short_numbers(centre, points, labels)

        def conflicts(rest: list[int]) -> bool:
            rows = [points.row(index) for index in rest]
            return isinstance(_centre(rows, labels[rest].tolist()), Overlap)

        involved = [index for index in outcome.indices if index < len(points)]
        kept = involved if len(involved) == 4 else pruned(involved, conflicts)
        return Witness("disc_catches", by_label(kept, labels))


def _depths(points: ExactPoints, triples: Ints) -> Ints:
    """At [t, k]: 1 if point k is inside the circle through triple t, 0 if on it, else −1."""
    rows = points.integers(degree=4)
    offsets = rows[None] - rows[triples[:, :1]]
    raised = np.concatenate([offsets, (offsets * offsets).sum(axis=2, keepdims=True)], axis=2)
    each = np.arange(len(triples))
    u, v = raised[each, triples[:, 1]], raised[each, triples[:, 2]]
    normal = u[:, [1, 2, 0]] * v[:, [2, 0, 1]] - u[:, [2, 0, 1]] * v[:, [1, 2, 0]]
    heights = np.sign((raised * normal[:, None]).sum(axis=2)) * np.sign(normal[:, 2:])
    depths: Ints = -heights.astype(np.int64)
    return depths


def _centre(rows: list[Row], labels: list[int]) -> Vector | Overlap:
    """The centre of a disc that fits, in the rows' units."""
    low, high = ([pick(row[axis] for row in paced(rows)) for axis in (0, 1)] for pick in (min, max))
    middle = [(a + b) // 2 for a, b in zip(low, high, strict=True)]
    size = max(high[0] - low[0], high[1] - low[1], 1)
    # Coordinates of equal weight give a well-proportioned disc, and the last vector a small one.
    centred = lifted([(x - middle[0], y - middle[1]) for x, y in paced(rows)])
    vectors = [
        (8 * y * size * a, 8 * y * size * b, 4 * y * size * size * one, 16 * y * square)
        for (a, b, one, square), y in zip(centred, paced(labels), strict=True)
    ]
    gap = separate_vectors([*vectors, (0, 0, 0, -size * size)])
    if not isinstance(gap, Gap):
        return gap
    return tuple(
        at - size * weight / (4 * gap.w[3]) for at, weight in zip(middle, gap.w, strict=False)
    )


def _with_short_numbers(centre: Vector, points: ExactPoints, labels: Ints) -> Disc:
    room = elbow_room(points.floats)
    for attempt in count():
        report()
        x, y = (short_near(value, room / 2 ** (attempt * attempt)) for value in centre)
        unit = x.denominator * y.denominator * points.scale
        shift, cx, cy = unit // points.scale, int(x * unit), int(y * unit)
        squares = np.array(
            [(a * shift - cx) ** 2 + (b * shift - cy) ** 2 for a, b in paced(points.rows)], object
        )
        inner = Fraction(squares[labels > 0].max(), unit**2)
        outer = inner + 4 * room * (Fraction(square_root(inner)) + room)
        if (labels < 0).any():
            outer = min(outer, Fraction(squares[labels < 0].min(), unit**2))
        if inner < outer:
            break
    return Disc((x, y), short_square_between(inner, outer))
