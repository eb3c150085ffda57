import pytest
from hypothesis import given
from hypothesis import strategies as st

from statlearn_app.runtime import typesetter
from statlearn_app.values.formula_text import formula_text
from statlearn_app.values.notes import Run, parse, spoken
from statlearn_core import InputError


def test_words_formulas_and_bold():
    (paragraph,) = parse(r"*So far* ($a * b$), \$5 or 2*3*4")
    assert paragraph.runs == (
        Run("So far", "bold"),
        Run(" ("),
        Run("a * b", "formula"),
        Run("), $5 or 2*3*4"),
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
        (r"\begin{cases}" * 9 + "x" + r"\end{cases}" * 9, "nested too deeply"),
        (r"\underbrace{a\hspace{100000cm}b}", "too large"),
        (r"\sqrt{\rule{1em}{999999999em}}", "too large"),
        (r"\left(\raise 99999em x\right)", "too large"),
        (r"\overbrace{" + r"a\hspace{400in}" * 99 + "}", "too large"),
        (r"\hspace{400in}", "too large"),
        ("x" * 2001, "longer than 2,000"),
    ],
    ids=range(13),
)
def test_a_formula_loads_nothing_and_names_its_fault(latex, cause):
    try:
        with pytest.raises(InputError, match=cause):
            typesetter.request(latex).result()
        assert b"url" not in typesetter.request(r"\textcolor{url(x)}{y}").result()
    finally:
        typesetter.close()


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"n \ge \frac{2^{k}\ln 2+1}{\color{focus}{\varepsilon}}", "n ≥ (2^k ln 2 + 1)/ε"),
        (r"\sqrt{a-b} = -1", "√(a − b) = −1"),
        (r"\frac{1}{2}x", "(1/2) x"),
        (r"x_{i+1}^{2n}", "x_(i + 1)^(2n)"),
        (r"\frac{1}{2n}", "1/(2n)"),
    ],
)
def test_a_formula_as_plain_text_keeps_its_meaning(latex, text):
    assert formula_text(latex) == text
