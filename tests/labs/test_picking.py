"""Homework that is handed out keeps its numbers under every Python."""

import random
import sys

import pytest
from msgspec.structs import replace

from statlearn_app.labkit.picking import Picker
from statlearn_app.labs.experiments.lab import LAB as EXPERIMENTS
from statlearn_app.labs.pac.lab import LAB as PAC


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="its own choice may have changed")
def test_it_picks_what_python_3_11_chooses():
    seeds = [*range(500), *range(2**32 - 5, 2**32 + 5), *range(1, 10**15, 10**12 + 7), 10**15]
    lists = [range(size) for size in (1, 2, 3, 4, 5, 6, 8, 19, 26, 1000, 2**26 - 1)]
    for seed in seeds:
        ours, pythons = Picker(seed), random.Random(seed)
        assert list(map(ours.pick, lists)) == list(map(pythons.choice, lists)), seed


@pytest.mark.parametrize(
    ("seed", "bound", "audience"),
    [  # as the first homework was handed out
        (1, (0.02, 0.1, 2000, 1000, 8, 17), (20, 0.1)),
        (2, (0.01, 0.001, 2000, 1000, 10, 11), (10, 0.01)),
        (4711, (0.02, 0.05, 50_000, 100, 16, 12), (20, 0.05)),
        (999_999_999, (0.05, 0.001, 5000, 5000, 21, 10), (50, 0.01)),
    ],
)
def test_a_python_that_chooses_otherwise_changes_no_homework(monkeypatch, seed, bound, audience):
    monkeypatch.setattr(random.Random, "choice", lambda _, values: values[-1])
    for goal in ("sample_size", "epsilon"):
        got = PAC.goals[goal].vary(replace(PAC.initial(), family="conjunctions"), seed)
        assert (got.epsilon, got.delta, got.n, got.size, got.k, got.vc_dim) == bound
    got = EXPERIMENTS.goals["convince"].vary(EXPERIMENTS.initial(), seed)
    assert (got.players, got.luck) == audience
