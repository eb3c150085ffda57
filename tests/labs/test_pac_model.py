import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statlearn_app.contract.handover import SrmTest
from statlearn_app.labs.pac import derivation, model, narration, picture
from statlearn_app.labs.pac.bounds import WORDS
from statlearn_app.labs.pac.families import FAMILIES
from statlearn_app.labs.pac.model import State
from statlearn_app.runtime.typesetter import _render
from statlearn_core.theory.bounds import BOUNDS

UNKNOWNS = ["n", "epsilon", "delta", "capacity"]

states = st.builds(
    State,
    bound=st.sampled_from(list(WORDS)),
    unknown=st.sampled_from(UNKNOWNS),
    family=st.sampled_from(list(FAMILIES)),
    n=st.sampled_from([1, 2, 245, 10**9, 10**40]),
    epsilon=st.sampled_from([1e-12, 0.1, 0.999]),
    delta=st.sampled_from([1e-300, 0.05, 0.999]),
    size=st.sampled_from([1, 973, 10**330]),
    k=st.sampled_from([0, 5, 1000]),
    vc_dim=st.sampled_from([1, 3, 10**12]),
)


@given(states)
def test_extreme_inputs_are_put_into_readable_words(state):
    *_, solution = model.analyse(state, None)
    text = narration.verdict(state, solution).text
    formulas = [latex for _, latex in derivation.lines(state, solution)]
    formulas.append(derivation.tighter(state, solution))
    assert not re.search(r"NaN|Infinity|\d{18}|\$", " ".join([text, *formulas]))
    assert text.startswith("Vacuous") == solution.vacuous
    chart = picture.comparison_chart(state, solution)
    assert chart.across.low < chart.across.high and chart.up.low < chart.up.high


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"family": "conjunctions", "k": 10, "delta": 0.05}, "140 examples"),
        ({"family": "count", "size": 973, "delta": 0.05}, "99 examples"),
        ({"family": "power", "k": 32}, "245 examples"),
        # ε·n − ln(1/δ) = 7.697, and e to that is 2202.6.
        ({"unknown": "capacity", "n": 100, "family": "count"}, "up to 2,202"),
        ({"unknown": "capacity", "n": 100, "family": "power"}, "up to 2^11."),
        ({"unknown": "capacity", "n": 100, "family": "conjunctions"}, "up to 7 variables"),
        ({"unknown": "capacity", "n": 100, "family": "boolean"}, "up to 3 variables"),
        ({"unknown": "capacity", "n": 10}, "Vacuous"),
        ({"unknown": "delta", "n": 30, "family": "count", "size": 1}, "at most 0.04979"),
        ({"unknown": "capacity", "bound": "vapnik", "n": 3021, "delta": 0.05}, "up to 3."),
        ({"unknown": "capacity", "bound": "vapnik", "n": 3020, "delta": 0.05}, "up to 2."),
    ],
)
def test_answers_worked_by_hand(fields, words):
    state = State(**fields)
    assert words in narration.verdict(state, model.solve(state)).text


@pytest.mark.parametrize("bound", WORDS)
def test_every_line_of_every_derivation_is_typeset(bound):
    states = [State(bound=bound, unknown=unknown, n=50_000) for unknown in UNKNOWNS]
    for latex in {f for state in states for _, f in derivation.lines(state, model.solve(state))}:
        assert b"<path" in _render(re.sub(r"\\color\{\w+\}", "", latex), "#000000")


def test_a_colour_stays_on_its_own_symbol():
    latex = derivation.symbolic(r"$n \ge $lnH \le $delta \;\text{x}")
    for token, colour in (("positive", "#000001"), ("best", "#000002"), ("weight", "#000003")):
        latex = latex.replace(token, colour)
    fills = re.findall(r'fill="#00000(\d)"', _render(latex, "#000000").decode())
    assert "".join(fills) == "1022222030"


@pytest.mark.parametrize("name", BOUNDS)
def test_a_bounds_two_files_agree(name):
    bound, words = BOUNDS[name], WORDS[name]
    assert bool(bound.srm_title) == (words.test is SrmTest)
    assert bool(bound.tighter) == bool(words.tighter_legend) == bool(words.tighter_statement)
