import numpy as np
import pytest
from scipy import stats

from statlearn_core.draws import Draws
from support import ROOT


def test_a_seed_gives_what_the_generator_of_numpy_2_4_gave():
    draws = Draws([7, 1])
    assert draws.random() == 0.7701409510034741
    assert draws.integers(-5, 6, 3).tolist() == [4, -4, -3]
    assert draws.shuffled(range(6)).tolist() == [2, 5, 0, 1, 3, 4]
    assert draws.uniform(2, 5) == 3.5051854145085515
    assert draws.normal(2, 50_000).sum() == pytest.approx(295.545876, abs=1e-6)
    assert draws.heads(10, 1000) @ np.arange(1000) == 2488046
    assert draws.heads(150, 1000) @ np.arange(1000) == 37362589


@pytest.mark.parametrize("flips", [1, 7, 60, 61, 1000, 100_000])
def test_heads_are_binomial(flips):
    heads, law = Draws(flips).heads(flips, 100_000), stats.binom(flips, 0.5)
    cuts = np.unique(law.ppf([0.001, 0.02, 0.1, 0.3, 0.5]))
    seen = np.bincount(np.searchsorted(cuts, heads))
    assert stats.chisquare(seen, np.diff([0, *law.cdf(cuts), 1]) * len(heads)).pvalue > 0.001


def test_normal_numbers_have_their_tails():
    drawn = Draws(3).normal(1, 200_000)
    assert stats.kstest(drawn, "norm").pvalue > 0.001
    assert (
        stats.binomtest((abs(drawn) > 3.7).sum(), len(drawn), 2 * stats.norm.sf(3.7)).pvalue > 0.001
    )


def test_only_the_brush_draws_from_a_generator_that_numpy_may_change():
    sources = [*(ROOT / "app").rglob("*.py"), *(ROOT / "statlearn_core").rglob("*.py")]
    assert [p.name for p in sources if "default_rng" in p.read_text("utf-8")] == ["gestures.py"]
