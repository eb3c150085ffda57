"""Boolean functions, painted generators and sources of variation, against brute force."""

from fractions import Fraction
from itertools import combinations, product
from math import comb

import numpy as np
import pytest
from scipy import stats

from statlearn_core.estimation import spread_interval
from statlearn_core.experiments import run
from statlearn_core.experiments.boolean import BooleanGame
from statlearn_core.experiments.holdout import Holdout, Sources
from statlearn_core.experiments.painted import PaintedGame, Task, as_rows

EVEN = ("1" * 10,) * 10
BOX = (0.1, 0.22, 0.85, 0.82)  # its thirds are whole hundredths


def assert_rate(happened, chance):
    assert abs(happened.mean() - chance) <= 4 * np.sqrt(chance * (1 - chance) / len(happened))


def occupancy_failure(size, allowed, n):
    """Exactly u rows are unseen, by inclusion and exclusion, and too many of u coins are wrong."""
    return sum(
        comb(size, u)
        * sum((-1) ** j * comb(size - u, j) * (size - u - j) ** n for j in range(size - u + 1))
        * Fraction(sum(comb(u, w) for w in range(allowed + 1, u + 1)), 2**u * size**n)
        for u in range(size + 1)
    )


@pytest.mark.parametrize(("k", "epsilon", "allowed"), [(1, 0.1, 0), (3, 0.25, 2), (5, 0.1, 3)])
def test_a_boolean_function_is_learned_as_occupancy_says(k, epsilon, allowed):
    game = BooleanGame(k, epsilon, 0.05)
    enough = game.exact_enough
    before, at = (occupancy_failure(2**k, allowed, n) for n in (enough - 1, enough))
    assert at <= 0.05 < before and enough <= game.asked
    needed = run(game, 1, range(600))[:, 0]
    for n in (0, 1, enough // 2, enough):
        exact = float(occupancy_failure(2**k, allowed, n))
        assert game.exact_failure(n) == pytest.approx(exact) and exact <= game.failure_bound(n)
        assert_rate(needed > n, exact)


def test_the_boolean_bound_is_the_calculators():
    assert [BooleanGame(k, 0.1, 0.1).asked for k in (5, 10)] == [245, 7121]


def test_the_table_holds_the_rows_that_came():
    game = BooleanGame(4, 0.1, 0.05)
    for number in range(20):
        table = game.trial(3, number)
        needed, full = table.row
        came = game.examples(3, number, full).tolist()
        assert table.arrivals.tolist() == [came.index(row) + 1 for row in range(16)]
        assert table.wrong(needed).mean() <= 0.1 < table.wrong(needed - 1).mean()


def painting(seed):
    rng = np.random.default_rng(seed)
    return rng.integers(1, 10, (10, 10)) * (rng.random((10, 10)) < 0.5)


def pixels(weights, figure):
    """The mass and the label of each hundredth by hundredth, for BOX."""
    x, y = np.indices((100, 100))
    inside = (x >= 10) & (x < 85) & (y >= 22) & (y < 82)
    if figure == "ell":
        inside &= (x < 35) | (y < 42)
    if figure == "cross":
        inside &= ((x >= 35) & (x < 60)) | ((y >= 42) & (y < 62))
    return weights[x // 10, y // 10] / weights.sum() / 100, inside


def covered(left, bottom, right, top):
    """The share of each pixel within a box."""
    at = np.arange(100)
    return np.outer(
        *(
            np.maximum(np.minimum(100 * high, at + 1) - np.maximum(100 * low, at), 0)
            for low, high in ((left, right), (bottom, top))
        )
    )


@pytest.mark.sample(1)
@pytest.mark.parametrize(("seed", "figure"), list(enumerate(["rectangle", "ell", "cross"])))
def test_errors_strips_and_the_best_box_are_those_of_a_pixel_count(seed, figure):
    weights = painting(seed)
    task, (mass, inside) = Task(as_rows(weights), figure, BOX), pixels(weights, figure)
    game = PaintedGame(task, 60, 0.1)
    for number in range(5):
        last = game.trial(1, number)
        assert (inside[*(100 * last.sample.T).astype(int)] == last.positive).all()
        missed = mass * np.abs(inside - covered(*last.learned.ravel()))
        assert last.row[:2] == pytest.approx((missed.sum(), missed[inside].sum()))
    (left, bottom), (right, top) = game.core
    for strip in ((0, 0, left, 1), (0, 0, 1, bottom), (right, 0, 1, 1), (0, top, 1, 1)):
        assert (mass * inside * covered(*strip)).sum() == pytest.approx(0.025)
    least = 1
    for first, last in combinations(range(0, 101, 5), 2):  # all sides are at multiples of 5
        gains = np.append(0, np.where(inside, mass, -mass)[first:last].sum(axis=0).cumsum())
        least = min(least, mass[inside].sum() - (gains - np.minimum.accumulate(gains)).max())
    assert task.least_error == pytest.approx(least, abs=1e-10)
    assert (task.least_error == 0) == (figure == "rectangle")
    error, missed, empty = run(game, 1, range(800)).T
    assert_rate(empty > 0, game.exact_empty_strip)
    assert (missed[empty == 0] <= 0.1).all() and (error >= task.least_error).all()
    assert game.exact_empty_strip < 4 * (1 - 0.025) ** 60


def test_points_fall_as_painted():
    weights = painting(5)
    sample = PaintedGame(Task(as_rows(weights), "ell", BOX), 20_000, 0.1).trial(1, 0).sample
    counts = np.histogram2d(*sample.T, 10, [(0, 1)] * 2)[0]
    assert not counts[weights == 0].any()
    assert (
        stats.chisquare(counts[weights > 0], 20_000 * weights[weights > 0] / weights.sum())[1]
        > 0.001
    )


def test_a_strip_stops_before_empty_cells_and_a_light_concept_has_none():
    task = Task(("1001111001",) * 10, "rectangle", (0, 0, 1, 1))
    assert PaintedGame(task, 1, 4 / 6).core[:, 0] == pytest.approx([0.1, 0.9])
    light = PaintedGame(Task(EVEN, "rectangle", (0.1, 0.2, 0.3, 0.7)), 1, 0.1)
    assert light.core is None and run(light, 1, range(30))[:, 0].max() == 0.1


def test_another_run_changes_only_a_learner_that_makes_choices():
    for learner, differs in (("means", False), ("search", True)):
        a, b = (Holdout(20, 40, 0.1, 0.95, "run", learner).trial(1, number) for number in (1, 2))
        assert (a.training[0] == b.training[0]).all() and (a.testing[0] == b.testing[0]).all()
        assert (a.learned != b.learned).any() == differs


def test_each_source_is_redrawn_as_it_is_alone():
    sources = Sources(Holdout(20, 40, 0.05, 0.95, "all", "search"))
    rows = run(sources, 1, range(300))
    for column, redraw in enumerate(("test", "training", "run", "all")):
        alone = run(Holdout(20, 40, 0.05, 0.95, redraw, "search"), 1, range(15))
        assert rows[:15, column].tolist() == alone[:, 1].tolist() and np.ptp(alone[:, 1])
    exact = stats.binom.std(40, alone[0, 0]) / 40
    assert sources.exact_test_spread(1) == pytest.approx(exact)
    assert rows[:, 0].std() == pytest.approx(exact, rel=4 / 600**0.5)


def test_the_interval_for_a_spread_covers_skewed_errors_too():
    for law, n in product((stats.binom(40, 0.1), stats.beta(2, 12)), (20, 200)):
        lows, highs = np.transpose([spread_interval(v) for v in law.rvs((500, n), random_state=1)])
        assert 0.92 < np.mean((lows <= law.std()) & (law.std() <= highs)) < 0.99
