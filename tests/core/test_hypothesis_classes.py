"""The conformance suite: every class against a slow solver that shares no code with it."""

from functools import cache
from itertools import combinations, permutations, product
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings

from statlearn_core import InputError, shattering
from statlearn_core.hypotheses import CLASSES
from statlearn_core.theory.growth import cover_count, prefix_counts, sauer_sum
from support import feasible, grid_points, labelled, reference, separable_by_lp

# Classes with a parameter, and for typed features their values as the slow solver finds them.
UNIONS = {"3 intervals": 3}
FEATURES = {
    "1, x1^2, x2^2": lambda x, y: [x**0, x * x, y * y],
    "x1, x2, x1 x2": lambda x, y: [x, y, x * y],
    "x1 - 0.1, 10x1 - 1": lambda x, y: [x - 1],
}
ARGUMENTS = {name: (name, {}) for name in CLASSES if name != "features"}
ARGUMENTS |= {name: ("intervals", {"k": k}) for name, k in UNIONS.items()}
ARGUMENTS |= {text: ("features", {"features": text}) for text in FEATURES}

each_class = pytest.mark.parametrize("family", ARGUMENTS)


def dichotomies(points, family):
    return shattering.dichotomies(points, ARGUMENTS[family][0], **ARGUMENTS[family][1])


def explain(points, labels, family="halfplanes"):
    return shattering.explain(points, labels, ARGUMENTS[family][0], **ARGUMENTS[family][1])


def member_of(family):
    name, parameters = ARGUMENTS[family]
    return CLASSES[name].with_parameter(*parameters.values()) if parameters else CLASSES[name]


def in_boxes(tenths, plus, boxes):
    x, y = tenths.T
    inside = [(a <= x) & (x <= b) & (c <= y) & (y <= d) for a, b, c, d in boxes]
    return any((region == plus).all() for region in inside)


def by_lines(points, plus, lines):
    minus = np.flatnonzero(~plus)
    known = {}

    def can_cut(group):
        among = [*np.flatnonzero(plus), *group]
        if group not in known:
            known[group] = not group or separable_by_lp(points[among], 2 * plus[among] - 1)
        return known[group]

    return any(
        all(can_cut(tuple(minus[np.array(owner, int) == line])) for line in range(lines))
        for owner in product(range(lines), repeat=len(minus))
    )


def realisable(family, points, labels):
    """By trying every hypothesis on the 0.1 grid, or by linear programs."""
    tenths, plus = np.rint(points * 10).astype(int), labels > 0
    cuts, far = range(-5, 6), (-9, 9)
    spans = list(product(cuts, cuts))
    if family in FEATURES:
        rows = np.column_stack(FEATURES[family](*tenths.T)) * labels[:, None]
        return feasible(rows, plus.astype(float))
    match family:
        case "signed_rays" | "signed_intervals":
            plain = family.removeprefix("signed_")
            return realisable(plain, points, labels) or realisable(plain, points, -labels)
        case "origin_discs" | "origin_rings":
            squares, radii = (tenths**2).sum(axis=1), range(-1, 20)
            bands = product(radii if family == "origin_rings" else [0], radii)
            return any((((a <= squares) & (squares <= b)) == plus).all() for a, b in bands)
        case "3 intervals":
            x = tenths[:, 0]
            one = {frozenset(np.flatnonzero((a <= x) & (x <= b))) for a, b in spans}
            within = [part for part in one if plus[list(part)].all()]
            return any(len(a | b | c) == plus.sum() for a, b, c in product(within, repeat=3))
        case "halfplanes":
            return separable_by_lp(points, labels)
        case "origin_halfplanes":
            normals = [w for w in product(range(-8, 9), repeat=2) if any(w)]
            return ((np.array(normals) @ tenths.T > 0) == plus).all(axis=1).any()
        case "rays":
            return in_boxes(tenths, plus, [(t, 9, *far) for t in cuts])
        case "stumps":
            sides = [side for t in cuts for side in ((t, 9), (-9, t))]
            return in_boxes(tenths, plus, [(*s, *far) for s in sides] + [(*far, *s) for s in sides])
        case "intervals":
            return in_boxes(tenths, plus, [(*span, *far) for span in spans])
        case "two_intervals" | "rectangles":
            x, y = ({tuple((a <= v) & (v <= b)) for a, b in spans} for v in tenths.T)
            pairs, join = ((x, x), np.logical_or) if family[0] == "t" else ((x, y), np.logical_and)
            return any((join(a, b) == plus).all() for a, b in product(*pairs))
        case "discs":
            rows = np.column_stack([tenths, np.ones(len(plus)), -(tenths**2).sum(axis=1)])
            return feasible([*(rows * labels[:, None]), [0, 0, 0, 1]], np.ones(len(plus) + 1))
        case "convex":
            only = [plus | (np.arange(len(plus)) == i) for i in np.flatnonzero(~plus)]
            return all(separable_by_lp(points[keep], labels[keep]) for keep in only)
    return by_lines(points, plus, {"two_halfplanes": 2, "three_halfplanes": 3}[family])


def labels_of(labelling, size):
    return np.array([1 if labelling >> index & 1 else -1 for index in range(size)])


def check_proof(family, points, labels, solver):
    result = explain(points, labels, family)
    if result.realisable:
        assert (result.hypothesis.predict(points) == labels).all()
    else:
        indices = list(result.witness.indices)
        assert not solver(family, points[indices], labels[indices])
        for rest in map(list, combinations(indices, len(indices) - 1)):
            assert not rest or solver(family, points[rest], labels[rest])
    return result.realisable


@cache
def labellings_of(family, points):
    return dichotomies(points, family).labellings


def by_counting(family, points, labels):
    labelling = sum(1 << i for i in np.flatnonzero(labels > 0).tolist())
    return labelling in labellings_of(family, tuple(map(tuple, points.tolist())))


@pytest.mark.parametrize("case", reference("shattering"))
def test_reference_counts(case):
    counts = {family: dichotomies(case["points"], family).count for family in case["counts"]}
    assert counts == case["counts"]


@each_class
@settings(max_examples=settings().max_examples // 2)
@given(data=labelled(grid_points(most=7, reach=3)))
def test_verdicts_and_proofs_agree_with_the_slow_solver(family, data):
    expected = realisable(family, *data)
    assert check_proof(family, *data, realisable) == expected
    assert by_counting(family, *data) == expected


DEGENERATE = {
    "cocircular about the origin": [[5, 0], [3, 4], [0, 5], [-5, 0], [-3, -4], [0, -5], [0, 0]],
    "collinear and repeated": [[0.1, 0.3], [0.2, 0.4], [0.3, 0.5], [0.3, 0.5], [0.4, 0.6]],
    "octagon": [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]],
    "far and fine": [[1e11 + k / 1000, 1e11 + k * k % 5 / 1000] for k in range(5)],
    "neighbouring floats": [[1, 1], [1 + 2**-52, 1], [1 + 2**-51, 1 + 2**-52], [1e-200, 1e90]],
}


@pytest.mark.sample(19)
@each_class
@pytest.mark.parametrize("name", DEGENERATE)
def test_every_labelling_of_a_degenerate_set_has_its_proof(family, name):
    points = np.array(DEGENERATE[name], dtype=float)
    proved = {
        labelling
        for labelling in range(2 ** len(points))
        if check_proof(family, points, labels_of(labelling, len(points)), by_counting)
    }
    assert proved == dichotomies(points, family).labellings


@each_class
@settings(max_examples=settings().max_examples // 2)
@given(points=grid_points(most=9))
def test_counts_obey_the_growth_function_and_sauer(family, points):
    member, size = member_of(family), len(points)
    counts = prefix_counts(dichotomies(points, family).labellings, size)
    assert counts[size // 2] == dichotomies(points[: size // 2 + 1], family).count
    most = sum(comb(size, k) for k in range((member.vc_dim or size) + 1))
    assert (
        counts[-1]
        <= (member.growth(size) or most)
        <= most
        == sauer_sum(size, member.vc_dim or size)
    )


@pytest.mark.sample(24)
@pytest.mark.parametrize("family", [name for name in ARGUMENTS if member_of(name).growth(9)])
@pytest.mark.parametrize("size", range(1, 7))
def test_each_growth_function_is_reached(family, size):
    if family == "stumps":
        sets = [list(enumerate(order)) for order in permutations(range(size))]
    elif family in FEATURES:
        sets = [np.random.default_rng(seed).normal(size=(size, 2)) for seed in range(30)]
    else:
        sets = [[[k + 1, (k + 1) ** 2] for k in range(size)]]
    assert max(dichotomies(points, family).count for points in sets) == member_of(family).growth(
        size
    )


@each_class
def test_single_labellings_are_answered_past_the_limit(family):
    points = np.random.default_rng(3).uniform(-3, 3, (400, 2)).round(3)
    with pytest.raises(InputError, match=f"at most {member_of(family).count_limit}"):
        dichotomies(points, family)
    shapes = {
        "origin_halfplanes": points @ [1, 2] > 0,
        "discs": np.hypot(*points.T) < 2,
        "origin_discs": np.hypot(*points.T) < 2,
        "origin_rings": abs(np.hypot(*points.T) - 2) < 0.5,
        "1, x1^2, x2^2": points**2 @ [1, 3] < 4,
        "x1, x2, x1 x2": points[:, 0] * (points[:, 1] + 1) > points[:, 1],
        "x1 - 0.1, 10x1 - 1": points[:, 0] < 0.1,
        "two_halfplanes": points[:, 1] > abs(points[:, 0]),
        "three_halfplanes": (points[:, 1] > abs(points[:, 0]) - 1) & (points[:, 1] < 2),
    }
    assert check_proof(
        family, points, np.where(shapes.get(family, points[:, 0] > 1), 1, -1), by_counting
    )
    assert not check_proof(family, points, np.where(np.arange(400) % 2, 1, -1), by_counting)


def test_a_round_region_needs_more_than_three_lines():
    points = np.random.default_rng(3).uniform(-3, 3, (400, 2)).round(3)
    labels = np.where(np.hypot(*points.T) < 2, 1, -1)
    assert not check_proof("three_halfplanes", points, labels, by_counting)


@pytest.mark.sample(1)
@pytest.mark.parametrize("dimension", [1, 2, 3])
def test_covers_count_is_what_half_spaces_realise(dimension):
    size = 2 * (dimension + 1)
    points = np.random.default_rng(dimension).normal(size=(size, dimension))
    possible = sum(explain(points, labels).realisable for labels in product([1, -1], repeat=size))
    assert possible == cover_count(size, dimension) == 2 ** (size - 1)
