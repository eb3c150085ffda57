"""Where two numbers print alike, or a thing is missing, the words say so."""

import dataclasses
import math
from fractions import Fraction

import numpy as np
import pytest
from msgspec.structs import replace

from labs.judging import result_of, verdict_on
from labs.pencil import left_out_error
from labs.trials import Shown
from statlearn_app.contract.goal import Attempt
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.experiments.common import cells, failures
from statlearn_app.labs.experiments.state import State as Trials
from statlearn_app.labs.overfitting.examples import EXAMPLES
from statlearn_app.labs.overfitting.lab import LAB
from statlearn_app.labs.overfitting.state import State
from statlearn_app.labs.registry import goals_of
from statlearn_app.text.markup import plain

CLOSE = np.array([[-1, 0], [4.335661, 1], [1, 0]])


def validated(xy, **fields):
    state = State(points=PointSet.of(xy), page="validation", **fields)
    return verdict_on("overfitting", state).text


def report(**fields):
    return Shown(**{"trials": 1, **fields})


def test_three_points_make_three_folds_and_a_near_tie():
    low, high = sorted(left_out_error(CLOSE, degree) for degree in (0, 1))
    digits = next(k for k in range(3, 11) if f"{low:.{k}g}" != f"{high:.{k}g}")
    text = validated(CLOSE)
    assert digits > 3 and text.startswith("3 points make only 3 folds")
    assert "near tie" in text and f"({low:.{digits}g} against {high:.{digits}g})" in text
    assert validated(CLOSE, leave_one_out=True).startswith("Leave-one-out")
    assert validated(CLOSE, folds=3).startswith("3-fold")


def test_a_tie_is_told_from_a_clear_choice_and_from_no_choice():
    assert "in a tie with degree 1" in validated([[x, 2] for x in range(3)])
    assert "in a tie with degrees 2 and 3" in validated([[x, 2 * x] for x in range(1, 6)])
    assert "tie" not in validated([[-1, 0], [9, 1], [1, 0]])
    assert "no higher degree is determined" in validated([[0, 0], [1, 1]])


def test_the_exercise_on_validation_shows_which_error_is_lower():
    given = State(points=PointSet.of(CLOSE[:2]), page="validation", leave_one_out=True)
    state = replace(given, points=PointSet.of(CLOSE))
    reason = LAB.goals["sway"].judge(Attempt(given, state, None, 0)).reason
    flat, sloping = (float(reason.split()[at]) for at in (4, 9))
    assert np.sign(flat - sloping) == np.sign(left_out_error(CLOSE, 0) - left_out_error(CLOSE, 1))


def test_a_degree_that_prints_like_the_best_is_a_near_tie():
    said = set()
    for seed in range(1, 31):
        state = State(points=EXAMPLES[3].points(seed), source=EXAMPLES[3].title, degree=2)
        fits = next(LAB.analyse(state, None))
        own, least = fits.true[2], fits.true.min()
        said.add(near := "near tie" in verdict_on("overfitting", state, fits).text)
        assert near == (own > least and f"{own:.3g}" == f"{least:.3g}")
    assert said == {True, False}


def test_srm_says_where_a_larger_k_ties():
    said = set()
    for n in (20, 200, 2000):
        state = replace(LAB.initial(), page="srm", n=n)
        study = result_of("overfitting", state)
        text = verdict_on("overfitting", state, study).text
        for words, errors in (("alone picks", study.training), ("validation", study.validation)):
            counts = [round(n * error) for error in errors]
            pick = f"{words} {counts.index(min(counts)) + 1}"
            said.add(is_tied := f"{pick} (in a tie)" in text)
            assert pick in text and is_tied == (counts.count(min(counts)) > 1)
    assert said == {True, False}


@pytest.mark.parametrize(("source", "is_all"), [("Parabola", True), ("Sine, 25 points", False)])
def test_the_limit_is_the_noise_only_where_the_class_holds_the_source(source, is_all):
    state = replace(LAB.initial(), fit_topic="learning", source=source, degree=5)
    text = verdict_on("overfitting", state).text
    assert text.endswith("is the noise." if is_all else "is nearly all noise.")


def test_a_rounded_penalty_is_not_called_equal():
    assert replace(LAB.initial(), ridge=0.123456).learner == "degree 3 with λ ≈ 0.1235"


def test_a_rate_that_prints_like_delta_is_placed_beside_it():
    state = Trials(delta=0.05)
    over, under, level = (
        failures.failure_verdict(state, failed / 100_000, "").text for failed in (5001, 4999, 5000)
    )
    assert "just over 5%" in over and "just under 5%" in under and "just" not in level
    assert "δ = 1.23456%" in report(experiment="pac_game", delta=0.0123456).verdict.text


def test_the_exercise_does_not_say_that_five_per_cent_is_more_than_five():
    state = Trials(experiment="pac_game", trials=1)
    errors = (np.arange(100_000) < 5001).astype(float)[:, None]
    result = dataclasses.replace(result_of("experiments", state), rows=errors)
    judgement = goals_of("experiments")["break"].judge(Attempt(state, state, result, 0))
    assert "in just over 5% of the trials, which is more than δ" in judgement.reason


def test_the_best_rectangle_is_seen_to_err_by_more_than_epsilon():
    # The L lacks 2/9 of a box of 0.75 × 0.7, which is 0.11667.
    found = report(experiment="play", page="draw", figure="ell", epsilon=0.1166)
    assert "errs by 0.1167. That is above ε" in found.verdict.text


def test_only_certainty_reads_as_one():
    nearly_all = np.arange(10_000) > 0
    assert cells.share(nearly_all.mean()) == "99.99%" and cells.share(1) == "100%"
    assert cells.rate(nearly_all).startswith("0.9999 (")
    assert (cells.exactly(0.99999), cells.exactly(1)) == ("≈ 1", "1")
    assert "chance of nearly 1" in report(bits=1, players=30).verdict.text


@pytest.mark.parametrize("flips", range(20, 40))
def test_a_bound_that_is_rounded_down_is_not_called_a_bound(flips):
    found = report(experiment="coins", coins=1, flips=flips, deviation=0.25).findings[0]
    sign, shown = found.bound.split()
    assert sign == ("≤" if Fraction(shown) >= 2 * math.exp(-flips / 8) else "≈")


def test_a_key_names_no_rectangle_where_none_was_learned():
    said = set()
    for seed in range(20):
        shown = report(experiment="pac_game", n=1, seed=seed)
        said.add(drawn := any(shape.colour == "weight" for shape in shown.picture))
        assert ("with no + seen" in shown.words) != drawn
        for page in ("guess", "draw"):
            shown = report(experiment="play", page=page, n=1, clues=1, revealed=True, seed=seed)
            drawn = any(shape.colour == "weight" for shape in shown.picture)
            assert ('class="weight"' in shown.words) == drawn
    assert said == {True, False}


def test_repeated_examples_are_mentioned_only_if_there_were_some():
    def said(seen):
        state = Trials(experiment="truth_table", seen=seen, trials=200)
        return verdict_on("experiments", state).text

    assert "23 of 32 rows" in said(10) and "covered only 9 rows" in said(10)
    assert "repeats" not in said(1)


def test_a_full_truth_table_has_no_shaded_rows():
    words = report(experiment="truth_table", arity=1, seen=None).words
    assert "No row is left to a coin toss" in plain(words) and "Shaded" not in words
