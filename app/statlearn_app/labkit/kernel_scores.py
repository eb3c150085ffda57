"""The kernel values in a query's score, each with its arithmetic. No Qt."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from statlearn_app.contract.query import Query
from statlearn_app.drawing.points import PointSet
from statlearn_app.text.exact_numbers import Written, symbols
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import superscript
from statlearn_app.text.worked_sums import Sum, Value, Writer
from statlearn_core.arrays import Ints
from statlearn_core.exact.decimals import decimal_value, dot
from statlearn_core.kernels import Kernel, Linear, Polynomial, Rbf
from statlearn_core.learners.expansion import kernel_values


@dataclass(frozen=True, eq=False)
class Expansion:
    """K(xⱼ, x) for those of the points that are `used` in a score."""

    kernel: Kernel
    points: PointSet
    used: Ints
    x: Query

    @cached_property
    def values(self) -> Sequence[Value]:
        return kernel_values(self.kernel, self.points.xy[self.used], self.x)

    def listed(self, score: Sum, most: int) -> list[Written]:
        """A line with the values of the terms that the score writes out, if it has any."""
        return score.sources(most, partial(self._written, score.digits))

    def _written(self, digits: int, at: int, in_full: bool) -> Written:
        index, writer = int(self.used[at]), Writer(digits)
        name = self.points.name(index)
        written = symbols(f"{name}·x" if isinstance(self.kernel, Linear) else f"K({name}, x)")
        if in_full and (arithmetic := self._arithmetic(index, writer)):
            written += symbols(writer.relation) + arithmetic
        value = writer.number(self.values[at])
        return written + writer.relation + value

    def _arithmetic(self, index: int, writer: Writer) -> Written | None:
        """With xⱼ·x or ‖xⱼ − x‖² put in, for the kernels that are a function of one of these."""
        kernel = self.kernel
        if not isinstance(kernel, Polynomial | Rbf):
            return None
        centre = [*map(decimal_value, self.points.xy[index].tolist())]
        gamma = decimal_value(kernel.gamma)
        times = symbols("") if gamma == 1 else writer.factor(gamma) + "·"
        if isinstance(kernel, Rbf):
            apart = [one - other for one, other in zip(centre, self.x, strict=True)]
            return (
                Written("exp(−", Latex(r"\exp(-")) + times + writer.factor(dot(apart, apart)) + ")"
            )
        product, power = dot(centre, self.x), superscript(kernel.degree)
        if gamma == 1 and not kernel.coef0:
            return writer.factor(product) + power
        offset = writer.number(decimal_value(kernel.coef0)) + (" − " if product < 0 else " + ")
        opening = offset if kernel.coef0 else symbols("−" if product < 0 else "")
        return symbols("(") + opening + times + writer.factor(abs(product)) + f"){power}"
