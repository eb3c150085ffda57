"""Why a typed K is no kernel, or cannot be tested, in words and numbers."""

import math
from collections.abc import Sequence
from fractions import Fraction

from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.kernels.typed.arithmetics import BOUNDS, as_on_paper
from statlearn_app.labs.kernels.typed.function import TypedKernel
from statlearn_app.labs.kernels.typed.gram import (
    MOST_POINTS,
    Entries,
    Entry,
    Undefined,
    examined,
    middle,
)
from statlearn_app.text.digits import Fixed
from statlearn_app.text.exact_numbers import fraction
from statlearn_app.text.markup import Markup, Verdict, escape, listing
from statlearn_app.text.numbers import as_shown, is_exact, short, vector
from statlearn_app.text.reals import Real, exactly
from statlearn_core.theory.mercer import MOST_IN_A_PROOF, Refutation

FORM = "c<sup>T</sup>Kc"
TOO_MANY = Verdict(
    Markup(f"A typed K takes up to {MOST_POINTS:,} points."),
    Markup("Every entry of its Gram matrix is needed, to test whether it is a kernel."),
    "warning",
)
IN_DOUBT = Verdict(
    Markup("These points leave K in doubt."),
    Markup(
        "Once its entries are rounded, the matrix is no kernel’s. But no proof on up to "
        f"{MOST_IN_A_PROOF} of the points was found for the true entries. Try fewer points."
    ),
    "warning",
)

_TOO_DELICATE = Verdict(
    Markup("This K loses too many digits on these points to learn with."),
    Markup("Write it in another way, or use smaller coordinates."),
    "warning",
)
_DIGITS, _MOST_DIGITS, _IN_FULL = 4, 15, 7
_MOST_LISTED = 8
_FAULTS = {
    "asymmetry": "it is not symmetric",
    "diagonal": "it gives a point a negative squared length",
    "pair": "it breaks the Cauchy–Schwarz inequality",
    "vector": "it would make a squared length negative",
}


def in_full(number: Real) -> str | None:
    """All of it, as a decimal or a fraction, unless that is long."""
    if not number.is_exact:
        return None
    if is_exact(number.low, _IN_FULL):
        return short(number.low, _IN_FULL).replace(",", "")
    return found.text if (found := fraction(number.low)) else None


def figure(number: Real, digits: int = _DIGITS) -> str:
    return in_full(number) or short(middle(number), digits).replace(",", "")


def factor(number: Real, digits: int = _DIGITS) -> str:
    text = figure(number, digits)
    return text if text.replace(".", "").isdecimal() else f"({text})"


def relation(*numbers: Real) -> str:
    return "=" if all(map(in_full, numbers)) else "≈"


def equals(number: Real, digits: int = _DIGITS) -> str:
    return f"{relation(number)} {figure(number, digits)}"


def k_of(points: PointSet, entry: Entry) -> str:
    return f"K({points.name(entry[0])}, {points.name(entry[1])})"


def objection(kernel: TypedKernel, points: PointSet) -> Verdict | None:
    """Why no learner can use this K on these points, if there is a reason."""
    if len(points) > MOST_POINTS:
        return TOO_MANY
    try:
        gram = examined(kernel, points)
    except Undefined as failure:
        return undefined(points, failure, kernel.formula.on_a_line)
    if gram.proof:
        why = f"{evidence(gram.entries, gram.proof)} The page “Your kernel” has the proof."
        return Verdict(fault(gram.proof), Markup(f"So nothing is learnt with it. {why}"), "bad")
    if gram.is_in_doubt:
        return IN_DOUBT
    return None if gram.suits_floats else _TOO_DELICATE


def undefined(points: PointSet, failure: Undefined, on_a_line: bool) -> Verdict:
    x, z = (place(points, at, on_a_line) for at in failure.entry)
    return Verdict(
        Markup(f"{k_of(points, failure.entry)} cannot be worked out."),
        Markup(f"There, x = {x} and z = {z}. {escape(failure.cause)}"),
        "warning",
    )


def place(points: PointSet, index: int, on_a_line: bool) -> str:
    xy = points.xy[index].tolist()
    return short(xy[0], _MOST_DIGITS) if on_a_line else vector(xy, _MOST_DIGITS)


def fault(proof: Refutation) -> Markup:
    return Markup(f"This K is no kernel: {_FAULTS[proof.kind]}.")


def evidence(entries: Entries, proof: Refutation) -> Markup:
    """The numbers that refute K, in one sentence."""
    points, first, last = entries.points, proof.points[0], proof.points[-1]
    if proof.kind == "diagonal":
        own = equals(entries.value(first, first))
        return Markup(f"{k_of(points, (first, first))} {own}, which is below 0.")
    if proof.kind == "asymmetry":
        one, other = entries.value(first, last), entries.value(last, first)
        names = k_of(points, (first, last)), k_of(points, (last, first))
        return _compared(f"{names[0]} {{}}, but {names[1]} {{}}.", one, other)
    if proof.kind == "pair":
        square, product = _sides(entries, proof)
        own = "·".join(k_of(points, (at, at)) for at in proof.points)
        words = f"{k_of(points, (first, last))}² {{}}, which is more than {own} {{}}."
        return _compared(words, square, product)
    total = equals(_form(entries, proof))
    if len(proof.points) > _MOST_LISTED:
        return Markup(f"Weights c on {len(proof.points)} points give {FORM} {total} &lt; 0.")
    return Markup(f"The weights {weights(points, proof)} give {FORM} {total} &lt; 0.")


def weights(points: PointSet, proof: Refutation) -> str:
    listed = ", ".join(str(weight).replace("-", "−") for weight in proof.weights)
    return f"c = ({listed}) on {listing([points.name(at) for at in proof.points])}"


def _compared(words: str, one: Real, other: Real) -> Markup:
    """With as many digits as tell the two apart, or else with their difference."""
    for digits in range(_DIGITS, _MOST_DIGITS + 1):
        if as_shown(middle(one), digits) != as_shown(middle(other), digits):
            return Markup(words.format(equals(one, digits), equals(other, digits)))
    gap = short(abs(middle(one) - middle(other)), Fixed(2))
    return Markup(f"{words.format(equals(one), equals(other))} They differ by about {gap}.")


def _sides(entries: Entries, proof: Refutation) -> tuple[Real, Real]:
    """K(x, z)² and K(x, x)·K(z, z)."""
    between, own = entries.value(*proof.points), [entries.value(at, at) for at in proof.points]
    return as_on_paper(BOUNDS.apply("*", [between, between])), as_on_paper(BOUNDS.apply("*", own))


def row_sums(entries: Entries, proof: Refutation, among: Sequence[int] = ()) -> list[Real]:
    """Kc, `among` these points or else on the proof's own."""
    rows = ([entries.value(row, at) for at in proof.points] for row in among or proof.points)
    return [_weighted(proof.weights, row) for row in rows]


def _form(entries: Entries, proof: Refutation) -> Real:
    return _weighted(proof.weights, row_sums(entries, proof))


def _weighted(counts: Sequence[int], numbers: Sequence[Real]) -> Real:
    total = exactly(0)
    for count, number in zip(counts, numbers, strict=True):
        total = BOUNDS.apply("+", [total, BOUNDS.apply("*", [exactly(count), number])])
    return as_on_paper(total)


def sum_of_products(counts: Sequence[int], numbers: Sequence[Real]) -> str:
    """Such as "= 1·3 − 2·(−4) = 11", with the digits that the terms lose to each other."""
    total = _weighted(counts, numbers)
    largest = max(abs(count * middle(n)) for count, n in zip(counts, numbers, strict=True))
    lost = min(largest / abs(middle(total)), Fraction(10**99)) if middle(total) else 1
    digits = min(_DIGITS + max(0, math.floor(math.log10(lost))), _MOST_DIGITS)
    terms = " ".join(
        f"{'−' if count < 0 else '+'} {abs(count)}·{factor(number, digits)}"
        for count, number in zip(counts, numbers, strict=True)
    )
    start = terms[2:] if counts[0] > 0 else f"−{terms[2:]}"
    return f"{relation(*numbers)} {start} {relation(*numbers, total)} <b>{figure(total)}</b>"
