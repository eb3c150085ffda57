"""The calculator's answers as sentences. Rounding never makes a guarantee stronger than it is."""

from decimal import ROUND_CEILING, ROUND_FLOOR
from decimal import Decimal as D

from statlearn_app.labs.pac import entries
from statlearn_app.labs.pac.bounds import WORDS
from statlearn_app.labs.pac.calculator import question
from statlearn_app.labs.pac.calculator.derivation import LARGEST_PRINTED_LOG
from statlearn_app.labs.pac.families import FAMILIES, filled
from statlearn_app.labs.pac.solution import BoundCurve, Solution
from statlearn_app.labs.pac.state import State, range_of
from statlearn_app.text.markup import Markup, Verdict, as_sentence
from statlearn_app.text.numbers import about, as_shown, relation, short, whole
from statlearn_core.exact.digits import precision
from statlearn_core.theory.bounds import BOUNDS


def _exponential(logarithm: D, rounding: str) -> str:
    if abs(logarithm) > LARGEST_PRINTED_LOG:
        return f"exp({short(logarithm, 4, rounding)})"
    with precision(20):
        return short(logarithm.exp(), 4, rounding)


def answer(state: State, solution: Solution) -> str:
    """The unknown's value, for its field."""
    values = solution.values
    if solution.vacuous:
        return "none" if state.unknown == "capacity" else "vacuous"
    if state.unknown == "n":
        return whole(int(values.n), ROUND_CEILING)
    if state.unknown == "epsilon":
        return short(values.epsilon, 4, ROUND_CEILING)
    if state.unknown == "delta":
        return _exponential(values.ln_delta, ROUND_CEILING)
    if solution.largest is not None:
        return short(solution.largest, 15 if solution.largest < 10**15 else 4, ROUND_FLOOR)
    return _exponential(values.capacity, ROUND_FLOOR) if state.capacity_field == "size" else "none"


def verdict(
    state: State, solution: Solution, with_grounds: bool = False, with_class: bool = True
) -> Verdict:
    if solution.vacuous:
        headline = Markup("Vacuous: here the bound says nothing.")
        if state.unknown == "capacity":
            headline = Markup(f"With {question.examples(state.n)}, this bound cannot reach ε.")
        return Verdict(headline, _why_vacuous(state, solution), "warning")
    values, value = solution.values, answer(state, solution)
    examples = question.examples(int(values.n) if state.unknown == "n" else state.n)
    headlines = {
        "n": f"{examples} {'suffices' if values.n == 1 else 'suffice'}",
        "epsilon": f"With {examples}, ε is at most {value}",
        "delta": f"With {examples}, the chance of failure is at most {value}",
        "capacity": f"With {examples}, {_largest_class(state, solution)}",
    }
    grounds = f", by {WORDS[state.bound].grounds}" if with_grounds else ""
    headline = Markup(as_sentence(f"{headlines[state.unknown]}{grounds}"))
    epsilon = value if state.unknown == "epsilon" else entries.as_text(state.epsilon)
    promise = question.promise(state, _confidence(state, solution), examples, epsilon)
    about_class = question.about_class(state) if with_class else ""
    return Verdict(headline, Markup(f"With {promise}{about_class}"), "good")


def _confidence(state: State, solution: Solution) -> str:
    if state.unknown != "delta":
        return question.confidence(state.delta)
    risk = _risk(solution)
    tiny = risk < question.SMALLEST_PERCENTAGE
    return f"1 − {answer(state, solution)}" if tiny else question.complement(risk)


def _risk(solution: Solution) -> D:
    with precision(20):
        return as_shown(max(solution.values.ln_delta, D(-100)).exp(), 4, ROUND_CEILING)


def beside_delta(state: State, solution: Solution | None) -> str:
    if state.unknown != "delta":
        return question.confidence_note(entries.exact(state.delta))
    return question.confidence_note(_risk(solution)) if solution and not solution.vacuous else ""


def legend(state: State, curve: BoundCurve) -> str:
    """A bound's entry in the legend, with that bound's own answer."""
    solution = curve.solution
    found = _shortfall(state, solution) if solution.vacuous else _found(state, solution)
    if state.sizes_too and state.unknown != "n" and curve.size:
        found += f" ({_size(curve.size)})"
    return f"{curve.legend}: {found}"


def _found(state: State, solution: Solution) -> str:
    """ε and δ are rounded up, so the true values are at most those shown."""
    if state.unknown == "n":
        return _size(int(solution.values.n))
    if state.unknown == "capacity" and _covers_only_one(state, solution):
        return "one hypothesis only"
    return f"{range_of(state.unknown_field).name} ≤ {answer(state, solution)}"


def _shortfall(state: State, solution: Solution) -> str:
    """Why a bound has no answer. On the chart, "vacuous" means only that its ε is 1 or more."""
    if not solution.in_range:
        return "n is below its range"
    if state.unknown == "epsilon":
        return f"ε ≈ {short(solution.values.epsilon, 4, ROUND_CEILING)}, vacuous"
    if state.unknown == "delta":
        return "misses ε at every δ below 1"
    return f"misses ε even at {'d' if state.unknown_field == 'vc_dim' else '|H|'} = 1"


def _size(n: int) -> str:
    return f"n {'=' if n < 10**15 else relation(n)} {whole(n, ROUND_CEILING)}"


def _covers_only_one(state: State, solution: Solution) -> bool:
    """Whether the capacity found is too small for even the least k."""
    return solution.largest is None and state.capacity_field == "k"


def _largest_class(state: State, solution: Solution) -> str:
    value = answer(state, solution)
    if BOUNDS[state.bound].uses_vc_dim:
        return f"the VC dimension may be up to {value}"
    if _covers_only_one(state, solution):
        return "only a single hypothesis is covered"
    return filled(FAMILIES[state.family].largest, solution.largest or 0, value)


def _why_vacuous(state: State, solution: Solution) -> Markup:
    values = solution.values
    if not solution.in_range:
        n, d = about(int(values.n), ROUND_CEILING), about(int(values.capacity))
        cause = WORDS[state.bound].outside[0].format(n=n, d=d)
    elif state.unknown == "epsilon":
        epsilon = short(values.epsilon, 4, ROUND_CEILING)
        cause = f"It gives ε ≈ {epsilon}, and no error rate exceeds 1 anyway"
    elif values.ln_delta.is_infinite():
        cause = f"Even at δ = 1 it gives an ε above {entries.as_text(state.epsilon)}"
    elif state.unknown == "delta":
        risk = _exponential(values.ln_delta, ROUND_CEILING)
        cause = f"It gives δ ≈ {risk}, and no probability exceeds 1 anyway"
    else:
        least = "VC dimension 1" if BOUNDS[state.bound].uses_vc_dim else "a single hypothesis"
        return Markup(f"Not even {least} is covered. Raise n, ε or δ.")
    return Markup(f"{cause}. Raise n, or choose a smaller class.")


def assumptions(state: State) -> Markup:
    words = WORDS[state.bound]
    items = "".join(f"<tr><td>•&nbsp;</td><td>{text}</td></tr>" for text in words.assumptions)
    return Markup(f"<table cellspacing=3>{items}</table>")


def remark(state: State) -> Markup:
    counting = FAMILIES[state.family].remark if state.capacity_field == "k" else ""
    return Markup(f"{WORDS[state.bound].remark} {counting}".strip())
