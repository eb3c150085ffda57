"""A preamble is pasted as it is."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from statlearn_app.drawing.formulas import fault_of, typeset
from statlearn_app.text.macros import expanded, faults
from statlearn_core import InputError

PREAMBLE = (Path(__file__).parent / "preamble.tex").read_text("utf-8")
PAIRED = r"\DeclarePairedDelimiter\ceil{\lceil}{\rceil}"
EXPANSIONS = [
    (r"\newcommand*\a[2]{#2-#1}", r"\a xy \a{1}{23}", "y-x 23-1"),
    (r"\newcommand{\a}[2][n]{#2_{#1}}", r"\a{x} \a[m]y \a[]z", "x_{n} y_{m} z_{}"),
    ("\\newcommand{\\a}{% why\n   x%\n}", r"\a", "x"),
    ("\\newcommand{\\a}{x\r\n+y} % \\def\\a{z}\r\n", r"\a", "x +y"),
    (r"\newcommand{\a}{5\%}\newcommand{\b}{y}", r"\a\b", r"5\%y"),
    (r"\def\a{x}\renewcommand\a{y}\providecommand\a{z}", r"\a", "y"),
    (r"\let\P\relax\providecommand\P{p}", r"\P", "p"),
    (r"\def\a#1#2{#1^#2}\def\1{o}", r"\a xy\1", "x^yo"),
    (r"\def\a{\alpha}", r"\a x\ab", r"\alpha x\ab"),
    (r"\def\a#1{\alpha#1}", r"\a x", r"\alpha x"),
    (r"\def\a{x}\let\b=\a\def\a{y}", r"\a\b", "yx"),
    (r"\let\t\phi\let\phi\varphi\let\varphi\t", r"\phi\varphi", r"\varphi\phi"),
    (r"\let\s\sqrt\renewcommand{\sqrt}[1]{\s{#1\,}}", r"\sqrt x", r"\sqrt{x\,}"),
    (r"\DeclareMathOperator*{\a}{arg\,min}", r"\a_h", r"\operatorname*{arg\,min}_h"),
    (PAIRED, r"\ceil x", r"\mathopen\lceil x\mathclose\rceil"),
    (PAIRED, r"\ceil*{x}", r"\left\lceil x\right\rceil"),
    (PAIRED, r"\ceil[\Big]{x}", r"\Bigl\lceil x\Bigr\rceil"),
    (
        r"\DeclarePairedDelimiterX{\kl}[2]{(}{)}{#1\delimsize\|#2}",
        r"\kl*pq",
        r"\left(p\middle\|q\right)",
    ),
    (
        PAIRED + r"\makeatletter\let\old@c\ceil\def\ceil{\@ifstar{\old@c}{\old@c*}}\makeatother",
        r"\ceil{x}",
        r"\left\lceil x\right\rceil",
    ),
    (r"\NewDocumentCommand{\a}{O{n} m}{#2_#1}", r"\a x\a[k]y", "x_ny_k"),
    (r"\def\a{m+n}", r"\frac\a\a x^\a", r"\frac{m+n}{m+n} x^{m+n}"),
    (r"\def\a{m+n}", r"\sqrt[\a]\a\frac{1}\a\a", r"\sqrt[m+n]{m+n}\frac{1}{m+n}m+n"),
    (r"\def\l{\langle}", r"\left\l", r"\left\langle"),
    (r"\def\a{VC\xspace}", r"\text{\a bound}", r"\text{VC bound}"),
    (r"\AtBeginDocument{\renewcommand\a{x}}\iffalse\def\a{y}\fi", r"\a", "x"),
    (r"\def\a{x}\newenvironment{b}{\def\a{y}}{}", r"\a", "x"),
    (r"\let\l\left\renewcommand{\left}{\mathopen{}\mathclose\bgroup\l}", r"\left(", r"\left("),
    (r"\definecolor{a}{HTML}{AA0000}\colorlet{b}{a}", r"\color{b!50}x", r"\color[HTML]{AA0000}x"),
    (r"\def\a{x}", "\\a \\\\ % \\b\n\\pause\n{{n}}", "x \\\\ \n\\pause\n{{n}}"),
]


@pytest.mark.parametrize(("preamble", "latex", "plain"), EXPANSIONS, ids=range(len(EXPANSIONS)))
def test_a_definition_means_what_it_does_in_latex(preamble, latex, plain):
    assert faults(preamble) == []
    assert expanded(latex, (preamble,)) == plain


def test_a_whole_preamble_has_no_fault_and_a_later_one_overrides_it():
    assert faults(PREAMBLE) == []
    assert expanded(r"\Rd", (PREAMBLE, r"\renewcommand{\R}{Q}")) == r"\ensuremath{Q^d}"
    assert typeset(expanded(r"\color{brick}x", (PREAMBLE,))).marks[0].colour == "bad"


def test_what_only_tex_can_run_is_passed_over():
    preamble = r"""\def\ddefloop#1{\ifx\ddefloop#1\else\ddef{#1}\expandafter\ddefloop\fi}
        \def\ddef#1{\expandafter\def\csname bb#1\endcsname{\mathbb{#1}}}
        \expandafter\let\csname equation*\endcsname\relax
        \expandafter\newcommand\csname odd\endcsname{y}
        \def\[#1\]{\begin{align}#1\end{align}}
        \newcommand{\outer}[1]{\def\inner##1{#1##1}}
        \newcolumntype{L}[1]{p{#1}} \renewcommand<>{\item}{\olditem#1} \def\a{x}"""
    assert faults(preamble) == []
    assert expanded(r"\a", (preamble,)) == "x"
    assert fault_of(expanded(r"\bbR", (preamble,))) == r"unknown command \bbR"


SHOWN, HIDDEN = r"\def\sol{shown}", r"\def\sol{hidden}"
BRANCHES = f"{{{HIDDEN}}}{{{SHOWN}}}"


@pytest.mark.parametrize(
    "preamble",
    [
        rf"\newif\ifstudent \studenttrue \ifstudent {HIDDEN} \else {SHOWN} \fi",
        rf"\newif\ifkey \ifkey {SHOWN} \else {HIDDEN} \fi",
        rf"\newif\ifkey \keytrue \keyfalse {HIDDEN} \ifkey {SHOWN} \fi",
        rf"\newif\ifkey \unless\ifkey {HIDDEN} \else {SHOWN} \fi",
        rf"\let\ifkey\iffalse {HIDDEN} \ifkey {SHOWN} \fi",
        rf"\iftrue {HIDDEN} \else \ifx\a\b \else \fi {SHOWN} \fi",
        rf"{HIDDEN} \iffalse \newif\ifa \ifnum1=1 \else \fi {SHOWN} \fi",
        rf"\iffalse $a \iff b$ \ifdef\a{{}}{{}} \fi {HIDDEN}",
        rf"\newtoggle{{s}} \toggletrue{{s}} \iftoggle{{s}}{BRANCHES}",
        rf"\newbool{{s}} \setbool{{s}}{{false}} \notbool{{s}}{BRANCHES}",
        rf"\newboolean{{s}} \setboolean{{s}}{{true}} \ifthenelse{{\boolean{{s}}}}{BRANCHES}",
        f"{HIDDEN}\n\\begin{{comment}}\n{SHOWN} 5%\\end{{comment}}",
        f"% \\begin{{comment}}\n{HIDDEN}\n\\endinput\n{SHOWN}",
        rf"\ifx\loaded\undefined\else\endinput\fi \ifdefined\sol\else {HIDDEN} \fi",
        r"\newif\ifkey \def\h{hidden} \def\sol{\ifkey\iftrue1\else2\fi\else\h\fi}",
        rf"\ifpdf {HIDDEN} \else {HIDDEN} \fi",
        rf"\ifpdf {SHOWN} \else \def\sol{{x}} \fi {HIDDEN}",
    ],
)
def test_only_the_definitions_that_latex_would_run_count(preamble):
    assert faults(preamble) == []
    assert expanded(r"\sol", (preamble,)) == "hidden"
    assert expanded(r"\sol\a", (preamble, r"\def\a{!}")) == "hidden!"


@pytest.mark.parametrize(
    "preamble",
    [
        rf"\ifdefined\student {HIDDEN} \else {SHOWN} \fi",
        rf"{HIDDEN} \ifnum\version>1 {SHOWN} \fi",
        rf"\ifx\key\undefined \else {SHOWN} \fi \providecommand\sol{{}}",
        rf"\newif\ifs \ifx\a\b \strue \fi \ifs {HIDDEN} \else {SHOWN} \fi",
        rf"\newif\ifs \DeclareOption{{s}}{{\strue}} \ifs {HIDDEN} \else {SHOWN} \fi",
        rf"\newtoggle{{s}} \def\on{{\toggletrue{{s}}}} \on \iftoggle{{s}}{BRANCHES}",
        rf"\@ifundefined{{key}}{BRANCHES}",
        rf"\ifthenelse{{\equal{{\jobname}}{{sheet}}}}{BRANCHES}",
    ],
)
def test_a_macro_that_an_unknown_condition_decides_is_a_fault_where_it_is_used(preamble):
    assert expanded(r"\z", (preamble + r"\def\z{x}",)) == "x"
    with pytest.raises(InputError, match=r"\\sol cannot be used: its meaning depends on \\@?if"):
        expanded(r"\sol", (preamble,))


@pytest.mark.parametrize(
    ("preamble", "latex", "cause"),
    [
        (PREAMBLE, r"\picture", r"the macro \picture: unknown command \tikz"),
        (PREAMBLE, r"\inner{a}", r"\inner is missing an argument"),
        (r"\def\a{\color{sky}x}", r"1+\a", r"the macro \a: unknown colour sky"),
        (r"\def\a{\begin{tikzcd}\end{tikzcd}}", r"\a", r"the macro \a: unknown environment"),
        (r"\def\a{$x$}", r"\a", r"the macro \a: $ begins or ends a formula"),
        (r"\def\a{\@ifnextchar xyz}", r"\a", r"the macro \a: unknown command \@ifnextchar"),
        (r"\def\a#1.{#1}", r"\a x.", r"the macro \a cannot be used: its arguments are marked"),
        (r"\NewDocumentCommand\a{s}{x}", r"\a", r"the macro \a cannot be used: only arguments"),
        (r"\newcommand\a[1]{#2}", r"\a x", r"the macro \a cannot be used: it has no argument #2"),
        (r"\def\a{\a}", r"\a", r"the macro \a uses itself"),
        (r"\def\a{\b\b}\def\b{x\a}", r"\a", r"the macro \a uses itself"),
        (r"\def\a#1{\a{#1#1}}", r"\a x", r"the macro \a uses itself"),
        (r"\def\a#1{#1#1#1#1#1#1#1#1#1}", r"\a{" * 9 + "x" + "}" * 9, "grows too long"),
        (r"\def\a#1{" + "#1" * 9999 + "}", r"\a{" + "x" * 9999 + "}", "grows too long"),
    ],
    ids=range(14),
)
def test_a_macro_that_cannot_work_is_named_where_it_is_used(preamble, latex, cause):
    assert expanded("x", (preamble,)) == "x"
    with pytest.raises(InputError) as raised:
        expanded(latex, (preamble,))
    assert cause in str(raised.value)


def test_a_formulas_own_fault_is_not_laid_on_a_macro():
    assert fault_of(expanded(r"\R\foo", (PREAMBLE,))) == r"unknown command \foo"
    assert fault_of(expanded(r"\norm{\foo}", (PREAMBLE,))) == r"unknown command \foo"


def test_a_slip_has_its_line_and_spoils_no_other_definition():
    lines = [
        "% macros",
        r"\newcommand{\a}{\frac{1}{2}",
        r"\newcommand{b}{x}",
        r"\newcommand{\c}[x]{x}",
        r"\newcommand{\d}{#1}",
        r"\newcommand{\e}",
        r"\newcommand{\f}{y}",
    ]
    assert faults("\n".join(lines)) == [
        (1, r"the definition of \a: { has no matching }"),
        (2, r"\newcommand needs a name such as \risk, and not b"),
        (3, r"the definition of \c: [x] is not a number of arguments"),
        (4, r"the definition of \d: it has no argument #1"),
        (5, r"the definition of \e: it has no body"),
    ]
    assert expanded(r"\f", ("\n".join(lines),)) == "y"


PIECES = r"""\newcommand \def \let \DeclarePairedDelimiter \DeclareMathOperator \definecolor
    \NewDocumentCommand \a \a \b { { } } [ ] 1 # #1 * = x O % \frac \@ifstar \color
    \newif \ifa \atrue \else \fi \iffalse \iftoggle \unless \setbool \ """


@settings(max_examples=400)
@given(*[st.lists(st.sampled_from(PIECES.split()), max_size=most).map("".join) for most in (14, 5)])
def test_any_jumble_gives_a_formula_or_an_error_for_the_user(preamble, latex):
    assert all(line == 0 and cause for line, cause in faults(preamble))
    try:
        plain = expanded(latex, (preamble,))
    except InputError as error:
        assert "\0" not in str(error)
    else:
        assert "\0" not in plain
