"""A typed K(x, z), which can be worked out in any kind of number."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache, reduce
from typing import Generic, TypeGuard, TypeVar

from statlearn_app.labs.kernels.typed.reading import read
from statlearn_app.text.expressions import Expression, Operation, names_in
from statlearn_core import InputError

N = TypeVar("N")


@dataclass(frozen=True)
class Arithmetic(Generic[N]):
    number: Callable[[Decimal], N]
    apply: Callable[[str, list[N]], N]  # an `Operation`'s sign, to numbers


class _NotANumberError(Exception):
    """A point of the plane stands where only a number can."""


@dataclass(frozen=True)
class Formula:
    tree: Expression
    on_a_line: bool  # it treats x and z as numbers, and so reads only their first coordinates

    def at(self, x: Sequence[N], z: Sequence[N], arithmetic: Arithmetic[N]) -> N:
        """K, for the points with these coordinates."""
        return self.part_at(self.tree, x, z, arithmetic)[0]

    def part_at(
        self, part: Expression, x: Sequence[N], z: Sequence[N], arithmetic: Arithmetic[N]
    ) -> list[N]:
        """A number as a list of one, or a vector as the list of its coordinates."""
        used = 1 if self.on_a_line else 2
        return _Walk({"x": list(x[:used]), "z": list(z[:used])}, arithmetic).value(part)

    def is_vector(self, part: Expression) -> bool:
        return len(self.part_at(part, _NOWHERE, _NOWHERE, _SHAPES)) > 1


_NOWHERE = None, None
_SHAPES = Arithmetic[None](lambda _number: None, lambda _sign, _operands: None)


@lru_cache(maxsize=64)
def formula_of(text: str, on_a_line: bool = False) -> Formula:
    """Raises InputError, with the cause, if the text is no formula for a number.

    `on_a_line` says that the points are numbers, or in the plane have the second coordinate 0.
    """
    tree = read(text)
    needs_the_plane = bool(names_in(tree) & {"x2", "z2"})
    if on_a_line and not needs_the_plane:
        return Formula(tree, on_a_line=True)
    try:
        if not (in_the_plane := Formula(tree, on_a_line=False)).is_vector(tree):
            return in_the_plane
    except _NotANumberError:
        pass
    if needs_the_plane:
        raise InputError("A point of the plane is no number. Use x1, x·z or ‖x‖ in its place.")
    return Formula(tree, on_a_line=True)


@dataclass(frozen=True)
class _Walk(Generic[N]):
    points: dict[str, list[N]]
    arithmetic: Arithmetic[N]

    def value(self, part: Expression) -> list[N]:
        number, apply = self.arithmetic.number, self.arithmetic.apply
        if isinstance(part, Decimal):
            return [number(part)]
        if isinstance(part, str):
            point = self.points[part[0]]
            return [point[int(part[1]) - 1]] if part[1:] else point
        match part:
            case Operation("^", (base, Decimal() as power)) if _is_even(power):
                # ‖v‖² needs no root, and books write v² for it too.
                inside = base.operands[0] if _is_norm(base) else base
                return [apply("^", [self._square(self.value(inside)), number(power / 2)])]
        return self._combined(part.sign, [self.value(operand) for operand in part.operands])

    def _combined(self, sign: str, operands: list[list[N]]) -> list[N]:
        apply = self.arithmetic.apply
        match sign, operands:
            case "norm", [[_, _] as vector]:
                return [apply("sqrt", [self._square(vector)])]
            case "norm" | "norm1", [vector]:
                return [self._total([apply("abs", [one]) for one in vector])]
            case "*", [[_, _] as first, [_, _] as second]:
                return [
                    self._total([apply("*", [*two]) for two in zip(first, second, strict=True)])
                ]
            case ("*", [[factor], vector]) | ("*" | "/", [vector, [factor]]):
                return [apply(sign, [one, factor]) for one in vector]
            case "+" | "-", _ if len(set(map(len, operands))) == 1:
                return [apply(sign, [*each]) for each in zip(*operands, strict=True)]
        if any(len(operand) > 1 for operand in operands):
            raise _NotANumberError
        return [apply(sign, [operand[0] for operand in operands])]

    def _square(self, vector: list[N]) -> N:
        two = self.arithmetic.number(Decimal(2))
        return self._total([self.arithmetic.apply("^", [one, two]) for one in vector])

    def _total(self, terms: list[N]) -> N:
        return reduce(lambda first, second: self.arithmetic.apply("+", [first, second]), terms)


def _is_even(power: Decimal) -> bool:
    return 0 < power <= 1000 and power == int(power) and int(power) % 2 == 0


def _is_norm(part: Expression) -> TypeGuard[Operation]:
    return isinstance(part, Operation) and part.sign == "norm"
