"""Random numbers that a seed fixes for good, so that a saved lesson always shows the same.

NumPy promises to keep PCG64's raw stream, but not what its `Generator` makes of it. These methods
make of it what that of NumPy 2.4 does, with which the first lessons were saved.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from statlearn_core.arrays import Floats, Ints

Shape = int | tuple[int, ...]

_WORD = 2**32
_TAIL, _LAYER_AREA = 3.6541528853610088, 4.928673233974658e-3  # of a ziggurat with 256 layers
_MOST_INVERTED = 60  # flips


class Draws:
    def __init__(self, seed: int | Sequence[int]) -> None:
        self._bits = np.random.PCG64(seed)
        self._spare: NDArray[np.uint64] = np.empty(0, np.uint64)  # the unused half of a number

    def random(self, shape: Shape = ()) -> Floats:
        """From 0 up to 1."""
        return (self._bits.random_raw(shape) >> np.uint64(11)) * 2.0**-53

    def uniform(self, low: ArrayLike, high: ArrayLike, shape: Shape = ()) -> Floats:
        drawn: Floats = np.add(low, np.subtract(high, low) * self.random(shape))
        return drawn

    def integers(self, low: int, high: int, shape: Shape = ()) -> Ints:
        """From `low` up to `high`, at most 2³² values, without bias (Lemire, 2019)."""
        span, found = high - low, np.zeros(shape, np.int64)
        done = found.size if span == 1 else 0
        while done < found.size:
            products = self._words(found.size - done) * np.uint64(span)
            kept = products[products % _WORD >= _WORD % span] // _WORD
            found.reshape(-1)[done : done + len(kept)] = kept
            done += len(kept)
        return low + found

    def choice(self, values: ArrayLike, shape: Shape) -> NDArray[Any]:
        values = np.asarray(values)
        return np.take(values, self.integers(0, len(values), shape), axis=0)

    def shuffled(self, values: ArrayLike) -> NDArray[Any]:
        """By Fisher and Yates, so for short lists. For a long one, sort by `random`."""
        values = np.array(values)
        for last in range(len(values) - 1, 0, -1):
            while (other := int(self._words(1)[0]) % 2 ** last.bit_length()) > last:
                pass
            values[[last, other]] = values[[other, last]]
        return values

    def normal(self, spread: float, shape: Shape) -> Floats:
        """About 0, by the ziggurat (Marsaglia and Tsang, 2000)."""
        (widths, inner), found = _ziggurat(), np.empty(shape)
        done, flat = 0, found.reshape(-1)
        while done < len(flat):
            raw = self._bits.random_raw(min(len(flat) - done, 256))
            layers, shares = raw % 256, (raw >> np.uint64(9)) % 2**52 * 2.0**-52
            sizes, signs = shares * widths[layers], np.where(raw & 256, -1, 1)
            sure = int(np.append(sizes < inner[layers], False).argmin())
            flat[done : done + sure] = (signs * sizes)[:sure]
            done += sure
            if sure < len(raw):
                self._put_back(len(raw) - sure - 1)
                if value := self._at_edge(int(raw[sure]), sizes[sure], signs[sure]):
                    flat[done], done = value, done + 1
        return spread * found

    def heads(self, flips: int, coins: int) -> Ints:
        """How many each of these fair coins shows."""
        if flips <= _MOST_INVERTED:
            at_most = np.cumsum([math.comb(flips, heads) for heads in range(flips)]) / 2.0**flips
            return np.searchsorted(at_most, self.random(coins))
        found: Ints = np.empty(0, np.int64)
        while len(found) < coins:
            found = np.append(found, _accepted_heads(flips, self.random((coins - len(found), 2))))
        return found

    def _words(self, count: int) -> NDArray[np.uint64]:
        raw = self._bits.random_raw((count - len(self._spare) + 1) // 2)
        words = np.append(self._spare, np.column_stack([raw % _WORD, raw // _WORD]))
        self._spare = words[count:]
        return words[:count]

    def _put_back(self, count: int) -> None:
        self._bits.advance(-count % 2**128)

    def _at_edge(self, raw: int, size: float, sign: int) -> float | None:
        """Where a layer reaches past the curve, one more number decides. Layer 0 has the tail."""
        if layer := raw % 256:
            top, bottom = np.exp(-0.5 * _ziggurat()[::-1, layer] ** 2)
            under = bottom + (top - bottom) * self.random() < math.exp(-0.5 * size**2)
            return sign * size if under else None
        while True:
            beyond, height = -np.log1p(-self.random(2)) / (_TAIL, 1)
            if 2 * height > beyond**2:
                return float(_TAIL + beyond) * (-1 if raw >> 17 & 1 else 1)


@cache
def _ziggurat() -> Floats:
    """Each layer's width, and how much of it is under the curve: the lowest, then from the top."""
    edges = [_TAIL]
    for _ in range(254):
        height = _LAYER_AREA / edges[-1] + math.exp(-0.5 * edges[-1] ** 2)
        edges.append(math.sqrt(-2 * math.log(height)))
    lowest = _LAYER_AREA / math.exp(-0.5 * _TAIL**2)
    return np.array([[lowest, *edges[::-1]], [_TAIL, 0, *edges[:0:-1]]])


def _accepted_heads(flips: int, pairs: Floats) -> Ints:
    """One attempt a pair, under a triangle, two slanted sides and two tails.

    This is BTPE (Kachitvichyanukul and Schmeiser, 1988), for a chance of ½. NumPy's accepts by an
    approximation, so beyond some 200 flips the two disagree on about 1 attempt in 30,000.
    """
    mode = (flips + 1) // 2
    half = math.floor(2.195 * math.sqrt(flips / 4) - 2.3) + 0.5
    left, right, side = mode + 0.5 - half, mode + 0.5 + half, 0.134 + 20.5 / (15.3 + mode)
    middle = (flips + 1) / 2
    slopes = (middle - left) / (middle - left / 2), 2 * (right - middle) / right
    rates = [slope * (1 + slope / 2) for slope in slopes]
    ends = np.cumsum([half, 2 * half * side, side / rates[0], side / rates[1]])
    u, v = pairs[:, 0] * ends[3], np.maximum(pairs[:, 1], 1e-300)
    part, across = np.searchsorted(ends, u), left + (u - half) / side
    places = (
        mode + 0.5 - half * v + u,
        across,
        left + np.log(v) / rates[0],
        right - np.log(v) / rates[1],
    )
    heights = (
        0,
        v * side + 1 - np.abs(mode + 0.5 - across) / half,
        v * (u - ends[1]) * rates[0],
        v * (u - ends[2]) * rates[1],
    )
    heads = np.floor(np.choose(part, places)).astype(np.int64)
    possible = (heads >= 0) & (heads <= flips)
    under = np.choose(part, heights) <= _relative_chances(flips)[heads * possible]
    accepted: Ints = heads[possible & under]
    return accepted


@lru_cache(4)
def _relative_chances(flips: int) -> Floats:
    """Of each number of heads, with the likeliest at 1."""
    steps = np.log(np.arange(flips, 0, -1) / np.arange(1, flips + 1))
    logs = np.append(0, np.cumsum(steps))
    chances: Floats = np.exp(logs - logs.max())
    return chances
