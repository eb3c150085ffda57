"""Which labellings of a point set a hypothesis class can produce, and why not the others."""

from dataclasses import dataclass, field

from numpy.typing import ArrayLike

from statlearn_core.arrays import InputError, as_labels, require_choice
from statlearn_core.exact.points import as_exact_points
from statlearn_core.hypotheses import CLASSES
from statlearn_core.hypotheses.base import Hypothesis, HypothesisClass, Witness

__all__ = ["dichotomies", "explain"]


@dataclass(frozen=True)
class Dichotomies:
    """The possible labellings of n points, out of 2ⁿ. In each, bit i is set where point i is +1.

    >>> sorted(dichotomies([[0, 0], [1, 0]], "rays").labellings)
    [0, 2, 3]
    """

    count: int
    shattered: bool
    labellings: frozenset[int] = field(repr=False)


@dataclass(frozen=True)
class Explanation:
    """Either a hypothesis that gives the labels, or a witness that none does.

    >>> explain([[0, 0], [1, 0]], [-1, 1], "rays").hypothesis.predict([[5, 0]]).tolist()
    [1]
    """

    hypothesis: Hypothesis | None
    witness: Witness | None

    @property
    def realisable(self) -> bool:
        return self.hypothesis is not None


def dichotomies(points: ArrayLike, hypothesis_class: str = "halfplanes") -> Dichotomies:
    """The labellings of `points`, of shape (n, 2), by a class (Vapnik and Chervonenkis, 1971).

    >>> dichotomies([[1, 1], [-1, 1], [-1, -1], [1, -1]], "halfplanes")
    Dichotomies(count=14, shattered=False)
    """
    family = _class_named(hypothesis_class)
    exact = as_exact_points(points, dimension=2)
    if len(exact) > family.count_limit:
        raise InputError(
            f"points must number at most {family.count_limit} to count the labellings of "
            f"{family.id!r}, got {len(exact)}"
        )
    found = frozenset(family.labellings(exact) if len(exact) else {0})
    return Dichotomies(len(found), len(found) == 2 ** len(exact), found)


def explain(
    points: ArrayLike, labels: ArrayLike, hypothesis_class: str = "halfplanes"
) -> Explanation:
    """A hypothesis that gives points (n, d) their labels (n,), or a minimal conflict.

    For half-spaces a conflict has at most d + 2 points (Kirchberger, 1903).

    >>> explain([[0, 0], [1, 1], [2, 2], [5, 0]], [1, -1, 1, 1], "halfplanes").witness.indices
    (0, 1, 2)
    """
    family = _class_named(hypothesis_class)
    exact = as_exact_points(points, dimension=None if family.any_dimension else 2)
    outcome = family.explain(exact, as_labels(labels, len(exact)))
    if isinstance(outcome, Witness):
        return Explanation(None, outcome)
    return Explanation(outcome, None)


def _class_named(name: str) -> HypothesisClass:
    require_choice(name, "hypothesis_class", CLASSES)
    return CLASSES[name]
