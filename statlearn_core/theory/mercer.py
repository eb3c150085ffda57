"""Proofs that a function is no kernel, from its Gram matrix on some points (Mercer, 1909).

A kernel is a scalar product K(x, z) = φ(x)·φ(z). So its Gram matrix is symmetric, and
cᵀKc = ‖Σ cᵢφ(xᵢ)‖² is never negative. Rounded numbers only suggest a proof here. It is returned
once it has been checked, in fractions, on bounds that enclose the true entries.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from itertools import chain, combinations, product
from math import gcd
from typing import Any, Literal

import numpy as np

from statlearn_core.arrays import Floats
from statlearn_core.exact.nearest_point import Numbers
from statlearn_core.progress import report

Bounds = Callable[[int, int], tuple[Fraction, Fraction]]  # below and above an entry

FEW = 10  # points, all of whose entries are looked at in full
MOST_IN_A_PROOF = 30
ROUNDING = 1e-11  # in floats, as a share of the largest eigenvalue

_PLAIN = 0.05  # a share by which two numbers are plainly different
_MANY_DIGITS, _THEIR_ROUNDING = Context(130, Emin=MIN_EMIN, Emax=MAX_EMAX), Decimal("1e-100")
_SMALL_WEIGHTS, _MOST_VECTORS = 12, 5


@dataclass(frozen=True)
class Refutation:
    """Points on which K does what no scalar product can.

    The `kind` is "asymmetry" for K(x, z) ≠ K(z, x), "diagonal" for K(x, x) < 0, "pair" for
    K(x, z)² > K(x, x)·K(z, z), and "vector" for cᵀKc < 0, where c holds the `weights`.
    """

    kind: Literal["asymmetry", "diagonal", "pair", "vector"]
    points: tuple[int, ...]
    weights: tuple[int, ...] = ()


def refutation(gram: Floats, bounds: Bounds) -> Refutation | None:
    """The simplest proof that is found. `gram` has shape (n, n), and need only be near K."""
    suspects = chain(_simple_suspects(gram), _vectors(gram, bounds))
    return next((suspect for suspect in suspects if holds(suspect, bounds)), None)


def holds(proof: Refutation, bounds: Bounds) -> bool:
    """Whether it is a proof for every matrix that lies between the bounds."""
    report()
    first, last = proof.points[0], proof.points[-1]
    if proof.kind == "diagonal":
        return bounds(first, first)[1] < 0
    if proof.kind == "asymmetry":
        one, other = bounds(first, last), bounds(last, first)
        return one[1] < other[0] or other[1] < one[0]
    if proof.kind == "pair":
        low, high = bounds(first, last)
        products = (a * b for a, b in product(bounds(first, first), bounds(last, last)))
        return max(low, -high, Fraction(0)) ** 2 > max(products)
    terms = product(zip(proof.points, proof.weights, strict=True), repeat=2)
    return sum(max(a * b * end for end in bounds(i, j)) for (i, a), (j, b) in terms) < 0


def eigenvalues(gram: Floats) -> Floats:
    """Of a symmetric matrix, from the largest down. Those that are lost in rounding are 0."""
    values = np.linalg.eigvalsh(gram)[::-1]
    return np.where(np.abs(values) > ROUNDING * np.abs(values).max(), values, 0.0)


def _simple_suspects(gram: Floats) -> Iterator[Refutation]:
    lengths = np.sqrt(np.abs(gram.diagonal()))
    for pair in _worst_pairs(np.abs(gram - gram.T), np.abs(gram) + np.abs(gram.T)):
        yield Refutation("asymmetry", pair)
    for point in np.argsort(gram.diagonal(), kind="stable")[:FEW].tolist():
        yield Refutation("diagonal", (point,))
    for pair in _worst_pairs(np.abs(gram) - np.outer(lengths, lengths), np.abs(gram)):
        yield Refutation("pair", pair)


def _worst_pairs(excess: Floats, sizes: Floats) -> list[tuple[int, int]]:
    """Those whose excess is plain to see come first, in the order of the points."""
    rows, columns = np.triu_indices(len(excess), 1)
    excess, sizes = excess[rows, columns], sizes[rows, columns]
    shares = np.clip(excess, 0, _PLAIN * sizes) / np.where(sizes, sizes, 1)
    order = np.argsort(-np.where(excess > _PLAIN * sizes, 1, shares), kind="stable")
    order = order[: FEW * (FEW - 1) // 2]  # all, of few points: floats may hide a fault
    return list(zip(rows[order].tolist(), columns[order].tolist(), strict=True))


def _vectors(gram: Floats, bounds: Bounds) -> Iterator[Refutation]:
    for pool in _pools(gram):
        with localcontext(_MANY_DIGITS):
            middles = [[sum(bounds(i, j), Fraction(0)) / 2 for j in pool] for i in pool]
            matrix = np.array([[Decimal(v.numerator) / v.denominator for v in r] for r in middles])
            found = _whole_vectors(matrix)
        for weights in found:
            used = [(point, weight) for point, weight in zip(pool, weights, strict=True) if weight]
            unit = gcd(*weights) * (1 if used[0][1] > 0 else -1)
            yield Refutation("vector", tuple(p for p, _ in used), tuple(w // unit for _, w in used))


def _pools(gram: Floats) -> Iterator[list[int]]:
    """Sets of few points, among which a proof is likely to be."""
    if len(gram) <= FEW:
        yield list(range(len(gram)))
        return
    scaled, _ = _with_unit_diagonal(gram)
    if not np.isfinite(scaled).all() or eigenvalues(scaled)[-1] >= 0:
        return
    heaviest = np.argsort(-np.abs(np.linalg.eigh(scaled)[1][:, 0]))
    likest = np.argsort(-np.abs(scaled[heaviest[0]]))
    found = []
    for among in (np.arange(len(gram)), heaviest[:MOST_IN_A_PROOF], likest[:MOST_IN_A_PROOF]):
        direction = _negative_direction(scaled[np.ix_(among, among)], ROUNDING)
        if direction is not None:
            found.append(sorted(among[direction != 0].tolist()))
    yield from sorted(found, key=len)


def _with_unit_diagonal(matrix: Numbers) -> tuple[Numbers, Numbers]:
    """And the lengths by which it was divided. The signs of the eigenvalues stay as they were."""
    diagonal = matrix.diagonal()
    lengths = np.sqrt(np.where(diagonal > 0, diagonal, 0 * diagonal + 1))
    with np.errstate(over="ignore"):
        return matrix / lengths / lengths[:, None], lengths


def _negative_direction(matrix: Numbers, rounding: Any) -> Numbers | None:
    """A vector c with cᵀKc < 0, by completing one square after another, as Cholesky does."""
    rest, size = matrix.copy(), len(matrix)
    steps: list[tuple[int, Numbers]] = []
    for _ in range(min(size, MOST_IN_A_PROOF - 1)):
        report()
        diagonal = rest.diagonal()
        forms = diagonal + diagonal[:, None] - 2 * np.abs(rest)  # at c = eᵢ ± eⱼ
        first, second = divmod(int(forms.argmin()), size)
        if forms[first, second] < -rounding:
            direction = 0 * diagonal
            direction[second] -= 1 if rest[first, second] > 0 else -1
            direction[first] += 1
            for pivot, shares in reversed(steps):
                direction[pivot] -= shares @ direction
            return direction
        if diagonal[pivot := int(diagonal.argmax())] <= rounding:
            break
        steps.append((pivot, rest[pivot] / diagonal[pivot]))
        rest = rest - np.outer(rest[pivot], steps[-1][1])
        rest[pivot] = rest[:, pivot] = 0 * diagonal[pivot]
    return None


def _whole_vectors(matrix: Numbers) -> list[list[int]]:
    """Whole c for which cᵀKc seems negative, the simplest first. The matrix holds Decimals."""
    scaled, lengths = _with_unit_diagonal(matrix)
    if (direction := _negative_direction(scaled, _THEIR_ROUNDING)) is None:
        return []
    for spare in np.flatnonzero(direction).tolist():
        kept = (direction != 0) & (np.arange(len(matrix)) != spare)
        without = scaled * np.outer(kept, kept)
        if (
            direction[spare]
            and (fewer := _negative_direction(without, _THEIR_ROUNDING)) is not None
        ):
            direction = fewer
    among = np.flatnonzero(direction).tolist() if len(matrix) > FEW else range(len(matrix))
    found = _small_vectors(matrix.astype(float), among) if len(among) <= FEW else []
    direction = direction / lengths
    direction /= np.abs(direction).max()
    for largest in chain(range(1, 100), (10**digits for digits in range(2, 60))):
        weights = np.array([round(largest * share) for share in direction], dtype=object)
        if weights @ matrix @ weights < -_THEIR_ROUNDING * (np.abs(weights) @ lengths) ** 2:
            return [*found, weights.tolist()]
    return found


def _small_vectors(gram: Floats, among: Sequence[int]) -> list[list[int]]:
    """The lowest eigenvector of every subset, rounded, by the sum of its sizes."""
    found = []
    for size in range(2, len(among) + 1):
        subsets = np.array(list(combinations(among, size)))
        blocks = gram[subsets[:, :, None], subsets[:, None, :]]
        lowest = np.linalg.eigh(blocks)[1][:, :, 0]
        lowest /= np.abs(lowest).max(axis=1, keepdims=True)
        for largest in range(1, _SMALL_WEIGHTS + 1):
            weights = np.rint(largest * lowest)
            terms = blocks * weights[:, :, None] * weights[:, None, :]
            is_negative = terms.sum(axis=(1, 2)) < -ROUNDING * np.abs(terms).sum(axis=(1, 2))
            vectors = np.zeros((len(subsets), len(gram)), dtype=np.int64)
            np.put_along_axis(vectors, subsets, weights.astype(np.int64), axis=1)
            found += vectors[is_negative].tolist()
    return sorted(found, key=lambda c: (sum(map(abs, c)), -c.count(0)))[:_MOST_VECTORS]
