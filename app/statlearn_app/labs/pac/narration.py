"""The calculator's answers as sentences. Rounding never makes a guarantee stronger than it is."""

from decimal import ROUND_CEILING, ROUND_FLOOR
from decimal import Decimal as D

from statlearn_app.labs.pac.bounds import WORDS
from statlearn_app.labs.pac.derivation import LARGEST_PRINTED_LOG
from statlearn_app.labs.pac.families import FAMILIES, filled
from statlearn_app.labs.pac.model import Interval, Solution, State
from statlearn_app.text.markup import Cell, Verdict, tint
from statlearn_app.text.numbers import about, counted, percent, rounded, short, tex, whole
from statlearn_core.exact.digits import precision
from statlearn_core.theory.bounds import BOUNDS
from statlearn_core.theory.capacities import BooleanRow

TABLE_HEADERS = ("k", "ε", "δ", "n, exact", "n, rounded", "rounded as")
TABLE_NOTE = (
    "<p>There are 2<sup>2ᵏ</sup> Boolean functions of k variables, "
    "so ln|H|&nbsp;=&nbsp;2ᵏ&nbsp;ln&nbsp;2.</p>"
    "<p>A tenth of ε costs ten times the examples. A tenth of δ adds under a tenth. "
    "Five more variables multiply ln|H| by 32.</p>"
    "<p>Each n exceeds the 2ᵏ inputs, since random draws repeat and the bound is loose.</p>"
    "<p>The exact column is what the bound gives. The rounded column, which slides may show, "
    "first rounds ln|H| to three figures and ln(1/δ) to two.</p>"
    "<p>Click a row to open it in the calculator.</p>"
)
INTERVAL_NOTE = (
    "<p>The interval holds every true error p under which the count seen is in neither tail.</p>"
    "<p>It is exact (Clopper–Pearson): no normal approximation is used.</p>"
    "<p>It assumes one hypothesis, fixed before the test examples were drawn, independently.</p>"
    "<p>Slides may write both x and r in the binomial formula. They are the same count.</p>"
)


def _exponential(logarithm: D, rounding: str) -> str:
    if abs(logarithm) > LARGEST_PRINTED_LOG:
        return f"exp({short(logarithm, 4, rounding)})"
    with precision(20):
        return short(logarithm.exp(), 4, rounding)


def answer(state: State, solution: Solution) -> str:
    """The unknown's value, for its field."""
    values = solution.values
    if solution.vacuous:
        return "vacuous"
    if state.unknown == "n":
        return whole(int(values.n))
    if state.unknown == "epsilon":
        return short(values.epsilon, 4, ROUND_CEILING)
    if state.unknown == "delta":
        return _exponential(values.ln_delta, ROUND_CEILING)
    if solution.largest is not None:
        return whole(solution.largest)
    return _exponential(values.capacity, ROUND_FLOOR) if state.capacity_field == "size" else "none"


def verdict(state: State, solution: Solution) -> Verdict:
    if solution.vacuous:
        return Verdict(
            "Vacuous: here the bound says nothing.", _why_vacuous(state, solution), "warning"
        )
    values, value = solution.values, answer(state, solution)
    examples = counted(int(values.n), "example")
    headline = {
        "n": f"{examples[0].upper()}{examples[1:]} {'suffices' if values.n == 1 else 'suffice'}.",
        "epsilon": f"With {examples}, ε is at most {value}.",
        "delta": f"With {examples}, the chance of failure is at most {value}.",
        "capacity": f"With {examples}, {_largest_class(state, solution)}.",
    }[state.unknown]
    epsilon = value if state.unknown == "epsilon" else short(state.epsilon, 15)
    conclusion = WORDS[state.bound].conclusion.format(epsilon=tint(epsilon, "focus"))
    chance = tint(_confidence(state, solution), "weight")
    detail = f"With probability at least {chance} over {tint(examples, 'positive')}, {conclusion}."
    return Verdict(headline, detail, "good")


def _confidence(state: State, solution: Solution) -> str:
    if solution.values.ln_delta < -14:
        tiny = answer(state, solution) if state.unknown == "delta" else short(state.delta, 15)
        return f"1 − {tiny}"
    risk = D(repr(state.delta))
    if state.unknown == "delta":
        risk = rounded(solution.values.ln_delta.exp(), 4, ROUND_CEILING)
    return percent(1 - risk, 12, ROUND_FLOOR)


def _largest_class(state: State, solution: Solution) -> str:
    value = answer(state, solution)
    if BOUNDS[state.bound].uses_vc_dim:
        return f"the VC dimension may be up to {value}"
    if value == "none":
        return "only a single hypothesis is covered"
    return filled(FAMILIES[state.family].largest, solution.largest or 0, value)


def _why_vacuous(state: State, solution: Solution) -> str:
    values = solution.values
    if not solution.in_range:
        n, d = about(int(values.n)), about(int(values.capacity))
        cause = f"{BOUNDS[state.bound].symbol} needs n ≥ d, but n = {n} and d = {d}"
    elif state.unknown == "epsilon":
        epsilon = short(values.epsilon, 4, ROUND_CEILING)
        cause = f"It gives ε = {epsilon}, and no error rate exceeds 1 anyway"
    elif state.unknown == "delta":
        risk = _exponential(values.ln_delta, ROUND_CEILING)
        cause = f"It gives δ = {risk}, and no probability exceeds 1 anyway"
    else:
        least = "VC dimension 1" if BOUNDS[state.bound].uses_vc_dim else "a single hypothesis"
        return f"Not even {least} is covered. Raise n, ε or δ."
    return f"{cause}. Raise n, or choose a smaller class."


def assumptions(state: State) -> str:
    words = WORDS[state.bound]
    items = "".join(f"<tr><td>•&nbsp;</td><td>{text}</td></tr>" for text in words.assumptions)
    counting = FAMILIES[state.family].remark if state.capacity_field == "k" else ""
    remark = tint(f"{words.remark} {counting}".strip(), "muted")
    return f"<b>Assumptions</b><table cellspacing=3>{items}</table><p>{remark}</p>"


def table_verdict(rows: list[BooleanRow]) -> Verdict:
    first, last = rows[0], rows[len(rows) // 2]
    return Verdict(
        f"{first.exact:,} examples suffice for {first.variables} Boolean variables, "
        f"{last.exact:,} for {last.variables}.",
        "That is at ε = δ = 0.1. The count about doubles with each variable, "
        "so this bound does not show that Boolean functions are PAC-learnable.",
        "good",
    )


def table_row(row: BooleanRow) -> list[Cell]:
    working = f"({short(row.rounded_ln_h)} + {short(row.rounded_ln_risk)})/{row.epsilon}"
    return [
        Cell(str(row.variables), "best"),
        Cell(str(row.epsilon), "focus"),
        Cell(str(row.delta), "weight"),
        Cell(whole(row.exact), "positive"),
        Cell(whole(row.rounded), "ink" if row.rounded == row.exact else "warning"),
        Cell(working, "muted"),
    ]


def tail(state: State) -> D:
    return (1 - D(repr(state.confidence))) / 2


def too_many_errors(state: State) -> str:
    if state.errors <= state.trials:
        return ""
    return f"{state.errors:,} errors need more than {counted(state.trials, 'test example')}."


def interval_ends(interval: Interval) -> tuple[D, D, int]:
    """The ends, rounded outwards, and their digits: enough to tell them apart."""
    low, high = D(repr(interval.low)), D(repr(interval.high))
    digits = max(4, high.adjusted() - (high - low).adjusted() + 3)
    return rounded(low, digits, ROUND_FLOOR), rounded(high, digits, ROUND_CEILING), digits


def interval_verdict(state: State, interval: Interval) -> Verdict:
    low, high, digits = interval_ends(interval)
    ends = tint(percent(low, digits), "positive"), tint(percent(high, digits), "negative")
    return Verdict(
        f"With {percent(state.confidence, 15)} confidence, the true error is "
        f"between {ends[0]} and {ends[1]}.",
        "That is the two-sided interval after "
        f"{counted(state.errors, 'error')} in {counted(state.trials, 'test example')} "
        f"(a test error of {percent(state.errors / state.trials, digits)}).",
        "accent",
    )


def interval_formulas(state: State, interval: Interval) -> tuple[str, str]:
    low, high, digits = interval_ends(interval)
    errors, share = tex(state.errors), tex(tail(state), 15)

    def condition(relation: str, rate: D, colour: str, reachable: bool) -> str:
        sign = r"\approx" if reachable else "="
        end = rf"{{\color{{{colour}}}{{p {sign} {tex(rate, digits)}}}}}"
        return rf"P(X {relation} {errors} \mid {end}) = {share if reachable else 1}"

    return (
        r"P(X = x \mid p, n) = \frac{n!}{x!\,(n-x)!}\,p^x(1-p)^{n-x}",
        condition(r"\ge", low, "positive", state.errors > 0)
        + r"\qquad "
        + condition(r"\le", high, "negative", state.errors < state.trials),
    )
