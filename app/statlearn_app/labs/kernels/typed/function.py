"""A typed K as a kernel that the learners can use."""

import math
from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cached_property

import numpy as np

from statlearn_app.labs.kernels.typed.arithmetics import DECIMALS, FLOATS, FRACTIONS
from statlearn_app.labs.kernels.typed.formula import Arithmetic, Formula, formula_of
from statlearn_core import InputError
from statlearn_core.arrays import Floats
from statlearn_core.exact.decimals import Row
from statlearn_core.exact.nearest_point import Numbers
from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import InIntegers, Kernel

LARGEST_VALUE = 1e150

_HIGHEST_DEGREE, _MOST_BITS = 48, 2000
_SPARE_DIGITS = 30  # for those that a formula's own steps lose


@dataclass(frozen=True)
class TypedKernel(Kernel):
    """Its values are NaN where it has none. Only `gram.examined` tests whether it is a kernel."""

    text: str
    on_a_line: bool = False  # whether the points are

    @property
    def formula(self) -> Formula:
        return formula_of(self.text, self.on_a_line)

    def matrix(self, X: Floats, Z: Floats) -> Floats:
        return self._floats([*X.T[:, :, None]], [*Z.T], (len(X), len(Z)))

    def diagonal(self, X: Floats) -> Floats:
        return self._floats([*X.T], [*X.T], (len(X),))

    def _floats(self, x: list[Floats], z: list[Floats], shape: tuple[int, ...]) -> Floats:
        with np.errstate(all="ignore"):
            values = np.broadcast_to(self.formula.at(x, z, FLOATS), shape)
        return np.where(np.abs(values) <= LARGEST_VALUE, values, np.nan)

    def ceiling(self, X: Floats) -> float:
        """No entry of a kernel's Gram matrix is larger than the largest on its diagonal."""
        return float(np.fmax.reduce(np.abs(self.diagonal(X)), initial=0.0))

    def _largest(self, radius_squared: float) -> float:
        return LARGEST_VALUE

    def in_decimals(self, X: Numbers, Z: Numbers) -> Numbers:
        try:
            with localcontext() as wider:
                wider.prec += _SPARE_DIGITS
                values = self.formula.at([*X.T[:, :, None]], [*Z.T], DECIMALS)
        except ArithmeticError:
            raise InputError(f"{self.text} has no value at one of these points") from None
        return np.broadcast_to(np.asarray(values, dtype=object), (len(X), len(Z))).copy()

    def in_integers(self, scale: int) -> InIntegers | None:
        if not (form := self._form):
            return None
        unit = form.denominator * scale**form.degree

        def whole(*rows: Row) -> int:
            x, z = ([Fraction(value, scale) for value in row] for row in rows)
            return int(self.formula.at(x, z, FRACTIONS) * unit)

        return whole, unit

    def farthest(self, points: ExactPoints) -> int:
        return int(self.diagonal(points.floats).argmax())

    @cached_property
    def _form(self) -> "_Form | None":
        coordinates: list[_Form | None] = [_Form(1, 1)] * 2
        return self.formula.at(coordinates, coordinates, Arithmetic(_constant, _form_of))


@dataclass(frozen=True)
class _Form:
    """Of a part that is whole once it is multiplied by denominator·scale^degree.

    The scale is any number that makes the coordinates whole.
    """

    denominator: int
    degree: int
    constant: Fraction | None = None


def _constant(number: Decimal | Fraction) -> _Form | None:
    value = Fraction(number)
    is_short = max(abs(value.numerator), value.denominator).bit_length() <= _MOST_BITS
    return _Form(value.denominator, 0, value) if is_short else None


def _form_of(sign: str, operands: list[_Form | None]) -> _Form | None:
    """None unless the part is a polynomial, or is pieced together from some by min, max and |…|."""
    forms = [form for form in operands if form]
    if len(forms) < len(operands):
        return None
    match sign, forms:
        case "+" | "-" | "abs" | "min" | "max", _:
            found = _Form(math.lcm(*(f.denominator for f in forms)), max(f.degree for f in forms))
        case "*", [a, b]:
            found = _Form(a.denominator * b.denominator, a.degree + b.degree)
        case "/", [a, _Form(constant=Fraction() as divisor)] if divisor:
            found = _Form(a.denominator * abs(divisor.numerator), a.degree)
        case "^", [a, _Form(constant=Fraction() as n)] if n in range(_HIGHEST_DEGREE + 1):
            found = _Form(a.denominator ** int(n), a.degree * int(n))
        case _:
            return None
    constants = [form.constant for form in forms if form.constant is not None]
    if len(constants) == len(forms):
        return _constant(FRACTIONS.apply(sign, constants))
    is_short = found.degree <= _HIGHEST_DEGREE and found.denominator.bit_length() <= _MOST_BITS
    return found if is_short else None
