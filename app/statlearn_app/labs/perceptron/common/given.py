"""A result that shows a hyperplane which the user has given, in the place of the run's."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from statlearn_app.drawing.hyperplanes import Hyperplane
from statlearn_app.labs.perceptron.common.analysis import Result
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_core.arrays import Bools, Ints


@dataclass(frozen=True, eq=False)
class Given:
    hyperplane: Hyperplane
    wrong: Bools
    tolerance: Fraction  # within which a score is 0
    counts: Ints | None = None  # of the mistakes that it was made from


@dataclass(frozen=True, eq=False)
class GivenResult(Result):
    """Every position shows the same moment, which looks like the end of a run."""

    given: Given | None = None

    def pocketed(self, updates: int) -> None:
        return None

    def moment(self, position: int | None, mended: bool = True) -> RunMoment | None:
        return self._moment

    @cached_property
    def _moment(self) -> RunMoment | None:
        if not (self.run and (given := self.given)):
            return None
        updates, plane = 0 if given.counts is None else int(given.counts.sum()), given.hyperplane
        return RunMoment(
            self.run, None, "end", updates, plane, plane, given.wrong, given.counts, given.tolerance
        )
