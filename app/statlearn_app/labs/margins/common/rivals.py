"""The lines that depend on the points alone, above all that of maximal margin."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from statlearn_app.contract.model import R
from statlearn_app.contract.ties import Drawn, Found, Value, root
from statlearn_app.drawing import conflicts
from statlearn_app.drawing.hyperplanes import band
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Picture, marker_radius
from statlearn_app.labkit.support_vectors import idle_rings, support_rings
from statlearn_app.labs.margins.state import State
from statlearn_core.arrays import Floats, Ints
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.separation import Gap, Overlap, separate
from statlearn_core.hypotheses.base import Witness
from statlearn_core.hypotheses.conflicts import smallest_conflict
from statlearn_core.learners.svm_dual.optimum import widest_line
from statlearn_core.perceptron import Run


@dataclass(frozen=True, eq=False)
class Best:
    """The maximal-margin line in canonical form."""

    w: tuple[Fraction, ...]
    b: Fraction
    length_squared: Fraction
    alphas: dict[int, Fraction]  # of all points on the margin
    other_alphas: bool

    @property
    def support(self) -> list[int]:
        return [index for index, alpha in self.alphas.items() if alpha]

    @property
    def idle(self) -> list[int]:
        """The points that are on the margin, with α = 0."""
        return [index for index, alpha in self.alphas.items() if not alpha]


@dataclass(frozen=True, eq=False)
class Rivals:
    """What depends on the points alone. A part is None until it is asked for."""

    points: PointSet
    exact: ExactPoints
    best: Gap | Witness | None = None
    solution: Best | None = None
    hulls: list[Floats] | None = None
    run: Run | None = None


def with_best(rivals: Rivals) -> Rivals:
    """With the maximal-margin line, or the points that rule it out. Both labels must occur."""
    exact, labels = rivals.exact, rivals.points.labels
    gap = separate(exact, labels)
    if isinstance(gap, Overlap):
        return replace(rivals, best=smallest_conflict(exact, labels, gap))
    return replace(rivals, best=gap, solution=_solved(exact, labels, gap))


def _solved(points: ExactPoints, labels: Ints, gap: Gap) -> Best:
    nearest = points.subset(gap.support)
    optimum = widest_line(nearest, labels[list(gap.support)])
    alphas = {index: abs(optimum.beta.get(at, Fraction(0))) for at, index in enumerate(gap.support)}
    return Best(optimum.w(nearest), optimum.b, optimum.length_squared, alphas, optimum.other_alphas)


def best_picture(rivals: Rivals) -> Picture:
    best, points = rivals.best, rivals.points
    if not isinstance(best, Gap) or not (solution := rivals.solution):
        return conflicts.draw(points, best) if isinstance(best, Witness) else []
    radius = marker_radius(len(points)) + 5
    return [
        *band(best, "best line", 0.14),
        support_rings(points.xy[solution.support], radius),
        *idle_rings(points.xy[solution.idle], radius),
    ]


BEST_OBJECTS = (
    Drawn("best", "The line of maximal margin", "best"),
    Drawn("margin", "The empty band around that line", "best"),
    Drawn("support", "The rings on the support vectors", "best"),
)


def best_numbers(rivals_in: Callable[[R], Rivals]) -> tuple[Found[State, R], ...]:
    """What a scene's words can quote of the best line, given where a result keeps its rivals."""

    def gamma(_state: State, result: R) -> Value:
        best = rivals_in(result).best
        return root(best.gamma_squared) if isinstance(best, Gap) else None

    def support(_state: State, result: R) -> Value:
        solution = rivals_in(result).solution
        return len(solution.support) if solution else None

    return (
        Found("gamma", "The maximal margin γ, while it is shown", gamma),
        Found("support", "The number of support vectors", support),
    )
