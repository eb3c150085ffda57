"""Typed features, unions of k intervals, and tables of hypotheses."""

from fractions import Fraction
from itertools import combinations, product
from math import comb

import numpy as np
import pytest

from statlearn_core import InputError
from statlearn_core.exact.feature_text import read_features
from statlearn_core.hypotheses.features import Features
from statlearn_core.shattering import dichotomies, explain, vc_dimension
from support import feasible

CONICS = "1, x1, x2, x1^2, x1*x2, x2^2"


@pytest.mark.parametrize(
    ("text", "value"),  # at (2, 3)
    [
        ("x1", [2]), ("x₁²x₂", [12]), ("x_1 x_{2}^{2}", [18]), ("X1**3", [8]), ("2x1", [4]),
        ("(x1+x2)^2", [25]), ("(x1 − 1)(x2 + 1)", [4]), ("-x1^2", [-4]), ("x1x2", [6]),
        ("0.1x1, .5", ["1/5", "1/2"]), ("x1/3", ["2/3"]), ("1e-3·x2", ["3/1000"]),
        ("1, x, x^2, xy", [1, 2, 4, 6]), ("φ(x) = (1, x1, x2²)", [1, 2, 9]), ("[1; x2]", [1, 3]),
        ("(x1), (x2)", [2, 3]), ("x1^2x2", [12]), ("x1^2^2", [16]), (r"x1 \cdot x2", [6]),
        ("1,x1,2x2,", [1, 2, 6]),
    ],
)  # fmt: skip
def test_features_as_students_type_them(text, value):
    found = [sum(a * 2**i * 3**j for (i, j), a in each.terms) for each in read_features(text)]
    assert found == [Fraction(v) for v in value]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "Type features"), ("x3", "“x3”"), ("sin(x1)", "“sin”"), ("exp(x1)", "“exp”"),
        ("1/x1", "no polynomial"), ("x1/0", "other than 0"), ("x1^0.5", "whole numbers"),
        ("x1^-1", "whole numbers"), ("2^x1", "whole numbers"), ("x1 +", "lacks a term"),
        ("(x1", "no partner"), ("x1 2", "before 2"), ("1, x, x2", "either x1 and x2"),
        ("0,5x1", "with a point"), ("√2 x1", "Leave out"), ("sqrt(2)x1", "Leave out"),
        ("x1()", "empty brackets"), ("x1^9 x2^9", "degree above 16"), ("9^9^9", "whole numbers"),
        ("((9^16)^16)^16", "30 digits"), ("1e999999999", "30 digits"), ("x1," * 31, "at most 30"),
        ("(" * 400 + "1" + ")" * 400, "200 symbols"), ("x1+" * 400, "1,000 characters"),
        ("__import__('os')", "Use only"), ("x1 > 0", "“>”"), (["x1"], "must be text"),
        (None, "must be text"),
    ],
)  # fmt: skip
def test_features_that_cannot_be_read_are_refused_with_the_cause(text, words):
    with pytest.raises(InputError) as caught:
        dichotomies([[1, 2]], "features", features=text)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    "arguments",
    [("intervals", {"k": k}) for k in (0, 11, 1.5, True, "2")]
    + [("rays", {"k": 2}), ("halfplanes", {"features": "x1"}), ("two_intervals", {"k": 2})],
)
def test_a_parameter_out_of_range_or_place_is_refused(arguments):
    with pytest.raises(InputError, match=r"^(k|features) "):
        explain([[1, 2]], [1], arguments[0], **arguments[1])


@pytest.mark.parametrize("k", range(1, 11))
def test_k_intervals_shatter_2k_points_and_miss_one_labelling_of_one_more(k):
    row = [[x, 0] for x in range(70)]
    assert dichotomies(row[: 2 * k], "intervals", k=k).shattered
    assert dichotomies(row[: 2 * k + 1], "intervals", k=k).count == 2 ** (2 * k + 1) - 1
    assert dichotomies(row, "intervals", k=k).count == sum(comb(71, 2 * i) for i in range(k + 1))
    conflict = explain(row, [1, -1] * 35, "intervals", k=k).witness
    assert conflict.indices == tuple(range(2 * k + 1))


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", [0, 2])
def test_conics_on_a_grid_against_linear_programs(seed):
    tenths = np.random.default_rng(seed).integers(-1, 2, (8, 2)) * (1, 1 + seed)
    x, y = tenths.T
    rows = np.column_stack([x**0, x, y, x * x, x * y, y * y])[:, seed:]
    features = ",".join(CONICS.split(",")[seed:])
    possible = dichotomies(tenths / 10, "features", features=features).labellings
    for bits in range(256):
        labels = np.array([1 if bits >> at & 1 else -1 for at in range(8)])
        result = explain(tenths / 10, labels, "features", features=features)
        expected = feasible(rows * labels[:, None], (labels > 0) * 1.0)
        assert result.realisable == (bits in possible) == expected
        assert not expected or (result.hypothesis.predict(tenths / 10) == labels).all()


def test_a_conflicts_weights_balance_the_features():
    points = [[Fraction(x, 10), Fraction(y, 10)] for x, y in [(5, 0), (3, 4), (0, 5), (-4, 3)]]
    witness = explain(points, [1, -1, 1, -1], "features", features="1, x1, x2, x1^2+x2^2").witness
    plus, minus = (
        np.array(weights) @ np.array([[1, *points[at]] for at in part])
        for weights, part in zip(witness.weights, witness.parts, strict=True)
    )
    assert witness.parts == ((0, 2), (1, 3)) and plus.tolist() == minus.tolist()


def test_a_score_of_0_says_minus_and_w_may_be_0():
    cross = [[1, 0], [0, 1], [-1, 0], [0, -1]]
    assert dichotomies(cross, "features", features="x1, x2").count == 9
    assert explain(cross, [1, -1, -1, -1], "features", features="x1, x2").hypothesis.w == (1, 0)
    assert explain(cross, [-1, 1, -1, -1], "features", features="x1").witness.indices == (1,)
    assert dichotomies(cross, "features", features="x1 - x1").count == 1


@pytest.mark.parametrize(
    ("features", "dimension"),
    [(CONICS, 6), ("x1^2, x2^2, x1 x2, (x1+x2)^2", 3), ("1, 2, 0", 1), ("x1^16, x2^16, 1", 3)],
)
def test_the_vc_dimension_is_the_number_of_independent_features(features, dimension):
    family = Features(features)
    assert family.vc_dim == len(family.shattered) == dimension
    assert dichotomies(family.shattered, "features", features=features).shattered


@pytest.mark.parametrize("seed", range(12))
def test_tables_against_trying_every_set_of_columns(seed):
    rng = np.random.default_rng(seed)
    table = np.where(rng.random((rng.integers(1, 200), 1 + seed % 8)) < rng.random(), 1, -1)
    columns = range(table.shape[1])
    counts = {
        some: len({tuple(row) for row in table[:, some].tolist()})
        for n in range(len(columns) + 1)
        for some in combinations(columns, n)
    }
    shattered = [some for some, count in counts.items() if count == 2 ** len(some)]
    found = vc_dimension(table)
    assert found.points == max(shattered, key=len) and found.dimension == len(found.points)
    for n in range(len(columns) + 1):
        assert found.growth[n] == max(count for some, count in counts.items() if len(some) == n)


def test_a_table_of_intervals_on_twenty_points():
    table = [[1 if a <= x < b else -1 for x in range(20)] for a, b in product(range(21), repeat=2)]
    assert vc_dimension(table).growth == tuple(comb(n + 1, 2) + 1 for n in range(21))


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ([[1, 0]], "got 0 in row 0, column 1"), ([[1], [1, 1]], "shape"), ([], "shape"),
        ([1, -1], "shape"), ([["+"]], "must be"), (np.ones((2, 21)), "20 points"),
        (np.ones((4097, 2)), "4096 hypotheses"), ([[np.nan]], "row 0"),
    ],
)  # fmt: skip
def test_a_bad_table_is_refused(table, words):
    with pytest.raises(InputError, match=words):
        vc_dimension(table)
