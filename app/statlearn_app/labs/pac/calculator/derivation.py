"""A solved bound as LaTeX: in symbols, in numbers, and line by line."""

from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP
from decimal import Decimal as D
from string import Template

from msgspec.structs import replace as replace_fields

from statlearn_app.labs.pac import entries
from statlearn_app.labs.pac.bounds import WORDS
from statlearn_app.labs.pac.families import FAMILIES, filled
from statlearn_app.labs.pac.solution import Quantities, Solution
from statlearn_app.labs.pac.state import State
from statlearn_app.text import expression_forms, expressions
from statlearn_app.text.exports import latex_text, without_colours
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import is_exact, rounded, tex
from statlearn_core.exact.digits import precision
from statlearn_core.theory.bounds import BOUNDS

COLOURS = {"n": "positive", "eps": "focus", "delta": "weight", "lnH": "best", "d": "best"}
LARGEST_PRINTED_LOG = 2_000_000  # beyond it a number is left as a power of e
_LONGEST_ON_ONE_LINE = 70  # letters of a formula's template

# A coloured \ln would pass its colour to the relation before it.
_SYMBOLS = {"n": "n", "eps": r"\varepsilon", "delta": r"\delta", "lnH": r"\text{ln}\,|H|", "d": "d"}


def _filled(template: str, values: dict[str, str], dot: str) -> Latex:
    coloured = {key: rf"{{\color{{{COLOURS[key]}}}{{{text}}}}}" for key, text in values.items()}
    return Latex(Template(template).substitute(coloured, dot=dot))


def symbolic(template: str) -> Latex:
    return _filled(template, _SYMBOLS, "")


def _left_side(state: State, exact: bool = True) -> str:
    """It is not `exact` where a rounded number follows."""
    if state.unknown in ("epsilon", "delta"):
        symbol = "$eps" if state.unknown == "epsilon" else "$delta"
        return f"{symbol} =" if exact else rf"{symbol} \approx"
    return {"n": r"$n \ge", "vc_dim": r"$d \le"}.get(state.unknown_field, r"$lnH \le")


def _operand(value: D | float, digits: int = 6) -> str:
    text = tex(value, digits)
    return f"({text})" if "^" in text else text


def _ln_h_digits(values: Quantities) -> int:
    """Enough for the reader's own division to give the same whole n."""
    return values.n.adjusted() + 4 if 10**3 <= values.n < 10**12 else 6


def _ln_h_as_typed(state: State) -> str:
    if state.capacity_field == "k":
        return rf"\ln {filled(FAMILIES[state.family].size, state.k)}"
    return rf"\ln {entries.as_latex(state.size)}"


def _numeric(template: str, state: State, values: Quantities, in_full: bool = False) -> str:
    """`in_full` puts the symbols first, and keeps |H| as it was typed."""
    numbers = {
        "n": entries.as_latex(int(values.n) if state.unknown == "n" else state.n),
        "eps": entries.as_latex(state.epsilon),
        "delta": entries.as_latex(state.delta),
        "lnH": _ln_h_as_typed(state)
        if in_full
        else _operand(values.capacity, _ln_h_digits(values)),
        "d": _operand(values.capacity, 15),
    }
    if state.unknown == "epsilon" and values.epsilon.is_finite():
        numbers["eps"] = _operand(values.epsilon)
    put_in = _filled(template, numbers, r"\cdot ")
    return f"{symbolic(template)} = {put_in}" if in_full else put_in


def _gives(value: D, digits: int = 6, rounding: str = ROUND_HALF_UP) -> str:
    return ("= " if is_exact(value, digits) else r"\approx ") + tex(value, digits, rounding)


def _exponential(logarithm: D) -> str:
    if abs(logarithm) > LARGEST_PRINTED_LOG:
        return rf"\approx \exp({tex(logarithm, 4, ROUND_CEILING)})"
    with precision(20):
        return _gives(logarithm.exp(), 4, ROUND_CEILING)


def worked(state: State, solution: Solution) -> tuple[Latex | None, Latex]:
    """The formula in symbols and then in the user's numbers. A long one takes a second line."""
    solved = WORDS[state.bound].solved
    is_closed = state.unknown in solved and not solution.values.ln_delta.is_infinite()
    unknown = state.unknown if is_closed else "n" if "n" in solved else "epsilon"
    if solution.in_range and len(solved[unknown]) <= _LONGEST_ON_ONE_LINE:
        return None, with_numbers(state, solution, in_full=True)
    left = _left_side(replace_fields(state, unknown=unknown))
    return symbolic(f"{left} {solved[unknown]}"), with_numbers(state, solution)


def with_numbers(state: State, solution: Solution, in_full: bool = False) -> Latex:
    values, unknown = solution.values, state.unknown
    if not solution.in_range:
        outside = WORDS[state.bound].outside[1]
        named = symbolic(" = $d") if outside.endswith("$d") else ""
        return Latex(symbolic("$n = ") + _numeric(outside, state, values) + named)
    if values.ln_delta.is_infinite():
        certain = replace(values, ln_delta=D(0))
        return _check(replace_fields(state, delta=1), solution, certain, in_full)
    formula = WORDS[state.bound].solved.get(unknown)
    if formula is None:
        return _check(state, solution, _edge(state, values)[0], in_full)
    bound = BOUNDS[state.bound]
    with precision(solution.digits):
        if unknown == "n":
            size = bound.real_size(values.epsilon, values.ln_delta, values.capacity)
            assert size is not None
            outcome = _gives(size, size.adjusted() + 3 if 1 <= size < 10**12 else 4)
        elif unknown == "delta":
            outcome = _exponential(values.ln_delta)
        elif unknown == "epsilon":
            outcome = _gives(values.epsilon, 4, ROUND_CEILING)
        else:
            capacity = bound.linear_capacity(values.n, values.epsilon, values.ln_delta)
            outcome = _gives(capacity, 4, ROUND_FLOOR)
    exact = in_full or bound.uses_vc_dim or is_exact(values.capacity, _ln_h_digits(values))
    numbers = _numeric(formula, state, values, in_full)
    return Latex(f"{symbolic(_left_side(state, exact))} {numbers} {outcome}")


def _edge(state: State, values: Quantities) -> list[Quantities]:
    """The answer of a search, and its neighbour that fails."""
    if state.unknown == "n":
        return [values, replace(values, n=D(int(values.n) - 1))]
    if state.unknown == "capacity":
        beyond = replace(values, capacity=D(int(values.capacity) + 1))
        return [values, beyond] if values.capacity else [beyond]
    return [values]


def _check(state: State, solution: Solution, values: Quantities, in_full: bool = False) -> Latex:
    """The bound's own formula at these values, set against what it must reach."""
    bound, solved = BOUNDS[state.bound], WORDS[state.bound].solved
    with precision(solution.digits):
        size = bound.real_size(values.epsilon, values.ln_delta, values.capacity)
        value = size or bound.epsilon(values.n, values.ln_delta, values.capacity)
    if not value.is_finite():
        return symbolic(WORDS[state.bound].outside[1])
    formula, target = (solved["n"], values.n) if size else (solved["epsilon"], values.epsilon)
    numbers = _numeric(formula, state, values, in_full)
    if state.unknown == "epsilon":
        return Latex(rf"{numbers} \approx {_numeric('$n', state, values)}")
    digits = next((k for k in range(4, 15) if rounded(value, k) != rounded(target, k)), 4)
    relation = r"\le" if value <= target else ">"
    limit = _numeric("$n" if size else "$eps", state, values)
    return Latex(f"{numbers} {_gives(value, digits)} {relation} {limit}")


def _capacity_line(state: State, values: Quantities) -> Latex:
    """From what was typed to ln|H|."""
    family = FAMILIES[state.family]
    if family.field == "k":
        forms = family.size + family.simplified, family.logarithm
        size, logarithm = (filled(form, state.k) for form in forms)
    elif isinstance(state.size, str):
        size, logarithm = _typed_size(state.size)
    else:
        size, logarithm = "", rf"\ln {entries.as_latex(state.size)}"
    start = rf"{{\color{{best}}{{|H|}}}} = {size},\quad " if size else ""
    outcome = _gives(values.capacity, _ln_h_digits(values))
    return Latex(f"{start}{symbolic('$lnH')} = {logarithm} {outcome}")


def where(state: State, solution: Solution) -> Latex | None:
    """The value of ln|H|, where that is given and the bound has it."""
    if state.capacity_field == "vc_dim" or state.unknown == "capacity":
        return None
    return Latex(rf"\text{{where }}\; {_capacity_line(state, solution.values)}")


def _typed_size(text: str) -> tuple[str, str]:
    expression = expressions.read(text)
    size = expression_forms.as_latex(expression)
    match expression:
        case expressions.Operation("^", (base, exponent)) if _is_count(base) and _is_count(
            exponent
        ):
            times, number = (int(expressions.value(part)) for part in (exponent, base))
            return size, rf"{tex(times, 15)}\ln {tex(number, 15)}"
        case _ if _is_count(expression):
            return size, rf"\ln {tex(expressions.value(expression), 15)}"
    return size, rf"\ln({size})"


def _is_count(expression: expressions.Expression) -> bool:
    """Whether it is whole, and short enough to write out."""
    value = expressions.value_if_held(expression)
    return value is not None and value.denominator == 1 and 1 <= value < 10**12


def lines(state: State, solution: Solution) -> list[tuple[str, Latex]]:
    words, values = WORDS[state.bound], solution.values
    steps = [(reason, symbolic(formula)) for reason, formula in words.argument]
    if not solution.in_range:
        return [*steps, ("This n is outside the bound's range.", with_numbers(state, solution))]
    if values.ln_delta.is_infinite():
        return [
            *steps,
            ("Even at δ = 1 the bound does not reach ε.", with_numbers(state, solution)),
        ]
    if formula := words.solved.get(state.unknown):
        steps.append(("Solve for the unknown.", symbolic(f"{_left_side(state)} {formula}")))
        if not BOUNDS[state.bound].uses_vc_dim and state.unknown != "capacity":
            steps.append((FAMILIES[state.family].reason, _capacity_line(state, values)))
        steps.append(("Put in the numbers.", with_numbers(state, solution)))
        if state.unknown == "n":
            whole = Latex(f"{symbolic('$n')} {_gives(values.n, 15)}")
            steps.append(("Round up to a whole example.", whole))
        return steps
    searched = f"$eps = {words.solved['epsilon']}" if "epsilon" in words.solved else words.statement
    search = "Search for the value of the unknown that just meets this.", symbolic(searched)
    reasons = {
        "n": ["With this many examples the bound reaches ε.", "With one fewer it does not."],
        "capacity": ["At this VC dimension the bound reaches ε.", "At one more it does not."],
        "epsilon": ["At this ε the bound asks for just the examples that there are."],
    }[state.unknown]
    if solution.vacuous and state.unknown == "capacity":
        reasons = ["Even at d = 1 the bound does not reach ε."]
    checks = [_check(state, solution, trial) for trial in _edge(state, values)]
    return [*steps, search, *zip(reasons, checks, strict=True)]


def tighter(state: State, solution: Solution) -> Latex:
    """The bound's tighter form, and what it gives for the same unknown."""
    values = solution.tight
    if values is None:
        return Latex("")
    outcome = {
        "n": lambda: rf"$n {_gives(values.n, 15 if values.n < 10**15 else 4)}",
        "epsilon": lambda: f"$eps {_gives(values.epsilon, 4, ROUND_CEILING)}",
        "delta": lambda: f"$delta {_exponential(values.ln_delta)}",
        "capacity": lambda: rf"$lnH \le {tex(values.capacity, 4, ROUND_FLOOR)}",
    }[state.unknown]()
    statement = WORDS[state.bound].tighter_statement
    return symbolic(rf"{statement} \;\text{{ gives }}\; {outcome}")


def as_latex(state: State, solution: Solution) -> bytes:
    """The derivation without its colours."""
    items = [
        f"\\item {latex_text(reason)}\n\\[ {without_colours(formula)} \\]"
        for reason, formula in lines(state, solution)
    ]
    head = (
        f"% Needs \\usepackage{{amsmath}}.\n\\paragraph{{{latex_text(WORDS[state.bound].title)}}}"
    )
    return "\n".join([head, r"\begin{enumerate}", *items, r"\end{enumerate}", ""]).encode()
