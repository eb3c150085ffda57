"""What the classifiers' scores of a new point have in common."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from statlearn_app.contract.query import Answer, Query
from statlearn_app.labkit.scores import distance, labelled, line_score
from statlearn_app.text.exact_numbers import Line, Written, cell, symbols
from statlearn_app.text.feature_maps import feature_name
from statlearn_app.text.markup import Markup
from statlearn_app.text.worked_sums import Sum, joined, stated
from statlearn_core.kernels import Features
from statlearn_core.learners.feature_space import Separator
from statlearn_core.learners.svm_dual.machine import NEAR_THE_OPTIMUM, Machine

_DOUBT = 1e-10  # in a score at the optimum, where the margin's edges are at ±1


def in_the_plane(x: Query) -> Query:
    """On a number line, every point's x₂ is 0."""
    return (*x, Fraction(0))[:2]


def doubt_of(machine: Machine) -> float:
    return _DOUBT if machine.optimum else NEAR_THE_OPTIMUM


def about_b(machine: Machine | None) -> list[Line]:
    """A sentence, if the score rests on a choice of b."""
    optimum = machine.optimum if machine else None
    if not optimum or optimum.b_range[1] - optimum.b <= (0 if optimum.exact else 5e-7):
        return []
    low, high = (cell(end, optimum.exact) for end in optimum.b_range)
    return [Markup(f"Any b from {low} to {high} is as good. This score takes the middle one.")]


def _image(kernel: Features, x: Query) -> list[Fraction]:
    """φ(x), without the features' roots."""
    first, second = in_the_plane(x)
    return [
        sum((a * first**i * second**j for (i, j), a in each.polynomial.terms), Fraction(0))
        for each in kernel.features
    ]


def mapping(kernel: Features, x: Query, most: int, digits: int = 4) -> Written:
    """Such as φ(x) = (x₁², x₂²) = (4, 1)."""
    name = symbols("φ(x)")
    if len(kernel.features) <= most:
        names = (symbols(feature_name(each, len(x) == 1)) for each in kernel.features)
        name += symbols(" = (") + joined(names) + ")"
    return name + stated("", _image(kernel, x), most, digits, kernel.under_roots)


def after_the_map(plane: Separator, machine: Machine | None, x: Query) -> Answer:
    """φ(x), and then its score. An SVM also gives its distance among the features."""
    kernel = plane.kernel
    score = Sum.of(plane.shares, _image(kernel, x), plane.b, kernel.under_roots)
    if not plane.exact:
        score = replace(
            score,
            weights=[*map(float, plane.shares)],
            constant=float(plane.b),
            value=float(score.value),
            doubt=doubt_of(machine) if machine else 0,
        )
    length_squared = plane.length_squared if plane.exact else float(plane.length_squared)

    def steps(most: int) -> Sequence[Line]:
        mapped = mapping(kernel, x, most, score.digits)
        is_away = machine and length_squared and score.value
        far = [distance(score.value, length_squared)] if is_away else []
        return [mapped, *line_score(score, most, "φ(x)"), *far, *about_b(machine)]

    return labelled(score, x, steps, has_boundary=any(plane.shares))
