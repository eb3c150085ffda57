"""Hypothesis classes, built in and typed, and the string kernel."""

from collections.abc import Callable
from functools import partial
from itertools import combinations, product

import numpy as np
from scipy.optimize import linprog
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks import answers, inputs
from benchmarks.inputs import SEEDS
from benchmarks.measuring import Rows, require_same
from benchmarks.seeds import Times, faster_over, race, tenfold, within_over
from statlearn_core import shattering
from statlearn_core.arrays import Floats, Ints
from statlearn_core.experiments.datasets import Sample
from statlearn_core.hypotheses.features import PositiveScore
from statlearn_core.kernels import Spectrum

_ELLIPSES, _CONICS = "1, x1^2, x2^2", "1, x1, x2, x1^2, x1*x2, x2^2"


def _lattice(seed: int, count: int) -> Sample:
    """Whole points, so that many lie on one line or circle."""
    rng, side = np.random.default_rng(seed), 1 + round((2 * count) ** 0.5)
    places = np.divmod(rng.choice(side**2, count, replace=False), side)
    return np.column_stack(places) - float(side // 2), rng.choice([-1, 1], count)


def _ringed(seed: int, count: int) -> Sample:
    """Labelled by a circle."""
    xy = inputs.wide(seed, count)[0]
    return xy, np.where((xy**2).sum(axis=1) < 5, 1, -1)


def _feasible(features: Floats, labels: Ints) -> bool:
    """By one linear program: w·φ ≥ 1 at the + points, and ≤ 0 at the others."""
    rows = -labels[:, None] * features / np.abs(features).max(axis=0)
    program = linprog(np.zeros(rows.shape[1]), rows, -1.0 * (labels > 0), bounds=(None, None))
    return bool(program.status == 0)


def _ellipses(xy: Floats) -> Callable[[], shattering.Dichotomies]:
    return partial(shattering.dichotomies, xy, "features", features=_ELLIPSES)


def _count(ours: Callable[[], shattering.Dichotomies], columns: Floats) -> Times:
    size, found = len(columns), set()
    features = np.column_stack([np.ones(size), columns])

    def by_linear_programs() -> None:
        for bits in range(2**size):
            if _feasible(features, np.where(bits >> np.arange(size) & 1, 1, -1)):
                found.add(bits)

    times = race(ours, by_linear_programs)
    require_same(found == ours().labellings, "the labellings")
    return times


def _point_sets(count: int) -> list[Floats]:
    kinds = inputs.wide, _lattice, inputs.unscaled
    return [kind(seed, count)[0] for kind, seed in product(kinds, SEEDS[:2])]


def dichotomies() -> Rows:
    times = [_count(partial(shattering.dichotomies, xy), xy) for xy in _point_sets(10)]
    yield faster_over("Half-planes: labellings of 10 points", "one LP a labelling", times)


def _verdict(xy: Floats, labels: Ints) -> Times:
    x1, x2 = xy.T
    features = np.column_stack([np.ones(len(xy)), x1, x2, x1**2, x1 * x2, x2**2])
    ours = partial(shattering.explain, xy, labels, "features", features=_CONICS)
    theirs = partial(_feasible, features, labels)
    found = ours()
    require_same(found.realisable == theirs(), "whether the labels are possible")
    if isinstance(found.hypothesis, PositiveScore):
        scores = features @ np.array(found.hypothesis.w, dtype=float)
        require_same(np.array_equal(scores > 0, labels > 0), "the labels that w gives")
    else:
        assert found.witness
        few = found.witness.indices
        parts = map(list, [few, *combinations(few, len(few) - 1)])
        possible = [_feasible(features[part], labels[part]) for part in parts]
        require_same(possible == [False] + [True] * len(few), "the conflict")
    return race(ours, theirs)


def typed_features() -> Rows:
    times = [_count(_ellipses(xy), xy**2) for xy in _point_sets(10)]
    name = "Three typed features: labellings of"
    yield faster_over(f"{name} 10 points", "one LP a labelling", times)
    for xy in _point_sets(100):  # an ellipse is a half-plane on the squares
        expected = answers.halfplane_labellings(answers.on_paper(xy) ** 2)
        require_same(_ellipses(xy)().labellings == expected, "the labellings of 100 points")
    large, usual = (map(_ellipses, _point_sets(count)) for count in (100, 10))
    pairs = list(zip(large, usual, strict=True))
    yield tenfold(f"{name} 100 points", "10 points", pairs, 2)
    kinds = [_ringed, inputs.narrow, inputs.overlapping, inputs.unscaled]
    times = [_verdict(*kind(seed, 1000)) for kind, seed in product(kinds, SEEDS)]
    name = "Six typed features: a verdict with its proof, 1,000 points"
    yield within_over(name, "one LP in floats", times)


def _table(seed: int, count: int, share: float) -> Ints:
    return np.where(np.random.default_rng(seed).random((count, 12)) < share, 1, -1)


def _growth_by_sets(table: Ints) -> tuple[int, ...]:
    bits = [1 << column for column in range(table.shape[1])]
    rows = set(((table > 0) @ bits).tolist())
    return tuple(
        max(len({row & chosen for row in rows}) for chosen in map(sum, combinations(bits, size)))
        for size in range(len(bits) + 1)
    )


def _dimension(table: Ints) -> Times:
    ours, theirs = partial(shattering.vc_dimension, table), partial(_growth_by_sets, table)
    found, growth = ours(), theirs()
    dimension = max(size for size, most in enumerate(growth) if most == 2**size)
    on_its_points = len(np.unique(table[:, found.points], axis=0))
    require_same((found.growth, found.dimension) == (growth, dimension), "the growth function")
    require_same(on_its_points == 2 ** len(found.points) == 2**dimension, "the shattered set")
    return race(ours, theirs)


def hypothesis_tables() -> Rows:
    cases = product(SEEDS[:3], [0.5, 0.1])
    times = [_dimension(_table(seed, 1000, share)) for seed, share in cases]
    name = "VC dimension of a table, 1,000 hypotheses on 12 points"
    yield faster_over(name, "Python's sets", times)


def _words(seed: int, count: int) -> list[str]:
    rng = np.random.default_rng(seed)
    return ["".join(rng.choice([*"etaoinshrdlu"], rng.integers(3, 13))) for _ in range(count)]


def _genes(seed: int, count: int) -> list[str]:
    """Long, and of four letters, so that any two share most substrings."""
    return [*map("".join, np.random.default_rng(seed).choice([*"ACGT"], (count, 300)))]


def _gram(strings: list[str]) -> Times:
    def theirs() -> Floats:
        counter = CountVectorizer(analyzer="char", ngram_range=(3, 3), lowercase=False)
        counts = counter.fit_transform(strings)
        return np.asarray((counts @ counts.T).toarray())

    ours = partial(Spectrum(3), strings, strings)
    require_same(np.array_equal(ours(), theirs()), "the Gram matrix")
    return race(ours, theirs)


def string_kernel() -> Rows:
    times = [_gram(kind(seed, 600)) for kind, seed in product([_words, _genes], SEEDS)]
    yield within_over("String kernel, Gram matrix of 600 strings", "scikit-learn", times)


BENCHMARKS = [dichotomies, typed_features, hypothesis_tables, string_kernel]
