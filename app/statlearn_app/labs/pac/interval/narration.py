"""The interval in sentences and formulas."""

from decimal import ROUND_CEILING, ROUND_FLOOR
from decimal import Decimal as D

from statlearn_app.labs.pac.interval.analysis import Interval
from statlearn_app.labs.pac.state import State
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import counted, percent, rounded, shown_digits, tex

QUESTION = Markup("After this test, what could the classifier's true error be?")
ABOUT_LAW = Markup("If the true error is p, the number X of errors in the test is binomial:")
LAW = Latex(r"P(X = x \mid p, n) = \frac{n!}{x!\,(n-x)!}\,p^x(1-p)^{n-x}")
NOTE = Markup(
    "<p>A hump shows how likely each count is if p is at one end of the interval. That end is "
    "marked above the hump's mean, which is p times n.</p>"
    "<p>The interval is exact (Clopper–Pearson): it uses no normal approximation.</p>"
    "<p>It assumes that the classifier was fixed first, and that the test examples were then "
    "drawn independently.</p>"
)


def tail(state: State) -> D:
    return (1 - D(repr(state.confidence))) / 2


def too_many_errors(state: State) -> Markup:
    if state.errors <= state.trials:
        return Markup("")
    return Markup(
        f"{state.errors:,} errors need more than {counted(state.trials, 'test example')}."
    )


def interval_ends(interval: Interval) -> tuple[D, D, int]:
    """The ends, rounded outwards, and their digits: enough to tell them apart."""
    low, high = D(repr(interval.low)), D(repr(interval.high))
    digits = max(4, high.adjusted() - (high - low).adjusted() + 3)
    digits = shown_digits(100 * high, digits, known=10)  # the ends are confirmed to 10⁻¹²
    return rounded(low, digits, ROUND_FLOOR), rounded(high, digits, ROUND_CEILING), digits


def verdict(state: State, interval: Interval) -> Verdict:
    low, high, digits = interval_ends(interval)
    ends = tint(percent(low, digits), "positive"), tint(percent(high, digits), "negative")
    return Verdict(
        Markup(
            f"With {percent(state.confidence, 15)} confidence, the true error is "
            f"between {ends[0]} and {ends[1]}."
        ),
        Markup(
            "Outside this two-sided interval, a count as extreme as "
            f"{counted(state.errors, 'error')} in {state.trials:,} "
            f"({percent(state.errors / state.trials, digits)}) "
            f"has a chance below {percent(tail(state), 15)}."
        ),
        "accent",
    )


def conditions(state: State, interval: Interval) -> Latex:
    """The two equations that fix the ends."""
    low, high, digits = interval_ends(interval)
    errors, share = tex(state.errors), tex(tail(state), 15)

    def condition(relation: str, rate: D, colour: str, reachable: bool) -> str:
        sign = r"\approx" if reachable else "="
        end = rf"{{\color{{{colour}}}{{p {sign} {tex(rate, digits)}}}}}"
        return rf"P(X {relation} {errors} \mid {end}) = {share if reachable else 1}"

    lower = condition(r"\ge", low, "positive", state.errors > 0)
    upper = condition(r"\le", high, "negative", state.errors < state.trials)
    return Latex(rf"{lower}\qquad {upper}")
