"""Sums of products, written out as in a model solution, and shortened where they are long."""

import heapq
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from operator import mul

from statlearn_app.text.digits import within
from statlearn_app.text.exact_numbers import Written, decimal, fraction, is_number, root, symbols
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import counted, rounded, shown_digits

Value = Fraction | float  # a float is a rounded number

ROOMY = 16  # terms in a sum, from which on nothing else is abridged either
_FULL_DIGITS, _MOST_DIGITS = 7, 12
_LONG_UNDER_A_ROOT = 50  # the denominator of a root's factor


def size_of(value: Value) -> Value:
    return -value if value < 0 else value


def words(text: str) -> Written:
    """Our own words inside a formula."""
    return Written(text, Latex(rf"\text{{{text}}}"))


def joined(parts: Iterable[Written], between: str = ", ") -> Written:
    listed, gap = list(parts), symbols(between)
    return Written(
        gap.text.join(part.text for part in listed),
        Latex(gap.latex.join(part.latex for part in listed)),
    )


class Writer:
    """Writes the numbers of one expression, and notes whether it has rounded any."""

    def __init__(self, digits: int = 4) -> None:
        self.digits, self.is_exact = digits, True

    @property
    def relation(self) -> str:
        return " = " if self.is_exact else " ≈ "

    def number(self, value: Value, under_root: int = 1) -> Written:
        """The value times the root of `under_root`."""
        if under_root > 1 and value:
            return self._with_root(value, under_root)
        if isinstance(value, Fraction):
            full, places = fraction(value), decimal(value, _FULL_DIGITS)
            if Fraction(rounded(value, _FULL_DIGITS)) == value:
                # 1/8 is plainer than 0.125, but a clicked 1.25 must not turn into 5/4.
                is_plainer = full and value.denominator >= 8 and len(full.text) < len(places.text)
                return full if full and is_plainer else places
            if full:
                return full
        self.is_exact = False
        return decimal(value, self.digits)

    def _with_root(self, value: Value, under_root: int) -> Written:
        is_short = isinstance(value, Fraction) and value.denominator < _LONG_UNDER_A_ROOT
        if is_short and (full := root(Fraction(value) ** 2 * under_root, value < 0)):
            return full
        return self.number(float(value) * math.sqrt(under_root))

    def factor(self, value: Value, under_root: int = 1) -> Written:
        """In brackets unless it is a plain positive decimal."""
        written = self.number(value, under_root)
        return written if written.text.replace(".", "").isdigit() else symbols("(") + written + ")"

    def vector(
        self, values: Sequence[Value], most: int, under_roots: Sequence[int] = ()
    ) -> Written:
        entries = [*map(self.number, values[:most], under_roots or repeat(1))]
        if len(values) == 1:
            return entries[0]
        rest = [symbols("…")] if len(values) > most else []
        return symbols("(") + joined([*entries, *rest]) + ")"


def stated(
    name: str,
    value: Value | Sequence[Value],
    most: int,
    digits: int = 4,
    under_roots: Sequence[int] = (),
) -> Written:
    """Such as "b = 1/3" or "w ≈ (0.1234, 2)"."""
    writer = Writer(digits)
    shown = writer.vector(value if isinstance(value, Sequence) else [value], most, under_roots)
    return symbols(name + writer.relation) + shown


@dataclass(frozen=True, eq=False)
class Sum:
    """Σ weight·input + constant, whose `value` its learner has worked out."""

    weights: Sequence[Value]
    inputs: Sequence[Value]
    constant: Value
    value: Value
    doubt: float = 0  # how far a solver may have left the value from the true one
    under_roots: Sequence[int] = ()  # each weight and its input have that root as a factor
    is_precise: bool = False  # whether the value was summed in more digits than floats hold

    @classmethod
    def of(
        cls,
        weights: Sequence[Value],
        inputs: Sequence[Value],
        constant: Value,
        under_roots: Sequence[int] = (),
    ) -> "Sum":
        """With the value that its terms add up to."""
        unsummed = cls(weights, inputs, constant, constant, under_roots=under_roots)
        return replace(unsummed, value=sum(unsummed._products, constant))

    @cached_property
    def _products(self) -> list[Value]:
        products = [weight * one for weight, one in zip(self.weights, self.inputs, strict=True)]
        return [*map(mul, products, self.under_roots)] if self.under_roots else products

    @cached_property
    def size(self) -> float:
        """Of its largest term."""
        return float(max(map(size_of, [self.constant, *self._products])))

    @property
    def rounding(self) -> float:
        """About what floats lose in adding it up."""
        return 0 if self.is_precise else 1e-16 * self.size

    @property
    def digits(self) -> int:
        """More than usual where large terms nearly cancel."""
        lost = math.log10(max(self.size / max(abs(float(self.value)), 1), 1))
        return min(4 + int(lost), _MOST_DIGITS)

    def shown(self, most: int) -> list[int]:
        """The terms that are written out: all, or else the largest, in their own order."""
        every = range(len(self.weights))
        if len(every) <= most:
            return list(every)
        return sorted(heapq.nlargest(most - 1, every, key=lambda at: size_of(self._products[at])))

    def sources(self, most: int, written: Callable[[int, bool], Written]) -> list[Written]:
        """A line that says where the inputs of the terms that are shown come from, if any are.

        `written` is told whether to give an input's arithmetic. Short of room, only the first does.
        """
        shown = self.shown(most)
        parts = [written(at, most >= ROOMY or at == shown[0]) for at in shown]
        rest = [symbols("…")] if len(shown) < len(self.weights) else []
        return [joined([*parts, *rest], "; ")] if shown else []

    def terms(self, most: int, writer: Writer) -> Written:
        """Such as 2·3 − 1·(−4) + 5. Those that are not `shown` are given as one number."""
        shown = self.shown(most)
        parts = [(self.weights[at], self._product(at, writer)) for at in shown]
        if others := len(self.weights) - len(shown):
            rest = self.value - self.constant - sum(self._products[at] for at in shown)
            note = words(f" (from {counted(others, 'more term')})")
            parts.append((rest, writer.number(size_of(rest)) + note))
        parts.append((self.constant, writer.number(size_of(self.constant))))
        signs = [" − " if value < 0 else " + " for value, _ in parts]
        signs[0] = "−" if parts[0][0] < 0 else ""
        return joined((symbols(s) + part for s, (_, part) in zip(signs, parts, strict=True)), "")

    def _product(self, at: int, writer: Writer) -> Written:
        """Without the sign of its weight."""
        under_root = self.under_roots[at] if self.under_roots else 1
        weight = writer.factor(size_of(self.weights[at]), under_root)
        return weight + "·" + writer.factor(self.inputs[at], under_root)

    def total(self, exact: bool = True) -> Written:
        """Such as " = 1/3 ≈ 0.3333". A float never shows more digits than are known."""
        if isinstance(self.value, Fraction):
            return is_number(self.value, exact)
        known = within(self.value, self.doubt + self.rounding)
        return is_number(self.value, digits=shown_digits(self.value, known=known))

    def worked(self, name: Written | str, most: int) -> Written:
        """Such as "w·x + b = 2·3 − 1·(−4) + 5 = 15", where `name` is "w·x + b"."""
        writer = Writer(self.digits)
        terms = self.terms(most, writer)
        total = self.total(writer.is_exact)
        if not self.weights:
            return symbols("") + name + total
        return symbols("") + name + writer.relation + terms + total
