"""Find's matching and its order, on a small catalogue of its own."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statlearn_app.shell.find.ranking import Entry, Index, search
from statlearn_app.shell.find.words import slips

NAMES = (
    "Generalisation", "cross-validation", "back-propagation", "hyperplane", "half-planes",
    "Sauer's lemma", "Hoeffding's inequality", "the error ε", "Ridge λ", "Chervonenkis and Lévy",
    "support vector machine", "Leave one out", "labelling", "nearest neighbours",
    "discs centred on 0", "Shattering", "probabilities", "AND", "XOR", "1,000 points",
    "100 at random", "rays x₁ ≥ t", "VC dimension", "Dark theme", "boxes", "Rings", "Kings",
)  # fmt: skip


def found(text, *entries, **options):
    index = Index(entries or (Entry(name, name) for name in NAMES))
    return [hit.target for hit in search(text, [index], **options)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    {
        "generalization": "Generalisation",
        "GENERALIZ": "Generalisation",
        "labeling": "labelling",
        "neighbor": "nearest neighbours",
        "centered": "discs centred on 0",
        "disks": "discs centred on 0",
        "cross validation": "cross-validation",
        "crossvalidation": "cross-validation",
        "validation cross": "cross-validation",
        "backprop": "back-propagation",
        "backpropogation": "back-propagation",
        "hyper plane": "hyperplane",
        "halfplane": "half-planes",
        "half spaces": "half-planes",
        "sauers lemma": "Sauer's lemma",
        "Sauer’s theorem": "Sauer's lemma",
        "suaer": "Sauer's lemma",
        "hoefding": "Hoeffding's inequality",
        "hofeding": "Hoeffding's inequality",
        "hoefd": "Hoeffding's inequality",
        "epsilon": "the error ε",
        "ϵ": "the error ε",
        "lambda": "Ridge λ",
        "levy": "Chervonenkis and Lévy",
        "svm": "support vector machine",
        "SVMs": "support vector machine",
        "loo": "Leave one out",
        "cv": "cross-validation",
        "shattered": "Shattering",
        "probability": "probabilities",
        "box": "boxes",
        "and": "AND",
        "xro": "XOR",
        "the xor problem": "XOR",
        "1000": "1,000 points",
        "100": "100 at random",
        "x1": "rays x₁ ≥ t",
        "what is the vc dim": "VC dimension",
        "what's the VC-dimension?": "VC dimension",
        "dark mode": "Dark theme",
        "dark the": "Dark theme",
    }.items(),
)
def test_a_word_is_found_however_it_is_written(typed, meant):
    assert found(typed)[:1] == [meant]


@pytest.mark.parametrize(
    "typed", ["", " ", "?!", "banana", "banana xor", "d banana theme", "xyz", "10", "漢字"]
)
def test_other_words_find_nothing(typed):
    assert found(typed) == []


def test_a_word_that_is_spelt_rightly_is_not_taken_for_a_slip():
    assert found("rings") == ["Rings"]
    assert found("qings") == ["Rings", "Kings"]


def test_a_whole_name_comes_first_and_a_description_last():
    entries = (
        Entry("about", "Other", about="It has a margin."),
        Entry("part", "Wide margin"),
        Entry("keyword", "Best line", ["margin"]),
        Entry("whole", "Margin"),
    )
    assert found("margin", *entries) == ["whole", "keyword", "part", "about"]
    assert [hit.keyword for hit in search("margin", [Index(entries)])] == ["", "margin", "", ""]


def test_all_of_the_words_come_before_most_of_them():
    most, every = (
        Entry("most", "soft margin", weight=5),
        Entry("all", "x", about="soft margin cost"),
    )
    assert found("soft margin cost", most, every) == ["all", "most"]


def test_a_context_chooses_within_a_group_and_finds_nothing_alone():
    pages = "Gallery", "Bounds on growth", "Growth"
    entries = [Entry(page, "discs", context=[page], group="discs") for page in pages]
    assert found("discs", *entries) == ["Gallery"]
    assert found("growth of discs", *entries) == ["Growth"]
    assert found("discs", *entries, nearness=lambda page: page == "Growth") == ["Growth"]
    assert found("growth", *entries) == []


@cache
def distance(one, other):
    """By the definition, from the front of the words."""
    if not (one and other):
        return len(one + other)
    ways = [distance(one[1:], other) + 1, distance(one, other[1:]) + 1]
    ways.append(distance(one[1:], other[1:]) + (one[0] != other[0]))
    if len(one) > 1 and one[:2] == other[:2][::-1]:
        ways.append(distance(one[2:], other[2:]) + 1)
    return min(ways)


@given(st.text("abc", max_size=6), st.text("abc", max_size=6), st.integers(1, 2))
def test_slips_are_counted_as_they_are_defined(typed, meant, most):
    starts = [distance(typed, meant[:end]) for end in range(len(meant) + 1)]
    counted = [min(count, most + 1) for count in slips(typed, meant, most)]
    assert counted == [min(count, most + 1) for count in (starts[-1], min(starts))]


@given(st.text(max_size=60))
def test_any_text_can_be_searched_for_and_lists_nothing_twice(text):
    listed = found(text)
    assert len(set(listed)) == len(listed)
