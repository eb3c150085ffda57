import pytest
from hypothesis import given
from hypothesis import strategies as st

from statlearn_app.runtime import typesetter
from statlearn_app.values.notes import Run, parse, spoken
from statlearn_core import InputError


def test_words_formulas_and_bold():
    (paragraph,) = parse(r"*So far* ($a * b$), \$5 or 2*3*4")
    assert paragraph.words == (
        (Run("So", "bold"),),
        (Run("far", "bold"),),
        (Run("("), Run("a * b", "formula"), Run("),")),
        (Run("$5"),),
        (Run("or"),),
        (Run("2*3*4"),),
    )


def test_kinds_of_line():
    kinds = [paragraph.kind for paragraph in parse("# A\n\n- b\n$c$\n$d$.")]
    assert kinds == ["heading", "bullet", "display", "text"]


@given(st.text("ab $*\\#-\n<>"))
def test_no_letter_is_lost(text):
    assert [c for c in spoken(text) if c.isalpha()] == [c for c in text if c.isalpha()]


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\frac{1}", "incomplete"),
        (r"\text{<image href='x'/>}", "incomplete"),
        (r"\input{/etc/passwd}", "unknown command"),
        (r"\href{file:x}{y}", "not allowed"),
        (r"\def\a{\a\a}\a", "not allowed"),
        ("{" * 100 + "x" + "}" * 100, "nested too deeply"),
    ],
    ids=range(6),
)
def test_a_formula_loads_nothing_and_names_its_fault(latex, cause):
    try:
        with pytest.raises(InputError, match=cause):
            typesetter.request(latex).result()
        assert b"url" not in typesetter.request(r"\textcolor{url(x)}{y}").result()
    finally:
        typesetter.close()
