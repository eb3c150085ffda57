"""w·φ(x) > 0 for typed polynomials φ. w may be 0, and a score of 0 says −1."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, product

import numpy as np

from statlearn_core.arrays import Bools, Ints
from statlearn_core.draws import Draws
from statlearn_core.exact.decimals import Row, whole_multiple
from statlearn_core.exact.elimination import dependence, independent
from statlearn_core.exact.feature_text import HIGHEST_DEGREE, read_features
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.polynomials import Polynomial, combination, values_at
from statlearn_core.exact.separation import Overlap, Vector
from statlearn_core.exact.sign_patterns import positive_sets, weights_for
from statlearn_core.hypotheses.base import Hypothesis, HypothesisClass, Witness
from statlearn_core.hypotheses.conflicts import by_label, pruned, twins_conflict
from statlearn_core.hypotheses.regions import EMPTY
from statlearn_core.progress import paced
from statlearn_core.theory.growth import cover_count

USUAL_FEATURES = "1, x1^2, x2^2"
_ALWAYS_COUNTED, _MOST_PLANES = 16, 16_000


@dataclass(frozen=True)
class PositiveScore(Hypothesis):
    w: Vector  # one for each feature
    score: Polynomial

    def contains(self, points: ExactPoints) -> Bools:
        return np.array([value > 0 for (value,) in paced(values_at([self.score], points))], bool)


@dataclass(frozen=True)
class Balance(Witness):
    """With these positive weights, φ has the same sum over the + part as over the − part."""

    weights: tuple[tuple[int, ...], ...]


class Features(HypothesisClass):
    id = "features"
    parameter = "features"
    needs_parameter = True
    vc_dim: int

    def __init__(self, features: str = USUAL_FEATURES) -> None:
        self.features = read_features(features)
        self.kept = _independent(self.features)  # the others add nothing
        self.vc_dim = len(self.kept)
        # A little of a score that is positive everywhere turns −w·φ ≥ 0 into −w·φ > 0.
        with_one = _independent((*self.features, Polynomial.of([((0, 0), 1)])))
        self.has_complements = len(with_one) == self.vc_dim or any(map(_is_never_0, self.features))
        self.count_limit = max(
            n
            for n in range(_ALWAYS_COUNTED, 101)
            if n == _ALWAYS_COUNTED
            or (self.vc_dim < 8 and math.comb(n, max(self.vc_dim - 1, 0)) <= _MOST_PLANES)
        )

    def vectors(self, points: ExactPoints) -> list[Row]:
        """In proportion to the independent features' values at each point."""
        return values_at([self.features[at] for at in self.kept], points)

    def scoring(self, kept_weights: Vector) -> PositiveScore:
        weights = dict(zip(self.kept, kept_weights, strict=True))
        w = tuple(weights.get(at, Fraction(0)) for at in range(len(self.features)))
        return PositiveScore(w, combination(w, self.features))

    def growth(self, n: int) -> int | None:
        if n <= self.vc_dim or not self.vc_dim:
            return 1 << min(n, self.vc_dim)
        return (
            None
            if self.beyond_cover is None
            else cover_count(n, self.vc_dim - 1) + self.beyond_cover
        )

    @cached_property
    def beyond_cover(self) -> int | None:
        """1 if some points are all − only under w = 0, which Cover's count leaves out, or else 0.

        No points are, if some score other than 0 is nowhere negative. That is hard to decide, so
        this is None where neither an evident such score nor such points turn up.
        """
        squares = {(i, j) for each in self.features for (i, j), _ in each.terms if not (i | j) % 2}
        for square in squares:
            if len(_independent((*self.features, Polynomial.of([(square, 1)])))) == self.vc_dim:
                return 0
        for each in self.features:
            if len({a > 0 for _, a in each.terms}) == 1 and dict(each.terms).keys() <= squares:
                return 0
        rng = Draws(0)
        xy = rng.integers(-999, 1000, (240, 2)) / rng.choice([10, 100, 1000], (240, 1))
        vectors = self.vectors(ExactPoints(xy))
        around = weights_for(vectors, [1] * len(vectors))
        if isinstance(around, Overlap) and len(around.indices) > self.vc_dim:
            return 1
        return None

    @cached_property
    def shattered(self) -> list[tuple[int, int]]:
        """Whole points near the origin. No polynomial of an allowed degree is 0 on all the grid."""
        reach = range(-HIGHEST_DEGREE // 2, HIGHEST_DEGREE // 2 + 1)
        grid = sorted(product(reach, reach), key=lambda p: (math.hypot(*p), -p[0], -p[1]))
        vectors = self.vectors(ExactPoints(np.array(grid, dtype=float)))
        return [grid[at] for at in independent(vectors, self.vc_dim)]

    def labellings(self, points: ExactPoints) -> set[int]:
        return positive_sets(self.vectors(points))

    def explain(self, points: ExactPoints, labels: Ints) -> Hypothesis | Witness:
        if not (labels > 0).any():
            return EMPTY
        vectors = self.vectors(points)
        outcome = weights_for(vectors, labels.tolist())
        if not isinstance(outcome, Overlap):
            return self.scoring(outcome)
        twins = twins_conflict(points, labels)
        if twins and any(vectors[twins.indices[0]]):
            return twins

        def conflicts(rest: list[int]) -> bool:
            signs = labels[rest].tolist()
            return 1 in signs and isinstance(
                weights_for([vectors[i] for i in rest], signs), Overlap
            )

        kept = sorted(outcome.indices)
        weights = dependence([vectors[index] for index in kept])
        if len(independent((vectors[index] for index in kept), self.vc_dim)) < len(
            kept
        ) - 1 or not (weights and all(weights)):
            kept = pruned(kept, conflicts)
            weights = dependence([vectors[index] for index in kept])
        assert weights
        sizes, parts = dict(zip(kept, map(abs, weights), strict=True)), by_label(kept, labels)
        return Balance("balance", parts, tuple(tuple(sizes[i] for i in part) for part in parts))

    def confirms(self, witness: Witness, points: ExactPoints, labels: Ints) -> bool:
        """By its weights: the + part's scores would sum to more than 0, and the − part's not."""
        parts = witness.weights if isinstance(witness, Balance) else ((1,), (1,))
        few, weights = list(chain(*witness.parts)), np.array([*chain(*parts)], dtype=object)
        sums = (
            weights * labels[few] @ np.array(values_at(self.features, points.subset(few)), object)
        )
        return bool(weights.min() > 0 and labels[few].max() > 0 and not sums.any())

    def shatters(self, points: ExactPoints) -> bool:
        return len(independent(self.vectors(points), self.vc_dim)) == len(points)

    def impossible_labels(self, points: ExactPoints) -> Ints:
        weights = dependence(self.vectors(points)[: self.vc_dim + 1])
        assert weights
        return np.array([-1 if w < 0 else 1 for w in weights] + [1] * (len(points) - len(weights)))


def _is_never_0(polynomial: Polynomial) -> bool:
    """Whether it evidently is: a constant, and squares of the same sign."""
    return bool(polynomial.constant) and all(
        not (i | j) % 2 and a * polynomial.constant > 0 for (i, j), a in polynomial.terms
    )


def _independent(polynomials: tuple[Polynomial, ...]) -> list[int]:
    monomials = sorted({powers for each in polynomials for powers, _ in each.terms})
    rows = [whole_multiple([dict(each.terms).get(m, 0) for m in monomials]) for each in polynomials]
    return independent(rows, len(monomials))
