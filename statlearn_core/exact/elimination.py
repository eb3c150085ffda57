"""Ranks and null spaces of integer vectors."""

import math
from collections.abc import Iterable, Sequence

from statlearn_core.exact.decimals import Row, dot
from statlearn_core.progress import paced, report


def primitive(vector: Sequence[int]) -> Row:
    """The shortest integer vector that points the same way."""
    divisor = math.gcd(*vector) or 1
    return tuple([value // divisor for value in vector])


def _narrowed(basis: list[Row], vector: Row) -> list[Row]:
    """A basis of what is orthogonal to `vector` within the span of `basis`."""
    products = [dot(member, vector) for member in basis]
    pivot = next((at for at, product in enumerate(products) if product), None)
    if pivot is None:
        return basis
    report()
    return [
        primitive(
            [products[pivot] * a - product * b for a, b in zip(row, basis[pivot], strict=True)]
        )
        for at, (row, product) in enumerate(zip(basis, products, strict=True))
        if at != pivot
    ]


def _units(size: int) -> list[Row]:
    return [tuple(int(at == one) for at in range(size)) for one in range(size)]


def null_space(vectors: Iterable[Row], size: int) -> list[Row]:
    """A basis of what is orthogonal to all the vectors, each of which has `size` entries."""
    basis = _units(size)
    for vector in vectors:
        basis = _narrowed(basis, vector)
    return basis


def independent(vectors: Iterable[Row], size: int) -> list[int]:
    """The positions of those that are no combination of the ones before them."""
    basis, found = _units(size), []
    for at, vector in enumerate(paced(vectors)):
        if len(narrower := _narrowed(basis, vector)) < len(basis):
            basis = narrower
            found.append(at)
        if not basis:
            break
    return found


def dependence(vectors: Sequence[Row]) -> Row | None:
    """Weights, some of them positive, with which the vectors sum to 0."""
    for weights in null_space(zip(*vectors, strict=True), len(vectors)):
        return weights if max(weights) > 0 else tuple(-weight for weight in weights)
    return None
